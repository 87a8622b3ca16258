//! What one answer, or the files of one zip, are worth now.

use std::collections::HashMap;
use std::sync::Arc;

use crate::app::App;
use crate::app::access;
use crate::app::access::Actor;
use crate::app::problems::scores::{self, Scorer};
use crate::foundation::error::Result;
use crate::foundation::message::{Message, msg};
use crate::foundation::points::Points;
use crate::foundation::time::Moment;
use crate::grading::{Report, Verdict};
use crate::scoring::Scorecard;
use crate::scoring::{Credit, Measure, Scheme};
use crate::store::answers::StoredAnswer;
use crate::store::batches::Batch;
use crate::store::contests::Contest;
use crate::store::tests::Test;

/// What stands beside an upload's own objective.
pub struct ObjectiveProgress {
    pub measure: Measure,
    pub best: Option<f64>,
    /// Each time that the owner's best improved. The last is their best.
    pub growth: Vec<(Moment, f64)>,
}

impl ObjectiveProgress {
    /// How an answer with this objective, which arrived then, stands beside the best and beside its owner's others.
    pub(super) fn remarks(&self, received_at: Moment, objective: f64) -> Vec<Message> {
        let standing = msg!("objective-beside-best", objective = objective, best = self.best.unwrap_or(objective));
        let progress = match self.growth.iter().position(|&step| step == (received_at, objective)) {
            Some(0) => None,
            Some(place) => Some(msg!("objective-improves", before = self.growth[place - 1].1)),
            None => self.growth.last().map(|(_, own)| msg!("objective-does-not-improve", own = own)),
        };
        std::iter::once(standing).chain(progress).collect()
    }
}

/// An answer with its test as that stands now.
struct Scored {
    answer: StoredAnswer,
    round: Option<Contest>,
    test: Test,
    /// The test's even share of its group's points.
    worth: Points,
    /// It was not struck, all that are joined with it stand and are right, no other counts in its place, and its test is
    /// neither a sample nor void.
    counts: bool,
}

impl Scored {
    async fn read(app: &App, public_id: &str) -> Result<Self> {
        let answer = app.store.read().await?.answer(public_id).await?;
        let mut is_spoilt = answer.is_struck;
        if answer.is_joined() {
            let files = app.store.read().await?.hand_in_with(answer.id).await?;
            is_spoilt = files.iter().any(|file| file.is_struck || file.verdict != Verdict::Accepted);
        }
        let round = match answer.contest_id {
            Some(id) => Some(app.store.contest_by_id(id).await?),
            None => None,
        };
        let as_graded = app.store.test_at(answer.revision_id).await?;
        let tests = tests_in_force(app, round.as_ref(), &as_graded.slug).await?;
        let in_force = tests.iter().find(|test| test.id == answer.test_id);
        let is_void = round.is_some() && in_force.is_none();
        // In practice, an input that has been replaced keeps the scoring that it had.
        let test = in_force.filter(|test| round.is_some() || test.dataset_id == answer.dataset_id);
        let test = test.cloned().unwrap_or(as_graded);
        let group: Vec<_> = tests.iter().filter(|other| other.group_id == test.group_id).collect();
        let position = group.iter().position(|other| other.id == test.id).unwrap_or_default();
        let worth = test.points.share(position, group.len().max(1));
        let is_outdone = round.is_some() && !answer.ends_attempt;
        Ok(Self { counts: !is_spoilt && !is_void && !is_outdone && !test.is_sample, answer, round, test, worth })
    }

    fn scorer(&self) -> Scorer<'_> {
        Scorer { round: self.round.as_ref(), owner: self.answer.user_id, hides_verdicts: false }
    }

    fn late_credit(&self) -> Option<f64> {
        self.round.as_ref()?.round.late_credit(self.answer.user_id?, self.answer.received_at)
    }
}

/// A round has fixed its tests, those of its other problems among them.
async fn tests_in_force(app: &App, round: Option<&Contest>, slug: &str) -> Result<Arc<[Test]>> {
    match round {
        Some(contest) => app.store.contest_tests(contest.id).await,
        None => app.store.tests_in_use(slug).await,
    }
}

/// `shown` is as much of the upload's verdict as the reader may see. What it hides, the points would give away.
pub(super) async fn points_of(app: &App, public_id: &str, shown: Verdict) -> Result<Option<Points>> {
    match shown {
        Verdict::Withheld | Verdict::Unjudged | Verdict::Waiting => return Ok(None),
        Verdict::WrongAnswer | Verdict::Rejected | Verdict::Late => return Ok(Some(Points::default())),
        Verdict::Accepted | Verdict::Partial => {}
    }
    let scored = Scored::read(app, public_id).await?;
    if !scored.counts {
        return Ok(Some(Points::default()));
    }
    let credit = scored.scorer().ranking().counted(scored.answer.earned());
    let best = scored.scorer().best(app, &scored.test, scored.answer.dataset_id).await?;
    let points = scored.test.scoring.measure.points(scored.worth, credit, best);
    Ok(Some(points.times(scored.late_credit().unwrap_or(1.0))))
}

/// For an upload whose owner may see their own results, if its test has an objective.
pub(super) async fn progress(app: &App, public_id: &str) -> Result<Option<ObjectiveProgress>> {
    let scored = Scored::read(app, public_id).await?;
    let (test, dataset_id) = (&scored.test, scored.answer.dataset_id);
    let measure = test.scoring.measure;
    if !measure.has_objective() {
        return Ok(None);
    }
    let best = scored.scorer().best(app, test, dataset_id).await?;
    let mut growth = app.store.read().await?.own_objectives(scored.scorer().objectives(test, dataset_id)).await?;
    growth.dedup_by(|later, kept| !measure.improves(Credit::Objective(later.1), Credit::Objective(kept.1)));
    Ok(Some(ObjectiveProgress { measure, best, growth }))
}

/// What the files of a batch win by themselves. `reports` are as the reader may see them, by their ids.
pub async fn of_batch(
    app: &App,
    actor: &Actor,
    batch: &Batch,
    reports: &HashMap<String, Report>,
) -> Result<Option<Scorecard>> {
    if reports.values().any(|report| matches!(report.verdict, Verdict::Withheld | Verdict::Waiting)) {
        return Ok(None);
    }
    let round = match &batch.contest {
        Some(slug) => app.store.contest(slug).await?,
        None => None,
    };
    let mut tries = Vec::new();
    for (id, report) in reports {
        let scored = Scored::read(app, id).await?;
        tries.extend(scored.counts.then(|| scores::untimed(scored.test.id, report.earned(), scored.late_credit())));
    }
    // Late work comes after all other.
    tries.sort_by_key(|one| one.late_credit.is_some());
    let in_force = tests_in_force(app, round.as_ref(), &batch.slug).await?;
    let tests: Vec<_> = in_force.iter().filter(|test| test.slug == batch.slug).cloned().collect();
    let owner = access::entrant_id(app, actor, round.as_ref().map(|round| round.id)).await?;
    let scorer = Scorer { round: round.as_ref(), owner, hides_verdicts: false };
    scorer.scorecard(app, &Scheme::new(&tests), &tests, &tries).await.map(Some)
}
