//! The page on which someone types a group's code, and joins.

use askama::Template;
use axum::extract::{Path, Query};
use axum::http::StatusCode;
use axum::response::Response;
use serde::Deserialize;

use crate::app::groups::invitations;
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::message::{Message, msg};
use crate::store::groups::Group;
use crate::web::forms::{Done, Form, Outcome};
use crate::web::viewer::Viewer;
use crate::web::{Server, State, cookies, reply};

#[derive(Template)]
#[template(path = "join.html")]
struct JoinPage {
    v: Viewer,
    code: String,
    group: Option<Group>,
    refusal: Option<Message>,
}

#[derive(Deserialize)]
pub struct Typed {
    code: Option<String>,
}

pub async fn ask(v: Viewer, Query(Typed { code }): Query<Typed>) -> Result<Response> {
    let code = crate::foundation::names::plain_login(&code.unwrap_or_default());
    match code.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "") {
        code if code.is_empty() => reply::page(&JoinPage { v, code, group: None, refusal: None }),
        code => reply::see_other(&format!("/join/{code}")),
    }
}

pub async fn show(app: State, v: Viewer, Path(code): Path<String>) -> Result<Response> {
    match group_with(&app, &v, &code).await {
        Err(Error { kind: Kind::NotFound, message, .. }) => {
            reply::page_as(StatusCode::NOT_FOUND, &JoinPage { v, code, group: None, refusal: Some(message) })
        }
        group => reply::page(&JoinPage { v, code, group: Some(group?), refusal: None }),
    }
}

pub async fn join(app: State, v: Viewer, Path(code): Path<String>, form: Form) -> Outcome {
    app.limits.count_login(&v)?;
    let done = Done::at("/").saying(msg!("code-joined", name = group_with(&app, &v, &code).await?.name));
    if v.actor.user().is_some() {
        invitations::join(&app, &v.actor, &code).await?;
        return Ok(done);
    }
    let typed = ["login", "name", "password"].map(|field| form.text(field));
    let session = invitations::register(&app, &code, typed, &v.caller()).await?;
    Ok(done.with_cookie(cookies::start_session(&app, &session)))
}

async fn group_with(app: &Server, v: &Viewer, code: &str) -> Result<Group> {
    app.limits.require_tries_at_codes(v)?;
    invitations::group_with(app, code).await.inspect_err(|_| app.limits.count_wrong_code(v))
}
