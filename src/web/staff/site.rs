//! The site's address, switches, backup and audit log.

use askama::Template;
use axum::extract::Query;
use axum::response::Response;
use serde::Deserialize;

use crate::app::access::Action;
use crate::app::site::admin;
use crate::foundation::error::Result;
use crate::foundation::message::msg;
use crate::store::audit::AuditEntry;
use crate::store::settings::Settings;
use crate::web::forms::{Done, Form, Outcome};
use crate::web::viewer::Viewer;
use crate::web::{State, reply};

#[derive(Template)]
#[template(path = "staff/site.html")]
struct SitePage {
    v: Viewer,
    settings: Settings,
    anonymous_budget: i64,
    audit: Vec<AuditEntry>,
}

#[derive(Deserialize)]
pub struct AuditQuery {
    before: Option<i64>,
}

pub async fn show(app: State, v: Viewer, Query(query): Query<AuditQuery>) -> Result<Response> {
    let audit = admin::audit(&app, &v.actor, query.before).await?;
    let settings = admin::settings(&app).await?;
    reply::page(&SitePage { v, settings, anonymous_budget: app.options.anonymous_budget, audit })
}

/// This form needs no check for repeats, since a second backup does no harm.
pub async fn backup(app: State, v: Viewer) -> Result<Response> {
    reply::download(admin::backup(&app, &v.actor).await?)
}

/// A box that is not ticked is not sent.
fn ticks(settings: &Settings) -> [(&'static str, &'static str); 2] {
    let tick = |is_open| if is_open { "on" } else { "" };
    [("registration", tick(settings.is_registration_open)), ("practice", tick(settings.is_practice_open))]
}

pub async fn set_switches(app: State, v: Viewer, form: Form) -> Outcome {
    v.actor.require(Action::RunSite)?;
    let form = form.edit(&app, async { Ok(ticks(&admin::settings(&app).await?)) }).await?;
    let registration = Some(form.word("registration").is_some());
    let practice = Some(form.word("practice").is_some());
    admin::set_switches(&app, &v.actor, registration, practice).await?;
    Ok(Done::at("/staff/site").saying(msg!("switches-saved")))
}
