//! Logging in and out, registering, and one's own page.

use askama::Template;
use axum::extract::{Form, Path, Query};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Deserialize;

use crate::app::accounts::sessions::SESSION_MS;
use crate::foundation::error::Result;
use crate::foundation::ids::{SubmissionId, TokenId};
use crate::foundation::message::Message;
use crate::store::credentials::Token;
use crate::store::lists::Listed;
use crate::store::users::User;
use crate::web::middleware::session::SESSION_COOKIE;
use crate::web::viewer::{Viewer, local_path};
use crate::web::{App, State, failure, reply};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Typed {
    login: String,
    name: String,
    password: String,
    next: String,
    /// A form was sent without a session, and was not kept.
    lost: bool,
}

#[derive(Template)]
#[template(path = "login.html")]
struct LoginPage {
    v: Viewer,
    is_registration: bool,
    offers_registration: bool,
    typed: Typed,
    error: Option<Message>,
}

async fn show_form(
    app: &App,
    v: Viewer,
    is_registration: bool,
    typed: Typed,
    refusal: Option<(StatusCode, Message)>,
) -> Result<Response> {
    let offers_registration = !is_registration && app.services.site.settings().await?.is_registration_open;
    let (status, error) = refusal.unzip();
    reply::page_as(
        status.unwrap_or(StatusCode::OK),
        &LoginPage { v, is_registration, offers_registration, typed, error },
    )
}

fn enter(app: &App, session: &str, next: &str) -> Result<Response> {
    Ok(([app.cookie(SESSION_COOKIE, session, SESSION_MS / 1000)], reply::see_other(local_path(next))?).into_response())
}

pub async fn login_form(app: State, v: Viewer, Query(typed): Query<Typed>) -> Result<Response> {
    show_form(&app, v, false, typed, None).await
}

pub async fn log_in(app: State, v: Viewer, Form(typed): Form<Typed>) -> Result<Response> {
    app.limits.count_login(&v)?;
    match app.services.sessions.log_in(&typed.login, typed.password.clone()).await {
        Ok(session) => enter(&app, &session, &typed.next),
        Err(error) => show_form(&app, v, false, typed, Some(failure::refusal(error)?)).await,
    }
}

pub async fn log_out(app: State, v: Viewer) -> Result<Response> {
    if let Some(session) = &v.session {
        app.services.sessions.log_out(session).await?;
    }
    Ok(([app.cookie(SESSION_COOKIE, "", 0)], reply::see_other("/")?).into_response())
}

pub async fn registration_form(app: State, v: Viewer) -> Result<Response> {
    app.services.sessions.require_open_registration().await?;
    show_form(&app, v, true, Typed::default(), None).await
}

pub async fn register(app: State, v: Viewer, Form(typed): Form<Typed>) -> Result<Response> {
    app.limits.count_login(&v)?;
    match app.services.sessions.register(&typed.login, &typed.name, typed.password.clone()).await {
        Ok(session) => enter(&app, &session, "/"),
        Err(error) => show_form(&app, v, true, typed, Some(failure::refusal(error)?)).await,
    }
}

#[derive(Template)]
#[template(path = "account.html")]
struct AccountPage<'a> {
    v: &'a Viewer,
    user: &'a User,
    history: Vec<Listed>,
    tokens: Vec<Token>,
    new_token: Option<String>,
    password_changed: bool,
}

#[derive(Default, Deserialize)]
pub struct View {
    before: Option<SubmissionId>,
    changed: Option<String>,
}

async fn account_page(app: &App, v: &Viewer, view: View, new_token: Option<String>) -> Result<Response> {
    let (history, tokens) = (
        app.services.submission_lists.history(&v.actor, view.before).await?,
        app.services.sessions.tokens(&v.actor).await?,
    );
    reply::page(&AccountPage {
        v,
        user: v.actor.account()?,
        history,
        tokens,
        new_token,
        password_changed: view.changed.is_some(),
    })
}

pub async fn show(app: State, v: Viewer, Query(view): Query<View>) -> Result<Response> {
    account_page(&app, &v, view, None).await
}

#[derive(Deserialize)]
pub struct NewPassword {
    current: String,
    password: String,
}

pub async fn change_password(app: State, v: Viewer, Form(typed): Form<NewPassword>) -> Result<Response> {
    app.limits.count(&v)?;
    enter(
        &app,
        &app.services.sessions.change_password(&v.actor, typed.current, typed.password).await?,
        "/account?changed=password",
    )
}

pub async fn new_token(app: State, v: Viewer) -> Result<Response> {
    let token = app.services.sessions.new_token(&v.actor, &v.actor.account()?.login).await?;
    account_page(&app, &v, View::default(), Some(token)).await
}

pub async fn revoke_token(app: State, v: Viewer, Path(id): Path<TokenId>) -> Result<Response> {
    app.services.sessions.revoke_token(&v.actor, id).await?;
    reply::see_other("/account")
}
