//! Names and types, checked against the tiny game in `fixtures/game`. A test's number is that of
//! its rule in `docs/types.md`.

mod analysis;
mod arrays;
mod compiler_messages;
mod conversions;
mod defaults;
mod flow;
mod functions;
mod gaps;
mod meaning;
mod names;
mod operators;
mod traps;
mod unreal227;

use unrealscript::{Checker, Diagnostic, Dialect, Project, Script, Severity, Source};

use crate::{parser, script};

/// What most cases use. None of it is a mistake in any generation.
const MEMBERS: &str = "var int I; var float F; var byte B; var bool bOn; var string S; var name N;
var Vector V; var Rotator R; var Object O; var Actor A; var Pawn P; var class<Actor> K;
var array<int> Ids; var int Pair[2]; var array<Hit> Hits;\n";

/// Syntax that only Unreal 227 has.
const IN_227: &str = "class Patch extends Object; const Wide = {1 + 1};";

fn game(read: impl Fn(Source) -> Script) -> Vec<Script> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/game");
    let files = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let files = files.filter(|entry| entry.file_type().is_file());
    files.map(|entry| read(Source::read(entry.path()).unwrap())).collect()
}

/// Each case also shows that a game which is read on demand gives the same reports.
fn against_game(checker: &Checker, scripts: &[&str]) -> Project {
    let [at_once, on_demand] =
        [game(|own| checker.reference(own)), game(|own| checker.reference_on_demand(own))].map(
            |game| {
                let own = scripts.iter().map(|text| checker.script(script(text)));
                checker.project(game.into_iter().chain(own))
            },
        );
    let reports =
        |project: &Project| Vec::from_iter(project.diagnostics().map(|own| format!("{own:?}")));
    assert_eq!(reports(&at_once), reports(&on_demand));
    at_once
}

/// The codes, each with `warning ` or `note ` before it unless it is an error.
fn verdict(project: &Project) -> String {
    let shown = |found: Diagnostic| match found.severity() {
        Severity::Error => found.code().to_string(),
        milder => format!("{milder} {}", found.code()),
    };
    project.diagnostics().map(shown).collect::<Vec<String>>().join(", ")
}

/// The class `Lamp` in one generation, among other scripts. Each case is tried in it alone.
#[derive(Clone)]
struct Lamp {
    checker: Checker,
    header: &'static str,
    members: &'static str,
    others: Vec<&'static str>,
}

fn lamp(dialect: Dialect) -> Lamp {
    let checker = Checker::new(parser(dialect));
    Lamp { checker, header: "class Lamp extends Actor;", members: "", others: Vec::new() }
}

fn in_each_generation(test: impl Fn(Lamp)) {
    Dialect::ALL.iter().for_each(|&dialect| test(lamp(dialect)));
}

impl Lamp {
    fn with(self, members: &'static str) -> Self {
        Self { members, ..self }
    }

    fn headed(self, header: &'static str) -> Self {
        Self { header, ..self }
    }

    fn beside(mut self, other: &'static str) -> Self {
        self.others.push(other);
        self
    }

    fn complete(self) -> Self {
        Self { checker: self.checker.complete(true), ..self }
    }

    fn project(&self, rest: &str) -> Project {
        let text = format!("{}\n{MEMBERS}{}\n{rest}", self.header, self.members);
        against_game(&self.checker, &[&[text.as_str()], &self.others[..]].concat())
    }

    /// Each case is declarations, with the verdict that they get.
    #[track_caller]
    fn declarations(&self, cases: &[(&str, &str)]) -> &Self {
        let wrong: Vec<String> =
            (cases.iter().map(|&(text, wanted)| (text, wanted, self.project(text))))
                .filter(|(_, wanted, project)| verdict(project) != *wanted)
                .map(|(text, wanted, project)| {
                    let messages: Vec<String> =
                        project.diagnostics().map(|found| found.to_string()).collect();
                    format!(
                        "{}: {text}: wanted `{wanted}`, got `{}` {messages:?}",
                        project.dialect(),
                        verdict(&project)
                    )
                })
                .collect();
        assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
        self
    }

    #[track_caller]
    fn wrapped(&self, around: &str, verdict: &str, cases: &[&str]) -> &Self {
        let texts: Vec<String> = cases.iter().map(|case| around.replace('…', case)).collect();
        self.declarations(&texts.iter().map(|text| (text.as_str(), verdict)).collect::<Vec<_>>())
    }

    /// Each case is a function's statements.
    #[track_caller]
    fn gives(&self, verdict: &str, cases: &[&str]) -> &Self {
        self.wrapped("function Run() { … }", verdict, cases)
    }

    #[track_caller]
    fn allows(&self, cases: &[&str]) -> &Self {
        self.gives("", cases)
    }

    /// Each case is lines of defaults.
    #[track_caller]
    fn defaults(&self, verdict: &str, cases: &[&str]) -> &Self {
        self.wrapped("defaultproperties\n{\n…\n}", verdict, cases)
    }

    /// The message and the help of the one report that statements get.
    #[track_caller]
    fn says(&self, code: &str) -> String {
        let found: Vec<Diagnostic> =
            self.project(&format!("function Run() {{ {code} }}")).diagnostics().collect();
        let [only] = &found[..] else { panic!("{code}: {found:#?}") };
        format!("{only}; {}", only.help())
    }
}
