//! Works out the hints that were not made together with their verdict, and stores them.
//!
//! A hint is put off when it takes a long search, a setter's wrong programs or the taught hints, and where a
//! contest's feedback rule keeps it from the sender anyway.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::taught_hints;
use crate::app::App;
use crate::app::blobs::{self, BlobRef};
use crate::app::problems::answer_keys;
use crate::app::runtime::idle;
use crate::app::runtime::jobs::{Job, Running};
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::ids::SubmissionId;
use crate::grading::AnswerKey;
use crate::problem::Effort;
use crate::store::submissions::Undiagnosed;
use crate::store::tests::Test;

/// A reader waits so long for hints, and is then shown what there is.
const PATIENCE: Duration = Duration::from_millis(900);

#[derive(Clone, Copy)]
enum Urgency {
    SomeoneWaits,
    Idle,
}

/// Until when a request that begins now may wait for hints.
pub(in crate::app) fn deadline() -> Instant {
    Instant::now() + PATIENCE
}

pub(in crate::app) async fn work_off_while_idle(app: App) -> Result<()> {
    work_off_backlog(&app, None, Urgency::Idle).await
}

/// For a page that lists or counts hints.
pub(in crate::app) async fn await_diagnoses(app: &App) {
    tokio::time::timeout_at(deadline(), work_off_backlog(app, None, Urgency::SomeoneWaits)).await.ok();
}

/// For a hint that was just taught, which may fit any upload to its problem.
pub(super) async fn await_all_of(app: &App, slug: &str) -> Result<()> {
    work_off_backlog(app, Some(slug), Urgency::SomeoneWaits).await
}

pub(super) async fn await_diagnosis(app: &App, submission: Undiagnosed, deadline: Instant) {
    if Instant::now() < deadline {
        start(app, submission, Urgency::SomeoneWaits).wait(Some(deadline)).await;
    }
}

/// It begins with the oldest, since whoever sent the newest may be waiting for it already.
async fn work_off_backlog(app: &App, slug: Option<&str>, urgency: Urgency) -> Result<()> {
    let mut last = SubmissionId::default();
    loop {
        let Some(submission) = app.store.read().await?.next_undiagnosed(last, slug).await? else { return Ok(()) };
        start(app, submission, urgency).wait(None).await;
        last = submission.id;
    }
}

fn start(app: &App, submission: Undiagnosed, urgency: Urgency) -> Running {
    let shared = app.clone();
    app.jobs.start(Job::Hint(submission.id), async move {
        let outcome = diagnose(&shared, submission, urgency).await;
        // After a passing fault it stays in the backlog. A damaged upload would fail again each time.
        if outcome.as_ref().is_err_and(|error| error.kind != Kind::Unavailable) {
            shared.store.write_together(move |db| Box::pin(db.set_diagnosis(submission, None, None))).await?;
        }
        outcome
    })
}

async fn diagnose(app: &App, submission: Undiagnosed, urgency: Urgency) -> Result<()> {
    let test = app.store.test_at(submission.revision_id).await?;
    let key = answer_keys::get(app, &test, submission.dataset_id).await?;
    run_mistakes_once(app, &key, &test, submission, urgency).await?;
    let _space = app.memory.for_reading(submission.upload_size).await;
    let upload = blobs::unpacked(app, BlobRef::Blob(submission.upload_id)).await?;
    let taught = taught_hints::of_problem(app, &test.slug).await?;
    // A key lacks its input where grading does not read it.
    let input = if taught.is_empty() {
        Vec::new()
    } else {
        blobs::unpacked(app, BlobRef::InputOf(submission.dataset_id)).await?
    };
    let shared = app.clone();
    let consulted = Arc::clone(&taught);
    let part = test.scoring.after.clone();
    let explain = move || {
        let patterns = if submission.has_patterns { None } else { key.grade_with_patterns(&upload).patterns };
        let found = key.diagnose(&upload, Effort::Thorough).found();
        Ok((found.or_else(|| taught_hints::find(&shared, &taught, part.as_deref(), &input, &upload)), patterns))
    };
    let (mistake, patterns) = run(app, urgency, explain).await?;
    let slug = test.slug.clone();
    let store = app.store.write_together(move |db| {
        Box::pin(async move {
            // If a hint was taught or taken back meanwhile, the upload stays in the backlog.
            if db.taught_hints(Some(&slug)).await? == *consulted {
                db.set_diagnosis(submission, mistake, patterns).await?;
            }
            Ok(())
        })
    });
    store.await
}

/// What the wrong programs print is stored with the input, so they run once however many answer it.
async fn run_mistakes_once(
    app: &App,
    key: &Arc<AnswerKey>,
    test: &Test,
    submission: Undiagnosed,
    urgency: Urgency,
) -> Result<()> {
    let Some(version_id) = test.version_id else {
        return Ok(());
    };
    let dataset_id = submission.dataset_id;
    let find_or_run = async {
        if let Some(stored) = app.store.read().await?.mistake_outputs(dataset_id, version_id).await? {
            return Ok(stored);
        }
        let run_all = |urgency| {
            let key = Arc::clone(key);
            run(app, urgency, move || Ok(key.run_mistakes()))
        };
        let mut outputs = run_all(urgency).await?;
        // On a busy machine a program can pass its limit of wall time, which is no fault of its own.
        if outputs.len() < key.problem.mistakes.len() {
            outputs = run_all(Urgency::SomeoneWaits).await?;
        }
        // One that has failed twice gets another try after a restart.
        if outputs.len() == key.problem.mistakes.len() {
            let all = outputs.clone();
            app.store.write_together(move |db| Box::pin(db.put_mistake_outputs(dataset_id, version_id, all))).await?;
        }
        Ok::<_, Error>(outputs)
    };
    let outputs = app.caches.mistake_outputs.get_or_insert_async(&(dataset_id, version_id), find_or_run).await?;
    key.remember_mistake_outputs(outputs);
    Ok(())
}

async fn run<T: Send + 'static>(
    app: &App,
    urgency: Urgency,
    job: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    match urgency {
        Urgency::SomeoneWaits => app.pools.helping.run(job).await,
        Urgency::Idle => idle::run(job).await,
    }
}
