//! Each problem's folder, as it was at every import and save.

use sha2::{Digest as _, Sha256};
use sqlx::FromRow;

use super::blobs::Blob;
use super::{Db, Transaction};
use crate::foundation::error::Result;
use crate::foundation::ids::{BlobId, Digest, EditionId, ProblemId, UserId};
use crate::foundation::time::Moment;
use crate::problem::description::Folder;

#[derive(Clone, FromRow)]
pub struct Edition {
    pub id: EditionId,
    /// It counts from 1 within its problem.
    pub number: i64,
    /// Otherwise it has only the title and the pages.
    pub is_whole: bool,
    pub login: Option<String>,
    pub saved_at: Moment,
}

/// Packing and unpacking take time in step with the files, so they belong on a worker.
pub struct PackedFolder(pub(super) Vec<PackedFile>);

#[derive(FromRow)]
pub(super) struct PackedFile {
    pub path: String,
    #[sqlx(flatten)]
    pub content: Blob,
}

pub struct NewEdition {
    pub folder: PackedFolder,
    pub is_whole: bool,
}

impl PackedFolder {
    pub fn pack(folder: &Folder) -> Result<Self> {
        let files =
            folder.iter().map(|(path, bytes)| Ok(PackedFile { path: path.clone(), content: Blob::pack(bytes)? }));
        files.collect::<Result<_>>().map(Self)
    }

    pub fn unpack(self) -> Result<Folder> {
        self.0.into_iter().map(|file| Ok((file.path, file.content.unpack()?.into()))).collect()
    }

    fn digest(&self) -> Digest {
        let mut hasher = Sha256::new();
        for file in &self.0 {
            hasher.update(Sha256::digest(&file.path));
            hasher.update(file.content.digest);
        }
        hasher.finalize().into()
    }
}

impl Db {
    /// The latest comes first.
    pub async fn editions(&mut self, problem_id: ProblemId) -> Result<Vec<Edition>> {
        let sql = "SELECT e.id, row_number() OVER (ORDER BY e.id) AS number, is_whole, login, saved_at
                   FROM editions e LEFT JOIN users ON users.id = saved_by WHERE problem_id = ? ORDER BY e.id DESC";
        Ok(sqlx::query_as(sql).bind(problem_id).fetch_all(self.connection()).await?)
    }

    pub async fn edition_folder(&mut self, id: EditionId) -> Result<PackedFolder> {
        let sql =
            "SELECT path, digest, size, packed FROM edition_files JOIN blobs ON id = blob_id WHERE edition_id = ?";
        Ok(PackedFolder(sqlx::query_as(sql).bind(id).fetch_all(self.connection()).await?))
    }

    pub async fn blobs_of_editions(&mut self, problem_id: ProblemId) -> Result<Vec<BlobId>> {
        let sql = "SELECT DISTINCT blob_id FROM editions JOIN edition_files ON edition_id = id WHERE problem_id = ?";
        Ok(sqlx::query_scalar(sql).bind(problem_id).fetch_all(self.connection()).await?)
    }
}

impl Transaction {
    /// Makes it the problem's current one. One that is the same as the latest is not added again.
    pub async fn put_edition(
        &mut self,
        problem_id: ProblemId,
        edition: &NewEdition,
        saved_by: Option<UserId>,
        now: Moment,
    ) -> Result<EditionId> {
        let digest = edition.folder.digest();
        let sql =
            "SELECT id FROM editions WHERE digest = ? AND id = (SELECT max(id) FROM editions WHERE problem_id = ?)";
        let same = sqlx::query_scalar(sql).bind(&digest[..]).bind(problem_id).fetch_optional(self.connection()).await?;
        let id = match same {
            Some(id) => id,
            None => {
                let sql =
                    "INSERT INTO editions (problem_id, digest, is_whole, saved_by, saved_at) VALUES (?, ?, ?, ?, ?)
                           RETURNING id";
                let query = sqlx::query_scalar(sql).bind(problem_id).bind(&digest[..]).bind(edition.is_whole);
                let id = query.bind(saved_by).bind(now).fetch_one(self.connection()).await?;
                self.add_edition_files(id, &edition.folder).await?;
                id
            }
        };
        self.set_edition(problem_id, Some(id)).await?;
        Ok(id)
    }

    pub async fn set_edition(&mut self, problem_id: ProblemId, id: Option<EditionId>) -> Result<()> {
        let sql = "UPDATE problems SET edition_id = ? WHERE id = ?";
        sqlx::query(sql).bind(id).bind(problem_id).execute(self.connection()).await?;
        Ok(())
    }

    async fn add_edition_files(&mut self, id: EditionId, folder: &PackedFolder) -> Result<()> {
        for file in &folder.0 {
            let blob_id = self.put_blob(&file.content).await?;
            let sql = "INSERT INTO edition_files (edition_id, path, blob_id) VALUES (?, ?, ?)";
            sqlx::query(sql).bind(id).bind(&file.path).bind(blob_id).execute(self.connection()).await?;
        }
        Ok(())
    }
}
