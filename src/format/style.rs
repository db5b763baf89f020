/// How [`Parsed::format`](crate::Parsed::format) indents. The default is Epic's: tabs, four columns wide.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FormatStyle {
    pub(super) uses_tabs: bool,
    pub(super) width: u32,
}

const USUAL_WIDTH: u32 = 4;

impl Default for FormatStyle {
    fn default() -> Self {
        Self { uses_tabs: true, width: USUAL_WIDTH }
    }
}

impl FormatStyle {
    /// The widest level. A width outside 1 to this counts as the nearest within.
    pub const WIDEST: u8 = 16;

    /// The default style.
    pub fn new() -> Self {
        Self::default()
    }

    /// Indents with one tab for each level. The width is the one that the file's columns line up at.
    pub fn tabs(self, width: u8) -> Self {
        Self { uses_tabs: true, ..self.spaces(width) }
    }

    /// Indents with this many spaces for each level.
    pub fn spaces(self, width: u8) -> Self {
        Self { uses_tabs: false, width: width.clamp(1, Self::WIDEST).into() }
    }

    /// The column after some text that starts at `column`.
    #[inline]
    pub(super) fn advance(&self, column: u32, text: &str) -> u32 {
        let tab = if self.uses_tabs { self.width } else { USUAL_WIDTH };
        text.bytes().fold(column, |column, byte| match byte {
            b'\t' => (column / tab + 1) * tab,
            b'\n' | b'\r' => 0,
            // The later bytes of a character.
            0x80..=0xBF => column,
            _ => column + 1,
        })
    }

    /// The tabs and then the spaces that lead to a column.
    pub(super) fn margin(&self, column: u32) -> (usize, usize) {
        let tabs = if self.uses_tabs { column / self.width } else { 0 };
        (tabs as usize, (column - tabs * self.width) as usize)
    }
}
