//! A file on its way in. A large one waits on the disk, so it can always be received at once and
//! timed by its last byte, however long the queue for grading is.

use std::io::{Read, Seek, Write};
use std::path::PathBuf;

use bytesize::ByteSize;
use tempfile::SpooledTempFile;

use crate::app::runtime::memory::LARGEST_UNCOUNTED;
use crate::formats::archive;
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::message::msg;
use crate::foundation::text;
use crate::foundation::time::Moment;

/// A form's small fields need no file, whatever came before them.
const ALWAYS_IN_MEMORY: u64 = 256;

/// A file that is still arriving.
pub struct Incoming {
    content: SpooledTempFile,
    size: u64,
    limit: u64,
}

/// A file that has arrived whole.
pub struct Upload {
    content: SpooledTempFile,
    pub size: u64,
    pub(in crate::app) limit: u64,
    /// The name is only shown to people, unless several answers come at once.
    pub file_name: Option<String>,
    pub received_at: Moment,
}

/// The place where uploads wait when they are too large to wait in memory.
pub struct Spool {
    pub(in crate::app) folder: PathBuf,
}

impl Spool {
    /// The files of a request share one allowance of memory, of which `received` bytes are spent.
    pub fn receive(&self, limit: u64, received: u64) -> Incoming {
        let in_memory = LARGEST_UNCOUNTED.saturating_sub(received).max(ALWAYS_IN_MEMORY) as usize;
        Incoming { content: SpooledTempFile::new_in(in_memory, &self.folder), size: 0, limit }
    }
}

impl Incoming {
    pub fn in_memory(limit: u64) -> Self {
        Self { content: SpooledTempFile::new(limit as usize), size: 0, limit }
    }

    pub fn too_large(limit: u64) -> Error {
        let readable_limit = ByteSize(limit).to_string().replace(".0 ", " ");
        Error::new(Kind::TooLarge, msg!("too-large", limit = readable_limit, bytes = limit))
    }

    pub fn push(&mut self, chunk: &[u8]) -> Result<()> {
        self.size += chunk.len() as u64;
        if self.size > self.limit {
            return Err(Self::too_large(self.limit));
        }
        Ok(self.content.write_all(chunk)?)
    }

    pub fn finish(self, file_name: Option<&str>, now: Moment) -> Upload {
        let file_name = file_name.filter(|name| !name.is_empty()).map(text::quote);
        Upload { content: self.content, size: self.size, limit: self.limit, file_name, received_at: now }
    }
}

impl Upload {
    /// A browser sends a file field even when no file was chosen.
    pub fn is_given(&self) -> bool {
        self.size > 0 || self.file_name.is_some()
    }

    pub fn bytes(&mut self) -> Result<Vec<u8>> {
        // A machine that is too small for a permitted upload must refuse it, and not abort.
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(self.size as usize).map_err(std::io::Error::from)?;
        self.reader()?.read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// Returns the bytes to grade. For a zip that holds a single file, they are that file's.
    pub(in crate::app) fn answer(&mut self) -> Result<Vec<u8>> {
        let bytes = self.bytes()?;
        archive::unwrapped(bytes, self.limit).ok_or_else(|| Incoming::too_large(self.limit))
    }

    pub(in crate::app) fn is_zip(&mut self) -> Result<bool> {
        let mut signature = Vec::new();
        self.reader()?.take(64).read_to_end(&mut signature)?;
        Ok(infer::archive::is_zip(&signature))
    }

    /// Office documents and e-books are zips too, but nobody means them as a folder of answers.
    pub(in crate::app) fn is_zipped_folder(&mut self) -> Result<bool> {
        const TELLING_BYTES: u64 = 32 << 10;
        let mut head = Vec::new();
        self.reader()?.take(TELLING_BYTES).read_to_end(&mut head)?;
        Ok(infer::archive::is_zip(&head) && !infer::is_document(&head) && !infer::is_book(&head))
    }

    /// Returns the most memory that [`Self::answer`] can take.
    pub(in crate::app) fn weight(&mut self) -> Result<u64> {
        if !self.is_zip()? {
            return Ok(self.size);
        }
        // A large zip's directory can take too long to read on an async thread, so the worst is assumed.
        if self.size > LARGEST_UNCOUNTED {
            return Ok(self.limit);
        }
        let unzipped_size = archive::unwrapped_size(self.reader()?);
        Ok(unzipped_size.min(self.limit).max(self.size))
    }

    pub fn reader(&mut self) -> Result<&mut SpooledTempFile> {
        self.content.rewind()?;
        Ok(&mut self.content)
    }

    /// The upload is left empty.
    pub fn take_content(&mut self) -> SpooledTempFile {
        std::mem::replace(&mut self.content, SpooledTempFile::new(0))
    }

    pub fn copy(&mut self, Incoming { mut content, .. }: Incoming) -> Result<Self> {
        std::io::copy(self.reader()?, &mut content)?;
        Ok(Self { content, file_name: self.file_name.clone(), ..*self })
    }
}
