//! Makes a draft the stored problem, with no more checks than its changes call for.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::changes::{self, FileChange};
use super::drafts::{self, Draft};
use super::import::{self, FromDraft, Import, Imported, Storing};
use super::installer::{self, Mode};
use super::{editions, keepers, loader, visibility};
use crate::app::App;
use crate::app::access::Actor;
use crate::contest::guessing::runs_beyond_luck;
use crate::formats::outline::{Field, Outline, Part};
use crate::formats::{self, Bundle, Found, Tree};
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::{DraftId, EditionId};
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::foundation::progress::Progress;
use crate::foundation::{names, text};
use crate::grading::fingerprint;
use crate::problem::Problem;
use crate::problem::description::{Description, Folder, Page, TestData, TestPlan, TestSource};
use crate::sandbox::Sandbox;
use crate::store::contests::Contest;
use crate::store::editions::{NewEdition, PackedFolder};
use crate::store::problems::StoredProblem;

const LONGEST_SLUG: usize = 40;

/// What saving a draft would store.
pub struct Plan {
    draft_id: DraftId,
    is_whole: bool,
    folder: Folder,
    /// `None` for a new problem.
    pub change: Option<Change>,
}

pub struct Change {
    pub problem: StoredProblem,
    pub replaces: EditionId,
    current: Folder,
    pub files: Vec<FileChange>,
    /// The files that someone else has changed too, since the draft was begun.
    pub clashes: Vec<String>,
    pub is_only_pages: bool,
    /// Those that are not over.
    pub rounds: Vec<Contest>,
    pub uploads: i64,
}

pub struct Saver {
    pub actor: Actor,
    pub max_upload: u64,
    pub is_at_server: bool,
}

impl Plan {
    /// Differs whenever saving would store something else, or replace something else.
    pub fn state(&self) -> String {
        let mut hasher = DefaultHasher::new();
        (&self.folder, self.change.as_ref().map(|change| change.replaces)).hash(&mut hasher);
        hasher.finish().to_string()
    }
}

/// Without its emptied parts, and refused if it lacks one that it needs.
pub(super) async fn finished(app: &App, actor: &Actor, draft: &Draft, language: Language) -> Result<Outline> {
    let mut outline = Outline::read(&draft.folder)?;
    outline.tidy();
    outline.require_complete(draft.stored.is_whole, language)?;
    let granted = Outline::read(&drafts::base_of(app, &draft.stored).await?)?.limits();
    if !actor.is_staff() && ![String::new(), granted].contains(&outline.limits()) {
        return Err(Error::forbidden(msg!("writing-limits-for-staff")));
    }
    Ok(outline)
}

pub async fn plan(app: &App, actor: &Actor, draft: &Draft, language: Language) -> Result<Plan> {
    let folder = finished(app, actor, draft, language).await?.into_folder();
    let (draft_id, is_whole) = (draft.stored.id, draft.stored.is_whole);
    let Some(slug) = &draft.stored.slug else { return Ok(Plan { draft_id, is_whole, folder, change: None }) };

    let problem = keepers::changeable(app, actor, slug).await?;
    let edition = editions::current(app, &problem).await?;
    if edition.is_whole && !is_whole {
        return Err(Error::conflict(msg!("writing-is-only-pages")));
    }
    let current = editions::folder(app, edition.id).await?;
    let (folder, clashes) = match edition.is_whole == is_whole {
        true => changes::rebased(&drafts::base_of(app, &draft.stored).await?, &folder, &current),
        false => (folder, Vec::new()),
    };
    let is_only_pages =
        !is_whole || (edition.is_whole && Outline::read(&current)?.differs_only_in_pages(&Outline::read(&folder)?));
    let (old, new) = (current.clone(), folder.clone());
    let change = Change {
        files: app.pools.grading.run(move || Ok(changes::between(&old, &new))).await?,
        rounds: visibility::closing_rounds(app, actor, slug).await?,
        uploads: app.store.read().await?.upload_count(problem.id).await?,
        replaces: edition.id,
        problem,
        current,
        clashes,
        is_only_pages,
    };
    Ok(Plan { draft_id, is_whole, folder, change: Some(change) })
}

pub async fn save(app: &App, saver: &Saver, plan: Plan, progress: &Progress) -> Result<Imported> {
    let draft = FromDraft { id: plan.draft_id, replaces: plan.change.as_ref().map(|change| change.replaces) };
    let stored = plan.change.as_ref().map(|change| &change.problem);
    let sandbox = keepers::sandbox_for(app, &saver.actor, saver.is_at_server, stored);
    let slug = match plan.change {
        Some(change) if change.is_only_pages => {
            return save_pages(app, saver, plan.folder, plan.is_whole, change, draft).await;
        }
        Some(change) => change.problem.slug,
        None => free_slug(app, &Outline::read(&plan.folder)?.title()).await?,
    };
    let Saver { ref actor, max_upload, is_at_server } = *saver;
    progress.report(msg!("writing-counting-runs"), 0, 1);
    let folder = keepers::pool_for(app, actor).run(move || with_enough_runs(&plan.folder, &sandbox)).await?;
    let request = Import { bundle: Arc::new(Bundle::of(&folder)), is_hidden: None, max_upload, is_at_server };
    let found = Found { folder: String::new(), slug, is_slug_chosen: true };
    let prepared = import::prepare(app, actor, &request, &found, progress).await?;
    import::store(app, actor, prepared, Some(draft), progress).await
}

/// It runs none of the problem's programs.
async fn save_pages(
    app: &App,
    saver: &Saver,
    folder: Folder,
    is_whole: bool,
    change: Change,
    draft: FromDraft,
) -> Result<Imported> {
    let sandbox = keepers::sandbox_for(app, &saver.actor, saver.is_at_server, Some(&change.problem));
    let (slug, files) = (change.problem.slug.clone(), folder.clone());
    let describe = move || {
        let mut tree = Tree::of(&files)?;
        let read = if is_whole { formats::describe } else { formats::describe_pages };
        Ok((read(&mut tree, &slug, &sandbox)?, tree, PackedFolder::pack(&files)?))
    };
    let (description, tree, packed) = app.pools.explaining.run(describe).await?;
    let mut description = Description { tests: Vec::new(), programs: None, ..description };
    if !is_whole {
        let stored = app.store.read().await?.statements(change.problem.id).await?;
        keep_untouched_pages(&mut description, &stored, &change, &folder)?;
    }
    let (pool, unwatched) = (&app.pools.explaining, Progress::unwatched());
    let mut staged = installer::stage(app, pool, &Arc::default(), description, Arc::new(tree), &unwatched).await?;
    staged.edition = Some(NewEdition { folder: packed, is_whole });
    let mode = Mode::Pages { keeps_files: !is_whole };
    let storing = Storing { mode, is_hidden: None, max_upload: saver.max_upload, draft: Some(draft) };
    import::install(app, &saver.actor, &staged, storing).await
}

/// The sources of such a problem's pages were made from its HTML, so only a page that was edited is typeset anew.
fn keep_untouched_pages(
    description: &mut Description,
    stored: &[Page],
    change: &Change,
    folder: &Folder,
) -> Result<()> {
    let builtin = change.problem.is_builtin.then(|| loader::embedded(&change.problem.slug)).transpose()?;
    let with_figures =
        |html: &String| builtin.map_or_else(|| html.clone(), |builtin| builtin.folder.with_figures(html));
    for page in &mut description.pages {
        let untouched = |kind: &str| {
            let path = format!("{kind}.{}.md", page.language);
            stored.iter().find(|old| old.language == page.language && change.current.get(&path) == folder.get(&path))
        };
        let (statement, editorial) = (untouched("statement"), untouched("editorial"));
        if statement.is_some() {
            description.attachments.retain(|file| file.name != format!("problem.{}.md", page.language));
        }
        page.html = statement.map_or_else(|| with_figures(&page.html), |old| old.html.clone());
        let old_editorial = editorial.and_then(|old| old.editorial_html.clone());
        page.editorial_html = old_editorial.or_else(|| page.editorial_html.as_ref().map(with_figures));
    }
    Ok(())
}

/// The slips that teachers make most, in the form's own words. Each would leave pupils with a wrong example or answer.
fn refuse_slips(description: &Description, problem: &Arc<Problem>, tree: &mut Tree) -> Result<()> {
    if let Some(prompt) = description.warnings.iter().find(|warning| warning.id() == "solver-prompts") {
        return Err(Error::invalid(prompt.clone()).in_field(Field::Part(Part::Solver).name()));
    }
    let is_compared = problem.solver.is_some() && !problem.checker.is_program();
    let is_typed =
        |test: &&TestPlan| test.is_sample && matches!(test.source, TestSource::Written { answer: Some(_), .. });
    for test in description.tests.iter().filter(|test| is_compared && is_typed(test)) {
        let TestData { input, answer } = test.data(problem, tree)?;
        let printed = problem.for_test(test.title()).answer(&input)?;
        let [typed, printed] = [&answer, &printed].map(|bytes| test.comparison.decode(bytes));
        if test.comparison.for_answer(&typed).first_mismatch(&typed, &printed).is_some() {
            let refusal = msg!(
                "writing-answers-differ",
                typed = text::quote(typed.trim()),
                printed = text::quote(printed.trim())
            );
            return Err(Error::invalid(refusal).in_field(Field::Answer(test.name.clone()).name()));
        }
    }
    Ok(())
}

/// A generator that fails here is reported by the checks that follow.
fn with_enough_runs(folder: &Folder, sandbox: &dyn Fn() -> Result<Sandbox>) -> Result<Folder> {
    let mut tree = Tree::of(folder)?;
    let description = formats::describe(&mut tree, "draft", sandbox)?;
    let problem = Arc::new(description.problem(sandbox)?);
    refuse_slips(&description, &problem, &mut tree)?;
    let mut outline = Outline::read(folder)?;
    for runs in description.tests.chunk_by(|one, next| one.title() == next.title()) {
        let problem = problem.for_test(runs[0].title());
        let Some(recipe) = runs[0].source.recipe().filter(|_| runs[0].scoring.is_run && problem.solver.is_some())
        else {
            continue;
        };
        let generate = |seed| TestData::generated(&problem, &recipe.clone().seeded(Some(seed))).ok();
        let answers = (1..).map_while(generate).map(|data| fingerprint(&data.answer));
        // A part has the runs of the test whose generator it shares.
        outline.raise_runs(&recipe.kind, runs_beyond_luck(answers));
    }
    Ok(outline.into_folder())
}

async fn free_slug(app: &App, title: &str) -> Result<String> {
    let words = slug::slugify(title);
    let stem = Some(words[..words.len().min(LONGEST_SLUG)].trim_end_matches('-')).filter(|stem| !stem.is_empty());
    let stem = stem.unwrap_or("problem");
    let taken = app.store.problems(Language::English).await?;
    Ok(names::first_free(stem, "-", |slug| taken.iter().all(|other| !other.slug.eq_ignore_ascii_case(slug))))
}
