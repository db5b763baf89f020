//! The examples that `uscript explain` prints, and the page that lists the codes.

use std::fmt::Write;

use unrealscript::{
    Checker, Code, Diagnostic, Dialect, Example, Level, Levels, Source, apply_fixes,
};

use crate::fixtures::{assert_snapshot, reports};
use crate::parser;

/// The codes that need packages. Their examples are about the game of [`in_install`].
const OF_PACKAGES: [Code; 6] = [
    Code::UnknownObject,
    Code::ObjectClassMismatch,
    Code::WrongPackage,
    Code::PackageOrder,
    Code::MissingFile,
    Code::UnreadablePackage,
];

fn reportable() -> impl Iterator<Item = Code> {
    Code::ALL.iter().copied().filter(|it| cfg!(feature = "packages") || !OF_PACKAGES.contains(it))
}

#[cfg(feature = "packages")]
fn in_install(checker: Checker, dialect: Dialect, script: &str) -> (Vec<Diagnostic>, String) {
    use crate::compiled_game::{config, with_actor};
    let (order, shades) = (config(&["Mod", "Shades"]), with_actor(dialect, "Shade"));
    let game = crate::packages::Game::new(dialect).with("Mod/Sounds/Click.wav", "");
    let game = match dialect {
        // The other examples have `#exec` lines, which are UE2's.
        Dialect::Ue3 => game
            .with(
                "UDKGame/Config/DefaultEngine.ini",
                order.replace("\nEdit", "\n+Edit").replace("[Editor.", "[UnrealEd."),
            )
            .with("UDKGame/Script/Shades.u", &shades)
            .with("UDKGame/Content/Cut.upk", &shades[..150]),
        _ => game,
    };
    let diagnostics = Vec::from_iter(game.project(checker, &game.script(script)).diagnostics());
    let text = reports(&diagnostics).replace(game.path("").to_str().unwrap(), "");
    (diagnostics, text)
}

/// The diagnostics, and how they are shown.
fn check(example: &Example, script: &str, code: Code) -> (Vec<Diagnostic>, String) {
    let levels = if code.level(example.dialect()) == Level::Off {
        Levels::new().warn(code)
    } else {
        Levels::new()
    };
    let checker = Checker::new(parser(example.dialect()).levels(levels));
    let checker = if code == Code::MissingParent { checker.complete(true) } else { checker };
    #[cfg(feature = "packages")]
    if OF_PACKAGES.contains(&code) {
        return in_install(checker, example.dialect(), script);
    }
    let name = if script.starts_with("class Lamp2") { "Lamp2" } else { "Lamp" };
    let reference = example.reference().map(|text| checker.reference(text));
    let mut project = checker.project(
        reference
            .into_iter()
            .chain([checker.script(Source::new(format!("Mod/Classes/{name}.uc"), script))]),
    );
    example
        .config()
        .into_iter()
        .for_each(|config| project.add_config(Source::new("Mod.ini", config)));
    let diagnostics = Vec::from_iter(project.diagnostics());
    let text = reports(&diagnostics);
    (diagnostics, text)
}

#[test]
fn each_wrong_example_gets_its_code_alone() {
    for code in reportable() {
        let example = code.wrong_example();
        let (diagnostics, shown) = check(&example, example.script(), code);
        let others = diagnostics
            .iter()
            .map(Diagnostic::code)
            .filter(|&found| code != Code::UnknownCode || found == code);
        assert_eq!(others.collect::<Vec<_>>(), [code], "{diagnostics:#?}");
        assert_snapshot(&format!("code.{code}"), &shown);
    }
}

#[test]
fn each_right_example_is_clean() {
    for code in reportable() {
        let example = code.right_example();
        assert_eq!(check(&example, example.script(), code).1, "", "{code}");
    }
}

#[test]
fn each_fix_leaves_a_clean_script() {
    let mut fixed = 0;
    for code in reportable() {
        let example = code.wrong_example();
        let (text, count) =
            apply_fixes(example.script(), &check(&example, example.script(), code).0);
        if count > 0 {
            assert_eq!(check(&example, &text, code).1, "", "{code}");
            fixed += 1;
        }
    }
    assert_eq!(fixed, 10);
}

#[test]
fn names_lead_back_to_codes() {
    for &code in Code::ALL {
        assert_eq!(code.as_str().parse(), Ok(code));
    }
    assert_eq!(
        "missing-semicolin".parse::<Code>().unwrap_err().nearest(),
        Some(Code::MissingSemicolon)
    );
}

/// `UPDATE_DOCS=1 cargo test` rewrites the table.
#[test]
fn the_docs_list_every_code() {
    const START: &str = "| Code | UE1 | UE2 | UE3 | Meaning |\n";
    let mut table = format!("{START}| --- | --- | --- | --- | --- |\n");
    for &code in Code::ALL {
        let level = |&dialect: &Dialect| match code.level(dialect) {
            Level::Inapplicable => "–".to_owned(),
            level => format!("{level:?}").to_lowercase(),
        };
        let levels: Vec<String> = Dialect::ALL.iter().map(level).collect();
        writeln!(table, "| `{code}` | {} | {} |", levels.join(" | "), code.summary()).unwrap();
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/diagnostics.md");
    let page = std::fs::read_to_string(path).unwrap();
    let expected = page[..page.find(START).unwrap()].to_owned() + &table;
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, &expected).unwrap();
    } else {
        assert_eq!(page, expected);
    }
}
