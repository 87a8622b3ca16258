//! Stored inputs, outputs and uploads as plain bytes.

use std::io::{self, Cursor, Read, Seek, Write};
use std::path::PathBuf;
use std::sync::Arc;

use crate::app::actor::Actor;
use crate::app::runtime::memory::{LARGEST_ORDINARY, LARGEST_SLIGHT, Memory, Space};
use crate::app::runtime::pool::Pool;
use crate::foundation::error::Result;
use crate::foundation::ids::{BlobId, DatasetId};
use crate::store::Store;
use crate::store::blobs::Blob;

#[derive(Clone, Copy)]
pub(in crate::app) enum BlobRef {
    Blob(BlobId),
    InputOf(DatasetId),
}

/// Gives its bytes a piece at a time.
pub struct Download {
    pub file_name: String,
    pub size: u64,
    content: Box<dyn Read + Send>,
    _space: Space,
}

/// Bytes in memory, with their share of it.
pub(in crate::app) struct Loaded {
    pub bytes: Vec<u8>,
    space: Space,
    may_wait_on_disk: bool,
}

impl Loaded {
    pub fn uncounted(bytes: Vec<u8>) -> Self {
        Self { bytes, space: Space::new(), may_wait_on_disk: false }
    }
}

impl Iterator for Download {
    type Item = io::Result<Vec<u8>>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut piece = Vec::with_capacity(self.size.min(LARGEST_SLIGHT) as usize);
        let read = self.content.by_ref().take(LARGEST_SLIGHT).read_to_end(&mut piece);
        read.map(|size| (size > 0).then_some(piece)).transpose()
    }
}

pub struct Blobs {
    pub(in crate::app) store: Arc<Store>,
    pub(in crate::app) memory: Arc<Memory>,
    pub(in crate::app) grading_pool: Pool,
    pub(in crate::app) input_pool: Pool,
    pub(in crate::app) spool_folder: PathBuf,
}

impl Blobs {
    pub(in crate::app) async fn unpacked(&self, value: BlobRef) -> Result<Vec<u8>> {
        self.unpack(self.packed(value).await?).await
    }

    pub(in crate::app) async fn download(&self, actor: &Actor, file_name: String, value: BlobRef) -> Result<Download> {
        self.hand_over(file_name, self.load(actor, value).await?).await
    }

    pub(in crate::app) async fn load(&self, actor: &Actor, value: BlobRef) -> Result<Loaded> {
        let blob = self.packed(value).await?;
        let size = blob.size.unsigned_abs();
        if size <= LARGEST_SLIGHT {
            return self.unpack(blob).await.map(Loaded::uncounted);
        }
        // Waiting with it in hand would take the memory that is waited for.
        drop(blob);
        // Strangers could fill the disk with large files that they never read.
        let may_wait_on_disk = actor.user_id().is_some() || size <= LARGEST_ORDINARY;
        let space = self.memory.for_download(size, may_wait_on_disk).await;
        Ok(Loaded { bytes: self.unpacked(value).await?, space, may_wait_on_disk })
    }

    /// From the disk, a slow reader holds up nobody.
    pub(in crate::app) async fn hand_over(&self, file_name: String, loaded: Loaded) -> Result<Download> {
        let size = loaded.bytes.len() as u64;
        if !loaded.may_wait_on_disk {
            return Ok(Download {
                file_name,
                size,
                content: Box::new(Cursor::new(loaded.bytes)),
                _space: loaded.space,
            });
        }
        let folder = self.spool_folder.clone();
        let write = move || {
            let Loaded { bytes, space: _until_written, .. } = loaded;
            let mut file = tempfile::tempfile_in(folder)?;
            file.write_all(&bytes).and_then(|()| file.rewind())?;
            Ok(Download { file_name, size, content: Box::new(file), _space: Space::new() })
        };
        self.input_pool.run(write).await
    }

    async fn packed(&self, value: BlobRef) -> Result<Blob> {
        let mut db = self.store.read().await?;
        match value {
            BlobRef::Blob(id) => db.blob(id).await,
            BlobRef::InputOf(dataset_id) => db.input_blob(dataset_id).await,
        }
    }

    async fn unpack(&self, blob: Blob) -> Result<Vec<u8>> {
        self.grading_pool.run_if_large(blob.size, move || blob.unpack()).await
    }
}
