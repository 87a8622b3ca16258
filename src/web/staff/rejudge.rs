//! Grading a problem's uploads again, after a look at what that would change.

use std::sync::Arc;

use axum::extract::Path;

use crate::app::directing::rejudge::{self, Rejudged};
use crate::app::problems::keepers;
use crate::foundation::message::{Message, msg};
use crate::web::State;
use crate::web::forms::{Done, Form, Outcome, Question};
use crate::web::viewer::Viewer;

/// A broken checker fails on upload after upload, and a few of its complaints are enough to mend it by.
const MOST_FAULTS_QUOTED: usize = 3;
/// Of verdicts, and of ranks.
const MOST_LISTED: usize = 200;

pub async fn rejudge(app: State, v: Viewer, Path(slug): Path<String>, form: Form) -> Outcome {
    keepers::problem(&app, &v.actor, &slug).await?;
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
    let verdicts = preview.verdicts.iter().map(|change| {
        let who = change.login.as_ref().map_or_else(|| msg!("rejudge-visitor"), |login| login.as_str().into());
        let line = msg!("rejudge-verdict", test = change.test).with_message("who", who);
        line.with_message("before", change.before.title()).with_message("after", change.after.title())
    });
    let ranks = preview.ranks.iter().map(|change| {
        msg!("rejudge-rank", who = change.login, contest = change.contest, before = change.before, after = change.after)
    });
    let mut changes: Vec<_> = verdicts.take(MOST_LISTED).chain(ranks.take(MOST_LISTED)).collect();
    let left_out = preview.change_count() - changes.len();
    changes.extend((left_out > 0).then(|| msg!("rejudge-more", count = left_out)));
    question.detail(counts).listing(changes).with_warnings(faults(preview)).with_warnings(preview.skipped.clone())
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
