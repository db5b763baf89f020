//! `uscript explain`: prints one entry of the catalogue of diagnostics, or lists them all.

use unrealscript::{Code, Dialect, Example, Level, escape_controls};

use crate::args::Explain;
use crate::failure::Failure;
use crate::output::{Outcome, Output};

pub fn run(arguments: &Explain, output: &Output) -> Result<Outcome, Failure> {
    let asked = arguments.words.join(" ");
    let codes = match asked.parse::<Code>() {
        _ if asked.is_empty() => {
            output.print(&listing(Code::ALL));
            return Ok(Outcome::Clean);
        }
        Ok(code) => Ok(vec![code]),
        Err(unknown) => Some(Code::for_compiler_message(&asked))
            .filter(|codes| !codes.is_empty())
            .ok_or(unknown),
    };
    let codes = codes.map_err(|unknown| match asked.contains(' ') {
        true => Failure::new(
            "no code is known for this message; `uscript check` may still find its cause"
                .to_owned(),
        ),
        false => Failure::new(escape_controls(&unknown.to_string())),
    })?;
    output.print(&explanation(codes[0]));
    if codes.len() > 1 {
        output.print(&format!("\nThe message may also mean:\n\n{}", listing(&codes[1..])));
    }
    Ok(Outcome::Clean)
}

fn listing(codes: &[Code]) -> String {
    let width = codes.iter().map(|code| code.as_str().len()).max().unwrap_or(0);
    codes.iter().map(|code| format!("{code:width$}  {}\n", code.summary())).collect()
}

fn explanation(code: Code) -> String {
    let level_in = |&dialect: &Dialect| format!("{dialect}: {}", level(code.level(dialect)));
    let levels = Dialect::ALL.iter().map(level_in).collect::<Vec<String>>().join(", ");
    let (wrong, right) = (indented(&code.wrong_example()), indented(&code.right_example()));
    let mut text = format!("{code}: {}\n({levels})\n\n{}\n", code.summary(), code.reason());
    text += &format!("\nWrong:\n\n{wrong}\nRight:\n\n{right}");
    if let Some(message) = code.compiler_message() {
        text += &format!("\nThe game's compiler says:\n\n    {message}\n");
    }
    text
}

fn level(level: Level) -> &'static str {
    match level {
        Level::Error => "error",
        Level::Warning => "warning",
        Level::Note => "note",
        Level::Off => "off until asked for",
        _ => "does not apply",
    }
}

fn indented(example: &Example) -> String {
    let line = |line: &str| format!("    {}", escape_controls(line)).trim_end().to_owned() + "\n";
    let indent = |text: &str| text.lines().map(line).collect::<String>();
    let config =
        example.config().map(|config| format!("\n  with this config file:\n\n{}", indent(config)));
    let other =
        example.reference().map(|other| format!("\n  with this class:\n\n{}", indent(other)));
    indent(example.script()) + &other.unwrap_or_default() + &config.unwrap_or_default()
}
