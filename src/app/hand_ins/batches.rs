//! Many tests at once: all their inputs as one zip, and a zip or several files of answers.

use std::collections::HashMap;

use super::answer_files::AnswerFiles;
use super::grader::Receipt;
use super::practice::{self, spend_anonymously};
use super::{batch_sending, results, uploads};
use crate::app::App;
use crate::app::access::{self, Actor};
use crate::app::problems::{answer_keys, catalog};
use crate::app::rounds::test_states;
use crate::app::runtime::upload::Upload;
use crate::formats::answers::{SentFile, TestNames, attempt_number};
use crate::foundation::error::{Error, Result};
use crate::foundation::language::Language;
use crate::foundation::message::{Message, msg};
use crate::foundation::{ids, text};
use crate::grading::{Reason, Rejection, Report};
use crate::store::attempts::Attempt;
use crate::store::batches::{Batch, BatchFile};
use crate::store::tests::Test;

/// Where the answers go.
pub enum Destination {
    Practice { anonymous_budget: i64 },
    Contest { slug: String, source: Option<Box<Upload>> },
}

impl Destination {
    /// How many bytes uploads without an account may take up in all. A contest has no such uploads.
    fn anonymous_budget(&self) -> Option<i64> {
        match self {
            Self::Practice { anonymous_budget } => Some(*anonymous_budget),
            Self::Contest { .. } => None,
        }
    }

    fn is_practice(&self) -> bool {
        matches!(self, Self::Practice { .. })
    }
}

/// A test that a file can go to.
pub(in crate::app) struct Target {
    pub test: Test,
    /// In a contest, the sender's latest attempt at it.
    attempt: Option<Attempt>,
    /// Its file can only be sent together with those for the other such tests.
    pub is_joined: bool,
}

impl Target {
    /// The attempt that a file of this name is for.
    pub fn attempt_for(&self, path: &str) -> Result<&Attempt> {
        let attempt = self.attempt.as_ref().ok_or_else(|| Error::conflict(msg!("no-attempt")))?;
        // It answers another input, so grading it could only cost a penalty.
        if attempt.is_personal && attempt_number(path).is_some_and(|number| number < attempt.number) {
            return Err(Error::conflict(msg!("file-earlier")));
        }
        Ok(attempt)
    }
}

pub enum Sent {
    /// The id of the submission.
    One(String),
    /// The id of the batch.
    Several(String),
}

/// A single file goes to the `chosen` test whatever its name. Several are sorted by what they are, and
/// then by their names.
pub async fn submit_files(
    app: &App,
    actor: &Actor,
    slug: &str,
    chosen: Option<&str>,
    uploads: Vec<Upload>,
    mut to: Destination,
) -> Result<Sent> {
    let _order = if to.is_practice() { None } else { Some(uploads::take_turn(app, actor.account()?.id).await) };
    let mut answer_files = app.pools.grading.run(|| AnswerFiles::open(uploads)).await?;
    let targets = targets(app, actor, slug, &to).await?;
    let paths = answer_files.paths();
    if let (Some(test), Some(budget), 0..=1) = (chosen, to.anonymous_budget(), paths.len()) {
        let receipt = practice::submit(app, actor, slug, test, answer_files.into_whole()?, budget).await?;
        return Ok(Sent::One(receipt.public_id));
    }

    if chosen.is_none() && paths == [""] {
        return Err(Error::invalid(msg!("answer-has-no-name")));
    }
    let names: Vec<_> = targets.iter().map(|target| target.test.name.as_str()).collect();
    let test_names = TestNames::new(slug, &names);
    let chosen = names.iter().position(|&name| Some(name) == chosen);
    let mut sent = Vec::new();
    for (index, path) in paths.iter().enumerate() {
        // Source code and documents are known as such by any test.
        let likeliest = test_names.find(path).ok().or(chosen).unwrap_or(0);
        let mut stray = None;
        if let Some(target) = targets.get(likeliest) {
            (stray, answer_files) = screen_file(app, answer_files, index, target, &to).await?;
        }
        sent.push(SentFile { path, stray });
    }
    let matches = test_names.match_files(&sent, chosen);
    if matches.iter().all(Result::is_err) && paths.iter().all(|path| test_names.find(path).is_err()) {
        let found = text::list(paths.iter().map(|path| text::quote(path)));
        return Err(Error::invalid(msg!("no-file-matched", found = found, known = text::list(&names))));
    }

    let mut in_sending;
    (in_sending, answer_files) =
        batch_sending::submit_sending(app, actor, answer_files, &targets, &matches, &mut to).await?;
    let has_one_verdict = !in_sending.is_empty();
    let mut files = Vec::new();
    let mut first_refusal = None;
    for (index, (path, matched)) in paths.iter().zip(matches).enumerate() {
        let name = text::quote(path);
        let target = match matched {
            Ok(test) => &targets[test],
            Err(why) => {
                files.push(BatchFile { name, test: None, outcome: Err(why) });
                continue;
            }
        };
        if let Some(public_id) = in_sending.remove(&index) {
            files.push(BatchFile { name, test: Some(target.test.name.clone()), outcome: Ok(public_id) });
            continue;
        }
        let taken;
        (taken, answer_files) = take_file(app, answer_files, index, &to).await?;
        // Each file stands alone, so one that fails hides nothing about those that were kept.
        let sent = async { submit_file(app, actor, slug, target, path, taken?, &mut to).await };
        let outcome = sent.await.map(|receipt| receipt.public_id).map_err(|error| {
            first_refusal.get_or_insert_with(|| error.clone());
            if error.is_fault() { msg!("try-again") } else { error.message }
        });
        files.push(BatchFile { name, test: Some(target.test.name.clone()), outcome });
    }
    // With nothing kept there is nothing to come back to, and the first refusal says why.
    if let Some(refusal) = first_refusal.filter(|_| files.iter().all(|file| file.outcome.is_err())) {
        return Err(refusal);
    }
    let budget = to.anonymous_budget();
    let contest = if let Destination::Contest { slug, .. } = to { Some(slug) } else { None };
    keep_batch(app, actor, Batch { slug: slug.to_owned(), contest, files, has_one_verdict }, budget)
        .await
        .map(Sent::Several)
}

async fn targets(app: &App, actor: &Actor, slug: &str, to: &Destination) -> Result<Vec<Target>> {
    if let Destination::Contest { slug: contest, .. } = to {
        let states = test_states::to_play(app, actor, contest, slug).await?;
        return Ok(states
            .into_iter()
            .map(|state| Target { test: state.test, attempt: state.last_attempt, is_joined: state.is_joined })
            .collect());
    }
    let listing = catalog::listing(app, actor, slug, Language::English).await?;

    Ok(listing.tests.iter().cloned().map(|test| Target { test, attempt: None, is_joined: false }).collect())
}

/// Unpacks one file on a worker, and hands the request back even if that file cannot be read.
pub(in crate::app) async fn take_file(
    app: &App,
    mut answer_files: AnswerFiles,
    index: usize,
    to: &Destination,
) -> Result<(Result<Upload>, AnswerFiles)> {
    let _space = app.memory.for_upload(answer_files.size_of(index), to.is_practice()).await;
    let spool = app.spool.receive(u64::MAX, 0);
    app.pools.grading.run(move || Ok((answer_files.take(index, spool), answer_files))).await
}

/// Says why a file is not an answer, if it is not. A file that cannot be screened passes, so that the
/// cause is reported when it is graded.
async fn screen_file(
    app: &App,
    answer_files: AnswerFiles,
    index: usize,
    Target { test, attempt, .. }: &Target,
    to: &Destination,
) -> Result<(Option<Message>, AnswerFiles)> {
    let (taken, answer_files) = take_file(app, answer_files, index, to).await?;
    let screening = async {
        let mut upload = taken?;
        let _space = app.memory.for_upload(upload.weight()?, to.is_practice()).await;
        let dataset_id = attempt.as_ref().map_or(test.dataset_id, |attempt| attempt.dataset_id);
        let key = answer_keys::get(app, test, dataset_id).await?;
        app.pools.grading.run(move || Ok(key.rejection(&upload.answer()?))).await
    };
    let rejection = screening.await.unwrap_or_default();
    Ok((rejection.map(why_set_aside), answer_files))
}

async fn submit_file(
    app: &App,
    actor: &Actor,
    slug: &str,
    target: &Target,
    path: &str,
    upload: Upload,
    to: &mut Destination,
) -> Result<Receipt> {
    let source = match to {
        Destination::Practice { anonymous_budget } => {
            return practice::submit(app, actor, slug, &target.test.name, upload, *anonymous_budget).await;
        }
        Destination::Contest { source, .. } => source,
    };
    let attempt = target.attempt_for(path)?;
    let source = source.as_mut().map(|source| source.copy(app.spool.receive(u64::MAX, 0))).transpose()?;
    uploads::submit_while_locked(app, actor, &attempt.public_id, upload, source).await
}

async fn keep_batch(app: &App, actor: &Actor, batch: Batch, anonymous_budget: Option<i64>) -> Result<String> {
    let (public_id, user_id) = (ids::unguessable(), actor.user_id());
    let now = app.clock.now();
    let size = serde_json::to_vec(&batch).map_err(Error::internal)?.len() as i64;
    app.store
        .write_together(move |db| {
            Box::pin(async move {
                if let Some(budget) = anonymous_budget.filter(|_| user_id.is_none()) {
                    spend_anonymously(db, size, budget).await?;
                }
                db.add_batch(&public_id, user_id, &batch, now).await.map(|()| public_id)
            })
        })
        .await
}

/// With the current report of each submission, by its id.
pub async fn open(app: &App, actor: &Actor, public_id: &str) -> Result<(Batch, HashMap<String, Report>)> {
    let (owner_id, batch) =
        app.store.read().await?.batch(public_id).await?.ok_or_else(|| Error::not_found(msg!("unknown-submission")))?;
    if let Some(owner_id) = owner_id {
        let contest = app.store.contest(batch.contest.as_deref().unwrap_or_default()).await?;
        access::require_access_to_work(app, actor, owner_id, contest.map(|contest| contest.id)).await?;
    }
    let mut reports = HashMap::new();
    let deadline = super::diagnoses::deadline();
    for id in batch.files.iter().filter_map(|file| file.outcome.clone().ok()).collect::<Vec<_>>() {
        let report = results::receipt_by(app, actor, &id, deadline).await?.report;
        reports.insert(id, report);
    }
    Ok((batch, reports))
}

impl BatchFile {
    /// Why it was set aside, unless it was plainly never meant as an answer.
    pub(in crate::app) fn trouble(&self) -> Option<&Message> {
        self.outcome.as_ref().err().filter(|why| ![msg!("file-input"), msg!("file-source")].contains(why))
    }
}

/// Inputs and source belong in a working folder, so they need no advice.
fn why_set_aside(rejection: Rejection) -> Message {
    match rejection.reason {
        Reason::IsInput => msg!("file-input"),
        Reason::SourceCode => msg!("file-source"),
        _ => rejection.advice,
    }
}
