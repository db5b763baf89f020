use crate::{BROKEN, Folder, assert_snapshot};

fn report(format: &str) -> crate::Run {
    Folder::with(&[("Lamp.uc", BROKEN)])
        .run(&format!("check Lamp.uc --dialect ue2 --format {format}"))
}

#[test]
fn human_json_and_sarif_are_pinned() {
    assert_snapshot("check-human", &report("human").stdout);
    assert_snapshot("check-json", &report("json").stdout);
    let sarif = serde_json::to_string_pretty(&report("sarif").json()[0]).unwrap();
    assert_snapshot("check-sarif", &sarif.replace(env!("CARGO_PKG_VERSION"), "VERSION"));
}

#[test]
fn each_line_format_has_its_shape() {
    let cases = [
        ("short", "Lamp.uc:2:14: error[missing-semicolon]: missing `;` before `var`"),
        ("ucc", "Lamp.uc(2) : Error, missing `;` before `var` [missing-semicolon]"),
        (
            "github",
            "::error file=Lamp.uc,line=2,endLine=2,col=14,endColumn=14,title=missing-semicolon::missing `;` before `var`%0Ahelp: end it with `;`",
        ),
    ];
    for (format, first) in cases {
        let run = report(format);
        assert_eq!(
            (run.status, run.stdout.lines().next(), run.stdout.lines().count()),
            (1, Some(first), 2)
        );
    }
    assert!(report("ucc").stdout.contains("Lamp.uc(3) : Warning, "));
}

#[cfg(unix)]
#[test]
fn a_users_text_stays_text() {
    let name = "::a\"b,%0A\n::c\x1B.uc";
    let folder = Folder::with(&[(
        name,
        "class A; var int X = \"\";\nfunction F() { G(1 \"50%::\x1B\u{9B}\"); }",
    )]);
    let output = |format: &str| folder.run_with(&["check", name, "--format", format], "");
    for format in ["human", "short", "json", "ucc", "github", "sarif"] {
        let text = output(format).stdout;
        assert!(
            !text.contains(|character: char| character.is_control() && character != '\n'),
            "{format}: {text:?}"
        );
        assert_eq!(
            text.lines().filter(|line| line.starts_with("::")).count(),
            if format == "github" { 3 } else { 0 },
            "{format}"
        );
    }
    assert_eq!(output("json").json()[0]["file"], name);
    assert_eq!(output("ucc").stdout.lines().count(), 3);
    let github = output("github").stdout;
    assert!(
        github.starts_with("::error file=%3A%3Aa\"b%2C%250A%0A%3A%3Ac\\u{1b}.uc,line=1,")
            && github.contains("50%25::"),
        "{github}"
    );
    let sarif = output("sarif").json().remove(0);
    assert_eq!(
        sarif["runs"][0]["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
        "%3A%3Aa%22b%2C%250A%0A%3A%3Ac%1B.uc"
    );
}

#[test]
fn no_output_holds_a_command_to_a_ci_runner() {
    let text = "class Lamp extends Object\n  ::warning::a\nconst A = \"##[error]b ##vso[task.x]\" \"###[error]\";\nvar int B\n";
    let folder = Folder::with(&[("Lamp.uc", text)]);
    for format in [
        "--format human",
        "--format short",
        "--format json",
        "--format ucc",
        "--format github",
        "--format sarif",
        "--diff",
    ] {
        let printed = folder.run(&format!("check Lamp.uc {format}")).stdout;
        assert!(
            !printed.is_empty() && !printed.contains("##[") && !printed.contains("##vso["),
            "{printed}"
        );
        assert!(
            !printed.lines().any(|line| line.trim_start().starts_with("::warning::a")),
            "{printed}"
        );
    }
    let tree = folder.run_with(&["literal", "--format", "json", "\"###[error]\""], "");
    assert_eq!(tree.json()[0]["value"], "###[error]");
}

#[test]
fn sarif_says_when_a_path_could_not_be_read() {
    let folder = Folder::with(&[("Lamp.uc", crate::CLEAN)]);
    let invocation = |paths: &str| {
        folder.run(&format!("check {paths} --format sarif")).json()[0]["runs"][0]["invocations"][0]
            .clone()
    };
    assert_eq!(invocation("Lamp.uc")["executionSuccessful"], true);
    let failed = invocation("Lamp.uc Absent.uc");
    assert_eq!(failed["executionSuccessful"], false);
    assert!(
        failed["toolExecutionNotifications"][0]["message"]["text"]
            .as_str()
            .unwrap()
            .contains("Absent.uc")
    );
}

#[cfg(unix)]
#[test]
fn sarif_doubles_braces_and_resolves_paths() {
    let folder = Folder::with(&[("a b/Lamp.uc", "class Lamp extends Object;\nfunction F() {")]);
    std::os::unix::fs::symlink("a b", folder.path("link")).unwrap();
    let log = folder.run("check link/../link/Lamp.uc --format sarif").json();
    let result = &log[0]["runs"][0]["results"][0];
    assert!(result["message"]["text"].as_str().unwrap().starts_with("missing `}}`"));
    assert_eq!(
        result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
        "a%20b/Lamp.uc"
    );
}
