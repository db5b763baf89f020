//! `--as`, `--in` and `-e`.

use serde_json::json;

use crate::Folder;

const LAMP: &str = "class Lamp extends Object;\nconst Bulbs = 3;\nvar int Watts[Bulbs];\n";

#[test]
fn a_text_shows_its_own_kind() {
    let cases = [
        ("local array<int> A, B;", "statements", 0),
        ("local int A", "statements", 1),
        ("const A = 1; B = A;", "statements", 0),
        ("if (A) { B() }", "statements", 1),
        ("class A; var int B;", "declarations", 0),
        ("enum E { A }", "declarations", 1),
        ("array<int> A;", "declarations", 1),
        ("var int;", "declarations", 1),
        ("", "declarations", 0),
        ("int", "type", 0),
        ("array<array<A>>", "type", 1),
        ("array<int", "type", 1),
        ("MODE_Off", "literal", 0),
        ("class'A'", "literal", 0),
        ("class<A>(B)", "expression", 0),
        ("vect(1,2)", "expression", 1),
        ("A +", "expression", 1),
        ("Array < 3", "expression", 0),
        ("Tag=\"a;b\" // c; d\nWatts=1", "defaults", 0),
        ("A = 1\nB = 2;", "statements", 1),
        ("Watts=60\nTags(0)=(A=1)", "defaults", 0),
    ];
    let folder = Folder::with(&[]);
    for (text, kind, status) in cases {
        let run = folder.run_with(&["parse", "--format", "json", "-e", text], "");
        assert_eq!((&run.json()[0]["as"], run.status), (&json!(kind), status), "{text}");
    }
}

#[test]
fn each_kind_of_fragment_is_linted() {
    let cases = [
        ("declarations", "enum E { A, A };", "error duplicate-enum-value"),
        ("type", "enum E { A, A }", "error duplicate-enum-value"),
        ("statements", "local int A[2]; A[2] = 1;", "warning index-out-of-bounds"),
        ("defaults", "A=1\nA=2", "warning duplicate-key"),
        ("expression", "1 + 1e3", "warning exponent-without-dot"),
        ("literal", "017x", "warning accidental-octal"),
        ("file", "var int A;", "error missing-class-header"),
        ("auto", "local int A[0];", "error non-positive-array-size"),
    ];
    let folder = Folder::with(&[]);
    for (kind, text, report) in cases {
        let piped = folder.run_with(&["check", "--format", "json", "--as", kind, "-"], text);
        let typed = folder.run_with(&["check", "--format", "json", "--as", kind, "-e", text], "");
        assert_eq!(
            [piped.found(), typed.found()],
            [[format!("- {report}")], [format!("<text> {report}")]]
        );
        assert_eq!(piped.status, i32::from(report.starts_with("error")));
    }
}

#[test]
fn symbols_lists_a_fragment_as_a_nameless_class() {
    let text = "enum E { E_A, E_B }; const N = E_MAX; var int A[N], B[Unseen];";
    let folder = Folder::with(&[("Pasted.txt", text)]);
    let run = folder.run("symbols --as declarations Pasted.txt --format json");
    let class = &run.json()[0];
    assert_eq!((run.status, &class["class"], &class["extends"]), (0, &json!(""), &json!(null)));
    assert_eq!(
        (&class["enums"][0]["count"], &class["enums"][0]["values"][1]["ordinal"]),
        (&json!(2), &json!(1))
    );
    assert_eq!(class["consts"][0]["value"], json!({ "kind": "int", "value": 2 }));
    assert_eq!([&class["vars"][0]["size"], &class["vars"][1]["size"]], [&json!(2), &json!(null)]);
    assert!(
        folder
            .run("symbols --as declarations Pasted.txt")
            .stdout
            .starts_with("fragment  (Pasted.txt)")
    );
}

#[test]
fn a_fragment_stands_in_the_scope_of_a_reference_class() {
    let folder = Folder::with(&[
        ("Game/Classes/Lamp.uc", LAMP),
        ("uscript.toml", "references = ['Game']"),
        ("Code.txt", "local int Spare[Bulbs]; Watts[3] = 1;"),
    ]);
    assert_eq!(
        folder.run("check --in Lamp Code.txt --format json").found(),
        ["Code.txt warning index-out-of-bounds"]
    );
    assert_eq!(folder.run("check --as statements Code.txt --format json").found(), [""; 0]);
    let listed = &folder.run("symbols --in Lamp Code.txt --format json").json()[0];
    assert_eq!((&listed["extends"], &listed["vars"][0]["size"]), (&json!("Lamp"), &json!(3)));

    let (unknown, whole) = (
        folder.run("check --in Lantern Code.txt"),
        folder.run("check --in Lamp --as file Code.txt"),
    );
    assert_eq!((unknown.status, whole.status), (2, 2));
    assert!(unknown.stderr.contains("`Lantern`") && unknown.stderr.contains("--reference"));
}

#[test]
fn a_fragment_is_fixed_only_where_its_kind_is_given() {
    let folder = Folder::with(&[("A.txt", "var int A\r\nvar int B C;")]);
    let text = || std::fs::read_to_string(folder.path("A.txt")).unwrap();
    assert_eq!(
        (folder.run("check --fix --as auto A.txt").status, folder.run("check --fix -e A").status),
        (2, 2)
    );
    assert_eq!(text(), "var int A\r\nvar int B C;");
    assert_eq!(folder.run("check --fix --as declarations A.txt").status, 0);
    assert_eq!(text(), "var int A;\r\nvar int B, C;");
}

#[test]
fn the_summary_names_the_kind_and_a_text_with_a_header_is_a_script() {
    let folder = Folder::with(&[("Game/Classes/Lamp.uc", LAMP)]);
    let check = |text| {
        folder.run_with(
            &["check", "--reference", "Game", "--dialect", "ue3", "--format", "json", "-e", text],
            "",
        )
    };
    assert_eq!(
        check("A = 1").stderr,
        "checked 1 fragment (defaults) as ue3: 0 errors, 0 warnings\n"
    );
    assert_eq!(
        check("var int A").stderr,
        "checked 1 fragment (declarations) as ue3: 1 error, 0 warnings\n"
    );
    let script = check("class Spot extends Lamp; function F() { Watts[3] = 1; }");
    assert_eq!(script.found(), ["<text> warning index-out-of-bounds"]);
    assert!(script.stderr.starts_with("checked 1 file as"));
}
