//! The header: the version, where the three tables lie, and how the file is compressed.

use nom::Parser;
use nom::number::complete::{le_u16, le_u32};

use super::error::Fault;
use super::format::{Format, Read, Rule, require, skip};
use crate::limits;

pub(super) const MAGIC: u32 = 0x9E2A_83C1;
const KILLING_FLOOR_MAGIC: u32 = 0x9E2A_83C2;
const COOKED: u32 = 0x8;
const VERSIONS: std::ops::Range<u16> = 35..1000;

#[derive(Debug, Clone)]
pub(super) struct Header {
    pub format: Format,
    /// The offsets of the tables. They, and all others, count in the expanded file.
    pub names: u32,
    pub exports: u32,
    pub imports: u32,
    pub compression: Option<Compression>,
    pub is_cooked: bool,
}

#[derive(Debug, Clone)]
pub(super) struct Compression {
    pub method: Method,
    pub chunks: Vec<Chunk>,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Method {
    Zlib,
    Lzo,
}

/// A compressed stretch of the file: where it lies once expanded, and where it is stored.
#[derive(Debug, Clone, Copy)]
pub(super) struct Chunk {
    pub start: u64,
    pub size: u64,
    pub stored_start: u64,
    pub stored_size: u64,
}

pub(super) fn header(input: &[u8]) -> Read<'_, Header> {
    let (rest, (_, version, licensee)) = (magic, le_u16, le_u16).parse_complete(input)?;
    require(VERSIONS.contains(&version), Fault::Version(version))?;
    let f = Format { version, licensee, ..Format::default() };
    let (size, folder) = (f.since(249, le_u32), f.since(269, f.string()));
    let (rest, (_, _, flags, names, exports, imports, compression)) =
        (size, folder, le_u32, table, table, table, f.since(334, compression(f)))
            .parse_complete(rest)?;
    let header = Header {
        format: Format { names: names.0, exports: exports.0, imports: imports.0, ..f },

        names: names.1,
        exports: exports.1,
        imports: imports.1,
        compression: compression.flatten(),
        is_cooked: flags & COOKED != 0,
    };
    Ok((rest, header))
}

fn magic(input: &[u8]) -> Read<'_, ()> {
    let (rest, magic) = le_u32(input)?;
    let fault = match magic {
        MAGIC | KILLING_FLOOR_MAGIC => return Ok((rest, ())),
        _ if magic.swap_bytes() == MAGIC => Fault::Console,
        _ if input.starts_with(b"L\0i\0n\0e\0a\0g\0e\0") => Fault::Encrypted,
        _ => Fault::NoPackage,
    };
    Err(nom::Err::Error(fault))
}

/// A table's length and offset.
fn table(input: &[u8]) -> Read<'_, (u32, u32)> {
    let (rest, (length, offset)) = (le_u32, le_u32).parse_complete(input)?;
    require(length <= limits::PACKAGE_ENTRIES, Fault::Limit).map(|()| (rest, (length, offset)))
}

fn compression<'a>(f: Format) -> impl Rule<'a, Option<Compression>> {
    move |input| {
        let offsets = (f.since(415, skip(4)), f.since(623, skip(12)), f.since(584, skip(4)));
        let (guid, generations, engine_versions) = (skip(16), f.list(skip(12)), skip(8));
        let (rest, (.., method, chunks)) =
            (offsets, guid, generations, engine_versions, le_u32, f.list(chunk))
                .parse_complete(input)?;
        let method = match method & 0xF {
            _ if chunks.is_empty() => return Ok((rest, None)),
            1 => Method::Zlib,
            2 => Method::Lzo,
            _ => return Err(nom::Err::Error(Fault::Compression)),
        };
        Ok((rest, Some(Compression { method, chunks })))
    }
}

fn chunk(input: &[u8]) -> Read<'_, Chunk> {
    let number = || le_u32.map(u64::from);
    (number(), number(), number(), number())
        .map(|(start, size, stored_start, stored_size)| Chunk {
            start,
            size,
            stored_start,
            stored_size,
        })
        .parse_complete(input)
}
