//! Whose uploads take up the disk.

use askama::Template;
use axum::response::Response;

use crate::app::access::Action;
use crate::app::hand_ins::space::{self, Usage};
use crate::foundation::error::Result;
use crate::foundation::message::msg;
use crate::web::forms::{Done, Form, Outcome, Question};
use crate::web::viewer::Viewer;
use crate::web::{State, reply};

#[derive(Template)]
#[template(path = "staff/space.html")]
struct SpacePage {
    v: Viewer,
    usage: Usage,
}

pub async fn show(app: State, v: Viewer) -> Result<Response> {
    let usage = space::usage(&app, &v.actor).await?;
    reply::page(&SpacePage { v, usage })
}

pub async fn free(app: State, v: Viewer, form: Form) -> Outcome {
    v.actor.require(Action::FreeSpace)?;
    let login = form.word("login").unwrap_or_default();
    let question = Question::new(msg!("space-free-question", login = login), msg!("space-free"));
    form.confirm(question.detail(msg!("space-free-detail")))?;
    let freed = space::free(&app, &v.actor, &login).await?;
    Ok(Done::at("/staff/users/space").saying(freed))
}
