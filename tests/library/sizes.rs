//! The nodes that rules move most. A larger one slows every parse, so growing one is a decision.

#![cfg(target_pointer_width = "64")]

use unrealscript::ast::*;

#[test]
fn hot_nodes_keep_their_sizes() {
    macro_rules! sizes {
        ($($node:ident $bytes:literal)*) => {
            assert_eq!([$((stringify!($node), size_of::<$node>())),*], [$((stringify!($node), $bytes)),*])
        };
    }
    sizes! {
        Ident 32 Literal 40 Expr 40 Statement 56 Declaration 48 Type 80 Modifier 88 Declarator 120
        Parameter 240 EnumValue 112 DefaultValue 72 DefaultsEntry 136
    }
}
