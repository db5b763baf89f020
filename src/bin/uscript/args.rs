//! The command line, as clap parses it. The doc comments here are the text of `--help`.

use std::path::PathBuf;

use clap::builder::{ArgPredicate, PathBufValueParser, TypedValueParser};
use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum};
use unrealscript::{Code, Dialect, Source, TextKind};

use crate::paths::native;

const EXAMPLES: &str = "\
Examples:
  uscript check                            Check the mod in this folder against the game above it
  uscript check MyMod                      Check every script below a folder
  uscript check --dialect ue2 --fix MyMod  Mend what is certain, and report the rest
  uscript fmt MyMod                        Indent and space every script below a folder
  uscript literal 0xC0FFEE                 Show what the compiler makes of a literal
  uscript symbols MyMod/Classes/Lamp.uc    List a class's enums, constants and arrays
  uscript defaults MyMod --class Rifle     Show the values that a class starts with
  uscript doc --out Site MyMod             Write pages in which to browse the classes
  uscript explain sized-dynamic-array      Explain a diagnostic

Exit status:
  0  No errors
  1  Errors in the input, or a file that `fmt --check` or `fmt --diff` would change
  2  Wrong usage, bad settings, or a path that cannot be read or written";

const CHECK_EXAMPLES: &str = "\
Examples:
  uscript check MyMod --game C:\\UT2004 --reference Lib.u
  uscript check MyMod --reference C:\\UDK\\Development\\Src
  uscript check MyMod\\Classes\\*.uc --format ucc
  uscript check . --ini Config/XComGame.ini --deny-warnings
  uscript check MyMod --diff
  uscript check MyMod --write-baseline baseline.json
  uscript check - < Lamp.uc
  uscript check -e \"enum EGear { G_Low, G_Low };\"
  uscript check --as statements --in Lamp --reference MyMod Pasted.txt";

const DEFAULTS_EXAMPLES: &str = "\
Examples:
  uscript defaults MyMod --class Rifle
  uscript defaults System/Engine.u --class Pawn --format json
  uscript defaults MyMod --ini MyMod.ini --ini MyMod.int
  uscript defaults Src --class Weapon --subclasses --format csv --column ItemName,Mass";

/// Checks UnrealScript (Unreal Engine 1, 2 and 3) and explains what is wrong.
#[derive(Parser)]
#[command(name = "uscript", version, after_help = EXAMPLES, max_term_width = 110)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub shared: Shared,
}

#[derive(Subcommand)]
pub enum Command {
    /// Report every error and warning
    #[command(after_help = CHECK_EXAMPLES)]
    Check(Check),
    /// Write a uscript.toml for this folder, with the game that is found
    #[command(after_help = "Examples:\n  uscript init\n  uscript init --game C:\\UT2004")]
    Init,
    /// Format scripts in place, changing only white space
    #[command(
        after_help = "Examples:\n  uscript fmt MyMod\n  uscript fmt --check MyMod\n  uscript fmt - < Lamp.uc"
    )]
    Fmt(Fmt),
    /// Print the syntax tree with spans
    #[command(
        after_help = "Examples:\n  uscript parse Lamp.uc\n  uscript parse MyMod --format json\n  uscript parse --as expression -e \"A % B * C\""
    )]
    Parse(Parse),
    /// Print the kind and value of one literal, as the compiler reads it
    #[command(
        after_help = "Examples:\n  uscript literal 017x\n  uscript literal --format json \"vect(1,2,3)\""
    )]
    Literal(Literal),
    /// List what each class declares: enums, constants, structs, variables, functions and states
    #[command(
        after_help = "Examples:\n  uscript symbols Lamp.uc\n  uscript symbols System/Engine.u\n  uscript symbols MyMod --format json --ini MyMod.ini\n  uscript symbols --as declarations Pasted.txt"
    )]
    Symbols(Symbols),
    /// List each class's default values, inherited ones too, with the lines that set them
    #[command(after_help = DEFAULTS_EXAMPLES)]
    Defaults(Defaults),
    /// Print the class hierarchy
    #[command(
        after_help = "Examples:\n  uscript tree MyMod\n  uscript tree System/Engine.u --class Pawn"
    )]
    Tree(Tree),
    /// Write a static site in which to browse the classes
    #[command(
        after_help = "Examples:\n  uscript doc --out Site MyMod\n  uscript doc --out Site --title UT2004 C:\\UT2004\\System"
    )]
    Doc(Doc),
    /// Explain one diagnostic, or list them all
    #[command(
        after_help = "Examples:\n  uscript explain\n  uscript explain signed-exponent\n  uscript explain \"Error, Bool arrays are not allowed\""
    )]
    Explain(Explain),
    /// Serve editors over standard input and output
    Lsp(Lsp),
    /// Print a shell's completion script
    #[command(
        after_help = "Examples:\n  uscript completions powershell >> $PROFILE\n  source <(uscript completions bash)"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// The flags of every command. They override `uscript.toml`.
#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Shared options")]
pub struct Shared {
    /// The engine generation [default: auto]
    #[arg(long, global = true, value_enum, ignore_case = true)]
    pub dialect: Option<DialectChoice>,
    /// Define a macro; without TEXT it is 1
    #[arg(long, short = 'D', global = true, value_name = "NAME[=TEXT]", value_parser = definition)]
    pub define: Vec<(String, String)>,
    /// Also look for includes and Globals.uci files here
    #[arg(long, short = 'I', global = true, value_name = "DIR", value_parser = path())]
    pub include_dir: Vec<PathBuf>,
    /// A further file of macros that every script sees
    #[arg(long, global = true, value_name = "FILE", value_parser = path())]
    pub globals: Vec<PathBuf>,
    /// The folder in which the game is installed [default: the one above the scripts]
    #[arg(long, global = true, value_name = "DIR", value_parser = path())]
    pub game: Option<PathBuf>,
    /// Use no installed game
    #[arg(long, global = true, conflicts_with = "game")]
    pub no_game: bool,
    /// Scripts or a compiled package to build on, or a folder of them; they are not reported on
    #[arg(long, global = true, value_name = "PATH", value_parser = path())]
    pub reference: Vec<PathBuf>,
    /// The scripts and references hold every class, so an unknown one is an error
    #[arg(long, global = true)]
    pub complete: bool,
    /// A package that the mod needs and you do not have; an unknown class may then be one of its own
    #[arg(long, global = true, value_name = "NAME")]
    pub absent_package: Vec<String>,
    /// Do not check names and types, or look for the bugs that need them
    #[arg(long, global = true)]
    pub no_types: bool,
    /// Pass over function bodies, states, replication and defaults
    #[arg(long, global = true)]
    pub declarations_only: bool,
    /// Use these settings, not the uscript.toml above the files
    #[arg(long, global = true, value_name = "FILE", value_parser = path())]
    pub settings: Option<PathBuf>,
    /// Use no uscript.toml
    #[arg(long, global = true, conflicts_with = "settings")]
    pub no_settings: bool,
    /// The number of threads [default: one per core]
    #[arg(long, short, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// When to use colour; auto honours NO_COLOR
    #[arg(long, global = true, value_enum, value_name = "WHEN", default_value_t)]
    pub color: ColorChoice,
}

#[derive(Clone, Copy, ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DialectChoice {
    /// Work it out from the files
    Auto,
    /// Unreal, UT99, Deus Ex
    Ue1,
    /// UT2004, Killing Floor, Red Orchestra
    Ue2,
    /// UT3, UDK, Killing Floor 2, XCOM 2
    Ue3,
}

impl DialectChoice {
    pub fn dialect(self) -> Option<Dialect> {
        match self {
            Self::Auto => None,
            Self::Ue1 => Some(Dialect::Ue1),
            Self::Ue2 => Some(Dialect::Ue2),
            Self::Ue3 => Some(Dialect::Ue3),
        }
    }
}

/// The scripts or fragments that a command works on.
#[derive(Args, Clone)]
pub struct Input {
    /// Scripts, folders of them, wildcards, or - for standard input
    #[arg(default_value = ".", default_value_if("text", ArgPredicate::IsPresent, None), value_name = "PATH", value_parser = path())]
    pub paths: Vec<PathBuf>,
    /// Read this text instead of files
    #[arg(short = 'e', long, conflicts_with = "paths", allow_hyphen_values = true)]
    pub text: Option<String>,
    /// What each text is [default: file, or auto with -e or --in]
    #[arg(long = "as", value_enum, value_name = "KIND")]
    kind: Option<Kind>,
    /// Read fragments in the scope of this class, which must be among the references
    #[arg(long = "in", value_name = "CLASS")]
    pub scope: Option<String>,
}

impl Input {
    pub fn of_scripts(paths: Vec<PathBuf>) -> Self {
        Self { paths, text: None, kind: None, scope: None }
    }

    pub fn kind(&self) -> Kind {
        let is_fragment = self.text.is_some() || self.scope.is_some();
        self.kind.unwrap_or(if is_fragment { Kind::Auto } else { Kind::File })
    }
}

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub input: Input,
    /// How to print the reports
    #[arg(long, value_enum, default_value_t = ReportFormat::Human)]
    pub format: ReportFormat,
    /// Apply the edits that are certain, then report what is left
    #[arg(long)]
    pub fix: bool,
    /// Print what --fix would change as a unified diff, and write nothing
    #[arg(long, conflicts_with = "format")]
    pub diff: bool,
    /// Record today's reports in this file, for --baseline to hide
    #[arg(long, value_name = "FILE", conflicts_with_all = ["diff", "baseline"], value_parser = path())]
    pub write_baseline: Option<PathBuf>,
    /// Do not check the scripts that Git ignores; ignored references are still read
    #[arg(long, conflicts_with = "text")]
    pub skip_git_ignored: bool,
    #[command(flatten)]
    pub rules: Rules,
}

#[derive(Args)]
pub struct Fmt {
    /// Files, folders (searched for .uc), wildcards, or - to read standard input and print
    #[arg(required = true, value_name = "PATH", value_parser = path())]
    pub paths: Vec<PathBuf>,
    /// Write nothing, list the files that would change, and end with status 1 if there is one
    #[arg(long)]
    pub check: bool,
    /// Like --check, but print the changes as a unified diff
    #[arg(long)]
    pub diff: bool,
}

/// What is checked, and what it counts as.
#[derive(Args, Clone, Default)]
pub struct Rules {
    /// Silence a code
    #[arg(long, short = 'A', value_name = "CODE", value_delimiter = ',')]
    pub allow: Vec<Code>,
    /// Report a code as a warning
    #[arg(long, short = 'W', value_name = "CODE", value_delimiter = ',')]
    pub warn: Vec<Code>,
    /// Report a code as an error
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    pub deny: Vec<Code>,
    /// Report every warning as an error
    #[arg(long)]
    pub deny_warnings: bool,
    /// Also report the codes that are off until asked for
    #[arg(long)]
    pub strict: bool,
    /// Check a config file, or a folder of them, against the classes; later ones patch earlier ones
    #[arg(long, value_name = "PATH", value_parser = path())]
    pub ini: Vec<PathBuf>,
    /// Whether a folder of config files gives its `.int` files too.
    #[arg(skip)]
    pub reads_localization: bool,
    #[command(flatten)]
    pub baseline: BaselineChoice,
}

#[derive(Args, Clone, Default)]
pub struct BaselineChoice {
    /// Show and count only the reports that this file, from --write-baseline, does not hold
    #[arg(long, value_name = "FILE", value_parser = path())]
    pub baseline: Option<PathBuf>,
    /// Show the reports that the baseline of uscript.toml holds too
    #[arg(long, conflicts_with = "baseline")]
    pub no_baseline: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum ReportFormat {
    /// With source excerpts
    Human,
    /// PATH:LINE:COLUMN: SEVERITY[CODE]: MESSAGE
    Short,
    /// One object per line
    Json,
    /// As the game's compiler prints errors
    Ucc,
    /// GitHub workflow annotations
    Github,
    /// SARIF 2.1.0
    Sarif,
}

#[derive(Args)]
#[command(group = clap::ArgGroup::new("input").required(true))]
pub struct Parse {
    /// Files, folders (searched for .uc), wildcards, or - for standard input
    #[arg(group = "input", value_name = "PATH", value_parser = path())]
    pub paths: Vec<PathBuf>,
    /// Parse this text instead of a file
    #[arg(short = 'e', long, group = "input", allow_hyphen_values = true)]
    pub text: Option<String>,
    /// What the text is [default: file, or auto with -e]
    #[arg(long = "as", value_enum, value_name = "KIND")]
    pub kind: Option<Kind>,
    /// How to print the tree
    #[arg(long, value_enum, default_value_t = TreeFormat::Tree)]
    pub format: TreeFormat,
}

#[derive(Clone, Copy, PartialEq, ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    File,
    Declarations,
    Type,
    Literal,
    Expression,
    Statements,
    Defaults,
    Auto,
}

impl Kind {
    /// This kind, or for `auto` the kind of fragment that a text shows. A header is a declaration here.
    pub fn resolve(self, parser: &unrealscript::Parser, source: &Source) -> Self {
        match (self == Self::Auto).then(|| parser.kind_of(source)) {
            None => self,
            Some(TextKind::File | TextKind::Declarations) => Self::Declarations,
            Some(TextKind::Type) => Self::Type,
            Some(TextKind::Literal) => Self::Literal,
            Some(TextKind::Expression) => Self::Expression,
            Some(TextKind::Statements) => Self::Statements,
            Some(TextKind::Defaults) => Self::Defaults,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum TreeFormat {
    Tree,
    Json,
}

#[derive(Args)]
pub struct Literal {
    /// The literal, quoted for your shell
    #[arg(allow_hyphen_values = true)]
    pub text: String,
    /// How to print the value
    #[arg(long, value_enum, default_value_t = LiteralFormat::Text)]
    pub format: LiteralFormat,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum LiteralFormat {
    Text,
    Json,
}

const CLASS_PATHS: &str =
    "Scripts, compiled packages, folders of either, wildcards, or - for standard input";

#[derive(Args)]
#[command(mut_arg("paths", |paths| paths.help(CLASS_PATHS)))]
pub struct Symbols {
    #[command(flatten)]
    pub input: Input,
    /// How to print the classes
    #[arg(long, value_enum, default_value_t = SymbolsFormat::Table)]
    pub format: SymbolsFormat,
    /// Also list the members that each class inherits
    #[arg(long)]
    pub inherited: bool,
    /// Take starting contents from a config file, or a folder of them; later ones patch earlier ones
    #[arg(long, value_name = "PATH", value_parser = path())]
    pub ini: Vec<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum SymbolsFormat {
    Table,
    Json,
}

#[derive(Args)]
#[command(mut_arg("paths", |paths| paths.help(CLASS_PATHS)))]
pub struct Defaults {
    #[command(flatten)]
    pub input: Input,
    /// List only this class, which may be a reference; write Package.Class if several have the name
    #[arg(long, value_name = "NAME")]
    pub class: Vec<String>,
    /// Also list the subclasses of each --class that are among the paths
    #[arg(long, requires = "class")]
    pub subclasses: bool,
    /// List only these variables or parts, such as Damage, Modes[1].Range or Mesh.Scale
    #[arg(long, value_name = "PATH", value_delimiter = ',')]
    pub column: Vec<String>,
    /// How to print the classes
    #[arg(long, value_enum, default_value_t = DefaultsFormat::Table)]
    pub format: DefaultsFormat,
    /// Apply a config or localisation file, or a folder's .ini and .int files; later ones patch earlier ones
    #[arg(long, value_name = "PATH", value_parser = path())]
    pub ini: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum DefaultsFormat {
    Table,
    /// One object per class
    Json,
    /// One row per class
    Csv,
}

#[derive(Args)]
pub struct Tree {
    /// Scripts, compiled packages, folders of either, or wildcards
    #[arg(default_value = ".", value_name = "PATH", value_parser = path())]
    pub paths: Vec<PathBuf>,
    /// Print only this class, its ancestors, and its subclasses that are among the paths
    #[arg(long, value_name = "NAME")]
    pub class: Vec<String>,
    /// How to print the hierarchy
    #[arg(long, value_enum, default_value_t = TreeFormat::Tree)]
    pub format: TreeFormat,
}

#[derive(Args)]
pub struct Doc {
    /// Scripts, compiled packages, folders of either, or wildcards
    #[arg(default_value = ".", value_name = "PATH", value_parser = path())]
    pub paths: Vec<PathBuf>,
    /// The folder for the site. Files of your own in it are never changed
    #[arg(long, short, value_name = "DIR", value_parser = path())]
    pub out: PathBuf,
    /// The site's name [default: that of the packages]
    #[arg(long)]
    pub title: Option<String>,
    /// Apply a config or localisation file, or a folder's .ini and .int files, to the default values
    #[arg(long, value_name = "PATH", value_parser = path())]
    pub ini: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Explain {
    /// The code, such as missing-semicolon, or a message of the game's compiler
    #[arg(value_name = "CODE|MESSAGE")]
    pub words: Vec<String>,
}

#[derive(Args)]
pub struct Lsp {
    /// Changes nothing; some editors pass it to every server
    #[arg(long, hide = true)]
    pub stdio: bool,
    /// The editor's process, with which the server ends
    #[arg(long = "clientProcessId", hide = true)]
    pub client_process_id: Option<u32>,
    #[command(flatten)]
    pub baseline: BaselineChoice,
}

fn path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().map(|path| native(&path))
}

/// Splits `NAME[=TEXT]`, as `--define` and `defines` in `uscript.toml` give it.
pub fn definition(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').unwrap_or((text, "1"));
    if name.is_empty() || !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
        return Err("a macro's name holds only letters, digits and `_`");
    }
    Ok((name.to_owned(), value.to_owned()))
}
