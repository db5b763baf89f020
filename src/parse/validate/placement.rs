//! Where each kind of declaration may stand, and in what order.

use crate::ast::{Declaration, Statement};
use crate::diagnostic::{Code, Finding, Level};
use crate::lex::words::Keyword;
use crate::parse::grammar::statements::ends_in_macro;
use crate::parse::kit::{Context, Tokens};
use crate::source::Span;

/// What a declaration stands in.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Class,
    Struct,
    State,
    Code,
}

pub fn check_place(input: Tokens<'_>, declaration: &Declaration, place: Place) {
    let (what, homes, help): (&str, &[Place], &str) = match declaration {
        Declaration::Var(_) => (
            "`var`",
            &[Place::Class, Place::Struct],
            "a function's variables are declared with `local`",
        ),
        Declaration::Enum(_) => {
            ("an enum", &[Place::Class, Place::Struct], "move it to the top of the class")
        }
        Declaration::Struct(_) => {
            ("a struct", &[Place::Class, Place::Struct], "move it to the top of the class")
        }
        Declaration::Function(_) => {
            ("a function", &[Place::Class, Place::State], "move it out, into the class")
        }
        Declaration::Local(_) => {
            ("`local`", &[Place::State, Place::Code], "member variables are declared with `var`")
        }
        Declaration::Ignores(_) => {
            ("`ignores`", &[Place::State], "it belongs at the top of a state")
        }
        Declaration::State(_) => ("a state", &[Place::Class], "move it out, into the class"),
        Declaration::Class(_) | Declaration::Replication(_) => {
            ("this", &[Place::Class], "move it out, into the class")
        }
        Declaration::Defaults(_) if matches!(place, Place::Class | Place::Struct) => {
            return check_defaults_keyword(input, place);
        }
        Declaration::Defaults(_) | Declaration::CppText(_) | Declaration::BitMask(_) => {
            ("this", &[Place::Class, Place::Struct], "move it out, into the class")
        }
        _ => return,
    };
    if !homes.contains(&place) && !input.cx.has_error_from(input.offset()) {
        let place = match place {
            Place::Class => "outside a function or state",
            Place::Struct => "in a struct",
            Place::State => "in a state",
            Place::Code => "in a function",
        };
        let finding = Finding::new(
            Code::MisplacedDeclaration,
            input.span(),
            format!("{what} cannot be declared {place}"),
        );
        input.cx.report(finding.label("not allowed here").help(help));
    }
}

/// No shipped code mixes the two keywords up, and no document says what a compiler makes of it.
fn check_defaults_keyword(input: Tokens<'_>, place: Place) {
    let (owner, keyword) = match (input.keyword(), place) {
        (Keyword::DefaultProperties, Place::Struct) => ("struct", "structdefaultproperties"),
        (Keyword::StructDefaultProperties, Place::Class) => ("class", "defaultproperties"),
        _ => return,
    };
    if !input.cx.has_errors() {
        let message = format!("a {owner}'s defaults stand in `{keyword}`");
        let finding =
            Finding::new(Code::MisplacedDeclaration, input.span(), message).at_most(Level::Warning);
        input
            .cx
            .report(finding.label("the other kind of block").help(format!("write `{keyword}`")));
    }
}

/// A function among a state's statements.
pub fn function_after_label(function: Tokens<'_>) -> Finding {
    Finding::new(
        Code::MisplacedDeclaration,
        function.span(),
        "a state's functions must come before its code",
    )
    .label("too late")
    .help("move it above the state's first label")
}

/// The header comes first, and types and variables before the first function or state.
#[derive(Default)]
pub struct Order {
    first_member: Option<Span>,
    first_code: Option<Span>,
    /// One function in the wrong place is one slip, however many variables follow it.
    has_reported: bool,
}

impl Order {
    pub fn check(&mut self, input: Tokens<'_>, declaration: &Declaration) {
        let broken = match declaration {
            Declaration::Class(_) => self.first_member.map(|first| {
                (first, "the class header must come first, and only once", "this comes before it")
            }),
            Declaration::Var(_) | Declaration::Enum(_) | Declaration::Struct(_) => {
                self.first_code.map(|first| {
                    (
                        first,
                        "variables, enums and structs must come before the first function or state",
                        "the first one is here",
                    )
                })
            }
            Declaration::Function(_) | Declaration::State(_)
                if !input.cx.has_error_from(input.offset()) =>
            {
                self.first_code.get_or_insert_with(|| input.span());
                None
            }
            Declaration::Directive(_)
            | Declaration::Macro(_)
            | Declaration::Empty(_)
            | Declaration::Invalid(_) => return,
            _ => None,
        };
        self.first_member.get_or_insert_with(|| input.span());
        if let Some((first, message, label)) =
            broken.filter(|_| !self.has_reported && !input.cx.has_error_from(input.offset()))
        {
            self.has_reported = true;
            let finding = Finding::new(Code::MisplacedDeclaration, input.span(), message)
                .label("too late")
                .related(first, label);
            input.cx.report(finding.help("move it up"));
        }
    }
}

pub fn check_locals_come_first(cx: &Context<'_>, statements: &[Statement]) {
    let is_code = |statement: &&Statement| {
        !matches!(
            statement,
            Statement::Local(_)
                | Statement::Empty(_)
                | Statement::Declaration(_)
                | Statement::Invalid(_)
        ) && !ends_in_macro(statement)
    };
    let mut rest = statements.iter();
    if let (Some(first), Some(late)) =
        (rest.find(is_code), rest.find(|statement| matches!(statement, Statement::Local(_))))
    {
        let finding = Finding::new(
            Code::LateLocal,
            late.span(),
            "a `local` must come before the first statement",
        )
        .label("too late");
        cx.report(
            finding
                .related(first.span(), "the first statement")
                .help("move it up to the other locals"),
        );
    }
}
