//! The form of a draft. Whichever button sends it, what was typed is kept first.

use std::borrow::Borrow;
use std::collections::HashMap;

use askama::Template;
use axum::Json;
use axum::extract::{Path, Query};
use axum::response::Response;
use serde::{Deserialize, Serialize};

use super::{LARGEST_PART, address, files, review};
use crate::app::problems::drafts::{self, Draft};
use crate::app::problems::trial::{self, Trial};
use crate::app::problems::{keepers, saving};
use crate::formats::is_image;
use crate::formats::outline::{Field, Outline, PageKind, Part};
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::DraftId;
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::foundation::{pictures, text};
use crate::web::forms::{Done, Form, Outcome, Post, Stop, seen_parameter};
use crate::web::viewer::Viewer;
use crate::web::{Server, State, editor_files, reply};

#[derive(Template)]
#[template(path = "staff/writing/form.html")]
struct FormPage {
    v: Viewer,
    draft: Draft,
    outline: Outline,
    /// Those that it is written in come first.
    languages: Vec<Language>,
    /// By the name of the field.
    previews: HashMap<String, Preview>,
    takes_programs: bool,
    trial: Option<Trial>,
}

#[derive(Default, Serialize)]
struct Preview {
    html: String,
    warnings: Vec<String>,
}

/// `Kept` in `editor/src/writing/keeping.ts` reads it.
#[derive(Serialize)]
pub struct Kept {
    seen: String,
    preview: Option<Preview>,
    picture: Option<String>,
}

#[derive(Deserialize)]
pub struct Wishes {
    #[serde(rename = "try")]
    tries: Option<String>,
    /// The name of a page's field.
    preview: Option<String>,
}

impl FormPage {
    fn values(&self) -> Vec<(String, String)> {
        values(&self.outline, self.draft.stored.is_whole)
    }

    fn has_editorial(&self) -> bool {
        Language::ALL.into_iter().any(|language| self.has(Field::Page(PageKind::Editorial, language)))
    }

    fn has(&self, field: impl Borrow<Field>) -> bool {
        !self.outline.get(field.borrow()).trim().is_empty()
    }
}

pub async fn show(app: State, v: Viewer, Path(id): Path<DraftId>, Query(wishes): Query<Wishes>) -> Result<Response> {
    let draft = drafts::open(&app, &v.actor, id).await?;
    let Ok(outline) = Outline::read(&draft.folder) else { return reply::see_other(&(address(id) + "/files")) };
    let mut languages = Language::ALL.to_vec();
    let written = outline.languages();
    languages.sort_by_key(|language| (!written.contains(language), *language != v.language));
    let mut previews = HashMap::new();
    for field in
        outline.fields(true).into_iter().filter(|field| matches!(field, Field::Page(..) | Field::LaterPage(..)))
    {
        previews.insert(field.name(), preview(&app, &v, &draft, outline.get(&field)).await?);
    }
    let trial = match wishes.tries {
        Some(_) => Some(trial::run(&app, &v.actor, &draft, v.language, v.is_at_server()).await?),
        None => None,
    };
    let takes_programs = keepers::takes_programs(keepers::confinement(&app).await?, &v.actor, v.is_at_server());
    reply::page(&FormPage { v, draft, outline, languages, previews, takes_programs, trial })
}

pub async fn send(app: State, v: Viewer, Path(id): Path<DraftId>, post: Post) -> Outcome {
    let (form, draft, picture) = receive(&app, &v, id, post).await?;
    match form.text("action") {
        "try" => Ok(Done::at(address(id) + "?try=1#tried")),
        "files" => Ok(Done::at(address(id) + "/files")),
        "save" => match saving::plan(&app, &v.actor, &draft, v.language).await? {
            plan if plan.change.is_none() => review::save(&app, &v, &form, plan).await,
            _ => Ok(Done::at(address(id) + "/save")),
        },
        _ => {
            let how_to_show = picture.map(|name| msg!("writing-picture-added", name = name));
            Ok(Done::at(address(id)).saying(how_to_show.unwrap_or_else(|| msg!("writing-kept"))))
        }
    }
}

/// For the page's script, which keeps the draft while it is typed.
pub async fn keep(
    app: State,
    v: Viewer,
    Path(id): Path<DraftId>,
    Query(wishes): Query<Wishes>,
    post: Post,
) -> Result<Json<Kept>, Stop> {
    let (form, draft, picture) = receive(&app, &v, id, post).await?;
    let preview = match wishes.preview {
        Some(name) => Some(preview(&app, &v, &draft, form.text(&name).to_owned()).await?),
        None => None,
    };
    Ok(Json(Kept { seen: seen_parameter(&values_of(&draft)?)?, preview, picture }))
}

/// Puts the form into the draft. Also returns the name that a picture which came with it has got.
async fn receive(app: &Server, v: &Viewer, id: DraftId, post: Post) -> Result<(Form, Draft, Option<String>), Stop> {
    let sent = post.with_long_text(LARGEST_PART).with_files(LARGEST_PART, 2).await?;
    let form = sent.edit(app, async { values_of(&drafts::open(app, &v.actor, id).await?) }).await?;
    let mut draft = drafts::open(app, &v.actor, id).await?;
    let mut outline = Outline::read(&draft.folder)?;
    outline.fill_in(draft.stored.is_whole, form.fields())?;
    let mut folder = outline.into_folder();
    let mut picture = None;
    if let Some(mut file) = form.file("picture") {
        let (name, bytes) = (file.file_name.clone().unwrap_or_default(), file.bytes()?);
        if !is_image(&name) || pictures::data_address(&bytes).is_none() {
            return Err(Error::invalid(msg!("writing-not-a-picture", name = text::quote(&name))).into());
        }
        let name = files::free_name(&folder, &name, &bytes);
        folder.insert(name.clone(), bytes.into());
        picture = Some(name);
    }
    drafts::keep(app, &mut draft, folder).await?;
    // A refusal from here on shows a form that has seen its own changes.
    form.has_missed(&values_of(&draft)?)?;
    Ok(((*form).clone(), draft, picture))
}

async fn preview(app: &Server, v: &Viewer, draft: &Draft, markdown: String) -> Result<Preview> {
    if markdown.trim().is_empty() {
        return Ok(Preview::default());
    }
    let (html, warnings) = drafts::preview(app, draft, markdown).await?;
    Ok(Preview { html, warnings: warnings.iter().map(|warning| v.say(warning)).collect() })
}

fn values_of(draft: &Draft) -> Result<Vec<(String, String)>> {
    Ok(values(&Outline::read(&draft.folder)?, draft.stored.is_whole))
}

fn values(outline: &Outline, is_whole: bool) -> Vec<(String, String)> {
    outline.fields(is_whole).iter().map(|field| (field.name(), outline.get(field))).collect()
}
