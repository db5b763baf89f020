//! Scripts for benches that are given no folder.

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
