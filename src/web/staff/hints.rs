//! The page on which hints are taught.

use std::sync::Arc;

use askama::Template;
use axum::extract::Path;
use axum::response::Response;

use crate::app::hand_ins::hint_desk::{self, CommonOutput, LARGEST_PROGRAM, WrongProgram, hint_from};
use crate::app::problems::catalog::{self, Known};
use crate::foundation::error::{Error, InField, Result};
use crate::foundation::ids::TaughtHintId;
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::problem::Hint;
use crate::store::taught_hints::TaughtHint;
use crate::web::forms::{Done, Form, Outcome, Post, Question};
use crate::web::viewer::Viewer;
use crate::web::{State, reply};

const PAGE: &str = "/staff/hints";

#[derive(Template)]
#[template(path = "staff/hints.html")]
struct HintsPage {
    v: Viewer,
    outputs: Vec<CommonOutput>,
    taught: Vec<TaughtHint>,
    problems: Vec<Known>,
}

pub async fn show(app: State, v: Viewer) -> Result<Response> {
    let outputs = hint_desk::common_outputs(&app, &v.actor).await?;
    let taught = hint_desk::taught(&app, &v.actor).await?;
    let problems = catalog::known(&app, &v.actor, v.language).await?;
    reply::page(&HintsPage { v, outputs, taught, problems })
}

pub async fn teach(app: State, v: Viewer, Path(public_id): Path<String>, form: Form) -> Outcome {
    let hint = typed_hint(&form)?;
    let done = |count: usize| Done::at(PAGE).saying(msg!("taught-saved")).saying(msg!("taught-reached", count = count));
    if form.word("program").is_none() {
        return Ok(done(hint_desk::teach(&app, &v.actor, &public_id, hint).await?));
    }
    let app = Arc::clone(&app);
    let work =
        move |_| async move { Ok(done(hint_desk::teach_by_its_program(&app, &v.actor, &public_id, hint).await?)) };
    form.run_as_job(msg!("taught-program-trying"), work)
}

pub async fn change(app: State, v: Viewer, Path(id): Path<TaughtHintId>, form: Form) -> Outcome {
    let stored = async { Ok(words_of(&hint_desk::taught_hint(&app, &v.actor, id).await?.hint)) };
    if form.word("delete").is_some() {
        let form = form.edit_as_shown(&app, stored).await?;
        form.confirm(Question::new(msg!("taught-delete-question"), msg!("taught-delete")))?;
        hint_desk::change(&app, &v.actor, id, None).await?;
        return Ok(Done::at(PAGE).saying(msg!("taught-deleted")));
    }
    let form = form.edit(&app, stored).await?;
    hint_desk::change(&app, &v.actor, id, Some(typed_hint(&form)?)).await?;
    Ok(Done::at(PAGE).saying(msg!("taught-saved")))
}

pub async fn add_program(app: State, v: Viewer, post: Post) -> Outcome {
    let form = post.with_files(LARGEST_PROGRAM, 1).await?;
    let hint = typed_hint(&form)?;
    let file = form.file("program").ok_or_else(|| Error::invalid(msg!("taught-choose-program")));
    let mut file = file.in_field("program")?;
    let program = WrongProgram {
        slug: form.text("problem").to_owned(),
        file_name: file.file_name.clone().unwrap_or_default(),
        source: file.bytes()?,
    };
    let app = Arc::clone(&app);
    let work = |_| async move {
        let test = hint_desk::add_program(&app, &v.actor, program, hint, v.is_at_server()).await?;
        Ok(Done::at(PAGE).saying(msg!("taught-program-added", test = test)))
    };
    form.run_as_job(msg!("taught-program-trying"), work)
}

fn typed_hint(form: &Form) -> Result<Hint> {
    hint_from(|language: Language| form.text(language.tag()))
}

fn words_of(hint: &Hint) -> [(&'static str, String); 3] {
    Language::ALL.map(|language| (language.tag(), hint.written_in(language).to_owned()))
}
