//! A draft as its files, for all that the form has no field for.

use askama::Template;
use axum::extract::{Path, Query};
use axum::response::Response;
use serde::Deserialize;

use super::{LARGEST_PART, address};
use crate::app::problems::drafts::{self, Draft};
use crate::formats::outline::{Outline, as_file, is_text, text_of};
use crate::formats::{self, MANIFEST};
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::DraftId;
use crate::foundation::message::{Message, msg};
use crate::foundation::{names, text};
use crate::problem::description::Folder;
use crate::web::forms::{Done, Outcome, Post, Question};
use crate::web::url::with_parameter;
use crate::web::viewer::Viewer;
use crate::web::{State, editor_files, reply};

const MOST_LISTED: usize = 300;

#[derive(Template)]
#[template(path = "staff/writing/files.html")]
struct FilesPage {
    v: Viewer,
    draft: Draft,
    path: String,
    /// `None` for a file that cannot be typed in.
    text: Option<String>,
    /// Why the form cannot be shown.
    unreadable: Option<Message>,
}

#[derive(Deserialize)]
pub struct Choice {
    file: Option<String>,
}

pub async fn show(app: State, v: Viewer, Path(id): Path<DraftId>, Query(choice): Query<Choice>) -> Result<Response> {
    let draft = drafts::open(&app, &v.actor, id).await?;
    let path = choice.file.unwrap_or_else(|| MANIFEST.to_owned());
    let text = draft.folder.get(&path).is_none_or(|bytes| is_text(bytes)).then(|| text_of(&draft.folder, &path));
    let unreadable = Outline::read(&draft.folder).err().map(|error| error.message);
    reply::page(&FilesPage { v, draft, path, text, unreadable })
}

pub async fn send(app: State, v: Viewer, Path(id): Path<DraftId>, post: Post) -> Outcome {
    let sent = post.with_long_text(LARGEST_PART).with_files(LARGEST_PART, 1).await?;
    let mut upload = sent.file("upload");
    let uploaded_name = upload.as_ref().and_then(|file| file.file_name.clone());
    let path = path_of(&sent.word("path").or(uploaded_name).unwrap_or_default())?;
    let stored = async { Ok([("text", text_of(&drafts::open(&app, &v.actor, id).await?.folder, &path))]) };
    let form = sent.edit(&app, stored).await?;

    let mut draft = drafts::open(&app, &v.actor, id).await?;
    let mut folder = draft.folder.clone();
    let mut next = with_parameter(&(address(id) + "/files"), "file", &path);
    match (form.text("action"), &mut upload) {
        ("remove", _) => {
            form.confirm(Question::new(msg!("writing-remove-question", path = path), msg!("writing-remove")))?;
            folder.remove(&path);
            next = address(id) + "/files";
        }
        ("add", Some(file)) => drop(folder.insert(path, file.bytes()?.into())),
        ("add", None) => drop(folder.entry(path).or_default()),
        _ => drop(folder.insert(path, as_file(form.text("text")).as_bytes().into())),
    }
    drafts::keep(&app, &mut draft, folder).await?;
    Ok(Done::at(next).saying(msg!("writing-kept")))
}

/// A name for a picture that Markdown can hold as it is, and that replaces no other picture.
pub(super) fn free_name(folder: &Folder, typed: &str, content: &[u8]) -> String {
    let (stem, ending) = typed.rsplit_once('.').unwrap_or((typed, ""));
    let stem = Some(slug::slugify(stem)).filter(|stem| !stem.is_empty()).unwrap_or_else(|| "picture".into());
    let name = |stem: &String| format!("{stem}.{}", ending.to_lowercase());
    name(&names::first_free(&stem, "-", |stem| folder.get(&name(stem)).is_none_or(|other| **other == *content)))
}

/// One that a zip of the folder brings back, on any system.
fn path_of(typed: &str) -> Result<String> {
    const LONGEST: usize = 200;
    let is_fit = |path: &String| {
        let has_odd_signs = path.contains(|c: char| c.is_control() || ":*?\"<>|".contains(c));
        (1..=LONGEST).contains(&path.len()) && !has_odd_signs && !formats::archive::is_clutter(path)
    };
    let refusal = || Error::invalid(msg!("writing-bad-path", path = text::quote(typed))).in_field("path");
    formats::resolve("", &typed.replace('\\', "/")).filter(is_fit).ok_or_else(refusal)
}
