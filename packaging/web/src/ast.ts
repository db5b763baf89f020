// The nodes of a tree. packaging/bindings/node_types.py writes this file.

import type { Span, Value } from "./values.js";

/** `List.Add(3)`, `List.Empty`, `List.Replace(3, 4)` */
export interface ArrayOperation {
  readonly node: "ArrayOperation";
  /** The whole node. */
  readonly span: Span;
  /** The array. */
  readonly name: Ident;
  /** The word after the dot. */
  readonly kind: ArrayOperationKind;
  /** What stands in parentheses. */
  readonly arguments: readonly DefaultValue[];
}

/** What an `ArrayOperation` does. */
export type ArrayOperationKind = "add" | "empty" | "remove" | "remove_index" | "replace";

/** `array<int>`: a dynamic array. */
export interface ArrayType {
  readonly node: "ArrayType";
  /** The whole node. */
  readonly span: Span;
  /** The modifiers inside the brackets, as in `array<const Slot>`. */
  readonly modifiers: readonly Modifier[];
  /** The type of the elements. */
  readonly element: Type;
  /** The number in UT 469's `array<Actor,6>`. */
  readonly count?: Literal | null;
}

/** `assert(C);` */
export interface Assert {
  readonly node: "Assert";
  /** The whole node. */
  readonly span: Span;
  /** What must hold. */
  readonly condition: Expr;
}

/** `A = B;`. Unlike `A += B`, a plain assignment is not an expression. */
export interface Assignment {
  readonly node: "Assignment";
  /** The whole node. */
  readonly span: Span;
  /** The left side. */
  readonly target: Expr;
  /** The right side. */
  readonly value: Expr;
}

/** `A + B`. Operators of equal precedence group to the left. */
export interface Binary {
  readonly node: "Binary";
  /** The whole node. */
  readonly span: Span;
  /** The left operand. */
  readonly left: Expr;
  /** The operator. */
  readonly operator: Operator;
  /** The right operand. */
  readonly right: Expr;
}

/** `cppbitmask(Bits) { var bool bHot; }`: Unreal 227's group of flags, which are class members. */
export interface BitMask {
  readonly node: "BitMask";
  /** The whole node. */
  readonly span: Span;
  /** The C++ name of the group. */
  readonly name: Ident;
  /** What stands between the braces. */
  readonly members: readonly Declaration[];
}

/** `{ … }` */
export interface Block {
  readonly node: "Block";
  /** The whole node. */
  readonly span: Span;
  /** What stands between the braces. */
  readonly statements: readonly Statement[];
  /** Whether the body was skipped in declarations-only mode. */
  readonly isSkipped: boolean;
}

/** `if (C) …`: one arm of an `If`. */
export interface Branch {
  readonly node: "Branch";
  /** The whole node. */
  readonly span: Span;
  /** The test. */
  readonly condition: Expr;
  /** The statement that runs if the test is true. */
  readonly body: Statement;
}

/** The types that are keywords. */
export type Builtin = "bool" | "byte" | "int" | "float" | "string" | "name";

/** `int`, or UE1's `string[32]`. */
export interface BuiltinType {
  readonly node: "BuiltinType";
  /** The whole node. */
  readonly span: Span;
  /** Which type. */
  readonly kind: Builtin;
  /** The length of a sized string. */
  readonly length: Expr | null;
}

/** `F(A,,C)` */
export interface Call {
  readonly node: "Call";
  /** The whole node. */
  readonly span: Span;
  /** What is called. */
  readonly callee: Expr;
  /** The arguments, with `Expr::Omitted` for each argument that is left out. */
  readonly arguments: readonly Expr[];
}

/** `case 1:` or `default:` */
export interface Case {
  readonly node: "Case";
  /** The whole node. */
  readonly span: Span;
  /** The value, or `None` for `default`. */
  readonly value: Expr | null;
}

/** `int(A)`, `class<Lamp>(K)`: a conversion that syntax alone shows. */
export interface Cast {
  readonly node: "Cast";
  /** The whole node. */
  readonly span: Span;
  /** The type converted to. */
  readonly type: Type;
  /** The value converted. */
  readonly value: Expr;
}

/** `class Lid extends Part within Crate config(Game);` or `interface Openable;` */
export interface ClassHeader {
  readonly node: "ClassHeader";
  /** The whole node. */
  readonly span: Span;
  /** The doc comment. */
  readonly doc: DocComment | null;
  /** Whether the keyword is `interface`. */
  readonly isInterface: boolean;
  /** The class's name. */
  readonly name: Ident;
  /** The parent, after `extends`, `expands` or `based on`. */
  readonly extends: Path | null;
  /** The rest of the header, in order. `within Crate` is a modifier with one argument, and so is Unreal 227's second `extends`. */
  readonly modifiers: readonly Modifier[];
}

/** `class<Crate>`, or a bare `class`. */
export interface ClassType {
  readonly node: "ClassType";
  /** The whole node. */
  readonly span: Span;
  /** The class that the value must be or extend. */
  readonly limit: Path | null;
  /** The package in `Core.Class<Pawn>`. */
  readonly package?: Ident | null;
}

/** `C ? A : B`. The test is the operand or the comparison right before the `?`, and the last branch runs to the end: `S $ N > 0 ? A : B $ C` is `S $ (N > 0 ? A : (B $ C))`. */
export interface Conditional {
  readonly node: "Conditional";
  /** The whole node. */
  readonly span: Span;
  /** The test. */
  readonly condition: Expr;
  /** The value if the test is true. */
  readonly then: Expr;
  /** The value if the test is false. */
  readonly otherwise: Expr;
}

/** `const Lids = 3;` */
export interface Const {
  readonly node: "Const";
  /** The whole node. */
  readonly span: Span;
  /** The doc comment. */
  readonly doc: DocComment | null;
  /** The words before the name, as in Unreal 227's `const noexport Lids = 3;`. */
  readonly modifiers: readonly Modifier[];
  /** The type in `const EGear Start;`, which no compiler takes. */
  readonly type: Type | null;
  /** The constant's name. */
  readonly name: Ident;
  /** What follows the `=`. */
  readonly value: Expr | null;
  /** The comment that ends the constant's line. */
  readonly trailingComment: DocComment | null;
}

/** `Construct<Rotator>(Yaw=A, Roll=0)`: Unreal 227's struct value. */
export interface Construct {
  readonly node: "Construct";
  /** The whole node. */
  readonly span: Span;
  /** The struct. */
  readonly type: Path;
  /** The values of the struct's members. */
  readonly arguments: readonly ConstructArgument[];
}

/** `Yaw=A`, or a value alone. */
export interface ConstructArgument {
  readonly node: "ConstructArgument";
  /** The whole node. */
  readonly span: Span;
  /** The member that is named. */
  readonly name: Ident | null;
  /** The member's value. */
  readonly value: Expr;
}

/** `cpptext { … }`, or the `{FHull*}` after a variable: C++ that is passed on unread. */
export interface CppText {
  readonly node: "CppText";
  /** The whole node. */
  readonly span: Span;
  /** What stands between the brackets. */
  readonly text: string;
}

/** One item of a class, struct or state. */
export type Declaration = ClassHeader | Const | Enum | Struct | Var | Function | State | Ignores | Local | Replication | Defaults | CppText | BitMask | Directive | MacroCall | Empty | Invalid | Import;

/** `Hulls[2]{FHull*}<ToolTip=Shapes>`: one declared name with its size, C++ type and metadata. */
export interface Declarator {
  readonly node: "Declarator";
  /** The whole node. */
  readonly span: Span;
  /** The variable's name. */
  readonly name: Ident;
  /** The size of a static array: `8`, `Lids`, `EGear`, `EGear.EnumCount`, `ArrayCount(Ids)`. */
  readonly size: Expr | null;
  /** The C++ type. */
  readonly cpp: CppText | null;
  /** The UE3 metadata. */
  readonly metadata: Metadata | null;
  /** The UE2 tooltip. Several strings in a row become the lines of one string. */
  readonly tooltip: Literal | null;
  /** The comment that ends the name's line, if more names follow: `Fuel, // What is left`. */
  readonly trailingComment: DocComment | null;
}

/** `1.5`, `"text"`, `(X=1,Y=2)`: a value as the defaults write it. */
export interface DefaultValue {
  readonly node: "DefaultValue";
  /** The whole node. */
  readonly span: Span;
  /** The text as written. */
  readonly raw: string;
  /** A literal's kind, or struct, list, text, macro or empty. */
  readonly kind: string;
  /** What the text means. */
  readonly value: Value | readonly DefaultsEntry[] | readonly DefaultValue[];
  /** Text after the value that the engine ignores, as in `1.0/8.0`. */
  readonly junk: Junk | null;
}

/** `defaultproperties { … }` or `structdefaultproperties { … }` */
export interface Defaults {
  readonly node: "Defaults";
  /** The whole node. */
  readonly span: Span;
  /** The lines, in order. */
  readonly entries: readonly DefaultsEntry[];
  /** Whether the body was skipped in declarations-only mode. */
  readonly isSkipped: boolean;
}

/** One line of defaults, or one member of a struct value. */
export type DefaultsEntry = Property | ArrayOperation | Subobject | MacroCall | Junk;

/** `delegate<Crate.OnPop>` */
export interface DelegateType {
  readonly node: "DelegateType";
  /** The whole node. */
  readonly span: Span;
  /** The delegate whose signature the value has. */
  readonly signature: Path;
}

/** `delete Scratch;`, by which Unreal 227 destroys an object that is no actor. */
export interface Delete {
  readonly node: "Delete";
  /** The whole node. */
  readonly span: Span;
  /** The object. */
  readonly object: Expr;
}

/** `#exec AUDIO IMPORT FILE=Snd\pop.wav`: a line for the compiler's importers. */
export interface Directive {
  readonly node: "Directive";
  /** The whole node. */
  readonly span: Span;
  /** The line, with its `#`. */
  readonly text: string;
}

/** `do … until (C);` */
export interface DoUntil {
  readonly node: "DoUntil";
  /** The whole node. */
  readonly span: Span;
  /** What is repeated. */
  readonly body: Statement;
  /** The test after each round. */
  readonly condition: Expr | null;
}

/** `/** Fuel left. *\/`: a comment that documents a declaration or an enum value. The comment lies outside its owner's span, and walks do not visit it as a child. */
export interface DocComment {
  readonly node: "DocComment";
  /** The whole comment. */
  readonly span: Span;
  /** The comment with its `/**` and `*\/`, or its `//`. */
  readonly raw: string;
}

/** A lone `;`, or the argument left out of `Trace(A,,C)`. */
export interface Empty {
  readonly node: "Empty";
  /** The whole node. */
  readonly span: Span;
}

/** `enum EGear { G_Low<DisplayName=Low gear>, G_Top, };`, standalone or as the type of a `var`. */
export interface Enum {
  readonly node: "Enum";
  /** The whole node, with the `;` of a standalone enum. */
  readonly span: Span;
  /** The doc comment. An inline enum shares the doc comment of its `var`. */
  readonly doc: DocComment | null;
  /** The words between `enum` and the name. */
  readonly modifiers: readonly Modifier[];
  /** The enum's name. */
  readonly name: Ident;
  /** The metadata after the name. */
  readonly metadata: Metadata | null;
  /** The declared values, in order. */
  readonly values: readonly EnumValue[];
}

/** `G_Low<DisplayName=Low gear>` */
export interface EnumValue {
  readonly node: "EnumValue";
  /** The whole node. */
  readonly span: Span;
  /** The doc comment. */
  readonly doc: DocComment | null;
  /** The value's name. */
  readonly name: Ident;
  /** The value's position in the enum, from 0. */
  readonly ordinal: number;
  /** The metadata after the name. */
  readonly metadata: Metadata | null;
  /** The comment that ends the value's line: `G_Low, // For hills`. */
  readonly trailingComment: DocComment | null;
}

/** Code that has a value. */
export type Expr = Literal | Ident | Member | Scoped | Index | Call | Cast | Unary | Binary | Conditional | Group | New | Construct | MacroCall | Empty | Invalid | NamedArgument | TypeCast;

/** `Pop();` or `I += 2;` */
export interface ExprStatement {
  readonly node: "ExprStatement";
  /** The whole node. */
  readonly span: Span;
  /** The expression. */
  readonly expression: Expr;
}

/** A whole `.uc` file. */
export interface File {
  readonly node: "File";
  /** The whole text. */
  readonly span: Span;
  /** Every declaration in text order, including the class header. */
  readonly declarations: readonly Declaration[];
  /** The `#if`, `#define` and `#include` lines that were acted on. Such a line may cut through any node, so walks do not visit it as a child. */
  readonly directives?: readonly Directive[];
}

/** `for (I = 0; I < N; I++) …` */
export interface For {
  readonly node: "For";
  /** The whole node. */
  readonly span: Span;
  /** What runs first. */
  readonly init: readonly Statement[];
  /** The test before each round. */
  readonly condition: Expr | null;
  /** What runs after each round. */
  readonly step: readonly Statement[];
  /** What is repeated. */
  readonly body: Statement;
}

/** `foreach AllActors(class'Lamp', L) …` or `foreach Items(Item) …` */
export interface Foreach {
  readonly node: "Foreach";
  /** The whole node. */
  readonly span: Span;
  /** The call of an iterator or of a dynamic array. */
  readonly iterator: Expr;
  /** What is repeated. */
  readonly body: Statement;
}

/** `static final function int Count(optional int From) { … }`, or an event, delegate or operator. */
export interface Function {
  readonly node: "Function";
  /** The whole node. */
  readonly span: Span;
  /** The doc comment. */
  readonly doc: DocComment | null;
  /** The keyword that declares the function. */
  readonly kind: FunctionKind;
  /** The number in `operator(20)`. A lower number binds tighter. */
  readonly precedence: number | null;
  /** The modifiers before and after the keyword, including the `function` of `event function`. */
  readonly modifiers: readonly Modifier[];
  /** The type of the result. */
  readonly returnType: Type | null;
  /** The function's name, or an operator's symbol. */
  readonly name: Ident;
  /** The parameters. */
  readonly parameters: readonly Parameter[];
  /** Whether `const` follows the parameters. */
  readonly isConst: boolean;
  /** The code, or `None` where a `;` stands. */
  readonly body: Block | null;
}

/** The keyword of a `Function`. */
export type FunctionKind = "function" | "event" | "delegate" | "operator" | "pre_operator" | "post_operator";

/** A type that only native code fills: `map{INT,FName}`, and Unreal 227's `map<name,int>`, `lazyarray<int>`, `pointer<FHull*>` and `button<"Redo">`. */
export interface GenericType {
  readonly node: "GenericType";
  /** The whole node. */
  readonly span: Span;
  /** The word before the brackets. */
  readonly name: Ident;
  /** The script types between the brackets. */
  readonly arguments: readonly Type[];
  /** The raw text between the brackets, where they hold no script types. */
  readonly cpp: CppText | null;
}

/** `(A)`, or Unreal 227's constant expression `{A}`. */
export interface Group {
  readonly node: "Group";
  /** The whole node. */
  readonly span: Span;
  /** Whether the brackets are braces. */
  readonly isBraced: boolean;
  /** The expression between the brackets. */
  readonly inner: Expr;
}

/** `Watts`: a word where it is written. An unknown macro in its place keeps its backtick. */
export interface Ident {
  readonly node: "Ident";
  /** The whole node. */
  readonly span: Span;
  /** The word. */
  readonly text: string;
}

/** `if (A) … else if (B) … else …`. A chain of `else if` is flat, however long. */
export interface If {
  readonly node: "If";
  /** The whole node. */
  readonly span: Span;
  /** The `if` and each `else if`. */
  readonly branches: readonly Branch[];
  /** What follows the last `else`. */
  readonly otherwise: Statement | null;
}

/** `ignores Pop, Fill;` */
export interface Ignores {
  readonly node: "Ignores";
  /** The whole node. */
  readonly span: Span;
  /** The functions that the state ignores. */
  readonly names: readonly Ident[];
}

/** `import enum EHeat from Kitchen.Stove;`, `import class Kitchen.Stove;`: in Tribes: Vengeance and SWAT 4, a name from elsewhere. */
export interface Import {
  readonly node: "Import";
  /** The whole node. */
  readonly span: Span;
  /** The word after `import`. */
  readonly kind: ImportKind;
  /** What is imported. */
  readonly name: Path;
  /** The class that declares an enum or struct. */
  readonly from: Path | null;
}

/** What an `Import` names. */
export type ImportKind = "class" | "enum" | "struct" | "package";

/** `A[I]` */
export interface Index {
  readonly node: "Index";
  /** The whole node. */
  readonly span: Span;
  /** What is indexed. */
  readonly array: Expr;
  /** What stands between the brackets. */
  readonly index: Expr;
}

/** Text that could not be read. A diagnostic says why. */
export interface Invalid {
  readonly node: "Invalid";
  /** The whole node. */
  readonly span: Span;
}

/** `return N;`, `break;`, `continue;`, `stop;`, `goto 'Begin';` */
export interface Jump {
  readonly node: "Jump";
  /** The whole node. */
  readonly span: Span;
  /** Which keyword. */
  readonly kind: JumpKind;
  /** The result, or the label to go to. */
  readonly value: Expr | null;
}

/** The keyword of a `Jump`. */
export type JumpKind = "return" | "break" | "continue" | "stop" | "goto";

/** Text in the defaults that the engine ignores. A warning reports it. Among a struct's members, an empty one stands between the two commas of `,,`. */
export interface Junk {
  readonly node: "Junk";
  /** The whole node. */
  readonly span: Span;
}

/** `Begin:` */
export interface Label {
  readonly node: "Label";
  /** The whole node. */
  readonly span: Span;
  /** The label's name. Some games allow a number, or `@` and the name of a constant. */
  readonly name: Ident;
}

/** `0x1F`, `"text"`, `'Name'`, `Sound'Pack.Beep'`, `vect(1,2,3)`, `None`. */
export interface Literal {
  readonly node: "Literal";
  /** The whole node, with its sign. */
  readonly span: Span;
  /** int, float, bool, string, name, object, vector, rotator, range, none, self or identifier. */
  readonly kind: string;
  /** What the text means. */
  readonly value: Value;
}

/** `local array<int> Ids, Spare;` */
export interface Local {
  readonly node: "Local";
  /** The whole node. */
  readonly span: Span;
  /** The words before the type. */
  readonly modifiers: readonly Modifier[];
  /** The type that all the names share. */
  readonly type: Type;
  /** The names. */
  readonly declarators: readonly Declarator[];
}

/** `const Cap = 9;` inside a function. */
export interface LocalDeclaration {
  readonly node: "LocalDeclaration";
  /** The whole node. */
  readonly span: Span;
  /** The declaration. */
  readonly declaration: Declaration;
}

/** `` `Say("hi") ``: a call of a macro that was not found, with its arguments unread. */
export interface MacroCall {
  readonly node: "MacroCall";
  /** The whole node. */
  readonly span: Span;
  /** The call, with its backtick. */
  readonly text: string;
}

/** `A.B` */
export interface Member {
  readonly node: "Member";
  /** The whole node. */
  readonly span: Span;
  /** What stands before the dot. */
  readonly object: Expr;
  /** The name after the dot. */
  readonly member: Ident;
}

/** `<UIMin=0 | ToolTip=Don't stack>`: notes for the UE3 editor. */
export interface Metadata {
  readonly node: "Metadata";
  /** The whole node. */
  readonly span: Span;
  /** The pairs, in order. */
  readonly entries: readonly MetadataEntry[];
}

/** `UIMin=0`, or a key alone. */
export interface MetadataEntry {
  readonly node: "MetadataEntry";
  /** The whole node. */
  readonly span: Span;
  /** The text before the `=`. */
  readonly key: Ident;
  /** The text after the `=`. */
  readonly value: MetadataValue | null;
}

/** `Low gear` or `"Low gear"` */
export interface MetadataValue {
  readonly node: "MetadataValue";
  /** The whole node, with any quotes. */
  readonly span: Span;
  /** The text, without quotes or white space around it. */
  readonly text: string;
}

/** `transient`, `config(Game)`, `native(901)`, `public{private}` */
export interface Modifier {
  readonly node: "Modifier";
  /** The whole node. */
  readonly span: Span;
  /** The word. */
  readonly name: Ident;
  /** The values in parentheses after the word, or the names after a bare `implements`. */
  readonly arguments: readonly Expr[];
  /** The C++ access in braces, or the C++ bases of `inherits(…)`. */
  readonly cpp: CppText | null;
}

/** `[Speed] 2.0`: in Undying and Harry Potter 2, an argument that names its parameter. Unnamed arguments after it fill the parameters that follow. */
export interface NamedArgument {
  readonly node: "NamedArgument";
  /** The whole node. */
  readonly span: Span;
  /** The parameter. */
  readonly name: Ident;
  /** The argument's value. */
  readonly value: Expr;
}

/** `new(Outer, "Name") class'Lamp'(Template)` */
export interface New {
  readonly node: "New";
  /** The whole node. */
  readonly span: Span;
  /** The outer object, name and flags. */
  readonly arguments: readonly Expr[];
  /** The class. `Kind(X)` stays a call, since only types tell it from a cast or a function's result. */
  readonly class: Expr;
  /** The object to copy, after a class literal. */
  readonly template: Expr | null;
  /** The arguments that Tribes: Vengeance and SWAT 4 pass to the constructor. A single value is a constructor argument in UE2, and the template in the other generations. */
  readonly constructorArguments?: readonly Expr[];
}

/** `+`, `dot`, or an unknown macro between two operands. */
export interface Operator {
  readonly node: "Operator";
  /** The symbol alone. */
  readonly span: Span;
  /** The symbol or word. */
  readonly symbol: string;
  /** The operator's precedence, where lower binds tighter. A unary operator has 0. */
  readonly precedence: number;
}

/** `optional out int Ids[4] = -1` */
export interface Parameter {
  readonly node: "Parameter";
  /** The whole node. */
  readonly span: Span;
  /** The words before the type. */
  readonly modifiers: readonly Modifier[];
  /** The parameter's type. */
  readonly type: Type;
  /** The parameter's name and array size. */
  readonly declarator: Declarator;
  /** The parameter's default value. */
  readonly default: Expr | null;
}

/** `Slot` or `Crate.Slot`: the name of a type, perhaps with its class or package. */
export interface Path {
  readonly node: "Path";
  /** The whole node. */
  readonly span: Span;
  /** The parts before the last dot. */
  readonly qualifiers: readonly Ident[];
  /** The last part. */
  readonly name: Ident;
}

/** `Heat=1`, `Slot(2)=1`, `Slot[K_Left]=1`, `Pos.X=1` */
export interface Property {
  readonly node: "Property";
  /** The whole node. */
  readonly span: Span;
  /** The variable. */
  readonly name: Ident;
  /** The element. */
  readonly index: DefaultValue | null;
  /** The struct members after dots. */
  readonly members: readonly Ident[];
  /** What follows the `=`. */
  readonly value: DefaultValue;
}

/** `replication { … }` */
export interface Replication {
  readonly node: "Replication";
  /** The whole node. */
  readonly span: Span;
  /** What stands between the braces. */
  readonly entries: readonly ReplicationEntry[];
  /** Whether the body was skipped in declarations-only mode. */
  readonly isSkipped: boolean;
}

/** One item of a replication block. */
export type ReplicationEntry = ReplicationRule | MacroCall | Invalid;

/** `reliable if (bNetOwner) Ammo, Reload;` */
export interface ReplicationRule {
  readonly node: "ReplicationRule";
  /** The whole node. */
  readonly span: Span;
  /** `true` after `reliable`, `false` after `unreliable`, and `None` in UE3's form. */
  readonly isReliable: boolean | null;
  /** When the members are sent. */
  readonly condition: Expr;
  /** The variables and functions. */
  readonly names: readonly Ident[];
  /** Whether Klingon Honor Guard's `always` follows `reliable` or `unreliable`. */
  readonly isAlways?: boolean;
}

/** The keyword of a `Scoped` access. */
export type Scope = "default" | "static" | "const" | "global" | "super";

/** `default.V`, `K.default.V`, `K.static.F`, `K.const.C`, `global.F`, `super.F`, `super(Base).F` */
export interface Scoped {
  readonly node: "Scoped";
  /** The whole node. */
  readonly span: Span;
  /** What stands before the keyword. */
  readonly object: Expr | null;
  /** Which keyword. */
  readonly scope: Scope;
  /** The class in `super(Base)`. */
  readonly ancestor: Path | null;
  /** The word after the keyword. */
  readonly member: Ident;
}

/** `auto state() Idle extends Rest { ignores Pop; function Fill() {} Begin: Sleep(1); }` */
export interface State {
  readonly node: "State";
  /** The whole node. */
  readonly span: Span;
  /** The doc comment. */
  readonly doc: DocComment | null;
  /** The words before `state`. */
  readonly modifiers: readonly Modifier[];
  /** Whether parentheses follow the keyword. */
  readonly isEditable: boolean;
  /** The editor category in `state(Moves)`. */
  readonly category: Ident | null;
  /** The state's name. In Unreal II it may be `@` and the name of a constant. */
  readonly name: Ident;
  /** The parent state. */
  readonly extends: Path | null;
  /** A macro that was not found, between the name and the `{`. */
  readonly headerMacro: MacroCall | null;
  /** The `ignores` lists, locals and functions. */
  readonly members: readonly Declaration[];
  /** The state code, from its first label on. */
  readonly code: readonly Statement[];
  /** Whether the body was skipped in declarations-only mode. */
  readonly isSkipped: boolean;
}

/** One step of a function or of state code. */
export type Statement = Local | Block | Assignment | ExprStatement | If | While | DoUntil | For | Foreach | Switch | Case | Label | Jump | Assert | LocalDeclaration | Empty | Invalid | Delete;

/** `struct native Big extends Slot { var int Id; };`, standalone or as the type of a `var`. */
export interface Struct {
  readonly node: "Struct";
  /** The whole node, with the `;` of a standalone struct. */
  readonly span: Span;
  /** The doc comment. An inline struct shares the doc comment of its `var`. */
  readonly doc: DocComment | null;
  /** The C++ name in `struct {FWide} Wide`. */
  readonly cppName: CppText | null;
  /** The words before the name. */
  readonly modifiers: readonly Modifier[];
  /** The struct's name. */
  readonly name: Ident;
  /** The parent struct. */
  readonly extends: Path | null;
  /** What stands between the braces. */
  readonly members: readonly Declaration[];
}

/** `Begin Object Class=Lamp Name=L0` … `End Object` */
export interface Subobject {
  readonly node: "Subobject";
  /** The whole node. */
  readonly span: Span;
  /** The rest of the `Begin Object` line. */
  readonly header: readonly DefaultsEntry[];
  /** The lines up to `End Object`. */
  readonly entries: readonly DefaultsEntry[];
}

/** `switch (V) { case 1: … }`. The cases are labels among the body's statements. */
export interface Switch {
  readonly node: "Switch";
  /** The whole node. */
  readonly span: Span;
  /** The value that is compared. */
  readonly subject: Expr;
  /** The cases and their code. */
  readonly body: Block;
}

/** The type of a variable, parameter or result. A type displays in the short form of messages, as `string` for `string[32]`. `ToSource` prints the full form. */
export type Type = BuiltinType | Path | ClassType | ArrayType | DelegateType | GenericType | Enum | Struct;

/** `TypeCast<int>(A)`: Unreal 227's cast, which treats a value as any other type. */
export interface TypeCast {
  readonly node: "TypeCast";
  /** The whole node. */
  readonly span: Span;
  /** The type that the value is treated as. */
  readonly type: Type;
  /** The value. */
  readonly value: Expr;
}

/** `-A`, `I++`. A unary operator binds tighter than any binary operator. */
export interface Unary {
  readonly node: "Unary";
  /** The whole node. */
  readonly span: Span;
  /** The operator. */
  readonly operator: Operator;
  /** Whether the operator follows its operand. */
  readonly isPostfix: boolean;
  /** The operand. */
  readonly operand: Expr;
}

/** `var(Cargo) config int Ids[8], Count;` */
export interface Var {
  readonly node: "Var";
  /** The whole node. */
  readonly span: Span;
  /** The doc comment. */
  readonly doc: DocComment | null;
  /** The editor categories. It is `Some` and empty for `var()`. */
  readonly categories: readonly Ident[] | null;
  /** The words before the type. */
  readonly modifiers: readonly Modifier[];
  /** The type that all the names share. */
  readonly type: Type;
  /** The names. */
  readonly declarators: readonly Declarator[];
  /** The comment that ends the declaration's line: `var int Fuel; // What is left`. */
  readonly trailingComment: DocComment | null;
}

/** `while (C) …` */
export interface While {
  readonly node: "While";
  /** The whole node. */
  readonly span: Span;
  /** The test before each round. */
  readonly condition: Expr;
  /** What is repeated. */
  readonly body: Statement;
  /** The test after each round, which UE1 and UE2 let a `while` have too. */
  readonly until?: Expr | null;
}

/** Any node. */
export type Node = ArrayOperation | ArrayType | Assert | Assignment | Binary | BitMask | Block | Branch | BuiltinType | Call | Case | Cast | ClassHeader | ClassType | Conditional | Const | Construct | ConstructArgument | CppText | Declarator | DefaultValue | Defaults | DelegateType | Delete | Directive | DoUntil | DocComment | Empty | Enum | EnumValue | ExprStatement | File | For | Foreach | Function | GenericType | Group | Ident | If | Ignores | Import | Index | Invalid | Jump | Junk | Label | Literal | Local | LocalDeclaration | MacroCall | Member | Metadata | MetadataEntry | MetadataValue | Modifier | NamedArgument | New | Operator | Parameter | Path | Property | Replication | ReplicationRule | Scoped | State | Struct | Subobject | Switch | TypeCast | Unary | Var | While;
