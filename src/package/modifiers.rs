//! The modifiers that the flags of compiled declarations stand for.

use crate::source::Dialect::{self, Ue1, Ue2, Ue3};

/// A modifier, its flag, and the generations in which the flag has that meaning.
type Table = &'static [(&'static str, u64, &'static [Dialect])];

const ALL: &[Dialect] = &[Ue1, Ue2, Ue3];

pub(super) const CLASS: Table = &[
    ("abstract", 0x1, ALL),
    ("transient", 0x8, ALL),
    ("noexport", 0x100, ALL),
    ("nousercreate", 0x200, &[Ue1]),
    ("placeable", 0x200, &[Ue2, Ue3]),
    ("perobjectconfig", 0x400, ALL),
    ("nativereplication", 0x800, ALL),
];

pub(super) const VAR: Table = &[
    ("privatewrite", 0x40 << 32, &[Ue3]),
    ("protectedwrite", 0x80 << 32, &[Ue3]),
    ("const", 0x2, ALL),
    ("input", 0x4, ALL),
    ("native", 0x1000, ALL),
    ("transient", 0x2000, ALL),
    ("config", 0x4000, ALL),
    ("globalconfig", 0x4_0000, ALL),
    ("localized", 0x8000, ALL),
    ("travel", 0x1_0000, &[Ue1, Ue2]),
    ("editconst", 0x2_0000, ALL),
    ("deprecated", 0x2000_0000, &[Ue2, Ue3]),
    ("repnotify", 0x1 << 32, &[Ue3]),
    ("editoronly", 0x8 << 32, &[Ue3]),
];

pub(super) const PARAMETER: Table = &[
    ("optional", 0x10, ALL),
    ("const", 0x2, ALL),
    ("out", 0x100, ALL),
    ("skip", 0x200, ALL),
    ("coerce", 0x800, ALL),
];

pub(super) const FUNCTION: Table = &[
    ("private", 0x4_0000, &[Ue2, Ue3]),
    ("protected", 0x8_0000, &[Ue2, Ue3]),
    ("static", 0x2000, ALL),
    ("final", 0x1, ALL),
    ("iterator", 0x4, ALL),
    ("latent", 0x8, ALL),
    ("singular", 0x20, ALL),
    ("simulated", 0x100, ALL),
    ("exec", 0x200, ALL),
    ("reliable", 0x80, &[Ue3]),
    ("server", 0x20_0000, &[Ue3]),
    ("client", 0x100_0000, &[Ue3]),
];

pub(super) const STRUCT: Table =
    &[("immutable", 0x20, &[Ue3]), ("immutablewhencooked", 0x80, &[Ue3])];

pub(super) const STATE: Table = &[("auto", 0x2, ALL), ("simulated", 0x4, ALL)];

/// Modifiers that set another's flag too, which the script then did not have to write.
const IMPLIED: &[(&str, &str, &[Dialect])] = &[
    ("globalconfig", "config", ALL),
    ("localized", "const", &[Ue3]),
    ("private", "final", &[Ue3]),
];

/// The words of a table whose flags are set, each with a space after it.
pub(super) fn words(table: Table, flags: u64, dialect: Dialect) -> String {
    let set =
        table.iter().filter(|(_, flag, dialects)| flags & flag != 0 && dialects.contains(&dialect));
    let set = set.map(|&(word, ..)| word);
    let is_implied = |word: &str| {
        let mut causes = IMPLIED
            .iter()
            .filter(|(_, implied, dialects)| *implied == word && dialects.contains(&dialect));
        causes.any(|(cause, ..)| set.clone().any(|other| other == *cause))
    };
    set.clone().filter(|word| !is_implied(word)).flat_map(|word| [word, " "]).collect()
}

/// A variable's access, which is among the flags of its entry in the table.
pub(super) fn access(flags: u64, dialect: Dialect) -> &'static str {
    let (public, protected) = match dialect {
        Ue1 => (0x4, 0),
        Ue2 => (0x4, 0x800),
        _ => (0x4 << 32, 0x100),
    };
    match () {
        () if flags & protected != 0 => "protected ",
        () if flags & public == 0 || dialect == Ue2 && flags & 0x80 != 0 => "private ",
        () => "",
    }
}

/// Whether a class's entry in the table says that it has native code.
pub(super) fn is_native(flags: u64, dialect: Dialect) -> bool {
    flags & 0x0400_0000 << if dialect == Ue3 { 32 } else { 0 } != 0
}
