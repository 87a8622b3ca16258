//! Scorecards outside a round's standings, and the best objectives that their points are measured against.

use crate::app::App;
use crate::app::access::Actor;
use crate::contest::{Round, audience};
use crate::foundation::error::Result;
use crate::foundation::ids::{DatasetId, TestId, UserId};
use crate::scoring::Scorecard;
use crate::scoring::ranking::{Ending, Ranker, Ranking, Try};
use crate::scoring::{Credit, Scheme, Scoring};
use crate::store::contests::Contest;
use crate::store::scores::Objectives;
use crate::store::tests::Test;

/// Whose results are scored, and where.
#[derive(Clone, Copy)]
pub(in crate::app) struct Scorer<'a> {
    /// `None` stands for practice.
    pub round: Option<&'a Contest>,
    pub owner: Option<UserId>,
    /// The round keeps its verdicts from the owner too.
    pub hides_verdicts: bool,
}

/// Where the actor stands in practice on each of these problems, given as their tests.
pub async fn in_practice(app: &App, actor: &Actor, problems: &[&[Test]]) -> Result<Vec<Scorecard>> {
    let results = match actor.user_id() {
        Some(user_id) => app.store.read().await?.practice_results(user_id).await?,
        None => Vec::new(),
    };
    let scorer = Scorer { round: None, owner: actor.user_id(), hides_verdicts: false };
    let mut cards = Vec::new();
    for &tests in problems {
        let mut tries = Vec::new();
        for test in tests {
            let first = results.partition_point(|result| result.test_id < test.id);
            let own = results[first..].iter().take_while(|result| result.test_id == test.id);
            // An objective for an input that has been replaced says nothing about this one.
            let standing =
                own.filter(|result| result.dataset_id == test.dataset_id || !test.scoring.measure.has_objective());
            tries.extend(standing.map(|result| untimed(test.id, result.earned.credit(), None)));
        }
        cards.push(scorer.scorecard(app, &Scheme::new(tests), tests, &tries).await?);
    }
    Ok(cards)
}

/// A try for a scorecard on which neither its time nor its owner shows.
pub(in crate::app) fn untimed(test: TestId, credit: Credit, late_credit: Option<f64>) -> Try {
    let (contestant, at) = Default::default();
    Try { contestant, test, at, ending: Ending::Graded(credit), late_credit, is_in_last_freeze: false }
}

impl Scorer<'_> {
    pub async fn scorecard(&self, app: &App, scheme: &Scheme, tests: &[Test], tries: &[Try]) -> Result<Scorecard> {
        let mut with_bests = Vec::new();
        for test in tests {
            with_bests.push((test.into(), self.best(app, test, test.dataset_id).await?));
        }
        let start = self.round.map(|contest| contest.round.rules.start).unwrap_or_default();
        let cutoff = self.hides_verdicts.then_some(start);
        let ranker = Ranker { ranking: self.ranking(), start, problems: &[], opens: &[], cutoff, bests_until: None };
        Ok(ranker.scorecard(scheme, &with_bests, tries))
    }

    pub fn ranking(&self) -> Ranking {
        self.round.map_or(Ranking::Points, |contest| contest.round.rules.ranking)
    }

    /// The best objective that the owner may know of. Their own counts whatever is frozen.
    pub async fn best(&self, app: &App, test: &Test, dataset_id: DatasetId) -> Result<Option<f64>> {
        let Scoring { measure, best_known, .. } = test.scoring;
        if !measure.has_objective() {
            return Ok(None);
        }
        let round = self.round.map(|contest| &contest.round);
        let bests_until = round.and_then(Round::bests_until);
        let cutoff = round.and_then(|round| audience::cutoff(round, true, app.clock.now()));
        let cutoff = cutoff.into_iter().chain(bests_until).min();
        let user_id = self.owner.filter(|_| !self.hides_verdicts && bests_until.is_none());
        let compared = Objectives { user_id, ..self.objectives(test, dataset_id) };
        let last_freeze = round.and_then(Round::last_windows_freeze_at);
        let uploaded = app.store.read().await?.best_objective(compared, measure, cutoff, last_freeze).await?;
        Ok(measure.best_of(uploaded.into_iter().chain(best_known)))
    }

    pub fn objectives(&self, test: &Test, dataset_id: DatasetId) -> Objectives {
        let contest_id = self.round.map(|contest| contest.id);
        Objectives { test_id: test.id, contest_id, dataset_id, user_id: self.owner }
    }
}
