// The package as browsers get it.

export type * as ast from "./ast.js";
export type { Node } from "./ast.js";
export { type Diagnostic, type Edit, type Fix, ParseError, type Related, type Severity } from "./diagnostics.js";
export { init } from "./instance.js";
export type { ConstInfo, Defaults, EnumInfo, EnumValueInfo, Origin, Setting, SubobjectInfo, VarInfo } from "./members.js";
export { children, type Tree, walk } from "./walk.js";
export type { Content, Dialect, Kind, Options } from "./options.js";
export { type Class, type Files, LoadError, Project, type ProjectOptions } from "./project.js";
export { format, type FormatOptions, literal, parse, type Parsed, type ParseOptions } from "./text.js";
export type { ObjectRef, Range, Rotator, Span, StructValue, Token, Value, Vector } from "./values.js";
