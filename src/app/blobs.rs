//! Loads stored inputs and uploads as plain bytes, and turns them into downloads.

use std::path::PathBuf;
use std::sync::Arc;

use crate::app::access::Actor;
use crate::app::runtime::downloads::{Content, Copies, Download};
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

pub struct Blobs {
    pub(in crate::app) store: Arc<Store>,
    pub(in crate::app) memory: Arc<Memory>,
    pub(in crate::app) grading_pool: Pool,
    pub(in crate::app) input_pool: Pool,
    pub(in crate::app) spool_folder: PathBuf,
    pub(in crate::app) copies: Copies,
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
        let blob = self.packed(blob_ref).await?;
        let size = blob.size.unsigned_abs();
        if size <= LARGEST_UNCOUNTED {
            return self.hand_over(file_name, Loaded::uncounted(self.unpack(blob).await?)).await;
        }
        let key = (blob.digest, may_spool(actor, size));
        drop(blob);
        let make = async { self.content(self.load_large(actor, blob_ref, size).await?).await };
        self.copies.download(file_name, key, make).await
    }

    pub(in crate::app) async fn load(&self, actor: &Actor, blob_ref: BlobRef) -> Result<Loaded> {
        let blob = self.packed(blob_ref).await?;
        let size = blob.size.unsigned_abs();
        if size <= LARGEST_UNCOUNTED {
            return self.unpack(blob).await.map(Loaded::uncounted);
        }
        drop(blob);
        self.load_large(actor, blob_ref, size).await
    }

    /// The packed bytes take memory too, so callers drop them before this wait, and they are read again after it.
    async fn load_large(&self, actor: &Actor, blob_ref: BlobRef, size: u64) -> Result<Loaded> {
        let is_spooled = may_spool(actor, size);
        let reservation = self.memory.for_download(size, is_spooled).await;
        Ok(Loaded { bytes: self.unpacked(blob_ref).await?, reservation, is_spooled })
    }

    pub(in crate::app) async fn hand_over(&self, file_name: String, loaded: Loaded) -> Result<Download> {
        Ok(Download::new(file_name, self.content(loaded).await?))
    }

    async fn content(&self, Loaded { bytes, reservation, is_spooled }: Loaded) -> Result<Content> {
        if !is_spooled {
            return Ok(Content::Memory { bytes, _reservation: reservation });
        }
        let folder = self.spool_folder.clone();
        self.input_pool.run(move || Ok(Content::spooled(bytes, reservation, &folder))).await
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

/// Strangers could fill the disk with large files that they never read.
fn may_spool(actor: &Actor, size: u64) -> bool {
    actor.user_id().is_some() || size <= LARGEST_ORDINARY
}
