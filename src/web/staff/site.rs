//! The site's address, switches, backups, certificate and audit log.

use std::sync::Arc;

use askama::Template;
use axum::extract::Query;
use axum::response::Response;
use serde::Deserialize;

use crate::app::access::Action;
use crate::app::site::admin;
use crate::app::site::storage::{self, Storage};
use crate::foundation::error::Result;
use crate::foundation::message::{Message, msg};
use crate::store::audit::AuditEntry;
use crate::store::settings::Settings;
use crate::web::forms::{Done, Form, Outcome};
use crate::web::tls::Tls;
use crate::web::viewer::Viewer;
use crate::web::{Server, State, reply};

#[derive(Template)]
#[template(path = "staff/site.html")]
struct SitePage {
    v: Viewer,
    settings: Settings,
    anonymous_budget: i64,
    storage: Storage,
    tls: Option<Arc<Tls>>,
    warnings: Vec<Message>,
    audit: Vec<AuditEntry>,
}

#[derive(Deserialize)]
pub struct AuditQuery {
    before: Option<i64>,
}

pub async fn show(app: State, v: Viewer, Query(query): Query<AuditQuery>) -> Result<Response> {
    let audit = admin::audit(&app, &v.actor, query.before).await?;
    let settings = admin::settings(&app).await?;
    let storage = storage::look(&app, &v.actor).await?;
    let warnings = warnings(&app, &storage);
    let (anonymous_budget, tls) = (app.options.anonymous_budget, app.options.tls.clone());
    reply::page(&SitePage { v, settings, anonymous_budget, storage, tls, warnings, audit })
}

/// What will soon stop the site, or lose its data.
pub(super) fn warnings(app: &Server, storage: &Storage) -> Vec<Message> {
    let of_certificate = app.options.tls.iter().flat_map(|tls| tls.warnings(app.now()));
    of_certificate.chain(storage.warnings()).collect()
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
    // A box that was left as it stood is no choice to open the site to the internet.
    let was_open = admin::settings(&app).await?.is_practice_open;
    let practice = Some(form.word("practice").is_some()).filter(|&is_open| is_open != was_open);
    admin::set_switches(&app, &v.actor, registration, practice).await?;
    Ok(Done::at("/staff/site").saying(msg!("switches-saved")))
}
