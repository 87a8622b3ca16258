//! The kinds of repair: what each needs, what follows from it, how it is taken back, and how it is put in words.

use crate::app::lookup;
use crate::app::problems::catalog::unknown_among;
use crate::app::rounds::attempts::tests_of;
use crate::app::rounds::view::ContestView;
use crate::foundation::error::{Error, InField, Result};
use crate::foundation::ids::{AttemptId, ContestId, RepairId, RevisionId, TestId, UserId};
use crate::foundation::message::{Message, msg};
use crate::foundation::points::Points;
use crate::foundation::time::Moment;
use crate::foundation::{names, text};
use crate::grading::{Report, Verdict};
use crate::scoring::ranking::Ranking;
use crate::store::attempts::Attempt;
use crate::store::rejudging::IssuedInput;
use crate::store::repairs::{Change, Repair};
use crate::store::submissions::Submission;
use crate::store::tests::Test;
use crate::store::{Db, Transaction};

const LARGEST_ADJUSTMENT: f64 = 1e6;

/// What a director asks for.
pub enum Request {
    Test {
        problem: String,
        test: String,
        fix: TestFix,
    },
    Overrule {
        submission: String,
        is_accepted: bool,
    },
    /// The amount is as it was typed: points, or under ICPC ranking minutes of penalty.
    Adjust {
        login: String,
        amount: String,
    },
}

pub enum TestFix {
    Void,
    Points(Points),
    /// The round takes the test as its problem now has it.
    Replace,
}

impl Request {
    /// Returns the change, and the one contestant whom it is about.
    pub(in crate::app) async fn plan(&self, db: &mut Db, view: &ContestView) -> Result<(Change, Option<UserId>)> {
        match self {
            Self::Test { problem, test, fix } => Ok((plan_test(db, view, problem, test, fix).await?, None)),
            Self::Overrule { submission, is_accepted } => plan_overrule(db, view, submission, *is_accepted).await,
            Self::Adjust { login, amount } => {
                let user = lookup::entrant(db, view.contest.id, login).await?;
                Ok((plan_adjustment(view, amount).in_field("amount")?, Some(user.id)))
            }
        }
    }
}

async fn plan_test(db: &mut Db, view: &ContestView, problem: &str, name: &str, fix: &TestFix) -> Result<Change> {
    let all = db.contest_tests(view.contest.id).await?;
    view.require_opened(problem)?;
    let of_problem = tests_of(view, &all, problem)?;
    let test = of_problem.iter().find(|test| test.is_called(name)).ok_or_else(|| unknown_among(name, of_problem))?;
    let name = format!("{}/{}", test.slug, test.title());
    let sent_with: Vec<_> = test.joined_with(of_problem, Some(view.rules())).map(|other| other.id).collect();
    match *fix {
        TestFix::Void => {
            let runs: Vec<_> = test.joined_with(of_problem, None).map(|run| run.id).collect();
            let sent_with = sent_with.into_iter().filter(|other| !runs.contains(other)).collect();
            Ok(Change::Void { name, test: test.id, runs, sent_with })
        }
        // A joined hand-in has the scored tests, so none may become one or stop being one.
        TestFix::Points(after)
            if test.is_sample || (view.rules().has_one_verdict && test.is_scored() == after.is_zero()) =>
        {
            Err(Error::conflict(msg!("repair-points-fixed")).in_field("points"))
        }
        TestFix::Points(after) if after == test.points => {
            Err(Error::conflict(msg!("repair-same-points", points = after)).in_field("points"))
        }
        TestFix::Points(after) => {
            let name = format!("{}/{}", test.slug, test.group);
            Ok(Change::Points { name, group: test.group_id, before: test.points, after })
        }
        TestFix::Replace => {
            let after = replacement(db, view, test).await?;
            let mut runs = Vec::new();
            for run in test.joined_with(of_problem, None) {
                runs.push((run.id, db.latest_revision_of(run.id).await?));
            }
            let retaken = [vec![test.id], sent_with].concat();
            Ok(Change::Replace { name, test: test.id, before: test.revision_id, after, runs, retaken })
        }
    }
}

async fn replacement(db: &mut Db, view: &ContestView, test: &Test) -> Result<RevisionId> {
    let newer = db.revision_with_new_input(test.revision_id).await?;
    let (revision_id, _) =
        newer.ok_or_else(|| Error::conflict(msg!("repair-nothing-newer", test = full_name(test))))?;
    if view.rules().has_one_verdict && db.test_at(revision_id).await?.scoring.measure.has_objective() {
        return Err(Error::conflict(msg!("contest-one-verdict-objective", problem = test.slug)));
    }
    let own_clocks = db.own_clocks_at(view.contest.id, test.id).await?;
    match own_clocks.into_iter().filter(|&own_clock| view.contest.round.deadline(own_clock) <= view.now).count() {
        0 => Ok(revision_id),
        count => Err(Error::conflict(msg!("repair-cannot-retake", count = count))),
    }
}

async fn plan_overrule(
    db: &mut Db,
    view: &ContestView,
    id: &str,
    is_accepted: bool,
) -> Result<(Change, Option<UserId>)> {
    let submission = find_upload(db, view.contest.id, id).await?;
    let test = db.test_at(submission.revision_id).await?;
    let verdict = submission.report.verdict;
    let is_struck = submission.is_struck || submission.struck_by.is_some();
    if !verdict.is_graded() || submission.is_overruled || is_struck || verdict == ruled_verdict(is_accepted) {
        return Err(Error::conflict(msg!("repair-not-to-overrule")));
    }
    if is_accepted && test.scoring.measure.has_objective() {
        return Err(Error::conflict(msg!("repair-needs-objective")));
    }
    let before = Box::new(submission.report);
    let change = Change::Overrule { name: full_name(&test), submission: submission.public_id, is_accepted, before };
    Ok((change, submission.user_id))
}

fn plan_adjustment(view: &ContestView, typed: &str) -> Result<Change> {
    if view.rules().is_homework() {
        return Err(Error::conflict(msg!("repair-homework-has-marks")));
    }
    let plain = names::plain_login(typed).replace('−', "-");
    let amount = plain.parse::<f64>().ok().filter(|amount| (1e-6..=LARGEST_ADJUSTMENT).contains(&amount.abs()));
    match (view.rules().ranking, amount) {
        (Ranking::Points, Some(points)) => {
            Ok(Change::Adjust { millionths: Points::nearest(points).millionths(), minutes: 0 })
        }
        (Ranking::Icpc, Some(minutes)) if minutes.fract() == 0.0 => {
            Ok(Change::Adjust { millionths: 0, minutes: minutes as i64 })
        }
        _ => Err(Error::invalid(msg!("repair-bad-amount", typed = text::quote(typed)))),
    }
}

async fn find_upload(db: &mut Db, contest_id: ContestId, public_id: &str) -> Result<Submission> {
    let found = db.submission(public_id).await?.filter(|submission| submission.contest_id == Some(contest_id));
    found.ok_or_else(|| Error::not_found(msg!("unknown-submission")))
}

/// The unanswered attempts that a repair's undo does not bring back. Those that had run out before the repair return with
/// their penalties, and those that still have time return too. One whose time the repair has used up would count as wrong.
async fn used_up(
    db: &mut Db,
    contest_id: ContestId,
    repair: &Repair,
    joined: &[TestId],
    now: Moment,
) -> Result<Vec<AttemptId>> {
    let mut lost = Vec::new();
    for attempt in db.attempts_voided_by(contest_id, repair.id).await?.into_iter().filter(Attempt::awaits_answer) {
        let mut is_open = now < attempt.expires_at();
        // The tests that it is joined with may have been answered, or taken anew, without it.
        if let Some(&other) = joined.first().filter(|_| is_open) {
            let other = db.last_attempt(attempt.user_id, contest_id, other).await?;
            is_open = other.is_some_and(|other| other.number == attempt.number && other.awaits_answer());
        }
        lost.extend((!is_open && attempt.expires_at() > repair.at).then_some(attempt.id));
    }
    Ok(lost)
}

async fn standing_attempts(db: &mut Db, contest_id: ContestId, tests: &[TestId]) -> Result<Vec<AttemptId>> {
    Ok(db.standing_attempts(contest_id, tests).await?.into_iter().map(|(id, _)| id).collect())
}

/// The jury's verdict is one more in the upload's history.
async fn give_verdict(
    db: &mut Transaction,
    contest_id: ContestId,
    id: &str,
    report: &Report,
    direction: Direction,
    now: Moment,
) -> Result<()> {
    let upload = find_upload(db, contest_id, id).await?;
    let input = IssuedInput { revision_id: upload.revision_id, dataset_id: upload.dataset_id };
    db.replace_verdict(upload.id, input, report, now).await?;
    db.set_overruled(upload.id, direction == Direction::Make).await
}

impl Repair {
    /// Marks it as withdrawn, which ends all that it did to tests and attempts.
    pub(in crate::app) async fn undo(&self, db: &mut Transaction, contest_id: ContestId, now: Moment) -> Result<()> {
        let void = match &self.change {
            Change::Void { sent_with, .. } => used_up(db, contest_id, self, sent_with, now).await?,
            // What was taken meanwhile has the input that is being withdrawn.
            Change::Replace { retaken, .. } => {
                [used_up(db, contest_id, self, &[], now).await?, standing_attempts(db, contest_id, retaken).await?]
                    .concat()
            }
            _ => Vec::new(),
        };
        db.mark_undone(self.id, now).await?;
        db.void_attempts(self.id, &void).await?;
        match &self.change {
            // A hand-in that was taken or sent without the test is not whole any more.
            Change::Void { test, sent_with, .. } => {
                let lacking = db.attempts_lacking(contest_id, sent_with, *test).await?;
                db.void_attempts(self.id, &lacking).await
            }
            Change::Overrule { submission, before, .. } => {
                give_verdict(db, contest_id, submission, before, Direction::Undo, now).await
            }
            _ => Ok(()),
        }
    }
}

fn full_name(test: &Test) -> String {
    format!("{}/{}", test.slug, test.name)
}

fn ruled_verdict(is_accepted: bool) -> Verdict {
    if is_accepted { Verdict::Accepted } else { Verdict::WrongAnswer }
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::app) enum Direction {
    Make,
    Undo,
}

impl Change {
    /// Notes what follows from the repair `id`, which has just been added.
    pub(in crate::app) async fn make(
        &self,
        db: &mut Transaction,
        contest_id: ContestId,
        id: RepairId,
        now: Moment,
    ) -> Result<()> {
        db.add_test_repairs(id, contest_id, self).await?;
        let void = match self {
            // The unanswered ones would otherwise run out meanwhile.
            Self::Void { test, runs, .. } => {
                let standing = db.standing_attempts(contest_id, &[&[*test], &runs[..]].concat()).await?;
                standing.into_iter().filter(|&(_, is_answered)| !is_answered).map(|(id, _)| id).collect()
            }
            Self::Replace { retaken, .. } => standing_attempts(db, contest_id, retaken).await?,
            Self::Overrule { submission, is_accepted, .. } => {
                let ruled = Report::plain(ruled_verdict(*is_accepted), msg!("overruled"));
                return give_verdict(db, contest_id, submission, &ruled, Direction::Make, now).await;
            }
            Self::Points { .. } | Self::Adjust { .. } => return Ok(()),
        };
        db.void_attempts(id, &void).await
    }

    /// Whether it changes which attempts and uploads count, and not only what they are worth.
    pub(in crate::app) fn changes_play(&self, direction: Direction) -> bool {
        match self {
            Self::Void { .. } => direction == Direction::Undo,
            Self::Replace { .. } | Self::Overrule { .. } => true,
            Self::Points { .. } | Self::Adjust { .. } => false,
        }
    }

    /// Whether it was made on top of an earlier change, and so must be taken back first.
    pub(in crate::app) fn builds_on(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Points { group, .. }, Self::Points { group: other, .. }) => group == other,
            (Self::Replace { retaken, .. }, Self::Replace { test, .. }) => retaken.contains(test),
            _ => false,
        }
    }

    /// It names nobody, since it goes into the audit log.
    pub fn summary(&self) -> Message {
        match self {
            Self::Void { name, .. } => msg!("change-void", test = name),
            Self::Points { name, before, after, .. } => {
                msg!("change-points", test = name, before = before, after = after)
            }
            Self::Replace { name, .. } => msg!("change-replace", test = name),
            Self::Overrule { name, is_accepted: true, .. } => msg!("change-accept", test = name),
            Self::Overrule { name, .. } => msg!("change-reject", test = name),
            Self::Adjust { millionths, minutes: 0 } => {
                let sign = if *millionths > 0 { "+" } else { "" };
                msg!("change-adjust-points", amount = format!("{sign}{}", Points::from(*millionths)))
            }
            Self::Adjust { minutes, .. } => msg!("change-adjust-minutes", amount = format!("{minutes:+}")),
        }
    }

    /// What it means for those who have played, where the summary does not say it.
    pub fn consequence(&self) -> Option<Message> {
        match self {
            Self::Void { .. } => Some(msg!("change-void-means")),
            Self::Replace { retaken, .. } if retaken.len() > 1 => Some(msg!("change-replace-means-all")),
            Self::Replace { .. } => Some(msg!("change-replace-means")),
            _ => None,
        }
    }
}
