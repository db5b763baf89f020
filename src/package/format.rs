//! The primitives of the format: indexes, strings, names, references and lists. Each version has
//! its own encoding of them, so they are methods of a [`Format`].

use std::borrow::Cow;

use encoding_rs::{UTF_16LE, WINDOWS_1252};
use nom::bytes::complete::take;
use nom::combinator::cond;
use nom::number::complete::{le_i32, le_u32, le_u64, u8 as byte};
use nom::{IResult, Parser};

use super::error::Fault;
use crate::source::Dialect;

pub(super) type Read<'a, T> = IResult<&'a [u8], T, Fault>;

/// A parser over a package's bytes.
pub(super) trait Rule<'a, T>: Parser<&'a [u8], Output = T, Error = Fault> {}

impl<'a, T, P: Parser<&'a [u8], Output = T, Error = Fault>> Rule<'a, T> for P {}

/// What the header says of how to read the rest.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Format {
    pub version: u16,
    pub licensee: u16,
    /// The lengths of the three tables, which bound every name and reference.
    pub names: u32,
    pub imports: u32,
    pub exports: u32,
}

/// An entry of the name table. A `number` N above 0 adds `_` and N − 1.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct NameId {
    pub index: u32,
    pub number: u32,
}

/// No object for 0, the export N − 1 for N, and the import N − 1 for −N.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Reference(pub i32);

impl Reference {
    pub const NONE: Self = Self(0);

    pub fn export(self) -> Option<usize> {
        (self.0 > 0).then(|| self.0 as usize - 1)
    }

    pub fn import(self) -> Option<usize> {
        (self.0 < 0).then(|| self.0.unsigned_abs() as usize - 1)
    }
}

impl Format {
    pub fn dialect(self) -> Dialect {
        match self.version {
            ..95 => Dialect::Ue1,
            95..178 => Dialect::Ue2,
            _ => Dialect::Ue3,
        }
    }

    /// UT2004, and the games that are built on it, such as Killing Floor.
    pub fn is_ut2004(self) -> bool {
        (121..=128).contains(&self.version) && (26..=29).contains(&self.licensee)
    }

    /// Tribes: Vengeance and SWAT 4.
    pub fn is_vengeance(self) -> bool {
        matches!((self.version, self.licensee), (129 | 130, 27))
    }

    /// A part that exists from a version on.
    pub fn since<'a, T>(self, version: u16, part: impl Rule<'a, T>) -> impl Rule<'a, Option<T>> {
        cond(self.version >= version, part)
    }

    /// A part that exists before a version.
    pub fn before<'a, T>(self, version: u16, part: impl Rule<'a, T>) -> impl Rule<'a, Option<T>> {
        cond(self.version < version, part)
    }

    /// A count or a place in a table: one to five bytes before UE3, and then four.
    pub fn index<'a>(self) -> impl Rule<'a, i32> + Copy {
        move |input| if self.version >= 178 { le_i32(input) } else { compact_index(input) }
    }

    /// Flags, which have eight bytes from the version `wide` on.
    pub fn flags<'a>(self, wide: u16) -> impl Rule<'a, u64> {
        move |input| match self.version >= wide {
            true => le_u64(input),
            false => le_u32.map(u64::from).parse_complete(input),
        }
    }

    /// A count of characters with the final zero, then the characters. A negative count means UTF-16.
    pub fn string<'a>(self) -> impl Rule<'a, Cow<'a, str>> {
        self.index().flat_map(|count| {
            let (encoding, width) = if count < 0 { (UTF_16LE, 2) } else { (WINDOWS_1252, 1) };
            take((count.unsigned_abs() as usize).saturating_mul(width)).map(
                move |bytes: &'a [u8]| {
                    encoding
                        .decode_without_bom_handling(&bytes[..bytes.len().saturating_sub(width)])
                        .0
                },
            )
        })
    }

    pub fn name<'a>(self) -> impl Rule<'a, NameId> + Copy {
        move |input| {
            let (rest, (index, number)) =
                (self.index(), self.since(343, le_u32)).parse_complete(input)?;
            let name = NameId { index: index as u32, number: number.unwrap_or(0) };
            require(name.index < self.names, Fault::Damaged("a name")).map(|()| (rest, name))
        }
    }

    pub fn reference<'a>(self) -> impl Rule<'a, Reference> + Copy {
        move |input| self.checked(self.index()).parse_complete(input)
    }

    /// The object that another lies in. This reference has four bytes in every version.
    pub fn outer<'a>(self) -> impl Rule<'a, Reference> {
        self.checked(le_i32)
    }

    fn checked<'a>(self, mut index: impl Rule<'a, i32>) -> impl Rule<'a, Reference> {
        move |input| {
            let (rest, index) = index.parse_complete(input)?;
            let length = if index < 0 { self.imports } else { self.exports };
            require(index.unsigned_abs() <= length, Fault::Damaged("a reference"))?;
            Ok((rest, Reference(index)))
        }
    }

    /// A count, then that many items.
    pub fn list<'a, T>(self, mut item: impl Rule<'a, T>) -> impl Rule<'a, Vec<T>> {
        move |input| {
            let (rest, count) = self.index().parse_complete(input)?;
            require(count >= 0, Fault::Damaged("a count"))?;
            times(count as u32, |input| item.parse_complete(input)).parse_complete(rest)
        }
    }
}

/// Like nom's `count`, but a count that the bytes cannot back is refused before any item is read.
pub(super) fn times<'a, T>(count: u32, item: impl Rule<'a, T>) -> impl Rule<'a, Vec<T>> {
    let mut items = nom::multi::count(item, count as usize);
    move |input: &'a [u8]| {
        require(count as usize <= input.len(), Fault::Cut)?;
        items.parse_complete(input)
    }
}

/// Bytes that nothing needs.
pub(super) fn skip<'a>(length: usize) -> impl Rule<'a, ()> {
    take(length).map(drop)
}

/// The characters up to a zero, each of `width` bytes.
pub(super) fn until_zero<'a>(width: usize) -> impl Rule<'a, &'a [u8]> {
    move |input: &'a [u8]| {
        let count = input.chunks_exact(width).position(|unit| unit.iter().all(|&byte| byte == 0));
        let (text, rest) = input.split_at(count.ok_or(nom::Err::Error(Fault::Cut))? * width);
        Ok((&rest[width..], text))
    }
}

pub(super) fn require(holds: bool, fault: Fault) -> Result<(), nom::Err<Fault>> {
    if holds { Ok(()) } else { Err(nom::Err::Error(fault)) }
}

/// The first byte has the sign, "more" and six bits. Each further one has "more" and seven bits.
#[inline]
fn compact_index(input: &[u8]) -> Read<'_, i32> {
    let (mut rest, first) = byte(input)?;
    let (mut value, mut shift, mut has_more) = (i32::from(first & 0x3F), 6, first & 0x40 != 0);
    while has_more && shift < 32 {
        let next;
        (rest, next) = byte(rest)?;
        (value, shift, has_more) =
            (value | i32::from(next & 0x7F) << shift, shift + 7, next >= 0x80);
    }
    Ok((rest, if first >= 0x80 { value.wrapping_neg() } else { value }))
}
