//! Unfinished work on a problem. A draft is a problem folder that only its writer sees.

use super::editions::{self, LARGEST_FOLDER};
use super::keepers;
use crate::app::App;
use crate::app::access::{Action, Actor};
use crate::formats::outline::{Field, Outline};
use crate::formats::{self, Bundle, Tree, sketch};
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::{DraftId, EditionId};
use crate::foundation::language::Language;
use crate::foundation::message::{Message, msg};
use crate::problem::description::Folder;
use crate::store::problem_drafts::ProblemDraft;

const MOST_DRAFTS: usize = 50;
const MOST_FILES: usize = 12_000;

pub struct Draft {
    pub stored: ProblemDraft,
    pub folder: Folder,
}

/// Those that are unfinished. The latest comes first.
pub async fn all(app: &App, actor: &Actor) -> Result<Vec<ProblemDraft>> {
    Ok(with_saved(app, actor).await?.into_iter().filter(|draft| !draft.is_saved).collect())
}

async fn with_saved(app: &App, actor: &Actor) -> Result<Vec<ProblemDraft>> {
    actor.require(Action::WriteProblems)?;
    app.store.read().await?.problem_drafts(actor.account()?.id).await
}

pub async fn open(app: &App, actor: &Actor, id: DraftId) -> Result<Draft> {
    let stored = with_saved(app, actor).await?.into_iter().find(|draft| draft.id == id);
    let stored = stored.ok_or_else(|| Error::not_found(msg!("writing-gone")))?;
    if let Some(slug) = &stored.slug {
        keepers::problem(app, actor, slug).await?;
    }
    let folder = match stored.is_saved {
        true => base_of(app, &stored).await?,
        false => app.store.read().await?.draft_folder(id).await?,
    };
    Ok(Draft { stored, folder })
}

pub async fn of_new_problem(app: &App, actor: &Actor, language: Language, is_at_server: bool) -> Result<DraftId> {
    let has_programs = keepers::takes_programs(keepers::confinement(app).await?, actor, is_at_server);
    add(app, actor, None, true, &sketch::first_problem(language, has_programs)?).await
}

/// Goes on with the actor's unfinished change to the problem, if there is one.
pub async fn of_problem(app: &App, actor: &Actor, slug: &str) -> Result<DraftId> {
    let edition = editions::current(app, &keepers::problem(app, actor, slug).await?).await?;
    for old in all(app, actor).await?.into_iter().filter(|draft| draft.slug.as_deref() == Some(slug)) {
        if old.base_id == Some(edition.id) || open(app, actor, old.id).await?.folder != base_of(app, &old).await? {
            return Ok(old.id);
        }
        discard(app, actor, old.id).await?;
    }
    add(app, actor, Some(edition.id), edition.is_whole, &editions::folder(app, edition.id).await?).await
}

/// One that would bring an earlier edition back.
pub async fn of_edition(app: &App, actor: &Actor, slug: &str, number: i64) -> Result<DraftId> {
    let current = editions::current(app, &keepers::problem(app, actor, slug).await?).await?;
    let earlier = editions::numbered(app, actor, slug, number).await?;
    add(app, actor, Some(current.id), earlier.is_whole, &editions::folder(app, earlier.id).await?).await
}

pub async fn of_copy(app: &App, actor: &Actor, slug: &str) -> Result<DraftId> {
    let mut outline = Outline::read(&editions::as_stored(app, actor, slug).await?)?;
    for language in outline.languages() {
        let title = Some(outline.get(&Field::Title(language))).filter(|title| !title.is_empty());
        let copy = msg!("writing-copy-of", title = title.unwrap_or_else(|| outline.title()));
        outline.set_title(language.tag(), &copy.say(language));
    }
    add(app, actor, None, true, &outline.into_folder()).await
}

/// For a zip of a problem folder, or of the loose files of one. `None` if it has neither.
pub async fn of_zip(app: &App, actor: &Actor, bundle: Bundle, language: Language) -> Result<Option<DraftId>> {
    actor.require(Action::WriteProblems)?;
    let read = move || {
        let files = bundle.loose_files()?.read_all(LARGEST_FOLDER)?.ok_or_else(too_large)?;
        sketch::from_loose_files(files, &bundle.name, language)
    };
    match app.pools.grading.run(read).await? {
        Some(folder) => add(app, actor, None, true, &folder).await.map(Some),
        None => Ok(None),
    }
}

/// Stores `changed` in place of the draft's folder.
pub async fn keep(app: &App, draft: &mut Draft, changed: Folder) -> Result<()> {
    if changed == draft.folder {
        return Ok(());
    }
    require_room(&changed)?;
    let mut db = app.store.write().await?;
    let old = if draft.stored.is_saved { &Folder::new() } else { &draft.folder };
    db.keep_draft(draft.stored.id, [old, &changed], &title_of(&changed), app.clock.now()).await?;
    db.commit().await?;
    draft.folder = changed;
    draft.stored.is_saved = false;
    Ok(())
}

pub async fn discard(app: &App, actor: &Actor, id: DraftId) -> Result<()> {
    if all(app, actor).await?.iter().any(|draft| draft.id == id) {
        let mut db = app.store.write().await?;
        db.delete_draft(id).await?;
        db.commit().await?;
    }
    Ok(())
}

/// The page as HTML that is safe, with what is amiss with it.
pub async fn preview(app: &App, draft: &Draft, markdown: String) -> Result<(String, Vec<Message>)> {
    let tree = Tree::of(&draft.folder)?;
    let typeset =
        move || Ok(formats::preview(&tree, markdown).unwrap_or_else(|error| (String::new(), vec![error.message])));
    app.pools.explaining.run(typeset).await
}

/// The folder that it began with. A new problem's is empty.
pub(super) async fn base_of(app: &App, draft: &ProblemDraft) -> Result<Folder> {
    match draft.base_id {
        Some(id) => editions::folder(app, id).await,
        None => Ok(Folder::new()),
    }
}

async fn add(app: &App, actor: &Actor, base_id: Option<EditionId>, is_whole: bool, folder: &Folder) -> Result<DraftId> {
    if all(app, actor).await?.len() >= MOST_DRAFTS {
        return Err(Error::conflict(msg!("writing-too-many", most = MOST_DRAFTS)));
    }
    require_room(folder)?;
    let mut db = app.store.write().await?;
    let id = db.add_draft(actor.account()?.id, base_id, is_whole).await?;
    db.keep_draft(id, [&Folder::new(), folder], &title_of(folder), app.clock.now()).await?;
    db.commit().await.map(|()| id)
}

fn title_of(folder: &Folder) -> String {
    Outline::read(folder).map(|outline| outline.title()).unwrap_or_default()
}

fn require_room(folder: &Folder) -> Result<()> {
    let size: u64 = folder.values().map(|bytes| bytes.len() as u64).sum();
    if size > LARGEST_FOLDER || folder.len() > MOST_FILES { Err(too_large()) } else { Ok(()) }
}

fn too_large() -> Error {
    Error::invalid(msg!("writing-too-large", most = LARGEST_FOLDER >> 20, files = MOST_FILES))
}
