//! Grading a problem's uploads again, after a look at what that would change.

use std::sync::Arc;

use axum::extract::Path;

use crate::app::directing::rejudge::{self, Rejudged};
use crate::foundation::message::{Message, msg};
use crate::web::State;
use crate::web::forms::{Done, Form, Outcome, Question};
use crate::web::viewer::Viewer;

/// A broken checker fails on upload after upload, and a few of its complaints are enough to mend it by.
const MOST_FAULTS_QUOTED: usize = 3;

pub async fn rejudge(app: State, v: Viewer, Path(slug): Path<String>, form: Form) -> Outcome {
    let app = Arc::clone(&app);
    let question = Question::new(msg!("rejudge-question", slug = slug), msg!("rejudge"));
    if form.would_ask(&question) {
        let title = msg!("rejudge-previewing", slug = slug);
        let preview = |progress| async move {
            let preview = rejudge::run(&app, &v.actor, &slug, true, &progress).await?;
            Err(with_preview(question, &preview).into())
        };
        return form.run_as_job(title, preview);
    }

    let title = msg!("rejudge-running", slug = slug);
    let work = |progress| async move {
        let rejudged = rejudge::run(&app, &v.actor, &slug, false, &progress).await?;
        let done = Done::at(format!("/staff/problems/{slug}")).saying(rejudged.summary(&slug));
        Ok(done.with_warnings(faults(&rejudged)).with_warnings(rejudged.skipped))
    };
    form.run_as_job(title, work)
}

fn with_preview(question: Question, preview: &Rejudged) -> Question {
    let counts = msg!(
        "rejudge-preview",
        uploads = preview.uploads,
        verdicts = preview.verdicts.len(),
        ranks = preview.ranks.len()
    );
    question.detail(counts).with_warnings(faults(preview)).with_warnings(preview.skipped.clone())
}

/// How often a program failed, followed by the first few different complaints.
fn faults(rejudged: &Rejudged) -> Vec<Message> {
    if rejudged.faults.is_empty() {
        return Vec::new();
    }
    let mut messages = vec![msg!("rejudge-faults", failures = rejudged.faults.len())];
    for fault in &rejudged.faults {
        if messages.len() <= MOST_FAULTS_QUOTED && !messages.contains(fault) {
            messages.push(fault.clone());
        }
    }
    messages
}
