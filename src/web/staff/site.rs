//! The site's switches, and the audit log.

use askama::Template;
use axum::extract::{Form, Query};
use axum::response::Response;
use serde::Deserialize;

use crate::foundation::error::Result;
use crate::store::audit::AuditEntry;
use crate::store::settings::Settings;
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
pub struct View {
    before: Option<i64>,
}

pub async fn show(app: State, v: Viewer, Query(view): Query<View>) -> Result<Response> {
    let (audit, settings) =
        (app.services.site.audit(&v.actor, view.before).await?, app.services.site.settings().await?);
    reply::page(&SitePage { v, settings, anonymous_budget: app.options.anonymous_budget, audit })
}

/// A box that is not ticked is not sent.
#[derive(Deserialize)]
pub struct Ticked {
    registration: Option<String>,
    practice: Option<String>,
}

pub async fn set_switches(app: State, v: Viewer, Form(ticked): Form<Ticked>) -> Result<Response> {
    app.services
        .site
        .set_switches(&v.actor, Some(ticked.registration.is_some()), Some(ticked.practice.is_some()))
        .await?;
    reply::see_other("/staff/site")
}
