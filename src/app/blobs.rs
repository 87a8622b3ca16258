//! Loads stored inputs and uploads as plain bytes, and turns them into downloads.

use crate::app::App;
use crate::app::access::Actor;
use crate::app::runtime::downloads::{Content, Download};
use crate::app::runtime::memory::{LARGEST_ORDINARY, LARGEST_UNCOUNTED, Reservation};
use crate::foundation::error::Result;
use crate::foundation::ids::{BlobId, DatasetId};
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

pub(in crate::app) async fn unpacked(app: &App, blob_ref: BlobRef) -> Result<Vec<u8>> {
    let blob = packed(app, blob_ref).await?;
    unpack(app, blob).await
}

pub(in crate::app) async fn download(
    app: &App,
    actor: &Actor,
    file_name: String,
    blob_ref: BlobRef,
) -> Result<Download> {
    let blob = packed(app, blob_ref).await?;
    let size = blob.size.unsigned_abs();
    if size <= LARGEST_UNCOUNTED {
        return hand_over(app, file_name, Loaded::uncounted(unpack(app, blob).await?)).await;
    }
    let key = (blob.digest, may_spool(actor, size));
    drop(blob);
    let make = async { content(app, load_large(app, actor, blob_ref, size).await?).await };
    app.caches.downloads.download(file_name, key, make).await
}

pub(in crate::app) async fn load(app: &App, actor: &Actor, blob_ref: BlobRef) -> Result<Loaded> {
    let blob = packed(app, blob_ref).await?;
    let size = blob.size.unsigned_abs();
    if size <= LARGEST_UNCOUNTED {
        return unpack(app, blob).await.map(Loaded::uncounted);
    }
    drop(blob);
    load_large(app, actor, blob_ref, size).await
}

/// The packed bytes take memory too, so callers drop them before this wait, and they are read again after it.
async fn load_large(app: &App, actor: &Actor, blob_ref: BlobRef, size: u64) -> Result<Loaded> {
    let is_spooled = may_spool(actor, size);
    let reservation = app.memory.for_download(size, is_spooled).await;
    Ok(Loaded { bytes: unpacked(app, blob_ref).await?, reservation, is_spooled })
}

pub(in crate::app) async fn hand_over(app: &App, file_name: String, loaded: Loaded) -> Result<Download> {
    Ok(Download::new(file_name, content(app, loaded).await?))
}

async fn content(app: &App, Loaded { bytes, reservation, is_spooled }: Loaded) -> Result<Content> {
    if !is_spooled {
        return Ok(Content::Memory { bytes, _reservation: reservation });
    }
    let folder = app.spool.folder.clone();
    app.pools.grading.run(move || Ok(Content::spooled(bytes, reservation, &folder))).await
}

async fn packed(app: &App, blob_ref: BlobRef) -> Result<Blob> {
    let mut db = app.store.read().await?;
    match blob_ref {
        BlobRef::Blob(id) => db.blob(id).await,
        BlobRef::AnswerOf(dataset_id) => db.answer_blob(dataset_id).await,
        BlobRef::InputOf(dataset_id) => db.input_blob(dataset_id).await,
    }
}

async fn unpack(app: &App, blob: Blob) -> Result<Vec<u8>> {
    app.pools.grading.run_if_large(blob.size, move || blob.unpack()).await
}

/// Strangers could fill the disk with large files that they never read.
fn may_spool(actor: &Actor, size: u64) -> bool {
    actor.user_id().is_some() || size <= LARGEST_ORDINARY
}
