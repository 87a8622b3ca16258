//! From a stored problem to its parts. With the installer, it is all that knows which problems are built in.

use std::sync::Arc;

use crate::app::runtime::blobs::{BlobRef, Blobs};
use crate::formats::icpc::export;
use crate::foundation::error::{Error, Result};
use crate::foundation::language::Language;
use crate::problem::description::{Description, Files};
use crate::problem::{Problem, builtin};
use crate::store::Store;
use crate::store::problems::StoredProblem;
use crate::store::tests::Test;

pub struct Loader {
    pub(in crate::app) store: Arc<Store>,
    pub(in crate::app) blobs: Arc<Blobs>,
}

/// A problem that can write its own tests again, with the files that its description names.
pub(in crate::app) struct Seedable {
    pub problem: Arc<Problem>,
    pub description: Description,
    pub files: Box<dyn Files>,
}

impl Loader {
    /// The problem as it was when this revision of a test was made, so that old uploads keep their checker.
    pub async fn of_test(&self, test: &Test) -> Result<Arc<Problem>> {
        self.load(&test.slug, test.is_builtin)
    }

    /// The problem as it is now.
    pub async fn of_problem(&self, stored: &StoredProblem) -> Result<Arc<Problem>> {
        self.load(&stored.slug, stored.is_builtin)
    }

    fn load(&self, slug: &str, is_builtin: bool) -> Result<Arc<Problem>> {
        if is_builtin {
            return Ok(Arc::clone(&embedded(slug)?.problem));
        }
        Ok(Arc::new(Problem { slug: slug.to_owned(), ..Problem::default() }))
    }

    /// The built-in problems that this site has, or is yet to get. An import may have taken a slug before a
    /// later release built a problem in under it.
    pub(in crate::app) async fn builtin_folders(&self) -> Result<Vec<&'static builtin::Embedded>> {
        let mut ours = Vec::new();
        for embedded in builtin::CATALOG.iter() {
            let stored = self.store.read().await?.problem(&embedded.problem.slug, Language::English).await?;
            if stored.is_none_or(|stored| stored.is_builtin) {
                ours.push(embedded);
            }
        }
        Ok(ours)
    }

    /// `None` if there is no such problem. `seed` replaces the problem's own seeds.
    pub(in crate::app) async fn seedable(&self, slug: &str, seed: Option<u64>) -> Result<Option<Seedable>> {
        if let Some(embedded) = self.builtin_folders().await?.into_iter().find(|embedded| embedded.problem.slug == slug)
        {
            return Ok(Some(Seedable {
                problem: Arc::clone(&embedded.problem),
                description: embedded.folder.description(seed)?,
                files: Box::new(embedded.folder),
            }));
        }
        let Some(stored) = self.store.read().await?.problem(slug, Language::English).await? else {
            return Ok(None);
        };
        self.of_problem(&stored).await?.generator().map(|_| None)
    }

    /// Adds all that an exported package has beside its tests and `problem.yaml`.
    pub(in crate::app) async fn add_package_files(
        &self,
        stored: &StoredProblem,
        files: &mut export::Files,
    ) -> Result<()> {
        let mut statement_files = export::Files::new();
        if stored.is_builtin {
            let folder = embedded(&stored.slug)?.folder;
            statement_files.insert("problem.en.md".into(), folder.text("statement.en.md")?.into_bytes());
            files.extend(folder.package_files());
        }
        let attachments = self.store.read().await?.attachments(stored.id).await?;
        for attachment in attachments {
            statement_files.insert(attachment.name, self.blobs.unpacked(BlobRef::Blob(attachment.blob_id)).await?);
        }
        export::add_statements(statement_files, &stored.title, files);
        Ok(())
    }
}

fn embedded(slug: &str) -> Result<&'static builtin::Embedded> {
    builtin::find(slug).ok_or_else(|| Error::internal(format!("this release has no built-in problem {slug}")))
}
