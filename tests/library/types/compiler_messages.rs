//! Each documented message of the compilers is reported, or the manual says why not.

use unrealscript::{Checker, Code, Dialect, Levels, Source};

use super::{Lamp, game, lamp};
use crate::{defaults, parser};

struct Case {
    is_error: bool,
    dialect: Dialect,
    code: Option<Code>,
    message: &'static str,
    input: Option<String>,
}

fn cases() -> Vec<Case> {
    let mut cases = Vec::<Case>::new();
    for line in include_str!("../../../fixtures/compiler_messages.txt").lines() {
        if let Some(input) = line.strip_prefix("    ") {
            cases.last_mut().unwrap().input = Some(input.replace('⏎', "\n"));
        } else if !line.is_empty() && !line.starts_with('#') {
            let (head, message) = line.split_once(": ").unwrap();
            let [kind, dialect, code] = head.split(' ').collect::<Vec<_>>()[..] else {
                panic!("{line}")
            };
            let code = (code != "-").then(|| code.parse().unwrap());
            cases.push(Case {
                is_error: kind == "error",
                dialect: dialect.parse().unwrap(),
                code,
                message,
                input: None,
            });
        }
    }
    cases
}

fn codes(dialect: Dialect, input: &str) -> Vec<Code> {
    let checker = Checker::new(parser(dialect).levels(Levels::new().strict(true))).complete(true);
    let lamp = Lamp { checker, ..lamp(dialect) };
    let project = match input.split_at(2) {
        ("> ", code) => lamp.project(&format!("function Run()\n{{\n{code}\n}}")),
        ("= ", lines) => lamp.project(&defaults(lines)),
        _ if input.starts_with("class ") => {
            let file = input.split(' ').nth(1).filter(|name| !name.is_empty()).unwrap_or("Lamp");
            let mut classes = game(|it| lamp.checker.reference(it));
            classes.push(lamp.checker.reference("interface Dimmable; function Dim(int Watts);"));
            classes.push(lamp.checker.script(Source::new(format!("Mod/Classes/{file}.uc"), input)));
            lamp.checker.project(classes)
        }
        _ => lamp.project(input),
    };
    project.diagnostics().map(|found| found.code()).collect()
}

#[test]
fn each_input_gets_its_code() {
    let plain = Dialect::ALL.iter().map(|&dialect| codes(dialect, "> I = 1;")).collect::<Vec<_>>();
    let missed =
        cases().into_iter().filter_map(|Case { dialect, code, message, input, .. }| {
            let (code, found) = (code?, codes(dialect, &input?));
            let count = |codes: &[Code]| codes.iter().filter(|&&it| it == code).count();
            (count(&found) <= count(&plain[dialect as usize]))
                .then(|| format!("{message}: {found:?}"))
        });
    assert_eq!(missed.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn each_message_leads_to_its_code() {
    let documented = cases().into_iter().filter_map(|case| Some((case.message, case.code?)));
    let of_codes = Code::ALL.iter().filter_map(|&code| Some((code.compiler_message()?, code)));
    let all = documented.chain(of_codes).filter(|(message, _)| !message.starts_with('('));
    let lost = all.filter(|(message, code)| !Code::for_compiler_message(message).contains(code));
    assert_eq!(lost.collect::<Vec<_>>(), []);
}

#[test]
fn the_manual_has_the_counts_and_each_message_that_is_not_reported() {
    let (cases, manual) = (cases(), include_str!("../../../docs/bugs.md"));
    for case in cases.iter().filter(|case| case.code.is_none()) {
        assert!(manual.contains(case.message), "{}", case.message);
    }
    for (is_error, noun, least) in [(true, "errors", 92), (false, "warnings", 85)] {
        let of_kind = || cases.iter().filter(|case| case.is_error == is_error);
        let (all, reported) = (of_kind().count(), of_kind().filter(|it| it.code.is_some()).count());
        let counts = format!("{reported} of {all} {noun}");
        assert!(100 * reported >= least * all && manual.contains(&counts), "{counts}");
    }
}
