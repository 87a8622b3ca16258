//! Stores a problem's description, for seeding and importing alike.
//!
//! Making and packing the data comes first and holds no lock, so the server goes on grading. One last
//! transaction then adds the problem whole.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use futures_util::{StreamExt, TryStreamExt};

use super::update::{self, SolvedAgain};
use crate::app::App;
use crate::app::access::Actor;
use crate::app::runtime::pool::Pool;
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::{BlobId, DatasetId, ProblemId};
use crate::foundation::language::Language;
use crate::foundation::message::{Message, msg};
use crate::foundation::progress::Progress;
use crate::problem::Problem;
use crate::problem::description::{Content, Description, Files, TestPlan, TestSource};
use crate::store::Transaction;
use crate::store::blobs::{Blob, NewDataset};
use crate::store::editions::NewEdition;
use crate::store::problems::{Attachment, StoredProblem};
use crate::store::tests::{Keeper, NewRevision, NewTest, Test};
use crate::store::versions::PackedVersion;

/// Data past this is stored ahead of the last transaction, so that memory stays flat and that transaction short.
const MOST_HELD_BYTES: i64 = 8 << 20;

/// How much of what is stored a description may replace.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::app) enum Mode {
    /// All but what a setter changed on the site. Tests that the description lacks are retired.
    Import,
    /// Only the pages. With `keeps_files`, the pictures and attachments that the description lacks stay.
    Pages { keeps_files: bool },
    /// Statements and test data, but not points, nor a revision that a setter made.
    Reseed,
    /// Nothing.
    FillGaps,
}

/// A description whose data is made and packed. If it is not installed, it must be discarded.
pub(in crate::app) struct Staged {
    pub description: Description,
    /// One for each test.
    pub tests: Vec<StagedTest>,
    pub(in crate::app) solved_again: Vec<SolvedAgain>,
    /// The folder that it was read from, if that is kept.
    pub(in crate::app) edition: Option<NewEdition>,
    version: Option<PackedVersion>,
    attachments: Vec<Pending<Blob, BlobId>>,
    held_bytes: i64,
}

pub(in crate::app) struct StagedTest {
    dataset: Pending<NewDataset, DatasetId>,
    cases: Option<i64>,
    pub answer_size: u64,
}

enum Pending<Data, Id> {
    Held(Data),
    Stored(Id),
}

/// What an installation did.
#[derive(Default)]
pub struct Installed {
    pub problem_id: ProblemId,
    pub has_new_statements: bool,
    /// The lines that its titles and statements have lost and gained.
    pub rewording: Vec<Message>,
    pub tests: Vec<(String, TestOutcome)>,
    /// What became of the tests that were stored.
    pub differences: Vec<Message>,
    pub retired: usize,
}

#[derive(Clone, Copy)]
pub enum TestOutcome {
    Added {
        cases: Option<i64>,
    },
    Revised {
        from: i64,
        to: i64,
        cases: Option<i64>,
    },
    Unchanged {
        revision: i64,
    },
    /// Left alone, because a setter made its current revision.
    SettersOwn {
        revision: i64,
    },
}

impl TestOutcome {
    pub fn is_change(self) -> bool {
        matches!(self, Self::Added { .. } | Self::Revised { .. })
    }
}

pub(in crate::app) async fn stage(
    app: &App,
    pool: &Pool,
    problem: &Arc<Problem>,
    description: Description,
    files: Arc<dyn Files>,
    progress: &Progress,
) -> Result<Staged> {
    let stored = app.store.read().await?.problem(&description.slug, Language::English).await?;
    if let Some(stored) = stored.filter(|_| !description.is_builtin && !description.tests.is_empty()) {
        require_replaceable(&stored)?;
    }
    let programs = description.programs.clone();
    let version = pool.run(move || programs.as_ref().map(PackedVersion::pack).transpose()).await?;

    let mut staged = Staged {
        description,
        version,
        solved_again: Vec::new(),
        edition: None,
        tests: Vec::new(),
        attachments: Vec::new(),
        held_bytes: 0,
    };
    let staging = async {
        stage_tests(app, pool, problem, &mut staged, &files, progress).await?;
        stage_attachments(app, pool, &mut staged, files).await
    };
    match staging.await {
        Ok(()) => Ok(staged),
        Err(error) => discard(app, &staged).await.and(Err(error)),
    }
}

async fn stage_tests(
    app: &App,
    pool: &Pool,
    problem: &Arc<Problem>,
    staged: &mut Staged,
    files: &Arc<dyn Files>,
    progress: &Progress,
) -> Result<()> {
    let pack = |test: TestPlan| {
        let (problem, files) = (Arc::clone(problem), Arc::clone(files));
        pool.run(move || Ok((NewDataset::pack(&problem, &test.data(&problem, &*files)?)?, test.name)))
    };
    let mut packed = futures_util::stream::iter(staged.description.tests.clone()).map(pack).buffered(pool.size());
    while let Some((data, name)) = packed.try_next().await? {
        progress.report(msg!("step-storing", test = name), staged.tests.len(), staged.description.tests.len());
        let cases = data.cases;
        let answer_size = data.expected.size.unsigned_abs();
        let dataset = if staged.can_hold(data.packed_size()) {
            Pending::Held(data)
        } else {
            let mut db = app.store.write().await?;
            let id = db.put_dataset(&data).await?;
            db.commit().await?;
            Pending::Stored(id)
        };
        staged.tests.push(StagedTest { dataset, cases, answer_size });
    }
    Ok(())
}

async fn stage_attachments(app: &App, pool: &Pool, staged: &mut Staged, files: Arc<dyn Files>) -> Result<()> {
    for attachment in staged.description.attachments.clone() {
        let files = Arc::clone(&files);
        let pack = move || match attachment.content {
            Content::File(path) => Blob::pack(&files.read(&path)?),
            Content::Text(text) => Blob::pack(text.as_bytes()),
        };
        let blob = pool.run(pack).await?;
        let pending = if staged.can_hold(blob.packed_size()) {
            Pending::Held(blob)
        } else {
            let mut db = app.store.write().await?;
            let id = db.put_blob(&blob).await?;
            db.commit().await?;
            Pending::Stored(id)
        };
        staged.attachments.push(pending);
    }
    Ok(())
}

/// Deletes what was stored ahead and is not used.
pub(in crate::app) async fn discard(app: &App, staged: &Staged) -> Result<()> {
    let datasets: Vec<_> = staged.tests.iter().filter_map(|test| test.dataset.stored()).collect();
    let blobs: Vec<_> = staged.attachments.iter().filter_map(Pending::stored).collect();
    if datasets.is_empty() && blobs.is_empty() {
        return Ok(());
    }
    let mut db = app.store.write().await?;
    db.drop_unused_datasets(&datasets).await?;
    db.drop_unused_blobs(&blobs).await?;
    db.commit().await
}

/// The caller commits.
pub(in crate::app) async fn install(
    app: &App,
    db: &mut Transaction,
    actor: &Actor,
    staged: &Staged,
    mode: Mode,
) -> Result<Installed> {
    let Description { slug, origin, is_builtin, .. } = &staged.description;
    let before = db.problem(slug, Language::English).await?;
    let problem_id = db.put_problem(slug, origin, *is_builtin).await?;
    let mut installed = Installed { problem_id, ..Installed::default() };
    let writes_pages = match (&before, mode) {
        (Some(_), Mode::FillGaps) => false,
        // A statement that someone has edited on the site is theirs.
        (Some(before), Mode::Reseed) => {
            let editions = db.editions(problem_id).await?;
            !editions.iter().any(|edition| Some(edition.id) == before.edition_id && edition.login.is_some())
        }
        _ => true,
    };
    if writes_pages && !staged.description.pages.is_empty() {
        let old_pages = db.statements(problem_id).await?;
        write_statements(db, problem_id, staged, mode == Mode::Pages { keeps_files: true }).await?;
        let pages = &staged.description.pages;
        installed.has_new_statements =
            old_pages.len() != pages.len() || pages.iter().any(|page| !old_pages.contains(page));
        installed.rewording = update::rewording(&old_pages, pages);
    }
    match (&staged.edition, mode) {
        (Some(edition), _) => drop(db.put_edition(problem_id, edition, actor.user_id(), app.clock.now()).await?),
        (None, Mode::Import) => db.set_edition(problem_id, None).await?,
        (None, _) if installed.has_new_statements => db.set_edition(problem_id, None).await?,
        (None, _) => {}
    }
    if matches!(mode, Mode::Pages { .. }) {
        return Ok(installed);
    }
    let version_id = match &staged.version {
        Some(version) => Some(db.put_version(version).await?),
        None => None,
    };
    db.set_version(problem_id, version_id).await?;

    let stored = db.tests(slug).await?;
    let before: HashMap<_, _> = stored.iter().map(|test| (&test.name, test)).collect();
    for (position, (plan, test)) in (0..).zip(staged.description.tests.iter().zip(&staged.tests)) {
        let old = before.get(&plan.name).copied();
        let TestPlan { name, group, points, is_sample, .. } = plan;
        let new_test = NewTest { problem_id, name, group, points: *points, position, is_sample: *is_sample };
        let test_id = match (old, mode) {
            (Some(old), Mode::FillGaps) => {
                installed.tests.push((name.clone(), TestOutcome::Unchanged { revision: old.revision }));
                continue;
            }
            (Some(old), Mode::Reseed) => old.id,
            _ => db.put_test(&new_test).await?,
        };
        if let Some(old) = old.filter(|old| old.keeper == Keeper::Setter) {
            installed.tests.push((name.clone(), TestOutcome::SettersOwn { revision: old.revision }));
            continue;
        }
        let revision = NewRevision {
            dataset_id: test.dataset.id(db).await?,
            comparison: plan.comparison,
            scoring: &plan.scoring,
            recipe: plan.source.recipe(),
            version_id,
            keeper: if *is_builtin { Keeper::Seed } else { Keeper::Package },
            source: &provenance(slug, &plan.source, *is_builtin),
            author: actor.signature(),
            created_at: app.clock.now(),
        };
        let outcome = match old {
            Some(old) if is_same(old, &revision) => TestOutcome::Unchanged { revision: old.revision },
            Some(old) => {
                let number = db.add_revision(test_id, &revision).await?;
                TestOutcome::Revised { from: old.revision, to: number, cases: test.cases }
            }
            None => db.add_revision(test_id, &revision).await.map(|_| TestOutcome::Added { cases: test.cases })?,
        };
        installed.tests.push((name.clone(), outcome));
    }
    if mode == Mode::Import {
        retire_the_rest(db, &stored, &staged.description.tests).await?;
        for solved in staged.solved_again.iter().filter(|solved| solved.is_due(&stored, version_id)) {
            let to = solved.store(db, actor, version_id, app.clock.now()).await?;
            let (from, cases) = (solved.test.revision, solved.dataset.cases);
            installed.tests.retain(|(name, _)| *name != solved.test.name);
            installed.tests.push((solved.test.name.clone(), TestOutcome::Revised { from, to, cases }));
        }
        let after = db.tests(slug).await?;
        let was_in_use = |test: &&Test| before.get(&test.name).is_some_and(|old| !old.is_retired);
        installed.retired = after.iter().filter(|test| test.is_retired).filter(was_in_use).count();
        installed.differences = update::differences(&stored, &after, &staged.description.tests);
    }
    Ok(installed)
}

impl Staged {
    fn can_hold(&mut self, bytes: i64) -> bool {
        let fits = self.held_bytes + bytes <= MOST_HELD_BYTES;
        if fits {
            self.held_bytes += bytes;
        }
        fits
    }
}

impl<Data, Id: Copy> Pending<Data, Id> {
    fn stored(&self) -> Option<Id> {
        match self {
            Self::Held(_) => None,
            Self::Stored(id) => Some(*id),
        }
    }
}

impl Pending<NewDataset, DatasetId> {
    async fn id(&self, db: &mut Transaction) -> Result<DatasetId> {
        match self {
            Self::Held(dataset) => db.put_dataset(dataset).await,
            Self::Stored(id) => Ok(*id),
        }
    }
}

impl Pending<Blob, BlobId> {
    async fn id(&self, db: &mut Transaction) -> Result<BlobId> {
        match self {
            Self::Held(blob) => db.put_blob(blob).await,
            Self::Stored(id) => Ok(*id),
        }
    }
}

async fn write_statements(
    db: &mut Transaction,
    problem_id: ProblemId,
    staged: &Staged,
    keeps_files: bool,
) -> Result<()> {
    let Description { pages, attachments, .. } = &staged.description;
    let mut kept = if keeps_files { db.attachments(problem_id).await? } else { Vec::new() };
    // An export must not have a statement's old LaTeX beside its new Markdown.
    let is_replaced =
        |old: &str| attachments.iter().any(|new| [old, &old.replace(".tex", ".md")].contains(&&*new.name));
    kept.retain(|old| !is_replaced(&old.name));
    let replaced_blobs = db.clear_statements(problem_id).await?;
    for page in pages {
        db.put_statement(problem_id, page).await?;
    }
    for (attachment, blob) in attachments.iter().zip(&staged.attachments) {
        let blob_id = blob.id(db).await?;
        kept.push(Attachment { name: attachment.name.clone(), blob_id, is_public: attachment.is_public });
    }
    for attachment in &kept {
        db.add_attachment(problem_id, attachment).await?;
    }
    db.drop_unused_blobs(&replaced_blobs).await
}

fn is_same(old: &Test, new: &NewRevision<'_>) -> bool {
    let is_checked_alike = old.comparison == new.comparison && old.version_id == new.version_id;
    let has_same_data = old.dataset_id == new.dataset_id && old.recipe.is_some() == new.recipe.is_some();
    is_checked_alike && has_same_data && old.scoring == *new.scoring
}

/// The command that reproduces a test's input, or where else it came from.
fn provenance(slug: &str, source: &TestSource, is_builtin: bool) -> String {
    match source {
        TestSource::Generated(recipe) | TestSource::GeneratedOnce(recipe) => recipe.command(slug),
        _ if is_builtin => "the public sample".into(),
        TestSource::Pair { input, .. } | TestSource::Written { input, .. } => input.clone(),
    }
}

/// A test that was published on the site was never the package's to drop.
async fn retire_the_rest(db: &mut Transaction, stored: &[Test], kept: &[TestPlan]) -> Result<()> {
    let kept: HashSet<_> = kept.iter().map(|plan| &plan.name).collect();
    for test in stored.iter().filter(|test| test.keeper != Keeper::Setter && !kept.contains(&test.name)) {
        db.retire_dropped(test.id).await?;
    }
    Ok(())
}

/// Whether a start of the judge would install the problem again if it were gone.
pub(in crate::app) fn is_seeded(stored: &StoredProblem) -> bool {
    stored.is_builtin
}

/// An import may replace any problem but a built-in one.
pub(in crate::app) fn require_replaceable(stored: &StoredProblem) -> Result<()> {
    if is_seeded(stored) { Err(Error::conflict(msg!("slug-is-built-in", slug = stored.slug))) } else { Ok(()) }
}
