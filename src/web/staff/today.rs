//! The first page of teachers and staff.

use askama::Template;
use axum::response::Response;

use crate::app::groups::today::{self, Today};
use crate::app::site::admin;
use crate::foundation::error::Result;
use crate::store::first_steps::FirstSteps;
use crate::web::viewer::Viewer;
use crate::web::{State, reply};

#[derive(Template)]
#[template(path = "staff/today.html")]
struct TodayPage {
    v: Viewer,
    today: Today,
    first_steps: Option<FirstSteps>,
}

pub async fn show(app: State, v: Viewer) -> Result<Response> {
    let today = today::today(&app, &v.actor).await?;
    let first_steps = if v.actor.is_staff() { admin::first_steps(&app, &v.actor).await? } else { None };
    reply::page(&TodayPage { v, today, first_steps })
}
