//! The list of groups, a group's first page, and its people.

use askama::Template;
use axum::extract::{Path, Query};
use axum::response::Response;
use serde::Deserialize;

use super::class::GridQuery;
use super::users::show_slips;
use crate::app::accounts::users;
use crate::app::groups::directory;
use crate::app::groups::help::{self, HelpList};
use crate::app::groups::invitations;
use crate::app::hand_ins::grids::{self, Grid};
use crate::contest::file::split_list;
use crate::foundation::error::Result;
use crate::foundation::ids::GroupId;
use crate::foundation::message::msg;
use crate::foundation::text;
use crate::foundation::time::Moment;
use crate::store::contests::Contest;
use crate::store::groups::{Group, GroupSummary, Member};
use crate::store::invitations::Invitation;
use crate::web::forms::{Done, Form, Outcome, Question};
use crate::web::viewer::Viewer;
use crate::web::{State, reply};

#[derive(Template)]
#[template(path = "staff/groups/list.html")]
struct ListPage {
    v: Viewer,
    groups: Vec<GroupSummary>,
}

pub async fn list(app: State, v: Viewer) -> Result<Response> {
    reply::page(&ListPage { groups: directory::list(&app, &v.actor).await?, v })
}

pub async fn add(app: State, v: Viewer, form: Form) -> Outcome {
    let (group, _) = directory::add(&app, &v.actor, form.text("name")).await?;
    Ok(Done::at(format!("/staff/groups/{}/people", group.id)).saying(msg!("group-is-added", name = group.name)))
}

#[derive(Template)]
#[template(path = "staff/groups/overview.html")]
struct OverviewPage {
    v: Viewer,
    group: Group,
    help: HelpList,
    /// The latest comes first.
    rounds: Vec<Contest>,
    grid: Grid,
    now: Moment,
}

pub async fn overview(
    app: State,
    v: Viewer,
    Path(id): Path<GroupId>,
    Query(query): Query<GridQuery>,
) -> Result<Response> {
    let group = directory::find(&app, &v.actor, id).await?;
    let help = if group.is_archived { HelpList::default() } else { help::in_group(&app, &v.actor, id).await? };
    let mut rounds = directory::rounds(&app, &v.actor, id).await?;
    rounds.reverse();
    let grid = grids::group_grid(&app, &v.actor, id, &query.after).await?;
    reply::page(&OverviewPage { v, group, help, rounds, grid, now: app.now() })
}

#[derive(Template)]
#[template(path = "staff/groups/people.html")]
struct PeoplePage {
    v: Viewer,
    group: Group,
    teachers: Vec<Member>,
    pupils: Vec<Member>,
    invitation: Option<Invitation>,
    now: Moment,
}

pub async fn people(app: State, v: Viewer, Path(id): Path<GroupId>) -> Result<Response> {
    let group = directory::find(&app, &v.actor, id).await?;
    let members = directory::members(&app, &v.actor, id).await?;
    let (teachers, pupils) = members.into_iter().partition(|member| member.is_teacher);
    let invitation = invitations::of_group(&app, &v.actor, id).await?;
    reply::page(&PeoplePage { v, group, teachers, pupils, invitation, now: app.now() })
}

/// The forms of the page of people, told apart by the button that was pressed.
#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "lowercase")]
enum Change {
    Add { login: String, name: String },
    Join { logins: String },
    Teach { login: String },
    Remove { login: String },
    Rename,
    Archive,
    Restore,
    Invite,
    Uninvite,
}

pub async fn change(app: State, v: Viewer, Path(id): Path<GroupId>, form: Form) -> Outcome {
    let actor = &v.actor;
    let name = directory::find(&app, actor, id).await?.name;
    let done = match form.parse()? {
        Change::Add { login, name } => {
            let slip = users::add_pupil(&app, actor, id, &login, &name).await?;
            return Ok(show_slips(vec![slip]).saying(msg!("user-added")));
        }
        Change::Join { logins } => directory::join(&app, actor, id, &split_list(&logins)).await?,
        Change::Teach { login } => {
            if let Some((user, classes)) = directory::as_pupil(&app, actor, &login).await? {
                let text =
                    msg!("group-teach-question", who = user.mention(), classes = text::list(classes), name = name);
                form.confirm(Question::new(text, msg!("group-teach")).detail(msg!("group-teach-detail")))?;
            }
            directory::add_teacher(&app, actor, id, &login).await?
        }
        Change::Remove { login } => {
            let question =
                Question::new(msg!("group-remove-question", login = login, name = name), msg!("group-remove"));
            form.confirm(question.detail(msg!("group-remove-detail")))?;
            directory::remove(&app, actor, id, &login).await?
        }
        Change::Rename => {
            let form = form.edit(&app, async { Ok([("name", directory::find(&app, actor, id).await?.name)]) }).await?;
            directory::rename(&app, actor, id, form.text("name")).await?
        }
        Change::Archive => {
            let question = Question::new(msg!("group-archive-question", name = name), msg!("group-archive"));
            form.confirm(question.detail(msg!("group-archive-detail")))?;
            directory::set_archived(&app, actor, id, true).await?
        }
        Change::Invite => invitations::renew(&app, actor, id, true).await?,
        Change::Uninvite => invitations::renew(&app, actor, id, false).await?,
        Change::Restore => directory::set_archived(&app, actor, id, false).await?,
    };
    Ok(Done::at(format!("/staff/groups/{id}/people")).saying(msg!("group-done").with_message("done", done)))
}
