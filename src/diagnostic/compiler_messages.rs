//! The messages of the games' compilers, each with the codes that report its causes.

use super::Code::{self, *};

/// In a pattern, `*` stands for any text. The codes come with the most usual cause first.
#[rustfmt::skip]
const MESSAGES: &[(&str, &[Code])] = &[
    ("obscures", &[HiddenMember]),
    ("conflicts with previously defined field", &[HiddenMember]),
    ("conflicts with interface", &[InterfaceMismatch]),
    ("conflicts with", &[DuplicateMember]),
    ("unreferenced local variable", &[UnusedLocal]),
    ("unused local variable", &[UnreadValue]),
    ("used before assigned", &[UnassignedLocal, AccessedNone]),
    ("missing return value", &[MissingReturn, IncompleteReturn]),
    ("deprecated property", &[DeprecatedVariable]),
    ("end in a digit", &[ClassNameDigit]),
    ("missing function", &[UnknownFunction]),
    ("missing 'function'", &[MissingKeyword, UnexpectedToken]),
    ("bad class definition", &[RemovedSyntax, MissingClassHeader, MisspelledKeyword, MissingParent]),
    ("superclass * not found", &[UnknownType, PackageOrder]),
    ("failed to find dependson", &[UnknownType]),
    ("class name mismatch", &[ClassNameMismatch]),
    ("need to specify config file", &[MissingConfigFile]),
    ("keyword is no longer required", &[RemovedSyntax]),
    ("keywords are no longer used", &[RemovedSyntax]),
    ("unexpected end of file", &[MissingBrace]),
    ("unexpected 'defaultproperties'", &[JoinedComments, MissingBrace, UnterminatedComment]),
    ("unexpected '}'", &[UnmatchedBrace]),
    ("unexpected ';'", &[SemicolonAfterState]),
    ("unexpected '.' following", &[UnknownVariable, UnknownMember]),
    ("unexpected '", &[UnexpectedToken, UnmatchedBrace]),
    ("type mismatch in 'if'", &[TypeMismatch, AssignmentInExpression]),
    ("type mismatch", &[TypeMismatch, OperatorMismatch, UnrelatedObjectLiteral]),
    ("array mismatch", &[TypeMismatch]),
    ("not boolean arrays", &[TypeMismatch]),
    ("const mismatch", &[ConstAssignment]),
    ("can't assign const", &[ConstAssignment]),
    ("bad or missing parameter", &[ArgumentCount, SkippedArgument, UnknownVariable]),
    ("bad ',' or missing ')'", &[ArgumentCount, UnclosedBracket]),
    ("bad command or expression", &[UnknownFunction, UnknownVariable, UnexpectedToken]),
    ("bad or missing expression", &[UnknownVariable, UnexpectedToken, UnknownFunction, TypeMismatch]),
    ("bad or missing array size", &[EmptyArraySize, VariableArraySize, NonPositiveArraySize, HugeStaticArray]),
    ("type is incompat", &[OperatorMismatch]),
    ("comparison will always", &[FixedComparison]),
    ("missing '(' in 'if'", &[UnexpectedToken, AssignmentInExpression]),
    ("missing '(' in", &[UnexpectedToken, UnknownModifier, ArrayMethodArguments]),
    ("in editable member variable", &[LaterSyntax]),
    ("compilesecondpass", &[UnexpectedToken, UnknownType]),
    ("missing ')' in", &[UnclosedBracket, UnknownVariable]),
    ("missing ':' in 'default", &[MisplacedCase]),
    ("missing ';' before", &[MissingSemicolon, UnknownVariable, UnknownMember]),
    ("missing '>' in 'class limitor'", &[JoinedAngleBrackets]),
    ("missing variable name", &[UnexpectedToken]),
    ("missing closing parenthesis", &[UnclosedDefault]),
    ("'else* is not allowed here", &[UnexpectedToken, UnmatchedBrace]),
    ("'class' is not allowed here", &[MisplacedCase, MisplacedDeclaration]),
    ("is not allowed here", &[MisplacedDeclaration]),
    ("can only be declared in", &[MisplacedDeclaration]),
    ("only allowed at class scope", &[MisplacedDeclaration]),
    ("already has a replication definition", &[ReplicatedTwice]),
    ("in replication definition", &[ForeignReplication]),
    ("is not a class name", &[UnknownType, ClassLimitIsVariable]),
    ("can't find class", &[UnknownType, PackageOrder, UnknownObject]),
    ("can't find file", &[MissingFile]),
    ("import texture * failed", &[MissingFile]),
    ("failed factoring", &[MissingFile]),
    ("bad mesh", &[MissingFile]),
    ("missing meshmap", &[MissingFile]),
    ("could not load existing package", &[UnreadablePackage]),
    ("unresolved reference", &[UnknownObject, UnknownType]),
    ("failed to find object", &[UnknownObject]),
    ("using a non-qualified name", &[WrongPackage]),
    ("unterminated string", &[UnterminatedString]),
    ("illegal character in name", &[InvalidNameCharacter, UnterminatedName]),
    ("begin object: name * redefined", &[DuplicateSubobject]),
    ("begin object: missing class", &[UnknownType]),
    ("redundant data", &[DuplicateKey]),
    ("unknown property in defaults", &[UnknownProperty]),
    ("invalid property value in defaults", &[InvalidDefault]),
    ("importtext failed", &[InvalidDefault]),
    ("unable to parse parameter value", &[InvalidDefault]),
    ("property is config", &[ConfigInDefaults]),
    ("'config' with object variables", &[ConfigObject]),
    ("arraycount argument is not an array", &[ArrayCountArgument]),
    ("nameof argument is not an identifier", &[TypeMismatch]),
    ("map are not supported", &[Unreal227Syntax]),
    ("differs from original", &[OverrideMismatch]),
    ("differ from original", &[OverrideMismatch]),
    ("too many parameters", &[TooManyParameters]),
    ("operator definition", &[InvalidOperator, UnexpectedToken]),
    ("operator must have", &[InvalidOperator]),
    ("bad function definition", &[UnknownType]),
    ("call instance functions", &[InstanceInStatic]),
    ("only access default values", &[InstanceInStatic]),
    ("singular function within a singular", &[SingularCall]),
    ("unknown function", &[UnknownFunction]),
    ("unknown member", &[UnknownMember, UnknownProperty]),
    ("unknown macro", &[UnknownMacro, MissingMacros]),
    ("unterminated macro name", &[UnexpectedToken, InvalidMacro]),
    ("attempting to parse macro parameter", &[UnclosedBracket]),
    ("mismatches delegate", &[DelegateMismatch]),
    ("delegate assignment failed", &[DelegateMismatch, UnknownFunction]),
    ("already defined", &[DuplicateLocal, DuplicateMember]),
    ("expression has no effect", &[NoEffect, ParenthesizedIndex, HiddenFunction]),
    ("unrecognized member", &[UnknownMember]),
    ("unrecognized type", &[UnknownType, UnknownModifier]),
    ("bool arrays are not allowed", &[StaticBoolArray]),
    ("variable is too large", &[OversizedMember]),
    ("arrays within arrays", &[NestedArray]),
    ("static arrays of dynamic arrays", &[SizedDynamicArray]),
    ("expecting 'var'", &[MissingKeyword]),
    ("expecting state, got function", &[StateNamedLikeFunction]),
    ("'ignores': * is not a function", &[UnknownFunction]),
    ("call on a dynamic array", &[UnknownMember, LaterArrayMethod]),
    ("will always fail", &[ImpossibleCast]),
    ("cast from * is unnec", &[NeedlessCast]),
    ("no need to cast", &[NeedlessCast]),
    ("can't convert", &[ImpossibleCast]),
    ("iterator expression is required", &[MisplacedIterator]),
    ("'repretry' is only allowed", &[MisplacedModifier]),
    ("only has meaning for native", &[MisplacedModifier]),
    ("accessed none", &[AccessedNone]),
    ("runaway loop", &[EndlessLoop]),
    ("infinite script recursion", &[EndlessRecursion]),
];

impl Code {
    /// The codes for a message of a game's compiler, the likeliest first. The text may be a whole line
    /// of the log.
    ///
    /// ```
    /// use unrealscript::Code;
    ///
    /// let codes = Code::for_compiler_message("Lamp.uc(4) : Error, Bool arrays are not allowed");
    /// assert_eq!(codes, [Code::StaticBoolArray]);
    /// ```
    pub fn for_compiler_message(message: &str) -> Vec<Self> {
        let message = Vec::from_iter(message.split_whitespace()).join(" ").to_lowercase();
        let fits = |pattern: &str| {
            pattern
                .split('*')
                .try_fold(&*message, |rest, part| Some(rest.split_once(part)?.1))
                .is_some()
        };
        let fitting = MESSAGES.iter().filter(|(pattern, _)| fits(pattern));
        fitting
            .max_by_key(|(pattern, _)| pattern.len())
            .map_or(Vec::new(), |(_, codes)| codes.to_vec())
    }
}
