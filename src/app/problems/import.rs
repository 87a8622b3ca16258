//! Brings a problem package in.
//!
//! Its files are stored first, a few to a transaction, so that memory stays flat and the server goes
//! on grading. Nothing points to them until one last transaction adds the problem.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::app::actor::Actor;
use crate::app::audit::AuditLog;
use crate::app::runtime::clock::Clock;
use crate::app::runtime::pool::Pool;
use crate::formats::{LatexConverter, Package, Tree};
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::{DatasetId, ProblemId};
use crate::foundation::language::Language;
use crate::foundation::text;
use crate::store::Db;
use crate::store::Store;
use crate::store::blobs::{Blob, NewDataset};
use crate::store::problems::{Attachment, Statement};
use crate::store::tests::{Keeper, NewRevision, NewTest};
use crate::store::users::Role;

pub struct Import {
    pub slug: Option<String>,
    /// `None` leaves a problem as it is, and shows a new one.
    pub is_hidden: Option<bool>,
    pub latex: Option<LatexConverter>,
    pub max_upload: u64,
}

pub struct Imported {
    pub slug: String,
    pub summary: String,
    pub warnings: Vec<String>,
}

/// What is stored, but not yet part of a problem.
#[derive(Default)]
struct Staged {
    /// One for each test.
    datasets: Vec<DatasetId>,
    attachments: Vec<Attachment>,
}

pub struct Importer {
    pub(in crate::app) store: Arc<Store>,
    pub(in crate::app) clock: Clock,
    pub(in crate::app) background_pool: Pool,
    pub(in crate::app) audit_log: Arc<AuditLog>,
}

impl Importer {
    /// `progress` is told how many tests are stored, of how many.
    pub async fn import(
        &self,
        actor: &Actor,
        open: impl FnOnce() -> Result<Tree> + Send + 'static,
        request: Import,
        progress: impl Fn(usize, usize),
    ) -> Result<Imported> {
        actor.require(Role::Setter)?;
        let Import { slug, is_hidden, latex, max_upload } = request;
        let read = move || {
            let mut tree = open()?;
            Package::read(&mut tree, slug.as_deref(), latex).map(|package| (tree, package))
        };
        let (tree, mut package) = self.background_pool.run(read).await?;
        let stored = self.store.read().await?.problem(&package.slug, Language::English).await?;
        if stored.is_some_and(|stored| stored.is_builtin) {
            let slug = package.slug;
            return Err(Error::conflict(format!("{slug} is a built-in problem; import it under another slug")));
        }
        let mut staged = Staged::default();
        let imported = async {
            let tree = self.stage_tests(tree, &mut package, max_upload, &mut staged, progress).await?;
            self.stage_attachments(tree, &package, &mut staged).await?;
            self.add_problem(actor, &mut package, &staged, is_hidden).await
        };
        match imported.await {
            Ok(summary) => Ok(Imported { slug: package.slug, summary, warnings: package.warnings }),
            Err(error) => {
                let mut db = self.store.write().await?;
                db.drop_unused_datasets(&staged.datasets).await?;
                db.drop_unused_blobs(&staged.attachments.iter().map(|file| file.blob_id).collect::<Vec<_>>()).await?;
                db.commit().await.and(Err(error))
            }
        }
    }

    async fn stage_tests(
        &self,
        mut tree: Tree,
        package: &mut Package,
        max_upload: u64,
        staged: &mut Staged,
        progress: impl Fn(usize, usize),
    ) -> Result<Tree> {
        let mut too_large = Vec::new();
        for test in &package.tests {
            let stem = test.stem.clone();
            let pack = move || {
                let (input, answer) = (tree.read(&format!("{stem}.in"))?, tree.read(&format!("{stem}.ans"))?);
                // Bytes that are not text all decode alike, so a wrong answer could pass.
                if text::decode(&answer).contains(char::REPLACEMENT_CHARACTER) {
                    return Err(Error::invalid(format!(
                        "{stem}.ans is not UTF-8 text, so it could not be compared rightly"
                    )));
                }
                Ok((tree, NewDataset::pack(&input, &answer, None)?))
            };
            let data;
            (tree, data) = self.background_pool.run(pack).await?;
            too_large.extend((data.expected.size.unsigned_abs() > max_upload).then_some(&test.name));
            let mut db = self.store.write().await?;
            staged.datasets.push(db.put_dataset(&data).await?);
            db.commit().await?;
            progress(staged.datasets.len(), package.tests.len());
        }
        if !too_large.is_empty() {
            let (limit, names) = (bytesize::ByteSize(max_upload), text::list(too_large));
            package.warnings.push(format!(
                "these answers do not fit the upload limit of {limit}, so serve with a larger --max-upload: {names}"
            ));
        }
        Ok(tree)
    }

    async fn stage_attachments(&self, mut tree: Tree, package: &Package, staged: &mut Staged) -> Result<()> {
        for (name, (path, is_public)) in package.statements.files.clone() {
            let blob;
            (tree, blob) =
                self.background_pool.run(move || Blob::pack(&tree.read(&path)?).map(|blob| (tree, blob))).await?;
            staged.attachments.push(self.stage_attachment(name, &blob, is_public).await?);
        }
        for (name, source) in package.statements.sources.clone() {
            let blob = self.background_pool.run(move || Blob::pack(source.as_bytes())).await?;
            staged.attachments.push(self.stage_attachment(name, &blob, false).await?);
        }
        Ok(())
    }

    async fn stage_attachment(&self, name: String, blob: &Blob, is_public: bool) -> Result<Attachment> {
        let mut db = self.store.write().await?;
        let blob_id = db.put_blob(blob).await?;
        db.commit().await.map(|()| Attachment { name, blob_id, is_public })
    }

    /// Returns what was done.
    async fn add_problem(
        &self,
        actor: &Actor,
        package: &mut Package,
        staged: &Staged,
        is_hidden: Option<bool>,
    ) -> Result<String> {
        let mut db = self.store.write().await?;
        let problem_id = db.put_problem(&package.slug, &package.origin, false).await?;
        if let Some(is_hidden) = is_hidden {
            let now = self.clock.now();
            let since = db.schedule(&package.slug).await?.unwrap_or_default().unseen_since(now);
            db.set_hidden(problem_id, is_hidden.then_some(since)).await?;
        }
        let replaced = db.clear_statements(problem_id).await?;
        for page in &package.statements.pages {
            let (language, title, html) = (page.language.clone(), page.title.clone(), page.html.clone());
            db.put_statement(problem_id, &Statement { language, title, html, editorial_html: None }).await?;
        }
        for attachment in &staged.attachments {
            db.add_attachment(problem_id, attachment).await?;
        }
        db.drop_unused_blobs(&replaced).await?;
        let tests = self.add_tests(&mut db, actor, problem_id, package, &staged.datasets).await?;
        let summary = format!("imported {}: {tests}", package.slug);
        self.audit_log.commit_tests_as(db, actor, &summary).await?;
        Ok(summary)
    }

    async fn add_tests(
        &self,
        db: &mut Db,
        actor: &Actor,
        problem_id: ProblemId,
        package: &mut Package,
        datasets: &[DatasetId],
    ) -> Result<String> {
        let before: HashMap<_, _> =
            db.tests(&package.slug).await?.into_iter().map(|test| (test.name.clone(), test)).collect();
        let (mut added, mut revised, mut reset) = (0, 0, Vec::new());
        for (position, (test, &dataset_id)) in (0..).zip(package.tests.iter().zip(datasets)) {
            let (name, group, points, is_sample) = (&test.name, &test.group, test.points, test.is_sample);
            let test_id = db.put_test(&NewTest { problem_id, name, group, points, position, is_sample }).await?;
            let old = before.get(name);
            reset.extend(old.is_some_and(|old| old.is_retired || old.points != points).then_some(name));
            match old {
                Some(old) if (old.dataset_id, old.comparison) == (dataset_id, test.comparison) => continue,
                Some(_) => revised += 1,
                None => added += 1,
            }
            let revision = NewRevision {
                dataset_id,
                comparison: test.comparison,
                recipe: None,
                keeper: Keeper::Package,
                source: &format!("{}.in", test.stem),
                author: actor.signature(),
                created_at: self.clock.now(),
            };
            db.add_revision(test_id, &revision).await?;
        }
        if !reset.is_empty() {
            let names = text::list(reset);
            package
                .warnings
                .push(format!("as the package has it, these tests have other points now or are back in use: {names}"));
        }
        let kept: HashSet<_> = package.tests.iter().map(|test| &test.name).collect();
        let gone: Vec<_> = before.values().filter(|old| !old.is_retired && !kept.contains(&old.name)).collect();
        for old in &gone {
            db.set_retired(old.id, true).await?;
        }
        let unchanged = package.tests.len() - added - revised;
        let added = text::counted(added, "test");
        Ok(format!("{added} added, {revised} revised, {unchanged} unchanged, {} retired", gone.len()))
    }
}
