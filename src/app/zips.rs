//! A zip that is made while it is sent, so that only one of its files is in memory.

use crate::app::App;
use crate::app::access::Actor;
use crate::app::blobs::{self, BlobRef, Loaded};
use crate::app::runtime::downloads::Download;
use crate::formats::archive::Zipper;
use crate::foundation::error::Result;
use crate::foundation::ids::DatasetId;

pub struct ZipStream {
    pub file_name: String,
    reader: Actor,
    left: std::vec::IntoIter<(String, Content)>,
    zipper: Option<Zipper>,
}

pub(in crate::app) enum Content {
    Stored(BlobRef),
    Text(String),
    Bytes(Vec<u8>),
}

impl ZipStream {
    /// `files` has each file's path in the zip.
    pub(in crate::app) fn new(reader: &Actor, file_name: String, files: Vec<(String, Content)>) -> Self {
        Self { file_name, reader: reader.clone(), left: files.into_iter(), zipper: Some(Zipper::new()) }
    }
}

/// The next bytes of the zip, until there are none.
pub async fn next_piece(app: &App, zip: &mut ZipStream) -> Result<Option<Download>> {
    let Some(mut zipper) = zip.zipper.take() else { return Ok(None) };
    let Some((name, content)) = zip.left.next() else {
        return blobs::hand_over(app, String::new(), Loaded::uncounted(zipper.finish()?)).await.map(Some);
    };
    let mut piece = match content {
        Content::Stored(blob_ref) => blobs::load(app, &zip.reader, blob_ref).await?,
        Content::Text(text) => Loaded::uncounted(text.into_bytes()),
        Content::Bytes(bytes) => Loaded::uncounted(bytes),
    };
    let deflate = move || {
        piece.bytes = zipper.add(&name, &piece.bytes)?;
        Ok((piece, zipper))
    };
    let (piece, zipper) = app.pools.grading.run(deflate).await?;
    zip.zipper = Some(zipper);
    blobs::hand_over(app, String::new(), piece).await.map(Some)
}

pub(super) fn zip_of_inputs(reader: &Actor, slug: &str, files: Vec<(String, DatasetId)>) -> ZipStream {
    let files = files.into_iter().map(|(name, dataset_id)| (name, Content::Stored(BlobRef::InputOf(dataset_id))));
    ZipStream::new(reader, format!("{slug}-inputs.zip"), files.collect())
}
