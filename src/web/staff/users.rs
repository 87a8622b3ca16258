//! The list of accounts, and login slips.

use askama::Template;
use axum::extract::Query;
use axum::response::Response;
use serde::Deserialize;

use crate::app::access::Action;
use crate::app::accounts::users::{self, Leftover, Slip, UserChange};
use crate::app::backups;
use crate::app::groups::directory;
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::GroupId;
use crate::foundation::message::{Message, msg};
use crate::foundation::time::Moment;
use crate::store::groups::Group;
use crate::store::users::{Role, User};
use crate::web::forms::{Done, Form, Outcome, Question};
use crate::web::viewer::Viewer;
use crate::web::{Server, State, reply};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct UsersQuery {
    search: String,
    after: String,
}

#[derive(Template)]
#[template(path = "staff/users.html")]
struct UsersPage {
    v: Viewer,
    users: Vec<User>,
    groups: Vec<Group>,
    search: String,
    now: Moment,
}

pub async fn list(app: State, v: Viewer, Query(query): Query<UsersQuery>) -> Result<Response> {
    let users = users::list(&app, &v.actor, &query.search, &query.after).await?;
    let groups = directory::to_change(&app, &v.actor).await?;
    reply::page(&UsersPage { v, users, groups, search: query.search, now: app.now() })
}

#[derive(Template)]
#[template(path = "staff/slips.html")]
struct SlipsPage<'a> {
    v: &'a Viewer,
    slips: Vec<&'a Slip>,
}

pub(super) fn show_slips(slips: Vec<Slip>) -> Done {
    let page = move |v: &Viewer| {
        let slips = slips.iter().filter(|slip| !v.erased.contains(&slip.user_id)).collect();
        reply::page(&SlipsPage { v, slips })
    };
    // The others' passwords are kept nowhere else.
    Done::page(page).outliving_erasures()
}

#[derive(Deserialize)]
struct NewUser {
    login: String,
    name: String,
    role: Role,
}

pub async fn add(app: State, v: Viewer, form: Form) -> Outcome {
    let new: NewUser = form.parse()?;
    let slip = users::add_user(&app, &v.actor, &new.login, &new.name, new.role).await?;
    Ok(show_slips(vec![slip]).saying(msg!("user-added")))
}

#[derive(Deserialize)]
struct Whose {
    login: Option<String>,
}

pub async fn reset_passwords(app: State, v: Viewer, form: Form) -> Outcome {
    let Whose { login } = form.parse()?;
    let group_id = form.word("group").map(|id| id.parse().map(GroupId)).transpose();
    let group_id = group_id.map_err(|_| Error::not_found(msg!("unknown-page")))?;
    let users = users::users_to_reset(&app, &v.actor, login.as_deref(), group_id).await?;
    if let Some(question) = reset_question(users.users()) {
        form.confirm(question)?;
    }
    let slips = users::reset_passwords(&app, &v.actor, users).await?;
    let summary = msg!("passwords-reset", count = slips.len());
    Ok(show_slips(slips).saying(summary))
}

fn reset_question(users: &[User]) -> Option<Question> {
    const MOST_NAMED: usize = 20;
    match users {
        [] => None,
        [user] => {
            let question = Question::new(msg!("user-reset-question", who = user.mention()), msg!("user-reset"));
            Some(question.detail(msg!("user-reset-detail")))
        }
        _ => {
            let logins: Vec<_> = users.iter().take(MOST_NAMED).map(|user| user.login.as_str()).collect();
            let ellipsis = if users.len() > MOST_NAMED { ", …" } else { "" };
            let question = Question::new(msg!("new-slips-question", count = users.len()), msg!("new-slips"));
            Some(question.detail(msg!("new-slips-detail", logins = logins.join(", ") + ellipsis)))
        }
    }
}

pub async fn unlock(app: State, v: Viewer, form: Form) -> Outcome {
    let Whose { login } = form.parse()?;
    make_change(&app, &v, &login.unwrap_or_default(), UserChange::Unlock).await
}

pub async fn rename(app: State, v: Viewer, form: Form) -> Outcome {
    let stored = async { Ok([("name", users::managed(&app, &v.actor, form.text("login")).await?.name)]) };
    let form = form.edit(&app, stored).await?;
    let renamed = users::rename(&app, &v.actor, form.text("login"), form.text("name")).await?;
    Ok(back_to_list(&v).saying(msg!("user-renamed", who = renamed.mention())))
}

/// An account's buttons are on a group's pages too.
fn back_to_list(v: &Viewer) -> Done {
    Done::at(v.path())
}

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "lowercase")]
enum Button {
    Role { login: String, role: Role },
    Disable { login: String },
    Enable { login: String },
    Revoke { login: String },
    Erase { login: String },
}

pub async fn change(app: State, v: Viewer, form: Form) -> Outcome {
    v.actor.require(Action::ManageAccounts)?;
    // The other buttons do the same whatever the role has become.
    let stored = async { Ok([("role", users::find(&app, &v.actor, form.text("login")).await?.role.word())]) };
    let edit = if form.text("action") == "role" { Some(form.edit(&app, stored).await?) } else { None };
    let (login, change) = match edit.as_deref().unwrap_or(&form).parse()? {
        Button::Role { login, role } => (login, UserChange::Role(role)),
        Button::Disable { login } => (login, UserChange::Disable),
        Button::Enable { login } => (login, UserChange::Enable),
        Button::Revoke { login } => (login, UserChange::Revoke),
        Button::Erase { login } => (login, UserChange::Erase),
    };
    let user = users::find(&app, &v.actor, &login).await?;
    if let Some(question) = change_question(&user, change) {
        form.confirm(question)?;
    }
    make_change(&app, &v, &login, change).await
}

/// Only what cannot be undone is asked about.
fn change_question(user: &User, change: UserChange) -> Option<Question> {
    match change {
        UserChange::Revoke => {
            let question = Question::new(msg!("user-revoke-question", who = user.mention()), msg!("user-revoke"));
            Some(question.detail(msg!("user-revoke-detail")))
        }
        UserChange::Erase => {
            let question = Question::new(msg!("user-erase-question", who = user.mention()), msg!("user-erase"));
            Some(
                question
                    .detail(msg!("user-erase-detail"))
                    .detail(msg!("user-erase-backups", most = backups::MOST_KEPT)),
            )
        }
        UserChange::Unlock | UserChange::Role(_) | UserChange::Disable | UserChange::Enable => None,
    }
}

async fn make_change(app: &Server, v: &Viewer, login: &str, change: UserChange) -> Outcome {
    let changed = users::change_user(app, &v.actor, login, change).await?;
    let done = match change {
        UserChange::Unlock => msg!("user-unlocked"),
        UserChange::Role(role) => msg!("user-role-set").with_message("role", role.name()),
        UserChange::Disable => msg!("user-disabled"),
        UserChange::Enable => msg!("user-enabled"),
        UserChange::Revoke => msg!("user-revoked"),
        UserChange::Erase => msg!("user-erased"),
    };
    let done = done.with("who", changed.user.mention());
    let done = back_to_list(v).saying(done).with_warnings(changed.leftover.map(leftover_warning));
    // Otherwise the erasure would take the news of it away.
    Ok(if matches!(change, UserChange::Erase) { done.outliving_erasures() } else { done })
}

fn leftover_warning(leftover: Leftover) -> Message {
    match leftover {
        Leftover::InWriteAheadLog => msg!("user-left-in-log"),
        Leftover::InUnusedSpace(cause) => msg!("user-left-in-file").with_message("cause", cause.message),
    }
}
