//! Files on their way out. However many download one stored value, they read one copy of it.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use tokio::sync::OnceCell;

use super::memory::{LARGEST_UNCOUNTED, Reservation};
use crate::foundation::error::Result;
use crate::foundation::ids::Digest;

/// A file to send, which gives its bytes a piece at a time.
pub struct Download {
    pub file_name: String,
    pub size: u64,
    content: Shared,
    sent: u64,
}

/// It is filled by whoever comes first, and lives as long as anyone reads it.
type Shared = Arc<OnceCell<Content>>;

pub(in crate::app) enum Content {
    Memory { bytes: Vec<u8>, _reservation: Reservation },
    File { file: Mutex<File>, size: u64 },
}

/// The value's digest, and whether its copy may go to the disk.
type Key = (Digest, bool);

#[derive(Default)]
pub(in crate::app) struct Copies(Mutex<HashMap<Key, Weak<OnceCell<Content>>>>);

impl Content {
    pub fn of_file(file: File) -> io::Result<Self> {
        Ok(Self::File { size: file.metadata()?.len(), file: Mutex::new(file) })
    }

    /// Moves the bytes to a temporary file, so that a slow reader holds no memory that others wait for. A full disk must
    /// not keep an input from a contestant, so they then stay where they are.
    pub fn spooled(bytes: Vec<u8>, reservation: Reservation, folder: &Path) -> Self {
        let write = |mut file: File| file.write_all(&bytes).and_then(|()| Self::of_file(file));
        tempfile::tempfile_in(folder).and_then(write).unwrap_or(Self::Memory { bytes, _reservation: reservation })
    }

    fn size(&self) -> u64 {
        match self {
            Self::Memory { bytes, .. } => bytes.len() as u64,
            Self::File { size, .. } => *size,
        }
    }

    fn read(&self, start: u64, length: usize) -> io::Result<Vec<u8>> {
        match self {
            Self::Memory { bytes, .. } => Ok(bytes[start as usize..][..length].to_vec()),
            Self::File { file, .. } => {
                let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
                let mut piece = vec![0; length];
                file.seek(SeekFrom::Start(start))?;
                file.read_exact(&mut piece).map(|()| piece)
            }
        }
    }
}

impl Copies {
    /// `make` runs only if nobody is downloading this value.
    pub async fn download(
        &self,
        file_name: String,
        key: Key,
        make: impl Future<Output = Result<Content>>,
    ) -> Result<Download> {
        let content = self.find_or_add(key);
        let size = content.get_or_try_init(|| make).await?.size();
        Ok(Download { file_name, size, content, sent: 0 })
    }

    fn find_or_add(&self, key: Key) -> Shared {
        let mut copies = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        copies.get(&key).and_then(Weak::upgrade).unwrap_or_else(|| {
            let new = Shared::default();
            copies.retain(|_, copy| copy.strong_count() > 0);
            copies.insert(key, Arc::downgrade(&new));
            new
        })
    }
}

impl Download {
    pub(in crate::app) fn new(file_name: String, content: Content) -> Self {
        Self { file_name, size: content.size(), content: Arc::new(content.into()), sent: 0 }
    }
}

impl Iterator for Download {
    type Item = io::Result<Vec<u8>>;

    fn next(&mut self) -> Option<Self::Item> {
        let length = (self.size - self.sent).min(LARGEST_UNCOUNTED);
        let piece = self.content.get().filter(|_| length > 0)?.read(self.sent, length as usize);
        self.sent += length;
        Some(piece)
    }
}
