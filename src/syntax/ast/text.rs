//! The nodes that hold unparsed text: comments, C++, directives, unknown macros and invalid code.

use crate::source::{RawText, Span};

tree_types! {
    /// `/** Fuel left. */`: a comment that documents a declaration or an enum value.
    /// The comment lies outside its owner's span, and walks do not visit it as a child.
    ///
    /// A node's `doc` is the `/** … */` before the node, or else at the end of its line. Variables,
    /// their names, constants and enum values keep any comment there as `trailing_comment`.
    ///
    /// ```
    /// let fuel: unrealscript::ast::Var = "var int Fuel; // What is left".parse()?;
    /// assert_eq!(fuel.doc, None);
    /// assert_eq!(fuel.trailing_comment.unwrap().text(), "What is left");
    /// # Ok::<(), unrealscript::Error>(())
    /// ```
    pub struct DocComment {
        /// The whole comment.
        pub span: Span,
        /// The comment with its `/**` and `*/`, or its `//`.
        pub raw: RawText,
    }

    /// `cpptext { … }`, or the `{FHull*}` after a variable: C++ that is passed on unread.
    pub struct CppText {
        /// The whole node.
        pub span: Span,
        /// What stands between the brackets.
        pub text: RawText,
    }

    /// `#exec AUDIO IMPORT FILE=Snd\pop.wav`: a line for the compiler's importers.
    pub struct Directive {
        /// The whole node.
        pub span: Span,
        /// The line, with its `#`.
        pub text: RawText,
    }

    /// `` `Say("hi") ``: a call of a macro that was not found, with its arguments unread.
    pub struct MacroCall {
        /// The whole node.
        pub span: Span,
        /// The call, with its backtick.
        pub text: RawText,
    }

    /// Text that could not be read. A diagnostic says why.
    pub struct Invalid {
        /// The whole node.
        pub span: Span,
    }

    /// A lone `;`, or the argument left out of `Trace(A,,C)`.
    pub struct Empty {
        /// The whole node.
        pub span: Span,
    }
}

impl DocComment {
    /// The words of the comment, without its delimiters and the `*` or `//` that leads each line.
    /// Lines keep their indentation relative to each other.
    pub fn text(&self) -> String {
        comment_text(&self.raw)
    }
}

/// See [`DocComment::text`]. `raw` is a block comment, or a run of `//` lines.
pub(crate) fn comment_text(raw: &str) -> String {
    let (marker, inside) = match raw.strip_prefix("/*") {
        Some(block) => ('*', block.trim_end_matches('/').trim_matches('*')),
        None => ('/', raw.trim_start_matches('/')),
    };
    // Doxygen marks a trailing comment with `/**<` or `///<`.
    let is_marked = raw.starts_with("/**< ") || raw.starts_with("///< ");
    let inside = inside[usize::from(is_marked)..].replace("\r\n", "\n");
    // A margin is counted from the marker and one blank after it, where a line has a marker.
    let lines = inside.split(['\n', '\r']).enumerate().map(|(number, line)| {
        let marked = if number == 0 { Some(line) } else { line.trim_start().strip_prefix(marker) };
        match marked.map(|marked| marked.trim_start_matches(marker)) {
            Some(text) => (true, text.strip_prefix([' ', '\t']).unwrap_or(text).trim_end()),
            None => (false, line.trim_end()),
        }
    });
    let margins = [false, true].map(|wanted| {
        let alike =
            lines.clone().filter(|&(has_marker, line)| has_marker == wanted && !line.is_empty());
        alike.map(|(_, line)| line.len() - line.trim_ascii_start().len()).min().unwrap_or(0)
    });
    let lines =
        lines.map(|(has_marker, line)| line.get(margins[usize::from(has_marker)]..).unwrap_or(""));
    lines.collect::<Vec<&str>>().join("\n").trim().to_owned()
}
