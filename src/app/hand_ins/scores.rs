//! What uploads are worth now, against the best answers that their owner may know of.

use std::collections::HashMap;
use std::sync::Arc;

use crate::app::access::Actor;
use crate::app::runtime::clock::Clock;
use crate::contest::Round;
use crate::foundation::error::Result;
use crate::foundation::ids::{TestId, UserId};
use crate::foundation::points::Points;
use crate::foundation::time::Moment;
use crate::grading::{Report, Verdict};
use crate::scoring::{Credit, Measure, Scheme, Scoring};
use crate::store::batches::Batch;
use crate::store::contests::Contest;
use crate::store::scores::{Field, Stake};
use crate::store::tests::Test;
use crate::store::{Db, Store};

/// Where one person stands on one test.
#[derive(Clone, Copy, Default)]
pub struct TestScore {
    /// Their best.
    pub earned: Credit,
    /// The best objective of all, as far as they may know it.
    pub best: Option<f64>,
    /// Their best without late work.
    on_time: Credit,
    /// Set if late work has improved on that, to the share of its points that it earns.
    pub late_credit: Option<f64>,
}

/// Where one person stands on some tests of a problem.
#[derive(Default)]
pub struct ScoreSheet {
    scores: HashMap<TestId, TestScore>,
    pub won: Points,
    /// What there is to win, apart from raw objectives.
    pub total: Points,
}

/// What stands beside an upload's own objective.
pub struct Rivalry {
    pub measure: Measure,
    pub best: Option<f64>,
    /// Each time that the owner's best improved. The last is their best.
    pub growth: Vec<(Moment, f64)>,
}

impl TestScore {
    /// Keeps the better of the two credits. Late work comes after all other.
    pub fn record(&mut self, test: &Test, credit: Credit, late_credit: Option<f64>) {
        if !test.scoring.measure.improves(credit, self.earned) {
            return;
        }
        self.earned = credit;
        self.late_credit = late_credit;
        if late_credit.is_none() {
            self.on_time = credit;
        }
    }

    /// A test in a group has no points of its own.
    pub fn points(&self, test: &Test) -> Option<Points> {
        let has_own_points = test.group == test.name && !test.is_sample;
        let points = |credit| test.scoring.measure.points(test.points, credit, self.best);
        has_own_points.then(|| points(self.earned).times(self.late_credit.unwrap_or(1.0)).max(points(self.on_time)))
    }
}

impl ScoreSheet {
    pub fn new(scores: &[(&Test, TestScore)]) -> Self {
        let mut scheme = Scheme::new(scores.iter().map(|(test, _)| *test));
        for (test, score) in scores {
            if let Some(best) = score.best {
                scheme.note_objective(test.id, best);
            }
        }
        let at_last = scheme.scorecard(scores.iter().map(|(test, score)| (test.id, score.earned)));
        let on_time = || scheme.scorecard(scores.iter().map(|(test, score)| (test.id, score.on_time)));
        let late_credit = scores.iter().find_map(|(_, score)| score.late_credit);
        Self {
            won: late_credit.map_or_else(|| at_last.points(), |share| at_last.points_with_late_work(&on_time(), share)),
            total: scheme.total(),
            scores: scores.iter().map(|(test, score)| (test.id, *score)).collect(),
        }
    }

    pub fn of(&self, test: &Test) -> TestScore {
        self.scores.get(&test.id).copied().unwrap_or_default()
    }

    /// Whether nothing is left to win there.
    pub fn is_solved(&self, test: &Test) -> bool {
        self.of(test).earned == Credit::Full
    }
}

pub struct Scores {
    pub(in crate::app) store: Arc<Store>,
    pub(in crate::app) clock: Clock,
}

impl Scores {
    /// `shown` is as much of the upload's verdict as the reader may see. What it hides, the points would give away.
    pub(in crate::app) async fn points_of(&self, public_id: &str, shown: Verdict) -> Result<Option<Points>> {
        match shown {
            Verdict::Withheld | Verdict::Unjudged => return Ok(None),
            Verdict::WrongAnswer | Verdict::Rejected | Verdict::Late => return Ok(Some(Points::default())),
            Verdict::Accepted | Verdict::Partial => {}
        }
        let mut db = self.store.read().await?;
        let stake = db.stake(public_id).await?;
        if !stake.counts {
            return Ok(Some(Points::default()));
        }
        let credit = stake.earned.credit();
        let share = late_credit(&mut db, &stake).await?.unwrap_or(1.0);
        if credit == Credit::Full {
            return Ok(Some(stake.scoring.measure.points(stake.worth(), credit, None).times(share)));
        }
        let round = round_of(&mut db, stake.field).await?;
        let credit = round.as_ref().map_or(credit, |round| round.rules.ranking.counted(credit));
        let best = self.best(&mut db, stake.field, &stake.scoring, round.as_ref()).await?;
        Ok(Some(stake.scoring.measure.points(stake.worth(), credit, best).times(share)))
    }

    /// For an upload whose owner may see their own results, if its test has an objective.
    pub(in crate::app) async fn rivalry(&self, public_id: &str) -> Result<Option<Rivalry>> {
        let mut db = self.store.read().await?;
        let stake = db.stake(public_id).await?;
        let measure = stake.scoring.measure;
        if !measure.has_objective() {
            return Ok(None);
        }
        let round = round_of(&mut db, stake.field).await?;
        let best = self.best(&mut db, stake.field, &stake.scoring, round.as_ref()).await?;
        let mut growth = db.own_objectives(stake.field).await?;
        growth.dedup_by(|later, kept| !measure.improves(Credit::Objective(later.1), Credit::Objective(kept.1)));
        Ok(Some(Rivalry { measure, best, growth }))
    }

    /// Where the actor stands in practice on each of these problems, given as their tests.
    pub async fn in_practice(&self, actor: &Actor, problems: &[&[Test]]) -> Result<Vec<ScoreSheet>> {
        let results = match actor.user_id() {
            Some(user_id) => self.store.read().await?.practice_results(user_id).await?,
            None => Vec::new(),
        };
        let mut sheets = Vec::new();
        for &tests in problems {
            let mut scores = Vec::new();
            for test in tests {
                let mut score =
                    TestScore { best: self.best_for(test, None, actor.user_id()).await?, ..TestScore::default() };
                let first = results.partition_point(|result| result.test_id < test.id);
                for result in results[first..].iter().take_while(|result| result.test_id == test.id) {
                    // An objective for an input that has been replaced says nothing about this one.
                    if result.dataset_id == test.dataset_id || !test.scoring.measure.has_objective() {
                        score.record(test, result.earned.credit(), None);
                    }
                }
                scores.push((test, score));
            }
            sheets.push(ScoreSheet::new(&scores));
        }
        Ok(sheets)
    }

    /// What the files of a batch win by themselves. `reports` are as the reader may see them, by their ids.
    pub async fn of_batch(
        &self,
        actor: &Actor,
        batch: &Batch,
        reports: &HashMap<String, Report>,
    ) -> Result<Option<ScoreSheet>> {
        if reports.values().any(|report| report.verdict == Verdict::Withheld) {
            return Ok(None);
        }
        let (contest, mut tests) = self.tests_behind(batch).await?;
        tests.retain(|test| test.slug == batch.slug && !test.is_retired);
        let mut credits = HashMap::new();
        for file in &batch.files {
            let (Ok(id), Some(test)) = (&file.outcome, &file.test) else { continue };
            let mut db = self.store.read().await?;
            let stake = db.stake(id).await?;
            if stake.counts {
                let late_credit = late_credit(&mut db, &stake).await?;
                credits.extend(reports.get(id).map(|report| (test, (report.earned(), late_credit))));
            }
        }
        let mut scores = Vec::new();
        for test in &tests {
            let (credit, late_credit) = credits.get(&test.name).copied().unwrap_or_default();
            let earned = contest.as_ref().map_or(credit, |contest| contest.round.rules.ranking.counted(credit));
            let best = self.best_for(test, contest.as_ref(), actor.user_id()).await?;
            let mut score = TestScore { best, ..TestScore::default() };
            score.record(test, earned, late_credit);
            scores.push((test, score));
        }
        Ok(Some(ScoreSheet::new(&scores)))
    }

    async fn tests_behind(&self, batch: &Batch) -> Result<(Option<Contest>, Vec<Test>)> {
        let contest = match &batch.contest {
            Some(slug) => self.store.contest(slug).await?,
            None => None,
        };
        let mut db = self.store.read().await?;
        let tests = match &contest {
            Some(contest) => db.contest_tests(contest.id).await?,
            None => db.tests(&batch.slug).await?,
        };
        Ok((contest, tests))
    }

    /// The best objective for a test. `owner` is someone who may see their own results, whatever is frozen.
    pub(in crate::app) async fn best_for(
        &self,
        test: &Test,
        contest: Option<&Contest>,
        owner: Option<UserId>,
    ) -> Result<Option<f64>> {
        if !test.scoring.measure.has_objective() {
            return Ok(None);
        }
        let contest_id = contest.map(|contest| contest.id);
        let field = Field { test_id: test.id, contest_id, dataset_id: test.dataset_id, user_id: owner };
        self.best(&mut self.store.read().await?, field, &test.scoring, contest.map(|contest| &contest.round)).await
    }

    async fn best(&self, db: &mut Db, field: Field, scoring: &Scoring, round: Option<&Round>) -> Result<Option<f64>> {
        let now = self.clock.now();
        // What earlier starters have reached would tell a later one what to aim for.
        let cutoff = round
            .and_then(|round| if round.has_open_windows(now) { Some(round.rules.start) } else { round.cutoff(now) });
        let bests_until = round.and_then(Round::bests_until);
        let field = Field { user_id: field.user_id.filter(|_| bests_until.is_none()), ..field };
        let cutoff = cutoff.into_iter().chain(bests_until).min();
        let uploaded =
            db.best_objective(field, scoring.measure, cutoff, round.and_then(Round::last_windows_freeze_at)).await?;
        Ok(scoring.measure.best_of(uploaded.into_iter().chain(scoring.best_known)))
    }
}

async fn round_of(db: &mut Db, field: Field) -> Result<Option<Round>> {
    match field.contest_id {
        Some(contest_id) => Ok(Some(db.contest_by_id(contest_id).await?.round)),
        None => Ok(None),
    }
}

async fn late_credit(db: &mut Db, stake: &Stake) -> Result<Option<f64>> {
    let Some(owner_id) = stake.field.user_id.filter(|_| stake.may_be_late) else { return Ok(None) };
    Ok(round_of(db, stake.field).await?.and_then(|round| round.late_credit(owner_id, stake.received_at)))
}
