"""The nodes of a tree. packaging/bindings/node_types.py writes this file."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal as _Word
from typing import Union

from ._records import Node, Span
from ._values import Value


class ArrayOperation(Node):
    """`List.Add(3)`, `List.Empty`, `List.Replace(3, 4)`"""

    span: Span
    """The whole node."""
    name: Ident
    """The array."""
    kind: ArrayOperationKind
    """The word after the dot."""
    arguments: list[DefaultValue]
    """What stands in parentheses."""


class ArrayType(Node):
    """`array<int>`: a dynamic array."""

    span: Span
    """The whole node."""
    modifiers: list[Modifier]
    """The modifiers inside the brackets, as in `array<const Slot>`."""
    element: Type
    """The type of the elements."""
    count: Literal | None = None
    """The number in UT 469's `array<Actor,6>`."""


class Assert(Node):
    """`assert(C);`"""

    span: Span
    """The whole node."""
    condition: Expr
    """What must hold."""


class Assignment(Node):
    """`A = B;`. Unlike `A += B`, a plain assignment is not an expression."""

    span: Span
    """The whole node."""
    target: Expr
    """The left side."""
    value: Expr
    """The right side."""


class Binary(Node):
    """`A + B`. Operators of equal precedence group to the left."""

    span: Span
    """The whole node."""
    left: Expr
    """The left operand."""
    operator: Operator
    """The operator."""
    right: Expr
    """The right operand."""


class BitMask(Node):
    """`cppbitmask(Bits) { var bool bHot; }`: Unreal 227's group of flags, which are class members."""

    span: Span
    """The whole node."""
    name: Ident
    """The C++ name of the group."""
    members: list[Declaration]
    """What stands between the braces."""


class Block(Node):
    """`{ … }`"""

    span: Span
    """The whole node."""
    statements: list[Statement]
    """What stands between the braces."""
    is_skipped: bool
    """Whether the body was skipped in declarations-only mode."""


class Branch(Node):
    """`if (C) …`: one arm of an `If`."""

    span: Span
    """The whole node."""
    condition: Expr
    """The test."""
    body: Statement
    """The statement that runs if the test is true."""


class BuiltinType(Node):
    """`int`, or UE1's `string[32]`."""

    span: Span
    """The whole node."""
    kind: Builtin
    """Which type."""
    length: Expr | None
    """The length of a sized string."""


class Call(Node):
    """`F(A,,C)`"""

    span: Span
    """The whole node."""
    callee: Expr
    """What is called."""
    arguments: list[Expr]
    """The arguments, with `Expr::Omitted` for each argument that is left out."""


class Case(Node):
    """`case 1:` or `default:`"""

    span: Span
    """The whole node."""
    value: Expr | None
    """The value, or `None` for `default`."""


class Cast(Node):
    """`int(A)`, `class<Lamp>(K)`: a conversion that syntax alone shows."""

    span: Span
    """The whole node."""
    type: Type
    """The type converted to."""
    value: Expr
    """The value converted."""


class ClassHeader(Node):
    """`class Lid extends Part within Crate config(Game);` or `interface Openable;`"""

    span: Span
    """The whole node."""
    doc: DocComment | None
    """The doc comment."""
    is_interface: bool
    """Whether the keyword is `interface`."""
    name: Ident
    """The class's name."""
    extends: Path | None
    """The parent, after `extends`, `expands` or `based on`."""
    modifiers: list[Modifier]
    """The rest of the header, in order. `within Crate` is a modifier with one argument, and so is Unreal 227's second `extends`."""


class ClassType(Node):
    """`class<Crate>`, or a bare `class`."""

    span: Span
    """The whole node."""
    limit: Path | None
    """The class that the value must be or extend."""
    package: Ident | None = None
    """The package in `Core.Class<Pawn>`."""


class Conditional(Node):
    """`C ? A : B`. The test is the operand or the comparison right before the `?`, and the last branch runs to the end: `S $ N > 0 ? A : B $ C` is `S $ (N > 0 ? A : (B $ C))`."""

    span: Span
    """The whole node."""
    condition: Expr
    """The test."""
    then: Expr
    """The value if the test is true."""
    otherwise: Expr
    """The value if the test is false."""


class Const(Node):
    """`const Lids = 3;`"""

    span: Span
    """The whole node."""
    doc: DocComment | None
    """The doc comment."""
    modifiers: list[Modifier]
    """The words before the name, as in Unreal 227's `const noexport Lids = 3;`."""
    type: Type | None
    """The type in `const EGear Start;`, which no compiler takes."""
    name: Ident
    """The constant's name."""
    value: Expr | None
    """What follows the `=`."""
    trailing_comment: DocComment | None
    """The comment that ends the constant's line."""


class Construct(Node):
    """`Construct<Rotator>(Yaw=A, Roll=0)`: Unreal 227's struct value."""

    span: Span
    """The whole node."""
    type: Path
    """The struct."""
    arguments: list[ConstructArgument]
    """The values of the struct's members."""


class ConstructArgument(Node):
    """`Yaw=A`, or a value alone."""

    span: Span
    """The whole node."""
    name: Ident | None
    """The member that is named."""
    value: Expr
    """The member's value."""


class CppText(Node):
    """`cpptext { … }`, or the `{FHull*}` after a variable: C++ that is passed on unread."""

    span: Span
    """The whole node."""
    text: str
    """What stands between the brackets."""


class Declarator(Node):
    """`Hulls[2]{FHull*}<ToolTip=Shapes>`: one declared name with its size, C++ type and metadata."""

    span: Span
    """The whole node."""
    name: Ident
    """The variable's name."""
    size: Expr | None
    """The size of a static array: `8`, `Lids`, `EGear`, `EGear.EnumCount`, `ArrayCount(Ids)`."""
    cpp: CppText | None
    """The C++ type."""
    metadata: Metadata | None
    """The UE3 metadata."""
    tooltip: Literal | None
    """The UE2 tooltip. Several strings in a row become the lines of one string."""
    trailing_comment: DocComment | None
    """The comment that ends the name's line, if more names follow: `Fuel, // What is left`."""


class DefaultValue(Node):
    """`1.5`, `\"text\"`, `(X=1,Y=2)`: a value as the defaults write it."""

    span: Span
    """The whole node."""
    raw: str
    """The text as written."""
    kind: str
    """A literal's kind, or struct, list, text, macro or empty."""
    value: Value | list[DefaultsEntry] | list[DefaultValue]
    """What the text means."""
    junk: Junk | None
    """Text after the value that the engine ignores, as in `1.0/8.0`."""


class Defaults(Node):
    """`defaultproperties { … }` or `structdefaultproperties { … }`"""

    span: Span
    """The whole node."""
    entries: list[DefaultsEntry]
    """The lines, in order."""
    is_skipped: bool
    """Whether the body was skipped in declarations-only mode."""


class DelegateType(Node):
    """`delegate<Crate.OnPop>`"""

    span: Span
    """The whole node."""
    signature: Path
    """The delegate whose signature the value has."""


class Delete(Node):
    """`delete Scratch;`, by which Unreal 227 destroys an object that is no actor."""

    span: Span
    """The whole node."""
    object: Expr
    """The object."""


class Directive(Node):
    """`#exec AUDIO IMPORT FILE=Snd\\pop.wav`: a line for the compiler's importers."""

    span: Span
    """The whole node."""
    text: str
    """The line, with its `#`."""


class DoUntil(Node):
    """`do … until (C);`"""

    span: Span
    """The whole node."""
    body: Statement
    """What is repeated."""
    condition: Expr | None
    """The test after each round."""


class DocComment(Node):
    """`/** Fuel left. */`: a comment that documents a declaration or an enum value. The comment lies outside its owner's span, and walks do not visit it as a child."""

    span: Span
    """The whole comment."""
    raw: str
    """The comment with its `/**` and `*/`, or its `//`."""


class Empty(Node):
    """A lone `;`, or the argument left out of `Trace(A,,C)`."""

    span: Span
    """The whole node."""


class Enum(Node):
    """`enum EGear { G_Low<DisplayName=Low gear>, G_Top, };`, standalone or as the type of a `var`."""

    span: Span
    """The whole node, with the `;` of a standalone enum."""
    doc: DocComment | None
    """The doc comment. An inline enum shares the doc comment of its `var`."""
    modifiers: list[Modifier]
    """The words between `enum` and the name."""
    name: Ident
    """The enum's name."""
    metadata: Metadata | None
    """The metadata after the name."""
    values: list[EnumValue]
    """The declared values, in order."""


class EnumValue(Node):
    """`G_Low<DisplayName=Low gear>`"""

    span: Span
    """The whole node."""
    doc: DocComment | None
    """The doc comment."""
    name: Ident
    """The value's name."""
    ordinal: int
    """The value's position in the enum, from 0."""
    metadata: Metadata | None
    """The metadata after the name."""
    trailing_comment: DocComment | None
    """The comment that ends the value's line: `G_Low, // For hills`."""


class ExprStatement(Node):
    """`Pop();` or `I += 2;`"""

    span: Span
    """The whole node."""
    expression: Expr
    """The expression."""


class File(Node):
    """A whole `.uc` file."""

    span: Span
    """The whole text."""
    declarations: list[Declaration]
    """Every declaration in text order, including the class header."""
    directives: Sequence[Directive] = ()
    """The `#if`, `#define` and `#include` lines that were acted on. Such a line may cut through any node, so walks do not visit it as a child."""


class For(Node):
    """`for (I = 0; I < N; I++) …`"""

    span: Span
    """The whole node."""
    init: list[Statement]
    """What runs first."""
    condition: Expr | None
    """The test before each round."""
    step: list[Statement]
    """What runs after each round."""
    body: Statement
    """What is repeated."""


class Foreach(Node):
    """`foreach AllActors(class'Lamp', L) …` or `foreach Items(Item) …`"""

    span: Span
    """The whole node."""
    iterator: Expr
    """The call of an iterator or of a dynamic array."""
    body: Statement
    """What is repeated."""


class Function(Node):
    """`static final function int Count(optional int From) { … }`, or an event, delegate or operator."""

    span: Span
    """The whole node."""
    doc: DocComment | None
    """The doc comment."""
    kind: FunctionKind
    """The keyword that declares the function."""
    precedence: int | None
    """The number in `operator(20)`. A lower number binds tighter."""
    modifiers: list[Modifier]
    """The modifiers before and after the keyword, including the `function` of `event function`."""
    return_type: Type | None
    """The type of the result."""
    name: Ident
    """The function's name, or an operator's symbol."""
    parameters: list[Parameter]
    """The parameters."""
    is_const: bool
    """Whether `const` follows the parameters."""
    body: Block | None
    """The code, or `None` where a `;` stands."""


class GenericType(Node):
    """A type that only native code fills: `map{INT,FName}`, and Unreal 227's `map<name,int>`, `lazyarray<int>`, `pointer<FHull*>` and `button<\"Redo\">`."""

    span: Span
    """The whole node."""
    name: Ident
    """The word before the brackets."""
    arguments: list[Type]
    """The script types between the brackets."""
    cpp: CppText | None
    """The raw text between the brackets, where they hold no script types."""


class Group(Node):
    """`(A)`, or Unreal 227's constant expression `{A}`."""

    span: Span
    """The whole node."""
    is_braced: bool
    """Whether the brackets are braces."""
    inner: Expr
    """The expression between the brackets."""


class Ident(Node):
    """`Watts`: a word where it is written. An unknown macro in its place keeps its backtick."""

    span: Span
    """The whole node."""
    text: str
    """The word."""


class If(Node):
    """`if (A) … else if (B) … else …`. A chain of `else if` is flat, however long."""

    span: Span
    """The whole node."""
    branches: list[Branch]
    """The `if` and each `else if`."""
    otherwise: Statement | None
    """What follows the last `else`."""


class Ignores(Node):
    """`ignores Pop, Fill;`"""

    span: Span
    """The whole node."""
    names: list[Ident]
    """The functions that the state ignores."""


class Import(Node):
    """`import enum EHeat from Kitchen.Stove;`, `import class Kitchen.Stove;`: in Tribes: Vengeance and SWAT 4, a name from elsewhere."""

    span: Span
    """The whole node."""
    kind: ImportKind
    """The word after `import`."""
    name: Path
    """What is imported."""
    from_: Path | None
    """The class that declares an enum or struct."""


class Index(Node):
    """`A[I]`"""

    span: Span
    """The whole node."""
    array: Expr
    """What is indexed."""
    index: Expr
    """What stands between the brackets."""


class Invalid(Node):
    """Text that could not be read. A diagnostic says why."""

    span: Span
    """The whole node."""


class Jump(Node):
    """`return N;`, `break;`, `continue;`, `stop;`, `goto 'Begin';`"""

    span: Span
    """The whole node."""
    kind: JumpKind
    """Which keyword."""
    value: Expr | None
    """The result, or the label to go to."""


class Junk(Node):
    """Text in the defaults that the engine ignores. A warning reports it. Among a struct's members, an empty one stands between the two commas of `,,`."""

    span: Span
    """The whole node."""


class Label(Node):
    """`Begin:`"""

    span: Span
    """The whole node."""
    name: Ident
    """The label's name. Some games allow a number, or `@` and the name of a constant."""


class Literal(Node):
    """`0x1F`, `\"text\"`, `'Name'`, `Sound'Pack.Beep'`, `vect(1,2,3)`, `None`."""

    span: Span
    """The whole node, with its sign."""
    kind: str
    """int, float, bool, string, name, object, vector, rotator, range, none, self or identifier."""
    value: Value
    """What the text means."""


class Local(Node):
    """`local array<int> Ids, Spare;`"""

    span: Span
    """The whole node."""
    modifiers: list[Modifier]
    """The words before the type."""
    type: Type
    """The type that all the names share."""
    declarators: list[Declarator]
    """The names."""


class LocalDeclaration(Node):
    """`const Cap = 9;` inside a function."""

    span: Span
    """The whole node."""
    declaration: Declaration
    """The declaration."""


class MacroCall(Node):
    """`` `Say(\"hi\") ``: a call of a macro that was not found, with its arguments unread."""

    span: Span
    """The whole node."""
    text: str
    """The call, with its backtick."""


class Member(Node):
    """`A.B`"""

    span: Span
    """The whole node."""
    object: Expr
    """What stands before the dot."""
    member: Ident
    """The name after the dot."""


class Metadata(Node):
    """`<UIMin=0 | ToolTip=Don't stack>`: notes for the UE3 editor."""

    span: Span
    """The whole node."""
    entries: list[MetadataEntry]
    """The pairs, in order."""


class MetadataEntry(Node):
    """`UIMin=0`, or a key alone."""

    span: Span
    """The whole node."""
    key: Ident
    """The text before the `=`."""
    value: MetadataValue | None
    """The text after the `=`."""


class MetadataValue(Node):
    """`Low gear` or `\"Low gear\"`"""

    span: Span
    """The whole node, with any quotes."""
    text: str
    """The text, without quotes or white space around it."""


class Modifier(Node):
    """`transient`, `config(Game)`, `native(901)`, `public{private}`"""

    span: Span
    """The whole node."""
    name: Ident
    """The word."""
    arguments: list[Expr]
    """The values in parentheses after the word, or the names after a bare `implements`."""
    cpp: CppText | None
    """The C++ access in braces, or the C++ bases of `inherits(…)`."""


class NamedArgument(Node):
    """`[Speed] 2.0`: in Undying and Harry Potter 2, an argument that names its parameter. Unnamed arguments after it fill the parameters that follow."""

    span: Span
    """The whole node."""
    name: Ident
    """The parameter."""
    value: Expr
    """The argument's value."""


class New(Node):
    """`new(Outer, \"Name\") class'Lamp'(Template)`"""

    span: Span
    """The whole node."""
    arguments: list[Expr]
    """The outer object, name and flags."""
    class_: Expr
    """The class. `Kind(X)` stays a call, since only types tell it from a cast or a function's result."""
    template: Expr | None
    """The object to copy, after a class literal."""
    constructor_arguments: Sequence[Expr] = ()
    """The arguments that Tribes: Vengeance and SWAT 4 pass to the constructor. A single value is a constructor argument in UE2, and the template in the other generations."""


class Operator(Node):
    """`+`, `dot`, or an unknown macro between two operands."""

    span: Span
    """The symbol alone."""
    symbol: str
    """The symbol or word."""
    precedence: int
    """The operator's precedence, where lower binds tighter. A unary operator has 0."""


class Parameter(Node):
    """`optional out int Ids[4] = -1`"""

    span: Span
    """The whole node."""
    modifiers: list[Modifier]
    """The words before the type."""
    type: Type
    """The parameter's type."""
    declarator: Declarator
    """The parameter's name and array size."""
    default: Expr | None
    """The parameter's default value."""


class Path(Node):
    """`Slot` or `Crate.Slot`: the name of a type, perhaps with its class or package."""

    span: Span
    """The whole node."""
    qualifiers: list[Ident]
    """The parts before the last dot."""
    name: Ident
    """The last part."""


class Property(Node):
    """`Heat=1`, `Slot(2)=1`, `Slot[K_Left]=1`, `Pos.X=1`"""

    span: Span
    """The whole node."""
    name: Ident
    """The variable."""
    index: DefaultValue | None
    """The element."""
    members: list[Ident]
    """The struct members after dots."""
    value: DefaultValue
    """What follows the `=`."""


class Replication(Node):
    """`replication { … }`"""

    span: Span
    """The whole node."""
    entries: list[ReplicationEntry]
    """What stands between the braces."""
    is_skipped: bool
    """Whether the body was skipped in declarations-only mode."""


class ReplicationRule(Node):
    """`reliable if (bNetOwner) Ammo, Reload;`"""

    span: Span
    """The whole node."""
    is_reliable: bool | None
    """`true` after `reliable`, `false` after `unreliable`, and `None` in UE3's form."""
    condition: Expr
    """When the members are sent."""
    names: list[Ident]
    """The variables and functions."""
    is_always: bool = False
    """Whether Klingon Honor Guard's `always` follows `reliable` or `unreliable`."""


class Scoped(Node):
    """`default.V`, `K.default.V`, `K.static.F`, `K.const.C`, `global.F`, `super.F`, `super(Base).F`"""

    span: Span
    """The whole node."""
    object: Expr | None
    """What stands before the keyword."""
    scope: Scope
    """Which keyword."""
    ancestor: Path | None
    """The class in `super(Base)`."""
    member: Ident
    """The word after the keyword."""


class State(Node):
    """`auto state() Idle extends Rest { ignores Pop; function Fill() {} Begin: Sleep(1); }`"""

    span: Span
    """The whole node."""
    doc: DocComment | None
    """The doc comment."""
    modifiers: list[Modifier]
    """The words before `state`."""
    is_editable: bool
    """Whether parentheses follow the keyword."""
    category: Ident | None
    """The editor category in `state(Moves)`."""
    name: Ident
    """The state's name. In Unreal II it may be `@` and the name of a constant."""
    extends: Path | None
    """The parent state."""
    header_macro: MacroCall | None
    """A macro that was not found, between the name and the `{`."""
    members: list[Declaration]
    """The `ignores` lists, locals and functions."""
    code: list[Statement]
    """The state code, from its first label on."""
    is_skipped: bool
    """Whether the body was skipped in declarations-only mode."""


class Struct(Node):
    """`struct native Big extends Slot { var int Id; };`, standalone or as the type of a `var`."""

    span: Span
    """The whole node, with the `;` of a standalone struct."""
    doc: DocComment | None
    """The doc comment. An inline struct shares the doc comment of its `var`."""
    cpp_name: CppText | None
    """The C++ name in `struct {FWide} Wide`."""
    modifiers: list[Modifier]
    """The words before the name."""
    name: Ident
    """The struct's name."""
    extends: Path | None
    """The parent struct."""
    members: list[Declaration]
    """What stands between the braces."""


class Subobject(Node):
    """`Begin Object Class=Lamp Name=L0` … `End Object`"""

    span: Span
    """The whole node."""
    header: list[DefaultsEntry]
    """The rest of the `Begin Object` line."""
    entries: list[DefaultsEntry]
    """The lines up to `End Object`."""


class Switch(Node):
    """`switch (V) { case 1: … }`. The cases are labels among the body's statements."""

    span: Span
    """The whole node."""
    subject: Expr
    """The value that is compared."""
    body: Block
    """The cases and their code."""


class TypeCast(Node):
    """`TypeCast<int>(A)`: Unreal 227's cast, which treats a value as any other type."""

    span: Span
    """The whole node."""
    type: Type
    """The type that the value is treated as."""
    value: Expr
    """The value."""


class Unary(Node):
    """`-A`, `I++`. A unary operator binds tighter than any binary operator."""

    span: Span
    """The whole node."""
    operator: Operator
    """The operator."""
    is_postfix: bool
    """Whether the operator follows its operand."""
    operand: Expr
    """The operand."""


class Var(Node):
    """`var(Cargo) config int Ids[8], Count;`"""

    span: Span
    """The whole node."""
    doc: DocComment | None
    """The doc comment."""
    categories: list[Ident] | None
    """The editor categories. It is `Some` and empty for `var()`."""
    modifiers: list[Modifier]
    """The words before the type."""
    type: Type
    """The type that all the names share."""
    declarators: list[Declarator]
    """The names."""
    trailing_comment: DocComment | None
    """The comment that ends the declaration's line: `var int Fuel; // What is left`."""


class While(Node):
    """`while (C) …`"""

    span: Span
    """The whole node."""
    condition: Expr
    """The test before each round."""
    body: Statement
    """What is repeated."""
    until: Expr | None = None
    """The test after each round, which UE1 and UE2 let a `while` have too."""


ArrayOperationKind = _Word["add", "empty", "remove", "remove_index", "replace"]
Builtin = _Word["bool", "byte", "int", "float", "string", "name"]
Declaration = Union[ClassHeader, Const, Enum, Struct, Var, Function, State, Ignores, Local, Replication, Defaults, CppText, BitMask, Directive, MacroCall, Empty, Invalid, Import]
DefaultsEntry = Union[Property, ArrayOperation, Subobject, MacroCall, Junk]
Expr = Union[Literal, Ident, Member, Scoped, Index, Call, Cast, Unary, Binary, Conditional, Group, New, Construct, MacroCall, Empty, Invalid, NamedArgument, TypeCast]
FunctionKind = _Word["function", "event", "delegate", "operator", "pre_operator", "post_operator"]
ImportKind = _Word["class", "enum", "struct", "package"]
JumpKind = _Word["return", "break", "continue", "stop", "goto"]
ReplicationEntry = Union[ReplicationRule, MacroCall, Invalid]
Scope = _Word["default", "static", "const", "global", "super"]
Statement = Union[Local, Block, Assignment, ExprStatement, If, While, DoUntil, For, Foreach, Switch, Case, Label, Jump, Assert, LocalDeclaration, Empty, Invalid, Delete]
Type = Union[BuiltinType, Path, ClassType, ArrayType, DelegateType, GenericType, Enum, Struct]
