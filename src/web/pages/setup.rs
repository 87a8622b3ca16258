//! The page behind the link that `serve` prints while there is no admin.

use askama::Template;
use axum::extract::Path;
use axum::response::Response;

use crate::app::accounts::first_admin;
use crate::foundation::error::Result;
use crate::web::forms::{Done, Form, Outcome};
use crate::web::viewer::Viewer;
use crate::web::{State, cookies, reply};

#[derive(Template)]
#[template(path = "setup.html")]
struct SetupPage {
    v: Viewer,
}

pub async fn show(app: State, v: Viewer, Path(code): Path<String>) -> Result<Response> {
    // This is where Back, or a second click on the link, leads the new admin.
    if v.actor.is_admin() {
        return reply::see_other("/staff");
    }
    first_admin::require_invitation(&app, &code).await?;
    reply::page(&SetupPage { v })
}

pub async fn make_admin(app: State, v: Viewer, Path(code): Path<String>, form: Form) -> Outcome {
    app.limits.count_login(&v)?;
    let password = form.text("password").into();
    let session = first_admin::create(&app, &code, form.text("login"), form.text("name"), password).await?;
    Ok(Done::at("/staff").with_cookie(cookies::start_session(&app, &session)))
}
