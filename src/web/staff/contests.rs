//! The list of contests, and the form that creates or edits one.

use askama::Template;
use axum::extract::{Path, Query};
use axum::response::Response;
use serde::Deserialize;

use crate::app::directing::apply::{self, Applied, Change, key_names};
use crate::app::directing::removal;
use crate::app::groups::directory;
use crate::app::rounds::view;
use crate::contest::ContestFile;
use crate::foundation::error::{Error, Result};
use crate::foundation::message::{Message, msg};
use crate::store::contests::Contest;
use crate::store::groups::Group;
use crate::web::forms::{Done, Form, Outcome, Question};
use crate::web::viewer::Viewer;
use crate::web::{State, reply};

#[derive(Deserialize)]
pub struct ContestsQuery {
    /// The slug of the contest that the form was filled from. The blank form has none.
    edit: Option<String>,
}

#[derive(Template)]
#[template(path = "staff/contests.html")]
struct ContestsPage {
    v: Viewer,
    contests: Vec<Contest>,
    groups: Vec<Group>,
    file: ContestFile,
    is_editing: bool,
}

impl ContestsPage {
    fn form_path(&self) -> String {
        if self.is_editing { format!("/staff/contests?edit={}", self.file.slug) } else { "/staff/contests".to_owned() }
    }
}

pub async fn list(app: State, v: Viewer, Query(query): Query<ContestsQuery>) -> Result<Response> {
    let mut contests = view::known(&app, &v.actor).await?;
    contests.retain(|contest| v.actor.sees_all_work_in(contest.id));
    let edited = contests.iter().find(|contest| Some(&contest.slug) == query.edit.as_ref());
    if let Some(homework) = edited.filter(|contest| contest.round.rules.is_homework()) {
        return reply::see_other(&format!("/staff/homework?edit={}", homework.slug));
    }
    let is_editing = edited.is_some();
    let mut file = edited.map(Contest::file).unwrap_or_default();
    // Homework is on the pages of its groups.
    contests.retain(|contest| !contest.round.rules.is_homework() || contest.groups.is_empty());
    let groups = directory::to_change(&app, &v.actor).await?;
    if let ([only], false) = (&groups[..], is_editing || v.actor.is_admin()) {
        file.groups = only.name.clone();
    }
    reply::page(&ContestsPage { v, contests, groups, file, is_editing })
}

pub async fn apply(app: State, v: Viewer, Query(query): Query<ContestsQuery>, form: Form) -> Outcome {
    let slug = form.text("slug").trim();
    // Under another slug the form makes another contest, and edits nothing.
    let stored = async { Ok(apply::to_edit(&app, &v.actor, slug).await?.file()) };
    let edit = if query.edit.as_deref() == Some(slug) { Some(form.edit(&app, stored).await?) } else { None };
    let file: ContestFile = edit.as_deref().unwrap_or(&form).parse()?;
    if edit.is_none()
        && let Some(question) = question_before_replacing(apply::preview(&app, &v.actor, &file).await?)
    {
        form.confirm(question)?;
    }
    let Applied { slug, change, round, warnings, .. } = apply::apply(&app, &v.actor, &file).await?;
    let rules = &round.rules;
    let schedule = msg!("contest-runs", start = rules.local(rules.start), end = rules.local(round.ends_at()));
    let done = Done::at(format!("/staff/contests/{slug}")).saying(describe(&change)).saying(schedule);
    Ok(done.with_warnings(warnings))
}

fn question_before_replacing(preview: Applied) -> Option<Question> {
    let Change::Updated { keys } = preview.change else { return None };
    if keys.is_empty() {
        return None;
    }
    let question = Question::new(msg!("contest-replace-question", slug = preview.slug), msg!("contest-replace"));
    Some(question.detail(msg!("contest-replace-detail").with_message("keys", key_names(&keys))))
}

fn describe(change: &Change) -> Message {
    match change {
        Change::Created => msg!("contest-created"),
        Change::Updated { keys } if keys.is_empty() => msg!("contest-unchanged"),
        Change::Updated { keys } => msg!("contest-updated").with_message("keys", key_names(keys)),
    }
}

/// Uploads and marks go with it only if its slug was typed.
pub async fn delete(app: State, v: Viewer, Path(slug): Path<String>, form: Form) -> Outcome {
    let is_named = form.text("name").trim().eq_ignore_ascii_case(&slug);
    let count = removal::work_in(&app, &v.actor, &slug).await?;
    if count > 0 && !is_named {
        return Err(Error::conflict(msg!("contest-type-slug", slug = slug, count = count)).in_field("name").into());
    }
    let question = Question::new(msg!("contest-delete-question", slug = slug), msg!("contest-delete"));
    form.confirm(question.detail(msg!("contest-delete-detail", count = count)))?;
    removal::delete(&app, &v.actor, &slug, is_named).await?;
    Ok(Done::at("/staff/contests").saying(msg!("contest-deleted", slug = slug)))
}
