//! Tells a `.uc` file that is only included, and so needs no class header, from a broken script.

use foldhash::HashSet;

use super::Project;
use crate::ast::Name;
use crate::model::Class;

impl Project {
    /// Whether a file has no header, and a checked script includes one of its name. Its text is then
    /// checked where it is included.
    pub(super) fn is_only_included(&self, class: Class<'_>) -> bool {
        let included = || {
            let texts = self.sources().map(|source| source.text());
            texts.flat_map(included_names).collect::<HashSet<Name>>()
        };
        class.header().is_none()
            && class.source().path().file_name().is_some_and(|name| {
                self.included.get_or_init(included).contains(&Name::new(&name.to_string_lossy()))
            })
    }
}

/// The last parts of the paths after `#include` and `` `include ``.
fn included_names(text: &str) -> impl Iterator<Item = Name> {
    const WORD: &str = "include";
    memchr::memchr2_iter(b'#', b'`', text.as_bytes()).filter_map(move |sign| {
        let start = sign + 1 + WORD.len();
        text.get(sign + 1..start).filter(|word| word.eq_ignore_ascii_case(WORD))?;
        let line = text[start..].split(['\r', '\n', '#', '`']).next()?;
        let mut parts = line.split(|it: char| it.is_whitespace() || "/\\()\"<>;".contains(it));
        parts.find(|part| part.to_ascii_lowercase().ends_with(".uc")).map(Name::new)
    })
}
