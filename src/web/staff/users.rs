//! The list of accounts, and login slips.

use askama::Template;
use axum::extract::{Form, Query};
use axum::response::Response;
use serde::Deserialize;

use crate::app::accounts::users::{Slip, UserChange};
use crate::foundation::error::{Error, Result};
use crate::foundation::time::Moment;
use crate::store::users::{Role, User};
use crate::web::viewer::Viewer;
use crate::web::{State, reply};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct View {
    search: String,
    after: String,
}

#[derive(Template)]
#[template(path = "staff/users.html")]
struct UsersPage {
    v: Viewer,
    users: Vec<User>,
    search: String,
    now: Moment,
}

pub async fn list(app: State, v: Viewer, Query(View { search, after }): Query<View>) -> Result<Response> {
    reply::page(&UsersPage {
        users: app.services.users.users(&v.actor, &search, &after).await?,
        v,
        search,
        now: app.services.clock.now(),
    })
}

#[derive(Template)]
#[template(path = "staff/slips.html")]
pub struct SlipsPage {
    pub v: Viewer,
    pub slips: Vec<Slip>,
    pub summary: String,
}

#[derive(Deserialize)]
pub struct NewUser {
    login: String,
    name: String,
    role: Role,
}

pub async fn add(app: State, v: Viewer, Form(new): Form<NewUser>) -> Result<Response> {
    let slip = app.services.users.add_user(&v.actor, &new.login, &new.name, new.role).await?;
    reply::page(&SlipsPage { v, slips: vec![slip], summary: "The account was added".into() })
}

#[derive(Deserialize)]
pub struct Whose {
    login: Option<String>,
}

pub async fn reset_passwords(app: State, v: Viewer, Form(whose): Form<Whose>) -> Result<Response> {
    let slips = app.services.users.reset_passwords(&v.actor, whose.login.as_deref()).await?;
    reply::page(&SlipsPage { v, summary: format!("Passwords reset: {}", slips.len()), slips })
}

pub async fn unlock(app: State, v: Viewer, Form(whose): Form<Whose>) -> Result<Response> {
    app.services.users.change_user(&v.actor, &whose.login.unwrap_or_default(), UserChange::Unlock).await?;
    reply::see_other("/staff/users")
}

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "lowercase")]
pub enum Change {
    Role { login: String, role: Role },
    Disable { login: String },
    Enable { login: String },
    Revoke { login: String },
    Erase { login: String, confirmation: String },
}

pub async fn change(app: State, v: Viewer, Form(change): Form<Change>) -> Result<Response> {
    let (login, change) = match change {
        Change::Role { login, role } => (login, UserChange::Role(role)),
        Change::Disable { login } => (login, UserChange::Disable),
        Change::Enable { login } => (login, UserChange::Enable),
        Change::Revoke { login } => (login, UserChange::Revoke),
        Change::Erase { login, confirmation } if confirmation.trim() == login => (login, UserChange::Erase),
        Change::Erase { login, .. } => {
            return Err(Error::invalid(format!("Nothing was erased. To confirm, type the login: {login}")));
        }
    };
    app.services.users.change_user(&v.actor, &login, change).await?;
    reply::see_other("/staff/users")
}
