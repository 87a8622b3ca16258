//! Many tests at once: all their inputs as one zip, and a zip or several files of answers.

use std::collections::HashMap;

use super::parcel::Parcel;
use super::practice::spend_anonymously;
use super::values::{Loaded, Value};
use super::{Actor, Download, Judge, Receipt, TestState, Upload};
use crate::foundation::error::{Error, Result};
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::foundation::{ids, text};
use crate::grading::Report;
use crate::package::answers::{attempt_number, match_files};
use crate::package::archive::Zipper;
use crate::store::attempts::Attempt;
use crate::store::batches::{Batch, BatchFile};

/// A zip of inputs that is made while it is sent, so that only one of them is in memory.
pub struct InputsZip {
    pub file_name: String,
    reader: Actor,
    /// File names and datasets, the last first.
    left: Vec<(String, i64)>,
    zipper: Option<Zipper>,
}

/// Where the answers go.
pub enum Destination {
    Practice { anonymous_budget: i64 },
    Contest { slug: String, source: Option<Box<Upload>> },
}

/// A test's name, and the sender's latest attempt at it.
type Target = (String, Option<Attempt>);

pub enum Sent {
    /// The id of the submission.
    One(String),
    /// The id of the batch.
    Several(String),
}

impl InputsZip {
    fn new(reader: &Actor, slug: &str, mut files: Vec<(String, i64)>) -> Self {
        files.reverse();
        Self {
            file_name: format!("{slug}-inputs.zip"),
            reader: reader.clone(),
            left: files,
            zipper: Some(Zipper::new()),
        }
    }
}

impl Judge {
    pub async fn all_inputs(&self, actor: &Actor, slug: &str) -> Result<InputsZip> {
        let listing = self.listing(actor, slug, Language::English).await?;
        listing.gate.require_open()?;
        Ok(InputsZip::new(actor, slug, listing.tests.iter().map(|test| (test.file_name(), test.dataset_id)).collect()))
    }

    /// Takes an input for each test that is not known to be solved, or keeps the open one.
    pub async fn take_all_inputs(&self, actor: &Actor, contest: &str, slug: &str) -> Result<InputsZip> {
        let mut files = Vec::new();
        for state in self.states(actor, contest, slug).await? {
            if !state.is_solved && !state.test.is_sample {
                let taken = self.take_attempt(actor, contest, slug, &state.test.name).await?;
                let (attempt, test) = self.open_attempt(actor, &taken.public_id).await?;
                files.push((attempt.file_name(&test), attempt.dataset_id));
            }
        }
        Ok(InputsZip::new(actor, slug, files))
    }

    async fn states(&self, actor: &Actor, contest: &str, slug: &str) -> Result<Vec<TestState>> {
        let visiting = self.arrive(actor, contest).await?;
        visiting.require_started_entrant(actor)?;
        Ok(self.contest_problem(actor, &visiting, slug, Language::English).await?.1)
    }

    /// `None` after the last piece.
    pub async fn next_piece(&self, zip: &mut InputsZip) -> Result<Option<Download>> {
        let Some(mut zipper) = zip.zipper.take() else { return Ok(None) };
        let Some((name, dataset_id)) = zip.left.pop() else {
            return self.hand_over(String::new(), Loaded::uncounted(zipper.finish()?)).await.map(Some);
        };
        let mut piece = self.load(&zip.reader, Value::InputOf(dataset_id)).await?;
        let deflate = move || {
            piece.bytes = zipper.add(&name, &piece.bytes)?;
            Ok((piece, zipper))
        };
        let (piece, zipper) = self.dealers.run(deflate).await?;
        zip.zipper = Some(zipper);
        self.hand_over(String::new(), piece).await.map(Some)
    }

    /// A single answer goes to the chosen `test` whatever its name. Otherwise names decide.
    pub async fn submit_files(
        &self,
        actor: &Actor,
        slug: &str,
        test: Option<&str>,
        uploads: Vec<Upload>,
        mut to: Destination,
    ) -> Result<Sent> {
        let budget = if let Destination::Practice { anonymous_budget } = to { Some(anonymous_budget) } else { None };
        let _turn = if budget.is_none() { Some(self.turns.wait(actor.account()?.id).await) } else { None };
        let mut parcel = self.graders.run(|| Parcel::open(uploads)).await?;
        let (tests, paths) = (self.targets(actor, slug, &to).await?, parcel.paths());
        let names: Vec<_> = tests.iter().map(|test| test.0.as_str()).collect();
        let matches = match_files(slug, &names, &paths.iter().map(String::as_str).collect::<Vec<_>>());
        let is_matched = matches.iter().any(Result::is_ok);
        let is_single = paths.len() <= 1 || (!is_matched && parcel.is_one_upload());
        if let Some((test, budget)) = test.zip(budget).filter(|_| is_single) {
            let receipt = self.submit(actor, slug, test, parcel.into_whole()?, budget).await?;
            return Ok(Sent::One(receipt.public_id));
        }
        if !is_matched {
            let found = text::list(paths.iter().map(|path| text::quote(path)));
            return Err(Error::invalid(msg!("no-file-matched", found = found, known = text::list(names))));
        }
        let (mut files, mut first_refusal) = (Vec::new(), None);
        for (index, (path, matched)) in paths.iter().zip(matches).enumerate() {
            let name = text::quote(path);
            let target = match matched {
                Ok(test) => &tests[test],
                Err(why) => {
                    files.push(BatchFile { name, test: None, outcome: Err(why) });
                    continue;
                }
            };
            let space = self.memory.for_upload(parcel.size_of(index), budget.is_some()).await;
            let spool = self.receive(u64::MAX, 0);
            let taken;
            (taken, parcel) = self.graders.run(move || Ok((parcel.take(index, spool), parcel))).await?;
            drop(space);
            // Each file stands alone, so one that fails hides nothing about those that were kept.
            let sent = async { self.submit_file(actor, slug, target, path, taken?, &mut to).await };
            let outcome = sent.await.map(|receipt| receipt.public_id).map_err(|error| {
                first_refusal.get_or_insert_with(|| error.clone());
                if error.is_fault() { msg!("try-again") } else { error.message }
            });
            files.push(BatchFile { name, test: Some(target.0.clone()), outcome });
        }
        // With nothing kept there is nothing to come back to, and the first refusal says why.
        if let Some(refusal) = first_refusal.filter(|_| files.iter().all(|file| file.outcome.is_err())) {
            return Err(refusal);
        }
        let contest = if let Destination::Contest { slug, .. } = to { Some(slug) } else { None };
        self.keep_batch(actor, Batch { slug: slug.to_owned(), contest, files }, budget).await.map(Sent::Several)
    }

    async fn targets(&self, actor: &Actor, slug: &str, to: &Destination) -> Result<Vec<Target>> {
        if let Destination::Contest { slug: contest, .. } = to {
            let states = self.states(actor, contest, slug).await?;
            return Ok(states.into_iter().map(|state| (state.test.name, state.last_attempt)).collect());
        }
        let listing = self.listing(actor, slug, Language::English).await?;
        listing.gate.require_open()?;
        Ok(listing.tests.into_iter().map(|test| (test.name, None)).collect())
    }

    async fn submit_file(
        &self,
        actor: &Actor,
        slug: &str,
        (test, attempt): &Target,
        path: &str,
        upload: Upload,
        to: &mut Destination,
    ) -> Result<Receipt> {
        let source = match to {
            Destination::Practice { anonymous_budget } => {
                return self.submit(actor, slug, test, upload, *anonymous_budget).await;
            }
            Destination::Contest { source, .. } => source,
        };
        let attempt = attempt.as_ref().ok_or_else(|| Error::conflict(msg!("no-attempt")))?;
        // It answers another input, so grading it could only cost a penalty.
        if attempt.is_personal && attempt_number(path).is_some_and(|number| number < attempt.number) {
            return Err(Error::conflict(msg!("file-earlier")));
        }
        let source = source.as_mut().map(|source| source.copy(self.receive(u64::MAX, 0))).transpose()?;
        self.submit_in_turn(actor, &attempt.public_id, upload, source).await
    }

    async fn keep_batch(&self, actor: &Actor, batch: Batch, anonymous_budget: Option<i64>) -> Result<String> {
        let (public_id, user_id) = (ids::unguessable(), actor.user_id());
        let size = serde_json::to_vec(&batch).map_err(Error::internal)?.len() as i64;
        self.store
            .write_together(move |db| {
                Box::pin(async move {
                    if let Some(budget) = anonymous_budget.filter(|_| user_id.is_none()) {
                        spend_anonymously(db, size, budget).await?;
                    }
                    db.add_batch(&public_id, user_id, &batch).await.map(|()| public_id)
                })
            })
            .await
    }

    /// With the current report of each submission, by its id.
    pub async fn batch(&self, actor: &Actor, public_id: &str) -> Result<(Batch, HashMap<String, Report>)> {
        let (owner_id, batch) = self
            .store
            .read()
            .await?
            .batch(public_id)
            .await?
            .ok_or_else(|| Error::not_found(msg!("unknown-submission")))?;
        owner_id.map_or(Ok(()), |owner_id| actor.require_owner_or_staff(owner_id))?;
        let mut reports = HashMap::new();
        for id in batch.files.iter().filter_map(|file| file.outcome.clone().ok()).collect::<Vec<_>>() {
            let report = self.receipt(actor, &id).await?.report;
            reports.insert(id, report);
        }
        Ok((batch, reports))
    }
}
