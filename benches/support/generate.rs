//! Scripts for benches that are given no folder.

use std::path::Path;
use std::{fs, io};

/// A class with `size` enums, variables, functions and defaults, about 700 bytes for each.
pub fn class(index: usize, parent: &str, size: usize) -> String {
    let declarations = (0..size).map(|n| {
        format!(
            "/** How lamp {n} burns. */\nenum EMode{index}x{n}\n{{\n\tM{index}x{n}_Off,\n\tM{index}x{n}_On<DisplayName=Lit>,\n}};\n\n\
             var() config EMode{index}x{n} Mode{index}x{n};\nvar int Watts{index}x{n}[M{index}x{n}_MAX];\n\
             var array<name> Tags{index}x{n};\n\n"
        )
    });
    let functions = (0..size).map(|n| {
        format!(
            "simulated function float Glow{n}(Actor Other, optional float Scale = 1.0)\n{{\n\tlocal int I;\n\n\
             \t// The last tag wins.\n\tfor (I = 0; I < Tags{index}x{n}.Length; I++)\n\t{{\n\
             \t\tif (Other != None && Other.Tag == Tags{index}x{n}[I] && Mode0x0 == M0x0_On)\n\
             \t\t\tScale *= VSize(Other.Location - vect(0, 0, 8)) + Watts0x0[1];\n\t}}\n\
             \tReport(\"glow\" @ Scale, 'Lamp');\n\treturn Scale;\n}}\n\n"
        )
    });
    let defaults = (0..size).map(|n| {
        format!(
            "\tMode{index}x{n}=M{index}x{n}_On\n\tWatts{index}x{n}(1)=60\n\tTags{index}x{n}.Add(\"Red\")\n"
        )
    });
    let body: String = declarations.chain(functions).collect();
    format!(
        "class C{index} extends {parent};\n\n{body}defaultproperties\n{{\n{}}}\n",
        defaults.collect::<String>()
    )
}

/// Nothing but enums, and arrays that they size.
pub fn enums(count: usize) -> String {
    let each = (0..count).map(|n| {
        format!("enum E{n} {{ V{n}_A, V{n}_B, V{n}_C, V{n}_D }};\nvar int Of{n}[V{n}_MAX];\n")
    });
    format!("class Enums extends Object;\n{}", each.collect::<String>())
}

/// Functions that each have several slips.
pub fn errors(count: usize) -> String {
    let each = (0..count).map(|n| {
        format!("function F{n}(int A int B)\n{{\n\tA = (B + ;\n\tif (A)\n\t{{\n\t\tG(\"x);\n\tB = 1\n}}\n")
    });
    format!("class Errors extends Object;\n{}", each.collect::<String>())
}

/// Damage that would be quadratic if a search started over at each repetition.
pub fn repeated_damage(count: usize) -> Vec<String> {
    let quotes = "\\\" ".repeat(count);
    let bodies = [
        format!("var {quotes};"),
        format!("cpptext {{ {quotes}"),
        format!("`define A {quotes}\n`A"),
        format!("defaultproperties\n{{\n? {quotes}\n}}"),
        "`define A /* \n".repeat(count),
        "function F()\n struct S{ ? ".repeat(count / 10),
    ];
    bodies.map(|body| format!("class Damaged extends Object;\n{body}")).into()
}

/// A type with many parts, many names of it, and a use of each. A copy for each would be quadratic.
pub fn large_type(count: usize) -> String {
    let names: Vec<String> = (0..count).map(|n| format!("V{n}[2]")).collect();
    let uses: String = (0..count).map(|n| format!("V{n}[1] = 0;")).collect();
    let declared = format!("map<{}> {};", vec!["A"; 4 * count].join(","), names.join(","));
    format!(
        "class Large extends Object;\nvar {declared}\nfunction F() {{ local {declared}{uses} }}"
    )
}

/// A root class, so that all is known, and functions that each have several wrong names and types.
pub fn mistakes(count: usize) -> String {
    let vars = (0..count).map(|n| format!("var int Watts{n};\n"));
    let functions = (0..count).map(|n| {
        format!("function F{n}(name N)\n{{\n\tlocal Shade{n} S;\n\tWats{n} = 1;\n\tWatts{n} = N;\n\tF{n}();\n\tLost{n}(S).X;\n}}\n")
    });
    format!("class Object;\n{}", vars.chain(functions).collect::<String>())
}

/// Each file's path and text.
pub type Tree = Vec<(String, String)>;

pub fn write(folder: &Path, files: &[(String, String)]) -> io::Result<()> {
    for (path, text) in files {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, text)?;
    }
    Ok(())
}

/// Packages that each have a `Globals.uci` of 20 macros, and five classes that use them.
pub fn packages_with_globals(count: usize) -> Tree {
    let package = |p: usize| {
        let globals = (0..20).map(|n| format!("`define M{p}x{n} {n}\n")).collect();
        let class = move |c| {
            (
                format!("P{p}/Classes/C{p}x{c}.uc"),
                format!("class C{p}x{c} extends Object;\nconst A = `M{p}x{c};\nconst B = `M0x1;\n"),
            )
        };
        (0..5).map(class).chain([(format!("P{p}/Globals.uci"), globals)])
    };
    (0..count).flat_map(package).collect()
}

/// Mods whose settings all name one game.
pub fn mods(count: usize, classes: usize) -> Tree {
    let game = (0..classes).map(|n| (format!("Game/Core/Classes/C{n}.uc"), class(n, "Object", 4)));
    let one = |n: usize| {
        [
            (format!("Mods/M{n}/uscript.toml"), "references = [\"../../Game\"]\n".to_owned()),
            (
                format!("Mods/M{n}/Classes/M{n}.uc"),
                format!("class M{n} extends C0;\nvar int Own;\n"),
            ),
        ]
    };
    game.chain((0..count).flat_map(one)).collect()
}

/// Each class extends the last, and sets an element of an array that it inherits.
pub fn chain(count: usize) -> Tree {
    let class = |n: usize| match n {
        0 => "class C0 extends Object;\nvar array<int> List;\n".to_owned(),
        _ => format!("class C{n} extends C{};\ndefaultproperties\n{{\nList(0)={n}\n}}\n", n - 1),
    };
    (0..count).map(|n| (format!("C{n}.uc"), class(n))).collect()
}

/// One line of variables that lack their `;`.
pub fn unended_line(count: usize) -> Tree {
    let line: String = (0..count).map(|n| format!("var int V{n} ")).collect();
    vec![("Line.uc".to_owned(), format!("class Line extends Object;\n{line}\n"))]
}

/// A config file with a line for each of an array's structs.
pub fn configured(count: usize) -> Tree {
    let class = "class Gun extends Object config(Game);\nstruct Hit { var int Damage; };\nvar config array<Hit> Hits;";
    let lines: String = (0..count).map(|n| format!("+Hits=(Damage={n})\n")).collect();
    vec![
        ("Pack/Gun.uc".to_owned(), class.to_owned()),
        ("Config/DefaultGame.ini".to_owned(), format!("[Pack.Gun]\n{lines}")),
    ]
}

/// Classes whose parent and members depend on a flag that `Object` sets.
pub fn flagged(count: usize) -> Tree {
    let class = |n| {
        format!(
            "class C{n} extends\n#if GAS\nObject\n#else\nAbsent\n#endif\n;\n#if GAS\nvar int Jets;\n#endif\n"
        )
    };
    let root = ("Object.uc".to_owned(), "class Object;\n#define GAS 1\n".to_owned());
    (0..count).map(|n| (format!("C{n}.uc"), class(n))).chain([root]).collect()
}
