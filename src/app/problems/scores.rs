//! Where someone stands on a problem, against the best answers that they may know of.

use std::collections::HashMap;

use crate::app::App;
use crate::app::access::Actor;
use crate::contest::Round;
use crate::foundation::error::Result;
use crate::foundation::ids::{TestId, UserId};
use crate::foundation::points::Points;
use crate::scoring::{Credit, Scheme, Scoring};
use crate::store::Db;
use crate::store::contests::Contest;
use crate::store::scores::Field;
use crate::store::tests::Test;

/// Where one person stands on one test.
#[derive(Clone, Copy, Default)]
pub struct TestScore {
    /// Their best.
    pub earned: Credit,
    /// The best objective of all, as far as they may know it.
    pub best: Option<f64>,
    /// Their best without late work.
    pub(in crate::app) on_time: Credit,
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

/// Where the actor stands in practice on each of these problems, given as their tests.
pub async fn in_practice(app: &App, actor: &Actor, problems: &[&[Test]]) -> Result<Vec<ScoreSheet>> {
    let results = match actor.user_id() {
        Some(user_id) => app.store.read().await?.practice_results(user_id).await?,
        None => Vec::new(),
    };
    let mut sheets = Vec::new();
    for &tests in problems {
        let mut scores = Vec::new();
        for test in tests {
            let mut score =
                TestScore { best: best_for(app, test, None, actor.user_id()).await?, ..TestScore::default() };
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

/// The best objective for a test. `owner` is someone who may see their own results, whatever is frozen.
pub(in crate::app) async fn best_for(
    app: &App,
    test: &Test,
    contest: Option<&Contest>,
    owner: Option<UserId>,
) -> Result<Option<f64>> {
    if !test.scoring.measure.has_objective() {
        return Ok(None);
    }
    let contest_id = contest.map(|contest| contest.id);
    let field = Field { test_id: test.id, contest_id, dataset_id: test.dataset_id, user_id: owner };
    best(app, &mut app.store.read().await?, field, &test.scoring, contest.map(|contest| &contest.round)).await
}

pub(in crate::app) async fn best(
    app: &App,
    db: &mut Db,
    field: Field,
    scoring: &Scoring,
    round: Option<&Round>,
) -> Result<Option<f64>> {
    let now = app.clock.now();
    // What earlier starters have reached would tell a later one what to aim for.
    let cutoff =
        round.and_then(|round| if round.has_open_windows(now) { Some(round.rules.start) } else { round.cutoff(now) });
    let bests_until = round.and_then(Round::bests_until);
    let field = Field { user_id: field.user_id.filter(|_| bests_until.is_none()), ..field };
    let cutoff = cutoff.into_iter().chain(bests_until).min();
    let uploaded =
        db.best_objective(field, scoring.measure, cutoff, round.and_then(Round::last_windows_freeze_at)).await?;
    Ok(scoring.measure.best_of(uploaded.into_iter().chain(scoring.best_known)))
}
