//! Loads stored inputs and uploads as plain bytes, and turns them into downloads.

use std::io::{self, Cursor, Read, Seek, Write};
use std::path::PathBuf;
use std::sync::Arc;

use crate::app::actor::Actor;
use crate::app::runtime::memory::{LARGEST_ORDINARY, LARGEST_UNCOUNTED, Memory, Reservation};
use crate::app::runtime::pool::Pool;
use crate::foundation::error::Result;
use crate::foundation::ids::{BlobId, DatasetId};
use crate::store::Store;
use crate::store::blobs::Blob;

#[derive(Clone, Copy)]
pub(in crate::app) enum BlobRef {
    Blob(BlobId),
    InputOf(DatasetId),
    AnswerOf(DatasetId),
}

/// A file to send, which gives its bytes a piece at a time.
pub struct Download {
    pub file_name: String,
    pub size: u64,
    content: Box<dyn Read + Send>,
    _reservation: Reservation,
}

/// Bytes that are in memory, with the reservation that covers them.
pub(in crate::app) struct Loaded {
    pub bytes: Vec<u8>,
    reservation: Reservation,
    /// Whether a download of them is sent from a temporary file rather than from memory.
    is_spooled: bool,
}

impl Loaded {
    pub fn uncounted(bytes: Vec<u8>) -> Self {
        Self { bytes, reservation: Reservation::default(), is_spooled: false }
    }
}

impl Download {
    pub(in crate::app) fn of_file(file_name: String, file: std::fs::File) -> Result<Self> {
        let size = file.metadata()?.len();
        Ok(Self { file_name, size, content: Box::new(file), _reservation: Reservation::default() })
    }
}

impl Iterator for Download {
    type Item = io::Result<Vec<u8>>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut piece = Vec::with_capacity(self.size.min(LARGEST_UNCOUNTED) as usize);
        match self.content.by_ref().take(LARGEST_UNCOUNTED).read_to_end(&mut piece) {
            Ok(0) => None,
            Ok(_) => Some(Ok(piece)),
            Err(error) => Some(Err(error)),
        }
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
    pub(in crate::app) async fn unpacked(&self, blob_ref: BlobRef) -> Result<Vec<u8>> {
        let blob = self.packed(blob_ref).await?;
        self.unpack(blob).await
    }

    pub(in crate::app) async fn download(
        &self,
        actor: &Actor,
        file_name: String,
        blob_ref: BlobRef,
    ) -> Result<Download> {
        let loaded = self.load(actor, blob_ref).await?;
        self.hand_over(file_name, loaded).await
    }

    pub(in crate::app) async fn load(&self, actor: &Actor, blob_ref: BlobRef) -> Result<Loaded> {
        let blob = self.packed(blob_ref).await?;
        let size = blob.size.unsigned_abs();
        if size <= LARGEST_UNCOUNTED {
            return self.unpack(blob).await.map(Loaded::uncounted);
        }
        // The packed bytes take memory too, so they are dropped during the wait and read again after it.
        drop(blob);
        // Strangers could fill the disk with large files that they never read.
        let is_spooled = actor.user_id().is_some() || size <= LARGEST_ORDINARY;
        let reservation = self.memory.for_download(size, is_spooled).await;
        let bytes = self.unpacked(blob_ref).await?;
        Ok(Loaded { bytes, reservation, is_spooled })
    }

    /// Moves the bytes to a temporary file if it may, so that a slow reader holds no memory that others wait for.
    pub(in crate::app) async fn hand_over(&self, file_name: String, loaded: Loaded) -> Result<Download> {
        let size = loaded.bytes.len() as u64;
        if !loaded.is_spooled {
            let content = Box::new(Cursor::new(loaded.bytes));
            return Ok(Download { file_name, size, content, _reservation: loaded.reservation });
        }
        let folder = self.spool_folder.clone();
        let write = move || {
            let mut file = tempfile::tempfile_in(folder)?;
            file.write_all(&loaded.bytes)?;
            drop(loaded);
            file.rewind()?;
            Download::of_file(file_name, file)
        };
        self.input_pool.run(write).await
    }

    async fn packed(&self, blob_ref: BlobRef) -> Result<Blob> {
        let mut db = self.store.read().await?;
        match blob_ref {
            BlobRef::Blob(id) => db.blob(id).await,
            BlobRef::AnswerOf(dataset_id) => db.answer_blob(dataset_id).await,
            BlobRef::InputOf(dataset_id) => db.input_blob(dataset_id).await,
        }
    }

    async fn unpack(&self, blob: Blob) -> Result<Vec<u8>> {
        self.grading_pool.run_if_large(blob.size, move || blob.unpack()).await
    }
}
