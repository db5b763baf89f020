//! The modifiers that change what code means, as bits.

use crate::ast::Modifier;

macro_rules! flags {
    ($($flag:ident $spelling:literal)*) => {
        /// One modifier.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub(crate) enum Flag { $($flag),* }

        const SPELLINGS: &[(&str, Flag)] = &[$(($spelling, Flag::$flag)),*];
    };
}

flags! {
    Const "const" Optional "optional" Out "out" Coerce "coerce" Static "static" Final "final"
    Iterator "iterator" Latent "latent" Overloaded "overloaded" Private "private"
    Protected "protected" PrivateWrite "privatewrite" ProtectedWrite "protectedwrite"
    Config "config" GlobalConfig "globalconfig" Localized "localized" Deprecated "deprecated"
}

impl Flag {
    pub fn spelling(self) -> &'static str {
        SPELLINGS[self as usize].0
    }
}

/// A set of modifiers.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Flags(u32);

impl Flags {
    pub fn of(modifiers: &[Modifier]) -> Self {
        let flag = |word: &Modifier| SPELLINGS.iter().find(|(text, _)| word.name.text == *text);
        modifiers.iter().filter_map(flag).fold(Self(0), |all, &(_, flag)| all.with(flag, true))
    }

    pub fn with(self, flag: Flag, is_set: bool) -> Self {
        Self(self.0 | u32::from(is_set) << flag as u32)
    }

    pub fn has(self, flag: Flag) -> bool {
        self.0 & 1 << flag as u32 != 0
    }
}
