//! From a school's spreadsheet, through a preview, to login slips.

use askama::Template;
use axum::extract::Request;
use axum::response::Response;

use super::users::SlipsPage;
use crate::foundation::error::{Error, Result};
use crate::foundation::message::Message;
use crate::judge::{Fate, RosterPlan};
use crate::roster::LARGEST_FILE;
use crate::store::contests::Contest;
use crate::store::users::Role;
use crate::web::upload::Form;
use crate::web::visit::Visit;
use crate::web::{App, State, failure, reply};

#[derive(Template)]
#[template(path = "staff/roster.html")]
struct RosterPage {
    v: Visit,
    contests: Vec<Contest>,
    error: Option<Message>,
}

#[derive(Template)]
#[template(path = "staff/roster_preview.html")]
struct PreviewPage {
    v: Visit,
    plan: RosterPlan,
}

pub async fn form(app: State, v: Visit) -> Result<Response> {
    v.actor.require(Role::Admin)?;
    reply::page(&RosterPage { v, contests: app.judge.contests().await?, error: None })
}

async fn plan(app: &App, v: &Visit, request: Request) -> Result<RosterPlan> {
    let mut form = Form::receive(app, request, LARGEST_FILE, 1).await?;
    let bytes = form.file("roster").ok_or_else(|| Error::invalid("Choose the roster's file."))?.bytes()?;
    app.judge.plan_roster(&v.actor, bytes, form.word("encoding")?, form.word("contest")?).await
}

pub async fn preview(app: State, v: Visit, request: Request) -> Result<Response> {
    v.actor.require(Role::Admin)?;
    match plan(&app, &v, request).await {
        Ok(plan) => reply::page(&PreviewPage { v, plan }),
        Err(error) => {
            let (status, message) = failure::refusal(error)?;
            reply::page_as(status, &RosterPage { v, contests: app.judge.contests().await?, error: Some(message) })
        }
    }
}

/// The preview sends the people back as a plain roster, so nothing waits on the server in between.
pub async fn import(app: State, v: Visit, request: Request) -> Result<Response> {
    let plan = plan(&app, &v, request).await?;
    reply::page(&SlipsPage { slips: app.judge.import_roster(&v.actor, &plan).await?, summary: plan.summary(), v })
}
