//! Zip files, read under our own budgets, since the sizes that they declare may be false.

use std::io::{self, Read, Seek, Write};
use std::sync::{Arc, Mutex, PoisonError};

use zip::write::{SimpleFileOptions, StreamWriter};
use zip::{ZipArchive, ZipWriter};

use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::foundation::text::quote;

pub const MOST_FILES: usize = 50_000;

pub trait Source: Read + Seek + Send {}

impl<T: Read + Seek + Send> Source for T {}

pub struct Zip<'a>(ZipArchive<Box<dyn Source + 'a>>);

pub struct Entry {
    /// With forward slashes, and as the zip has it: it may point anywhere.
    pub path: String,
    pub index: usize,
    pub declared_size: u64,
    pub is_link: bool,
    /// Its name is in an encoding that the zip does not state.
    pub is_garbled: bool,
}

fn damaged(cause: impl ToString) -> Error {
    Error::invalid(msg!("bad-zip", cause = quote(&cause.to_string())))
}

/// What file managers and version control leave about. Polygon keeps its web pages in a folder named `.html`.
pub fn is_clutter(path: &str) -> bool {
    let is_hidden = |name: &str| name.starts_with('.') && ![".", "..", ".html"].contains(&name);
    path.split('/').any(|name| is_hidden(name) || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name))
}

/// Some Windows programs part folders with backslashes. But Big5, GBK and Shift JIS also use that byte as the
/// second half of a character. The zip crate reads a name that is not UTF-8 as one character for each byte.
fn with_forward_slashes(name: &str, raw: &[u8]) -> String {
    if str::from_utf8(raw).is_ok() {
        return name.replace('\\', "/");
    }
    let mut path = String::new();
    let mut is_second_half = false;
    for c in name.chars() {
        path.push(if c == '\\' && !is_second_half { '/' } else { c });
        is_second_half = !is_second_half && !c.is_ascii();
    }
    path
}

impl<'a> Zip<'a> {
    pub fn open(source: impl Source + 'a) -> Result<Self> {
        let archive = ZipArchive::new(Box::new(source) as Box<dyn Source>).map_err(damaged)?;
        if archive.len() > MOST_FILES {
            return Err(Error::invalid(msg!("too-many-files", most = MOST_FILES)));
        }
        Ok(Self(archive))
    }

    /// Without folders and clutter.
    pub fn entries(&mut self) -> Result<Vec<Entry>> {
        let mut entries = Vec::new();
        for index in 0..self.0.len() {
            let file = self.0.by_index_raw(index).map_err(damaged)?;
            let path = with_forward_slashes(&file.name().map_err(damaged)?, file.name_raw());
            if !path.ends_with('/') && !is_clutter(&path) {
                let is_garbled = str::from_utf8(file.name_raw()).is_err();
                entries.push(Entry { path, index, declared_size: file.size(), is_link: file.is_symlink(), is_garbled });
            }
        }
        Ok(entries)
    }

    /// `None` if it has more than `most` bytes.
    pub fn read(&mut self, index: usize, most: u64) -> Result<Option<Vec<u8>>> {
        let file = self.0.by_index(index).map_err(damaged)?;
        let mut bytes = Vec::with_capacity(file.size().min(most) as usize + 1);
        file.take(most + 1).read_to_end(&mut bytes).map_err(damaged)?;
        Ok(Some(bytes).filter(|bytes| bytes.len() as u64 <= most))
    }
}

/// The content of a zip that holds a single file, or else the bytes themselves. `None` if that file
/// has more than `most` bytes.
pub fn unwrapped(bytes: Vec<u8>, most: u64) -> Option<Vec<u8>> {
    let only_file = || {
        let mut zip = Zip::open(io::Cursor::new(&bytes)).ok()?;
        let [only] = &zip.entries().ok()?[..] else { return None };
        zip.read(only.index, most.min(only.declared_size)).ok()
    };
    if infer::archive::is_zip(&bytes)
        && let Some(content) = only_file()
    {
        return content;
    }
    Some(bytes)
}

/// The most that [`unwrapped`] takes out of this zip.
pub fn unwrapped_size(zip: impl Source) -> u64 {
    match Zip::open(zip).and_then(|mut zip| zip.entries()).as_deref() {
        Ok([only]) => only.declared_size,
        _ => 0,
    }
}

/// Writes a zip a file at a time, handing over the bytes as they are ready.
pub struct Zipper {
    writer: ZipWriter<StreamWriter<Ready>>,
    ready: Ready,
}

#[derive(Clone, Default)]
struct Ready(Arc<Mutex<Vec<u8>>>);

impl Ready {
    fn take(&self) -> Vec<u8> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Write for Ready {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Zipper {
    pub fn new() -> Self {
        let ready = Ready::default();
        Self { writer: ZipWriter::new_stream(ready.clone()), ready }
    }

    pub fn add(&mut self, path: &str, bytes: &[u8]) -> Result<Vec<u8>> {
        self.add_with_mode(path, bytes, 0o644)
    }

    pub fn add_with_mode(&mut self, path: &str, bytes: &[u8], mode: u32) -> Result<Vec<u8>> {
        let options = SimpleFileOptions::default().compression_level(Some(2)).unix_permissions(mode);
        self.writer.start_file(path, options).map_err(Error::internal)?;
        self.writer.write_all(bytes)?;
        Ok(self.ready.take())
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        self.writer.finish().map_err(Error::internal)?;
        Ok(self.ready.take())
    }
}
