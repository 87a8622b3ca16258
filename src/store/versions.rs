//! Versions of problems' programs, and what their known mistakes print.

use std::sync::Arc;

use sqlx::FromRow;
use sqlx::types::Json;

use super::Db;
use super::Transaction;
use super::editions::PackedFolder;
use crate::foundation::error::Result;
use crate::foundation::ids::{BlobId, DatasetId, Digest, ProblemId, VersionId};
use crate::foundation::time::Moment;
use crate::grading::MistakeOutput;
use crate::problem::programs::{Definition, Programs};

/// Packing takes time in step with the sources, so it belongs on a worker.
pub struct PackedVersion {
    digest: Digest,
    definition: Definition,
    files: PackedFolder,
}

#[derive(FromRow)]
pub struct VersionInUse {
    pub slug: String,
    #[sqlx(json)]
    pub definition: Definition,
    /// When the contest that plays it closes. A problem's current version has no end.
    pub until: Option<Moment>,
}

impl PackedVersion {
    pub fn pack(programs: &Programs) -> Result<Self> {
        let files = PackedFolder::pack(&programs.sources)?;
        Ok(Self { digest: programs.digest(), definition: programs.definition.clone(), files })
    }

    pub fn unpack(self) -> Result<Programs> {
        Ok(Programs { definition: self.definition, sources: self.files.unpack()?.into() })
    }
}

impl Db {
    pub async fn version(&mut self, id: VersionId) -> Result<PackedVersion> {
        let sql = "SELECT digest, definition FROM versions WHERE id = ?";
        let (digest, Json(definition)): (Vec<u8>, _) =
            sqlx::query_as(sql).bind(id).fetch_one(self.connection()).await?;
        let sql =
            "SELECT path, digest, size, packed FROM version_files JOIN blobs ON id = blob_id WHERE version_id = ?";
        let files = PackedFolder(sqlx::query_as(sql).bind(id).fetch_all(self.connection()).await?);
        Ok(PackedVersion { digest: digest.try_into().unwrap_or_default(), definition, files })
    }

    /// The newest file of this name among the programs of the staff's problems. A teacher's is not trusted with others'.
    pub async fn staffs_source(&mut self, name: &str) -> Result<Option<Arc<[u8]>>> {
        let sql = "SELECT path, digest, size, packed FROM problems p
                   JOIN version_files f ON f.version_id = p.version_id JOIN blobs b ON b.id = f.blob_id
                   WHERE NOT p.is_by_teacher AND '/' || path LIKE '%/' || ? ORDER BY f.version_id DESC LIMIT 1";
        let files = PackedFolder(sqlx::query_as(sql).bind(name).fetch_all(self.connection()).await?);
        Ok(files.unpack()?.into_values().next())
    }

    /// Each problem's current version, and the earlier ones that contests play. Those without programs are left out.
    pub async fn versions_in_use(&mut self) -> Result<Vec<VersionInUse>> {
        let sql = "SELECT slug, definition, until FROM versions JOIN (
                       SELECT slug, version_id, NULL AS until FROM problems
                       UNION SELECT p.slug, r.version_id, c.closes_at
                       FROM contests c JOIN contest_tests ct ON ct.contest_id = c.id JOIN revisions r ON r.id = ct.revision_id
                       JOIN tests t ON t.id = r.test_id JOIN problems p ON p.id = t.problem_id
                       WHERE r.version_id IS NOT p.version_id
                   ) ON version_id = versions.id ORDER BY slug";
        let mut versions: Vec<VersionInUse> = sqlx::query_as(sql).fetch_all(self.connection()).await?;
        versions.retain(|version| !version.definition.program_paths().is_empty());
        Ok(versions)
    }

    pub async fn mistake_outputs(
        &mut self,
        dataset_id: DatasetId,
        version_id: VersionId,
    ) -> Result<Option<Vec<MistakeOutput>>> {
        let sql = "SELECT outputs FROM mistake_outputs WHERE dataset_id = ? AND version_id = ?";
        let outputs =
            sqlx::query_scalar(sql).bind(dataset_id).bind(version_id).fetch_optional(self.connection()).await?;
        Ok(outputs.map(|Json(outputs)| outputs))
    }
}

impl Transaction {
    /// A version that is stored already keeps its id.
    pub async fn put_version(&mut self, version: &PackedVersion) -> Result<VersionId> {
        let sql = "INSERT OR IGNORE INTO versions (digest, definition) VALUES (?1, ?2);
                   SELECT id FROM versions WHERE digest = ?1";
        let query = sqlx::query_scalar(sql).bind(&version.digest[..]).bind(Json(&version.definition));
        let id: VersionId = query.fetch_one(self.connection()).await?;
        for file in &version.files.0 {
            let blob_id: BlobId = self.put_blob(&file.content).await?;
            let sql = "INSERT OR IGNORE INTO version_files (version_id, path, blob_id) VALUES (?, ?, ?)";
            sqlx::query(sql).bind(id).bind(&file.path).bind(blob_id).execute(self.connection()).await?;
        }
        Ok(id)
    }

    pub async fn set_version(&mut self, problem_id: ProblemId, version_id: Option<VersionId>) -> Result<()> {
        let sql = "UPDATE problems SET version_id = ? WHERE id = ?";
        sqlx::query(sql).bind(version_id).bind(problem_id).execute(self.connection()).await?;
        Ok(())
    }

    pub async fn put_mistake_outputs(
        &mut self,
        dataset_id: DatasetId,
        version_id: VersionId,
        outputs: Vec<MistakeOutput>,
    ) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO mistake_outputs (dataset_id, version_id, outputs) VALUES (?, ?, ?)";
        sqlx::query(sql).bind(dataset_id).bind(version_id).bind(Json(outputs)).execute(self.connection()).await?;
        Ok(())
    }
}
