//! What gets a new site its first problems: the course, and leave to run programs where there is no sandbox.

use std::sync::Arc;

use super::import::DeliveryPage;
use super::writing::saver;
use crate::app::problems::{course, keepers};
use crate::foundation::error::Error;
use crate::foundation::message::msg;
use crate::web::forms::{Done, Form, Outcome, Question};
use crate::web::viewer::Viewer;
use crate::web::{State, reply};

pub async fn add(app: State, v: Viewer, form: Form) -> Outcome {
    if !keepers::takes_programs(keepers::confinement(&app).await?, &v.actor, v.is_at_server()) {
        return Err(Error::forbidden(msg!("programs-need-sandbox")).into());
    }
    let app = Arc::clone(&app);
    let work = |progress| async move {
        let delivery = course::add(&app, &saver(&app, &v), &progress).await?;
        if delivery.refused.is_empty() {
            return Ok(Done::at("/staff/problems").saying(msg!("course-added")));
        }
        Ok(Done::page(move |v| reply::page(&DeliveryPage { v, delivery: &delivery })))
    };
    form.run_as_job(msg!("course-adding"), work)
}

pub async fn allow_unconfined(app: State, v: Viewer, form: Form) -> Outcome {
    keepers::require_may_waive(&v.actor, v.is_at_server())?;
    form.confirm(Question::new(msg!("unconfined-question"), msg!("unconfined-yes")).detail(msg!("unconfined-detail")))?;
    keepers::waive_confinement(&app, &v.actor, v.is_at_server()).await?;
    Ok(Done::at("/staff/problems").saying(msg!("unconfined-done")))
}
