//! Renders diagnostics as a SARIF 2.1.0 log, which code scanning services read.

use std::collections::BTreeSet;
use std::path::{Component, Path};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde_json::{Value, json};
use unrealscript::{Code, Diagnostic, Fix, Severity, Source, Span};
use url::Url;

use crate::paths::resolved;

/// `failures` say why a part of the run could not be done.
pub fn log(diagnostics: &[Diagnostic], failures: &[String]) -> Value {
    let notification = |failure: &String| json!({ "level": "error", "message": message(failure) });
    let notifications: Vec<Value> = failures.iter().map(notification).collect();
    let codes: Vec<Code> =
        diagnostics.iter().map(Diagnostic::code).collect::<BTreeSet<Code>>().into_iter().collect();
    let rules: Vec<Value> = codes.iter().copied().map(rule).collect();
    let results: Vec<Value> =
        diagnostics.iter().map(|diagnostic| result(diagnostic, &codes)).collect();
    let sources = diagnostics.iter().map(Diagnostic::source);
    let encodings = BTreeSet::from_iter(sources.map(|it| (it.path(), it.encoding().as_str())));
    let artifacts = (encodings.into_iter())
        .map(|(path, encoding)| json!({ "location": { "uri": uri(path) }, "encoding": encoding }));
    json!({
        "$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "uscript", "semanticVersion": env!("CARGO_PKG_VERSION"), "rules": rules } },
            "invocations": [{
                "executionSuccessful": failures.is_empty(),
                "toolExecutionNotifications": notifications,
            }],
            "columnKind": "unicodeCodePoints",
            "newlineSequences": ["\r\n", "\n", "\r"],
            "artifacts": artifacts.collect::<Vec<Value>>(),
            "results": results,
        }],
    })
}

fn rule(code: Code) -> Value {
    let (reason, wrong, right) = (code.reason(), code.wrong_example(), code.right_example());
    let (wrong, right) = (wrong.script(), right.script());
    json!({
        "id": code.as_str(),
        "shortDescription": { "text": code.summary() },
        "fullDescription": { "text": reason },
        "help": {
            "text": format!("{reason}\n\nWrong:\n{wrong}\nRight:\n{right}"),
            "markdown": format!("{reason}\n\nWrong:\n```unrealscript\n{wrong}```\n\nRight:\n```unrealscript\n{right}```"),
        },
    })
}

fn result(diagnostic: &Diagnostic, codes: &[Code]) -> Value {
    let source = diagnostic.source();
    let related = diagnostic.related().iter().enumerate().map(|(id, label)| {
        let place = location(label.source().unwrap_or(source), label.span());
        json!({ "id": id, "physicalLocation": place, "message": message(label.message()) })
    });
    json!({
        "ruleId": diagnostic.code().as_str(),
        "ruleIndex": codes.binary_search(&diagnostic.code()).unwrap_or_default(),
        "level": match diagnostic.severity() {
            Severity::Error => "error",
            Severity::Warning => "warning",
            _ => "note",
        },
        "message": message(&format!("{diagnostic}\nhelp: {}", diagnostic.help())),
        "locations": [{ "physicalLocation": location(source, diagnostic.span()) }],
        "relatedLocations": related.collect::<Vec<Value>>(),
        "fixes": diagnostic.fix().map(|edits| fix(source, edits)).as_slice(),
    })
}

/// In a message, `{0}` would be a placeholder and `[text](target)` a link.
fn message(text: &str) -> Value {
    json!({ "text": text.replace('{', "{{").replace('}', "}}").replace("](", "\\](") })
}

fn fix(source: &Source, fix: &Fix) -> Value {
    let replacements = fix.edits().iter().map(|edit| {
        json!({ "deletedRegion": region(source, edit.span()), "insertedContent": { "text": edit.replacement() } })
    });
    json!({
        "description": message(fix.title()),
        "artifactChanges": [{
            "artifactLocation": { "uri": uri(source.path()) },
            "replacements": replacements.collect::<Vec<Value>>(),
        }],
    })
}

fn location(source: &Source, span: Span) -> Value {
    json!({ "artifactLocation": { "uri": uri(source.path()) }, "region": region(source, span) })
}

fn region(source: &Source, span: Span) -> Value {
    let (start, end) = (source.position(span.start), source.position(span.end));
    json!({ "startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column })
}

/// A relative path stays relative, so that code scanning can match it to the repository.
fn uri(path: &Path) -> String {
    const RESERVED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
    let path = resolved(path);
    let escaped = |part: Component<'_>| {
        percent_encode(part.as_os_str().as_encoded_bytes(), RESERVED).to_string()
    };
    let relative = || path.components().map(escaped).collect::<Vec<String>>().join("/");
    Url::from_file_path(&path).map_or_else(|()| relative(), String::from)
}
