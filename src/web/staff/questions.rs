//! The page on which a round's questions are answered.

use askama::Template;
use axum::extract::{Path, Query};
use axum::response::Response;
use serde::Deserialize;

use crate::app::rounds::bar;
use crate::app::rounds::questions::{self, Reply};
use crate::app::rounds::view::{self, ContestView};
use crate::contest::questions::stock_replies;
use crate::foundation::error::Result;
use crate::foundation::ids::QuestionId;
use crate::foundation::message::{Message, msg};
use crate::store::questions::Question;
use crate::web::forms::{Done, Form, Outcome};
use crate::web::viewer::Viewer;
use crate::web::{State, reply};

#[derive(Deserialize)]
pub struct Paging {
    #[serde(default)]
    page: u32,
}

#[derive(Template)]
#[template(path = "staff/room/questions.html")]
struct QuestionsPage {
    v: Viewer,
    view: ContestView,
    questions: Vec<Question>,
    stock: [(&'static str, Message); 5],
    page: u32,
}

pub async fn list(app: State, v: Viewer, Path(slug): Path<String>, Query(paging): Query<Paging>) -> Result<Response> {
    let view = bar::view_with_bar(&app, &v.actor, &slug).await?;
    let questions = questions::page(&app, &v.actor, &view, paging.page).await?;
    reply::page(&QuestionsPage { v, view, questions, stock: stock_replies(), page: paging.page })
}

pub async fn answer(
    app: State,
    v: Viewer,
    Path((slug, question_id)): Path<(String, QuestionId)>,
    form: Form,
) -> Outcome {
    let view = view::open(&app, &v.actor, &slug).await?;
    let stored = async { Ok(answer_of(&questions::one(&app, &v.actor, &view, question_id).await?)) };
    let form = form.edit_as_shown(&app, stored).await?;
    let is_for_all = form.word("all").is_some();
    let reply = Reply { question_id, stock: form.word("stock"), text: form.text("text").to_owned(), is_for_all };
    let question = questions::answer(&app, &v.actor, &view, reply).await?;
    let done =
        if is_for_all { msg!("question-answered-all") } else { msg!("question-answered", login = question.login) };
    Ok(Done::at(format!("/staff/contests/{slug}/questions")).saying(done))
}

/// For the template. A stock reply has its own button, and what was typed follows it.
fn typed_in(question: &Question) -> &str {
    question.answer.as_ref().and_then(|answer| answer.argument("text")).unwrap_or_default()
}

fn answer_of(question: &Question) -> [(&'static str, String); 2] {
    let text = question.answer.as_ref().map(Message::to_string).unwrap_or_default();
    [("text", text), ("all", question.is_for_all.to_string())]
}
