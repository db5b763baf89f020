//! What an editor asks. In a text, `|` marks the cursor.

mod completion;
mod navigation;
mod rename;

use unrealscript::ide::Document;
use unrealscript::{Checker, Dialect, Project, Source};

const GAME: [(&str, &str); 2] = [
    (
        "Core/Classes/Object.uc",
        "class Object; struct Vector { var float X, Y, Z; }; struct Color { var byte R; }; var name Name;
        final function GotoState(name NewState); static final operator(20) int + (int A, int B);",
    ),
    (
        "Engine/Classes/Actor.uc",
        "class Actor extends Object native config(Game);
        enum EPhysics { PHYS_None, PHYS_Falling }; const Gravity = 9;
        struct Slot { var Actor Item; var EPhysics Mode; };
        var Actor Owner; var EPhysics Physics; var Vector Location; var array<Slot> Slots; var Slot First;
        var class<Actor> Kind; var config bool bHidden; var private int Secret;
        event Tick(float Delta); static function int Count(); final function SetPhysics(EPhysics To);
        simulated function Actor Find(coerce string Tag, optional out int Found);
        final function SetTimer(float Rate, name inTimerFunc);",
    ),
];

/// Scripts of the package `Mod`, or config files, beside the game. One has the cursor.
struct Marked {
    project: Project,
    source: Source,
    offset: u32,
}

impl Marked {
    fn new(texts: &[&str]) -> Self {
        let checker = Checker::new(crate::parser(Dialect::Ue3));
        let mut project =
            checker.project(GAME.map(|(path, text)| checker.reference(Source::new(path, text))));
        let mut cursor = None;
        for marked in texts {
            let text = marked.replace('|', "");
            let source = match text.split([' ', ';']).nth(1).filter(|_| !text.starts_with('[')) {
                Some(class) => Source::new(format!("Mod/Classes/{class}.uc"), &*text),
                None => Source::new("DefaultGame.ini", &*text),
            };
            match text.starts_with('[') {
                true => project.add_config(&source),
                false => project.update(checker.script(&source)),
            }
            cursor = cursor.or(marked.find('|').map(|at| (source, at as u32)));
        }
        let (source, offset) = cursor.unwrap();
        Self { project, source, offset }
    }

    fn document(&self) -> Document<'_> {
        Document::new(&self.project, &self.source)
    }
}

#[cfg(feature = "serde")]
#[test]
fn every_offset_of_every_prefix_is_answered() {
    let text = "class Lamp extends Actor; `define É(x) `x\nvar array<Slot> A<Tip=é>; state S { ignores Tick; L: goto 'L'; }
        function F(int P = 1) { `É(A[P].Item).Find(\"é\", P); } defaultproperties { A(0)=(Item=None) }";
    for cut in text.char_indices().map(|(at, _)| at).filter(|&at| at > 10).step_by(7) {
        let marked = Marked::new(&[&format!("{}|", &text[..cut])]);
        (0..cut as u32 + 2)
            .for_each(|offset| crate::exercise::examine_offset(&marked.document(), offset));
    }
}
