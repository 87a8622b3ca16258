//! From a stored problem to its parts. With the installer, it is all that knows which problems are built in.

use std::sync::Arc;

use crate::app::App;
use crate::app::blobs::{self, BlobRef};
use crate::formats::icpc::{self, export};
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::VersionId;
use crate::foundation::language::Language;
use crate::problem::description::{Description, Files, TestPlan, TestSource};
use crate::problem::programs::{DEFAULT_SEED, Programs};
use crate::problem::{Problem, builtin};
use crate::store::problems::StoredProblem;
use crate::store::tests::Test;

/// A problem that can write its own tests again, with the files that its description names.
pub(in crate::app) struct Seedable {
    pub problem: Arc<Problem>,
    pub description: Description,
    pub files: Arc<dyn Files>,
}

/// The problem as it was when this revision of a test was made, so that old uploads keep their checker.
pub async fn of_test(app: &App, test: &Test) -> Result<Arc<Problem>> {
    Ok(load(app, &test.slug, test.is_builtin, test.version_id).await?.for_test(test.title()))
}

/// The problem as it is now.
pub async fn of_problem(app: &App, stored: &StoredProblem) -> Result<Arc<Problem>> {
    load(app, &stored.slug, stored.is_builtin, stored.version_id).await
}

async fn load(app: &App, slug: &str, is_builtin: bool, version_id: Option<VersionId>) -> Result<Arc<Problem>> {
    if is_builtin {
        return Ok(Arc::clone(&embedded(slug)?.problem));
    }
    let Some(version_id) = version_id else {
        return Ok(Arc::new(Problem { slug: slug.to_owned(), ..Problem::default() }));
    };
    let load = async {
        let is_by_teacher =
            app.store.problem(slug, Language::English).await?.is_some_and(|stored| stored.is_by_teacher);
        let sandbox = || if is_by_teacher { app.sandbox.confined() } else { app.sandbox.get() };
        Ok(Arc::new(programs(app, version_id).await?.problem(slug, sandbox)?))
    };
    app.caches.problems.get_or_insert_async(&(slug.to_owned(), version_id), load).await
}

async fn programs(app: &App, version_id: VersionId) -> Result<Programs> {
    let packed = app.store.read().await?.version(version_id).await?;
    app.pools.grading.run(move || packed.unpack()).await
}

/// The built-in problems that this site has, or is yet to get. An import may have taken a slug before a
/// later release built a problem in under it.
pub(in crate::app) async fn builtin_folders(app: &App) -> Result<Vec<&'static builtin::Embedded>> {
    let mut ours = Vec::new();
    for embedded in builtin::CATALOG.iter() {
        let stored = app.store.read().await?.problem(&embedded.problem.slug, Language::English).await?;
        if stored.is_none_or(|stored| stored.is_builtin) {
            ours.push(embedded);
        }
    }
    Ok(ours)
}

/// `None` if there is no such problem. `seed` replaces the problem's own seeds.
pub(in crate::app) async fn seedable(app: &App, slug: &str, seed: Option<u64>) -> Result<Option<Seedable>> {
    if let Some(embedded) = builtin_folders(app).await?.into_iter().find(|embedded| embedded.problem.slug == slug) {
        return Ok(Some(Seedable {
            problem: Arc::clone(&embedded.problem),
            description: embedded.folder.description(seed)?,
            files: Arc::new(embedded.folder),
        }));
    }
    let Some(stored) = app.store.read().await?.problem(slug, Language::English).await? else {
        return Ok(None);
    };
    let problem = of_problem(app, &stored).await?;
    problem.generator()?;
    let tests = app.store.read().await?.tests(slug).await?;
    let description = Description {
        slug: stored.slug,
        origin: stored.origin,
        programs: match stored.version_id {
            Some(version_id) => Some(programs(app, version_id).await?),
            None => None,
        },
        tests: tests.into_iter().filter_map(|test| drawn_anew(test, seed)).collect(),
        ..Description::default()
    };
    Ok(Some(Seedable { problem, description, files: Arc::new(NoFiles) }))
}

/// Adds all that an exported package has beside its tests and `problem.yaml`.
pub(in crate::app) async fn add_package_files(
    app: &App,
    stored: &StoredProblem,
    files: &mut export::Files,
) -> Result<()> {
    let mut statement_files = export::Files::new();
    if stored.is_builtin {
        let folder = embedded(&stored.slug)?.folder;
        statement_files.insert("problem.en.md".into(), folder.text("statement.en.md")?.into_bytes());
        files.extend(folder.package_files());
    }
    if let Some(version_id) = stored.version_id {
        icpc::add_programs(&programs(app, version_id).await?, files);
    }
    let attachments = app.store.read().await?.attachments(stored.id).await?;
    for attachment in attachments {
        statement_files.insert(attachment.name, blobs::unpacked(app, BlobRef::Blob(attachment.blob_id)).await?);
    }
    export::add_statements(statement_files, &stored.title, files);
    Ok(())
}

/// `None` for a test whose input is fixed, and for one that is retired.
fn drawn_anew(test: Test, seed: Option<u64>) -> Option<TestPlan> {
    let Test { name, group, points, is_sample, comparison, scoring, recipe, is_retired, .. } = test;
    // Each run takes the seed after the one before it.
    let run = name.rsplit('-').next().filter(|_| scoring.is_run).and_then(|number| number.parse::<u64>().ok());
    let seed = seed.unwrap_or(DEFAULT_SEED).saturating_add(run.unwrap_or(1) - 1);
    let source = TestSource::Generated(recipe.filter(|_| !is_retired)?.seeded(Some(seed)));
    Some(TestPlan { name, group, points, is_sample, comparison, scoring, source })
}

/// Generated tests name no file.
struct NoFiles;

impl Files for NoFiles {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        Err(Error::internal(format!("a generated test asked for the file {path}")))
    }
}

pub(super) fn embedded(slug: &str) -> Result<&'static builtin::Embedded> {
    builtin::find(slug).ok_or_else(|| Error::internal(format!("this release has no built-in problem {slug}")))
}
