//! Hiding, showing and deleting a problem.

use axum::extract::Path;

use crate::app::problems::life::{self, Removal};
use crate::foundation::message::msg;
use crate::web::State;
use crate::web::forms::{Done, Form, Outcome, Question};
use crate::web::viewer::Viewer;

pub async fn hide(app: State, v: Viewer, Path(slug): Path<String>, _form: Form) -> Outcome {
    let done = life::hide(&app, &v.actor, &slug).await?;
    Ok(Done::at(format!("/staff/problems/{slug}")).saying(done))
}

pub async fn show(app: State, v: Viewer, Path(slug): Path<String>, form: Form) -> Outcome {
    if life::is_awaited(&app, &v.actor, &slug).await? {
        let question = Question::new(msg!("problem-show-question", slug = slug), msg!("problem-show"));
        form.confirm(question.detail(msg!("problem-show-awaited")))?;
    }
    let done = life::show(&app, &v.actor, &slug).await?;
    Ok(Done::at(format!("/staff/problems/{slug}")).saying(done))
}

pub async fn delete(app: State, v: Viewer, Path(slug): Path<String>, form: Form) -> Outcome {
    match life::planned_removal(&app, &v.actor, &slug).await? {
        Removal::Archive => {
            let question = Question::new(msg!("problem-archive-question", slug = slug), msg!("problem-archive"));
            form.confirm(question.detail(msg!("problem-archive-about")))?;
        }
        Removal::Delete { uploads: 0 } => {
            let question = Question::new(msg!("problem-delete-question", slug = slug), msg!("problem-delete"));
            form.confirm(question.detail(msg!("problem-delete-about", count = 0)))?;
        }
        // Typing the name is the yes.
        Removal::Delete { .. } => {}
    }
    let done = life::remove(&app, &v.actor, &slug, &form.word("name").unwrap_or_default()).await?;
    Ok(Done::at("/staff/problems").saying(done))
}
