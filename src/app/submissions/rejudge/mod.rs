//! Grades a problem's stored uploads again, after its solver, checker, answers or comparison were corrected.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use super::answer_keys::AnswerKeys;
use crate::app::actor::Actor;
use crate::app::audit::AuditLog;
use crate::app::contests::standings::RankingInput;
use crate::app::problems::catalog::Catalog;
use crate::app::problems::loader::Loader;
use crate::app::runtime::blobs::{BlobRef, Blobs};
use crate::app::runtime::clock::Clock;
use crate::app::runtime::pool::Pool;
use crate::contest::Feedback;
use crate::foundation::error::{Kind, Result};
use crate::foundation::ids::{ContestId, SubmissionId, UserId};
use crate::foundation::language::Language;
use crate::foundation::message::{Message, msg};
use crate::grading::{AnswerKey, Report, Verdict};
use crate::problem::Effort;
use crate::problem::description::TestData;
use crate::store::blobs::NewDataset;
use crate::store::news::Notice;
use crate::store::rejudging::{IssuedInput, Judged, OutdatedUploads};
use crate::store::users::Role;
use crate::store::{Db, Store};

#[derive(Default)]
pub struct Rejudged {
    pub uploads: usize,
    pub corrected_inputs: usize,
    pub verdicts: Vec<VerdictChange>,
    pub ranks: Vec<RankChange>,
    /// What a program said each time that it failed. Those uploads keep the verdicts that they had.
    pub faults: Vec<Message>,
    /// Says how many uploads a rejudge cannot reach.
    pub skipped: Option<Message>,
}

pub struct VerdictChange {
    pub login: Option<String>,
    pub test: String,
    pub public_id: String,
    pub before: Verdict,
    pub after: Verdict,
}

pub struct RankChange {
    pub entrant: Entrant,
    pub before: usize,
    pub after: usize,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Entrant {
    pub login: String,
    pub contest: String,
}

/// How one issued input is to be graded from now on.
struct Correction {
    old: IssuedInput,
    /// Its dataset is a stand-in while there is `fresh` data to store.
    new: IssuedInput,
    fresh: Option<NewDataset>,
    test_name: String,
    regraded: Vec<(Judged, Report)>,
}

#[derive(PartialEq)]
enum Answer {
    Stored,
    SolvedAgain,
}

pub struct Rejudger {
    pub(in crate::app) store: Arc<Store>,
    pub(in crate::app) clock: Clock,
    pub(in crate::app) background_pool: Pool,
    pub(in crate::app) answer_keys: Arc<AnswerKeys>,
    pub(in crate::app) audit_log: Arc<AuditLog>,
    pub(in crate::app) blobs: Arc<Blobs>,
    pub(in crate::app) catalog: Arc<Catalog>,
    pub(in crate::app) loader: Arc<Loader>,
}

impl Rejudged {
    pub fn change_count(&self) -> usize {
        self.verdicts.len() + self.ranks.len()
    }

    pub fn summary(&self, slug: &str) -> Message {
        msg!("rejudged", slug = slug, verdicts = self.verdicts.len(), ranks = self.ranks.len())
    }
}

impl OutdatedUploads {
    pub fn warnings(self, slug: &str) -> impl Iterator<Item = Message> + use<> {
        let to_rejudge =
            (self.to_rejudge > 0).then(|| msg!("uploads-to-rejudge", count = self.to_rejudge, slug = slug));
        to_rejudge.into_iter().chain(self.old_input_warning())
    }

    pub fn old_input_warning(self) -> Option<Message> {
        (self.on_old_input > 0).then(|| msg!("uploads-on-old-input", count = self.on_old_input))
    }
}

impl Judged {
    fn differs_from(&self, report: &Report) -> bool {
        report.verdict != self.verdict || report.earned() != self.verdict.earned(self.credit, self.objective)
    }
}

impl Correction {
    fn has_new_data(&self) -> bool {
        self.new != self.old || self.fresh.is_some()
    }
}

impl Rejudger {
    /// Works without holding up the server, then applies everything in one transaction.
    pub async fn rejudge(&self, actor: &Actor, slug: &str, dry_run: bool) -> Result<Rejudged> {
        actor.require(Role::Setter)?;
        let problem = self.catalog.open_problem(actor, slug, Language::English).await?;
        let skipped = self.store.read().await?.outdated_uploads(problem.id).await?.old_input_warning();
        let mut rejudged = Rejudged { skipped, ..Rejudged::default() };
        let mut last_seen = SubmissionId::default();
        let mut seen_inputs = BTreeSet::new();
        // A further pass picks up what was issued or graded by the old data while this one ran.
        loop {
            let issued = self.store.read().await?.issued_inputs(problem.id).await?;
            let unseen = issued.into_iter().filter(|&input| seen_inputs.insert(input));
            let mut uploads: BTreeMap<_, Vec<_>> = unseen.map(|input| (input, Vec::new())).collect();
            let judged = self.store.read().await?.judged_after(problem.id, last_seen).await?;
            for upload in judged {
                rejudged.uploads += 1;
                last_seen = last_seen.max(upload.id);
                uploads.entry(upload.input).or_default().push(upload);
            }
            let mut corrections = Vec::new();
            for (input, judged) in uploads {
                let has_unjudged = judged.iter().any(|upload| upload.verdict == Verdict::Unjudged);
                let (mut correction, key) = match self.correct(input, has_unjudged).await {
                    // One input that the solver fails on must not keep all the others from being corrected.
                    Err(error) if error.kind == Kind::ProgramFailed => {
                        rejudged.faults.push(error.message);
                        continue;
                    }
                    corrected => corrected?,
                };
                self.regrade(&mut correction, &key, judged, &mut rejudged.faults).await?;
                if correction.has_new_data() || !correction.regraded.is_empty() {
                    corrections.push(correction);
                }
            }
            if corrections.is_empty() {
                return Ok(rejudged);
            }
            let mut db = self.store.write().await?;
            self.apply(&mut db, slug, corrections, &mut rejudged).await?;
            if dry_run {
                return Ok(rejudged);
            }
            self.audit_log.commit_tests_as(db, actor, rejudged.summary(slug)).await?;
        }
    }

    async fn correct(&self, old: IssuedInput, has_unjudged: bool) -> Result<(Correction, Arc<AnswerKey>)> {
        let (new, answer) = self.successor(old, has_unjudged).await?;
        let test = self.store.test_at(new.revision_id).await?;
        let mut correction = Correction { old, new, fresh: None, test_name: test.name.clone(), regraded: Vec::new() };
        let problem = self.loader.of_test(&test).await?;
        if answer == Answer::Stored || problem.solver.is_none() {
            return Ok((correction, self.answer_keys.key(&test, new.dataset_id).await?));
        }
        let stored = self.store.read().await?.dataset(old.dataset_id, true).await?;
        let solve_again = move || {
            let before = stored.unpack()?.with_cases(&problem)?;
            let after = TestData::solved(&problem, before.input)?;
            let fresh = (after.answer != before.answer).then(|| NewDataset::pack(&problem, &after)).transpose()?;
            Ok((fresh, Arc::new(AnswerKey::alone(problem, after, test.comparison).scored_by(&test.scoring))))
        };
        let key;
        let place = msg!("test-named", test = correction.test_name);
        (correction.fresh, key) = self.background_pool.run(solve_again).await.map_err(|error| error.within(place))?;
        Ok((correction, key))
    }

    /// Says by which revision an issued input is to be graded, and where its answer comes from.
    async fn successor(&self, old: IssuedInput, has_unjudged: bool) -> Result<(IssuedInput, Answer)> {
        let test = self.store.test_at(old.revision_id).await?;
        // A solver that belongs to no version is corrected by a new release, which leaves no trace in the database.
        if test.version_id.is_none() && self.loader.of_test(&test).await?.solver.is_some() {
            return Ok((old, Answer::SolvedAgain));
        }
        let current = self.store.test(&test.slug, &test.name).await?.unwrap_or_else(|| test.clone());
        let same_input = self.store.read().await?.latest_with_input(old, current.version_id).await?;
        let is_generated = test.recipe.is_some() && current.recipe.is_some();
        let is_corrected = current.version_id != test.version_id || current.scoring != test.scoring;
        Ok(match same_input {
            Some(new) => (new, Answer::Stored),
            // A personal input is in no revision, so it moves to the one with the corrected programs or scoring.
            None if is_generated && is_corrected => {
                (IssuedInput { revision_id: current.revision_id, ..old }, Answer::SolvedAgain)
            }
            // A replaced input keeps its own checker, which knows its format, unless that checker is broken.
            None if has_unjudged && is_corrected => {
                (IssuedInput { revision_id: current.revision_id, ..old }, Answer::Stored)
            }
            None => (old, Answer::Stored),
        })
    }

    async fn regrade(
        &self,
        correction: &mut Correction,
        key: &Arc<AnswerKey>,
        uploads: Vec<Judged>,
        faults: &mut Vec<Message>,
    ) -> Result<()> {
        for judged in uploads.into_iter().filter(|judged| judged.verdict != Verdict::Late) {
            let upload = self.blobs.unpacked(BlobRef::Blob(judged.upload_id)).await?;
            let key = Arc::clone(key);
            let report = self.background_pool.run(move || Ok(key.grade_with_diagnosis(&upload, Effort::Quick))).await?;
            if report.verdict == Verdict::Unjudged {
                faults.extend(report.for_jury);
                continue;
            }
            // A rejection was free, and does not turn into a penalty afterwards.
            let stays_rejected = judged.verdict == Verdict::Rejected && report.verdict != Verdict::Accepted;
            if !stays_rejected && (correction.has_new_data() || judged.differs_from(&report)) {
                correction.regraded.push((judged, report));
            }
        }
        Ok(())
    }

    async fn apply(
        &self,
        db: &mut Db,
        slug: &str,
        corrections: Vec<Correction>,
        rejudged: &mut Rejudged,
    ) -> Result<()> {
        let ranks_before: HashMap<_, _> = self.ranks(db, slug).await?.into_iter().collect();
        let mut changed = BTreeSet::new();
        for Correction { old, mut new, fresh, test_name, regraded } in corrections {
            if let Some(data) = &fresh {
                new.dataset_id = db.put_dataset(data).await?;
            }
            let is_reissued = new != old && (db.reissue(old, new).await? || !regraded.is_empty());
            rejudged.corrected_inputs += usize::from(is_reissued);
            for (judged, report) in regraded {
                // Another rejudge may have been here first.
                let Some((public_id, login)) = db.move_submission(&judged, new.revision_id).await? else { continue };
                db.replace_verdict(judged.id, new.dataset_id, &report, self.clock.now()).await?;
                if judged.differs_from(&report) {
                    changed.extend(judged.contest_id.zip(judged.user_id));
                }
                if report.verdict != judged.verdict {
                    let test = test_name.clone();
                    let change =
                        VerdictChange { login, test, public_id, before: judged.verdict, after: report.verdict };
                    rejudged.verdicts.push(change);
                }
            }
        }
        self.tell(db, slug, Vec::from_iter(changed)).await?;
        for (entrant, after) in self.ranks(db, slug).await? {
            if let Some(&before) = ranks_before.get(&entrant).filter(|&&before| before != after) {
                rejudged.ranks.push(RankChange { entrant, before, after });
            }
        }
        Ok(())
    }

    /// `changed` is sorted. Where single verdicts are secret, so is whose changed, and everyone is told alike.
    async fn tell(&self, db: &mut Db, slug: &str, changed: Vec<(ContestId, UserId)>) -> Result<()> {
        for in_contest in changed.chunk_by(|a, b| a.0 == b.0) {
            let contest = db.contest_by_id(in_contest[0].0).await?;
            let notice = |user_id, message| {
                let link = format!("/contests/{}/problems/{slug}#tests", contest.slug);
                Notice::ruling(contest.id, user_id, self.clock.now(), message).about(link)
            };
            let rules = &contest.round.rules;
            if rules.feedback == Feedback::None || rules.has_one_verdict {
                db.tell(notice(None, msg!("news-rejudged-all", problem = slug))).await?;
                continue;
            }
            for &(_, user_id) in in_contest {
                db.tell(notice(Some(user_id), msg!("news-rejudged", problem = slug))).await?;
            }
        }
        Ok(())
    }

    /// Of everyone in every contest with this problem.
    async fn ranks(&self, db: &mut Db, slug: &str) -> Result<Vec<(Entrant, usize)>> {
        let mut ranks = Vec::new();
        for contest in db.contests().await? {
            if !contest.round.rules.problems.iter().any(|problem| problem == slug) {
                continue;
            }
            let name = contest.slug.clone();
            let standings = RankingInput::read(db, contest).await?.rank(None, self.clock.now());
            for line in standings.lines() {
                let entrant = Entrant { login: line.entrant.login.clone(), contest: name.clone() };
                ranks.extend(line.row.rank.map(|rank| (entrant, rank)));
            }
        }
        Ok(ranks)
    }
}
