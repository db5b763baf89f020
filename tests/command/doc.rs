//! `uscript doc`

use std::fs;

use unrealscript::Dialect;

use crate::site::Site;
use crate::{CLEAN, Folder, assert_snapshot, compiled_game};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures");

/// Writes the site of some paths, and checks its links.
fn document(folder: &Folder, arguments: &[&str]) -> Site {
    let run = folder.run_with(&[&["doc", "--out", "Site"], arguments].concat(), "");
    assert_eq!((run.status, &*run.stdout), (0, ""), "{}", run.stderr);
    let site = Site::read(&folder.path("Site"));
    assert_eq!(site.links().1, [""; 0]);
    site
}

fn lamps(arguments: &[&str]) -> Site {
    let (own, game) = (format!("{FIXTURES}/site"), format!("{FIXTURES}/game"));
    document(&Folder::with(&[]), &[&[&*own, "--reference", &game], arguments].concat())
}

/// A page's content as lines of text, with each link as `[text](address)`.
fn text_of(page: &str) -> String {
    let main = page.split_once("<main").unwrap().1.split_once('>').unwrap().1;
    let (mut text, mut address) = (String::new(), "");
    for part in main.split_once("</main>").unwrap().0.split('<').skip(1) {
        let (tag, after) = part.split_once('>').unwrap();
        match tag.split(' ').next().unwrap() {
            "a" => {
                address = tag.split_once("href=\"").unwrap().1.split('"').next().unwrap();
                text.push('[');
            }
            "/a" => text += &format!("]({address})"),
            "h2" => text += "\n\n## ",
            "h3" | "p" | "li" | "tr" | "dt" | "pre" | "nav" | "summary" => text.push('\n'),
            "td" | "th" | "dd" | "div" => text += " | ",
            _ => {}
        }
        text += after;
    }
    text.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", "\"").replace("&amp;", "&")
}

fn class_pages(site: &Site) -> Vec<&str> {
    site.0.keys().filter(|name| name.split('.').count() == 3).map(|name| &**name).collect()
}

#[test]
fn the_pages_of_a_mod_have_their_snapshot() {
    let site = lamps(&[]);
    let names = [
        "index.html",
        "tree.html",
        "Lamps.Lamp.html",
        "Lamps.Torch.html",
        "Lamps.Switchable.html",
        "source/Lamps-Torch.html",
    ];
    let pages = names.map(|name| format!("==== {name}\n{}", text_of(&site.0[name])));
    assert_snapshot("doc", &pages.join("\n\n"));
}

#[test]
fn a_mod_covers_the_game_classes_that_it_leads_to_and_no_others() {
    let site = lamps(&[]);
    let pages = class_pages(&site);
    for page in
        ["Core.Object.html", "Engine.Actor.html", "Engine.Pawn.html", "Engine.Material.html"]
    {
        assert!(pages.contains(&page), "{page} is not among {pages:?}");
    }
    assert!(!pages.contains(&"Engine.Trigger.html"));
}

#[test]
fn the_same_classes_give_the_same_bytes_wherever_they_lie() {
    assert!(lamps(&["--jobs", "1"]).0 == lamps(&["--jobs", "4"]).0);
    let site = |root: &str, order: [&str; 2]| {
        let [a, b] = ["A", "B"].map(|package| format!("{root}/{package}/Classes/Lamp.uc"));
        let folder =
            Folder::with(&[(&a, CLEAN), (&b, "class Lamp extends Object; var int Watts;")]);
        let paths = order.map(|package| folder.path(&format!("{root}/{package}")));
        document(&folder, &paths.each_ref().map(|path| path.to_str().unwrap())).0
    };
    assert!(site("Here", ["A", "B"]) == site("Over/There", ["B", "A"]));
}

#[test]
fn no_text_of_a_script_becomes_markup() {
    const EVIL: &str = "<img src=x onerror=go()></script>";
    let script = format!(
        "// {EVIL}\nclass Lamp extends Object;\n/** @param {EVIL} {EVIL} \u{202E}\u{1b} */\n\
         const Text = \"{EVIL}\";\nenum E {{ A<DisplayName=\"&lt;b\">, }};\nvar string Tip<Hint=\"&\">;\n\
         function F(optional string S = \"{EVIL}\");\ndefaultproperties\n{{\nTip=\"{EVIL}\"\n}}"
    );
    let folder = Folder::with(&[("My #1 mod's/Classes/Lamp.uc", &script)]);
    let site = document(&folder, &[".", "--title", EVIL]);
    assert_eq!(class_pages(&site), ["My__1_mod_s.Lamp.html"]);
    for (name, page) in site.0.iter().filter(|(name, _)| name.ends_with(".html")) {
        assert!(!page.contains("<img") && !page.contains(['\u{202E}', '\u{1b}']), "{name}");
        assert_eq!(page.matches("</script>").count(), 1, "{name}");
    }
    let text = text_of(&site.0["My__1_mod_s.Lamp.html"]);
    assert_eq!(text.matches(EVIL).count(), 5, "{text}");
}

#[test]
fn the_source_has_every_line_whatever_ends_them() {
    for line_break in ["\n", "\r\n", "\r"] {
        let script = "class Lamp; /* one\n\ntwo */\n\n\tvar int A; // é\nvar name B;";
        let folder = Folder::with(&[("P/Lamp.uc", &script.replace('\n', line_break))]);
        let site = document(&folder, &["P"]);
        let source = text_of(&site.0["source/P-Lamp.html"]);
        let expected = "class [Lamp](../P.Lamp.html); /* one\n\ntwo */\n\n\tvar int [A](../P.Lamp.html#A); // é\nvar name [B](../P.Lamp.html#B);\n";
        assert!(source.ends_with(expected), "{source}");
        assert!(site.0["P.Lamp.html"].contains("source/P-Lamp.html#6"));
    }
}

#[test]
fn names_that_a_file_system_confuses_get_files_of_their_own() {
    let folder = Folder::with(&[
        (
            "1/Con/Classes/Lamp.uc",
            "class Lamp; var int A; state A {} function a2(); function A2();",
        ),
        ("2/con/Classes/LAMP.uc", "class LAMP;"),
    ]);
    assert_eq!(class_pages(&document(&folder, &["."])), ["Con_-2.Lamp.html", "con_.LAMP.html"]);
}

#[test]
fn a_second_run_replaces_and_removes_only_its_own_files() {
    let folder = Folder::with(&[
        ("P/Lamp.uc", CLEAN),
        ("P/Old.uc", "class Old;"),
        ("P/Edited.uc", "class Edited;"),
        ("Site/notes.html", "mine"),
        ("Site/source/Other.html", "mine"),
    ]);
    let first = document(&folder, &["P"]);
    folder.write("Site/copy.html", &first.0["P.Old.html"]);
    folder.write("Site/P.Edited.html", first.0["P.Edited.html"].replace("Source", "Code"));
    // As Git checks it out on Windows.
    folder.write("Site/P.Lamp.html", first.0["P.Lamp.html"].replace('\n', "\r\n"));
    ["P/Old.uc", "P/Edited.uc"].iter().for_each(|path| fs::remove_file(folder.path(path)).unwrap());
    folder.write("P/Lamp.uc", "class Lamp; var int Watts;");
    assert_eq!(folder.run("doc --out Site P").status, 0);
    let second = Site::read(&folder.path("Site"));
    assert_eq!(class_pages(&second), ["P.Edited.html", "P.Lamp.html"]);
    assert!(
        second.0["P.Lamp.html"].contains("Watts") && !second.0.contains_key("source/P-Old.html")
    );
    assert_eq!([&second.0["notes.html"], &second.0["source/Other.html"]], ["mine"; 2]);
    assert_eq!(second.0["copy.html"], first.0["P.Old.html"]);
}

#[test]
fn a_file_of_the_user_in_the_way_stops_the_run_before_any_change() {
    let folder = Folder::with(&[("P/Lamp.uc", CLEAN), ("Site/Index.html", "mine")]);
    let run = folder.run("doc --out Site P");
    assert!(
        run.status == 2 && run.stderr.contains("Index.html: `uscript doc` did not write it"),
        "{}",
        run.stderr
    );
    assert_eq!(fs::read_dir(folder.path("Site")).unwrap().count(), 1);

    fs::remove_file(folder.path("Site/Index.html")).unwrap();
    let style = document(&folder, &["P"]).0["site.css"].clone() + "body { color: red }";
    folder.write("Site/site.css", &style);
    assert_eq!((folder.run("doc --out Site P").status, folder.read("Site/site.css")), (2, style));
    assert_eq!(folder.run("doc --out P/Lamp.uc P").status, 2);
}

#[cfg(unix)]
#[test]
fn a_link_in_the_way_is_not_written_through() {
    let folder = Folder::with(&[("P/Lamp.uc", CLEAN), ("Site/notes.txt", "")]);
    std::os::unix::fs::symlink("../Elsewhere.html", folder.path("Site/tree.html")).unwrap();
    assert_eq!(folder.run("doc --out Site P").status, 2);
    assert!(!folder.path("Elsewhere.html").exists());
}

#[test]
fn a_mistyped_path_leaves_an_earlier_site_whole() {
    let folder = Folder::with(&[("P/Lamp.uc", CLEAN), ("Q/Torch.uc", "class Torch;")]);
    let before = document(&folder, &["P", "Q"]);
    assert_eq!(folder.run("doc --out Site P Qq").status, 2);
    assert!(Site::read(&folder.path("Site")).0 == before.0);
}

#[test]
fn only_an_error_of_syntax_is_reported_and_the_site_is_still_written() {
    let folder =
        Folder::with(&[("P/Lamp.uc", "class Lamp; var int A; function F() { A = \"a\" * None; }")]);
    document(&folder, &["P"]);
    folder.write("P/Lamp.uc", crate::BROKEN);
    let run = folder.run("doc --out Site P");
    assert!(run.status == 1 && run.stderr.contains("missing-semicolon"), "{}", run.stderr);
    assert!(folder.read("Site/P.Lamp.html").contains("Levels"));
}

#[test]
fn compiled_packages_and_mods_with_settings_of_their_own_make_one_site() {
    let folder = Folder::with(&[
        ("A/Classes/Lamp.uc", "class Lamp extends Actor; function PlaySound(Sound Played);"),
        ("B/Classes/Bell.uc", "class Bell extends Actor; function PlaySound(Sound Played);"),
        ("B/uscript.toml", "strict = true"),
    ]);
    compiled_game::install(&folder.path(""), Dialect::Ue2);
    let actor = text_of(&document(&folder, &["A", "B"]).0["Engine.Actor.html"]);
    assert!(
        actor
            .contains("Overridden in [Bell](B.Bell.html#PlaySound), [Lamp](A.Lamp.html#PlaySound)"),
        "{actor}"
    );
    let site = document(&folder, &["System/Engine.u"]);
    assert_eq!(
        class_pages(&site),
        ["Core.Object.html", "Engine.Actor.html", "Engine.FireTexture.html", "Engine.Texture.html"]
    );
}

#[test]
fn a_config_file_gives_a_default_and_its_origin() {
    let folder = Folder::with(&[
        ("P/Lamp.uc", "class Lamp extends Object config; var config int Watts;"),
        ("P.ini", "[P.Lamp]\nWatts=75"),
    ]);
    let page = text_of(&document(&folder, &["P", "--ini", "P.ini"]).0["P.Lamp.html"]);
    assert!(page.contains("Default 75 from P.ini:2"), "{page}");
}

#[test]
fn a_long_line_of_classes_and_a_huge_array_keep_the_site_in_step() {
    let size = |count: usize| {
        let folder = Folder::with(&[(
            "P/C0.uc",
            "class C0; var array<int> L;\ndefaultproperties\n{\nL(99999)=1\n}",
        )]);
        for n in 1..count {
            let text = format!(
                "class C{n} extends C{}; var int V{n};\ndefaultproperties\n{{\nV{n}=1\n}}",
                n - 1
            );
            folder.write(&format!("P/C{n}.uc"), text);
        }
        document(&folder, &["P"]).bytes()
    };
    assert!(size(400) < size(200) * 5 / 2);
}

#[test]
fn a_page_keeps_spellings_tooltips_far_elements_and_indirect_implementers() {
    let lamp = "class Lamp extends Object implements(Dimmer);\nconst Mask = 0xFF;\nenum E { A<ToolTip=The first> };\n\
                /** Its power. */\nvar int Watts[900]<ToolTip=In watts>;\ndefaultproperties\n{\nWatts(800)=7\n}";
    let folder = Folder::with(&[
        ("P/Lamp.uc", lamp),
        ("P/Switch.uc", "interface Switch;"),
        ("P/Dimmer.uc", "interface Dimmer extends Switch;"),
    ]);
    let site = document(&folder, &["P"]);
    let text = text_of(&site.0["P.Lamp.html"]);
    for part in
        ["Written as 0xFF", "The first", "Its power.\nIn watts", "\n71 of 801 elements shown"]
    {
        assert!(text.contains(part), "{part} is not in {text}");
    }
    assert!(site.0["P.Lamp.html"].contains("<li value=\"800\">"));
    assert!(text_of(&site.0["P.Switch.html"]).contains("## Implementers\n[Lamp](P.Lamp.html)"));
}
