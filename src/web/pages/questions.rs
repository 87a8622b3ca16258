//! A contestant's questions, and the form to ask one.

use askama::Template;
use axum::extract::{Path, Query};
use axum::response::Response;
use serde::Deserialize;

use crate::app::rounds::view::{self, ContestView};
use crate::app::rounds::{bar, questions};
use crate::contest::questions::{LONGEST_QUESTION, MOST_IN_A_PERIOD, PERIOD_MINUTES};
use crate::foundation::error::Result;
use crate::foundation::message::msg;
use crate::store::questions::Question;
use crate::web::forms::{Done, Form, Outcome};
use crate::web::viewer::Viewer;
use crate::web::{State, reply};

#[derive(Deserialize)]
pub struct About {
    /// The problem whose page the contestant came from.
    #[serde(default)]
    problem: String,
}

#[derive(Template)]
#[template(path = "contest/questions.html")]
struct QuestionsPage {
    v: Viewer,
    view: ContestView,
    questions: Vec<Question>,
    /// The slug and the title of each problem that the contestant may read.
    problems: Vec<(String, String)>,
    about: About,
}

pub async fn show(app: State, v: Viewer, Path(slug): Path<String>, Query(about): Query<About>) -> Result<Response> {
    let view = bar::view_with_bar(&app, &v.actor, &slug).await?;
    view.require_entry(&v.actor)?;
    let questions = questions::seen_by(&app, &v.actor, &view).await?;
    let mut problems = Vec::new();
    if view.require_reader(&v.actor).is_ok() {
        let titles = view::problem_titles(&app, &v.actor, &view, v.language).await?;
        problems.extend(view.rules().problems.iter().cloned().zip(titles).filter(|(slug, _)| !view.is_to_come(slug)));
    }
    reply::page(&QuestionsPage { v, view, questions, problems, about })
}

pub async fn ask(app: State, v: Viewer, Path(slug): Path<String>, form: Form) -> Outcome {
    let view = view::open(&app, &v.actor, &slug).await?;
    questions::ask(&app, &v.actor, &view, form.word("problem").as_deref(), form.text("text")).await?;
    Ok(Done::at(format!("/contests/{slug}/questions")).saying(msg!("question-sent")))
}
