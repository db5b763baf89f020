//! Syntax that only some generations have. Each use is noted as a sign of the dialect.

use super::licensees;
use crate::ast::{ClassHeader, Function, FunctionKind, Metadata, ReplicationRule};
use crate::diagnostic::Level::{Inapplicable, Off, Warning};
use crate::parse::kit::{Context, Tokens};
use crate::parse::wording;
use crate::source::{Dialect, Sign, Span};

/// The first engine that has a piece of syntax.
#[derive(Clone, Copy)]
enum Since {
    Ue2,
    /// UE2, and Unreal 227 among the UE1 games.
    Ue2And227,
    Ue3,
    /// UE3, and Unreal 227 among the UE1 games.
    Ue3And227,
    Only227,
}

/// Syntax that the first generation's stock compiler lacks.
#[derive(Clone, Copy)]
pub struct Addition(Since, &'static str);

use Since::*;

const DELEGATE: Addition = Addition(Ue2, "delegates need UE2");

const NETWORK_MODIFIER: Addition =
    Addition(Ue3, "functions are replicated by modifier only from UE3 on");
const BARE_IF: Addition =
    Addition(Ue3, "before UE3, `reliable` or `unreliable` must precede the `if`");
pub const DELEGATE_TYPE: Addition = Addition(Ue3, "`delegate<…>` types need UE3");
pub const DEFAULT_ARGUMENT: Addition = Addition(Ue3, "default values of parameters need UE3");
pub const STRUCT_DEFAULTS: Addition = Addition(Ue3, "`structdefaultproperties` needs UE3");
pub const SUBOBJECT: Addition = Addition(Ue2And227, "subobjects need UE2");
pub const CONDITIONAL: Addition = Addition(Ue3And227, "`? :` needs UE3");
pub const ARRAY_OPERATION: Addition = Addition(Ue3And227, "array operations in defaults need UE3");
pub const CONSTRUCT: Addition = Addition(Only227, "`Construct<…>` needs Unreal 227");
pub const BRACED_CONSTANT: Addition =
    Addition(Only227, "a constant expression in braces needs Unreal 227");

impl Addition {
    pub fn used_at(self, cx: &Context<'_>, span: Span) {
        let (sign, in_ue1, in_ue2) = match self.0 {
            Ue2 => (Sign::SinceUe2, Warning, Inapplicable),
            Ue2And227 => (Sign::SinceUe2, Off, Inapplicable),
            Ue3 => (Sign::Ue3, Warning, Warning),
            Ue3And227 => (Sign::NotUe2, Off, Warning),
            Only227 => {
                cx.note(Sign::Ue1);
                cx.note(Sign::Unreal227);
                return cx.reports.add(wording::only_in_227(span, self.1));
            }
        };
        cx.note(sign);
        let levels = [in_ue1, in_ue2, Inapplicable];
        if cx.mode.dialect.is_none_or(|dialect| levels[dialect as usize] != Inapplicable) {
            let finding = wording::later_syntax(span, self.1).level_in(Dialect::Ue1, in_ue1);
            cx.reports.add(finding.level_in(Dialect::Ue2, in_ue2));
        }
    }
}

/// The check for a rule whose whole text is an addition.
pub fn added<'a, T>(addition: Addition) -> impl Fn(Tokens<'a>, &T, Tokens<'a>) {
    move |start, _, rest| addition.used_at(start.cx, rest.since(start))
}

/// `switch V { … }`
pub fn bare_switch(keyword: Tokens<'_>) {
    keyword.cx.note(Sign::Ue1);
    keyword.cx.note(Sign::Unreal227);
    let finding = wording::bare_switch(keyword.span());
    keyword.report(finding.of_quirk(licensees::BARE_SWITCH));
}

pub fn metadata(start: Tokens<'_>, metadata: &Metadata, _: Tokens<'_>) {
    start.cx.note(Sign::Ue3);
    if start.cx.mode.may_precede_ue3() {
        start.cx.reports.add_if_sound(start.offset(), wording::early_metadata(metadata.span));
    }
}

pub fn expands(word: Tokens<'_>, (): &(), _: Tokens<'_>) {
    word.cx.note(Sign::Ue1);
    word.report(wording::expands(word.span()).fix("Write `extends`", [(word.span(), "extends")]));
}

pub fn header(start: Tokens<'_>, header: &ClassHeader, _: Tokens<'_>) {
    const MODIFIERS: [(Sign, &[&str]); 6] = [
        (Sign::Ue1, &["nousercreate", "runtimestatic"]),
        (Sign::SinceUe2, &["placeable", "notplaceable", "editinlinenew"]),
        (Sign::SinceUe2, &["hidecategories", "collapsecategories"]),
        (Sign::BeforeUe3, &["cacheexempt", "exportstructs", "safereplace"]),
        (Sign::Interface, &["implements"]),
        (Sign::Ue3, &["inherits", "classgroup", "dllbind", "autoexpandcategories"]),
    ];
    if header.is_interface {
        start.cx.note(Sign::Interface);
        let finding = wording::later_syntax(start.span(), "interfaces need UE3");
        start.report(finding.level_in(Dialect::Ue3, Inapplicable).of_quirk(licensees::INTERFACE));
    }
    for (sign, words) in MODIFIERS {
        if words.iter().any(|word| header.has_modifier(word)) {
            start.cx.note(sign);
        }
    }
}

/// `head` is the function's keyword.
pub fn function(head: Tokens<'_>, function: &Function) {
    let mut modifiers = function.modifiers.iter();
    if let Some(word) =
        modifiers.find(|word| word.name.text == "server" || word.name.text == "client")
    {
        NETWORK_MODIFIER.used_at(head.cx, word.span);
    }
    if function.kind == FunctionKind::Delegate {
        DELEGATE.used_at(head.cx, head.span());
    }
    if function.is_const {
        head.cx.note(Sign::Ue3);
    }
}

pub fn replication_rule(start: Tokens<'_>, rule: &ReplicationRule, _: Tokens<'_>) {
    if rule.is_reliable.is_some() {
        start.cx.note(Sign::BeforeUe3);
        start.report(wording::reliable_if(start.span()).level_in(Dialect::Ue2, Inapplicable));
    } else if start.is_sound() {
        BARE_IF.used_at(start.cx, start.span());
    }
}

/// `defaultproperties {` on one line, which some compilers pass over.
pub fn defaults_opener(opener: Tokens<'_>) {
    if !opener.starts_line() && opener.following_byte() != b'}' {
        opener.report(wording::brace_on_defaults_line(opener.span()));
    }
}
