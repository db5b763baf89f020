//! Each rule's hits and near misses, beyond the two examples that every code has.

use unrealscript::Dialect::{self, Ue1, Ue2, Ue3};

use crate::{NONE, codes, codes_of, defaults, parser, project, strict_codes};

const MEMBERS: &str = "enum EMode { MODE_Off, MODE_On }; const Two = 2; struct Row { var int Length; var int Pair[2]; var array<int> Cells; var EMode Mode; };
var EMode Mode; var int Count, Pair[Two]; var array<int> List; var array<Row> Rows; var Row One;\n";

/// Each of `hits` gets the code once, and none of `misses` gets any.
fn assert_rule(
    dialect: Dialect,
    code: &str,
    wrap: fn(&str) -> String,
    hits: &[&str],
    misses: &[&str],
) {
    for hit in hits {
        assert_eq!(codes(dialect, &wrap(hit)), [code], "{hit}");
    }
    for miss in misses {
        assert_eq!(codes(dialect, &wrap(miss)), NONE, "{miss}");
    }
}

fn in_code(code: &str) -> String {
    format!("{MEMBERS}function F(int N) {{ {code} }}")
}

fn in_defaults(lines: &str) -> String {
    format!("{MEMBERS}{}", defaults(lines))
}

fn in_class(declarations: &str) -> String {
    format!("{MEMBERS}{declarations}")
}

#[test]
fn numbers_that_mean_something_else() {
    let number = |text: &str| in_code(&format!("N = {text};"));
    assert_rule(
        Ue2,
        "signed-exponent",
        number,
        &["1.5e-2", "1.5E+9f", "1e-3"],
        &["1.5e2", "0x1e-2", "1.5 - 2"],
    );
    assert_rule(Ue2, "exponent-without-dot", number, &["1e3"], &["1.e3", "0x1e3"]);
    assert_rule(
        Ue2,
        "ignored-number-suffix",
        number,
        &["12ab", "1.a", "0.25.f", "25cx"],
        &["1.f", "3f", "2.5F", "0xFF"],
    );
    assert_rule(Ue2, "accidental-octal", number, &["017x"], &["010", "0x17"]);
    assert_rule(
        Ue2,
        "number-out-of-range",
        number,
        &["2147483648", "0x100000000", "1.0e39"],
        &["2147483647", "-2147483648", "0xFFFFFFFF"],
    );
    assert_rule(
        Ue2,
        "signed-exponent",
        in_class,
        &["const Tiny = 1.5e-2;"],
        &[&defaults("X=1.5e-2\nY=1e3")],
    );
}

#[test]
fn strings_names_and_components() {
    assert_rule(Ue2, "ineffective-escape", in_code, &[r#"Log("a\n");"#], &[r#"Log("a\\n");"#]);
    assert_eq!(codes(Ue3, &in_code(r#"Log("a\n");"#)), NONE);
    assert_rule(
        Ue3,
        "invalid-name-character",
        in_code,
        &["local name Tag; Tag = 'a.b';"],
        &["local name Tag; Tag = 'a b-c';", "local Object Hum; Hum = Sound'a.b';"],
    );
    let hits = [
        "V = vect(N, 0, 0);",
        "V = rot(0, -Count, 0);",
        "V = vect(F(1), 0, 0);",
        "V = vect(Unseen, 0, 0);",
    ];
    assert_rule(
        Ue3,
        "non-literal-component",
        in_code,
        &hits,
        &["V = vect(Two, 0, 0);", "V = vect(0, 0, 1) * N;"],
    );
    assert_rule(
        Ue3,
        "self-in-static",
        in_class,
        &["function static F() { G(Self); }"],
        &["static function F(); function G() { H(Self); }"],
    );
}

#[test]
fn enum_declarations() {
    let values = |count: usize| {
        format!("enum EKey {{ {} }};", (0..count).map(|n| format!("K_{n},")).collect::<String>())
    };
    assert_rule(Ue3, "too-many-enum-values", in_class, &[&values(256)], &[&values(255)]);
    let long = |length: usize| format!("enum EKey {{ {} }};", "K".repeat(length));
    assert_rule(Ue2, "long-enum-value", in_class, &[&long(64)], &[&long(63)]);
    let hits = [
        "var int emode;",
        "function Count();",
        "struct Two { var int A; };",
        "struct S { var int A, a; };",
        "state S { function F(); function F(); }",
    ];
    let misses = [
        "var int MODE_Off;",
        "enum EOther { MODE_Off };",
        "function F(); state S { function F(); }",
        "operator(20) int + (Row A, int B); operator(20) int + (int A, Row B);",
    ];
    assert_rule(Ue3, "duplicate-member", in_class, &hits, &misses);
}

#[test]
fn enums_before_ue3() {
    let hits = [
        "var int A[MODE_MAX];",
        "const Most = MODE_MAX;",
        "function F() { G(EMode.MODE_MAX); }",
        &defaults("Mode=MODE_MAX"),
    ];
    assert_rule(
        Ue2,
        "implicit-max-before-ue3",
        in_class,
        &hits,
        &["const MODE_MAX = 2; var int A[MODE_MAX];", "var int A[OTHER_MAX];"],
    );
    assert_rule(
        Ue2,
        "enum-count-as-size",
        in_class,
        &["function F() { local int A[EMode.EnumCount]; A[0] = 1; }"],
        &["function F() { G(EMode.EnumCount); }"],
    );
    assert!(hits.iter().all(|hit| codes(Ue3, &in_class(hit)).is_empty()));
}

#[test]
fn enum_values_in_use() {
    let misses = ["G(GetEnum(enum'EMode', 1));", "G(GetEnum(enum'EMode', N));"];
    assert_rule(
        Ue2,
        "get-enum-out-of-range",
        in_code,
        &["G(GetEnum(enum'EMode', Two));", "G(GetEnum(enum'EMode', -1));"],
        &misses,
    );
    assert_eq!(codes(Ue2, &in_code("G(GetEnum(enum'EUnseen', 9));")), ["missing-classes"]);
    let hits = [
        "Mode = MODE_Of;",
        "if (Rows[N].Mode != MODE_Onn);",
        "switch (Mode) { case MODE_Of: }",
        "N = EMode.MODE_Onn;",
    ];
    assert_rule(
        Ue3,
        "unknown-enum-value",
        in_code,
        &hits,
        &[
            "Mode = mode_on;",
            "Mode = MODE_MAX;",
            "Count = MODE_Of;",
            "N = EMode.MODE_On;",
            "N = EMode.MODE_MAX;",
        ],
    );
    // The local hides the enum, so the word is no value of that.
    assert_eq!(codes(Ue3, &in_code("local Row EMode; N = EMode.MODE_Of;")), ["unknown-member"]);
    let hits = ["Mode=Lit", "One=(Mode=MODE_Dim)", "Rows.Add((Mode=MODE_Dim))"];
    assert_rule(
        Ue3,
        "unknown-enum-value",
        in_defaults,
        &hits,
        &["Mode=mode_on", "Mode=1", "Mode=Two", "Unseen=MODE_Dim"],
    );
    assert_eq!(
        codes(
            Ue3,
            "class Lamp extends Unseen; enum E { M_Off }; var E Mode; function F() { Mode = M_Of; }"
        ),
        ["missing-classes"]
    );
}

#[test]
fn rules_that_are_off_until_asked_for() {
    let cases = [
        (Ue3, in_code("G(string(Mode));"), "enum-to-string"),
        (Ue3, in_code("G(string(MODE_On));"), "enum-to-string"),
        (Ue3, in_class("enum EKey { K_A, J_B };"), "enum-value-convention"),
        (Ue3, in_class(&format!("enum EKey {{ K_{} }};", "A".repeat(70))), "long-enum-value"),
        (Ue1, in_code("List[N] = 1;"), "ue1-array-access"),
        (Ue1, in_code("Count = N > 0 ? 1 : 2;"), "later-syntax"),
        (Ue1, in_class("enum noexport EKey { K_A };"), "enum-modifier"),
    ];
    for (dialect, text, code) in cases {
        assert_eq!(
            (codes(dialect, &text), strict_codes(dialect, &text)),
            (vec![], vec![code]),
            "{text}"
        );
    }
    assert_eq!(strict_codes(Ue2, &in_code("G(string(Count)); List[N] = Pair[N];")), NONE);
    let family = [
        "class A; var int Watts; function F();",
        "class B extends A; enum EX { X_A }; const Watts = 1; function F();",
    ];
    assert_eq!(
        codes_of(&project(parser(Ue3).levels(unrealscript::Levels::new().strict(true)), &family)),
        ["hidden-member"]
    );
}

#[test]
fn what_unreal_227_allows_is_not_reported_in_its_code() {
    let text = in_code("List.Remove(0);");
    assert_eq!(codes(Ue1, &text), ["array-method-arguments"]);
    assert_eq!(codes_of(&project(parser(Ue1), &[&text, "class B; const Both = {1 | 2};"])), NONE);
}

#[test]
fn dynamic_arrays_in_code() {
    let hits = [
        "List.Length += 1;",
        "List.length--;",
        "++Rows[0].Cells.Length;",
        "local array<int> L; L.Length -= N;",
        "default.List.Length++;",
        "Lamp(Outer).List.Length++;",
    ];
    let misses = [
        "List.Length = N + 1;",
        "One.Length += 1;",
        "Rows[0].Length++;",
        "Unseen.Length++;",
        "Unseen(Outer).List.Length++;",
        "local Row List; List.Length++;",
    ];
    assert_rule(Ue2, "length-compound-assignment", in_code, &hits, &misses);
    let hits = ["List.Insert(0);", "Self.List.Remove(0, 1, 2);", "One.Cells.Remove();"];
    assert_rule(
        Ue2,
        "array-method-arguments",
        in_code,
        &hits,
        &["List.Insert(0, 1);", "Unseen.Remove(0);"],
    );
    // An element is no array, so the method's arguments are not looked at.
    assert_eq!(codes(Ue2, &in_code("Rows[0].Remove(0);")), ["unknown-function"]);
    assert_rule(
        Ue2,
        "dynamic-bool-array",
        in_code,
        &["local array<bool> L; N = L.Length;"],
        &["local array<byte> L; N = L.Length;"],
    );
    assert_eq!(codes(Ue3, "var array<bool> L;"), NONE);
}

#[test]
fn static_sizes_and_indexes() {
    assert_rule(
        Ue3,
        "non-positive-array-size",
        in_class,
        &["var int A[-1];", "const Z = 0; var int A[Z];", "function F(int A[0]);"],
        &["var int A[1];"],
    );
    let hits = [
        "var int A[Count];",
        "function F(int N) { local int A[N]; A[0] = 1; }",
        "struct S { var int N; var int A[N]; };",
    ];
    assert_rule(
        Ue3,
        "variable-array-size",
        in_class,
        &hits,
        &["var int A[Unseen];", "function F() { const Count = 2; local int A[Count]; A[0] = 1; }"],
    );
    let hits = [
        "Pair[2] = 1;",
        "N = Pair[-1];",
        "N = Pair[Two];",
        "N = Rows[N].Pair[2];",
        "local int L[3]; L[3] = 1;",
        "N = class'Lamp'.default.Pair[2];",
        "N = class<Lamp>(Class).default.Pair[2];",
        "N = (Lamp(Outer)).Rows[0].Pair[2];",
        "N = Pair[EMode.MODE_MAX];",
        "N = Pair[EMode.EnumCount];",
        "N = Pair[ArrayCount(Pair)];",
    ];
    let misses = [
        "Pair[1] = 1;",
        "List[9] = 1;",
        "N = Pair[Count];",
        "N = Pair[EMode.MODE_On];",
        "local int Pair[9]; Pair[8] = 1;",
        "local int Two; N = Pair[Two];",
    ];
    assert_rule(Ue3, "index-out-of-bounds", in_code, &hits, &misses);
    assert_rule(
        Ue3,
        "index-out-of-bounds",
        in_defaults,
        &["Pair(2)=1", "Pair[MODE_MAX]=1", "One=(Pair[2]=1)"],
        &["Pair(MODE_On)=1", "List(9)=1"],
    );
}

#[test]
fn a_function_that_is_named_like_a_class_is_no_cast() {
    let text =
        in_class("function Shade Lamp(int N) { if (N > 0) Lamp(N).Pair[2] = 1; return None; }");
    assert_eq!(codes_of(&project(parser(Ue3), &[&text, "class Shade; var int Pair[3];"])), NONE);
}

#[test]
fn a_class_limit_that_is_a_variable() {
    let with =
        |text: &str, class: &str| codes_of(&project(parser(Ue2), &[text, "class Actor;", class]));
    let text = "var class<Actor> Kind; var array<class<Kind> > Kinds;";
    assert_eq!(with(text, "class Pawn;"), ["class-limit-is-variable"]);
    assert_eq!(with(text, "class Kind;"), NONE);
    // These two may name a class that is not given.
    for text in [
        "var Actor Kind; var array<class<Kind> > K;",
        "var class<Pawn> Pawn; var array<class<Pawn> > K;",
    ] {
        assert_eq!(with(text, "class Other;"), ["missing-classes"], "{text}");
    }
}

#[test]
fn keys_set_twice() {
    let hits = [
        "Count=1\ncount=2",
        "List(1)=1\nList[01]=2",
        "One=(Length=1)\nOne=(Length=2)",
        "Begin Object Name=A\nX=1\nX=2\nEnd Object",
    ];
    let misses = [
        "List(0)=1\nList(1)=2",
        "One=(Length=1)\nOne=(Mode=MODE_On)",
        "List(0)=1\nList.Empty\nList(0)=2",
        "X=1\nBegin Object Name=A\nX=2\nEnd Object",
    ];
    assert_rule(Ue3, "duplicate-key", in_defaults, &hits, &misses);
}

#[test]
fn declarations_that_contain_themselves() {
    assert_eq!(
        codes(Ue3, "struct A { var B Bs[2]; }; struct B { var A Inner; };"),
        ["recursive-struct"; 2]
    );
    assert_eq!(codes(Ue3, "struct A { var array<B> Bs; }; struct B { var A Inner; };"), NONE);
    let ring =
        project(parser(Ue3), &["class A extends B;", "class B extends A;", "class C extends A;"]);
    assert_eq!(codes_of(&ring), ["cyclic-inheritance"; 2]);
}

#[test]
fn a_comment_silences_one_code_on_one_line() {
    let cases: [(&str, usize); 6] = [
        ("const A = 1e3; // uscript: allow(exponent-without-dot)\nconst B = 1e3;", 1),
        ("// uscript: allow(signed-exponent, exponent-without-dot)\nconst A = 1e3;", 0),
        ("const A = 1e3; /* uscript: allow(exponent-without-dot) */", 0),
        ("const A = 1e3; // uscript: allow(signed-exponent)", 1),
        ("// uscript: allow(exponent-without-dot)\n\nconst A = 1e3;", 1),
        ("const A = 1e3; const B = \"// uscript: allow(exponent-without-dot)\";", 1),
    ];
    for (text, count) in cases {
        assert_eq!(codes(Ue3, text), vec!["exponent-without-dot"; count], "{text}");
    }
}
