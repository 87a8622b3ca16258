//! Brings a problem package in.
//!
//! Its data is stored first, a test to a transaction, so that memory stays flat and the server goes
//! on grading. Nothing points to that data until one last transaction adds the problem.

use std::collections::{HashMap, HashSet};

use super::{Actor, Judge};
use crate::foundation::error::{Error, Result};
use crate::foundation::language::Language;
use crate::foundation::text;
use crate::package::{LatexConverter, Package, Tree};
use crate::store::Db;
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

impl Judge {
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
        let (tree, mut package) = self.helpers.run(read).await?;
        let stored = self.store.read().await?.problem(&package.slug, Language::English).await?;
        if stored.is_some_and(|stored| stored.is_builtin) {
            return Err(Error::conflict(format!(
                "{} is a built-in problem; import under another name with --slug",
                package.slug
            )));
        }
        let mut staged = Vec::new();
        let imported = async {
            let tree = self.stage(tree, &mut package, max_upload, &mut staged, progress).await?;
            self.add_problem(actor, tree, &package, &staged, is_hidden).await
        };
        match imported.await {
            Ok(summary) => Ok(Imported { slug: package.slug, summary, warnings: package.warnings }),
            Err(error) => {
                let mut db = self.store.write().await?;
                db.drop_unused_datasets(&staged).await?;
                db.commit().await.and(Err(error))
            }
        }
    }

    /// Adds each test's dataset to `staged`.
    async fn stage(
        &self,
        mut tree: Tree,
        package: &mut Package,
        max_upload: u64,
        staged: &mut Vec<i64>,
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
            (tree, data) = self.helpers.run(pack).await?;
            too_large.extend((data.expected.size.unsigned_abs() > max_upload).then_some(&test.name));
            let mut db = self.store.write().await?;
            staged.push(db.put_dataset(&data).await?);
            db.commit().await?;
            progress(staged.len(), package.tests.len());
        }
        if !too_large.is_empty() {
            let (limit, names) = (bytesize::ByteSize(max_upload), text::list(too_large));
            package.warnings.push(format!(
                "these answers do not fit the upload limit of {limit}, so serve with a larger --max-upload: {names}"
            ));
        }
        Ok(tree)
    }

    async fn add_problem(
        &self,
        actor: &Actor,
        mut tree: Tree,
        package: &Package,
        datasets: &[i64],
        is_hidden: Option<bool>,
    ) -> Result<String> {
        let mut db = self.store.write().await?;
        let problem_id = db.put_problem(&package.slug, &package.origin, false).await?;
        if let Some(is_hidden) = is_hidden {
            db.set_hidden(problem_id, is_hidden).await?;
        }
        db.clear_statements(problem_id).await?;
        for page in &package.statements.pages {
            db.put_statement(
                problem_id,
                &Statement {
                    language: page.language.clone(),
                    title: page.title.clone(),
                    html: page.html.clone(),
                    editorial_html: None,
                },
            )
            .await?;
        }
        for (name, (path, is_public)) in package.statements.files.clone() {
            let blob;
            // Not on a helper, for which others may be queuing while we hold the database.
            (tree, blob) = self.graders.run(move || Blob::pack(&tree.read(&path)?).map(|blob| (tree, blob))).await?;
            let blob_id = db.put_blob(&blob).await?;
            db.add_attachment(problem_id, &Attachment { name, blob_id, is_public }).await?;
        }
        let summary = format!(
            "imported {}: {}",
            package.slug,
            self.add_tests(&mut db, actor, problem_id, package, datasets).await?
        );
        self.commit_tests_as(db, actor, &summary).await?;
        Ok(summary)
    }

    async fn add_tests(
        &self,
        db: &mut Db,
        actor: &Actor,
        problem_id: i64,
        package: &Package,
        datasets: &[i64],
    ) -> Result<String> {
        let before: HashMap<_, _> =
            db.tests(&package.slug).await?.into_iter().map(|test| (test.name.clone(), test)).collect();
        let (mut added, mut revised) = (0, 0);
        for (position, (test, &dataset_id)) in (0..).zip(package.tests.iter().zip(datasets)) {
            let new = NewTest {
                problem_id,
                name: &test.name,
                group: &test.group,
                points: test.points,
                position,
                is_sample: test.is_sample,
            };
            let test_id = db.put_test(&new).await?;
            match before.get(&test.name) {
                Some(old) if (old.dataset_id, old.comparison) == (dataset_id, test.comparison) => continue,
                Some(_) => revised += 1,
                None => added += 1,
            }
            let (source, author, created_at) = (&format!("{}.in", test.stem), actor.signature(), self.clock.now());
            db.add_revision(
                test_id,
                &NewRevision {
                    dataset_id,
                    comparison: test.comparison,
                    recipe: None,
                    keeper: Keeper::Package,
                    source,
                    author,
                    created_at,
                },
            )
            .await?;
        }
        let kept: HashSet<_> = package.tests.iter().map(|test| &test.name).collect();
        let gone: Vec<_> = before.values().filter(|old| !old.is_retired && !kept.contains(&old.name)).collect();
        for old in &gone {
            db.set_retired(old.id, true).await?;
        }
        Ok(format!(
            "{added} tests added, {revised} revised, {} unchanged, {} retired",
            package.tests.len() - added - revised,
            gone.len()
        ))
    }
}
