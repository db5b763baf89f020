//! Writes a site's files into a folder that may hold the user's files too.
//!
//! Each file ends with a stamp: a checksum of its name and its text. Only a file whose stamp still
//! holds is replaced or removed, so an edited page and a copy under another name are the user's.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::addresses::SOURCES;
use crate::failure::Failure;
use crate::input::files::has_any_extension;
use crate::output::counted;

pub struct Folder<'a> {
    root: &'a Path,
    /// The stamps of the files that an earlier run wrote, by their names in lower case. Many file
    /// systems take two spellings for one file.
    earlier: HashMap<String, (String, String)>,
    /// The earlier files that this site lacks.
    stale: Vec<PathBuf>,
}

impl<'a> Folder<'a> {
    /// Fails, and changes nothing, if the user has a file of one of the names.
    pub fn claim(root: &'a Path, names: &[&str]) -> Result<Self, Failure> {
        let mut present = list(root, "")?;
        present.extend(list(root, SOURCES)?);
        let stamps: Vec<_> = present.par_iter().map(|name| stamp_of_file(root, name)).collect();
        let wanted: HashSet<String> = names.iter().map(|name| name.to_lowercase()).collect();
        let (mut earlier, mut stale, mut foreign) = (HashMap::new(), Vec::new(), Vec::new());
        for (name, stamp) in present.into_iter().zip(stamps) {
            match (stamp, wanted.contains(&name.to_lowercase())) {
                (Some(stamp), true) => _ = earlier.insert(name.to_lowercase(), (name, stamp)),
                (Some(_), false) => stale.push(root.join(name)),
                (None, true) => foreign.push(root.join(name)),
                (None, false) => {}
            }
        }
        if let Some(first) = foreign.iter().min() {
            let others = match foreign.len() - 1 {
                0 => String::new(),
                count => format!(", like {} beside it", counted(count, "file")),
            };
            let reason = format!(
                "`uscript doc` did not write it, or it has changed since{others}; \
                 move it away, or choose another --out"
            );
            return Err(Failure::cannot("replace", first, reason));
        }
        let sources = root.join(SOURCES);
        fs::create_dir_all(&sources).map_err(|error| Failure::cannot("create", &sources, error))?;
        Ok(Self { root, earlier, stale })
    }

    /// A file that would not change keeps its date.
    pub fn write(&self, name: &str, mut text: String) -> Result<(), Failure> {
        text.push('\n');
        let (path, stamp) = (self.root.join(name), stamp(name, text.as_bytes()));
        match self.earlier.get(&name.to_lowercase()) {
            Some((old_name, old_stamp)) if old_name == name && *old_stamp == stamp => return Ok(()),
            Some((old_name, _)) => remove(&self.root.join(old_name))?,
            None => {}
        }
        create(&path, (text + &stamp + "\n").as_bytes())
            .map_err(|error| Failure::cannot("write", &path, error))
    }

    pub fn remove_stale(&self) -> Result<(), Failure> {
        self.stale.iter().try_for_each(|path| remove(path))
    }
}

fn remove(path: &Path) -> Result<(), Failure> {
    fs::remove_file(path).map_err(|error| Failure::cannot("remove", path, error))
}

/// A file that was cut short would have no stamp, and would stand in the next run's way.
fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let written = File::create_new(path)?.write_all(bytes);
    written.inspect_err(|_| _ = fs::remove_file(path))
}

/// The names, from the root on, of what in one of the site's folders could be one of its files.
fn list(root: &Path, folder: &str) -> Result<Vec<String>, Failure> {
    let path = root.join(folder);
    let entries = match fs::read_dir(&path).and_then(Iterator::collect::<io::Result<Vec<_>>>) {
        Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
        other => other.map_err(|error| Failure::cannot("write into", &path, error))?,
    };
    let names = entries.iter().filter_map(|entry| entry.file_name().into_string().ok());
    let names = names.filter(|name| has_any_extension(Path::new(name), &["html", "css", "js"]));
    Ok(names.map(|name| [folder, &name].concat()).collect())
}

/// The stamp that ends a plain file, if it holds.
fn stamp_of_file(root: &Path, name: &str) -> Option<String> {
    let path = root.join(name);
    fs::symlink_metadata(&path).ok().filter(|metadata| metadata.is_file())?;
    let bytes = fs::read(path).ok()?;
    let bytes = bytes.trim_ascii_end();
    let (text, last_line) = bytes.split_at(bytes.iter().rposition(|&byte| byte == b'\n')? + 1);
    Some(stamp(name, text)).filter(|stamp| stamp.as_bytes() == last_line)
}

/// Git may have changed the line ends, so they do not count.
fn stamp(name: &str, text: &[u8]) -> String {
    let mut sum = crc32fast::Hasher::new();
    sum.update(name.as_bytes());
    text.split(|&byte| byte == b'\r').for_each(|part| sum.update(part));
    let [open, close] = if name.ends_with(".html") { ["<!--", "-->"] } else { ["/*", "*/"] };
    format!("{open} uscript doc {:08x} {close}", sum.finalize())
}
