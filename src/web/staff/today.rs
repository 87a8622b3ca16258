//! The first page of teachers and staff.

use askama::Template;
use axum::response::Response;

use super::site;
use crate::app::groups::today::{self, Today};
use crate::app::site::{admin, storage};
use crate::foundation::error::Result;
use crate::foundation::message::Message;
use crate::store::first_steps::FirstSteps;
use crate::web::viewer::Viewer;
use crate::web::{State, reply};

#[derive(Template)]
#[template(path = "staff/today.html")]
struct TodayPage {
    v: Viewer,
    today: Today,
    first_steps: Option<FirstSteps>,
    warnings: Vec<Message>,
}

pub async fn show(app: State, v: Viewer) -> Result<Response> {
    let today = today::today(&app, &v.actor).await?;
    let mut page = TodayPage { v, today, first_steps: None, warnings: Vec::new() };
    if page.v.actor.is_staff() {
        page.first_steps = admin::first_steps(&app, &page.v.actor).await?;
        page.warnings = site::warnings(&app, &storage::look(&app, &page.v.actor).await?);
    }
    reply::page(&page)
}
