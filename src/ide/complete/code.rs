//! Completion in a function or in state code.

use super::list::List;
use super::{members, types};
use crate::ast::{Expr, Node, Tree};
use crate::ide::Kind;
use crate::ide::signature::{array_method, called_by};
use crate::ide::typing::{TokenSlice, Typing};
use crate::ide::words::words_within;
use crate::model::{Class, Enum, State, Symbol, Ty};
use crate::semantic::quoted::NameKind;
use crate::semantic::{Analysis, ArrayMethod, Target};
use crate::source::{Dialect, Span};
use crate::syntax::lex::Kind as Token;
use crate::syntax::lex::words::Keyword;

const STATEMENTS: &[&str] = &[
    "local", "if", "else", "for", "foreach", "while", "do", "until", "switch", "case", "break",
    "continue", "return", "goto", "stop", "assert",
];
const OPERANDS: &[&str] =
    &["true", "false", "None", "super", "default", "static", "class", "new", "vect", "rot"];

pub(super) fn offer(typing: &Typing<'_>, list: &mut List<'_>) {
    let statement = typing.tokens().statement();
    let before = statement.without_last();
    if let Some(quote) = typing.quote {
        return in_quotes(typing, quote.span, list);
    } else if statement.first_keyword() == Keyword::Local {
        return super::declarations::variable(typing, statement, list);
    }
    match (statement.last_kind(), statement.last_keyword()) {
        (Token::Dot, _) => members::offer(typing, before.operand(), list),
        (Token::Number, _) if statement.span().map(|span| span.end) == Some(typing.word.start) => {}
        (Token::Less, _) if before.last_keyword() == Keyword::Class => {
            types::classes(None, None, list)
        }
        (Token::OpenParen, _) if before.last_keyword() == Keyword::Super => {
            list.symbols(typing.class.lineage().skip(1).map(Symbol::Class));
            let states = typing.scope().state.into_iter().flat_map(State::lineage);
            list.symbols(states.skip(1).map(Symbol::State));
        }
        (_, Keyword::Goto) => labels(typing, list),
        _ => {
            with_expected(typing, statement, |ty, _| types::values_of(ty.as_enum(), list));
            in_scope(typing, list);
        }
    }
}

/// Offers code inside a replication rule's condition, and the class's own members after it.
pub(super) fn in_replication(typing: &Typing<'_>, list: &mut List<'_>) {
    let statement = typing.tokens().statement();
    if statement.open_call().is_some() {
        offer(typing, list);
    } else if matches!(statement.last_kind(), Token::CloseParen | Token::Comma) {
        list.symbols(typing.class.vars().map(Symbol::Var));
        list.symbols(typing.class.functions().map(Symbol::Function));
    } else if typing.class.dialect() >= Dialect::Ue3 {
        list.keywords(&["if"]);
    } else {
        list.keywords(&["if", "reliable", "unreliable"]);
    }
}

pub(super) fn in_scope(typing: &Typing<'_>, list: &mut List<'_>) {
    let class = typing.class;
    let locals = Analysis::of_probe(class, (typing.state, typing.function), None);
    for &(local, _) in locals.bodies().iter().flat_map(|body| &body.locals) {
        list.described(local.name(), Target::Local(local).into(), || match local.ty().is_known() {
            true => format!("{} {}", local.ty(), local.name()),
            false => format!("{} {}", local.element_type(), local.name()),
        });
    }
    list.symbols(class.symbols().filter(|symbol| matches!(symbol, Symbol::Const(_))));
    list.symbols(members::visible(typing.scope(), class).filter(members::usable_bare(typing)));
    list.keywords(STATEMENTS);
    list.keywords(&[OPERANDS, &["ArrayCount"], types::BUILTIN, &["dot", "cross"]].concat());
    if !typing.is_in_static_function() {
        list.keywords(&["self", "global"]);
    }
    if class.dialect() >= Dialect::Ue3 {
        list.keywords(&["NameOf"]);
    }
    list.once_typed(|list| types::far(class, list));
    list.once_typed(|list| far_values(class, list));
}

/// From UE3 on, any class's enum values can be named.
pub(super) fn far_values(class: Class<'_>, list: &mut List<'_>) {
    if class.dialect() >= Dialect::Ue3 {
        let enums = class.model().classes().flat_map(Class::enums);
        list.far_symbols(enums.flat_map(Enum::values).map(Symbol::EnumValue));
        class.ancestry().flat_map(Class::enums).for_each(|near| types::values_of(Some(near), list));
    }
}

/// Calls `show` with the type that is expected after some tokens, and with the name of what takes
/// the value. After `Mode =`, these are the type of `Mode` and `"Mode"`.
fn with_expected(typing: &Typing<'_>, before: TokenSlice<'_>, mut show: impl FnMut(Ty<'_>, &str)) {
    let mut like = |operand: TokenSlice<'_>| {
        typing.probe(operand, "", |probe, analysis| {
            let named = if let Expr::Call(call) = probe { &call.callee } else { probe };
            show(analysis.type_of(probe), named.last_word().map_or("", |word| &word.text));
            Some(())
        })
    };
    match (before.last_kind(), before.last_keyword()) {
        (Token::Equals | Token::Operator | Token::Less | Token::Greater, _) => {
            _ = like(before.without_last().operand())
        }
        (_, Keyword::Case) => {
            let head = typing.tokens().before_open(Token::OpenBrace, Token::CloseBrace);
            head.into_iter().for_each(|head| _ = like(head.operand()));
        }
        (_, Keyword::Return) => {
            let result = typing.function.and_then(|function| function.return_type.as_ref());
            result.into_iter().for_each(|ty| show(typing.class.resolve(ty), ""));
        }
        (Token::OpenParen | Token::Comma, _) => {
            let call = before.open_call().filter(|call| call.before.ends_with_callee());
            let Some(call) = call else { return };
            typing.probe(call.before.operand(), "()", |probe, analysis| {
                let (ty, name) = parameter(probe, analysis, call.commas)?;
                show(ty, name);
                Some(())
            });
        }
        _ => {}
    }
}

fn parameter<'a>(
    probe: &'a Expr,
    analysis: &Analysis<'a>,
    place: usize,
) -> Option<(Ty<'a>, &'a str)> {
    let Expr::Call(call) = probe else { return None };
    if let Some((method, element)) = array_method(call, analysis) {
        let takes_item = method.signature().0.get(place).is_some_and(|text| text.starts_with("T "));
        let name = if method == ArrayMethod::Find { "Find" } else { "" };
        return takes_item.then_some((element, name));
    }
    let parameter = called_by(call, analysis).first()?.parameters().nth(place)?;
    Some((parameter.ty(), parameter.name()))
}

/// `class'Lamp'`, `enum'EMode'`, `GotoState('Idle')`, `Slots.Find('Id', 3)`
fn in_quotes(typing: &Typing<'_>, quote: Span, list: &mut List<'_>) {
    let (statement, class) = (typing.tokens().statement(), typing.class);
    match statement.last_keyword() {
        Keyword::Class => {
            let mut limit = None;
            with_expected(typing, statement.without_last(), |ty, _| {
                limit = ty.class_limit().and_then(Class::id)
            });
            let limit = limit.map(|id| class.model().class_at(id));
            types::classes(package_after(statement.text, quote, typing.word), limit, list);
        }
        Keyword::Enum => {
            list.symbols(class.ancestry().flat_map(Class::enums).map(Symbol::Enum));
            list.far_symbols(class.model().classes().flat_map(Class::enums).map(Symbol::Enum));
        }
        Keyword::Goto => labels(typing, list),
        _ => with_expected(typing, statement, |ty, holder| match ty.symbol() {
            Some(element @ Symbol::Struct(_)) if holder == "Find" => list.symbols(element.keys()),
            _ => NameKind::held_by(holder).into_iter().for_each(|kind| quoted(kind, class, list)),
        }),
    }
}

pub(super) fn quoted(kind: NameKind, class: Class<'_>, list: &mut List<'_>) {
    let all = class.lineage();
    match kind {
        NameKind::Function => list.symbols(all.flat_map(Class::functions).map(Symbol::Function)),
        NameKind::State => list.symbols(all.flat_map(Class::states).map(Symbol::State)),
        NameKind::Var => list.symbols(all.flat_map(Class::vars).map(Symbol::Var)),
        NameKind::Class => types::classes(None, None, list),
    }
}

/// The `Lights` of `class'Lights.La`.
pub(super) fn package_after(text: &str, quote: Span, word: Span) -> Option<&str> {
    words_within(text, Span::new(quote.start, word.start)).last().map(|span| &text[span.range()])
}

fn labels(typing: &Typing<'_>, list: &mut List<'_>) {
    for node in typing.function.into_iter().flat_map(|function| function.descendants()) {
        if let Node::Label(label) = node {
            list.names([&label.name.text], Kind::Label);
        }
    }
    let states = typing.scope().state.filter(|_| typing.function.is_none());
    let labels = states.into_iter().flat_map(State::lineage).flat_map(State::labels);
    list.names(labels.map(|label| &label.text), Kind::Label);
}
