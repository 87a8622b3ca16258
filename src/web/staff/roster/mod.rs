//! From a school's spreadsheet, through a preview, to login slips.

mod form;
mod preview;

use askama::Template;
use axum::extract::Request;
use axum::response::Response;
use form::RosterForm;

use super::users::SlipsPage;
use crate::app::accounts::rosters::RosterPlan;
use crate::foundation::error::{Error, Result};
use crate::foundation::message::{Message, msg};
use crate::roster::RowSet;
use crate::store::contests::Contest;
use crate::store::users::Role;
use crate::web::viewer::Viewer;
use crate::web::{App, State, failure, reply};

#[derive(Template)]
#[template(path = "staff/roster.html")]
struct RosterPage {
    v: Viewer,
    contests: Vec<Contest>,
    error: Option<Message>,
}

pub async fn form(app: State, v: Viewer) -> Result<Response> {
    v.actor.require(Role::Admin)?;
    reply::page(&RosterPage { v, contests: app.services.contests.contests().await?, error: None })
}

pub async fn preview(app: State, v: Viewer, request: Request) -> Result<Response> {
    match plan(&app, &v, request).await {
        Ok((form, plan)) => preview::page(v, &form, &plan),
        Err(error) => refuse(&app, v, error).await,
    }
}

pub async fn import(app: State, v: Viewer, request: Request) -> Result<Response> {
    let (form, plan) = plan(&app, &v, request).await?;
    if plan.check().is_err() || form.has_changed_sheet {
        return preview::page(v, &form, &plan);
    }
    let slips = app.services.rosters.import_roster(&v.actor, &plan).await?;
    let summary = summary(&v, &plan);
    reply::page(&SlipsPage { v, slips, summary })
}

async fn plan(app: &App, v: &Viewer, request: Request) -> Result<(RosterForm, RosterPlan)> {
    v.actor.require(Role::Admin)?;
    let form = RosterForm::receive(app, request).await?;
    let plan = app
        .services
        .rosters
        .plan_roster(&v.actor, form.file.clone(), form.choices.clone(), form.contest.clone())
        .await?;
    Ok((form, plan))
}

async fn refuse(app: &App, v: Viewer, error: Error) -> Result<Response> {
    v.actor.require(Role::Admin)?;
    let (status, message) = failure::refusal(error)?;
    reply::page_as(status, &RosterPage { v, contests: app.services.contests.contests().await?, error: Some(message) })
}

fn summary(v: &Viewer, plan: &RosterPlan) -> String {
    let counts = v.say(&plan.summary());
    let left_out: RowSet = plan.roster.omissions.keys().copied().collect();
    if left_out.is_empty() {
        counts
    } else {
        v.say(&msg!("roster-summary-left-out", summary = counts, rows = left_out))
    }
}
