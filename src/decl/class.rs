//! The class data itself: a class's declarations as lists, without their code.
//!
//! Each member keeps its declaration whole. Its `gap` says why the declaration may not be what the
//! author meant or what the real build sees; its types then count as unknown.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashSet};

use super::defaults::StoredDefaults;
use super::flags::Flags;
use super::gap::{Gap, Gaps};
use crate::ast::{self, Builtin, ClassHeader, Declarator, DocComment, Ident, Name};
use crate::source::{Dialect, Signs, Source, Span};

#[derive(Debug)]
pub(crate) struct ClassData {
    /// The file that the spans point into.
    pub source: Source,
    pub package: Option<String>,
    pub is_reference: bool,
    pub header: Option<Box<ClassHeader>>,
    pub enums: Vec<EnumData>,
    pub consts: Vec<ConstData>,
    pub structs: Vec<StructData>,
    pub vars: Vec<VarData>,
    /// The operators and the states' functions are listed too, in text order.
    pub functions: Vec<FunctionData>,
    pub states: Vec<StateData>,
    pub imports: Vec<ast::Import>,
    /// The `#exec` lines and other directives.
    pub directives: Vec<ast::Directive>,
    pub defaults: StoredDefaults,
    /// Words that may be declared in text that was not parsed.
    pub hidden_names: Vec<Name>,
    /// For a reference with syntax errors, what [`Lazy::exported`](super::Lazy::exported) would hold.
    pub exported: Option<HashSet<u64>>,
    /// Why the class may have further members of any name.
    pub gaps: Gaps,
    /// Why lines of the defaults may be missing.
    pub defaults_gap: Option<Gap>,
    /// Whether the user has asked to pass over the defaults.
    pub skips_defaults: bool,
    /// Whether the user has named the generation, so that it is no guess.
    pub is_dialect_given: bool,
    /// What the declarations show of their compiler.
    pub signs: Signs,
    /// How many numbers [`Typed::number`] has given out.
    pub type_count: u32,
    /// The places of the script's comments, once a description is asked for.
    pub comments: OnceLock<Box<[Span]>>,
}

/// The type and modifiers of a variable, a parameter or a result, as far as they need no lookup.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Typed {
    pub flags: Flags,
    pub builtin: Option<Builtin>,
    pub is_static_array: bool,
    /// The written type's number in its class. A model keeps the resolved type under this number.
    pub number: u32,
}

#[derive(Debug)]
pub(crate) struct EnumData {
    pub declared: ast::Enum,
    pub index: u32,
    /// The implicit last value before UE3, and from UE3 on.
    pub max_names: [Name; 2],
    /// Whether an unknown macro stands among the values, so that their ordinals are unknown.
    pub has_macro: bool,
    pub gap: Option<Gap>,
}

#[derive(Debug)]
pub(crate) struct ConstData {
    pub declared: ast::Const,
    /// The struct that the constant is declared in.
    pub owner: Option<u32>,
    pub gap: Option<Gap>,
}

#[derive(Debug)]
pub(crate) struct StructData {
    /// The declaration without its members.
    pub declared: ast::Struct,
    pub index: u32,
    pub vars: Vec<VarData>,
    pub defaults: StoredDefaults,
    /// The places of the variables. Most structs are quicker to search, and leave this empty.
    pub vars_by_name: HashMap<Name, usize>,
    /// The struct's constants, by their places among the class's.
    pub consts: HashMap<Name, usize>,
    /// The type number of the name after `extends`.
    pub parent_number: u32,
    pub gap: Option<Gap>,
}

/// One name of a `var`.
#[derive(Debug)]
pub(crate) struct VarData {
    pub declarator: Declarator,
    /// The comment that ends the line of this name.
    pub trailing_comment: Option<DocComment>,
    /// The `var` without its names. An inline enum or struct has become a plain type name.
    pub head: Arc<ast::Var>,
    pub typed: Typed,
    /// The struct that the variable is a member of.
    pub owner: Option<u32>,
    pub gap: Option<Gap>,
}

/// A function, delegate or operator.
#[derive(Debug)]
pub(crate) struct FunctionData {
    /// The declaration without the statements of its body.
    pub declared: Box<ast::Function>,
    pub index: u32,
    pub flags: Flags,
    pub result: Option<Typed>,
    pub parameters: Box<[Typed]>,
    pub state: Option<u32>,
    pub gap: Option<Gap>,
}

#[derive(Debug)]
pub(crate) struct StateData {
    /// The declaration without its functions, constants and code.
    pub declared: ast::State,
    pub index: u32,
    /// The state's part of the class's functions.
    pub functions: Range<usize>,
    pub labels: Vec<Ident>,
    pub gap: Option<Gap>,
}

impl ClassData {
    pub fn is_in_engine_package(&self) -> bool {
        let package = self.package.as_deref().unwrap_or_default();
        package.eq_ignore_ascii_case("Core") || package.eq_ignore_ascii_case("Engine")
    }
}

impl StructData {
    pub fn var(&self, name: &Name) -> Option<&VarData> {
        match self.vars_by_name.is_empty() {
            true => self.vars.iter().find(|var| var.declarator.name.text == *name),
            false => self.vars.get(*self.vars_by_name.get(name)?),
        }
    }
}

/// The name of an enum's implicit last value.
///
/// UE3 takes the values' longest common prefix up to its last `_`, or else the enum's name.
/// Earlier compilers take the first value up to its first `_`.
pub(crate) fn implicit_max(declared: &ast::Enum, dialect: Dialect) -> Name {
    let first = declared.values.first().map_or("", |value| &value.name.text);
    let prefix = if dialect >= Dialect::Ue3 {
        let shared = |value: &ast::EnumValue| {
            first
                .bytes()
                .zip(value.name.text.bytes())
                .take_while(|(a, b)| a.eq_ignore_ascii_case(b))
                .count()
        };
        let common = &first.as_bytes()[..declared.values.iter().map(shared).min().unwrap_or(0)];
        &first[..common.iter().rposition(|&byte| byte == b'_').unwrap_or(0)]
    } else {
        first.split('_').next().unwrap_or(first)
    };
    Name::new(&[if prefix.is_empty() { &declared.name.text } else { prefix }, "_MAX"].concat())
}
