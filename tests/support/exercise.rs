//! Puts arbitrary bytes through all that a user can do with them, and panics if an invariant breaks.
//! The fuzzers and the tests of their finds share it.

#![allow(dead_code, reason = "each fuzzer uses one entry")]

use unrealscript::ast::{Declaration, DefaultsEntry, Expr, Statement, Tree};
use unrealscript::ide::Document;
use unrealscript::model::{Class, Struct};
use unrealscript::{
    Checker, Dialect, FormatStyle, Fragment, Includes, Levels, Parsed, Parser, Project, Source,
    Span, apply_edits, apply_fixes,
};

use super::invariants::{check_diagnostics, check_tree};

const CONFIGURED: &str = "class Lamp extends Object config perobjectconfig;
enum EMode { MODE_Off, MODE_On };
struct Row { var EMode Mode; var array<int> Cells; var name Tags[2]; var vector At; };
var config EMode Mode; var config int Watts[2]; var config array<string> Names; var config array<Row> Rows;
var globalconfig array<float> Levels; var config array<EMode> Modes; var config array<name> Tags; var int Plain;
defaultproperties
{
Names(0)=\"a\"
}";

const GAME: [&str; 3] = [
    include_str!("../../fixtures/game/Core/Classes/Object.uc"),
    include_str!("../../fixtures/game/Engine/Classes/Actor.uc"),
    include_str!("../../fixtures/game/Engine/Classes/Pawn.uc"),
];

pub fn scripts(bytes: &[u8]) {
    let (source, parser) =
        (Source::from_bytes("Mod/Classes/Lamp.uc", bytes.to_vec()), parser_for(bytes));
    match bytes.len() % 16 {
        0 => examine(parser.literal(&source)),
        1 => examine(parser.expression(&source)),
        2 => examine(parser.statements(&source)),
        3 => examine(parser.defaults(&source)),
        4 => examine(parser.ty(&source)),
        5 => examine(parser.clone().declarations_only(true).file(&source)),
        6 => fragment::<Vec<Declaration>>(&parser, &source),
        7 => fragment::<Statement>(&parser, &source),
        8 => fragment::<Declaration>(&parser, &source),
        9 => fragment::<Expr>(&parser, &source),
        10 => fragment::<Vec<DefaultsEntry>>(&parser, &source),
        _ => examine(parser.file(&source)),
    }
    check_fixes_end(&parser, source.text());
    let checker = Checker::new(parser).complete(bytes.len().is_multiple_of(3));
    let game =
        GAME.iter().filter(|_| bytes.len() % 7 > 1).map(|&text| checker.reference_on_demand(text));
    let user =
        checker.script("class User extends Lamp; var EMode M[E_MAX]; function F() { G(W); }");
    checker.project([checker.reference_on_demand(&source), user]).diagnostics().count();
    let project = checker.project(game.chain([checker.script(&source)]));
    let parsed = project.parse(&source);
    project.analyze(&parsed).unwrap().scope_at(bytes.len() as u32 / 2);
    examine_project(&project);
}

/// As a prefix, and as a range in the scope of a class.
fn fragment<T: Fragment + serde::Serialize>(parser: &Parser, source: &Source) {
    let (rest, parsed) = parser.prefix::<T>(source.text());
    assert!(source.text().ends_with(rest));
    examine(parsed);
    let Some(range) = source.range(source.text().len() % 7..source.text().len()) else { return };
    let project = Checker::new(parser.clone()).check([CONFIGURED]);
    let checked = project.fragment_in::<T>("Lamp", range).unwrap();
    examine_class(checked.class());
    examine(checked.into_parsed());
    let parsed = parser.fragment::<T>(source);
    if let Ok(formatted) = parsed.format(&unrealscript::FormatStyle::new()) {
        let visible = |text: &str| text.replace(char::is_whitespace, "");
        assert_eq!(visible(&formatted), visible(source.text()));
    }
}

/// What follows the first `§` is every include, and the globals.
pub fn macros(bytes: &[u8]) {
    struct Always(Source);

    impl Includes for Always {
        fn find(&self, _: &Source, path: &str) -> Option<Source> {
            path.ends_with("uci").then(|| self.0.clone())
        }

        fn globals(&self, _: &Source) -> Vec<Source> {
            vec![self.0.clone()]
        }
    }

    let text = String::from_utf8_lossy(bytes);
    let (script, include) = text.split_once('§').unwrap_or((&text, ""));
    let parser =
        parser_for(bytes).define("FLAG", "1").includes(Always(Source::new("Defs.uci", include)));
    examine(parser.file(Source::new("Mod/Classes/Lamp.uc", script)));
    check_fixes_end(&parser, script);
    examine_project(&Checker::new(parser).check([script]));
}

pub fn config(bytes: &[u8]) {
    let mut project =
        Checker::new(parser_for(bytes)).check([Source::new("Mod/Classes/Lamp.uc", CONFIGURED)]);
    match Source::from_bytes("DefaultMod.ini", bytes.to_vec()) {
        config if bytes.len().is_multiple_of(4) => project.add_config_by_name(config),
        config => project.add_config(config),
    }
    examine_project(&project);
}

fn parser_for(bytes: &[u8]) -> Parser {
    Parser::new()
        .dialect(Dialect::ALL.get(bytes.len() % 5).copied())
        .levels(Levels::new().strict(true))
}

fn examine<T: Tree + serde::Serialize>(parsed: Parsed<T>) {
    check_tree(parsed.tree(), parsed.source()).unwrap();
    // Rendering is slow, and the first and last are as likely to break it as any.
    let diagnostics = parsed.diagnostics();
    check_diagnostics(&diagnostics[..diagnostics.len().min(3)]).unwrap();
    let is_invalid = |node| matches!(node, unrealscript::ast::Node::Invalid(_));
    let is_silenced = parsed.source().text().contains("uscript:");
    assert!(
        parsed.has_errors() || is_silenced || !parsed.tree().descendants().any(is_invalid),
        "text was skipped without an error"
    );
    parsed.tree().outline();
    serde_json::to_string(parsed.tree()).unwrap();
}

/// Each fix mends at least one token, so a fix that does not take shows as too many rounds.
fn check_fixes_end(parser: &Parser, original: &str) {
    let mut text = original.to_owned();
    let ends = (0..original.len() + 2).any(|_| {
        let (fixed, count) = apply_fixes(&text, parser.file(text.as_str()).diagnostics());
        text = fixed;
        count == 0
    });
    assert!(ends, "the fixes never end");
}

fn examine_project(project: &Project) {
    for source in project.sources() {
        let diagnostics = project.diagnostics_of(source);
        check_diagnostics(&diagnostics[diagnostics.len().saturating_sub(3)..]).unwrap();
        serde_json::to_string(&diagnostics).unwrap();
        apply_fixes(source.text(), &diagnostics);
        if project.class_of(source).is_some() {
            project.fix(source);
        }
        examine_in_editor(&Document::new(project, source));
    }
    project.model().classes().for_each(examine_class);
}

fn examine_class(class: Class<'_>) {
    serde_json::to_string(&class.defaults()).unwrap();
    class.defaults().settings().iter().for_each(|setting| _ = setting.to_source());
    class.enums().for_each(|declared| _ = declared.max_name());
    class.consts().for_each(|constant| _ = constant.value());
    for var in class.vars().chain(class.structs().flat_map(Struct::vars)) {
        _ = (
            var.size(),
            var.contents().map(|contents| contents.elements().first().map(ToString::to_string)),
        );
    }
}

/// Every span must lie in its text, and every set of edits must apply.
pub fn examine_in_editor(document: &Document<'_>) {
    let source = document.source();
    let length = source.text().len() as u32;
    let spans = document.colors().into_iter().map(|own| own.span);
    spans
        .chain(document.outline().iter().map(|own| own.span))
        .for_each(|span| inside(source, span));
    assert!(document.folds().iter().all(|fold| fold.first_line < fold.last_line));
    document.is_affected_by(&Default::default(), &document.surface());
    document
        .format(&FormatStyle::new())
        .iter()
        .for_each(|edits| _ = apply_edits(source, edits).unwrap());
    [length / 3, length - length / 5, length]
        .into_iter()
        .for_each(|at| examine_offset(document, at));
}

pub fn examine_offset(document: &Document<'_>, offset: u32) {
    let offered = document.complete(offset);
    inside(document.source(), offered.span);
    offered.items.iter().take(3).for_each(|item| _ = item.detail());
    for own in document.signature_help(offset).into_iter().flat_map(|help| help.signatures) {
        assert!(own.parameters.is_sorted_by(|a, b| a.end <= b.start));
        assert!(own.parameters.into_iter().all(|part| own.label.get(part).is_some()));
    }
    document.hover(offset).into_iter().for_each(|hover| inside(document.source(), hover.span));
    let uses = document.references(offset).into_iter().map(|own| own.location);
    let places = uses.chain(document.first_declaration(offset)).chain(document.overrides(offset));
    places.for_each(|place| inside(&place.source, place.span));
    for change in document.rename(offset, "Renamed").into_iter().flat_map(|own| own.changes) {
        apply_edits(&change.source, &change.edits).unwrap();
    }
}

fn inside(source: &Source, span: Span) {
    assert!(source.text().get(span.range()).is_some(), "{span:?} is off the text");
}
