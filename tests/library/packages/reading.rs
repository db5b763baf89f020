//! What a whole package gives: its classes, their declarations, and its assets.

use unrealscript::{Checker, Dialect, Package, Source};

use crate::compiled_game::{ACTOR, assets, core, engine};
use crate::fixtures::assert_snapshot;
use crate::package::{Builder, Compression, Member};
use crate::parser;

const LAMP: &str = "class Lamp extends Actor;
const Bulbs = 0x4;
enum EMode { M_Off, M_On };
struct Socket { var int Volts; var EMode Wired; };
var config int Watts[Bulbs];
var EMode Mode;
var Socket Plug;
var Actor Holder;
var class<Actor> Kind;
var array<float> Levels;
static final function bool Dim(optional int By, out string Why) { local int Step; return true; }
event Lit();
auto state Idle { function Rest(); Begin: }
";

fn lamp_members() -> Vec<Member> {
    use Member::*;
    let parameters = vec![
        Var("Int", "By", 0x90, 1, ""),
        Var("Str", "Why", 0x180, 1, ""),
        Var("Bool", "ReturnValue", 0x580, 1, ""),
        Var("Int", "Step", 0, 1, ""),
    ];
    let socket = vec![Var("Int", "Volts", 0, 1, ""), Var("Byte", "Wired", 0, 1, "Lamp.EMode")];
    vec![
        Var("Int", "Watts", 0x4000, 4, ""),
        Var("Byte", "Mode", 0, 1, "Lamp.EMode"),
        Var("Struct", "Plug", 0, 1, "Lamp.Socket"),
        Var("Object", "Holder", 0, 1, "Engine.Actor"),
        Var("Class", "Kind", 0, 1, "Engine.Actor"),
        Array("Float", "Levels"),
        State("Idle", &["Begin"], vec![Function("Rest", 0, vec![])]),
        Function("Lit", 0x800, vec![]),
        Function("Dim", 0x2001, parameters),
        Struct("Socket", socket),
        Enum("EMode", &["M_Off", "M_On"]),
        Const("Bulbs", " 0x4"),
    ]
}

pub fn lamps(dialect: Dialect, text: &str) -> Builder {
    Builder::new(dialect).class("Lamp", "Engine.Actor", text, &lamp_members())
}

fn open(bytes: Vec<u8>) -> Package {
    Package::from_bytes("System/Pack.u", bytes).unwrap()
}

fn texts(bytes: Vec<u8>) -> Vec<String> {
    open(bytes).scripts().unwrap().iter().map(|script| script.text().to_owned()).collect()
}

#[test]
fn a_class_comes_from_its_text_in_each_generation() {
    for &dialect in Dialect::ALL {
        let package = open(engine(dialect).bytes());
        let scripts = package.scripts().unwrap();
        assert_eq!((package.dialect(), package.name().as_str()), (dialect, "Pack"));
        assert_eq!((scripts[0].text(), scripts[0].package().as_deref()), (ACTOR, Some("Pack")));
        assert_eq!(scripts[0].compiled_package(), Some(package.path()));
        assert_eq!(package.dependencies(), ["Core", "Engine"]);
        // Three classes and their texts. UE3 has an object for the defaults too.
        assert_eq!(package.verify().unwrap(), if dialect == Dialect::Ue3 { 9 } else { 6 });
    }
}

#[test]
fn a_text_beyond_ascii_or_a_page_is_read_whole() {
    let long = format!("class Lamp;\n{}", "// A line of padding.\n".repeat(9_000));
    for &dialect in Dialect::ALL {
        for text in ["class Lamp; // Лампа 💡", &long] {
            assert_eq!(texts(Builder::new(dialect).script("Lamp", "", text).bytes()), [text]);
        }
    }
}

#[test]
fn assets_have_their_paths_and_classes() {
    for &dialect in Dialect::ALL {
        let package = open(assets(dialect).bytes());
        let shown = |asset: unrealscript::Asset| {
            let path = Vec::from_iter(asset.path.iter().map(|part| part.as_str()));
            format!("{} {}", asset.class, path.join("."))
        };
        let expected = [
            "Sound Pack.Bell",
            "Package Pack.Doors",
            "Sound Pack.Doors.Creak",
            "Package Pack.Walls",
            "Texture Pack.Walls.Brick",
            "FireTexture Pack.Walls.Flame",
        ];
        assert_eq!(Vec::from_iter(package.assets().map(shown)), expected);
        assert!(package.scripts().unwrap().is_empty());
    }
}

#[test]
fn a_compressed_package_gives_what_a_plain_one_does() {
    for text in [LAMP, " "] {
        let builder = lamps(Dialect::Ue3, text);
        for method in [Compression::Zlib, Compression::Lzo] {
            assert_eq!(texts(builder.clone().compressed(method)), texts(builder.clone().bytes()));
        }
    }
}

#[test]
fn a_stripped_class_shows_its_declarations() {
    let shown = texts(lamps(Dialect::Ue3, " ").bytes());
    assert_snapshot("package.declarations", &shown[0]);
    // What the tools that strip a package leave of a text.
    for &dialect in Dialect::ALL {
        for rest in ["", "// No source code.", "class Lamp extends Actor;"] {
            assert_eq!(texts(lamps(dialect, rest).bytes()), shown, "{dialect} {rest:?}");
        }
    }
}

#[test]
fn a_text_with_an_include_gives_way_to_the_declarations() {
    let text = format!("{LAMP}#include Classes\\More.uci\n");
    assert_eq!(texts(lamps(Dialect::Ue2, &text).bytes()), texts(lamps(Dialect::Ue2, "").bytes()));
}

#[test]
fn a_stripped_class_gives_the_verdicts_of_its_text() {
    let user = "class User extends Lamp;
        function F() {
            local string Why;
            Watts[Bulbs] = 1; Plug.Wired = M_On; Plug.Volts = Holder; Kind = class'Object';
            Dim(, Why); Dim(1, 2); Levels[0] = Holder.Helth; Step = 1;
        }
        event Lit(int Extra);";
    for &dialect in Dialect::ALL {
        let codes = |text: &str| {
            let checker = Checker::new(parser(dialect));
            let packages = [
                ("Core", core(dialect)),
                ("Engine", engine(dialect)),
                ("Lamps", lamps(dialect, text)),
            ];
            let scripts = packages.into_iter().flat_map(|(name, builder)| {
                Package::from_bytes(format!("{name}.u"), builder.bytes())
                    .unwrap()
                    .scripts()
                    .unwrap()
            });
            let own = checker.script(Source::new("Mod/Classes/User.uc", user));
            let project = checker.project(scripts.map(|it| checker.reference(it)).chain([own]));
            Vec::from_iter(project.diagnostics().map(|it| format!("{} {it}", it.code())))
        };
        assert_eq!(codes(" "), codes(LAMP), "{dialect}");
        assert_eq!(codes(" ").len(), 8, "{:#?}", codes(" "));
    }
}

#[test]
fn a_subclass_may_edit_a_compiled_subobject() {
    let dialect = Dialect::Ue3;
    let package = engine(dialect).subobject("Actor", "Texture", "Icon").bytes();
    let checker = Checker::new(parser(dialect));
    let codes = |name: &str| {
        let block = crate::defaults(&format!("Begin Object Name={name}\nEnd Object"));
        let own = checker.script(crate::script(&format!("class Lamp extends Actor;{block}")));
        let scripts =
            [core(dialect).bytes(), package.clone()].map(|it| open(it).scripts().unwrap());
        let references = scripts.concat().into_iter().map(|it| checker.reference(it));
        crate::codes_of(&checker.project(references.chain([own])))
    };
    assert_eq!([codes("Icon").len(), codes("Ikon").len()], [0, 1]);
}

#[test]
fn a_text_with_a_stretch_of_zeros_gives_way_to_the_declarations() {
    let damaged = LAMP.replace("var Socket Plug;", &"\0".repeat(16));
    assert_eq!(
        texts(lamps(Dialect::Ue1, &damaged).bytes()),
        texts(lamps(Dialect::Ue1, " ").bytes())
    );
}
