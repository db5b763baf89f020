//! Signatures: a declaration in one line, without its body or comments, as hovers show it.

use super::text::trimmed_lines;
use super::writer::{Print, Writer};
use crate::ast::*;
use crate::source::Dialect;

macro_rules! signatures {
    ($($node:ident $sample:literal)*) => {$(
        impl $node {
            #[doc = concat!("The node in one line, for people: `", $sample, "`.")]
            pub fn signature(&self) -> String {
                signature(self)
            }
        }
    )*};
}

signatures! {
    ClassHeader "class Lamp extends Actor config(Game)"
    Const "const Lids = 3"
    Enum "enum EGear"
    Struct "struct Big extends Slot"
    Var "var(Cargo) config int Ids[8], Count"
    Local "local array<int> Ids"
    Function "static function int Count(optional int From = 1)"
    Modifier "config(Game)"
    Expr "Role < ROLE_Authority"
    Parameter "optional int From = 1"
    State "auto state Idle extends Rest"
}

impl Declaration {
    /// The declaration in one line, if it declares a name.
    ///
    /// ```
    /// let pop: unrealscript::ast::Declaration = "final function\nPop(int A /* spare */) { A++; }".parse()?;
    /// assert_eq!(pop.signature().unwrap(), "final function Pop(int A)");
    /// # Ok::<(), unrealscript::Error>(())
    /// ```
    pub fn signature(&self) -> Option<String> {
        use Declaration::*;
        matches!(
            self,
            Class(_) | Const(_) | Enum(_) | Struct(_) | Var(_) | Local(_) | Function(_) | State(_)
        )
        .then(|| signature(self))
    }
}

fn signature(node: &impl Print) -> String {
    let mut out = Writer::new(Dialect::Ue3);
    out.is_brief = true;
    node.print(&mut out);
    // C++ and a macro's arguments may span lines.
    trimmed_lines(&out.text).join(" ")
}
