use crate::source::{RawText, Span};

tree_types! {
    /// `/** Fuel left. */`: the doc comment before a declaration or an enum value.
    /// It lies before its owner's span, and is no child of it.
    pub struct DocComment {
        /// The whole comment.
        pub span: Span,
        /// The comment with its `/**` and `*/`.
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
    /// The words of the comment, without its delimiters and the `*` that leads each line.
    pub fn text(&self) -> String {
        let inside = self.raw.trim_start_matches('/').trim_end_matches('/').trim_matches('*');
        let inside = inside.replace("\r\n", "\n");
        let lines: Vec<&str> = inside
            .split(['\n', '\r'])
            .map(|line| line.trim_start().trim_start_matches('*').trim())
            .collect();
        lines.join("\n").trim().to_owned()
    }
}
