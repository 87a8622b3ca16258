//! The list of homework and contests.

use askama::Template;
use axum::extract::{Path, Query};
use axum::response::Response;

use super::marks::Paging;
use crate::app::directing::removal;
use crate::app::rounds::view;
use crate::contest::Purpose;
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::foundation::time::Moment;
use crate::store::contests::Contest;
use crate::web::forms::{Done, Form, Outcome, Question};
use crate::web::viewer::Viewer;
use crate::web::{State, reply};

#[derive(Template)]
#[template(path = "staff/contests.html")]
struct ContestsPage<'a> {
    v: Viewer,
    contests: &'a [Contest],
    /// How many the next page skips, if there is one.
    next: Option<usize>,
    now: Moment,
}

pub async fn list(app: State, v: Viewer, Query(paging): Query<Paging>) -> Result<Response> {
    let all = view::taught(&app, &v.actor).await?;
    let (contests, next) = paging.of(&all);
    reply::page(&ContestsPage { v, contests, next, now: app.now() })
}

/// Uploads and marks go with it only if its title was typed.
pub async fn delete(app: State, v: Viewer, Path(slug): Path<String>, form: Form) -> Outcome {
    let count = removal::work_in(&app, &v.actor, &slug).await?;
    let title = v.titles.of_round(&slug);
    let is_named = [title, &slug].iter().any(|name| form.text("name").trim().eq_ignore_ascii_case(name));
    if count > 0 && !is_named {
        return Err(Error::conflict(msg!("contest-type-slug", slug = slug, count = count)).in_field("name").into());
    }
    let question = Question::new(msg!("contest-delete-question", slug = slug), msg!("contest-delete"));
    form.confirm(question.detail(msg!("contest-delete-detail", count = count)))?;
    removal::delete(&app, &v.actor, &slug, is_named).await?;
    Ok(Done::at("/staff/contests").saying(msg!("contest-deleted", slug = title)))
}
