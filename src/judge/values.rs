//! Stored inputs, outputs and uploads as plain bytes.

use super::memory::{LARGEST_SLIGHT, Space};
use super::{Actor, Judge};
use crate::foundation::error::Result;
use crate::store::blobs::Blob;

#[derive(Clone, Copy)]
pub(super) enum Value {
    Blob(i64),
    InputOf(i64),
    ExpectedOf(i64),
}

/// It counts against the memory for downloads until it is dropped.
pub struct Download {
    pub file_name: String,
    pub(super) bytes: Vec<u8>,
    _space: Space,
}

impl Download {
    pub(super) fn slight(bytes: Vec<u8>) -> Self {
        Self { file_name: String::new(), bytes, _space: Space::new() }
    }
}

impl AsRef<[u8]> for Download {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl Judge {
    pub(super) async fn unpacked(&self, value: Value) -> Result<Vec<u8>> {
        self.unpack(self.packed(value).await?).await
    }

    pub(super) async fn download(&self, actor: &Actor, file_name: String, value: Value) -> Result<Download> {
        let blob = self.packed(value).await?;
        let size = blob.size.unsigned_abs();
        if size <= LARGEST_SLIGHT {
            return Ok(Download { file_name, bytes: self.unpack(blob).await?, _space: Space::new() });
        }
        // Waiting with it in hand would take the memory that is waited for.
        drop(blob);
        let space = self.memory.for_download(actor, size).await;
        Ok(Download { file_name, bytes: self.unpacked(value).await?, _space: space })
    }

    async fn packed(&self, value: Value) -> Result<Blob> {
        let mut db = self.store.read().await?;
        match value {
            Value::Blob(id) => db.blob(id).await,
            Value::InputOf(dataset_id) => db.input_blob(dataset_id).await,
            Value::ExpectedOf(dataset_id) => Ok(db.expected(dataset_id).await?.output),
        }
    }

    async fn unpack(&self, blob: Blob) -> Result<Vec<u8>> {
        self.graders.run_if_large(blob.size, move || blob.unpack()).await
    }
}
