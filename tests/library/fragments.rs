//! Fragments alone, in a project, in a range of a document and at the start of a text.

use std::fmt::Debug;
use std::str::FromStr;

use unrealscript::Dialect::{Ue1, Ue2, Ue3};
use unrealscript::ast::{
    Const, Declaration, DefaultsEntry, Enum, Expr, File, Function, Literal, LiteralValue, Local,
    State, Statement, Struct, Tree, Type, Var,
};
use unrealscript::{
    Checked, Checker, Diagnostic, DialectOrigin, Error, Fragment, Levels, Parser, Source,
    apply_fixes,
};

use crate::{NONE, codes_of, fixtures, parser, project};

fn failure<T: FromStr<Err = Error> + Debug>(text: &str) -> &'static str {
    text.parse::<T>().unwrap_err().first().code().as_str()
}

fn codes<T: Fragment>(checked: &Checked<'_, T>) -> Vec<&'static str> {
    checked.diagnostics().iter().map(|found| found.code().as_str()).collect()
}

#[test]
fn parse_fails_on_every_error_that_the_text_shows() {
    let values = |count: usize| (0..count).map(|n| format!("V{n},")).collect::<String>();
    assert_eq!(format!("enum E {{ {} }};", values(255)).parse::<Enum>().unwrap().values.len(), 255);
    assert_eq!(failure::<Enum>(&format!("enum E {{ {} }};", values(300))), "too-many-enum-values");
    assert_eq!(failure::<Enum>("enum E { A, a };"), "duplicate-enum-value");
    assert_eq!(failure::<Type>("array<enum E { A, A }>"), "duplicate-enum-value");
    assert_eq!(failure::<Var>("var enum E { A, A } B;"), "duplicate-enum-value");
    assert_eq!(failure::<Var>("var int A, A;"), "duplicate-member");
    assert_eq!(failure::<Var>("var int A[0];"), "non-positive-array-size");
    assert_eq!(failure::<Local>("local int A[-1];"), "non-positive-array-size");
    assert_eq!(failure::<Statement>("local int N, A[N];"), "variable-array-size");
    assert_eq!(
        failure::<Struct>("struct S { const N = 0; var int A[N]; };"),
        "non-positive-array-size"
    );
    assert_eq!(failure::<Function>("function F(int A[0]);"), "non-positive-array-size");
    assert_eq!(failure::<State>("state S { function F(); function F(); }"), "duplicate-member");
    assert_eq!(failure::<Const>("const N;"), "const-without-value");
    assert_eq!(failure::<Declaration>("enum E { A, A };"), "duplicate-enum-value");
    assert_eq!(failure::<File>("class A; var int B[0];"), "non-positive-array-size");
}

#[test]
fn parse_takes_one_node_of_its_own_kind() {
    let message = |error: Error| error.to_string();
    assert_eq!(
        "var int A;".parse::<Function>().map_err(message).unwrap_err(),
        "expected a function, found `var`"
    );
    assert_eq!(
        "state S {} state T {}".parse::<State>().map_err(message).unwrap_err(),
        "expected nothing more, found `state`"
    );
    assert_eq!(
        "".parse::<Statement>().map_err(message).unwrap_err(),
        "expected a statement, found the end of the text"
    );
    assert_eq!(
        "simulated event Tick(float Delta) {};".parse::<Function>().unwrap().name.text,
        "Tick"
    );
    assert!(
        "function F() {};".parse::<Declaration>().is_ok()
            && "const A = 1;;".parse::<Const>().is_err()
    );
    let operator = "static final operator(20) int Plus(int A, int B) { return A Plus B; }";
    assert!(operator.parse::<Function>().is_ok() && operator.parse::<Declaration>().is_ok());
    let local = "local array<int> A, B;";
    assert_eq!(local.parse::<Local>().unwrap().declarators.len(), 2);
    assert!(matches!(local.parse(), Ok(Declaration::Local(_))));
    assert!(matches!(local.parse(), Ok(Statement::Local(_))));
}

#[test]
fn what_a_fragment_does_not_declare_is_unknown_and_no_error() {
    let text = "enum EGear { G_Low }; var EGear Gear; var int A[Count];\nfunction F() { Gear = G_Lw; B[9] = 1; }";
    let checked = Checker::new(parser(Ue3)).fragment::<Vec<Declaration>>(text);
    let class = checked.class();
    assert_eq!(codes(&checked), NONE);
    assert_eq!((class.name(), class.parent(), class.var("A").unwrap().size()), ("", None, None));
}

const LAMP: &str = "class Lamp extends Object;
const Bulbs = 3;
enum EMode { MODE_Off, MODE_On };
var EMode Mode; var int Watts[Bulbs]; var array<int> Levels;
static final operator(20) int Plus(int A, int B);
defaultproperties
{
Levels(0)=1
}";

#[test]
fn a_fragment_sees_the_members_and_operators_of_its_scope() {
    let project = project(parser(Ue3), &[LAMP]);
    let code = "local int Spare[Bulbs]; Watts[3] = 1 Plus 2; Mode = MODE_Onn;";
    let inside = project.fragment_in::<Vec<Statement>>("lamp", code).unwrap();
    assert_eq!(codes(&inside), ["index-out-of-bounds", "unknown-enum-value"]);
    assert_eq!(inside.class().var("Spare").unwrap().size(), Some(3));
    assert_eq!(inside.class().parent(), project.model().class("Lamp"));

    let beside = project.fragment::<Var>("var int A[Bulbs], B[EMode], C[class'Lamp'.const.Bulbs];");
    assert_eq!(
        beside.class().vars().map(|var| var.size()).collect::<Vec<_>>(),
        [None, Some(2), Some(3)]
    );
    assert!(project.fragment_in::<Expr>("Lantern", "1").is_none());
}

#[test]
fn lines_of_defaults_change_the_arrays_of_their_scope() {
    let project = project(parser(Ue3), &[LAMP]);
    let lines = "Levels.Add(5)\nWatts(3)=1\nMode=MODE_Dim\nMode=MODE_On";
    let checked = project.fragment_in::<Vec<DefaultsEntry>>("Lamp", lines).unwrap();
    assert_eq!(codes(&checked), ["index-out-of-bounds", "unknown-enum-value", "duplicate-key"]);
    let class = checked.class();
    let levels = class.contents(class.changed_arrays()[0]).unwrap();
    assert_eq!(levels.elements(), [LiteralValue::Int(1).into(), LiteralValue::Int(5).into()]);
}

#[test]
fn a_fragment_hides_its_scope_and_leaves_the_project_alone() {
    let project = project(parser(Ue3).levels(Levels::new().strict(true)), &[LAMP]);
    let text = "const Bulbs = 7; enum EOwn { O_A }; var int A[Bulbs];";
    let members = project.fragment_in::<Vec<Declaration>>("Lamp", text).unwrap();
    assert_eq!(
        (codes(&members), members.class().var("A").unwrap().size()),
        (vec!["hidden-member"], Some(7))
    );
    assert_eq!(codes(&project.fragment_in::<Local>("Lamp", "local int Watts;").unwrap()), NONE);
    assert!(project.model().class("Lamp").unwrap().lookup("EOwn").is_none());
    assert_eq!(codes_of(&project), NONE);
}

#[test]
fn a_fragment_takes_the_projects_dialect_or_else_shows_its_own() {
    let dialect = |script: &str, text: &str| {
        let project = project(Parser::new(), &[script]);
        let checked = project.fragment::<Vec<Declaration>>(text);
        (checked.parsed().dialect(), checked.dialect_origin())
    };
    assert_eq!(dialect("class A expands B;", "var int A<Hidden>;"), (Ue1, DialectOrigin::Detected));
    assert_eq!(dialect("", "#exec OBJ LOAD"), (Ue2, DialectOrigin::Detected));
    assert_eq!(dialect("", "var int A;"), (Ue3, DialectOrigin::Assumed));
}

/// Quotes, comments, macros, markers and NULs around a range are none of its business.
const BEFORE: &str = "é \"open /* `define A 1\n<<<<<<< x\n// uscript: allow(nothing)\n\0 \\\" =>\t";
const AFTER: &str = "`if( */ } \0\n=======\n>>>>>>> y\n";

#[test]
fn a_range_reads_as_it_would_alone_but_in_the_documents_places() {
    let conflict = "class A;\n<<<<<<< ours\nvar int B\n=======\n>>>>>>> theirs\n// 1\\\" wide\n";
    let silenced = "// uscript: allow(missing-class-header)\nvar int `B(;";
    let fixtures = fixtures::all()
        .into_iter()
        .map(|fixture| (fixture.source.text().to_owned(), fixture.dialect));
    for (text, dialect) in
        fixtures.chain([conflict, silenced, ""].map(|text| (text.to_owned(), Ue2)))
    {
        let (shift, checker) = (BEFORE.len(), Checker::new(parser(dialect)));
        let document = Source::from([BEFORE, &text, AFTER].concat());
        let (alone, part) =
            (Source::from(text.as_str()), document.range(shift..shift + text.len()).unwrap());
        let read = |source: &Source, shift: usize| {
            let place =
                |span: unrealscript::Span| (span.start as usize - shift, span.end as usize - shift);
            let parsed = parser(dialect).file(source);
            let nodes: Vec<_> =
                parsed.tree().descendants().map(|node| (node.kind(), place(node.span()))).collect();
            let found: Vec<Diagnostic> = checker.check([source]).diagnostics().collect();
            let reports: Vec<_> =
                found.iter().map(|found| (found.to_string(), place(found.span()))).collect();
            (nodes, reports, apply_fixes(source.text(), &found).0)
        };
        let (nodes, reports, fixed) = read(&alone, 0);
        assert_eq!(
            read(&part, shift),
            (nodes, reports, [BEFORE, &fixed, AFTER].concat()),
            "{text}"
        );
    }
}

#[test]
fn a_range_must_lie_on_characters_of_its_document() {
    let document = Source::from("é1");
    assert!(document.range(1..3).is_none() && document.range(2..4).is_none());
    let literal = Parser::new().literal(document.range(2..3).unwrap()).require().unwrap();
    assert_eq!((literal.span.range(), document.position(literal.span.start).column), (2..3, 2));
}

#[test]
fn two_ranges_of_a_document_are_two_scripts_and_a_third_is_their_config() {
    let text =
        "class A; var config array<int> L; | class B extends A; | [P.B]\nL=1\n[P.A]\nL=2\n| L=3";
    let document = Source::from(text);
    let parts: Vec<usize> = text.match_indices('|').map(|(at, _)| at).collect();
    let checker = Checker::new(parser(Ue3));
    let mut project = checker.check(document.range(0..parts[0]));
    project.update(checker.script(document.range(parts[0] + 1..parts[1]).unwrap()));
    project.add_config(document.range(text.find("[P.A]").unwrap()..parts[2]).unwrap());
    let child = project.model().class("B").unwrap();
    assert_eq!(
        child.contents(child.var("L").unwrap()).unwrap().elements(),
        [LiteralValue::Int(2).into()]
    );
}

fn rest_after<T: Fragment>(text: &str) -> &str {
    let (rest, checked) = Checker::default().prefix::<T>(text);
    assert_eq!(codes(&checked), NONE, "{text}");
    rest
}

#[test]
fn a_prefix_ends_after_its_last_token_whatever_follows() {
    assert_eq!(rest_after::<Literal>("-2.5f, 3"), ", 3");
    assert_eq!(rest_after::<Literal>("  \"a\" // note"), " // note");
    assert_eq!(rest_after::<Literal>("7"), "");
    assert_eq!(rest_after::<Declaration>("enum E { A };, // first"), ", // first");
    assert_eq!(rest_after::<Expr>("A + B %} text"), " %} text");
    assert_eq!(rest_after::<Expr>("A + B</code>"), "</code>");
    assert_eq!(rest_after::<Type>("Pack.Lamp."), ".");
    assert_eq!(rest_after::<Literal>("\u{FEFF}7é"), "é");
    assert_eq!(rest_after::<Type>("array<int> ``` \"open /*"), " ``` \"open /*");
    assert_eq!(rest_after::<Expr>("A + B(1) }} `if(x"), " }} `if(x");
    assert_eq!(rest_after::<Enum>("enum E { A };\0\x01binary"), "\0\x01binary");
    assert_eq!(rest_after::<Statement>("if (A) B(); else C(); D();"), " D();");
    assert_eq!(rest_after::<Var>("`define N 2\nvar int A[`N];</code>"), "</code>");
    assert_eq!(rest_after::<Var>("var int A; /** A's */\nvar int B;"), "\nvar int B;");
}

#[test]
fn a_prefix_that_cannot_be_read_consumes_nothing_and_says_why() {
    let (rest, parsed) = Parser::new().prefix::<Var>("var int ; more");
    assert_eq!(rest, "var int ; more");
    assert_eq!(
        parsed.require().unwrap_err().to_string(),
        "expected the variable's name, found `;`"
    );
}

#[test]
fn a_prefix_is_the_same_wherever_a_long_text_is_cut_for_trying() {
    for padding in 470..530 {
        let comment = format!("/*{}*/", "é".repeat(padding / 2) + &" ".repeat(padding % 2));
        for (node, after) in
            [("if (A) B(); else C();", " D();"), ("A = \"b; c\" $ 12345;", "E"), ("A();", "B();")]
        {
            let text = [&comment, node, after, &" x".repeat(2000)].concat();
            assert_eq!(
                rest_after::<Statement>(&text).len(),
                after.len() + 4000,
                "{padding} {node}"
            );
        }
    }
    let long = format!("function F() {{ {} /*{}*/ }}", "A();\n".repeat(9000), "}".repeat(90_000));
    assert_eq!(rest_after::<Function>(&(long + " rest")), " rest");
}

#[test]
fn a_block_that_lacks_its_closer_ends_before_the_next_declaration() {
    let broken = "function F()\n{\n    if (A)\n    {\n        B();\n}\n";
    let text = broken.repeat(2000);
    let (rest, parsed) = Parser::new().prefix::<Function>(&text);
    assert_eq!(
        (rest.len(), parsed.diagnostics()[0].message()),
        (text.len() - broken.len() + 1, "missing `}`")
    );
}
