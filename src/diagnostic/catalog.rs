//! Every code, with all that `uscript explain` and the docs say about it.

use super::Level::{Error, Inapplicable, Note, Off, Warning};
use super::code::Entry;

/// Levels are for UE1, UE2 and UE3. An example gets a class header unless it has one, from a second
/// header on it is another script, and from `[Mod.` on it is a config file.
macro_rules! catalog {
    ($($variant:ident $name:literal $levels:tt $summary:literal
        reason: $reason:literal wrong: $wrong:literal right: $right:literal $(compiler: $compiler:literal)?;
    )*) => {
        /// The stable name of a rule. Codes are added between releases, never renamed or removed.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $(#[doc = concat!("`", $name, "`: ", $summary)] $variant,)*
        }

        impl Code {
            /// Every code, grouped by topic.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub(super) fn entry(self) -> &'static Entry {
                static ENTRIES: &[Entry] = &[$(Entry {
                    name: $name,
                    levels: $levels,
                    summary: $summary,
                    reason: $reason,
                    wrong: $wrong,
                    right: $right,
                    compiler_message: catalog!(@optional $($compiler)?),
                }),*];
                &ENTRIES[self as usize]
            }
        }
    };
    (@optional) => { None };
    (@optional $text:literal) => { Some($text) };
}

catalog! {
    // Files

    BinaryFile "binary-file" [Error, Error, Error] "The file is not text."
    reason: "Its code holds NUL bytes, or it is mostly control characters. It may be UTF-16 without a byte order mark, or a compiled package with the name of a script."
    wrong: "\0\0\0\u{1}PK"
    right: "var int Watts;";

    LimitExceeded "limit-exceeded" [Error, Error, Error] "The input is past one of the checker's limits."
    reason: "File size, nesting, expression length, macro expansion, include depth, array indexes and reports per file are bounded, far above anything in shipped code. A macro or include that uses itself is the usual cause. As a note, it marks a name that stays unchecked, behind too many parents of a struct or state, outer classes, constants or overloads."
    wrong: "`define WATTS `WATTS\nconst Watts = `WATTS;"
    right: "`define WATTS 60\nconst Watts = `WATTS;";

    UnknownCode "unknown-code" [Warning, Warning, Warning] "A comment silences a code that does not exist."
    reason: "The comment has no effect. `uscript explain` lists the codes."
    wrong: "var array<int> Bulbs[2]; // uscript: allow(sized-array)"
    right: "var array<int> Bulbs[2]; // uscript: allow(sized-dynamic-array)";

    // Syntax

    UnexpectedToken "unexpected-token" [Error, Error, Error] "Something else must stand here."
    reason: "The text does not fit the declaration or statement that it is in. The message says what can stand there."
    wrong: "function int Twice(int N)\n{\n    return N * ;\n}"
    right: "function int Twice(int N)\n{\n    return N * 2;\n}"
    compiler: "Bad or missing expression after '*'";

    MissingSemicolon "missing-semicolon" [Error, Error, Error] "A declaration or statement lacks its `;`."
    reason: "Every declaration and simple statement ends with `;`, and so do enums and structs after their `}`."
    wrong: "enum EMode { MODE_Off, MODE_On }\nvar EMode Mode;"
    right: "enum EMode { MODE_Off, MODE_On };\nvar EMode Mode;"
    compiler: "Missing ';' before 'var'";

    MissingComma "missing-comma" [Error, Error, Error] "Two items of a list have no `,` between them."
    reason: "Enum values, variable names, parameters and arguments are separated by commas."
    wrong: "enum EMode { MODE_Off MODE_On };"
    right: "enum EMode { MODE_Off, MODE_On };";

    UnclosedBracket "unclosed-bracket" [Error, Error, Error] "A `(`, `[` or `<` is never closed."
    reason: "The report marks the place where the closing bracket is due, and the bracket that opened it."
    wrong: "function Dim()\n{\n    SetLevel(Max(1, 2);\n}"
    right: "function Dim()\n{\n    SetLevel(Max(1, 2));\n}"
    compiler: "Call to 'SetLevel': Bad ',' or missing ')'";

    MissingBrace "missing-brace" [Error, Error, Error] "A block lacks its `}` or its `{`."
    reason: "The place is worked out from indentation and from what follows. The game's compiler notices only much later."
    wrong: "function Dim(bool bLit)\n{\n    if (bLit)\n    {\n        Flicker();\n    Fade();\n}"
    right: "function Dim(bool bLit)\n{\n    if (bLit)\n    {\n        Flicker();\n    }\n    Fade();\n}"
    compiler: "Unexpected end of file at end of class";

    UnmatchedBrace "unmatched-brace" [Error, Error, Error] "A `}` closes nothing."
    reason: "Either it is one too many, or an earlier `{` is missing."
    wrong: "function Dim()\n{\n}\n}"
    right: "function Dim()\n{\n}"
    compiler: "Unexpected '}'";

    UnterminatedString "unterminated-string" [Error, Error, Error] "A string is not closed on its line."
    reason: "Strings cannot span lines. Join the parts with `$`, and write a quote inside a string as `\\\"`."
    wrong: "const Greeting = \"Hello;"
    right: "const Greeting = \"Hello\";"
    compiler: "Unterminated string constant";

    UnterminatedName "unterminated-name" [Error, Error, Error] "A name or object literal is not closed on its line."
    reason: "Names and object paths stand between two single quotes."
    wrong: "const Room = 'Lobby;"
    right: "const Room = 'Lobby';"
    compiler: "Illegal character in name";

    UnterminatedComment "unterminated-comment" [Error, Error, Error] "A block comment is never closed."
    reason: "Block comments nest, so each `/*` inside one needs a `*/` of its own."
    wrong: "/* old /* older */\nvar int Watts;"
    right: "/* old /* older */ */\nvar int Watts;";

    UnterminatedMetadata "unterminated-metadata" [Error, Error, Error] "Metadata is not closed on its line."
    reason: "Metadata runs from `<` to the first `>` on the same line."
    wrong: "var() int Watts <ClampMin=0;"
    right: "var() int Watts <ClampMin=0>;";

    InvalidCharacter "invalid-character" [Error, Error, Error] "A character cannot stand in code."
    reason: "Outside strings and comments, only ASCII is allowed. Invisible characters, such as a no-break space, often come with text copied from a web page."
    wrong: "var int Größe;"
    right: "var int Groesse;";

    CurlyQuote "curly-quote" [Error, Error, Error] "Typographic quotes stand in place of straight ones."
    reason: "Word processors and web pages curl quotes. The compiler knows only `\"` and `'`."
    wrong: "const Greeting = “Hello”;"
    right: "const Greeting = \"Hello\";";

    MergeMarker "merge-marker" [Error, Error, Error] "The file holds an unresolved merge conflict."
    reason: "Keep one side of the conflict and delete the marker lines."
    wrong: "<<<<<<< HEAD\nvar int Watts;\n=======\nvar float Watts;\n>>>>>>> dimmer"
    right: "var float Watts;";

    MissingKeyword "missing-keyword" [Error, Error, Error] "A declaration lacks its `var`, `local` or `function`."
    reason: "Unlike in C or Java, a type alone declares nothing. Members start with `var`, a function's variables with `local`, and functions with `function` or `event`."
    wrong: "int Watts;"
    right: "var int Watts;";

    MisspelledKeyword "misspelled-keyword" [Error, Error, Error] "A word is nearly the keyword that fits here."
    reason: "The text is read on as if the keyword stood there."
    wrong: "fucntion Dim();"
    right: "function Dim();";

    SizeOnType "size-on-type" [Error, Error, Error] "An array size follows the type instead of the name."
    reason: "A static array is `int A[4]`, and a dynamic one is `array<int> A`."
    wrong: "var int[4] Levels;"
    right: "var int Levels[4];";

    EmptyArraySize "empty-array-size" [Error, Error, Error] "An array has `[]` and no size."
    reason: "A static array needs its size. For one that grows, write `array<T>`."
    wrong: "var int Levels[];"
    right: "var array<int> Levels;"
    compiler: "Bad or missing array size";

    VariableInitializer "variable-initializer" [Error, Error, Error] "A variable is given a value where it is declared."
    reason: "Members get their starting values in `defaultproperties`, and locals by assignment after the last `local`."
    wrong: "var int Watts = 60;"
    right: "var int Watts;\n\ndefaultproperties\n{\n    Watts=60\n}";

    ParenthesizedIndex "parenthesized-index" [Error, Error, Error] "An array element is written with `()` in code."
    reason: "Round brackets index an array only in `defaultproperties`. In code they make a call."
    wrong: "var int Levels[4];\n\nfunction Reset()\n{\n    Levels(0) = 1;\n}"
    right: "var int Levels[4];\n\nfunction Reset()\n{\n    Levels[0] = 1;\n}"
    compiler: "Expression has no effect";

    DoWhile "do-while" [Error, Error, Error] "A `do` loop ends with `while`."
    reason: "The loop is `do … until`, and it stops when the condition becomes true."
    wrong: "function Drain(int N)\n{\n    do { N--; } while (N > 0);\n}"
    right: "function Drain(int N)\n{\n    do { N--; } until (N <= 0);\n}";

    AssignmentInExpression "assignment-in-expression" [Error, Error, Error] "`=` stands inside an expression."
    reason: "Assignment is a statement and has no value. Compare with `==`, or assign in a statement of its own."
    wrong: "function Dim(int N)\n{\n    if (N = 0)\n        return;\n}"
    right: "function Dim(int N)\n{\n    if (N == 0)\n        return;\n}"
    compiler: "Type mismatch in 'If'";

    MissingClassHeader "missing-class-header" [Error, Error, Error] "The file does not start with `class` or `interface`."
    reason: "Only comments, `#exec` lines and macros may come before the header."
    wrong: "var int Watts;"
    right: "class Lamp extends Object;\n\nvar int Watts;";

    MisplacedDeclaration "misplaced-declaration" [Error, Error, Error] "A declaration stands where its kind is not allowed."
    reason: "Variables, enums and structs belong to a class or struct, before the first function or state. A function declares its variables with `local`."
    wrong: "function Dim();\n\nenum EMode { MODE_Off, MODE_On };"
    right: "enum EMode { MODE_Off, MODE_On };\n\nfunction Dim();"
    compiler: "Enum is not allowed here";

    LateLocal "late-local" [Warning, Warning, Warning] "A local variable is declared after a statement."
    reason: "The stock compilers want every `local` before the function's first statement."
    wrong: "function Dim()\n{\n    Fade(1);\n    local int N;\n    Fade(N);\n}"
    right: "function Dim()\n{\n    local int N;\n    Fade(1);\n    Fade(N);\n}";

    UnknownModifier "unknown-modifier" [Warning, Warning, Warning] "A word is no known modifier of this kind of declaration."
    reason: "It is a misspelling, unless the game's compiler adds modifiers of its own. A modifier that several of the engine's classes use is not reported, so give those as references."
    wrong: "var trasnient int Watts;"
    right: "var transient int Watts;"
    compiler: "Unrecognized type 'trasnient'";

    UnknownDirective "unknown-directive" [Warning, Warning, Warning] "A `#` line is no known directive."
    reason: "The line is passed over. Only Tribes: Vengeance and SWAT 4 have `#if` and `#define`, for flags of 0 or 1. UE3 macros start with a backtick."
    wrong: "#define WATTS 60"
    right: "const Watts = 60;";

    MissingStatement "missing-statement" [Warning, Warning, Warning] "An `if`, `else` or loop has nothing to run."
    reason: "The `}` that follows closes the enclosing block. This is usually left over from a line that was commented out."
    wrong: "function Dim(bool bLit)\n{\n    if (bLit)\n}"
    right: "function Dim(bool bLit)\n{\n    if (bLit)\n        Fade();\n}";

    MissingUntil "missing-until" [Warning, Warning, Warning] "A `do` block has no `until`."
    reason: "Shipped code shows that it compiles, but nothing says when the loop ends."
    wrong: "function Drain(int N)\n{\n    do { N--; }\n}"
    right: "function Drain(int N)\n{\n    do { N--; } until (N <= 0);\n}";

    EscapedQuoteInComment "escaped-quote-in-comment" [Warning, Warning, Inapplicable] "A comment holds `\\\"` outside any string."
    reason: "An escaped quote outside a string is reported to make the compiler hang at \"Analyzing...\" with no message, even in a comment."
    wrong: "// The shade is 12\\\" wide."
    right: "// The shade is 12 inches wide.";

    // Macros

    InvalidMacro "invalid-macro" [Error, Error, Error] "A preprocessor directive is malformed."
    reason: "A definition needs a name, a condition needs its parentheses, and `else` and `endif` need an open `if`."
    wrong: "var int Watts;\n`endif"
    right: "`if(`isdefined(DEBUG))\nvar int Watts;\n`endif";

    UnclosedConditional "unclosed-conditional" [Warning, Warning, Warning] "A preprocessor `if` has no `endif`."
    reason: "The condition governs all the rest of the file."
    wrong: "`if(`isdefined(DEBUG))\nvar int Watts;"
    right: "`if(`isdefined(DEBUG))\nvar int Watts;\n`endif";

    MissingMacros "missing-macros" [Note, Note, Note] "Some macros or includes were not found."
    reason: "Each call is kept as it is, and what it would expand to is not checked. Give the folder with `--include-dir`, or the macro with `--define`."
    wrong: "const Watts = `WATTS;"
    right: "`define WATTS 60\nconst Watts = `WATTS;";

    ErrorDirective "error-directive" [Error, Error, Error] "An `#error` line is reached."
    reason: "The compiler stops there. Such a line guards against flags that the code cannot work with."
    wrong: "#error Lamps need power"
    right: "// Lamps need power";

    // Generations

    MacroBeforeUe3 "macro-before-ue3" [Error, Error, Inapplicable] "A macro is used before UE3."
    reason: "The backtick preprocessor came with UE3. Use a `const` or a function."
    wrong: "`define WATTS 60"
    right: "const Watts = 60;";

    MetadataBeforeUe3 "metadata-before-ue3" [Error, Error, Inapplicable] "Metadata is used before UE3."
    reason: "`<Key=Value>` after a variable or an enum value came with UE3."
    wrong: "enum EMode { MODE_Off<DisplayName=Off>, MODE_On };"
    right: "enum EMode { MODE_Off, MODE_On };";

    LaterSyntax "later-syntax" [Warning, Warning, Inapplicable] "Syntax of a later generation is used."
    reason: "The stock compiler of this generation lacks it, though a licensee's may not. What Unreal 227 added to UE1 is off until asked for."
    wrong: "function Dim(optional int Level = 1);"
    right: "function Dim(optional int Level);";

    RemovedSyntax "removed-syntax" [Inapplicable, Warning, Warning] "Syntax of an earlier generation is used."
    reason: "`expands` became `extends` after UE1, and UE3 moved `reliable` from the replication block to the function."
    wrong: "class Lamp expands Object;"
    right: "class Lamp extends Object;"
    compiler: "Bad class definition";

    Unreal227Syntax "unreal227-syntax" [Off, Warning, Warning] "One of Unreal 227's additions is used."
    reason: "Braced constant expressions, `Construct<T>(…)`, `TypeCast<T>(…)` and `delete` compile only with the 227 patch of Unreal."
    wrong: "const Both = {1 | 2};"
    right: "const Both = 3;";

    LicenseeSyntax "licensee-syntax" [Warning, Warning, Error] "A form of some games' own compilers is used."
    reason: "Imports, constructor arguments, named arguments and a few other forms compile only in the games that added them. With such a game's engine classes among the scripts or references, they are not reported."
    wrong: "function Fade(optional int Watts, optional bool bSlow);\n\nfunction Dim()\n{\n    Fade([bSlow] true);\n}"
    right: "function Fade(optional int Watts, optional bool bSlow);\n\nfunction Dim()\n{\n    Fade(, true);\n}";

    // Literals

    DecimalComma "decimal-comma" [Error, Error, Error] "A comma stands for the decimal point."
    reason: "The decimal separator is always a dot, whatever the system's language."
    wrong: "const Glow = 1,5;"
    right: "const Glow = 1.5;";

    SignedExponent "signed-exponent" [Warning, Warning, Warning] "An exponent has a sign."
    reason: "The sign ends the number, so `2.5e-3` is 2.5 minus 3. Write the number out."
    wrong: "function float Tolerance()\n{\n    return 2.5e-3;\n}"
    right: "function float Tolerance()\n{\n    return 0.0025;\n}";

    ExponentWithoutDot "exponent-without-dot" [Warning, Warning, Warning] "An exponent follows a number that has no dot."
    reason: "Without a dot the number is an integer, and it ends at the letter: `1e3` is 1."
    wrong: "const Lumens = 1e3;"
    right: "const Lumens = 1.0e3;";

    IgnoredNumberSuffix "ignored-number-suffix" [Warning, Warning, Warning] "The end of a number is ignored."
    reason: "The compiler takes any run of digits, dots, `A` to `F` and `X` as one number and drops what does not fit: `0.0.7` is 0 and `12ab` is 12. Only a final `f` is customary."
    wrong: "const Glow = 0.0.7;"
    right: "const Glow = 0.07f;";

    AccidentalOctal "accidental-octal" [Warning, Warning, Warning] "An `x` makes a number octal."
    reason: "A number that starts with 0 and holds an `x` anywhere but second is read in base 8: `017x` is 15. Without the `x` it is decimal."
    wrong: "const Mask = 017x;"
    right: "const Mask = 0x17;";

    NumberOutOfRange "number-out-of-range" [Warning, Warning, Warning] "A number does not fit in 32 bits."
    reason: "Integers run from -2147483648 to 2147483647, or to `0xFFFFFFFF` in hexadecimal. A larger one becomes another number without a word."
    wrong: "const Lumens = 10000000000;"
    right: "const Lumens = 10000000000.0;";

    IneffectiveEscape "ineffective-escape" [Warning, Warning, Inapplicable] "`\\n` is used before UE3."
    reason: "Before UE3 a backslash only keeps the next character, so `\\n` is the letter n."
    wrong: "function string Lines()\n{\n    return \"on\\noff\";\n}"
    right: "function string Lines()\n{\n    return \"on\" $ Chr(10) $ \"off\";\n}";

    SelfInStatic "self-in-static" [Warning, Warning, Warning] "`Self` is used in a static function."
    reason: "A static function runs without an instance. Pass the object as a parameter, or drop `static`."
    wrong: "static function Object Owner()\n{\n    return Self;\n}"
    right: "function Object Owner()\n{\n    return Self;\n}";

    WrongComponentCount "wrong-component-count" [Error, Error, Error] "`vect`, `rot` or `rng` has the wrong number of components."
    reason: "`vect` and `rot` take three numbers, and `rng` two."
    wrong: "const Up = vect(0, 1);"
    right: "const Up = vect(0, 0, 1);";

    NonLiteralComponent "non-literal-component" [Error, Error, Error] "A variable or call stands inside `vect`, `rot` or `rng`."
    reason: "These are literals, not functions. Multiply a literal, or assign the members of a variable."
    wrong: "function vector Up(float Height)\n{\n    return vect(0, 0, Height);\n}"
    right: "function vector Up(float Height)\n{\n    return vect(0, 0, 1) * Height;\n}";

    InvalidNameCharacter "invalid-name-character" [Error, Error, Error] "A name holds a character that names cannot."
    reason: "A name holds letters, digits and `_`. Use a string for other text, and put the class before an object's path."
    wrong: "const Room = 'Hall$2';"
    right: "const Room = 'Hall_2';"
    compiler: "Illegal character in name";

    NameWithSeparator "name-with-separator" [Off, Off, Off] "A name holds a space or a dash."
    reason: "The documented rule forbids both, but shipped UE2 and UE3 code has them."
    wrong: "const Room = 'Top Floor';"
    right: "const Room = 'Top_Floor';";

    // Constants

    ConstWithoutValue "const-without-value" [Error, Error, Error] "A constant has no value."
    reason: "A constant is `const Name = value;` and takes no type. For a member that scripts cannot change, write `var const`."
    wrong: "enum EMode { MODE_Off, MODE_On };\nconst EMode Start;"
    right: "enum EMode { MODE_Off, MODE_On };\nvar const EMode Start;";

    ConstNotLiteral "const-not-literal" [Warning, Warning, Warning] "A constant's value is an expression."
    reason: "The stock compilers take a single literal there and do no arithmetic."
    wrong: "const Watts = 30 * 2;"
    right: "const Watts = 60;";

    // Enums

    EmptyEnum "empty-enum" [Error, Error, Error] "An enum has no values."
    reason: "An enum needs at least one value, which is what its variables start as."
    wrong: "enum EMode { };"
    right: "enum EMode { MODE_Off };";

    TooManyEnumValues "too-many-enum-values" [Error, Error, Error] "An enum has more than 255 values."
    reason: "An enum value is one byte. Split the enum, or use integer constants."
    wrong: "`define TWO(p) `{p}A, `{p}B\n`define FOUR(p) `TWO(`{p}A), `TWO(`{p}B)\n`define SIXTEEN(p) `FOUR(`{p}A), `FOUR(`{p}B), `FOUR(`{p}C), `FOUR(`{p}D)\n`define MANY(p) `SIXTEEN(`{p}A), `SIXTEEN(`{p}B), `SIXTEEN(`{p}C), `SIXTEEN(`{p}D)\nenum EKey { `MANY(K_A), `MANY(K_B), `MANY(K_C), `MANY(K_D) };"
    right: "enum EKey { K_A, K_B, K_C, K_D };";

    DuplicateEnumValue "duplicate-enum-value" [Error, Error, Error] "An enum lists a value twice."
    reason: "Names ignore case, so values that differ only in case are the same value."
    wrong: "enum EMode { MODE_Off, MODE_OFF };"
    right: "enum EMode { MODE_Off, MODE_On };";

    DuplicateMember "duplicate-member" [Error, Error, Error] "Two members have one name."
    reason: "The variables, constants, enums, structs and functions of a class share one namespace, which ignores case. Enum values are not members."
    wrong: "var int Level;\nvar float level;"
    right: "var int Level;\nvar float Glow;"
    compiler: "Variable declaration: 'level' already defined";

    LongEnumValue "long-enum-value" [Warning, Warning, Off] "An enum value is longer than 63 characters."
    reason: "That is the documented limit for a name. Shipped UE3 code goes past it."
    wrong: "enum EMode { MODE_SwitchedOffUntilSomebodyWalksIntoTheRoomAndClapsTheirHandsTwice };"
    right: "enum EMode { MODE_OffUntilClap };";

    EnumValueNumber "enum-value-number" [Error, Error, Error] "An enum value is given a number."
    reason: "Values are numbered by position, from 0. Use constants for other numbers."
    wrong: "enum EMode { MODE_Off = 3, MODE_On };"
    right: "enum EMode { MODE_Off, MODE_On };";

    EnumModifier "enum-modifier" [Off, Warning, Warning] "An enum has a modifier."
    reason: "Enums take no modifiers. Only Unreal 227 has one, `noexport`."
    wrong: "enum native EMode { MODE_Off, MODE_On };"
    right: "enum EMode { MODE_Off, MODE_On };";

    EnumCountAsSize "enum-count-as-size" [Warning, Warning, Inapplicable] "`EnumCount` sizes an array before UE3."
    reason: "Before UE3 the count is known only at run time. Write the number, or a constant."
    wrong: "enum EMode { MODE_Off, MODE_On };\nvar int Watts[EMode.EnumCount];"
    right: "enum EMode { MODE_Off, MODE_On };\nvar int Watts[2];";

    ImplicitMaxBeforeUe3 "implicit-max-before-ue3" [Warning, Warning, Inapplicable] "The implicit `_MAX` value is used before UE3."
    reason: "Earlier compilers write it only to C++ headers, so scripts cannot see it. Use `EnumCount` in code, or declare the value."
    wrong: "enum EMode { MODE_Off, MODE_On };\n\nfunction int Count()\n{\n    return MODE_MAX;\n}"
    right: "enum EMode { MODE_Off, MODE_On };\n\nfunction int Count()\n{\n    return EMode.EnumCount;\n}";

    EnumCountInConst "enum-count-in-const" [Warning, Warning, Warning] "`EnumCount` is the value of a constant."
    reason: "The compiler does not take it as a constant there. UE3 takes the enum's `_MAX` value."
    wrong: "enum EMode { MODE_Off, MODE_On };\nconst Modes = EMode.EnumCount;"
    right: "enum EMode { MODE_Off, MODE_On };\nconst Modes = MODE_MAX;";

    GetEnumOutOfRange "get-enum-out-of-range" [Warning, Warning, Warning] "`GetEnum` is asked for a value that the enum lacks."
    reason: "Values are numbered from 0, and any other number gives the name `None`."
    wrong: "enum EMode { MODE_Off, MODE_On };\n\nfunction name Last()\n{\n    return GetEnum(enum'EMode', 3);\n}"
    right: "enum EMode { MODE_Off, MODE_On };\n\nfunction name Last()\n{\n    return GetEnum(enum'EMode', 1);\n}";

    UnknownEnumValue "unknown-enum-value" [Warning, Warning, Warning] "A value is not of the variable's enum."
    reason: "In defaults and config files the line is dropped and the variable keeps its old value. In code the name is unknown."
    wrong: "enum EMode { MODE_Off, MODE_On };\nvar EMode Mode;\n\ndefaultproperties\n{\n    Mode=MODE_Onn\n}"
    right: "enum EMode { MODE_Off, MODE_On };\nvar EMode Mode;\n\ndefaultproperties\n{\n    Mode=MODE_On\n}";

    EnumNameConvention "enum-name-convention" [Off, Off, Off] "An enum's name does not start with `E`."
    reason: "By convention, the `E` tells an enum from a class or a struct."
    wrong: "enum Mode { MODE_Off, MODE_On };"
    right: "enum EMode { MODE_Off, MODE_On };";

    EnumValueConvention "enum-value-convention" [Off, Off, Off] "An enum's values share no capital prefix."
    reason: "By convention, values start with one capital abbreviation and `_`, which keeps them apart from other names."
    wrong: "enum EMode { Off, On };"
    right: "enum EMode { MODE_Off, MODE_On };";

    HiddenMember "hidden-member" [Off, Off, Off] "A member hides an inherited one."
    reason: "The class can no longer reach the inherited member by that name. A function that overrides a function is not reported."
    wrong: "struct Bulb { var int Watts; };\nstruct Halogen extends Bulb { var float Watts; };"
    right: "struct Bulb { var int Watts; };\nstruct Halogen extends Bulb { var float Heat; };"
    compiler: "'Watts' obscures 'Watts' defined in base class";

    EnumToString "enum-to-string" [Off, Off, Off] "An enum is cast to a string."
    reason: "The documented result is the value's number, not its name. `GetEnum` gives the name."
    wrong: "enum EMode { MODE_Off, MODE_On };\n\nfunction string Show(EMode Mode)\n{\n    return string(Mode);\n}"
    right: "enum EMode { MODE_Off, MODE_On };\n\nfunction string Show(EMode Mode)\n{\n    return string(GetEnum(enum'EMode', Mode));\n}";

    // Arrays

    JoinedAngleBrackets "joined-angle-brackets" [Error, Error, Warning] "`>>` closes two types."
    reason: "The compiler reads `>>` as the shift operator, except in a few UE3 games. Put a space between the two."
    wrong: "var array<class<Lamp>> Kinds;"
    right: "var array<class<Lamp> > Kinds;"
    compiler: "Missing '>' in 'class limitor'";

    NestedArray "nested-array" [Error, Error, Error] "An array holds arrays."
    reason: "Arrays have one dimension. Wrap the inner array in a struct."
    wrong: "var array<array<int> > Grid;"
    right: "struct Row { var array<int> Cells; };\nvar array<Row> Grid;"
    compiler: "Arrays within arrays not supported";

    SizedDynamicArray "sized-dynamic-array" [Warning, Warning, Warning] "A dynamic array has a static size."
    reason: "It compiles as a plain static array of the element type, with no `Length`. Some UE3 compilers refuse it. Keep either `array<>` or the size."
    wrong: "var array<int> Levels[2];"
    right: "var int Levels[2];"
    compiler: "Static arrays of dynamic arrays are not allowed";

    StaticBoolArray "static-bool-array" [Error, Error, Error] "A static array holds `bool`."
    reason: "Booleans are stored as single bits and cannot be indexed. Use `byte`."
    wrong: "var bool bLit[8];"
    right: "var byte bLit[8];"
    compiler: "Bool arrays are not allowed";

    DynamicBoolArray "dynamic-bool-array" [Warning, Warning, Inapplicable] "`array<bool>` is used before UE3."
    reason: "It compiles, but what is written to its elements is lost. Use `array<byte>`."
    wrong: "var array<bool> Lit;"
    right: "var array<byte> Lit;";

    ReplicatedDynamicArray "replicated-dynamic-array" [Warning, Warning, Warning] "A dynamic array is replicated."
    reason: "Dynamic arrays are never sent over the network. Use a static array, or send the elements through a function."
    wrong: "var array<int> Levels;\n\nreplication\n{\n    if (true)\n        Levels;\n}"
    right: "var int Levels[8];\n\nreplication\n{\n    if (true)\n        Levels;\n}";

    LengthCompoundAssignment "length-compound-assignment" [Warning, Warning, Warning] "`Length` is changed with an operator other than `=`."
    reason: "Only `=` resizes the array. `+=`, `-=`, `++` and `--` change the count alone, which may crash the game."
    wrong: "var array<int> Levels;\n\nfunction Grow()\n{\n    Levels.Length += 1;\n}"
    right: "var array<int> Levels;\n\nfunction Grow()\n{\n    Levels.Length = Levels.Length + 1;\n}";

    ArrayMethodArguments "array-method-arguments" [Warning, Error, Error] "`Insert` or `Remove` has the wrong number of arguments."
    reason: "Both take an index and a count. In UE3, `InsertItem` and `RemoveItem` take a value."
    wrong: "var array<int> Levels;\n\nfunction Drop()\n{\n    Levels.Remove(0);\n}"
    right: "var array<int> Levels;\n\nfunction Drop()\n{\n    Levels.Remove(0, 1);\n}";

    NonPositiveArraySize "non-positive-array-size" [Error, Error, Error] "An array's size is zero or negative."
    reason: "A static array has at least one element. For one that starts empty, write `array<T>`."
    wrong: "var int Levels[0];"
    right: "var array<int> Levels;"
    compiler: "Bad or missing array size";

    VariableArraySize "variable-array-size" [Error, Error, Error] "An array's size names a variable."
    reason: "The size is fixed when the class is compiled. Use a number or a constant, or a dynamic array."
    wrong: "var int Count;\nvar int Levels[Count];"
    right: "const Count = 4;\nvar int Levels[Count];"
    compiler: "Bad or missing array size";

    ClassLimitIsVariable "class-limit-is-variable" [Warning, Warning, Warning] "`class<…>` names a variable."
    reason: "The brackets take the name of a class, not a variable that holds one."
    wrong: "var class<Object> Kind;\nvar array<class<Kind> > Kinds;"
    right: "var class<Object> Kind;\nvar array<class<Object> > Kinds;"
    compiler: "'class': Limitor 'Kind' is not a class name";

    IndexOutOfBounds "index-out-of-bounds" [Warning, Warning, Warning] "A constant index lies outside a static array."
    reason: "Elements are numbered from 0. In code the game logs a warning and uses another element; in defaults the line is dropped."
    wrong: "var int Levels[2];\n\nfunction int Last()\n{\n    return Levels[2];\n}"
    right: "var int Levels[2];\n\nfunction int Last()\n{\n    return Levels[1];\n}";

    Ue1ArrayAccess "ue1-array-access" [Off, Inapplicable, Inapplicable] "A dynamic array's element is used in UE1."
    reason: "Stock UE1 can declare a dynamic array but not index it. Only patched engines, such as Unreal 227 and UT 469, can."
    wrong: "var array<int> Levels;\n\nfunction int First()\n{\n    return Levels[0];\n}"
    right: "var int Levels[8];\n\nfunction int First()\n{\n    return Levels[0];\n}";

    // Defaults and config files

    IgnoredDefaultsText "ignored-defaults-text" [Warning, Warning, Warning] "Text in the defaults is no part of any value."
    reason: "Defaults are read by line, as `Key=Value`. They do no arithmetic, and what follows a value is dropped."
    wrong: "var float Glow;\n\ndefaultproperties\n{\n    Glow=1.0/8.0\n}"
    right: "var float Glow;\n\ndefaultproperties\n{\n    Glow=0.125\n}";

    UnclosedDefault "unclosed-default" [Warning, Warning, Warning] "A bracket, quote or subobject in the defaults is not closed, or their `{` is missing."
    reason: "The engine goes on, but may drop the value. A value ends with its line unless it stands in `{ }`."
    wrong: "var vector Offset;\n\ndefaultproperties\n{\n    Offset=(X=1,Y=2\n}"
    right: "var vector Offset;\n\ndefaultproperties\n{\n    Offset=(X=1,Y=2)\n}"
    compiler: "ImportText (Offset): Missing closing parenthesis";

    BraceOnDefaultsLine "brace-on-defaults-line" [Warning, Warning, Off] "The `{` stands on the line of `defaultproperties`."
    reason: "The compiler then skips the whole block without a word. UT 469 does not. Of the UE3 games, XCOM 2 is reported to, and others do not. Put the brace on the next line."
    wrong: "var int Watts;\n\ndefaultproperties {\n    Watts=60\n}"
    right: "var int Watts;\n\ndefaultproperties\n{\n    Watts=60\n}";

    ConstInDefaults "const-in-defaults" [Warning, Warning, Inapplicable] "A constant is a default value before UE3."
    reason: "Defaults do not know constants, so the variable becomes zero. Write the value itself."
    wrong: "const Bright = 60;\nvar int Watts;\n\ndefaultproperties\n{\n    Watts=Bright\n}"
    right: "const Bright = 60;\nvar int Watts;\n\ndefaultproperties\n{\n    Watts=60\n}";

    DuplicateKey "duplicate-key" [Warning, Warning, Warning] "A key is set twice."
    reason: "Only one of the two values takes effect."
    wrong: "var int Watts;\n\ndefaultproperties\n{\n    Watts=40\n    Watts=60\n}"
    right: "var int Watts;\n\ndefaultproperties\n{\n    Watts=60\n}"
    compiler: "redundant data: Watts=60";

    UnknownConfigKey "unknown-config-key" [Warning, Warning, Warning] "A config key matches no `config` variable."
    reason: "The game reads only variables marked `config` or `globalconfig`, and ignores every other line."
    wrong: "class Lamp extends Object config;\n\nvar int Watts;\n[Mod.Lamp]\nWatts=60"
    right: "class Lamp extends Object config;\n\nvar config int Watts;\n[Mod.Lamp]\nWatts=60";

    ConfigEmptiesArray "config-empties-array" [Warning, Warning, Inapplicable] "A config file empties an array that has defaults."
    reason: "Before UE3, a class's section that has no line for a `config` array leaves it empty, whatever the defaults say."
    wrong: "class Lamp extends Object config;\n\nvar config int Watts;\nvar config array<int> Levels;\n\ndefaultproperties\n{\n    Levels(0)=1\n}\n[Mod.Lamp]\nWatts=60"
    right: "class Lamp extends Object config;\n\nvar config int Watts;\nvar config array<int> Levels;\n\ndefaultproperties\n{\n    Levels(0)=1\n}\n[Mod.Lamp]\nWatts=60\nLevels=1";

    MalformedConfigLine "malformed-config-line" [Warning, Warning, Warning] "The game cannot read a line of a config file."
    reason: "A header is `[Package.Class]` with nothing after it, and every other line is `Key=Value` or a `;` comment. Only `\\\\` at the very end continues a line."
    wrong: "class Lamp extends Object config;\n\nvar config int Watts;\n[Mod.Lamp]\nWatts 60"
    right: "class Lamp extends Object config;\n\nvar config int Watts;\n[Mod.Lamp]\nWatts=60";

    UnknownConfigSection "unknown-config-section" [Warning, Warning, Warning] "A config section nearly names a class."
    reason: "No class reads the section, so its lines have no effect."
    wrong: "class Lamp extends Object config;\n\nvar config int Watts;\n[Mod.Lmap]\nWatts=60"
    right: "class Lamp extends Object config;\n\nvar config int Watts;\n[Mod.Lamp]\nWatts=60";

    InvalidConfigValue "invalid-config-value" [Warning, Warning, Warning] "A config value does not fit its variable."
    reason: "The game reads as much of the value as fits, which is often nothing, and goes on without a word."
    wrong: "class Lamp extends Object config;\n\nvar config int Watts;\n[Mod.Lamp]\nWatts=sixty"
    right: "class Lamp extends Object config;\n\nvar config int Watts;\n[Mod.Lamp]\nWatts=60";

    // What hangs or crashes the compiler

    CyclicInheritance "cyclic-inheritance" [Error, Error, Error] "A class extends itself."
    reason: "The compiler hangs. To extend a class of the same name in another package, name the package."
    wrong: "class Lamp extends Lamp;"
    right: "class Lamp extends Object;";

    RecursiveStruct "recursive-struct" [Warning, Warning, Warning] "A struct contains itself."
    reason: "It would have no end. The compiler is reported to quit without a message, though UT99 and UT2004 each ship one such struct. Only a dynamic array may hold the struct's own type."
    wrong: "struct Chain { var Chain Next; };"
    right: "struct Chain { var array<Chain> Next; };";

    RecursiveConstant "recursive-constant" [Warning, Warning, Warning] "A constant is defined by itself."
    reason: "Its value names the constant again, at once or through other constants, so it has no value."
    wrong: "const Low = 40;\nconst High = High;"
    right: "const Low = 40;\nconst High = Low;";

    // Names

    UnknownVariable "unknown-variable" [Error, Error, Error] "A word names no variable, constant or enum value."
    reason: "It is no local, and no member of the class, its parents or its outer classes. This is reported only where all of those are given."
    wrong: "class Object; // Or any class whose ancestors are all given.\n\nvar int Watts;\n\nfunction Dim()\n{\n    Wats = 40;\n}"
    right: "class Object; // Or any class whose ancestors are all given.\n\nvar int Watts;\n\nfunction Dim()\n{\n    Watts = 40;\n}"
    compiler: "Bad or missing expression";

    UnknownMember "unknown-member" [Error, Error, Error] "A class or struct has no such member."
    reason: "The type before the dot decides what can follow it. A member of a subclass needs a cast first."
    wrong: "struct Bulb { var int Watts; };\n\nfunction Dim(out Bulb Own)\n{\n    Own.Wats = 40;\n}"
    right: "struct Bulb { var int Watts; };\n\nfunction Dim(out Bulb Own)\n{\n    Own.Watts = 40;\n}"
    compiler: "Unknown member 'Wats' in struct 'Bulb'";

    UnknownFunction "unknown-function" [Error, Error, Error] "A call names no function."
    reason: "It is no function of the state, the class, its parents or its outer classes. This is reported only where all of those are given."
    wrong: "class Object; // Or any class whose ancestors are all given.\n\nfunction Flicker();\n\nfunction Dim()\n{\n    Flikcer();\n}"
    right: "class Object; // Or any class whose ancestors are all given.\n\nfunction Flicker();\n\nfunction Dim()\n{\n    Flicker();\n}"
    compiler: "Bad command or expression";

    UnknownType "unknown-type" [Error, Error, Error] "A type is no given class, struct or enum."
    reason: "It is an error with `--complete`, and in a whole install. Otherwise it may belong to an absent package, and is a warning only if it is nearly a known name."
    wrong: "struct Filament { var int Watts; };\nvar Filamnet Own;"
    right: "struct Filament { var int Watts; };\nvar Filament Own;"
    compiler: "Unrecognized type 'Filamnet'";

    MissingClasses "missing-classes" [Note, Note, Note] "Some classes were not given."
    reason: "Whatever depends on them is not checked. Give the game's folder with `--game`, or other packages with `--reference`."
    wrong: "class Lamp extends Light;"
    right: "class Lamp extends Object;";

    UnknownState "unknown-state" [Error, Error, Error] "A state does not exist."
    reason: "After `extends` the compiler refuses it. In `GotoState` it compiles and the object ends up in no state, so that is a warning."
    wrong: "state Bright {}\nstate Dazzling extends Brihgt {}"
    right: "state Bright {}\nstate Dazzling extends Bright {}";

    UnknownLabel "unknown-label" [Error, Error, Error] "A label does not exist."
    reason: "In a function the compiler refuses it. A state's label is looked for when the game runs, so that is a warning."
    wrong: "function Dim()\n{\n    goto Finished;\n    Done:\n    return;\n}"
    right: "function Dim()\n{\n    goto Done;\n    Done:\n    return;\n}";

    UnqualifiedEnumValue "unqualified-enum-value" [Warning, Warning, Inapplicable] "An enum value stands where its enum is not expected."
    reason: "Before UE3 the compiler finds a bare value only through the type of the variable, parameter, result or left operand."
    wrong: "class Object; // Or any class whose ancestors are all given.\n\nenum EMode { MODE_Off, MODE_On };\nvar int Watts;\n\nfunction Dim()\n{\n    Watts = MODE_On;\n}"
    right: "class Object; // Or any class whose ancestors are all given.\n\nenum EMode { MODE_Off, MODE_On };\nvar int Watts;\n\nfunction Dim()\n{\n    Watts = EMode.MODE_On;\n}";

    InaccessibleMember "inaccessible-member" [Warning, Error, Error] "A private or protected member is used from outside."
    reason: "`private` admits only the declaring class. `protected` adds its subclasses, and the classes within those. `privatewrite` and `protectedwrite` restrict only writing."
    wrong: "class Lamp extends Light;\n\nfunction Dim()\n{\n    Watts = 40;\n}\nclass Light extends Object;\n\nvar private int Watts;"
    right: "class Lamp extends Light;\n\nfunction Dim()\n{\n    Watts = 40;\n}\nclass Light extends Object;\n\nvar protected int Watts;";

    // Types

    TypeMismatch "type-mismatch" [Error, Error, Error] "A value has another type than its place calls for."
    reason: "Only numbers among themselves, and objects to their parent classes, convert without a cast. A condition must be `bool`."
    wrong: "var int Watts;\n\nfunction Set(string Text)\n{\n    Watts = Text;\n}"
    right: "var int Watts;\n\nfunction Set(string Text)\n{\n    Watts = int(Text);\n}"
    compiler: "Type mismatch in '='";

    ArgumentCount "argument-count" [Error, Error, Error] "A call has too few or too many arguments."
    reason: "Each parameter that is not `optional` needs an argument."
    wrong: "function Fade(int Watts, float Time);\n\nfunction Dim()\n{\n    Fade(40);\n}"
    right: "function Fade(int Watts, float Time);\n\nfunction Dim()\n{\n    Fade(40, 0.5);\n}"
    compiler: "Call to 'Fade': bad or missing parameter 2";

    SkippedArgument "skipped-argument" [Error, Error, Error] "An argument that is not optional is left out."
    reason: "Only an `optional` parameter, or one with a default value, can be skipped."
    wrong: "function Fade(int Watts, float Time);\n\nfunction Dim()\n{\n    Fade(, 0.5);\n}"
    right: "function Fade(int Watts, float Time);\n\nfunction Dim()\n{\n    Fade(40, 0.5);\n}"
    compiler: "Call to 'Fade': bad or missing parameter 1";

    OutArgument "out-argument" [Error, Error, Error] "An `out` argument is no variable of the parameter's type."
    reason: "The function writes to it, so nothing is converted. A variable of a subclass is a warning."
    wrong: "function Measure(out int Watts);\n\nfunction Dim(float Level)\n{\n    Measure(Level);\n}"
    right: "function Measure(out int Watts);\n\nfunction Dim(int Level)\n{\n    Measure(Level);\n}";

    NeedlessCast "needless-cast" [Error, Error, Error] "A value is cast to a type that it has already."
    reason: "The compiler refuses a cast to the same built-in type, the same class or a parent class."
    wrong: "var int Watts;\n\nfunction Set(int Level)\n{\n    Watts = int(Level);\n}"
    right: "var int Watts;\n\nfunction Set(int Level)\n{\n    Watts = Level;\n}"
    compiler: "No need to cast 'int' to itself";

    ImpossibleCast "impossible-cast" [Error, Error, Error] "A cast cannot succeed."
    reason: "Neither class extends the other, or the language has no conversion between the two types."
    wrong: "var int Watts;\n\nfunction Set(name Level)\n{\n    Watts = int(Level);\n}"
    right: "var int Watts;\n\nfunction Set(name Level)\n{\n    Watts = int(string(Level));\n}"
    compiler: "Can't convert 'name' to 'int'";

    OperatorMismatch "operator-mismatch" [Error, Error, Error] "No operator takes these operands."
    reason: "Operators are declared in `Object` and its subclasses, each for certain types. It is an error only where all of a class's ancestors are given, and a warning for an operator that an absent one may declare. `A && B ? 1 : 0` gets a warning too, since `?` takes only `B`."
    wrong: "class Object; // Or any class whose ancestors are all given.\n\nnative static final operator(40) string $ (coerce string A, coerce string B);\n\nfunction string Show(int Watts)\n{\n    return Watts + \"W\";\n}"
    right: "class Object; // Or any class whose ancestors are all given.\n\nnative static final operator(40) string $ (coerce string A, coerce string B);\n\nfunction string Show(int Watts)\n{\n    return Watts $ \"W\";\n}"
    compiler: "Right type is incompatible with '+'";

    ReturnMismatch "return-mismatch" [Error, Error, Error] "`return` lacks a value, or has one too many."
    reason: "It carries a value exactly when the function has a result."
    wrong: "function int Count()\n{\n    return;\n}"
    right: "function int Count()\n{\n    return 2;\n}";

    MissingReturn "missing-return" [Off, Warning, Warning] "A function with a result has no `return`."
    reason: "Its callers get a null value. An empty function is taken to be meant for overriding."
    wrong: "var int Watts;\n\nfunction int Dim()\n{\n    Watts = 40;\n}"
    right: "var int Watts;\n\nfunction int Dim()\n{\n    Watts = 40;\n    return Watts;\n}"
    compiler: "Missing return value";

    EnumMismatch "enum-mismatch" [Warning, Warning, Warning] "A number, or another enum's value, is given to an enum."
    reason: "The documents forbid it without a cast, and shipped code does it only with an int literal in UE3."
    wrong: "enum EMode { MODE_Off, MODE_On };\nvar EMode Mode;\n\nfunction Set(int Level)\n{\n    Mode = Level;\n}"
    right: "enum EMode { MODE_Off, MODE_On };\nvar EMode Mode;\n\nfunction Set(int Level)\n{\n    Mode = EMode(Level);\n}";

    ByteOutOfRange "byte-out-of-range" [Warning, Warning, Warning] "A literal does not fit in a byte."
    reason: "Only its lowest eight bits are kept."
    wrong: "var byte Hue;\n\nfunction Paint()\n{\n    Hue = 256;\n}"
    right: "var byte Hue;\n\nfunction Paint()\n{\n    Hue = 255;\n}";

    UnrelatedObjectLiteral "unrelated-object-literal" [Error, Error, Error] "An object literal is of an unrelated class."
    reason: "The object has the class that is written before its name, or one below that. In defaults it is a warning, and off where the engine does not check it: in UE1, and for the limit of a `class<T>`."
    wrong: "var Lamp Next;\n\nfunction Link()\n{\n    Next = class'Lamp';\n}"
    right: "var Lamp Next;\n\nfunction Link()\n{\n    Next = Lamp'Lights.Spare';\n}";

    // Functions

    OverrideMismatch "override-mismatch" [Error, Error, Error] "An override differs from the original."
    reason: "It must keep the result and the number and types of the parameters, and also `static` and the access. A `final` function cannot be overridden."
    wrong: "function Dim(int Watts);\n\nstate Off\n{\n    function Dim(float Watts);\n}"
    right: "function Dim(int Watts);\n\nstate Off\n{\n    function Dim(int Watts);\n}"
    compiler: "Redefinition of 'Dim' differs from original";

    InterfaceMismatch "interface-mismatch" [Error, Error, Error] "A class lacks a function of its interface, or has it with other types."
    reason: "It must declare or inherit each one, with the same result and parameter types."
    wrong: "class Lamp extends Object implements(Dimmable);\n\nfunction Dim(float Watts);\ninterface Dimmable;\n\nfunction Dim(int Watts);"
    right: "class Lamp extends Object implements(Dimmable);\n\nfunction Dim(int Watts);\ninterface Dimmable;\n\nfunction Dim(int Watts);"
    compiler: "Implementation of function 'Dim' conflicts with interface 'Dimmable'";

    DelegateMismatch "delegate-mismatch" [Error, Error, Error] "A function does not match its delegate."
    reason: "It must have the delegate's result and parameter types."
    wrong: "delegate OnDim(int Watts);\nfunction Dimmed(float Watts);\n\nfunction Link()\n{\n    OnDim = Dimmed;\n}"
    right: "delegate OnDim(int Watts);\nfunction Dimmed(int Watts);\n\nfunction Link()\n{\n    OnDim = Dimmed;\n}"
    compiler: "'Dimmed' mismatches delegate 'OnDim'";

    ForeignReplication "foreign-replication" [Error, Error, Error] "A class replicates what it does not declare."
    reason: "Only the class that declares a variable or function can say when it is sent."
    wrong: "var int Watts;\n\nreplication\n{\n    if (true) Wats;\n}"
    right: "var int Watts;\n\nreplication\n{\n    if (true) Watts;\n}"
    compiler: "Bad variable or function 'Wats' in replication definition";

    DuplicateReplication "duplicate-replication" [Warning, Warning, Warning] "A class has a second `replication` block."
    reason: "The class builds, but only its last block is compiled."
    wrong: "var int Watts, Hue;\n\nreplication\n{\n    if (true) Watts;\n}\n\nreplication\n{\n    if (true) Hue;\n}"
    right: "var int Watts, Hue;\n\nreplication\n{\n    if (true) Watts, Hue;\n}";

    JumpOutsideLoop "jump-outside-loop" [Error, Error, Error] "`break` or `continue` stands outside a loop."
    reason: "`break` leaves a loop or a `switch`, and `continue` goes on with a loop."
    wrong: "function Dim(bool bOff)\n{\n    if (bOff) break;\n}"
    right: "function Dim(bool bOff)\n{\n    if (bOff) return;\n}";

    InstanceInStatic "instance-in-static" [Error, Error, Error] "A static function uses an instance's variable or function."
    reason: "No object runs a static function. It has only defaults, constants and other static functions."
    wrong: "var int Watts;\n\nstatic function int Power()\n{\n    return Watts;\n}"
    right: "var int Watts;\n\nstatic function int Power()\n{\n    return default.Watts;\n}"
    compiler: "You can only access default values of variables here";

    MisplacedLatentCall "misplaced-latent-call" [Warning, Warning, Warning] "A latent function is called outside state code."
    reason: "Only a state's code can wait, and not inside `foreach`."
    wrong: "native final latent function Sleep(float Time);\n\nfunction Rest()\n{\n    Sleep(1);\n}"
    right: "native final latent function Sleep(float Time);\n\nstate Resting\n{\n    Begin: Sleep(1);\n}";

    MisplacedIterator "misplaced-iterator" [Error, Error, Error] "An iterator lacks its `foreach`, or a `foreach` its iterator."
    reason: "Only `foreach` can call an iterator, and it takes nothing else but, from UE3 on, a dynamic array."
    wrong: "native final iterator function Near(out Lamp Other);\n\nfunction Dim(Lamp Other)\n{\n    Near(Other);\n}"
    right: "native final iterator function Near(out Lamp Other);\n\nfunction Dim(Lamp Other)\n{\n    foreach Near(Other) Other.Dim(Self);\n}"
    compiler: "'ForEach': An iterator expression is required";

    ConstAssignment "const-assignment" [Error, Error, Error] "A constant is written to."
    reason: "A `const` variable or parameter can be changed only by native code. The compilers do not guard an array against its methods, or against a function that takes it as `out`."
    wrong: "var const int Watts;\n\nfunction Dim()\n{\n    Watts = 40;\n}"
    right: "var int Watts;\n\nfunction Dim()\n{\n    Watts = 40;\n}"
    compiler: "Can't assign Const variables";

    NotAssignable "not-assignable" [Error, Error, Error] "Something that is no variable is given a value."
    reason: "A literal, a call and a plain function have no place to hold one."
    wrong: "var int Watts;\n\nfunction int Power();\n\nfunction Dim()\n{\n    Power()++;\n}"
    right: "var int Watts;\n\nfunction int Power();\n\nfunction Dim()\n{\n    Watts++;\n}";

    NoEffect "no-effect" [Error, Error, Error] "A statement does nothing."
    reason: "The compiler asks for an assignment, a call, or an operator that changes a variable."
    wrong: "var int Watts;\n\nfunction Dim()\n{\n    Watts == 40;\n}"
    right: "var int Watts;\n\nfunction Dim()\n{\n    Watts = 40;\n}";

    DuplicateLocal "duplicate-local" [Error, Error, Error] "A local or parameter is declared twice."
    reason: "The locals and parameters of a function share one namespace."
    wrong: "function Dim(int Watts)\n{\n    local int Watts;\n    \n    Watts = 40;\n}"
    right: "function Dim(int Watts)\n{\n    local int Level;\n    \n    Level = 40;\n}"
    compiler: "'Watts' already defined";

    UnusedLocal "unused-local" [Warning, Warning, Warning] "A local variable is never used."
    reason: "It does no harm, but may show that another variable is used in its place."
    wrong: "var int Watts;\n\nfunction Dim()\n{\n    local int Level;\n    \n    Watts = 40;\n}"
    right: "var int Watts;\n\nfunction Dim()\n{\n    local int Level;\n    \n    Watts = Level;\n}";

    // Arrays, with types

    VariableAsType "variable-as-type" [Error, Error, Error] "A variable's name stands for a type."
    reason: "`array<…>` takes the type of the elements. Without `--complete` an absent class may have that name, so this is a warning."
    wrong: "var int Watts;\nvar array<Watts> Levels;"
    right: "var int Watts;\nvar array<int> Levels;";

    MemberPastEnd "member-past-end" [Warning, Warning, Warning] "A member is set on the element past the end."
    reason: "Only assigning a whole element grows the array. The value is lost, and the log gets a warning."
    wrong: "struct Bulb { var int Watts; };\nvar array<Bulb> Bulbs;\n\nfunction Add(Bulb Own)\n{\n    Bulbs[Bulbs.Length].Watts = 40;\n}"
    right: "struct Bulb { var int Watts; };\nvar array<Bulb> Bulbs;\n\nfunction Add(Bulb Own)\n{\n    Bulbs[Bulbs.Length] = Own;\n}";

    ReadPastEnd "read-past-end" [Warning, Warning, Warning] "An array is read at its `Length`."
    reason: "The last element is at `Length - 1`. Past it the game gives a null value, and logs a warning."
    wrong: "var array<int> Levels;\n\nfunction int Last()\n{\n    return Levels[Levels.Length];\n}"
    right: "var array<int> Levels;\n\nfunction int Last()\n{\n    return Levels[Levels.Length - 1];\n}";

    StaticArrayLength "static-array-length" [Error, Error, Error] "`.Length` is asked of a static array."
    reason: "Only a dynamic array has it. `ArrayCount` gives the size of a static one."
    wrong: "var int Levels[4];\n\nfunction int Count()\n{\n    return Levels.Length;\n}"
    right: "var int Levels[4];\n\nfunction int Count()\n{\n    return ArrayCount(Levels);\n}";

    ArrayCountArgument "array-count-argument" [Error, Error, Error] "`ArrayCount` is given no static array."
    reason: "It is worked out when the class is compiled. A dynamic array has `.Length`."
    wrong: "var array<int> Levels;\n\nfunction int Count()\n{\n    return ArrayCount(Levels);\n}"
    right: "var array<int> Levels;\n\nfunction int Count()\n{\n    return Levels.Length;\n}"
    compiler: "ArrayCount argument is not an array";

    LaterArrayMethod "later-array-method" [Warning, Error, Inapplicable] "`AddItem` or a like method is used before UE3."
    reason: "Earlier arrays have only `Length`, `Insert` and `Remove`, and `foreach` cannot go through them."
    wrong: "var array<int> Levels;\n\nfunction Keep(int Watts)\n{\n    Levels.AddItem(Watts);\n}"
    right: "var array<int> Levels;\n\nfunction Keep(int Watts)\n{\n    Levels[Levels.Length] = Watts;\n}"
    compiler: "Invalid property or function call on a dynamic array";

    PropertyTextInUe3 "property-text-in-ue3" [Inapplicable, Inapplicable, Error] "`SetPropertyText` or `GetPropertyText` is used in UE3."
    reason: "UE3 dropped both. Where a class's ancestors are not all given, this is a warning."
    wrong: "var int Watts;\n\nfunction Set(string Text)\n{\n    SetPropertyText(\"Watts\", Text);\n}"
    right: "var int Watts;\n\nfunction Set(string Text)\n{\n    Watts = int(Text);\n}";

    // The class and its defaults, with types

    ClassNameMismatch "class-name-mismatch" [Error, Error, Error] "A class is named differently from its file."
    reason: "The compiler takes the name from the file."
    wrong: "class Lantern extends Object;"
    right: "class Lamp extends Object;";

    DuplicateDefaults "duplicate-defaults" [Warning, Warning, Warning] "A class has a second `defaultproperties`."
    reason: "Compilers differ in whether they read both blocks."
    wrong: "var int Watts, Hue;\n\ndefaultproperties\n{\n    Watts=60\n}\n\ndefaultproperties\n{\n    Hue=20\n}"
    right: "var int Watts, Hue;\n\ndefaultproperties\n{\n    Watts=60\n    Hue=20\n}";

    UnknownProperty "unknown-property" [Warning, Error, Warning] "A key in the defaults is no variable."
    reason: "The line, or that member of a struct, is dropped."
    wrong: "struct Bulb { var int Watts; };\nvar Bulb Own;\n\ndefaultproperties\n{\n    Own=(Wats=60)\n}"
    right: "struct Bulb { var int Watts; };\nvar Bulb Own;\n\ndefaultproperties\n{\n    Own=(Watts=60)\n}"
    compiler: "Unknown property in defaults";

    InvalidDefault "invalid-default" [Warning, Warning, Warning] "The compiler drops or garbles a default value."
    reason: "The variable keeps its inherited value, becomes null, or gets only a part of what is written."
    wrong: "var int Watts;\n\ndefaultproperties\n{\n    Watts=True\n}"
    right: "var int Watts;\n\ndefaultproperties\n{\n    Watts=60\n}"
    compiler: "Invalid property value in defaults";

    DuplicateSubobject "duplicate-subobject" [Warning, Error, Error] "Two subobjects have one name."
    reason: "The name is how the defaults refer to a subobject."
    wrong: "defaultproperties\n{\n    Begin Object Class=Lamp Name=Left\n    End Object\n    Begin Object Class=Lamp Name=Left\n    End Object\n}"
    right: "defaultproperties\n{\n    Begin Object Class=Lamp Name=Left\n    End Object\n    Begin Object Class=Lamp Name=Right\n    End Object\n}";

    ConfigInDefaults "config-in-defaults" [Inapplicable, Inapplicable, Warning] "A `config` or `localized` variable has a default value."
    reason: "From UE3 on, such a value comes only from the config or localisation file."
    wrong: "class Lamp extends Object config(Game);\n\nvar config int Watts;\n\ndefaultproperties\n{\n    Watts=60\n}"
    right: "class Lamp extends Object config(Game);\n\nvar int Watts;\n\ndefaultproperties\n{\n    Watts=60\n}"
    compiler: "Import failed for 'Watts': property is config";

    RedundantDefault "redundant-default" [Off, Off, Off] "A default repeats the inherited value."
    reason: "The compiler stores only what differs from the parent class, so the line has no effect."
    wrong: "class Lamp extends Light;\n\ndefaultproperties\n{\n    Watts=60\n}\n\nclass Light extends Object;\n\nvar int Watts;\n\ndefaultproperties\n{\n    Watts=60\n}"
    right: "class Lamp extends Light;\n\nclass Light extends Object;\n\nvar int Watts;\n\ndefaultproperties\n{\n    Watts=60\n}";

    ConfigObject "config-object" [Inapplicable, Inapplicable, Warning] "An object variable is `config`."
    reason: "From UE3 on the compiler is documented to refuse it. A class or a string can be `config`."
    wrong: "class Lamp extends Object config(Game);\n\nvar config Lamp Next;"
    right: "class Lamp extends Object config(Game);\n\nvar config string Next;"
    compiler: "Not allowed to use 'config' with object variables";

    // Paths and slips

    AccessedNone "accessed-none" [Warning, Warning, Warning] "A member is used of an object that is surely `None`."
    reason: "On every path to it, nothing has been assigned, `None` has, or a test has shown it. The game logs \"Accessed None\", and goes on with a null value."
    wrong: "var int Watts;\n\nfunction bool IsLit(Lamp Other)\n{\n    return Other != None || Other.Watts > 0;\n}"
    right: "var int Watts;\n\nfunction bool IsLit(Lamp Other)\n{\n    return Other != None && Other.Watts > 0;\n}";

    UnassignedLocal "unassigned-local" [Off, Off, Off] "A local is read before anything is assigned to it."
    reason: "It still has its null value. Shipped code often means just that."
    wrong: "function int Get()\n{\n    local int Watts;\n\n    return Watts;\n}"
    right: "function int Get()\n{\n    local int Watts;\n\n    Watts = 60;\n    return Watts;\n}"
    compiler: "'Watts' : local variable used before assigned a value";

    UnreadValue "unread-value" [Off, Off, Off] "A value is assigned and never read."
    reason: "On every path, the function ends or assigns another value first. A parameter without `out` is a copy."
    wrong: "function Dim(int Watts)\n{\n    Watts = Watts / 2;\n}"
    right: "function Dim(out int Watts)\n{\n    Watts = Watts / 2;\n}"
    compiler: "'Watts' : unused local variable";

    UnreachableCode "unreachable-code" [Off, Off, Off] "No path leads to a statement."
    reason: "It follows a `return`, `break`, `continue`, `goto` or `stop`, or a loop that is never left. Shipped code often turns a function off in this way."
    wrong: "var int Watts;\n\nfunction Dim()\n{\n    return;\n    Watts = 0;\n}"
    right: "var int Watts;\n\nfunction Dim()\n{\n    Watts = 0;\n}";

    EndlessLoop "endless-loop" [Warning, Warning, Warning] "A loop cannot end, or does not step its counter."
    reason: "The engine ends the game with \"Runaway loop detected\". A state's code may loop for ever only if it waits."
    wrong: "var int Watts;\n\nfunction Dim(int I, int J)\n{\n    for (I = 0; I < 4; J++)\n        Watts -= 1;\n}"
    right: "var int Watts;\n\nfunction Dim(int I)\n{\n    for (I = 0; I < 4; I++)\n        Watts -= 1;\n}";

    EndlessRecursion "endless-recursion" [Warning, Warning, Warning] "A function always calls itself."
    reason: "The engine ends the game with \"Infinite script recursion\". Mostly a `Super.` is missing."
    wrong: "class Lamp extends Light;\n\nfunction Dim()\n{\n    Dim();\n}\n\nclass Light extends Object;\n\nfunction Dim();"
    right: "class Lamp extends Light;\n\nfunction Dim()\n{\n    Super.Dim();\n}\n\nclass Light extends Object;\n\nfunction Dim();";

    SelfAssignment "self-assignment" [Warning, Warning, Warning] "A variable is assigned to itself."
    reason: "It changes nothing. Often a parameter hides the member that was meant."
    wrong: "var int Watts;\n\nfunction Set(int Watts)\n{\n    Self.Watts = Self.Watts;\n}"
    right: "var int Watts;\n\nfunction Set(int Watts)\n{\n    Self.Watts = Watts;\n}";

    EqualOperands "equal-operands" [Warning, Warning, Warning] "An operator has the same operand twice."
    reason: "The result is fixed, or one test is spare. Mostly a copied operand was left unchanged."
    wrong: "var int Watts;\n\nfunction bool IsBrighter(Lamp Other)\n{\n    return Watts > Watts;\n}"
    right: "var int Watts;\n\nfunction bool IsBrighter(Lamp Other)\n{\n    return Watts > Other.Watts;\n}";

    DuplicateCase "duplicate-case" [Warning, Warning, Warning] "A `switch` has one value twice."
    reason: "Only the first `case` ever matches."
    wrong: "var int Watts;\n\nfunction Set(int Mode)\n{\n    switch (Mode)\n    {\n        case 1: Watts = 40; break;\n        case 1: Watts = 60; break;\n    }\n}"
    right: "var int Watts;\n\nfunction Set(int Mode)\n{\n    switch (Mode)\n    {\n        case 1: Watts = 40; break;\n        case 2: Watts = 60; break;\n    }\n}";

    MisplacedCase "misplaced-case" [Warning, Warning, Warning] "A `case` follows `default`, or a statement there starts with `default.`."
    reason: "The compiler takes `default` for the last label of the `switch`."
    wrong: "var int Watts;\n\nfunction Set(int Mode)\n{\n    switch (Mode)\n    {\n        default: Watts = 40; break;\n        case 1: Watts = 60; break;\n    }\n}"
    right: "var int Watts;\n\nfunction Set(int Mode)\n{\n    switch (Mode)\n    {\n        case 1: Watts = 60; break;\n        default: Watts = 40; break;\n    }\n}"
    compiler: "'Class' is not allowed here";

    DivisionByZero "division-by-zero" [Warning, Warning, Warning] "A number is divided by a constant zero."
    reason: "An int gives 0, and a float infinity."
    wrong: "function int Half(int Watts)\n{\n    return Watts / 0;\n}"
    right: "function int Half(int Watts)\n{\n    return Watts / 2;\n}";

    NegatedComparison "negated-comparison" [Warning, Warning, Warning] "A `!` stands before the left operand of a comparison."
    reason: "It applies to that operand alone, and not to the comparison."
    wrong: "function bool Differs(bool A, bool B)\n{\n    return !A == B;\n}"
    right: "function bool Differs(bool A, bool B)\n{\n    return A != B;\n}";

    IncompleteReturn "incomplete-return" [Off, Off, Off] "A path through a function returns no value."
    reason: "Its caller then gets a null value. Shipped code often means just that."
    wrong: "function int Get(bool bLit)\n{\n    if (bLit)\n        return 60;\n}"
    right: "function int Get(bool bLit)\n{\n    if (bLit)\n        return 60;\n    return 0;\n}";

    // Limits and habits of the compilers

    OversizedMember "oversized-member" [Error, Inapplicable, Inapplicable] "A member of another object takes more than 255 bytes."
    reason: "A static array or a struct counts as a whole, even if one element is read. Arrays of strings are spared."
    wrong: "var int Levels[64];\n\nfunction int First(Lamp Other)\n{\n    return Other.Levels[0];\n}"
    right: "var int Levels[63];\n\nfunction int First(Lamp Other)\n{\n    return Other.Levels[0];\n}"
    compiler: "Variable is too large (256 bytes, 255 max)";

    HugeStaticArray "huge-static-array" [Warning, Warning, Warning] "A static array has more than 2048 elements."
    reason: "UE2 and UT 469b stop there, and UT 469c at 16384."
    wrong: "var int Levels[4096];"
    right: "var array<int> Levels;";

    DroppedResult "dropped-result" [Inapplicable, Warning, Inapplicable] "The dynamic array that a function returns is not stored."
    reason: "The compiler asks for a variable to take it."
    wrong: "function array<int> Levels();\n\nfunction Dim()\n{\n    Levels();\n}"
    right: "var array<int> Last;\n\nfunction array<int> Levels();\n\nfunction Dim()\n{\n    Last = Levels();\n}";

    TooManyParameters "too-many-parameters" [Error, Error, Inapplicable] "A function has more than 16 parameters."
    reason: "The compilers before UE3 have room for no more."
    wrong: "function Set(int A, int B, int C, int D, int E, int F, int G, int H, int I, int J, int K, int L, int M, int N, int O, int P, int Q);"
    right: "function Set(int A, int B, int C, int D, int E, int F, int G, int H, int I, int J, int K, int L, int M, int N, int O, int P);"
    compiler: "'Set': too many parameters";

    InvalidOperator "invalid-operator" [Error, Error, Error] "An operator has the wrong number of parameters."
    reason: "An `operator` has two operands, and a `preoperator` or `postoperator` has one."
    wrong: "static final operator(20) int Plus(int A)\n{\n    return A;\n}"
    right: "static final operator(20) int Plus(int A, int B)\n{\n    return A + B;\n}"
    compiler: "operator must have 2 parameters";

    MissingConfigFile "missing-config-file" [Inapplicable, Inapplicable, Error] "A class has a `config` variable and no config file."
    reason: "From UE3 on, the class or an ancestor must name its file."
    wrong: "var config int Watts;"
    right: "class Lamp extends Object config(Game);\n\nvar config int Watts;"
    compiler: "Classes with config/globalconfig member variables need to specify config file";

    ReplicatedTwice "replicated-twice" [Error, Error, Error] "A name stands twice in the `replication` block."
    reason: "Each variable or function has one condition."
    wrong: "var int Watts;\n\nreplication\n{\n    if (Watts > 0)\n        Watts;\n    if (Watts < 0)\n        Watts;\n}"
    right: "var int Watts;\n\nreplication\n{\n    if (Watts != 0)\n        Watts;\n}"
    compiler: "Variable 'Watts' already has a replication definition";

    SingularCall "singular-call" [Warning, Warning, Error] "A `singular` function calls another on the same object."
    reason: "An object runs one `singular` function at a time, so the call does nothing."
    wrong: "singular function Fade();\n\nsingular function Dim()\n{\n    Fade();\n}"
    right: "function Fade();\n\nsingular function Dim()\n{\n    Fade();\n}"
    compiler: "Calling a singular function within a singular function on the same object will always fail";

    DeprecatedVariable "deprecated-variable" [Warning, Warning, Warning] "A `deprecated` variable is used."
    reason: "Its value is not saved, and its class means to drop it."
    wrong: "var deprecated int Watts;\n\nfunction Dim()\n{\n    Watts = 0;\n}"
    right: "var int Watts;\n\nfunction Dim()\n{\n    Watts = 0;\n}"
    compiler: "Reference to deprecated property 'Watts'";

    MisplacedModifier "misplaced-modifier" [Warning, Warning, Warning] "A modifier does not suit its variable."
    reason: "`repretry` is for structs, and `serializetext` for `native` variables."
    wrong: "var repretry int Watts;"
    right: "var int Watts;"
    compiler: "'RepRetry' is only allowed on struct properties";

    StateNamedLikeFunction "state-named-like-function" [Warning, Warning, Warning] "A state has the name of an inherited function."
    reason: "The compiler looks for the parent's state of that name, and finds the function."
    wrong: "class Lamp extends Light;\n\nstate Glow\n{\n}\n\nclass Light extends Object;\n\nfunction Glow();"
    right: "class Lamp extends Light;\n\nstate Glowing\n{\n}\n\nclass Light extends Object;\n\nfunction Glow();"
    compiler: "'state': expecting State, got Function";

    SemicolonAfterState "semicolon-after-state" [Warning, Warning, Inapplicable] "A `;` follows a state that has code."
    reason: "A state ends with its `}`. Only the shipped code of UE3 has such a `;`."
    wrong: "state Glowing\n{\nBegin:\n    stop;\n};"
    right: "state Glowing\n{\nBegin:\n    stop;\n}";

    ClassNameDigit "class-name-digit" [Off, Off, Off] "A class's name ends in a digit."
    reason: "An object is named after its class and a number, so `Lamp11` may be an object of `Lamp` or of `Lamp1`."
    wrong: "class Lamp2 extends Object;"
    right: "class Lamp extends Object;"
    compiler: "Class names shouldn't end in a digit";

    MissingParent "missing-parent" [Warning, Warning, Warning] "A class's header has no `extends`."
    reason: "Every class but `Object` has a parent, and no shipped class lacks one. It is reported only where the whole game is given."
    wrong: "class Lamp;\nclass Actor extends Object;"
    right: "class Lamp extends Object;\nclass Actor extends Object;"
    compiler: "Bad class definition";

    FixedComparison "fixed-comparison" [Warning, Warning, Warning] "Objects of two unrelated classes are compared."
    reason: "They are equal only if both are `None`."
    wrong: "class Lamp extends Object;\n\nfunction bool Is(Lamp Own, Light Other)\n{\n    return Own == Other;\n}\n\nclass Light extends Object;"
    right: "class Lamp extends Object;\n\nfunction bool Is(Lamp Own, Lamp Other)\n{\n    return Own == Other;\n}\n\nclass Light extends Object;"
    compiler: "Operator '==': Comparison will always fail";

    HiddenFunction "hidden-function" [Warning, Warning, Warning] "A function is called where a local has its name."
    reason: "The compiler may take the name for the local."
    wrong: "function Fade(int Steps);\n\nfunction Dim(int Fade)\n{\n    Fade(Fade);\n}"
    right: "function Fade(int Steps);\n\nfunction Dim(int Steps)\n{\n    Fade(Steps);\n}"
    compiler: "')' Expression has no effect";

    JoinedComments "joined-comments" [Warning, Warning, Inapplicable] "A comment starts right at the end of a block comment."
    reason: "The compilers before UE3 are documented to lose their place there."
    wrong: "/* old *///older\nvar int Watts;"
    right: "/* old */ //older\nvar int Watts;"
    compiler: "Unexpected 'defaultproperties'";

    UnknownMacro "unknown-macro" [Off, Off, Off] "A macro is one slip from a defined one."
    reason: "It is an error where every class and every include is given."
    wrong: "`define WATTS 60\nconst Watts = `WATS;"
    right: "`define WATTS 60\nconst Watts = `WATTS;"
    compiler: "Unknown macro 'WATS'";

    UnusedAllow "unused-allow" [Off, Off, Off] "A comment silences a code that its line does not get."
    reason: "It would hide a later mistake. It is reported only in a script that could be checked in full."
    wrong: "var int Watts; // uscript: allow(sized-dynamic-array)"
    right: "var int Watts;";

    // The engine's traps

    UnknownQuotedName "unknown-quoted-name" [Warning, Warning, Warning] "A name in quotes names nothing."
    reason: "The compiler does not look at a class's path in a string, a timer's function or a setting's variable, and the game finds nothing."
    wrong: "var string ShadeClassName;\n\ndefaultproperties\n{\n    ShadeClassName=\"Mod.Lmap\"\n}"
    right: "var string ShadeClassName;\n\ndefaultproperties\n{\n    ShadeClassName=\"Mod.Lamp\"\n}";

    BrokenChain "broken-chain" [Warning, Warning, Warning] "An override does not pass on a call that others wait for."
    reason: "The game calls only its first mutator, and each must call the next. The same goes for game rules, and for a menu's `InitComponent`."
    wrong: "class Lamp extends Mutator;\n\nvar string Last;\n\nfunction Mutate(string Command)\n{\n    Last = Command;\n}\n\nclass Mutator extends Object;\n\nfunction Mutate(string Command);"
    right: "class Lamp extends Mutator;\n\nvar string Last;\n\nfunction Mutate(string Command)\n{\n    Last = Command;\n    Super.Mutate(Command);\n}\n\nclass Mutator extends Object;\n\nfunction Mutate(string Command);";

    NotSimulated "not-simulated" [Warning, Warning, Warning] "An event that only clients get is not `simulated`."
    reason: "A client runs only the `simulated` functions of an actor that it does not control."
    wrong: "class Lamp extends Actor;\n\nvar name Last;\n\nevent ReplicatedEvent(name VarName)\n{\n    Last = VarName;\n}\n\nclass Actor extends Object;\n\nsimulated event ReplicatedEvent(name VarName);"
    right: "class Lamp extends Actor;\n\nvar name Last;\n\nsimulated event ReplicatedEvent(name VarName)\n{\n    Last = VarName;\n}\n\nclass Actor extends Object;\n\nsimulated event ReplicatedEvent(name VarName);";

    UnreplicatedNotify "unreplicated-notify" [Inapplicable, Inapplicable, Warning] "A `repnotify` variable is not replicated."
    reason: "`ReplicatedEvent` is called only when a new value arrives."
    wrong: "var repnotify int Watts;"
    right: "var repnotify int Watts;\n\nreplication\n{\n    if (True)\n        Watts;\n}";

    // Packages and objects

    UnknownObject "unknown-object" [Error, Error, Warning] "An object literal names nothing."
    reason: "In the defaults, and in UE3's code, the build goes on and the value is `None`, so there it is a warning. An object of a package that is not given is not checked."
    wrong: "#exec AUDIO IMPORT FILE=Sounds\\Click.wav NAME=Click\n\nfunction Object Get()\n{\n    return Sound'Mod.Clikc';\n}"
    right: "#exec AUDIO IMPORT FILE=Sounds\\Click.wav NAME=Click\n\nfunction Object Get()\n{\n    return Sound'Mod.Click';\n}";

    ObjectClassMismatch "object-class-mismatch" [Error, Error, Warning] "An object is not of the class that is written before it."
    reason: "The compiler looks only for objects of that class and its subclasses, so it does not find this one."
    wrong: "#exec AUDIO IMPORT FILE=Sounds\\Click.wav NAME=Click\n\nfunction Object Get()\n{\n    return Music'Mod.Click';\n}"
    right: "#exec AUDIO IMPORT FILE=Sounds\\Click.wav NAME=Click\n\nfunction Object Get()\n{\n    return Sound'Mod.Click';\n}";

    WrongPackage "wrong-package" [Warning, Error, Warning] "A class or an object is not in the package or group that is written before it."
    reason: "UE1 finds it by its last name if it is loaded. Later compilers do not."
    wrong: "#exec AUDIO IMPORT FILE=Sounds\\Click.wav NAME=Click GROUP=Keys\n\nfunction Object Get()\n{\n    return Sound'Mod.Doors.Click';\n}"
    right: "#exec AUDIO IMPORT FILE=Sounds\\Click.wav NAME=Click GROUP=Keys\n\nfunction Object Get()\n{\n    return Sound'Mod.Keys.Click';\n}";

    PackageOrder "package-order" [Error, Error, Error] "A class is in a package that the build has not loaded yet."
    reason: "Packages are built in the order of the game's `EditPackages` lines, and each sees only those before it. In the defaults it is a warning, and so is a package that is not listed."
    wrong: "// The game lists Mod, and then Shades.\nvar Shade Cover;"
    right: "// The game lists Mod, and then Shades.\nvar Object Cover;";

    MissingFile "missing-file" [Warning, Warning, Inapplicable] "An `#exec` line reads a file that is not in its folder."
    reason: "The path starts at the package's folder. The object is not made. Nothing is reported if the whole folder is missing, as it often is in a copy of a mod."
    wrong: "// Mod\\Sounds holds Click.wav.\n#exec AUDIO IMPORT FILE=Sounds\\Clikc.wav NAME=Click"
    right: "// Mod\\Sounds holds Click.wav.\n#exec AUDIO IMPORT FILE=Sounds\\Click.wav NAME=Click";

    UnreadablePackage "unreadable-package" [Note, Note, Note] "A package that an object literal names cannot be read."
    reason: "It is cut short, damaged or encrypted, or its game has a layout of its own. Its objects are not checked."
    wrong: "// The game's Cut.upk is cut short.\nfunction Object Get()\n{\n    return Sound'Cut.Click';\n}"
    right: "function Object Get()\n{\n    return None;\n}";
}
