//! What the engine drops or garbles when it imports a value. The lints put these into words.

use super::Destination;
use crate::ast::{DefaultValue, Name};
use crate::model::{Const, Enum, EnumValue, Ty};
use crate::source::Span;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Problem<'a> {
    pub span: Span,
    pub to: Destination<'a>,
    pub fault: Fault<'a>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Fault<'a> {
    /// The text is no value of the variable's type.
    Unfit(&'a DefaultValue, Unfit),
    /// A word for a number, which only a class that is not given could declare.
    UnseenWord(&'a DefaultValue),
    /// `10x`: of the first text, only the second is read.
    CutNumber(&'a str, &'a str),
    ByteOutOfRange(i32),
    /// A number past 32 bits, with what an int keeps of it.
    TooLarge(&'a str, Option<i32>),
    /// `2.9` for an int or a byte, with what is kept.
    LostFraction(i32),
    /// A constant or an enum's value for a number, before UE3.
    EarlyConstant(Option<Const<'a>>),
    /// `Ratios[G_Top]=5`, before UE3, with the number that the word stands for.
    EarlyNamedIndex(i32),
    /// A word that the enum lacks. From UE3 on, an absent parent may have such a constant.
    NoEnumValue {
        declared: Enum<'a>,
        word: &'a Name,
        may_be_constant: bool,
    },
    /// The implicit last value, before UE3.
    EarlyMax(Enum<'a>, &'a Name),
    /// `Mode=1`, before UE3.
    NumberAsEnum(EnumValue<'a>),
    /// `Mode=EMode.M_On`
    QualifiedEnumValue(EnumValue<'a>),
    /// `Tag='Post'`, before UE3.
    SingleQuotes(&'a Name),
    /// An object of this type, which the variable cannot hold. Some engines store it all the same.
    UnrelatedObject {
        found: Ty<'a>,
        is_stored: bool,
    },
    /// An index or an array operation on a plain variable.
    NoArray,
    OutOfBounds(i32),
    /// `Pos.X=1`
    DottedMember,
    /// `List(0)=1` for a dynamic array, in UE1.
    EarlyDynamicArray,
    /// `Heat =1`, in UE1.
    BlankBeforeEquals,
    /// `Tag= Post`, in UE1.
    BlankAfterEquals,
    /// A `config` or `localized` variable, from UE3 on.
    LoadedElsewhere,
    Malformed(Malformed),
}

/// What should have been written.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Unfit {
    Truth,
    Number,
    Decimal,
    Quoted,
    EnumValue,
    Object,
    Members,
    NamedMembers,
    NoMembers,
    OneValue,
    Elements,
    Index,
    Arguments,
}

/// A slip in a struct's value, after which the engine reads no more members.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Malformed {
    /// `(Label,Grams=200)`
    NoEqualsSign,
    /// `(Label=Oats Grams=200)`
    NoComma,
    /// `(Label=Oats,,Grams=200)`
    SpareComma,
    /// `(Label=Oats),Grams=200)`
    EarlyCloser,
}
