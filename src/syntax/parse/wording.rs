//! Every message of the parser. Grammar rules name a [`Part`]; recovery and validation pick a finding.

use crate::diagnostic::{Code, Finding, findings};
use crate::source::Span;

macro_rules! parts {
    (inner: $($inner:ident $inner_text:literal)*; leading: $($leading:ident $text:literal)*) => {
        /// What a rule needs, in the language's terms.
        #[derive(Debug, Clone, Copy)]
        pub enum Part { $($inner,)* $($leading,)* }

        impl Part {
            pub fn text(self) -> &'static str {
                match self { $(Self::$inner => $inner_text,)* $(Self::$leading => $text,)* }
            }

            /// An inner part that is missing at a line's end is blamed there, not on the next line.
            pub fn is_inner(self) -> bool {
                matches!(self, $(Self::$inner)|*)
            }
        }
    };
}

parts! {
    inner:
        Type "a type"  Number "a number"  Expression "an expression"  Body "a statement"
        Class "a class name"  Delegate "a delegate's name"  StructType "a struct's name"
        Member "a member's name"  AfterDot "a name after the dot"  Category "a category"
        ClassName "the class's name"  ParentName "the parent's name"  StateName "the state's name"
        EnumName "the enum's name"  EnumValue "an enum value"  StructName "the struct's name"
        VariableName "the variable's name"  ConstName "the constant's name"
        FunctionName "the function's name"  Symbol "the operator's symbol"
        ImportedName "what is imported"  MaskName "the mask's name";
    leading:
        Literal "a literal"  Statement "a statement"  Declaration "a declaration"
        Function "a function"  Struct "a struct"  Const "a constant"  State "a state"
        BodyOrEnd "`{` or `;`"  CommaOrBrace "`,` or `}`"  CommaOrParen "`,` or `)`"
        Nothing "nothing more"  Other "something else"
}

// What a rule expected and did not find.
findings! {
    unexpected(what, found) UnexpectedToken "expected {what}, found {found}", "expected {what}",
        "something is missing before this, or it does not belong here";
    missing_semicolon(found) MissingSemicolon "missing `;` before {found}", "expected `;`",
        "end it with `;`";
    missing_semicolon_or_operator(found) MissingSemicolon "missing `;` before {found}",
        "expected `;`", "end it with `;`, or join the two parts with an operator";
    missing_comma(found) MissingComma "missing `,` before {found}", "expected `,`",
        "separate the items with commas";
    unclosed_bracket(closer, found) UnclosedBracket "missing `{closer}` before {found}",
        "expected `{closer}`",
        "add the `{closer}` here, or earlier if an inner part should end first",
        opener => "to close this";
    unclosed_in_macro(closer, found) UnclosedBracket "missing `{closer}` before {found}",
        "opened in this expansion";
    missing_closer() MissingBrace "missing `}}`", "expected `}}`",
        "what follows, and its indentation, show that the block ends here",
        opener => "to close this block";
    missing_opener() MissingBrace "missing `{{`", "expected `{{`",
        "add the `{{`, or remove the `}}`", closer => "to open the block that this closes";
    unmatched_brace() UnmatchedBrace "this `}}` has no `{{` of its own", "one too many",
        "remove it, or add the `{{` that is missing above";
    unterminated_metadata() UnterminatedMetadata "missing `>` after the metadata", "expected `>`",
        "metadata must end on the line where it starts", opener => "to close this";
    joined_brackets() JoinedAngleBrackets "`>>` cannot close two types",
        "read as the shift operator", "put a space between them: `> >`";
    missing_statement() MissingStatement "nothing follows for this to run", "expected a statement",
        "add the statement, or remove what leads up to it";
    missing_until() MissingUntil "this `do` has no `until`", "nothing says when it ends",
        "add `until (condition);` after the block";
    orphan_else() UnexpectedToken "this `else` follows no `if`", "no `if` ends just before this",
        "several statements after an `if` need braces, and no `;` may follow the `}}`";
}

// Text that is wrong wherever it stands.
findings! {
    unterminated_comment() UnterminatedComment "this comment is never closed",
        "no `*/` matches this", "comments nest: each `/*` inside needs its own `*/`";
    unterminated_string() UnterminatedString "this string is not closed on its line",
        "no closing `\"`", "a quote is missing here or earlier on the line";
    unterminated_name() UnterminatedName "this name is not closed on its line", "no closing `'`",
        "a quote is missing here or earlier on the line";
    curly_quote(straight) CurlyQuote "typographic quotes are not quotes to the compiler",
        "write `{straight}`", "word processors and web pages curl quotes; retype them";
    no_break_space() InvalidCharacter "the character U+00A0 cannot stand in code",
        "a no-break space";
    invalid_character(number) InvalidCharacter "the character U+{number} cannot stand in code",
        "not ASCII text", "such characters are allowed only in strings and comments";
    too_deep(most) LimitExceeded "this nests more than {most} deep", "past the limit here",
        "split it into smaller parts";
    too_many(whole, most, parts) LimitExceeded "this {whole} has more than {most} {parts}",
        "past the limit here", "split it into smaller parts";
    too_long(most) LimitExceeded "this word has more than {most} characters",
        "past the limit here", "shorten it";
    index_too_large(most) LimitExceeded "this index is larger than {most}", "past the limit",
        "every element before it would be filled in";
}

pub fn file_too_large(start: Span, mebibytes: usize) -> Finding {
    Finding::new(Code::LimitExceeded, start, format!("the file is larger than {mebibytes} MiB"))
        .help("split it into several classes")
}

pub fn binary_file(start: Span) -> Finding {
    Finding::new(Code::BinaryFile, start, "this is a binary file, not text")
        .help("text holds no NUL bytes; if this is UTF-16 without a byte order mark, save it with one, or as UTF-8")
}

pub const ESCAPED_LAST_QUOTE: &str =
    "`\\\"` is a quote inside the string; write `\\\\` for a backslash";

// Syntax of other languages in declarations.
findings! {
    misspelt(word, keyword) MisspelledKeyword "{word} is not a keyword", "read as `{keyword}`";
    missing_keyword(keyword, what) MissingKeyword "{what} is declared with `{keyword}`",
        "expected `{keyword}` before this", "a type and a name alone declare nothing";
    parent_without_extends() UnexpectedToken "a parent's name follows `extends`",
        "expected `extends`", "write `class Lamp extends Actor;`";
    class_braces() UnexpectedToken "a class has no braces around its members", "expected `;`",
        "end the header with `;`, and remove the last `}}`: the whole file is the class";
    name_after_type() MissingKeyword "a member variable is declared with `var`",
        "this names a variable", "write `var` first to declare the type and the variable together",
        start => "expected `var` before this";
    semicolon_before_body() UnexpectedToken "a function with a body has no `;` after its header",
        "this ends the function", "remove the `;`", body => "so this body belongs to none";
    numbered_value() EnumValueNumber "an enum value cannot be given a number", "remove this",
        "values are numbered by position from 0; use constants for other numbers";
    semicolon_between_values() MissingComma "an enum's values are separated by `,`, not `;`",
        "expected `,`", "write `enum EGear {{ G_Low, G_Top }};`";
    size_on_type(meant) SizeOnType "an array's size follows its name, not its type",
        "move this after the name", "write {meant}";
    element_not_in_angles() UnexpectedToken "a dynamic array's type stands in `< >`",
        "expected `<`", "write `array<int> A`";
    type_argument(ty) UnexpectedToken "{ty} takes no type in `< >`",
        "only `array`, `class` and `delegate` take one", "for a list, write `array<int> A`";
    size_in_angles() UnexpectedToken "`array<…>` takes only a type", "remove this",
        "a dynamic array has no fixed size; for a static one, write `int A[4]`";
    round_size() UnexpectedToken "an array's size stands in `[ ]`", "expected square brackets",
        "write `int A[4]`; a starting value belongs in `defaultproperties`";
    empty_size() EmptyArraySize "this array has no size", "expected a size",
        "write `int A[4]` for a static array, or `array<int> A` for one that grows";
    late_modifier(word) UnexpectedToken "the modifier {word} follows the type",
        "move this before the type", "the order is `var`, modifiers, type, names";
    initializer() VariableInitializer "a variable cannot be given a value where it is declared",
        "the declaration must end before this",
        "set a member in `defaultproperties`, and assign a local after the last `local`";
}

// Syntax of other languages in code.
findings! {
    joined_else_if() MisspelledKeyword "`else if` is two words", "read as `else if`";
    stray_then() UnexpectedToken "an `if` has no `then`", "remove this",
        "the statement follows the `)`";
    bare_condition() UnexpectedToken "the whole condition must stand in parentheses",
        "put `( )` around this", "write `if (!A)` or `if ((A) && (B))`";
    do_while() DoWhile "a `do` loop ends with `until`, not `while`", "expected `until`",
        "`until` stops when its condition is true, so negate the condition";
    loop_variable() MissingKeyword "a `for` loop cannot declare its variable", "remove the type",
        "declare it with `local` at the top of the function";
    missing_clause() UnexpectedToken "a `for` has three parts, separated by `;`",
        "expected `;` before this", "write `for (I = 0; I < Count; I++)`";
    unlabelled_code() UnexpectedToken "a state's code must start with a label",
        "this is outside any function", "write `Begin:` before it, after the state's functions";
    parenthesized_index() ParenthesizedIndex "in code, an array element is written with `[ ]`",
        "this is a call, which cannot be assigned to",
        "round brackets index an array only in `defaultproperties`";
    not_assignable() UnexpectedToken "this cannot be assigned to", "expected a variable",
        "only a variable, a member or an array element can stand before `=`";
    second_index() UnexpectedToken "an array has only one index", "expected `]`",
        "for a second dimension, make an array of structs that each hold an array";
    tuple() UnexpectedToken "parentheses hold only one value", "expected `)`",
        "for a vector, write `vect(1,2,3)`";
    decimal_comma() DecimalComma "a comma is not a decimal point", "the number ends here",
        "write a dot, as in `1.5`";
    leading_dot() UnexpectedToken "a number must start with a digit", "expected `0` before this",
        "write `0.5`, not `.5`";
    no_such_operator(theirs, ours) UnexpectedToken "`{theirs}` is not an operator",
        "no such operator", "write `{ours}`";
    undeclared_operator(symbol) OperatorMismatch "no given class declares the operator {symbol}",
        "read as an operator",
        "look for a lost operator or `,`; if a parent declares it, give that class with `--reference`";
    no_such_assignment() UnexpectedToken "this operator has no form with `=`", "no such operator",
        "write it out, as in `A = A | B`";
    assignment_in_expression() AssignmentInExpression "`=` cannot stand inside an expression",
        "this assigns", "compare with `==`, or assign in a statement of its own";
    and_or(word) UnexpectedToken "{word} is not an operator", "expected a symbol",
        "write `&&` for and, and `||` for or";
    not() UnexpectedToken "`not` is not an operator", "expected a symbol", "write `!`";
    object_in_double_quotes() UnexpectedToken "an object's name stands in single quotes",
        "this is a string", "write `class'Lamp'`";
    prefix_cast(meant) UnexpectedToken "a cast is written like a call",
        "the parentheses go around the value", "write {meant}";
}

// Literals that compile to something other than what they say, or not at all.
findings! {
    wrapped_int(written, value) NumberOutOfRange "{written} does not fit in 32 bits",
        "wraps around to {value}",
        "an int runs from -2147483648 to 2147483647; for more, write a float with `.0`";
    infinite_float(written) NumberOutOfRange "{written} does not fit in 32 bits",
        "becomes infinity", "the largest float is about 3.4e38";
    signed_exponent(written, read, meant) SignedExponent
        "{written} is not one number: an exponent cannot have a sign", "this is {read}",
        "write the number out: `{meant}`";
    accidental_octal(written, value) AccidentalOctal "the `x` makes {written} an octal number",
        "this is {value}", "start with `0x` for hexadecimal, or drop the `x` for decimal";
    exponent_without_dot(written, value, meant) ExponentWithoutDot
        "{written} has no dot, so its exponent is ignored", "this is {value}", "write {meant}";
    ignored_suffix(written, value, read, suffix) IgnoredNumberSuffix
        "the compiler ignores the {suffix} in {written}", "this is {value}",
        "write {read} if that is meant";
    newline_escape() IneffectiveEscape "`\\n` is no line break before UE3", "this is the letter n",
        "join the parts with `$ Chr(10) $`, or write `\\\\n` for a backslash and n";
    dot_in_name() InvalidNameCharacter "a name cannot hold `.`", "in this name",
        "put the class before an object's path, as in `Sound'Pack.Beep'`";
    character_in_name(character) InvalidNameCharacter "a name cannot hold {character}",
        "in this name", "a name holds letters, digits and `_`; use a string for other text";
    separator_in_name() NameWithSeparator "this name holds a space or a dash",
        "not every compiler takes it", "use `_`";
    component_count(literal, wanted, found, shape) WrongComponentCount
        "`{literal}` takes {wanted} numbers, not {found}", "in this literal", "write `{shape}`";
    non_literal_component(literal) NonLiteralComponent "`{literal}` takes only number literals",
        "not a number literal",
        "it is a literal, not a function: multiply one, as in `vect(0,0,1) * Height`, \
         or assign the members";
}

// Declarations that parse, but are wrong or stand in the wrong place.
findings! {
    empty_enum() EmptyEnum "this enum has no values", "nothing here", "give it at least one value";
    nested_array() NestedArray "an array cannot hold arrays", "a second dimension",
        "wrap the inner array in a struct, and make an array of that";
    size_is_no_count() UnexpectedToken "an array's size must be a whole number",
        "expected the number of elements", "write a number, a constant or an enum";
    sized_dynamic_array(element) SizedDynamicArray "a dynamic array with a size is not dynamic",
        "this makes it a plain static array of {element}",
        "drop the size for an array that grows, or drop `array<…>` for a fixed one",
        ty => "this `array<…>` is ignored";
    static_bool_array() StaticBoolArray "a static array cannot hold `bool`",
        "this makes it an array", "use `byte`, with 0 and 1",
        ty => "booleans are single bits, which cannot be indexed";
    typed_constant() UnexpectedToken "a constant takes no type", "remove this",
        "its value gives the type: `const Lids = 3;`";
    unknown_modifier(owner, word, other_reading) UnknownModifier "unknown {owner} modifier {word}",
        "read as a modifier", "{other_reading}if your game's compiler has it, give its scripts as references";
    licensee_modifier(owner, word) UnknownModifier "the {owner} modifier {word} is known only from some games",
        "not in the stock compilers", "remove it";
    unknown_directive(word) UnknownDirective "unknown directive {word}", "this line is not checked",
        "for a value, declare a `const`; UE3 macros start with a backtick";
    missing_header() MissingClassHeader "the file has no class header", "expected `class`",
        "start the file with `class Name extends Parent;`";
    misplaced(what, container, advice) MisplacedDeclaration "{what} cannot be declared {container}",
        "not allowed here", "{advice}";
    other_defaults_keyword(owner, keyword) MisplacedDeclaration
        "a {owner}'s defaults stand in `{keyword}`", "the other kind of block", "write `{keyword}`";
    late_header() MisplacedDeclaration "the class header must come first, and only once",
        "too late", "move it up", first => "this comes before it";
    late_variable() MisplacedDeclaration
        "variables, enums and structs must come before the first function or state", "too late",
        "move it up", first => "the first one is here";
    late_function() MisplacedDeclaration "a state's functions must come before its code",
        "too late", "move it above the state's first label";
    late_local() LateLocal "a `local` must come before the first statement", "too late",
        "move it up to the other locals", first => "the first statement";
    ignored_text() IgnoredDefaultsText "this is no part of any default value",
        "the engine passes over this",
        "each line is `Key=Value`, with no arithmetic and nothing after the value";
    raw_bytes() IgnoredDefaultsText "these defaults hold raw bytes", "the engine may stop reading here",
        "an export wrote them for native data; remove the line";
    unclosed_defaults() UnclosedDefault "the defaults have no closing `}}`", "opened here",
        "the engine goes on, but may drop the value; close it";
    unopened_defaults() UnclosedDefault "the defaults have no opening `{{`", "expected `{{`",
        "the class builds, but may not get these values; put `{{` on the next line";
    unopened_struct_defaults() MissingBrace "the struct's defaults have no opening `{{`",
        "expected `{{`", "put `{{` on the next line";
    unclosed_subobject() UnclosedDefault "this subobject has no `End Object`", "opened here",
        "the engine goes on, but may drop the value; close it";
    unclosed_default_string() UnclosedDefault "this string is not closed on its line",
        "opened here", "the engine goes on, but may drop the value; close it";
    joined_comments() JoinedComments "two comments touch, which can confuse the compiler", "nothing lies between them",
        "put a space after the `*/`";
    commented_defaults() InvalidDefault "UE1 reads these defaults although they are in a comment",
        "the class gets these values", "put `//` before each line, or remove them";
    garbled_escape() InvalidDefault
        "this backslash and the next two characters are read as a hexadecimal code",
        "the string is garbled here", "write `\\\\` for a backslash; only UE3 knows `\\n` and `\\r`";
    unclosed_default(opener) UnclosedDefault "this `{opener}` is not closed", "opened here",
        "the engine goes on, but may drop the value; close it";
}

// Syntax of another generation.
findings! {
    later_syntax(message) LaterSyntax "{message}", "not in this generation's stock compiler",
        "do without it, or check that the dialect is set right";
    only_in_227(message) Unreal227Syntax "{message}", "no other compiler takes this";
    licensee_syntax(what, advice) LicenseeSyntax "{what} is known only from some games",
        "not in the stock compilers", "{advice}";
    early_enum_count() EnumCountAsSize "`EnumCount` can size an array only from UE3 on",
        "known only at run time", "write the number of values, or a constant";
    delete() Unreal227Syntax "`delete` needs Unreal 227", "no other compiler takes this",
        "set the variable to `None`, or for an actor call `Destroy()`";
    until_after_while() RemovedSyntax "from UE3 on, only a `do` loop has an `until`",
        "this follows a `while`", "end the loop's block with `if (…) break;`";
    early_macro() MacroBeforeUe3 "macros need UE3", "the file's first macro",
        "earlier compilers have no preprocessor; use a `const` or a function";
    early_metadata() MetadataBeforeUe3 "metadata needs UE3", "earlier compilers stop here",
        "remove it, or move its text to a comment";
    expands() RemovedSyntax "`expands` belongs to UE1", "later compilers may refuse it",
        "write `extends`";
    reliable_if() RemovedSyntax "UE3's replication block takes a bare `if`", "remove this",
        "mark functions `reliable server` or `reliable client` instead";
    brace_on_defaults_line() BraceOnDefaultsLine
        "with `{{` on this line, all the defaults are skipped",
        "the compiler looks for this on the next line", "put the brace on a line of its own";
}
