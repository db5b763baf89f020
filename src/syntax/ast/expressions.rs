//! The nodes of expressions.

use super::{Empty, Ident, Invalid, Literal, MacroCall, Name, Path, Type};
use crate::source::Span;

tree_types! {
    /// Code that has a value.
    pub enum Expr {
        /// `42`
        Literal(Literal),
        /// `Watts`: a variable, constant, enum value, function or type.
        Ident(Ident),
        /// `A.B`
        Member(Box<Member>),
        /// `default.Watts`, `K.static.Make`, `super.Pop`
        Scoped(Box<Scoped>),
        /// `A[I]`
        Index(Box<Index>),
        /// `F(A, B)`. A cast to a class or enum, `Lamp(A)`, has the same form.
        Call(Box<Call>),
        /// `int(A)`, `class<Lamp>(K)`
        Cast(Box<Cast>),
        /// `!A`, `I++`
        Unary(Box<Unary>),
        /// `A + B`, `A dot B`, `A += B`
        Binary(Box<Binary>),
        /// `C ? A : B`
        Conditional(Box<Conditional>),
        /// `(A)`, `{A}`
        Group(Box<Group>),
        /// `new(Outer) class'Lamp'`
        New(Box<New>),
        /// `Construct<Vector>(1, 2, Z=3)`
        Construct(Box<Construct>),
        /// `` `MAX_PLAYERS ``
        Macro(MacroCall),
        /// An argument that is left out, as in `F(A,,C)`.
        Omitted(Empty),
        /// Text that could not be parsed as an expression.
        Invalid(Invalid),
        /// `[Speed] 2.0`, among the arguments of a call.
        NamedArgument(Box<NamedArgument>),
        /// `TypeCast<int>(A)`
        TypeCast(Box<TypeCast>),
    }

    /// `A.B`
    pub struct Member {
        /// The whole node.
        pub span: Span,
        /// What stands before the dot.
        pub object: Expr,
        /// The name after the dot.
        pub member: Ident,
    }

    /// `default.V`, `K.default.V`, `K.static.F`, `K.const.C`, `global.F`, `super.F`, `super(Base).F`
    pub struct Scoped {
        /// The whole node.
        pub span: Span,
        /// What stands before the keyword.
        pub object: Option<Expr>,
        /// Which keyword.
        pub scope: Scope,
        /// The class in `super(Base)`.
        pub ancestor: Option<Path>,
        /// The word after the keyword.
        pub member: Ident,
    }

    /// `A[I]`
    pub struct Index {
        /// The whole node.
        pub span: Span,
        /// What is indexed.
        pub array: Expr,
        /// What stands between the brackets.
        pub index: Expr,
    }

    /// `F(A,,C)`
    pub struct Call {
        /// The whole node.
        pub span: Span,
        /// What is called.
        pub callee: Expr,
        /// The arguments, with [`Expr::Omitted`] for each argument that is left out.
        pub arguments: Vec<Expr>,
    }

    /// `[Speed] 2.0`: in Undying and Harry Potter 2, an argument that names its parameter.
    /// Unnamed arguments after it fill the parameters that follow.
    pub struct NamedArgument {
        /// The whole node.
        pub span: Span,
        /// The parameter.
        pub name: Ident,
        /// The argument's value.
        pub value: Expr,
    }

    /// `int(A)`, `class<Lamp>(K)`: a conversion that syntax alone shows.
    pub struct Cast {
        /// The whole node.
        pub span: Span,
        /// The type converted to.
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        pub ty: Type,
        /// The value converted.
        pub value: Expr,
    }

    /// `TypeCast<int>(A)`: Unreal 227's cast, which treats a value as any other type.
    pub struct TypeCast {
        /// The whole node.
        pub span: Span,
        /// The type that the value is treated as.
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        pub ty: Type,
        /// The value.
        pub value: Expr,
    }

    /// `-A`, `I++`. A unary operator binds tighter than any binary operator.
    pub struct Unary {
        /// The whole node.
        pub span: Span,
        /// The operator.
        pub operator: Operator,
        /// Whether the operator follows its operand.
        pub is_postfix: bool,
        /// The operand.
        pub operand: Expr,
    }

    /// `A + B`. Operators of equal precedence group to the left.
    pub struct Binary {
        /// The whole node.
        pub span: Span,
        /// The left operand.
        pub left: Expr,
        /// The operator.
        pub operator: Operator,
        /// The right operand.
        pub right: Expr,
    }

    /// `+`, `dot`, or an unknown macro between two operands.
    pub struct Operator {
        /// The symbol alone.
        pub span: Span,
        /// The symbol or word.
        pub symbol: Name,
        /// The operator's precedence, where lower binds tighter. A unary operator has 0.
        pub precedence: u8,
    }

    /// `C ? A : B`. The test is the operand or the comparison right before the `?`, and the last
    /// branch runs to the end: `S $ N > 0 ? A : B $ C` is `S $ (N > 0 ? A : (B $ C))`.
    pub struct Conditional {
        /// The whole node.
        pub span: Span,
        /// The test.
        pub condition: Expr,
        /// The value if the test is true.
        pub then: Expr,
        /// The value if the test is false.
        pub otherwise: Expr,
    }

    /// `(A)`, or Unreal 227's constant expression `{A}`.
    pub struct Group {
        /// The whole node.
        pub span: Span,
        /// Whether the brackets are braces.
        pub is_braced: bool,
        /// The expression between the brackets.
        pub inner: Expr,
    }

    /// `new(Outer, "Name") class'Lamp'(Template)`
    pub struct New {
        /// The whole node.
        pub span: Span,
        /// The outer object, name and flags.
        pub arguments: Vec<Expr>,
        /// The class. `Kind(X)` stays a call, since only types tell it from a cast or a function's result.
        pub class: Expr,
        /// The object to copy, after a class literal.
        pub template: Option<Expr>,
        /// The arguments that Tribes: Vengeance and SWAT 4 pass to the constructor. A single value
        /// is a constructor argument in UE2, and the template in the other generations.
        #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Vec::is_empty"))]
        pub constructor_arguments: Vec<Expr>,
    }

    /// `Construct<Rotator>(Yaw=A, Roll=0)`: Unreal 227's struct value.
    pub struct Construct {
        /// The whole node.
        pub span: Span,
        /// The struct.
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        pub ty: Path,
        /// The values of the struct's members.
        pub arguments: Vec<ConstructArgument>,
    }

    /// `Yaw=A`, or a value alone.
    pub struct ConstructArgument {
        /// The whole node.
        pub span: Span,
        /// The member that is named.
        pub name: Option<Ident>,
        /// The member's value.
        pub value: Expr,
    }
}

keyword_types! {
    /// The keyword of a [`Scoped`] access.
    pub enum Scope {
        /// `default`
        Default,
        /// `static`
        Static,
        /// `const`
        Const,
        /// `global`
        Global,
        /// `super`
        Super,
    }
}

impl Call {
    /// The function's name, in `F()` as in `A.F()` and `super.F()`.
    pub fn name(&self) -> Option<&Ident> {
        self.callee.last_word()
    }
}

impl Conditional {
    /// An approximate place for `?` among the binary operators, for tools that need a number. The
    /// parser does not use it: see [`Conditional`] for how `?` groups.
    pub const PRECEDENCE: u8 = 33;
}

impl Expr {
    /// The expression inside any number of brackets.
    pub fn ungrouped(&self) -> &Self {
        let mut inner = self;
        while let Self::Group(group) = inner {
            inner = &group.inner;
        }
        inner
    }

    /// The `C` of `C`, `A.C` and `A.default.C`.
    pub(crate) fn last_word(&self) -> Option<&Ident> {
        match self {
            Self::Member(access) => Some(&access.member),
            Self::Scoped(access) => Some(&access.member),
            other => other.as_ident(),
        }
    }

    pub(crate) fn is_none(&self) -> bool {
        matches!(self.ungrouped(), Self::Literal(it) if it.value == super::LiteralValue::None)
    }

    /// The identifier, if the expression is nothing else.
    pub fn as_ident(&self) -> Option<&Ident> {
        match self {
            Self::Ident(ident) => Some(ident),
            _ => None,
        }
    }
}
