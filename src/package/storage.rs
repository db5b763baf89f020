//! Reads parts of a package's file, and expands those that are compressed. Games hold gigabytes of
//! packages, so nothing is read that is not asked for.

use std::borrow::Cow;
use std::fs::File;
use std::io::{Read as _, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashMap;
use nom::Parser;
use nom::number::complete::le_u32;

use super::error::{Fault, PackageError};
use super::format::{Read, times};
use super::header::{Chunk, Compression, MAGIC, Method};
use crate::limits;

/// How much of a file that is not compressed is read at once for a small object.
const PAGE: u64 = 32 << 10;
/// The size of a compressed block once expanded, where a chunk names none.
const USUAL_BLOCK: u32 = 128 << 10;

#[derive(Debug)]
enum Origin {
    Memory(Arc<[u8]>),
    /// The file is opened by the first read.
    Disk(PathBuf, Option<File>),
}

/// One pass over a package.
#[derive(Debug)]
pub(super) struct Storage {
    origin: Origin,
    stored_size: u64,
    compression: Option<Compression>,
    /// The blocks of each chunk that has been looked into, by the chunk's place.
    blocks: HashMap<usize, Vec<Chunk>>,
    /// The pages or expanded blocks that have been read, by their offsets.
    cache: HashMap<u64, Vec<u8>>,
    /// How many more bytes this pass may read, expand or write.
    allowance: u64,
}

impl Storage {
    pub fn open(path: &Path, bytes: Option<&Arc<[u8]>>) -> Result<Self, PackageError> {
        let (origin, stored_size) = match bytes {
            Some(bytes) => (Origin::Memory(Arc::clone(bytes)), bytes.len() as u64),
            // A pipe or a device could block for ever.
            None => match Some(path.metadata()?).filter(|it| it.is_file()) {
                Some(metadata) => (Origin::Disk(path.to_owned(), None), metadata.len()),
                None => return Err(Fault::NoPackage.into()),
            },
        };
        let backed = (stored_size + PAGE).saturating_mul(limits::PACKAGE_EXPANSION);
        let (blocks, cache) = Default::default();
        let allowance = backed.min(limits::PACKAGE_BYTES);
        Ok(Self { origin, stored_size, compression: None, blocks, cache, allowance })
    }

    /// Lets go of the file until the next read. A pass that waits holds none of the system's few handles.
    pub fn close(&mut self) {
        if let Origin::Disk(_, file) = &mut self.origin {
            *file = None;
        }
    }

    /// From here on, offsets count in the expanded file.
    pub fn expand(&mut self, compression: Option<&Compression>) -> Result<(), Fault> {
        let chunks = compression.map_or(&[][..], |compression| &compression.chunks);
        if chunks.iter().any(|chunk| chunk.stored_start + chunk.stored_size > self.stored_size) {
            return Err(Fault::Cut);
        } else if chunks.windows(2).any(|pair| pair[0].start + pair[0].size != pair[1].start) {
            return Err(Fault::Damaged("the list of chunks"));
        }
        (self.compression, self.cache) = (compression.cloned(), HashMap::default());
        Ok(())
    }

    pub fn size(&self) -> u64 {
        let last = self.compression.as_ref().and_then(|compression| compression.chunks.last());
        last.map_or(self.stored_size, |chunk| chunk.start + chunk.size)
    }

    pub fn charge(&mut self, bytes: u64) -> Result<(), Fault> {
        self.allowance = self.allowance.checked_sub(bytes).ok_or(Fault::Limit)?;
        Ok(())
    }

    /// Frees what was read before an offset.
    pub fn forget_before(&mut self, offset: u64) {
        self.cache.retain(|start, bytes| start + bytes.len() as u64 > offset);
    }

    pub fn read(&mut self, start: u64, size: u64) -> Result<Cow<'_, [u8]>, PackageError> {
        if start + size > self.size() {
            return Err(Fault::Cut.into());
        } else if size == 0 || self.compression.is_none() && size > PAGE {
            return self.stored(start, size).map(Cow::Owned);
        }
        self.charge(size)?;
        let (first, length) = self.load(start)?;
        if start + size <= first + length {
            return Ok(Cow::Borrowed(
                &self.cache[&first][(start - first) as usize..][..size as usize],
            ));
        }
        let mut bytes = Vec::new();
        while (bytes.len() as u64) < size {
            let at = start + bytes.len() as u64;
            let (first, _) = self.load(at)?;
            let rest = &self.cache[&first][(at - first) as usize..];
            bytes.extend_from_slice(&rest[..rest.len().min(size as usize - bytes.len())]);
        }
        Ok(Cow::Owned(bytes))
    }

    /// Parses items that follow each other and whose sizes are not stored, one page or block at a time.
    pub fn items<T>(
        &mut self,
        mut offset: u64,
        count: u32,
        rule: impl for<'a> Fn(&'a [u8]) -> Read<'a, T>,
    ) -> Result<Vec<T>, PackageError> {
        if offset + u64::from(count) > self.size() {
            return Err(Fault::Cut.into());
        }
        self.charge(u64::from(count) * size_of::<T>() as u64)?;
        let (mut items, mut overlap) = (Vec::with_capacity(count as usize), None);
        while items.len() < count as usize {
            self.forget_before(offset);
            let available =
                self.size().checked_sub(offset).filter(|&it| it > 0).ok_or(Fault::Cut)?;
            let rest_of_block = self.block_at(offset).map(|it| it.start + it.size - offset)?;
            let size = overlap.unwrap_or(rest_of_block).min(available);
            let window = self.read(offset, size)?;
            let mut rest = &window[..];
            while items.len() < count as usize {
                match rule(rest) {
                    Err(nom::Err::Error(Fault::Cut)) if size < available => break,
                    result => {
                        let (next, item) = result?;
                        items.push(item);
                        rest = next;
                    }
                }
            }
            // An item that runs into the next block is read from a copy, which doubles until it suffices.
            let parsed = size - rest.len() as u64;
            (offset, overlap) = (offset + parsed, (parsed == 0).then_some(2 * size + 256));
        }
        Ok(items)
    }

    /// Caches the page or block that holds an offset, and gives its start and length.
    fn load(&mut self, offset: u64) -> Result<(u64, u64), PackageError> {
        let block = self.block_at(offset)?;
        if !self.cache.contains_key(&block.start) {
            let stored = self.stored(block.stored_start, block.stored_size)?;
            let bytes = match self.compression.as_ref().map(|compression| compression.method) {
                Some(method) => {
                    self.charge(block.size).and_then(|()| expanded(method, &stored, block))?
                }
                None => stored,
            };
            self.cache.insert(block.start, bytes);
        }
        Ok((block.start, block.size))
    }

    fn block_at(&mut self, offset: u64) -> Result<Chunk, PackageError> {
        let Some(Compression { chunks, .. }) = &self.compression else {
            let start = offset - offset % PAGE;
            let size = PAGE.min(self.stored_size - start);
            return Ok(Chunk { start, size, stored_start: start, stored_size: size });
        };
        let (place, chunk) = around(chunks, offset)?;
        if !self.blocks.contains_key(&place) {
            let blocks = self.blocks_of(chunk)?;
            self.blocks.insert(place, blocks);
        }
        Ok(around(&self.blocks[&place], offset)?.1)
    }

    /// A chunk holds the magic, the size of a block, its own two sizes, those of each block, and the blocks.
    fn blocks_of(&mut self, chunk: Chunk) -> Result<Vec<Chunk>, PackageError> {
        let head = self.stored(chunk.stored_start, 16)?;
        let (_, (magic, block, _, size)) =
            (le_u32::<_, Fault>, le_u32, le_u32, le_u32).parse_complete(&head[..])?;
        if magic != MAGIC || block == 0 || u64::from(size) != chunk.size {
            return Err(Fault::Damaged("a compressed chunk").into());
        }
        let count = size.div_ceil(if block == MAGIC { USUAL_BLOCK } else { block });
        let table = self.stored(chunk.stored_start + 16, 8 * u64::from(count))?;
        let (_, sizes) = times(count, (le_u32, le_u32)).parse_complete(&table)?;
        let mut next = (chunk.start, chunk.stored_start + 16 + table.len() as u64);
        let block = |(stored_size, size): (u32, u32)| {
            let (size, stored_size, (start, stored_start)) =
                (size.into(), stored_size.into(), next);
            next = (start + size, stored_start + stored_size);
            Chunk { start, size, stored_start, stored_size }
        };
        Ok(sizes.into_iter().map(block).collect())
    }

    fn stored(&mut self, start: u64, size: u64) -> Result<Vec<u8>, PackageError> {
        if size > 0 && start + size > self.stored_size {
            return Err(Fault::Cut.into());
        }
        self.charge(size)?;
        let file = match &mut self.origin {
            Origin::Memory(all) => {
                return Ok(all
                    .get(start as usize..(start + size) as usize)
                    .unwrap_or_default()
                    .into());
            }
            Origin::Disk(_, Some(file)) => file,
            Origin::Disk(path, closed) => closed.insert(File::open(path)?),
        };
        let mut bytes = vec![0; size as usize];
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

/// The chunk or block that holds an offset, with its place.
fn around(parts: &[Chunk], offset: u64) -> Result<(usize, Chunk), Fault> {
    let place = parts.partition_point(|part| part.start + part.size <= offset);
    let found = parts.get(place).filter(|part| part.start <= offset);
    Ok((place, *found.ok_or(Fault::Damaged("an offset"))?))
}

fn expanded(method: Method, stored: &[u8], block: Chunk) -> Result<Vec<u8>, Fault> {
    use miniz_oxide::inflate::decompress_slice_iter_to_slice as inflate;
    let mut bytes = vec![0; block.size as usize];
    let length = match method {
        Method::Zlib => inflate(&mut bytes, [stored].into_iter(), true, false).ok(),
        Method::Lzo => lzo::decompress_into(stored, &mut bytes).ok(),
    };
    (length == Some(bytes.len())).then_some(bytes).ok_or(Fault::Damaged("a compressed block"))
}
