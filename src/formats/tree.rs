//! One problem's files, by their paths from its top.

use std::collections::BTreeMap;
use std::io::Read;
use std::ops::Bound::{Excluded, Included, Unbounded};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::archive::Zip;
use super::yaml::Yaml;
use crate::foundation::error::{Error, Result};
use crate::foundation::message::{Message, msg};
use crate::foundation::text::{self, quote};
use crate::problem::description::{Files, Folder};

pub(super) const LARGEST_FILE: u64 = 256 << 20;
const LARGEST_TOTAL: u64 = 8 << 30;
const LARGEST_TEXT: u64 = 4 << 20;

pub struct Tree {
    /// Of the problem's folder.
    pub name: String,
    files: FilesByPath,
    /// The links that were left out, since they lead to nothing that was handed over.
    pub broken_links: Vec<String>,
    /// A `testlib.h` from elsewhere, for a checker that comes without one.
    pub spare_testlib: Option<Arc<[u8]>>,
}

#[derive(Clone)]
pub(super) struct File {
    pub size: u64,
    pub place: Place,
}

#[derive(Clone)]
pub(super) enum Place {
    Disk(PathBuf),
    Zip(Arc<Mutex<Zip<'static>>>, usize),
    Memory(Arc<[u8]>),
}

pub(super) type FilesByPath = BTreeMap<String, File>;

/// `path` from the folder `base`, without `.` and `..`. `None` if it climbs out.
pub fn resolve(base: &str, path: &str) -> Option<String> {
    let mut names: Vec<_> = base.split('/').filter(|name| !name.is_empty()).collect();
    for name in path.split('/').filter(|name| !name.is_empty() && *name != ".") {
        match name {
            ".." => names.truncate(names.len().checked_sub(1)?),
            _ => names.push(name),
        }
    }
    let has_drive_letter = path.get(1..2) == Some(":");
    let is_absolute = path.starts_with('/') || has_drive_letter;
    (!is_absolute).then(|| names.join("/"))
}

pub(super) fn in_memory(folder: &Folder) -> FilesByPath {
    let file = |bytes: &Arc<[u8]>| File { size: bytes.len() as u64, place: Place::Memory(Arc::clone(bytes)) };
    folder.iter().map(|(path, bytes)| (path.clone(), file(bytes))).collect()
}

pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

impl Tree {
    pub(super) fn new(name: &str, files: FilesByPath, broken_links: Vec<String>) -> Result<Self> {
        if let Some((path, _)) = files.iter().find(|(_, file)| file.size > LARGEST_FILE) {
            return Err(too_large(path.into()));
        }
        if files.values().map(|file| file.size).sum::<u64>() > LARGEST_TOTAL {
            return Err(too_large(msg!("package-itself")));
        }
        if let Some(path) = broken_links.iter().find(|path| path.ends_with(".in") || path.ends_with(".ans")) {
            return Err(Error::invalid(msg!("package-path-leaves", path = quote(path))));
        }
        Ok(Self { name: name.to_owned(), files, broken_links, spare_testlib: None })
    }

    pub fn of(folder: &Folder) -> Result<Self> {
        Self::new("", in_memory(folder), Vec::new())
    }

    /// All its files, unless they have more than `most` bytes together.
    pub fn read_all(&self, most: u64) -> Result<Option<Folder>> {
        if self.files.values().map(|file| file.size).sum::<u64>() > most {
            return Ok(None);
        }
        self.paths().map(|path| Ok((path.to_owned(), self.read(path)?.into()))).collect::<Result<_>>().map(Some)
    }

    /// This and [`Self::rename`] let a dialect be mended into its format. What is on disk stays as it is.
    pub fn put(&mut self, path: &str, text: &str) {
        self.put_bytes(path, text.as_bytes());
    }

    pub fn put_bytes(&mut self, path: &str, bytes: &[u8]) {
        self.files.insert(path.to_owned(), File { size: bytes.len() as u64, place: Place::Memory(bytes.into()) });
    }

    pub fn rename(&mut self, path: &str, new_path: &str) {
        if let Some(file) = self.files.remove(path) {
            self.files.insert(new_path.to_owned(), file);
        }
    }

    pub fn copy(&mut self, path: &str, new_path: &str) {
        if let Some(file) = self.files.get(path).cloned() {
            self.files.insert(new_path.to_owned(), file);
        }
    }

    pub fn remove(&mut self, path: &str) {
        self.files.remove(path);
    }

    /// A program that fails beside a broken link most likely misses that file.
    pub fn with_likely_cause(&self, error: Error) -> Error {
        match &self.broken_links[..] {
            [] => error,
            paths => error.within(msg!("despite-broken-links", paths = text::list(paths))),
        }
    }

    pub fn has_folder(&self, folder: &str) -> bool {
        at_or_under(&self.files, folder).any(|(path, _)| path != folder)
    }

    /// At any depth, in order.
    pub fn files_under(&self, folder: &str) -> Vec<String> {
        at_or_under(&self.files, folder).map(|(path, _)| path.clone()).filter(|path| path != folder).collect()
    }

    /// In order.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    pub fn size(&self, path: &str) -> u64 {
        self.files.get(path).map_or(0, |file| file.size)
    }

    pub fn has(&self, path: &str) -> bool {
        self.files.contains_key(path)
    }

    /// No more is read than the file declared, which was checked against the limits.
    pub fn read(&self, path: &str) -> Result<Vec<u8>> {
        let file = self.files.get(path).ok_or_else(|| Error::invalid(msg!("package-lacks", path = quote(path))))?;
        let read = match &file.place {
            Place::Zip(zip, index) => zip.lock().unwrap_or_else(PoisonError::into_inner).read(*index, file.size),
            Place::Disk(place) => read_at_most(place, file.size).map_err(|error| Error::invalid(error.to_string())),
            Place::Memory(bytes) => Ok(Some(bytes.to_vec())),
        };
        let is_larger = || Error::invalid(msg!("package-size-is-false", path = quote(path)));
        read.map_err(|error| error.at(path))?.ok_or_else(is_larger)
    }

    pub fn read_yaml(&self, path: &str) -> Result<Yaml> {
        Yaml::parse(&self.read_text(path)?).map_err(|error| error.at(path))
    }

    /// A statement or a YAML file, with LF line ends.
    pub fn read_text(&self, path: &str) -> Result<String> {
        check_text_size(path, self.size(path))?;
        let bytes = self.read(path)?;
        let (source, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
        let is_no_text = |line: &str| line.contains('\0') || (is_damaged && line.contains(char::REPLACEMENT_CHARACTER));
        if let Some(index) = text::lines(&source).position(is_no_text) {
            return Err(Error::invalid(msg!("package-not-text", path = path, line = index + 1)));
        }
        Ok(text::lines(&source).flat_map(|line| [line, "\n"]).collect())
    }
}

impl Files for Tree {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        Tree::read(self, path)
    }
}

pub fn check_text_size(path: &str, size: u64) -> Result<()> {
    if size > LARGEST_TEXT {
        return Err(Error::invalid(msg!("package-text-too-large", path = path, most = LARGEST_TEXT >> 20)));
    }
    Ok(())
}

pub fn last_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// The empty path is the top, which has everything under it.
pub(super) fn at_or_under<'a, T>(
    by_path: &'a BTreeMap<String, T>,
    path: &str,
) -> impl Iterator<Item = (&'a String, &'a T)> + use<'a, T> {
    let bounds = match path {
        "" => (Unbounded, Unbounded),
        // '0' is the character after '/'.
        _ => (Included(format!("{path}/")), Excluded(format!("{path}0"))),
    };
    by_path.get_key_value(path).into_iter().chain(by_path.range::<String, _>(bounds))
}

/// Returns `None` if the file has more than `most` bytes.
fn read_at_most(path: &Path, most: u64) -> std::io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::with_capacity(most as usize + 1);
    let size = std::fs::File::open(path)?.take(most + 1).read_to_end(&mut bytes)?;
    Ok((size as u64 <= most).then_some(bytes))
}

fn too_large(what: Message) -> Error {
    let refusal = msg!("package-too-large", file = LARGEST_FILE >> 20, total = LARGEST_TOTAL >> 30);
    Error::invalid(refusal.with_message("what", what))
}
