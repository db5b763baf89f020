//! The formatter. It changes only the white space between tokens, and never joins or splits lines.
//!
//! | File | Job |
//! | --- | --- |
//! | `roles` | Each token's role, such as a prefix or a binary `-` |
//! | `page` | The tokens in lines |
//! | `spacing` | The gap between two tokens of a line |
//! | `nesting` | Each line's nesting level |
//! | `detect` | The indentation that the file already has |
//! | `indent` | That level as a column, and the columns of comments and continued lines |
//! | `align` | The columns that the author lined up |
//! | `render` | The new text |
//!
//! Formatting must be idempotent: a rule that follows the author's layout must make the same
//! choice on its own output. May import `source`, `diagnostic`, `ast`, `lex`, `parse` and `tokens`.

mod align;
mod detect;
mod indent;
mod nesting;
mod page;
mod render;
mod roles;
mod spacing;
mod style;

pub use style::FormatStyle;

use crate::ast::{File, Tree};
use crate::diagnostic::Error;
use crate::syntax::parse::{Fragment, Parsed};
use page::Page;

impl Parsed<File> {
    /// The formatted text, or else the source's first syntax error. Neither [`Levels`](crate::Levels)
    /// nor an `allow` comment changes what counts as a syntax error.
    ///
    /// ```
    /// use unrealscript::{FormatStyle, Parser};
    ///
    /// let parsed = Parser::new().file("class Lamp;\nfunction Dim( int N ) {\nif(N>1) N=N+1;\n}\n");
    /// let text = parsed.format(&FormatStyle::new().spaces(2))?;
    /// assert_eq!(text, "class Lamp;\nfunction Dim(int N) {\n  if (N > 1) N = N + 1;\n}\n");
    /// # Ok::<(), unrealscript::Error>(())
    /// ```
    pub fn format(&self, style: &FormatStyle) -> Result<String, Error> {
        format(self, style, |page| nesting::nest_file(page, self.tree()))
    }
}

impl<T: Fragment> Parsed<Option<T>> {
    /// The formatted text of a [fragment](crate::Parser::fragment), or else its first syntax error.
    ///
    /// ```
    /// use unrealscript::{FormatStyle, Parser, ast::Enum};
    ///
    /// let parsed = Parser::new().fragment::<Enum>("enum EGear{\nG_Low,G_Top\n};\n");
    /// assert_eq!(parsed.format(&FormatStyle::new())?, "enum EGear {\n\tG_Low, G_Top\n};\n");
    /// # Ok::<(), unrealscript::Error>(())
    /// ```
    pub fn format(&self, style: &FormatStyle) -> Result<String, Error> {
        format(self, style, |page| {
            self.tree().iter().for_each(|tree| nesting::nest_fragment(page, tree))
        })
    }
}

fn format<T: Tree>(
    parsed: &Parsed<T>,
    style: &FormatStyle,
    nest: impl FnOnce(&mut Page<'_>),
) -> Result<String, Error> {
    if let Some(error) = Error::new(Vec::from_iter(parsed.first_error.clone())) {
        return Err(error);
    }
    let mut page = Page::new(parsed, style);
    spacing::space(&mut page);
    nest(&mut page);
    detect::adopt_indentation(&mut page);
    indent::indent_code(&mut page);
    align::align(&mut page);
    indent::indent_comments(&mut page);
    Ok(render::render(&page))
}
