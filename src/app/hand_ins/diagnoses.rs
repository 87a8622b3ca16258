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
use crate::foundation::error::{Error, Result};
use crate::grading::AnswerKey;
use crate::problem::Effort;
use crate::store::submissions::Undiagnosed;
use crate::store::tests::Test;

/// A reader waits so long for hints, and is then shown what there is.
const PATIENCE: Duration = Duration::from_millis(900);
const PAUSE_WHEN_DONE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
enum Urgency {
    SomeoneWaits,
    Idle,
}

/// Until when a request that begins now may wait for hints.
pub(in crate::app) fn deadline() -> Instant {
    Instant::now() + PATIENCE
}

/// Never returns. The server runs it beside its requests.
pub async fn keep_diagnosing(app: &App) {
    loop {
        if let Err(error) = work_off_backlog(app, Urgency::Idle).await {
            tracing::error!(%error, "cannot work out a hint");
        }
        tokio::time::sleep(PAUSE_WHEN_DONE).await;
    }
}

/// For a page that lists or counts hints.
pub(in crate::app) async fn await_diagnoses(app: &App) {
    let catch_up = async {
        let _catching_up = app.turns.hints.lock().await;
        work_off_backlog(app, Urgency::SomeoneWaits).await
    };
    tokio::time::timeout_at(deadline(), catch_up).await.ok();
}

/// Past the deadline the work goes on, and a later reader finds its result.
pub(in crate::app) async fn await_diagnosis(app: &App, submission: Undiagnosed, deadline: Instant) {
    if Instant::now() < deadline {
        let app = app.clone();
        let work = tokio::spawn(async move { diagnose(&app, submission, Urgency::SomeoneWaits).await });
        tokio::time::timeout_at(deadline, work).await.ok();
    }
}

/// Idle work begins with the oldest, since whoever sent the newest may be waiting for it already.
async fn work_off_backlog(app: &App, urgency: Urgency) -> Result<()> {
    loop {
        let Some(submission) = app.store.read().await?.oldest_undiagnosed().await? else {
            return Ok(());
        };
        if let Err(error) = diagnose(app, submission, urgency).await {
            // A damaged upload must not stand in the way of all the others.
            app.store.write_together(move |db| Box::pin(db.set_diagnosis(submission, None, None))).await?;
            return Err(error);
        }
    }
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
    let explain = move || {
        let patterns = if submission.has_patterns { None } else { key.grade_with_patterns(&upload).patterns };
        let found = key.diagnose(&upload, Effort::Thorough).found();
        Ok((found.or_else(|| taught_hints::find(&shared, &taught, &input, &upload)), patterns))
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
        let own_key = Arc::clone(key);
        let outputs = run(app, urgency, move || Ok(own_key.mistake_outputs().to_vec())).await?;
        // A program that failed may have met a passing fault, so it gets another try after a restart.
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
