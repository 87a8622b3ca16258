//! The bar on every page of a round, which open pages ask for again and again.

use std::hash::{DefaultHasher, Hash, Hasher};

use askama::Template;
use axum::extract::{Path, Query};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Deserialize;

use crate::app::rounds::bar;
use crate::app::rounds::view::ContestView;
use crate::foundation::error::Result;
use crate::foundation::message::{Message, msg};
use crate::foundation::time::Moment;
use crate::store::news::{News, NewsKind};
use crate::web::viewer::Viewer;
use crate::web::{State, reply};

#[derive(Template)]
#[template(path = "contest/status.html")]
struct Status {
    v: Viewer,
    view: ContestView,
}

#[derive(Deserialize)]
pub struct StatusQuery {
    /// The digest of the bar that the page has.
    seen: Option<String>,
}

pub async fn status(
    app: State,
    v: Viewer,
    Path(slug): Path<String>,
    Query(query): Query<StatusQuery>,
) -> Result<Response> {
    let view = bar::view_with_news(&app, &v.actor, &slug).await?;
    if query.seen.is_some_and(|seen| seen == digest(&view)) {
        return Ok(StatusCode::NO_CONTENT.into_response());
    }
    let view = bar::with_timer(&app, view).await?;
    reply::page(&Status { v, view })
}

/// It changes with all that others can do to a reader's bar. Timers are left out, since the reader starts them.
pub fn digest(view: &ContestView) -> String {
    let mut hasher = DefaultHasher::new();
    (view.phase(), view.next_change().0, &view.rules().title, view.bar.unanswered, &view.bar.still_playing)
        .hash(&mut hasher);
    (view.bar.refused_devices, &view.bar.nudges, view.openings().len()).hash(&mut hasher);
    view.bar.news.iter().for_each(|item| item.id.hash(&mut hasher));
    format!("{:x}", hasher.finish())
}

pub fn heading(item: &News) -> Message {
    match (item.notice.kind, item.notice.user_id) {
        (NewsKind::Announcement, _) if item.notice.group_id.is_some() => msg!("news-for-group"),
        (NewsKind::Announcement, _) => msg!("news-announcement"),
        (NewsKind::Answer, None) => msg!("news-answer-for-all"),
        (NewsKind::Answer, Some(_)) => msg!("news-answer-for-you"),
        (NewsKind::Ruling, None) => msg!("news-ruling-for-all"),
        (NewsKind::Ruling, Some(_)) => msg!("news-ruling-for-you"),
    }
}

/// Writes the time left as `1:02:03`, and from two days on as `2d 1:02:03`. A second that has begun counts as a whole one.
pub fn time_left(now: &Moment, until: &Moment) -> String {
    let seconds = ((until.0 - now.0).max(0) + 999) / 1000;
    let clock = |hours| format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60);
    match seconds / 3600 {
        hours @ ..48 => clock(hours),
        hours => format!("{}d {}", hours / 24, clock(hours % 24)),
    }
}
