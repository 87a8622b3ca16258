//! Whose uploads take up the disk.

use askama::Template;
use axum::response::Response;

use crate::app::hand_ins::space::Usage;
use crate::foundation::error::Result;
use crate::foundation::message::msg;
use crate::store::users::Role;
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
    let usage = app.services.space.usage(&v.actor).await?;
    reply::page(&SpacePage { v, usage })
}

pub async fn free(app: State, v: Viewer, form: Form) -> Outcome {
    v.actor.require(Role::Setter)?;
    let login = form.word("login").unwrap_or_default();
    let question = Question::new(msg!("space-free-question", login = login), msg!("space-free"));
    form.confirm(question.detail(msg!("space-free-detail")))?;
    let freed = app.services.space.free(&v.actor, &login).await?;
    Ok(Done::at("/staff/users/space").saying(freed))
}
