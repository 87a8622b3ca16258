//! Logging in and out, registering, and one's own page.

use askama::Template;
use axum::extract::{Path, Query};
use axum::response::Response;
use serde::Deserialize;

use crate::app::accounts::sessions::{self, SessionLength};
use crate::app::groups::invitations;
use crate::app::hand_ins::lists;
use crate::app::site::admin;
use crate::foundation::error::Result;
use crate::foundation::ids::{SubmissionId, TokenId};
use crate::foundation::message::msg;
use crate::store::credentials::Token;
use crate::store::lists::Listed;
use crate::store::users::User;
use crate::web::forms::{Done, Form, Outcome, Question};
use crate::web::url::{local_path, path_of};
use crate::web::viewer::Viewer;
use crate::web::{State, cookies, reply};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct LoginQuery {
    /// The page to go on to.
    next: String,
    /// A form was sent without a session, and was not kept.
    lost: bool,
}

#[derive(Template)]
#[template(path = "login.html")]
struct LoginPage {
    v: Viewer,
    query: LoginQuery,
    offers_registration: bool,
    offers_joining: bool,
}

pub async fn login_page(app: State, v: Viewer, Query(query): Query<LoginQuery>) -> Result<Response> {
    let offers_registration = admin::settings(&app).await?.is_registration_open;
    reply::page(&LoginPage { v, query, offers_registration, offers_joining: invitations::are_in_use(&app).await? })
}

pub async fn log_in(app: State, v: Viewer, form: Form) -> Outcome {
    app.limits.count_login(&v)?;
    let is_remembered = form.word("remember").is_some();
    let length = if is_remembered { SessionLength::Remembered } else { SessionLength::UntilIdle };
    let session = sessions::log_in(&app, form.text("login"), form.text("password").into(), length, &v.caller()).await?;
    let cookie = if is_remembered { cookies::remember_session } else { cookies::start_session };
    let next = local_path(form.text("next"));
    let has_no_aim = next == "/" || ["/register", "/login"].contains(&path_of(next));
    let home = if sessions::is_teachers(&app, &session).await? { "/staff" } else { "/" };
    let next = if has_no_aim { home } else { next };
    Ok(Done::at(next).with_cookie(cookie(&app, &session)))
}

pub async fn log_out(app: State, v: Viewer, _: Form) -> Outcome {
    if let Some(session) = &v.session {
        sessions::log_out(&app, session).await?;
    }
    Ok(Done::at("/").with_cookie(cookies::end_session(&app)))
}

#[derive(Template)]
#[template(path = "register.html")]
struct RegistrationPage {
    v: Viewer,
}

pub async fn registration_page(app: State, v: Viewer) -> Result<Response> {
    sessions::require_open_registration(&app).await?;
    reply::page(&RegistrationPage { v })
}

pub async fn register(app: State, v: Viewer, form: Form) -> Outcome {
    app.limits.count_login(&v)?;
    let password = form.text("password").into();
    let session = sessions::register(&app, form.text("login"), form.text("name"), password, &v.caller()).await?;
    Ok(Done::at("/").saying(msg!("account-registered")).with_cookie(cookies::start_session(&app, &session)))
}

#[derive(Deserialize)]
pub struct AccountQuery {
    before: Option<SubmissionId>,
    /// It is present after a change of password.
    changed: Option<String>,
}

#[derive(Template)]
#[template(path = "account.html")]
struct AccountPage<'a> {
    v: &'a Viewer,
    user: &'a User,
    history: Vec<Listed>,
    tokens: Vec<Token>,
    has_changed_password: bool,
}

pub async fn show(app: State, v: Viewer, Query(query): Query<AccountQuery>) -> Result<Response> {
    let user = v.actor.account()?;
    let history = lists::history(&app, &v.actor, query.before).await?;
    let tokens = sessions::tokens(&app, &v.actor).await?;
    // The parameter stays in the address while the page's other forms are used.
    let has_changed_password = query.changed.is_some() && v.flash.is_empty();
    reply::page(&AccountPage { v: &v, user, history, tokens, has_changed_password })
}

#[derive(Deserialize)]
struct PasswordChange {
    current: String,
    password: String,
}

pub async fn change_password(app: State, v: Viewer, form: Form) -> Outcome {
    let typed: PasswordChange = form.parse()?;
    app.limits.count(&v)?;
    let session = sessions::change_password(&app, &v.actor, typed.current, typed.password, &v.caller()).await?;
    Ok(Done::at("/account?changed=password").with_cookie(cookies::start_session(&app, &session)))
}

#[derive(Template)]
#[template(path = "token.html")]
struct TokenPage<'a> {
    v: &'a Viewer,
    token: &'a str,
}

pub async fn new_token(app: State, v: Viewer, _: Form) -> Outcome {
    let token = sessions::new_token(&app, &v.actor, &v.actor.account()?.login).await?;
    Ok(Done::page(move |v| reply::page(&TokenPage { v, token: &token })))
}

pub async fn revoke_token(app: State, v: Viewer, Path(id): Path<TokenId>, form: Form) -> Outcome {
    let tokens = sessions::tokens(&app, &v.actor).await?;
    if let Some(token) = tokens.iter().find(|token| token.id == id) {
        let question = Question::new(msg!("token-revoke-question", made = token.created_at), msg!("revoke"));
        form.confirm(question.detail(msg!("token-revoke-detail")))?;
    }
    sessions::revoke_token(&app, &v.actor, id).await?;
    Ok(Done::at("/account").saying(msg!("token-revoked")))
}
