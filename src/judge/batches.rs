//! Many tests at once: all their inputs as one zip, and a zip or several files of answers.

use std::collections::HashMap;

use super::parcel::Parcel;
use super::{Actor, Judge, TestState, Upload};
use crate::foundation::error::{Error, Result};
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::foundation::{ids, text};
use crate::grading::Report;
use crate::package::answers::{attempt_number, match_files};
use crate::package::archive::Zipper;
use crate::store::batches::{Batch, BatchFile};

/// A zip of inputs that is made while it is sent, so that only one of them is in memory.
pub struct InputsZip {
    pub file_name: String,
    /// File names and datasets, the last first.
    left: Vec<(String, i64)>,
    zipper: Option<Zipper>,
}

/// Where the answers go.
pub enum Destination {
    Practice { anonymous_budget: i64 },
    Contest { slug: String, source: Option<Box<Upload>> },
}

pub enum Sent {
    /// The id of the submission.
    One(String),
    /// The id of the batch.
    Several(String),
}

impl InputsZip {
    fn new(slug: &str, mut files: Vec<(String, i64)>) -> Self {
        files.reverse();
        Self { file_name: format!("{slug}-inputs.zip"), left: files, zipper: Some(Zipper::new()) }
    }
}

impl Judge {
    pub async fn all_inputs(&self, actor: &Actor, slug: &str) -> Result<InputsZip> {
        let listing = self.listing(actor, slug, Language::English).await?;
        listing.gate.require_open()?;
        Ok(InputsZip::new(slug, listing.tests.iter().map(|test| (test.file_name(), test.dataset_id)).collect()))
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
        Ok(InputsZip::new(slug, files))
    }

    async fn states(&self, actor: &Actor, contest: &str, slug: &str) -> Result<Vec<TestState>> {
        let visiting = self.arrive(actor, contest).await?;
        visiting.require_started_entrant(actor)?;
        Ok(self.contest_problem(actor, &visiting, slug, Language::English).await?.1)
    }

    /// `None` after the last piece.
    pub async fn next_piece(&self, zip: &mut InputsZip) -> Result<Option<Vec<u8>>> {
        let Some(mut zipper) = zip.zipper.take() else { return Ok(None) };
        let Some((name, dataset_id)) = zip.left.pop() else { return zipper.finish().map(Some) };
        let input = self.input_of(dataset_id).await?;
        let (piece, zipper) = self.dealers.run(move || zipper.add(&name, &input).map(|piece| (piece, zipper))).await?;
        zip.zipper = Some(zipper);
        Ok(Some(piece))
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
        let mut parcel = self.graders.run(|| Parcel::open(uploads)).await?;
        if let (Some(test), Destination::Practice { anonymous_budget }, true) = (test, &to, parcel.paths().len() <= 1) {
            return self
                .submit(actor, slug, test, parcel.into_whole()?, *anonymous_budget)
                .await
                .map(|receipt| Sent::One(receipt.public_id));
        }
        // Each test's name, and its latest attempt.
        let tests: Vec<_> = match &to {
            Destination::Practice { .. } => {
                let listing = self.listing(actor, slug, Language::English).await?;
                listing.gate.require_open()?;
                listing.tests.into_iter().map(|test| (test.name, None)).collect()
            }
            Destination::Contest { slug: contest, .. } => self
                .states(actor, contest, slug)
                .await?
                .into_iter()
                .map(|state| (state.test.name, state.last_attempt))
                .collect(),
        };
        let paths = parcel.paths();
        let matches = match_files(
            slug,
            &tests.iter().map(|test| test.0.as_str()).collect::<Vec<_>>(),
            &paths.iter().map(String::as_str).collect::<Vec<_>>(),
        );
        let mut files = Vec::new();
        for (index, (path, matched)) in paths.iter().zip(matches).enumerate() {
            let name = text::quote(path);
            let (test, attempt) = match matched {
                Ok(test) => &tests[test],
                Err(why) => {
                    files.push(BatchFile { name, test: None, outcome: Err(why) });
                    continue;
                }
            };
            let (room, spool) = (self.room_for(parcel.size_of(index)).await?, self.receive(u64::MAX));
            let taken;
            (taken, parcel) = self.graders.run(move || Ok((parcel.take(index, spool), parcel))).await?;
            drop(room);
            let sent = async {
                match &mut to {
                    Destination::Practice { anonymous_budget } => {
                        self.submit(actor, slug, test, taken?, *anonymous_budget).await
                    }
                    Destination::Contest { source, .. } => {
                        let attempt = attempt.as_ref().ok_or_else(|| Error::conflict(msg!("no-attempt")))?;
                        // It answers another input, so grading it could only cost a penalty.
                        if attempt.is_personal && attempt_number(path).is_some_and(|number| number < attempt.number) {
                            return Err(Error::conflict(msg!("file-earlier")));
                        }
                        let source = source.as_mut().map(|source| source.copy(self.receive(u64::MAX))).transpose()?;
                        self.submit_to_attempt(actor, &attempt.public_id, taken?, source).await
                    }
                }
            };
            // Each file stands alone, so one that fails hides nothing about those that were kept.
            let outcome = sent
                .await
                .map(|receipt| receipt.public_id)
                .map_err(|error| if error.is_fault() { msg!("try-again") } else { error.message });
            files.push(BatchFile { name, test: Some(test.clone()), outcome });
        }
        if files.iter().all(|file| file.test.is_none()) {
            if let (Some(test), Destination::Practice { anonymous_budget }, true) = (test, &to, parcel.is_one_upload())
            {
                return self
                    .submit(actor, slug, test, parcel.into_whole()?, *anonymous_budget)
                    .await
                    .map(|receipt| Sent::One(receipt.public_id));
            }
            let (found, known) =
                (text::list(files.iter().map(|file| &file.name)), text::list(tests.iter().map(|test| &test.0)));
            return Err(Error::invalid(msg!("no-file-matched", found = found, known = known)));
        }
        let contest = if let Destination::Contest { slug, .. } = to { Some(slug) } else { None };
        self.keep_batch(actor, Batch { slug: slug.to_owned(), contest, files }).await.map(Sent::Several)
    }

    async fn keep_batch(&self, actor: &Actor, batch: Batch) -> Result<String> {
        // With nothing kept there is nothing to come back to, and the first refusal says why.
        let first_refusal =
            batch.files.iter().find(|file| file.test.is_some()).and_then(|file| file.outcome.as_ref().err());
        if let Some(why) = first_refusal.filter(|_| batch.files.iter().all(|file| file.outcome.is_err())) {
            return Err(Error::invalid(why.clone()));
        }
        let (public_id, user_id) = (ids::unguessable(), actor.user_id());
        self.store
            .write_together(move |db| {
                Box::pin(async move { db.add_batch(&public_id, user_id, &batch).await.map(|()| public_id) })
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
