//! Nodes that can stand alone, and where one ends in a longer text.

use super::grammar::entry_points::Entry;
use super::kit::{Miss, Mode, Tokens};
use super::operators::Operators;
use super::run::{Draft, run};
use crate::ast::{self, Tree};
use crate::diagnostic::Code;
use crate::lex::{Kind, docs};
use crate::limits;
use crate::preprocess::Environment;
use crate::source::{Dialect, Span};

/// A node, or a list of nodes, that can be parsed without a class around it.
///
/// Use it with [`Parser::fragment`](crate::Parser::fragment) or, for the lints and the model too,
/// with [`Checker::fragment`](crate::Checker::fragment). Only this crate implements it.
#[expect(private_bounds, reason = "the grammar's types are private")]
pub trait Fragment: Entry + Tree {}

macro_rules! fragments {
    ($($node:ident)*) => { $(impl Fragment for ast::$node {})* };
}

fragments!(Literal Type Enum Var Local Const Struct Function State Declaration Statement Expr);
impl Fragment for Vec<ast::Declaration> {}
impl Fragment for Vec<ast::Statement> {}
impl Fragment for Vec<ast::DefaultsEntry> {}

/// How much of a long text is tried first. It grows until the node ends well inside it, so that
/// taking one node after another off a document costs no more than the document's length.
const FIRST_WINDOW: usize = 512;
/// How far past a slip the text is read, since recovery looks ahead.
const SLIP_MARGIN: usize = 16 << 10;

/// The length of the `T` that starts a text. If none does, that of a part which shows why.
pub fn prefix_length<T: Entry>(
    text: &str,
    environment: &Environment,
    dialect: Option<Dialect>,
    skips_bodies: bool,
) -> usize {
    let mode = Mode { dialect, skips_bodies, operators: &Operators::default() };
    let mut size = FIRST_WINDOW;
    loop {
        let cut = (0..=size.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        // What follows the node need not be text.
        let window = text[..cut].split('\0').next().unwrap_or_default();
        let Draft { tree: (end, seen), findings, .. } =
            run(&window.into(), environment, mode, reach::<T>);
        let needed = match findings.iter().filter(|found| found.is_always_error()) {
            // A block that the window cuts short seems to lack its `}`, perhaps far back.
            errors if errors.clone().any(|error| error.code == Code::MissingBrace) => usize::MAX,
            errors if errors.clone().next().is_some() => seen.saturating_add(SLIP_MARGIN),
            _ => seen,
        };
        if needed < window.len()
            || window.len() < cut
            || cut == text.len()
            || size > limits::FILE_SIZE
        {
            return end.unwrap_or(window.len());
        }
        size *= 4;
    }
}

/// Where the node ends if it can be read, and how far the text had a part in that.
fn reach<T: Entry>(input: Tokens<'_>) -> (Option<usize>, usize) {
    let (cx, result) = (input.cx, T::RULE(input).map(|(rest, _)| rest));
    let stop = result.clone().unwrap_or_else(|error| input.resume(Miss::of(error, input).after));
    let margin = if result.is_err() && stop.previous_end > 0 { SLIP_MARGIN } else { 0 };
    // A token that the window cuts short is the last one in it.
    let next = Some(stop.advance()).filter(|next| !next.is(Kind::End));
    let seen = next.map_or(usize::MAX, |next| next.span().end as usize + margin);
    let ends_declaration = cx.text[..stop.previous_end as usize].ends_with([';', '}']);
    let comment = docs::trailing(cx.text, stop.previous_end).filter(|_| ends_declaration);
    let end = cx.span(Span::at(comment.map_or(stop.previous_end, |comment| comment.end))).end;
    (result.is_ok().then_some(end as usize), seen)
}
