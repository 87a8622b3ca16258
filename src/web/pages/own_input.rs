//! "Try your own input": the reference answer to an input that a contestant typed, and the verdict on their own.

use askama::Template;
use axum::extract::Path;

use crate::app::problems::catalog;
use crate::app::problems::own_input::{self, LARGEST_OWN_INPUT, OwnInput};
use crate::foundation::language::Language;
use crate::web::forms::{Done, Outcome, Post};
use crate::web::viewer::Viewer;
use crate::web::{State, reply};

struct Trial {
    slug: String,
    /// The problem's title in each of [`Language::ALL`], since the reader may switch.
    titles: Vec<String>,
    input: String,
    output: String,
    tried: OwnInput,
}

#[derive(Template)]
#[template(path = "own_input.html")]
struct OwnInputPage<'a> {
    v: &'a Viewer,
    title: &'a str,
    trial: &'a Trial,
}

pub async fn try_out(app: State, v: Viewer, Path(slug): Path<String>, post: Post) -> Outcome {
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
    let tried = own_input::try_out(&app, &v.actor, &slug, input.clone(), output.clone()).await?;
    let trial = Trial { slug, titles, input, output, tried };
    Ok(Done::page(move |v| reply::page(&OwnInputPage { v, title: &trial.titles[v.language as usize], trial: &trial })))
}
