//! The text under study: decoding, spans, lines, edits, and the engine generation it is written for.
//!
//! The lowest layer: it may import only `limits`.

mod dialect;
mod edit;
mod encoding;
mod licensees;
mod lines;
mod listings;
mod raw_text;
mod save;
mod signs;
mod span;

use std::any::Any;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Component, Path, PathBuf, is_separator};
use std::sync::{Arc, OnceLock};

pub use dialect::{Dialect, UnknownDialect};
pub(crate) use edit::splice;
pub use edit::{Edit, EditError, apply_edits};
pub use encoding::Encoding;
pub(crate) use licensees::{Evidence, Extension, Games};
pub use lines::Position;
pub(crate) use lines::{indentation, is_line_break, line_end};
pub(crate) use listings::{Listings, canonicalize};
pub use raw_text::RawText;
pub(crate) use signs::{Sign, Signs, contradiction, detect, is_clear};
pub(crate) use span::Segment;
pub use span::Span;

use crate::limits;
use lines::LineIndex;

/// Some games sort a package's scripts into folders below `Classes`, which counts as the first.
const DEEPEST: usize = 4;

/// A named text. Cloning is cheap, and every diagnostic shares its source.
///
/// ```
/// use unrealscript::Source;
///
/// let source = Source::from_bytes("Lamps/Classes/Lamp.uc", b"// \xA9\r\nclass Lamp;".to_vec());
/// assert_eq!(source.text(), "// ©\r\nclass Lamp;");
/// assert_eq!(source.package().as_deref(), Some("Lamps"));
/// assert_eq!(source.position(13).line, 2);
/// ```
#[derive(Clone)]
pub struct Source(Arc<Shared>);

#[derive(Clone)]
struct Shared {
    path: PathBuf,
    text: Arc<String>,
    encoding: Encoding,
    has_byte_order_mark: bool,
    /// The generation of the compiled package that the text comes from, and the class in that package.
    compiled: Option<(Dialect, Arc<CompiledClass>)>,
    /// The part of the text that is parsed.
    part: Span,
    /// Shared by all ranges of one text.
    derived: Arc<Derived>,
}

/// A type of the `package` layer, which this one cannot name.
type CompiledClass = dyn Any + Send + Sync + UnwindSafe + RefUnwindSafe;

#[derive(Default)]
struct Derived {
    lines: OnceLock<LineIndex>,
    printable: OnceLock<Option<String>>,
}

impl Source {
    /// The extensions of localisation files, in the languages of UE1 to UE3.
    #[rustfmt::skip]
    pub const LANGUAGES: &[&str] = &[
        "int", "det", "est", "frt", "itt", "kot", "rut", "smt", "tmt",
        "chn", "cht", "cze", "deu", "esm", "esn", "fra", "hun", "ita", "jpn", "kor", "pol", "ptb", "rus",
    ];

    /// Wraps decoded text. A leading byte order mark is dropped.
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        let mut text: String = text.into();
        let has_mark = text.starts_with('\u{FEFF}');
        if has_mark {
            text.remove(0);
        }
        Self::decoded(path.into(), text, Encoding::Utf8, has_mark)
    }

    /// Decodes a file's bytes: UTF-16 with a byte order mark, UTF-8, or else Windows-1252.
    pub fn from_bytes(path: impl Into<PathBuf>, bytes: Vec<u8>) -> Self {
        let (text, encoding, has_mark) = encoding::decode(bytes);
        Self::decoded(path.into(), text, encoding, has_mark)
    }

    /// Reads and decodes a file. Of one that is too large to parse, only enough is read to see that.
    pub fn read(path: impl Into<PathBuf>) -> io::Result<Self> {
        // UTF-16 takes two bytes for each of the text's.
        const MOST: u64 = 2 * limits::FILE_SIZE as u64 + 8;
        let path = path.into();
        let file = File::open(&path)?;
        let mut bytes = Vec::with_capacity(file.metadata()?.len().min(MOST) as usize + 1);
        file.take(MOST).read_to_end(&mut bytes)?;
        Ok(Self::from_bytes(path, bytes))
    }

    fn decoded(path: PathBuf, text: String, encoding: Encoding, has_byte_order_mark: bool) -> Self {
        let part = Span::new(0, u32::try_from(text.len()).unwrap_or(u32::MAX));
        let (text, derived) = (Arc::new(text), Arc::default());
        let compiled = None;
        Self(Arc::new(Shared {
            path,
            text,
            encoding,
            has_byte_order_mark,
            compiled,
            part,
            derived,
        }))
    }

    /// The script of a class in a compiled package. `path` lies below the package's file.
    #[cfg(feature = "packages")]
    pub(crate) fn compiled(
        path: PathBuf,
        text: String,
        dialect: Dialect,
        class: Arc<CompiledClass>,
    ) -> Self {
        let shared = Arc::unwrap_or_clone(Self::new(path, text).0);
        Self(Arc::new(Shared { compiled: Some((dialect, class)), ..shared }))
    }

    #[cfg(feature = "packages")]
    pub(crate) fn compiled_class<T: Any>(&self) -> Option<&T> {
        (&*self.0.compiled.as_ref()?.1 as &dyn Any).downcast_ref()
    }

    /// The file of the compiled package that this script comes from. Such a script has no file of its own.
    pub fn compiled_package(&self) -> Option<&Path> {
        self.compiled_as().and(self.path().parent())
    }

    pub(crate) fn compiled_as(&self) -> Option<Dialect> {
        self.0.compiled.as_ref().map(|&(dialect, _)| dialect)
    }

    /// The same document, of which only this byte range of its [`text`](Self::text) is parsed.
    ///
    /// Spans, lines, columns and excerpts remain the document's, so a report about a snippet in a
    /// template or a wiki page points into that page. As [`str::get`] does, it gives `None` for a
    /// range that lies outside the text or splits a character. The offsets are always the whole
    /// text's, also where this source is a range itself.
    ///
    /// ```
    /// use unrealscript::{Parser, Source};
    ///
    /// let page = Source::new("Gears.md", "# Gears\nWrite <code>enum EGear { G_Low G_Top };</code>.");
    /// let parsed = Parser::new().enumeration(page.range(20..47).unwrap());
    /// let place = parsed.diagnostics()[0].position();
    /// assert_eq!((place.line, place.column), (2, 31));
    /// assert_eq!(page.slice(parsed.tree().as_ref().unwrap().name.span), "EGear");
    /// ```
    pub fn range(&self, range: Range<usize>) -> Option<Self> {
        self.text().get(range.clone())?;
        let part = Span::new(range.start.try_into().ok()?, range.end.try_into().ok()?);
        Some(Self(Arc::new(Shared { part, ..Shared::clone(&self.0) })))
    }

    /// A copy of the source with these parts blanked out. Offsets and line breaks stay.
    pub(crate) fn without(&self, parts: &[Span]) -> Self {
        let mut bytes = self.text().as_bytes().to_vec();
        for part in parts {
            let in_lines = bytes[part.range()].iter_mut().filter(|byte| !is_line_break(**byte));
            in_lines.for_each(|byte| *byte = b' ');
        }
        let text = Arc::new(String::from_utf8_lossy(&bytes).into_owned());
        Self(Arc::new(Shared { text, derived: Arc::default(), ..Shared::clone(&self.0) }))
    }

    /// The part of the text that is parsed: all of it, unless this is a [`range`](Self::range).
    pub fn span(&self) -> Span {
        self.0.part
    }

    /// The path as it was given.
    pub fn path(&self) -> &Path {
        &self.0.path
    }

    /// The decoded text, without a byte order mark. Spans index into it.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The text of a span, or `""` if the span is not of this source.
    pub fn slice(&self, span: Span) -> &str {
        self.text().get(span.range()).unwrap_or_default()
    }

    /// The encoding that the bytes were read in.
    pub fn encoding(&self) -> Encoding {
        self.0.encoding
    }

    /// Encodes `text` as this source was saved, byte order mark included.
    /// Gives `None` if the encoding lacks one of its characters.
    pub fn encode(&self, text: &str) -> Option<Vec<u8>> {
        encoding::encode(text, self.0.encoding, self.0.has_byte_order_mark)
    }

    /// The line and column of a byte offset. LF, CRLF and a lone CR each end a line.
    pub fn position(&self, offset: u32) -> Position {
        self.lines().position(self.text(), offset)
    }

    /// The line of an offset, without the cost of counting its column.
    pub(crate) fn line_number(&self, offset: u32) -> u32 {
        self.lines().line_number(offset) as u32
    }

    /// The span of a line, counted from 1, without its line break.
    pub fn line(&self, number: u32) -> Option<Span> {
        self.lines().line(self.text(), number.checked_sub(1)? as usize)
    }

    /// The script's package: the folder above `Classes`, or else its own folder.
    /// Text that is not named like a `.uc` file has none.
    pub fn package(&self) -> Option<String> {
        if let Some(file) = self.compiled_package() {
            return Some(file.file_stem()?.to_string_lossy().into_owned());
        }
        let name = |folder: &Path| Some(folder.file_name()?.to_string_lossy().into_owned());
        self.shown_package().and_then(name).or_else(|| name(&self.package_folder()?))
    }

    /// The folder above `Classes`, if the script lies in one.
    pub(crate) fn classes_package(&self) -> Option<PathBuf> {
        let absolute = || Some(above_classes(&self.folder()?)?.to_owned());
        let shown = self.shown_package().filter(|package| package.file_name().is_some());
        shown.map(Path::to_owned).or_else(absolute)
    }

    /// The folder above `Classes` in the path as it is given. Making it absolute takes a system call.
    fn shown_package(&self) -> Option<&Path> {
        above_classes(self.path().parent().filter(|_| self.has_extension("uc"))?)
    }

    /// The class that a script's file is named for: `Lamp` for `Lamp.uc` and `Lamp.old.uc`.
    pub(crate) fn class_name(&self) -> Option<&str> {
        let name = self.path().file_name().filter(|_| self.has_extension("uc"))?;
        name.to_str()?.split('.').next()
    }

    /// The paths of all scripts of this one's package: those below its `Classes` folder, or else
    /// those beside it.
    #[cfg(feature = "packages")]
    pub fn package_scripts(&self) -> Vec<PathBuf> {
        let Some((own, package)) = self.folder().zip(self.package_folder()) else {
            return Vec::new();
        };
        let classes = own.ancestors().find(|folder| folder.parent() == Some(&package));
        let walk = walkdir::WalkDir::new(classes.unwrap_or(&own)).sort_by_file_name();
        let entries =
            walk.max_depth(if classes.is_some() { DEEPEST } else { 1 }).into_iter().flatten();
        let is_script = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().as_encoded_bytes();
            name.to_ascii_lowercase().ends_with(b".uc") && !name.starts_with(b"._")
        };
        entries.filter(is_script).map(walkdir::DirEntry::into_path).collect()
    }

    /// The absolute folder of the script's [`package`](Self::package).
    pub fn package_folder(&self) -> Option<PathBuf> {
        let folder = self.folder()?;
        Some(above_classes(&folder).map(Path::to_owned).unwrap_or(folder))
    }

    pub(crate) fn has_extension(&self, extension: &str) -> bool {
        has_extension(self.path(), extension)
    }

    /// Whether the folder of a script on disk has a class's script, in any case.
    pub(crate) fn has_script_beside(&self, class: &str) -> Option<bool> {
        let (folder, name) =
            (self.folder().filter(|_| self.path().is_file())?, format!("{class}.uc"));
        Some(
            std::fs::read_dir(folder)
                .ok()?
                .flatten()
                .any(|entry| entry.file_name().eq_ignore_ascii_case(&name)),
        )
    }

    /// The absolute folder of a script file.
    pub(crate) fn folder(&self) -> Option<PathBuf> {
        let mut path = self.has_extension("uc").then(|| std::path::absolute(self.path()))?.ok()?;
        path.pop();
        if !path.as_os_str().as_encoded_bytes().windows(2).any(|pair| pair == b"..") {
            return Some(path);
        }
        let mut folder = PathBuf::new();
        for component in path.components() {
            match component {
                Component::ParentDir => _ = folder.pop(),
                other => folder.push(other),
            }
        }
        Some(folder)
    }

    /// The part that is parsed, without the NUL or Ctrl-Z that old editors leave at the end.
    pub(crate) fn content(&self) -> &str {
        let text = self.slice(self.span());
        let kept = text.trim_end_matches(['\0', '\x1A', '\r', '\n', ' ', '\t']).len();
        let padding = text[kept..].find(['\0', '\x1A']);
        padding.map_or(text, |at| &text[..kept + at])
    }

    /// The text up to the end of the content, and the offset at which the content starts.
    pub(crate) fn content_in_text(&self) -> (&str, usize) {
        let start = self.span().start as usize;
        (&self.text()[..start + self.content().len()], start)
    }

    pub(crate) fn shared_text(&self) -> &Arc<String> {
        &self.0.text
    }

    /// A number that tells this source from every other that is alive.
    pub(crate) fn identity(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    /// Whether both have the same path, text and range, though they may have been read apart.
    pub(crate) fn is_same_file(&self, other: &Self) -> bool {
        self.identity() == other.identity()
            || (self.path().as_os_str(), self.span(), self.text())
                == (other.path().as_os_str(), other.span(), other.text())
    }

    /// The text with the same byte offsets, but safe to show on a terminal.
    pub(crate) fn printable(&self) -> &str {
        let cleaned = self.0.derived.printable.get_or_init(|| lines::make_printable(self.text()));
        cleaned.as_deref().unwrap_or(self.text())
    }

    fn lines(&self) -> &LineIndex {
        self.0.derived.lines.get_or_init(|| LineIndex::new(self.text()))
    }
}

/// Whether a path has this extension in any case, as on Windows.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    let path = path.as_os_str().as_encoded_bytes();
    let (stem, end) = path.split_at(path.len().saturating_sub(extension.len()));
    matches!(stem, [.., last, b'.'] if !is_separator(char::from(*last)))
        && end.eq_ignore_ascii_case(extension.as_bytes())
}

/// The parent of the `Classes` folder that a folder is or lies in.
fn above_classes(folder: &Path) -> Option<&Path> {
    let mut components = folder.components();
    let names = components.by_ref().rev().take(DEEPEST);
    let mut names = names.take_while(|part| matches!(part, Component::Normal(_)));
    names.find(|name| name.as_os_str().eq_ignore_ascii_case("classes"))?;
    Some(components.as_path())
}

/// Escapes the characters that would drive a terminal or reorder a line instead of showing as text.
///
/// ```
/// assert_eq!(unrealscript::escape_controls("a\x1b[2J\n"), r"a\u{1b}[2J\n");
/// ```
pub fn escape_controls(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match lines::is_unprintable(character) {
            true => escaped.extend(character.escape_default()),
            false => escaped.push(character),
        }
    }
    escaped
}

impl From<&str> for Source {
    fn from(text: &str) -> Self {
        Self::from(text.to_owned())
    }
}

impl From<String> for Source {
    fn from(text: String) -> Self {
        Self::new("<input>", text)
    }
}

impl From<&Source> for Source {
    fn from(source: &Source) -> Self {
        source.clone()
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Source").field(&self.path()).finish()
    }
}
