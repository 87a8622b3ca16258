//! A zip or several files of answers. They are sorted by test, and then handed in as any other answer is.

use std::collections::{HashMap, HashSet};

use super::accept::{self, Accepted, Prepared, Terms};
use super::answer_files::AnswerFiles;
use super::placing::spend_anonymously;
use super::results;
use crate::app::App;
use crate::app::access::{self, Actor};
use crate::app::problems::{answer_keys, catalog};
use crate::app::rounds::attempts::{self, Place};
use crate::app::rounds::test_states;
use crate::app::runtime::jobs::Running;
use crate::app::runtime::upload::Upload;
use crate::formats::answers::{SentFile, TestNames, attempt_number};
use crate::foundation::error::{Error, Result};
use crate::foundation::language::Language;
use crate::foundation::message::{Message, msg};
use crate::foundation::{ids, text};
use crate::grading::{Reason, Rejection, Report};
use crate::store::attempts::Attempt;
use crate::store::batches::{Batch, BatchFile};
use crate::store::tests::{Joint, Test};

/// Where the answers go, and the program that printed them.
pub struct Destination {
    /// `None` stands for practice.
    pub contest: Option<String>,
    pub source: Option<Upload>,
}

impl Destination {
    fn is_practice(&self) -> bool {
        self.contest.is_none()
    }

    /// Each hand-in keeps a copy.
    fn source(&mut self, app: &App) -> Result<Option<Upload>> {
        self.source.as_mut().map(|source| source.copy(app.spool.receive(u64::MAX, 0))).transpose()
    }
}

/// A test that a file can go to.
struct Target {
    test: Test,
    /// In a contest, the sender's latest attempt at it.
    attempt: Option<Attempt>,
    joint: Option<Joint>,
    needs_no_taking: bool,
}

impl Target {
    /// The attempt that a file of this name is for.
    pub fn attempt_for(&self, path: &str) -> Result<&Attempt> {
        let attempt = self.attempt.as_ref().ok_or_else(|| Error::conflict(msg!("no-attempt")))?;
        // It answers another input, so grading it could only cost a penalty.
        if attempt.is_personal
            && attempt.round.rules.draws_anew()
            && attempt_number(path).is_some_and(|number| number < attempt.number)
        {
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

/// A single file goes to the `chosen` test whatever its name. Several are sorted by what they are, and then by their names.
pub async fn submit_files(
    app: &App,
    actor: &Actor,
    slug: &str,
    chosen: Option<&str>,
    uploads: Vec<Upload>,
    to: Destination,
    terms: Terms,
) -> Result<Sent> {
    let turn = if to.is_practice() { None } else { Some(accept::take_turn(app, actor).await?) };
    let answer_files = app.pools.grading.run(|| AnswerFiles::open(uploads)).await?;
    let targets = targets(app, actor, slug, &to).await?;
    let paths = answer_files.paths();
    if let (Some(test), true, 0..=1) = (chosen, to.is_practice(), paths.len()) {
        let receipt = accept::in_practice(app, actor, slug, test, answer_files.into_whole()?, to.source, terms).await?;
        return Ok(Sent::One(receipt.public_id));
    }
    let mut request = Unpacking { app, actor, to, terms, answer_files: Some(answer_files), paths, checks: Vec::new() };
    let matches = request.sort(slug, &targets, chosen).await?;
    let matched = matches.iter().enumerate().filter_map(|(index, test)| Some((index, &targets[*test.as_ref().ok()?])));
    let mut hand_ins = Joint::gather(matched, |(_, target)| target.joint);
    hand_ins.sort_by_key(|files| files[0].1.joint.is_none());
    let has_one_verdict = hand_ins.first().is_some_and(|files| files[0].1.joint == Some(Joint::Problem));
    let mut outcomes = HashMap::new();
    let mut first_refusal = None;
    for files in hand_ins {
        let indices = files.iter().map(|&(index, _)| index);
        match request.hand_in(&files, &targets, &matches).await {
            Ok(public_ids) => outcomes.extend(indices.zip(public_ids.into_iter().map(Ok))),
            Err(error) if files[0].1.joint == Some(Joint::Problem) => return Err(error),
            // Each other hand-in stands alone, so one that fails hides nothing about those that were kept.
            Err(error) => {
                let why = if error.is_fault() { msg!("try-again") } else { error.message.clone() };
                outcomes.extend(indices.map(|index| (index, Err(why.clone()))));
                first_refusal.get_or_insert(error);
            }
        }
    }
    let file = |(index, matched): (usize, Result<usize, Message>)| BatchFile {
        name: text::quote(&request.paths[index]),
        test: matched.as_ref().ok().map(|&test| targets[test].test.name.clone()),
        outcome: matched.and_then(|_| outcomes.remove(&index).unwrap_or_else(|| Err(msg!("try-again")))),
    };
    let files: Vec<_> = matches.into_iter().enumerate().map(file).collect();
    drop(turn);
    // With nothing kept there is nothing to come back to, and the first refusal says why.
    if let Some(refusal) = first_refusal.filter(|_| files.iter().all(|file| file.outcome.is_err())) {
        return Err(refusal);
    }
    let answered: HashSet<_> = files.iter().filter_map(|file| file.test.as_ref()).collect();
    let scored = targets.iter().filter(|target| !target.test.is_sample).map(|target| target.test.name.clone());
    let unanswered = scored.filter(|name| !answered.contains(name)).collect();
    let batch = Batch { slug: slug.to_owned(), contest: request.to.contest, files, has_one_verdict, unanswered };
    let public_id = keep_batch(app, actor, batch, terms.anonymous_budget).await?;
    terms.wait_for(request.checks).await;
    Ok(Sent::Several(public_id))
}

/// The files of one request on their way in. Each is known by its index in `paths`.
struct Unpacking<'a> {
    app: &'a App,
    actor: &'a Actor,
    to: Destination,
    terms: Terms,
    /// It is away while a worker unpacks a file.
    answer_files: Option<AnswerFiles>,
    paths: Vec<String>,
    checks: Vec<Running>,
}

impl Unpacking<'_> {
    /// Each file's index in `targets`, or why it has none.
    async fn sort(
        &mut self,
        slug: &str,
        targets: &[Target],
        chosen: Option<&str>,
    ) -> Result<Vec<Result<usize, Message>>> {
        let paths = self.paths.clone();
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
                stray = self.screen(index, target).await;
            }
            sent.push(SentFile { path, stray });
        }
        let matches = test_names.match_files(&sent, chosen);
        if matches.iter().all(Result::is_err) && paths.iter().all(|path| test_names.find(path).is_err()) {
            let found = text::list(paths.iter().map(|path| text::quote(path)));
            return Err(Error::invalid(msg!("no-file-matched", found = found, known = text::list(&names))));
        }

        Ok(matches)
    }

    /// Says why a file is not an answer, if it is not. A file that cannot be screened passes, so that the cause is
    /// reported when it is graded.
    async fn screen(&mut self, index: usize, Target { test, attempt, .. }: &Target) -> Option<Message> {
        let app = self.app;
        let mut upload = self.take(index).await.ok()?;
        let _space = app.memory.for_upload(upload.weight().ok()?, self.to.is_practice()).await;
        let dataset_id = attempt.as_ref().map_or(test.dataset_id, |attempt| attempt.dataset_id);
        let key = answer_keys::get(app, test, dataset_id).await.ok()?;
        let screen = move || {
            let bytes = upload.answer()?;
            Ok((key.rejection(&bytes), key.is_input_to_checker(&bytes).then_some((key, bytes))))
        };
        let (rejection, input) = app.pools.grading.run(screen).await.ok()?;
        let Some((key, input)) = input else { return rejection.map(why_set_aside) };
        let reason = app.pools.helping.run(move || Ok(key.grade(&input).reason)).await.ok()?;
        reason.map(|_| msg!("file-input"))
    }

    /// One file, or those for joined tests, which are all kept or none is. Returns their submissions' ids.
    async fn hand_in(
        &mut self,
        files: &[(usize, &Target)],
        targets: &[Target],
        matches: &[Result<usize, Message>],
    ) -> Result<Vec<String>> {
        let joint = files[0].1.joint;
        if joint.is_some() {
            let answered: Vec<_> = files.iter().map(|(_, target)| target.test.id).collect();
            let needed = targets.iter().filter(|target| target.joint == joint).map(|target| &target.test);
            accept::require_all(needed, &answered)
                .map_err(|error| with_first_set_aside(error, &self.paths, matches))?;
        }
        let mut answers = Vec::new();
        for &(index, target) in files {
            let place = text::quote(&self.paths[index]);
            let opened = self.open(index, target).await;
            let (attempt, upload) = opened.map_err(|error| if joint.is_some() { error.at(place) } else { error })?;
            answers.push(self.prepare(target, attempt, upload).await?);
        }
        self.accept(answers).await
    }

    async fn open(&mut self, index: usize, target: &Target) -> Result<(Option<Attempt>, Upload)> {
        let Some(contest) = self.to.contest.clone() else { return Ok((None, self.take(index).await?)) };
        if !target.needs_no_taking {
            return Ok((Some(target.attempt_for(&self.paths[index])?.clone()), self.take(index).await?));
        }
        let place = Place { contest: &contest, problem: &target.test.slug, test: &target.test.name };
        let upload = self.take(index).await?;
        let (id, upload) =
            accept::attempt_for_shared(self.app, self.actor, place, target.attempt.clone(), upload).await?;
        Ok((Some(attempts::open(self.app, self.actor, &id).await?.0), upload))
    }

    async fn prepare(
        &mut self,
        Target { test, .. }: &Target,
        attempt: Option<Attempt>,
        upload: Upload,
    ) -> Result<Prepared> {
        let test = match &attempt {
            Some(attempt) => attempts::test_of(self.app, attempt).await?,
            None => catalog::test(self.app, self.actor, &test.slug, &test.name).await?,
        };
        accept::prepare(self.app, self.actor, test, attempt, upload).await
    }

    async fn accept(&mut self, answers: Vec<Prepared>) -> Result<Vec<String>> {
        let source = self.to.source(self.app)?;
        let Accepted { stored, check } = accept::accept(self.app, answers, source, self.terms).await?;
        self.checks.extend(check);
        Ok(stored.public_ids)
    }

    /// Unpacks one file on a worker.
    async fn take(&mut self, index: usize) -> Result<Upload> {
        let app = self.app;
        let mut files = self.answer_files.take().ok_or_else(|| Error::internal("a worker has lost the files"))?;
        let _space = app.memory.for_upload(files.size_of(index), self.to.is_practice()).await;
        let spool = app.spool.receive(u64::MAX, 0);
        let (taken, files) = app.pools.grading.run(move || Ok((files.take(index, spool), files))).await?;
        self.answer_files = Some(files);
        taken
    }
}

/// A test often lacks its file because that was set aside, so the refusal names one such file. Inputs are no news.
fn with_first_set_aside(error: Error, paths: &[String], matches: &[Result<usize, Message>]) -> Error {
    let expected = [msg!("file-input"), msg!("file-is-input"), msg!("file-named-as-input"), msg!("file-source")];
    let mut set_aside = paths.iter().zip(matches).filter_map(|(path, matched)| Some((path, matched.as_ref().err()?)));
    let Some((path, why)) = set_aside.find(|(_, why)| !expected.contains(why)) else { return error };
    let message = msg!("sending-set-aside", file = text::quote(path))
        .with_message("refusal", error.message)
        .with_message("cause", why.clone());
    Error::new(error.kind, message)
}

async fn targets(app: &App, actor: &Actor, slug: &str, to: &Destination) -> Result<Vec<Target>> {
    if let Some(contest) = &to.contest {
        let states = test_states::to_play(app, actor, contest, slug).await?;
        return Ok(states
            .into_iter()
            .filter(|state| !state.is_locked)
            .map(|state| Target {
                test: state.test,
                attempt: state.last_attempt,
                joint: state.joint,
                needs_no_taking: state.needs_no_taking,
            })
            .collect());
    }
    let listing = catalog::listing(app, actor, slug, Language::English).await?;
    Ok(listing
        .unlocked_tests()
        .into_iter()
        .map(|test| Target { joint: test.joint(None), test, attempt: None, needs_no_taking: false })
        .collect())
}

async fn keep_batch(app: &App, actor: &Actor, batch: Batch, anonymous_budget: i64) -> Result<String> {
    let (public_id, user_id) = (ids::unguessable(), actor.user_id());
    let now = app.clock.now();
    let size = serde_json::to_vec(&batch).map_err(Error::internal)?.len() as i64;
    app.store
        .write_together(move |db| {
            Box::pin(async move {
                if user_id.is_none() {
                    spend_anonymously(db, size, anonymous_budget).await?;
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

/// A batch comes only from [`open`], which has checked the right to it.
pub async fn problem_title(app: &App, batch: &Batch, language: Language) -> Result<String> {
    Ok(catalog::stored_problem(app, &batch.slug, language).await?.title)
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
