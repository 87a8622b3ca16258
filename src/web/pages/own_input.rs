//! "Try your own input": the reference answer to an input that a contestant typed, and the verdict on their own.

use askama::Template;
use axum::extract::Path;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

use crate::app::problems::catalog;
use crate::app::problems::own_input::{self, LARGEST_OWN_INPUT, OwnInput};
use crate::foundation::error::Result;
use crate::foundation::language::Language;
use crate::foundation::message::Message;
use crate::web::forms::{Done, Post, Stop};
use crate::web::viewer::Viewer;
use crate::web::{State, failure, reply};

struct Trial {
    slug: String,
    /// The problem's title in each of [`Language::ALL`], since the reader may switch.
    titles: Vec<String>,
    input: String,
    output: String,
    outcome: Result<OwnInput, Message>,
}

#[derive(Template)]
#[template(path = "own_input.html")]
struct OwnInputPage<'a> {
    v: &'a Viewer,
    title: &'a str,
    trial: &'a Trial,
}

impl Trial {
    fn page(&self, v: &Viewer, status: StatusCode) -> Result<Response> {
        reply::page_as(status, &OwnInputPage { v, title: &self.titles[v.language as usize], trial: self })
    }
}

pub async fn try_out(app: State, mut v: Viewer, Path(slug): Path<String>, post: Post) -> Result<Response, Stop> {
    app.limits.count(&v)?;
    let mut titles = Vec::new();
    for language in Language::ALL {
        titles.push(catalog::open_problem(&app, &v.actor, &slug, language).await?.title);
    }
    // An invalid input comes back whole in its form, so that it can be mended.
    let form = post.with_long_text(2 * LARGEST_OWN_INPUT).with_files(LARGEST_OWN_INPUT, 2).await?;
    let mut parts = form.take_uploads();
    let input = parts.text("input", LARGEST_OWN_INPUT)?;
    let output = parts.text("output", LARGEST_OWN_INPUT)?;
    let tried = own_input::try_out(&app, &v.actor, &slug, input.clone(), output.clone()).await;

    if form.is_from_script() {
        let (status, outcome) = match tried {
            Ok(tried) => (StatusCode::OK, Ok(tried)),
            Err(error) => failure::refusal(error).map(|(status, message)| (status, Err(message)))?,
        };
        v.url = format!("/problems/{slug}");
        return Ok(Trial { slug, titles, input, output, outcome }.page(&v, status)?);
    }
    let trial = Trial { slug, titles, input, output, outcome: Ok(tried?) };
    Ok(Done::page(move |v| trial.page(v, StatusCode::OK)).into_response())
}
