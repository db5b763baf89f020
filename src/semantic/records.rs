//! What the resolver records for the lints: names that were not found, conversions and callees. The
//! lints decide which records are reported, and how.

use super::target::Target;
use crate::ast::{Expr, Name};
use crate::model::{Class, Enum, EnumValue, Function, Parameter, State, Symbol, Ty};
use crate::source::Span;

/// A name that was not found, in a place that the given classes settle.
#[derive(Debug, Clone)]
pub(crate) struct Miss<'a> {
    pub name: Name,
    /// The package or class before the dot of a type's name.
    pub qualifier: Option<Name>,
    pub span: Span,
    pub sought: Sought<'a>,
}

/// What a [`Miss`] was looked up as.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Sought<'a> {
    /// A bare word.
    Value,
    /// A bare word that may also be an absent class's enum, or a value of one.
    ValueOrEnum {
        /// Whether the place has no known type, so that it may well expect an absent enum.
        is_untyped: bool,
    },
    /// A bare word that may also be the package in a cast to an absent class.
    ValueOrPackage,
    /// No miss, but a form that only types show: `Engine.Pawn(A)`.
    QualifiedCast,
    /// A bare word that is called.
    Function,
    /// A call with one argument, which may also be a cast to an absent type.
    FunctionOrCast {
        argument: Ty<'a>,
        is_value: bool,
    },
    /// A call with one argument whose function gives nothing where a value is needed. It may be a
    /// cast to an absent type.
    ResultOrCast(Function<'a>),
    /// The word is the name of something that cannot stand here.
    Misused {
        is_call: bool,
        found: Target<'a>,
    },
    /// A value of this enum. If the miss is not certain, the word may be an absent member.
    EnumValue {
        of: Enum<'a>,
        is_certain: bool,
        /// Whether no enum's name and dot stand before the word.
        is_bare: bool,
    },
    /// Before UE3, a value in a place that does not expect its enum.
    Qualifier(EnumValue<'a>),
    Member {
        of: Ty<'a>,
        is_call: bool,
    },
    /// What follows `super.`, `global.`, `default.`, `static.` or `const.`.
    Scoped {
        of: Class<'a>,
        is_call: bool,
    },
    /// From UE3 on, the ancestor or state in `super(Base)`.
    Ancestor,
    /// A type, which an absent class may be or declare.
    Type,
    /// A class, which may be absent.
    Class,
    /// A type of another kind than its place takes, as in `class<vector>` or `struct S extends Pawn`.
    OtherKind {
        /// `None` for a built-in type.
        found: Option<Symbol<'a>>,
        /// Whether the place takes a class, and not a struct.
        wants_class: bool,
    },
    /// A type with the name of this variable.
    TypeNotVariable {
        variable: Target<'a>,
        /// Whether the name stands in `array<…>`.
        is_element: bool,
    },
    /// A class that defaults refer to. The compiler only warns if it is missing.
    LoadedClass,
    /// A class that exists, though not in the package that is written before it.
    Package {
        found: Class<'a>,
        is_in_defaults: bool,
    },
    Delegate,
    /// The state after `extends`.
    ParentState,
    /// A state that is named in a call, and looked for when the game runs.
    State {
        of: Class<'a>,
        is_own: bool,
    },
    /// A label of a state, or else of a function.
    Label {
        of: Option<State<'a>>,
        /// Whether the label is a name in quotes, which the game looks for as it runs.
        is_quoted: bool,
    },
    /// A name after `ignores`.
    Ignored,
    Replicated,
    /// A function that a delegate is given by name alone.
    Handler,
    /// The same in the defaults.
    DefaultHandler,
    /// The inherited subobject that a subobject without a class edits.
    Subobject,
    /// One of the functions of a name that takes these arguments.
    Overload {
        nearest: Function<'a>,
        arguments: &'a [Expr],
    },
    /// The word in a named argument.
    Parameter {
        of: Function<'a>,
    },
    /// The enum or struct that an import takes from a class.
    Imported {
        from: Class<'a>,
    },
    /// A key in the defaults of a class or struct.
    Property {
        of: Symbol<'a>,
    },
    /// No miss, but the `&&` of `A && B ? 1 : 0`, whose author meant both operands as the test.
    WholeTest,
    Operator {
        left: Option<Ty<'a>>,
        right: Option<Ty<'a>>,
    },
}

impl Sought<'_> {
    pub fn is_type(self) -> bool {
        matches!(self, Self::Type | Self::Class | Self::TypeNotVariable { .. } | Self::LoadedClass)
    }

    pub fn is_bare_word(self) -> bool {
        use Sought::{Function, FunctionOrCast, Value, ValueOrEnum, ValueOrPackage};
        matches!(
            self,
            Value | ValueOrEnum { .. } | ValueOrPackage | Function | FunctionOrCast { .. }
        )
    }
}

/// A value in a place that calls for another type than its own.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Conversion<'a> {
    pub value: &'a Expr,
    pub found: Ty<'a>,
    pub wanted: Ty<'a>,
    pub site: Site<'a>,
}

/// The kind of place in which a [`Conversion`] happens.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Site<'a> {
    Assignment {
        target: &'a Expr,
    },
    Argument {
        function: Function<'a>,
        parameter: Parameter<'a>,
    },
    /// A parameter's default value, or what one of the language's own forms takes.
    Operand,
    /// An argument of one of UE3's array methods.
    Method,
    /// The value that `Find` looks for, or the variable that `foreach` fills.
    Element,
    Condition,
    Case {
        subject: &'a Expr,
    },
    Index {
        /// Whether what is indexed has no known type. Unreal 227's maps take any key.
        may_be_map: bool,
    },
    Return {
        declared: Span,
    },
}

/// What a [`Call`](crate::ast::Call) does.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Callee<'a> {
    /// Calls a function, or a delegate of its signature.
    Function(Function<'a>),
    Cast(Ty<'a>),
    Method(ArrayMethod),
    /// The `Kind(A, B)` of a `new`, where `Kind` is a variable.
    Constructor,
    /// `foreach Items(Item, I)`
    Elements,
    ArrayCount,
}

/// The methods of dynamic arrays.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum ArrayMethod {
    Insert,
    Remove,
    Add,
    AddItem,
    InsertItem,
    RemoveItem,
    Find,
    Sort,
    /// XCOM 2's compiler has it.
    RandomizeOrder,
}

impl ArrayMethod {
    pub const ALL: [(&str, Self); 9] = [
        ("Insert", Self::Insert),
        ("Remove", Self::Remove),
        ("Add", Self::Add),
        ("AddItem", Self::AddItem),
        ("InsertItem", Self::InsertItem),
        ("RemoveItem", Self::RemoveItem),
        ("Find", Self::Find),
        ("Sort", Self::Sort),
        ("RandomizeOrder", Self::RandomizeOrder),
    ];

    pub fn named(name: &Name) -> Option<Self> {
        Self::ALL.iter().find(|(known, _)| name == known).map(|&(_, method)| method)
    }

    pub fn is_from_ue3(self) -> bool {
        !matches!(self, Self::Insert | Self::Remove)
    }

    /// The method's parameters and result as a declaration would give them, with `T` for the
    /// element.
    pub fn signature(self) -> (&'static [&'static str], &'static str) {
        match self {
            Self::Insert | Self::Remove => (&["int Index", "int Count"], ""),
            Self::Add => (&["int Count"], "int"),
            Self::AddItem | Self::RemoveItem => (&["T Item"], "int"),
            Self::InsertItem => (&["int Index", "T Item"], "int"),
            Self::Find => (&["T Item"], "int"),
            Self::Sort => (&["delegate Compare"], ""),
            Self::RandomizeOrder => (&[], ""),
        }
    }

    /// How many arguments the method takes.
    pub fn arity(self) -> std::ops::RangeInclusive<usize> {
        match self {
            Self::Insert | Self::Remove | Self::InsertItem => 2..=2,
            Self::Find => 1..=2,
            Self::RandomizeOrder => 0..=0,
            Self::Add | Self::AddItem | Self::RemoveItem | Self::Sort => 1..=1,
        }
    }
}
