//! Brings problems in from their files.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use futures_util::StreamExt;

use super::editions::LARGEST_FOLDER;
use super::installer::{self, Installed, Mode, Staged, TestOutcome};
use super::keepers;
use super::update::{self, SolvedAgain};
use crate::app::access::{Action, Actor};
use crate::app::{App, audit};
use crate::formats::{self, Bundle, Found, Tree};
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::{DraftId, EditionId};
use crate::foundation::language::Language;
use crate::foundation::message::{Message, msg};
use crate::foundation::points::Points;
use crate::foundation::progress::Progress;
use crate::foundation::text;
use crate::foundation::time::Moment;
use crate::grading::fingerprint;
use crate::problem::Problem;
use crate::problem::description::{Description, TestSource};
use crate::store::Transaction;
use crate::store::editions::{NewEdition, PackedFolder};
use crate::store::news::Notice;
use crate::store::problems::StoredProblem;
use crate::store::tests::{Keeper, Test};
use crate::verification;

#[derive(Clone)]
pub struct Import {
    pub bundle: Arc<Bundle>,
    /// `None` leaves a problem as it is, and hides a new one: it may be meant for a test.
    pub is_hidden: Option<bool>,
    pub max_upload: u64,
    /// Whether it is asked for at the server's own computer.
    pub is_at_server: bool,
}

/// A problem that has passed its checks, and is not stored yet.
pub struct Prepared {
    pub description: Description,
    pub replaces: Option<StoredProblem>,
    /// Whether it will be hidden, be that by request, by its embargo or because it is hidden now.
    pub will_be_hidden: bool,
    /// As in the request, unless an embargo hides it.
    is_hidden: Option<bool>,
    max_upload: u64,
    problem: Arc<Problem>,
    tree: Tree,
}

/// How a staged problem is to be stored.
pub(super) struct Storing {
    pub mode: Mode,
    pub is_hidden: Option<bool>,
    pub max_upload: u64,
    pub draft: Option<FromDraft>,
}

/// The draft that is being saved. Its problem must still be at the edition which its author saw, or else be new.
#[derive(Clone, Copy)]
pub(super) struct FromDraft {
    pub id: DraftId,
    pub replaces: Option<EditionId>,
}

pub struct Imported {
    pub slug: String,
    pub points: Points,
    pub installed: Installed,
    pub is_hidden: bool,
    pub warnings: Vec<Message>,
}

/// What became of each of several problems.
#[derive(Default)]
pub struct Delivery {
    pub imported: Vec<Imported>,
    /// Each with its folder.
    pub refused: Vec<(String, Message)>,
}

/// The problem that an import under this slug would change. It may be refused outright.
pub async fn would_replace(app: &App, actor: &Actor, slug: &str) -> Result<Option<StoredProblem>> {
    let stored = app.store.problem(slug, Language::English).await?;
    actor.require(stored.as_ref().map_or(Action::WriteProblems, Action::KeepProblem))?;
    stored.iter().try_for_each(installer::require_replaceable)?;
    Ok(stored)
}

/// Gives a longer slug to each problem whose short one belongs to another problem.
pub async fn keep_namesakes_apart(app: &App, actor: &Actor, request: &Import, problems: &mut [Found]) -> Result<()> {
    actor.require(Action::KeepProblems)?;
    for found in problems {
        let Some(longer) = request.bundle.longer_slug(found) else { continue };
        let Some(stored) = app.store.problem(&found.slug, Language::English).await? else { continue };
        let (bundle, short) = (Arc::clone(&request.bundle), found.clone());
        let sandbox = keepers::sandbox_for(app, actor, request.is_at_server, None);
        let describe = move || {
            let mut tree = bundle.tree(&short.folder)?;
            Ok((formats::describe(&mut tree, &short.slug, &sandbox)?, tree))
        };
        // One that cannot be read is refused for that cause later.
        let Ok((description, tree)) = app.pools.background.run(describe).await else { continue };
        let is_known = app.store.problem(&longer, Language::English).await?.is_some();
        if is_known || require_same_problem(app, &description, &tree, &stored).await.is_err() {
            found.slug = longer;
        }
    }
    Ok(())
}

/// Differs whenever an import over these problems would replace something else.
pub async fn state_of(app: &App, problems: &[StoredProblem]) -> Result<u64> {
    let mut hasher = DefaultHasher::new();
    let mut db = app.store.read().await?;
    for problem in problems {
        db.statements(problem.id).await?.hash(&mut hasher);
        for test in db.tests(&problem.slug).await? {
            (test.revision_id, test.is_retired, test.points.millionths()).hash(&mut hasher);
        }
    }
    Ok(hasher.finish())
}

/// Reads a problem and tries it, storing nothing.
pub async fn prepare(
    app: &App,
    actor: &Actor,
    request: &Import,
    found: &Found,
    progress: &Progress,
) -> Result<Prepared> {
    let replaces = would_replace(app, actor, &found.slug).await?;
    let is_slug_chosen = found.is_slug_chosen;
    let (bundle, found) = (Arc::clone(&request.bundle), found.clone());
    let sandbox = keepers::sandbox_for(app, actor, request.is_at_server, replaces.as_ref());
    let progress = progress.clone();
    let stored_testlib = app.store.read().await?.staffs_source(formats::TESTLIB).await?;
    let describe_and_verify = move || {
        let mut tree = bundle.tree(&found.folder)?;
        tree.spare_testlib = tree.spare_testlib.or(stored_testlib);
        let mut description = formats::describe(&mut tree, &found.slug, &sandbox)?;
        let verified = verification::verify(&mut description, &tree, &sandbox, &progress);
        let verified = verified.map_err(|error| tree.with_likely_cause(error))?;
        description.warnings.extend(verified.warnings);
        Ok((verified.problem, description, tree))
    };
    let (problem, mut description, tree) = keepers::pool_for(app, actor).run(describe_and_verify).await?;
    if let Some(stored) = &replaces {
        if !is_slug_chosen {
            require_same_problem(app, &description, &tree, stored).await?;
        }
        let mut db = app.store.read().await?;
        update::keep_seeds(&mut description, &db.tests(&stored.slug).await?);
        update::keep_statement(&mut description, &db.statements(stored.id).await?);
    }

    let now = app.clock.now();
    let embargo = description.embargo_until.filter(|until| now < *until);
    description.warnings.extend(embargo.map(|until| msg!("import-embargo", until = until)));
    let is_hidden = request.is_hidden.or((replaces.is_none() || embargo.is_some()).then_some(true));
    let is_hidden_now = app.store.schedule(&description.slug).await?.is_some_and(|schedule| schedule.is_hidden(now));
    let will_be_hidden = is_hidden.unwrap_or(is_hidden_now);
    Ok(Prepared { description, replaces, will_be_hidden, is_hidden, max_upload: request.max_upload, problem, tree })
}

pub async fn import_one(
    app: &App,
    actor: &Actor,
    request: &Import,
    found: &Found,
    progress: &Progress,
) -> Result<Imported> {
    let prepared = prepare(app, actor, request, found, progress).await?;
    store(app, actor, prepared, None, progress).await
}

/// Each problem is stored whole or not at all, and one that is refused does not stop the others.
pub async fn import_all(
    app: &App,
    actor: &Actor,
    request: &Import,
    problems: &[Found],
    progress: &Progress,
) -> Delivery {
    let stage_one = |found: Found| {
        let (app, actor, request) = (app.clone(), actor.clone(), request.clone());
        // As a task, it cannot be left holding the write lock while an earlier problem waits for that.
        tokio::spawn(async move {
            let prepared = prepare(&app, &actor, &request, &found, &Progress::unwatched()).await?;
            let Prepared { description, problem, tree, is_hidden, .. } = prepared;
            Ok((stage(&app, &actor, &problem, description, tree, &Progress::unwatched()).await?, is_hidden))
        })
    };
    let at_once = keepers::pool_for(app, actor).size();
    let mut ready = futures_util::stream::iter(problems.to_vec()).map(stage_one).buffered(at_once);
    let mut delivery = Delivery::default();
    for (index, found) in problems.iter().enumerate() {
        progress.report(msg!("import-running", slug = found.slug), index, problems.len());
        let Some(staged) = ready.next().await else { break };
        let storing = async {
            let staged: Result<_> = staged.map_err(Error::internal)?;
            let (staged, is_hidden) = staged?;
            install(
                app,
                actor,
                &staged,
                Storing { mode: Mode::Import, is_hidden, max_upload: request.max_upload, draft: None },
            )
            .await
        };
        match storing.await {
            Ok(imported) => {
                progress.report(imported.summary(), index + 1, problems.len());
                delivery.imported.push(imported);
            }
            Err(error) => delivery.refused.push((found.folder.clone(), error.message)),
        }
    }
    delivery
}

/// Every week's folder may have a problem "A", and one must not replace its namesake unasked.
async fn require_same_problem(app: &App, description: &Description, tree: &Tree, stored: &StoredProblem) -> Result<()> {
    let has_title = |title: &str| description.pages.iter().any(|page| page.title == title);
    // A problem without a title is called after its folder, so only its inputs tell it from another.
    let is_untitled = has_title(&tree.name) && (stored.title == tree.name || description.lacks_statement);
    let is_alike = match is_untitled {
        true => !stored.origin.is_empty() || has_known_inputs(app, description, tree).await?,
        false => has_title(&stored.title),
    };
    if is_alike && description.origin == stored.origin {
        Ok(())
    } else {
        Err(Error::conflict(msg!("import-slug-taken", slug = stored.slug, title = stored.title)))
    }
}

/// Whether the stored problem has one of the fixed inputs, if there are any.
async fn has_known_inputs(app: &App, description: &Description, tree: &Tree) -> Result<bool> {
    let mut has_none = true;
    for plan in &description.tests {
        let TestSource::Pair { input, .. } = &plan.source else { continue };
        let input = fingerprint(&tree.read(input)?);
        if !app.store.read().await?.tests_with_input(&description.slug, &input).await?.is_empty() {
            return Ok(true);
        }
        has_none = false;
    }
    Ok(has_none)
}

/// What storing it would do to the tests of the problem that it updates.
pub async fn differences(app: &App, actor: &Actor, prepared: Prepared, progress: &Progress) -> Result<Vec<Message>> {
    let Prepared { description, problem, tree, replaces: Some(_), .. } = prepared else { return Ok(Vec::new()) };
    let staged = stage(app, actor, &problem, description, tree, progress).await?;
    let trying = async { installer::install(app, &mut app.store.write().await?, actor, &staged, Mode::Import).await };
    let uncommitted = trying.await;
    installer::discard(app, &staged).await?;
    let Installed { mut differences, rewording, .. } = uncommitted?;
    let schedule = app.store.schedule(&staged.description.slug).await?.unwrap_or_default();
    let is_announced = !rewording.is_empty() && schedule.played_until(app.clock.now()).is_some();
    differences.extend(rewording);
    differences.extend(is_announced.then(|| msg!("statement-will-be-announced")));
    Ok(differences)
}

/// As [`differences`], each under its problem's slug. A problem that would be refused says why.
pub async fn differences_of_all(
    app: &App,
    actor: &Actor,
    request: &Import,
    problems: &[Found],
    progress: &Progress,
) -> Vec<Message> {
    let mut all = Vec::new();
    for (index, found) in problems.iter().enumerate() {
        progress.report(msg!("import-previewing", slug = found.slug), index, problems.len());
        let trying = async {
            let prepared = prepare(app, actor, request, found, &Progress::unwatched()).await?;
            differences(app, actor, prepared, &Progress::unwatched()).await
        };
        let lines = trying.await.unwrap_or_else(|error| vec![error.message]);
        all.extend(lines.into_iter().map(|line| msg!("update-of", slug = found.slug).with_message("line", line)));
    }
    all
}

/// The tests that were published on the site must follow a corrected solver like the others.
async fn stage(
    app: &App,
    actor: &Actor,
    problem: &Arc<Problem>,
    description: Description,
    tree: Tree,
    progress: &Progress,
) -> Result<Staged> {
    let pool = keepers::pool_for(app, actor);
    let pack = move || {
        let folder = if formats::is_own_folder(&tree) { tree.read_all(LARGEST_FOLDER)? } else { None };
        Ok((folder.as_ref().map(PackedFolder::pack).transpose()?, tree))
    };
    let (folder, tree) = pool.run(pack).await?;
    let mut solved_again = Vec::new();
    let tests = app.store.read().await?.tests(&description.slug).await?;
    let is_published = |test: &Test| test.keeper == Keeper::Setter && !test.is_retired;
    for test in tests.into_iter().filter(|test| is_published(test) && problem.can_answer()) {
        let stored = app.store.read().await?.dataset(test.dataset_id, true).await?;
        let problem = problem.for_test(test.title());
        solved_again.push(pool.run(move || SolvedAgain::new(&problem, test, &stored)).await?);
    }
    let mut staged = installer::stage(app, pool, problem, description, Arc::new(tree), progress).await?;
    staged.solved_again = solved_again;
    staged.edition = folder.map(|folder| NewEdition { folder, is_whole: true });
    Ok(staged)
}

pub(super) async fn store(
    app: &App,
    actor: &Actor,
    prepared: Prepared,
    draft: Option<FromDraft>,
    progress: &Progress,
) -> Result<Imported> {
    let Prepared { description, problem, tree, is_hidden, max_upload, .. } = prepared;
    let staged = stage(app, actor, &problem, description, tree, progress).await?;
    install(app, actor, &staged, Storing { mode: Mode::Import, is_hidden, max_upload, draft }).await
}

/// Discards what is staged if it cannot be stored.
pub(super) async fn install(app: &App, actor: &Actor, staged: &Staged, storing: Storing) -> Result<Imported> {
    let imported = commit(app, actor, staged, storing).await;
    if imported.is_err() {
        installer::discard(app, staged).await?;
    }
    imported
}

async fn commit(app: &App, actor: &Actor, staged: &Staged, storing: Storing) -> Result<Imported> {
    let Storing { mode, is_hidden, max_upload, draft } = storing;
    let slug = staged.description.slug.clone();
    let mut db = app.store.write().await?;
    // Read before the tests are stored, or they would seem to have been public for the moment in between.
    let now = app.clock.now();
    let before = db.problem(&slug, Language::English).await?;
    let overtaken = || Error::conflict(msg!("writing-overtaken"));
    if draft.is_some_and(|draft| before.as_ref().map(|stored| stored.edition_id) != draft.replaces.map(Some)) {
        return Err(overtaken());
    }
    let installed = installer::install(app, &mut db, actor, staged, mode).await?;
    if let Some(draft) = draft
        && !db.mark_draft_saved(draft.id, installed.problem_id, before.is_none()).await?
    {
        return Err(overtaken());
    }
    if let Some(teacher_id) = actor.user_id().filter(|_| before.is_none() && !actor.is_staff()) {
        db.set_author(installed.problem_id, teacher_id).await?;
    }
    if let Some(before) = before.filter(|_| !installed.rewording.is_empty()) {
        announce_rewording(&mut db, &before, now).await?;
    }
    if draft.is_none() {
        db.set_archived(installed.problem_id, false).await?;
    }
    if let Some(is_hidden) = is_hidden {
        let since = db.schedule(&slug).await?.unwrap_or_default().unseen_since(now);
        db.set_hidden(installed.problem_id, is_hidden.then_some(since)).await?;
    }
    let mut warnings = staged.description.warnings.clone();
    warnings.extend(answers_too_large(staged, max_upload));
    let has_changes = installed.tests.iter().any(|(_, outcome)| outcome.is_change());
    if has_changes {
        let is_played = db.schedule(&slug).await?.unwrap_or_default().played_until(app.clock.now()).is_some();
        warnings.extend(is_played.then(|| msg!("import-during-contest", slug = slug)));
    }
    let is_hidden = db.schedule(&slug).await?.unwrap_or_default().is_hidden(app.clock.now());
    let in_use = db.tests(&slug).await?.into_iter().filter(|test| !test.is_retired);
    let by_group: HashMap<_, _> = in_use.map(|test| (test.group_id, test.points)).collect();
    let mut imported = Imported { slug, points: by_group.into_values().sum(), installed, is_hidden, warnings };
    let action = if draft.is_some() { msg!("writing-log-saved", slug = imported.slug) } else { imported.summary() };
    audit::commit_tests_as(app, db, actor, action).await?;
    // This reads every upload to the problem, which takes too long to do under the write lock.
    if has_changes {
        let outdated = app.store.read().await?.outdated_uploads(imported.installed.problem_id, None).await?;
        imported.warnings.extend(outdated.warnings(&imported.slug));
    }
    Ok(imported)
}

/// A statement has no revisions, so those who are playing it get the new one at once.
async fn announce_rewording(db: &mut Transaction, problem: &StoredProblem, now: Moment) -> Result<()> {
    let schedule = db.schedule(&problem.slug).await?.unwrap_or_default();
    for sitting in schedule.unfinished(now).filter(|sitting| sitting.starts_at <= now) {
        db.tell(Notice::ruling(sitting.contest, None, now, msg!("statement-changed", title = problem.title))).await?;
    }
    Ok(())
}

impl Imported {
    pub fn summary(&self) -> Message {
        let outcomes = self.installed.tests.iter().map(|(_, outcome)| outcome);
        let added = outcomes.clone().filter(|outcome| matches!(outcome, TestOutcome::Added { .. })).count();
        let changed = outcomes.filter(|outcome| outcome.is_change()).count();
        let unchanged = self.installed.tests.len() - changed;
        msg!("imported", slug = self.slug, count = added, revised = changed - added, unchanged = unchanged)
            .with("retired", self.installed.retired)
    }
}

impl Delivery {
    pub fn has_hidden(&self) -> bool {
        self.imported.iter().any(|imported| imported.is_hidden)
    }
    pub fn summary(&self) -> Message {
        msg!("imported-several", imported = self.imported.len(), total = self.imported.len() + self.refused.len())
    }
}

fn answers_too_large(staged: &Staged, max_upload: u64) -> Option<Message> {
    let tests = staged.description.tests.iter().zip(&staged.tests);
    let names = text::list(tests.filter(|(_, test)| test.answer_size > max_upload).map(|(plan, _)| &plan.name));
    (!names.is_empty()).then(|| msg!("import-answers-too-large", limit = bytesize::ByteSize(max_upload), names = names))
}
