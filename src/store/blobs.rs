//! Large values, stored once and compressed, and the pairs of them that make a test's data.

use std::cell::RefCell;
use std::io::Read;

use sqlx::query::Query;
use sqlx::sqlite::SqliteArguments;
use sqlx::types::Json;
use sqlx::{FromRow, Row, Sqlite};
use zstd::bulk::{Compressor, Decompressor};

use super::Db;
use super::Transaction;
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::{self, BlobId, DatasetId, Digest, RevisionId};
use crate::grading::fingerprint;
use crate::problem::description::TestData;
use crate::problem::{Case, Input, Problem};

// Making one asks the processor what it can do, which in a virtual machine costs more than a small value.
thread_local! {
    static COMPRESSOR: RefCell<Compressor<'static>> = RefCell::default();
    static DECOMPRESSOR: RefCell<Decompressor<'static>> = RefCell::default();
}

/// Packing and unpacking take time in step with the size, so they belong on a worker.
#[derive(FromRow)]
pub struct Blob {
    #[sqlx(try_from = "&'a [u8]")]
    pub digest: Digest,
    pub size: i64,
    packed: Vec<u8>,
}

impl Blob {
    pub fn pack(bytes: &[u8]) -> Result<Self> {
        const FASTEST: i32 = 1;
        /// Packing in one go sets aside room for a whole second copy.
        const LARGEST_IN_ONE_GO: usize = 8 << 20;
        let packed = if bytes.len() <= LARGEST_IN_ONE_GO {
            COMPRESSOR
                .with_borrow_mut(|zstd| zstd.set_compression_level(FASTEST).and_then(|()| zstd.compress(bytes)))?
        } else {
            zstd::encode_all(bytes, FASTEST)?
        };
        Ok(Self { digest: ids::digest(bytes), size: bytes.len() as i64, packed })
    }

    /// Binds the digest, the size and the packed bytes, in that order.
    pub(super) fn bind_to<'q>(&self, query: Query<'q, Sqlite, SqliteArguments>) -> Query<'q, Sqlite, SqliteArguments> {
        query.bind(&self.digest[..]).bind(self.size).bind(&self.packed)
    }

    pub fn packed_size(&self) -> i64 {
        self.packed.len() as i64
    }

    /// Only the first bytes, so they cannot be checked against the digest.
    pub fn unpack_start(&self, most: u64) -> Result<Vec<u8>> {
        let mut start = Vec::new();
        zstd::Decoder::new(&self.packed[..])?.take(most).read_to_end(&mut start)?;
        Ok(start)
    }

    /// Damaged bytes are an error, never something to grade against.
    pub fn unpack(&self) -> Result<Vec<u8>> {
        /// SQLite's own limit on a value, so that a damaged size cannot ask for all the memory.
        const LARGEST: i64 = 1_000_000_000;
        let bytes = DECOMPRESSOR
            .with_borrow_mut(|zstd| zstd.decompress(&self.packed, self.size.clamp(0, LARGEST) as usize).ok());
        let bytes = bytes.filter(|bytes| ids::digest(bytes) == self.digest);
        bytes.ok_or_else(|| Error::internal(format!("the stored value {} is damaged", hex::encode(self.digest))))
    }
}

pub struct NewDataset {
    pub input: Blob,
    pub expected: Blob,
    input_fingerprint: Digest,
    expected_fingerprint: Digest,
    pub cases: Option<i64>,
    /// A problem that has a model finds its cases anew, so they are not stored for it.
    case_marks: Option<Vec<Case>>,
}

impl NewDataset {
    pub fn pack(problem: &Problem, data: &TestData) -> Result<Self> {
        Ok(Self {
            input: Blob::pack(&data.input.bytes)?,
            expected: Blob::pack(&data.answer)?,
            input_fingerprint: fingerprint(&data.input.bytes),
            expected_fingerprint: fingerprint(&data.answer),
            cases: data.case_count(problem).map(|cases| cases as i64),
            case_marks: (problem.model.is_none() && !data.input.cases.is_empty()).then(|| data.input.cases.clone()),
        })
    }

    pub fn packed_size(&self) -> i64 {
        self.input.packed_size() + self.expected.packed_size()
    }
}

/// A dataset as it is stored, perhaps without its input.
pub struct PackedDataset {
    input: Option<Blob>,
    expected: Blob,
    cases: Vec<Case>,
    pub input_fingerprint: Digest,
}

impl PackedDataset {
    /// In bytes, once it is unpacked.
    pub fn size(&self) -> i64 {
        self.expected.size + self.input.as_ref().map_or(0, |input| input.size)
    }

    pub fn unpack(&self) -> Result<TestData> {
        let bytes = self.input.as_ref().map(Blob::unpack).transpose()?.unwrap_or_default();
        Ok(TestData { input: Input { bytes, cases: self.cases.clone() }, answer: self.expected.unpack()? })
    }
}

#[derive(FromRow)]
struct DatasetRow {
    #[sqlx(flatten)]
    expected: Blob,
    #[sqlx(try_from = "&'a [u8]")]
    input_fingerprint: Digest,
    #[sqlx(json(nullable))]
    case_marks: Option<Vec<Case>>,
}

impl Db {
    pub async fn blob(&mut self, id: BlobId) -> Result<Blob> {
        Ok(sqlx::query_as("SELECT digest, size, packed FROM blobs WHERE id = ?")
            .bind(id)
            .fetch_one(self.connection())
            .await?)
    }

    pub async fn answer_blob(&mut self, dataset_id: DatasetId) -> Result<Blob> {
        let sql = "SELECT digest, size, packed FROM datasets d JOIN blobs b ON b.id = expected_id WHERE d.id = ?";
        Ok(sqlx::query_as(sql).bind(dataset_id).fetch_one(self.connection()).await?)
    }

    pub async fn input_blob(&mut self, dataset_id: DatasetId) -> Result<Blob> {
        let sql = "SELECT digest, size, packed FROM datasets d JOIN blobs b ON b.id = input_id WHERE d.id = ?";
        Ok(sqlx::query_as(sql).bind(dataset_id).fetch_one(self.connection()).await?)
    }

    pub async fn dataset(&mut self, id: DatasetId, with_input: bool) -> Result<PackedDataset> {
        let sql = "SELECT digest, size, packed, input_fingerprint, case_marks
                   FROM datasets d JOIN blobs b ON b.id = expected_id WHERE d.id = ?";
        let DatasetRow { expected, input_fingerprint, case_marks } =
            sqlx::query_as(sql).bind(id).fetch_one(self.connection()).await?;
        // Marked cases are places in the input, and mean nothing without it.
        let input = if with_input || case_marks.is_some() { Some(self.input_blob(id).await?) } else { None };
        Ok(PackedDataset { input, expected, cases: case_marks.unwrap_or_default(), input_fingerprint })
    }

    /// The id of the latest revision of any of a problem's tests. It changes whenever the problem's data does.
    pub(super) async fn latest_revision(&mut self, slug: &str) -> Result<Option<RevisionId>> {
        let sql = "SELECT max(r.id) FROM problems p JOIN tests t ON t.problem_id = p.id
                   JOIN revisions r ON r.test_id = t.id WHERE p.slug = ?";
        Ok(sqlx::query_scalar(sql).bind(slug).fetch_one(self.connection()).await?)
    }

    /// The fingerprint of a test's stored answer.
    pub async fn answer_fingerprint(&mut self, dataset_id: DatasetId) -> Result<Digest> {
        let sql = "SELECT expected_fingerprint FROM datasets WHERE id = ?";
        let bytes: Vec<u8> = sqlx::query_scalar(sql).bind(dataset_id).fetch_one(self.connection()).await?;
        Digest::try_from(&bytes[..]).map_err(Error::internal)
    }

    pub async fn answer_size(&mut self, id: DatasetId) -> Result<i64> {
        let sql = "SELECT size FROM datasets d JOIN blobs b ON b.id = expected_id WHERE d.id = ?";
        Ok(sqlx::query_scalar(sql).bind(id).fetch_one(self.connection()).await?)
    }

    pub async fn has_dataset(&mut self, id: DatasetId) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM datasets WHERE id = ?)";
        Ok(sqlx::query_scalar(sql).bind(id).fetch_one(self.connection()).await?)
    }
}

impl Transaction {
    pub async fn put_blob(&mut self, blob: &Blob) -> Result<BlobId> {
        let sql = "INSERT OR IGNORE INTO blobs (digest, size, packed) VALUES (?1, ?2, ?3); SELECT id
                   FROM blobs WHERE digest = ?1";
        Ok(blob.bind_to(sqlx::query(sql)).fetch_one(self.connection()).await?.try_get(0)?)
    }

    pub async fn put_dataset(&mut self, dataset: &NewDataset) -> Result<DatasetId> {
        let sql = "INSERT OR IGNORE INTO blobs (digest, size, packed) VALUES (?1, ?2, ?3), (?4, ?5, ?6);
                   INSERT INTO datasets (input_id, expected_id, input_fingerprint, expected_fingerprint, cases, case_marks)
                   VALUES ((SELECT id FROM blobs WHERE digest = ?1), (SELECT id FROM blobs WHERE digest = ?4), ?7, ?8, ?9, ?10)
                   ON CONFLICT DO UPDATE SET cases = coalesce(?9, cases), case_marks = coalesce(?10, case_marks)
                       RETURNING id";
        let query = dataset.expected.bind_to(dataset.input.bind_to(sqlx::query(sql)));
        let query =
            query.bind(&dataset.input_fingerprint[..]).bind(&dataset.expected_fingerprint[..]).bind(dataset.cases);
        Ok(query.bind(dataset.case_marks.as_ref().map(Json)).fetch_one(self.connection()).await?.try_get(0)?)
    }

    /// Deletes those of these datasets that nothing uses, with their values.
    pub async fn drop_unused_datasets(&mut self, ids: &[DatasetId]) -> Result<()> {
        let sql = "DELETE FROM datasets WHERE id IN (SELECT value FROM json_each(?)
                       EXCEPT SELECT dataset_id FROM revisions EXCEPT SELECT dataset_id FROM attempts
                       EXCEPT SELECT dataset_id FROM submissions EXCEPT SELECT dataset_id FROM past_verdicts
                       EXCEPT SELECT dataset_id FROM spare_inputs)
                   RETURNING input_id, expected_id";
        let freed: Vec<(BlobId, BlobId)> = sqlx::query_as(sql).bind(Json(ids)).fetch_all(self.connection()).await?;
        self.drop_unused_blobs(&freed.into_iter().flat_map(<[BlobId; 2]>::from).collect::<Vec<_>>()).await
    }

    pub async fn drop_unused_blobs(&mut self, ids: &[BlobId]) -> Result<()> {
        let sql = "DELETE FROM blobs WHERE id IN (SELECT value FROM json_each(?))
                   AND NOT EXISTS (SELECT 1 FROM submissions WHERE upload_id = blobs.id)
                   AND NOT EXISTS (SELECT 1 FROM submissions WHERE source_id = blobs.id)
                   AND NOT EXISTS (SELECT 1 FROM attachments WHERE blob_id = blobs.id)
                   AND NOT EXISTS (SELECT 1 FROM edition_files WHERE blob_id = blobs.id)
                   AND NOT EXISTS (SELECT 1 FROM version_files WHERE blob_id = blobs.id)
                   AND NOT EXISTS (SELECT 1 FROM datasets WHERE input_id = blobs.id OR expected_id = blobs.id)";
        sqlx::query(sql).bind(Json(ids)).execute(self.connection()).await?;
        Ok(())
    }
}
