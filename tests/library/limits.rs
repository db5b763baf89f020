//! Input past each limit, and just inside it, on a stack of 2 MiB.

use unrealscript::ast::Tree;
use unrealscript::{Checker, Diagnostic, Includes, Parser, Source, limits};

use crate::{HEADER, NONE, codes_of, defaults, invariants};

const MANY: usize = 200_000;

/// Parses, checks, prints, serialises, renders, clones and drops, and gives the codes.
fn survive(parser: Parser, body: String) -> Vec<&'static str> {
    let work = move || {
        let parsed = parser.file(format!("{HEADER}{body}"));
        let copy = parsed.tree().clone();
        assert!(
            copy == *parsed.tree() && !copy.outline().is_empty() && !format!("{copy:?}").is_empty()
        );
        #[cfg(feature = "serde")]
        serde_json::to_string(&copy).unwrap();
        let diagnostics: Vec<Diagnostic> =
            Checker::new(parser).check([parsed.source()]).diagnostics().collect();
        invariants::check_diagnostics(&diagnostics).unwrap();
        assert!(diagnostics.iter().all(|found| invariants::render(found).len() < 4096));
        diagnostics.iter().map(|found| found.code().as_str()).collect()
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap()
}

fn code(statements: String) -> String {
    format!("function F()\n{{\n{statements}\n}}\n")
}

fn nestings(depth: usize) -> Vec<String> {
    let nest = |open: &str, middle: &str, close: &str| {
        [open.repeat(depth), middle.to_owned(), close.repeat(depth)].concat()
    };
    vec![
        code(format!("A = {};", nest("(", "1", ")"))),
        code(format!("A = {};", nest("F(", "1", ")"))),
        code(format!("A = {};", nest("B[", "1", "]"))),
        code(format!("A = {};", nest("!", "B", ""))),
        code(format!("A = {};", nest("new ", "B", ""))),
        code(format!("A = {};", nest("B ? 1 : ", "2", ""))),
        code(nest("{", "", "}")),
        code(nest("if (A) ", "F();", "")),
        code(nest("for (I = 0; I < 1; I++) ", "F();", "")),
        code(nest("switch (A) { ", "", "}")),
        nest("struct S { ", "", "};"),
        defaults(&format!("A={}", nest("(B=", "1", ")"))),
        defaults(&nest("Begin Object Name=A\n", "", "End Object\n")),
    ]
}

#[test]
fn nesting_up_to_the_limit_is_read() {
    for text in nestings(limits::NESTING) {
        assert_eq!(survive(Parser::new(), text.clone()), NONE, "{}", &text[..40]);
    }
}

#[test]
fn deeper_nesting_is_one_error() {
    for text in nestings(MANY / 10) {
        survive(Parser::new(), text.clone());
        let parsed = Parser::new().file(format!("{HEADER}{text}"));
        let errors = parsed.diagnostics().iter().filter(|found| found.is_error());
        let codes: Vec<&str> = errors.map(|error| error.code().as_str()).collect();
        assert_eq!(codes, ["limit-exceeded"], "{}", &text[..40]);
    }
    assert_eq!(
        survive(Parser::new(), code(format!("A = {}1{};", "(".repeat(MANY), ")".repeat(MANY)))),
        ["limit-exceeded"]
    );
    assert_eq!(survive(Parser::new(), code("{".repeat(MANY))), ["limit-exceeded"]);
}

/// These take the most stack for each level. Without optimisation they are refused before the limit.
#[test]
fn declarations_inside_types_and_code_never_overflow_the_stack() {
    let cycles = [
        ("var struct S { ", "} A;"),
        ("function F(struct S { ", "} A);"),
        ("function F() { local struct S { ", "} A; }"),
        ("const array<struct S { ", "}> A;"),
        ("function F() { ", "}"),
    ];
    for (open, close) in cycles {
        let nest = |depth: usize| survive(Parser::new(), open.repeat(depth) + &close.repeat(depth));
        assert!(!nest(8).contains(&"limit-exceeded"), "{open}");
        for depth in [limits::NESTING + 2, 200] {
            assert!(nest(depth).contains(&"limit-exceeded"), "{open}");
        }
    }
}

#[test]
fn a_chain_may_be_as_long_as_the_limit_at_any_depth() {
    for link in [" + 1", ".B", "[0]", "++"] {
        let chain = |length: usize| {
            format!("{}A = B{};", "if (A) ".repeat(limits::NESTING - 2), link.repeat(length))
        };
        assert_eq!(survive(Parser::new(), code(chain(limits::CHAIN))), NONE, "{link}");
        assert_eq!(survive(Parser::new(), code(chain(MANY))), ["limit-exceeded"], "{link}");
    }
}

#[test]
fn a_chain_of_else_if_has_no_limit() {
    assert_eq!(survive(Parser::new(), code("if (A) G(); else ".repeat(5000) + "G();")), NONE);
}

#[test]
fn macros_that_never_end_are_one_error() {
    let doubling: String = (1..60).map(|n| format!("`define M{n} `M{0} `M{0}\n", n - 1)).collect();
    let filler = "x".repeat(4000);
    for text in ["`define A `A `A\n`A".to_owned(), format!("`define M0 {filler}\n{doubling}`M59")] {
        assert_eq!(survive(Parser::new(), text), ["limit-exceeded"]);
    }
}

#[test]
fn a_file_that_includes_itself_is_one_error() {
    struct Itself(Source);

    impl Includes for Itself {
        fn find(&self, _: &Source, _: &str) -> Option<Source> {
            Some(self.0.clone())
        }
    }

    let text = "`include(Loop.uci)\n`include(Loop.uci)";
    assert_eq!(
        survive(Parser::new().includes(Itself(text.into())), "`include(Loop.uci)".to_owned()),
        ["limit-exceeded"]
    );
}

/// This checks only the reports. The row "repeated damage" of `cargo bench --bench command` times
/// such input, and fails if the time grows faster than the input.
#[test]
fn repeated_damage_is_reported_by_its_first_cause() {
    let cases = [
        (format!("var {};", "\\\" ".repeat(MANY)), "unterminated-string"),
        (format!("cpptext {{ {}", "\\\" ".repeat(MANY)), "missing-brace"),
        (format!("`define A {}\n`A", "\\\" ".repeat(MANY)), "unterminated-string"),
        (defaults(&format!("? {}", "\\\" ".repeat(MANY))), "ignored-defaults-text"),
        ("`define A /* \n".repeat(MANY), "unterminated-comment"),
        ("function F()\n struct S{ ? ".repeat(MANY / 10), "missing-semicolon"),
    ];
    for (text, first) in cases {
        assert_eq!(survive(Parser::new(), text.clone())[0], first, "{}", &text[..40]);
    }
}

#[test]
fn an_error_on_a_huge_line_has_a_short_report() {
    let padding = "é".repeat(1 << 19);
    assert_eq!(
        survive(Parser::new(), code(format!("F(/*{padding}*/ 1 /*{padding}*/;"))),
        ["unclosed-bracket"]
    );
}

#[test]
fn a_file_reports_only_so_many_and_errors_first() {
    let codes = survive(Parser::new(), code("A = 1e3;\n".repeat(500) + "A = ;"));
    assert_eq!(codes.len(), limits::REPORTS + 1);
    assert_eq!(codes[limits::REPORTS - 1..], ["unexpected-token", "limit-exceeded"]);
}

#[test]
fn a_huge_file_or_index_is_one_error() {
    let parsed = Parser::new().file(" ".repeat(limits::FILE_SIZE + 1));
    assert_eq!(
        parsed.diagnostics().iter().map(|found| found.code().as_str()).collect::<Vec<_>>(),
        ["limit-exceeded"]
    );
    assert_eq!(survive(Parser::new(), defaults("A(65535)=1\nA(4294967297)=1")), ["limit-exceeded"]);
}

#[test]
fn a_long_word_or_type_is_one_error() {
    let word = |length: usize| survive(Parser::new(), format!("var int {};", "A".repeat(length)));
    let path =
        |parts: usize| survive(Parser::new(), format!("var {} B;", vec!["A"; parts].join(".")));
    assert_eq!([word(limits::WORD), path(limits::NESTING)], [&NONE[..], &["missing-classes"]]);
    assert_eq!([word(limits::WORD + 1), path(limits::NESTING + 1)], [["limit-exceeded"]; 2]);
}

#[test]
fn the_names_of_one_declaration_share_their_type() {
    let project =
        Checker::default().check([format!("{HEADER}var map<A, B> X, Y[2]; var map<A, B> Z;")]);
    let ty = |name| project.model().class("Lamp").unwrap().var(name).unwrap().element_type();
    assert_eq!([std::ptr::eq(ty("X"), ty("Y")), std::ptr::eq(ty("X"), ty("Z"))], [true, false]);
}

#[test]
fn contents_that_take_too_many_steps_are_unknown() {
    let length = |lines: String| {
        let text = format!(
            "{HEADER}struct S {{ var array<int> M; }}; var array<S> L;{}",
            defaults(&lines)
        );
        let project = Checker::default().check([text]);
        project.model().class("Lamp").unwrap().var("L").unwrap().contents().map(|array| array.len())
    };
    let padded =
        |rows: usize| (0..rows).map(|row| format!("L({row})=(M[65535]=1)\n")).collect::<String>();
    assert_eq!([length(padded(2)), length(padded(MANY / 10))], [Some(2), None]);
    assert_eq!(length("L(65535)=()\nL.Replace((), (M[65535]=1))".to_owned()), None);
    assert_eq!(length("L(65535)=()\n".to_owned() + &"L.Remove((M=(1)))\n".repeat(MANY / 10)), None);
}

#[test]
fn control_characters_are_never_rendered() {
    assert_eq!(
        survive(Parser::new(), "const A = '\x1B[2J\u{9B}'; // \x07\u{202E}\n".to_owned()),
        ["invalid-name-character"]
    );
}

#[test]
fn an_array_as_large_as_real_ones_has_its_contents() {
    let lines: String =
        (0..74_275).map(|index| format!("Rows({index})=(A={index},B=2,C=3)\n")).collect();
    let class = format!(
        "struct Row {{ var int A, B, C; }}; var array<Row> Rows;{}",
        crate::defaults(&lines)
    );
    let project = crate::project(Parser::new(), &[&class]);
    let rows = project.model().class("Lamp").unwrap().var("Rows").unwrap().contents().unwrap();
    assert_eq!(
        (project.diagnostics().count(), rows.get(74_274).to_string().as_str()),
        (0, "(A=74274, B=2, C=3)")
    );
}

#[test]
fn contents_far_down_a_chain_follow_a_change_at_its_top() {
    let top = |first: u32| {
        Source::new(
            "C0.uc",
            format!("class C0; var array<int> L;{}", crate::defaults(&format!("L(0)={first}"))),
        )
    };
    let class = |n: usize| {
        Source::new(
            format!("C{n}.uc"),
            format!("class C{n} extends C{};{}", n - 1, crate::defaults(&format!("L(1)={n}"))),
        )
    };
    let checker = Checker::default();
    let mut project = checker.check((1..100).map(class).chain([top(7)]));
    let contents = |project: &unrealscript::Project, name| {
        let class = project.model().class(name).unwrap();
        crate::arrays::shown(class.contents(class.var("L").unwrap()))
    };
    assert_eq!(
        ["C99", "C63", "C70"].map(|name| contents(&project, name)),
        ["7 99", "7 63", "7 70"]
    );
    project.update(checker.script(top(8)));
    assert_eq!(contents(&project, "C99"), "8 99");
}

#[test]
fn each_of_very_many_states_finds_its_label() {
    let states = (0..5000).map(|index| format!("state S{index} {{ K: goto 'L'; L: stop; }}\n"));
    let project = Checker::default().check([format!("class A;\n{}", states.collect::<String>())]);
    assert_eq!(project.diagnostics().count(), 0);
}

#[test]
fn an_operator_with_very_many_declarations_gets_no_false_error() {
    let structs = (0..300).map(|at| format!("struct S{at} {{ var int V; }};\n"));
    let operator =
        |at| format!("final operator(20) int + (S{at} A, S{at} B) {{ return A + B; }}\n");
    let members: String = structs.chain((0..300).map(operator)).collect();
    let project = Checker::default().check([format!("class Object;\n{members}")]);
    assert_eq!(codes_of(&project), ["limit-exceeded"]);
    assert!(!project.diagnostics().any(|found| found.is_error()));
}
