//! Rules about config values that do not fit their variables. They are the rules for defaults.

use crate::ast::{Builtin, DefaultValue};
use crate::diagnostic::{Code, Finding, Findings, Level, Levels};
use crate::lint::linter::{Linter, Options};
use crate::lint::{names, values};
use crate::model::{Class, Kind, Var};
use crate::semantic::Analysis;
use crate::source::Games;
use crate::syntax::ini::{ConfigFile, Line};
use crate::syntax::parse::UnparsedText;

pub(super) fn check<'m>(
    class: Class<'m>,
    var: Var<'m>,
    file: &ConfigFile,
    line: &Line,
    findings: &mut Findings,
) {
    // Any text is a string or a name.
    if matches!(var.ty().kind, Kind::Builtin(Builtin::String | Builtin::Name))
        || findings.is_full(Code::InvalidConfigValue)
    {
        return;
    }
    let (value, faults) = file.value(line, class.dialect());
    let is_unclosed = |fault: &Finding| fault.code != Code::IgnoredDefaultsText;
    let unclosed = faults.into_iter().find(is_unclosed);
    if let Some(fault) = unclosed.filter(|_| value.raw.starts_with(['(', '{'])) {
        let help = "close it on this line; in UE3, `\\\\` at the very end continues a line";
        findings.push(fault.with_code(Code::MalformedConfigLine).help(help));
    } else {
        findings.extend(as_default(class, var, &value));
    }
}

fn as_default<'m>(class: Class<'m>, var: Var<'m>, value: &DefaultValue) -> Vec<Finding> {
    let (analysis, levels) = (Analysis::of_setting(class, var, value), Levels::new());
    let (unreliable, replaced) = Default::default();
    let options = Options {
        levels: &levels,
        checks_types: true,
        is_complete: false,
        is_otherwise_complete: false,
        absent_packages: &[],
        is_dialect_assumed: false,
        patch: &|| Games::NONE,
    };
    let text = UnparsedText::of(class.source(), &[], &unreliable, &replaced);
    let mut cx = Linter::new(&analysis, text, options);
    cx.is_config = true;
    values::check(&mut cx);
    names::check(&mut cx);
    let for_config = |finding: Finding| match finding.code {
        Code::InvalidDefault => finding.with_code(Code::InvalidConfigValue),
        Code::UnknownProperty => finding.with_code(Code::UnknownConfigKey),
        _ => finding.at_most(Level::Warning),
    };
    cx.finish(Vec::new()).findings.into_iter().map(for_config).collect()
}
