//! What uploads are worth now, against the best answers that their owner may know of.

use std::collections::HashMap;

use crate::app::App;
use crate::app::access::Actor;
use crate::app::problems::scores::{self, ScoreSheet, TestScore};
use crate::contest::Round;
use crate::foundation::error::Result;
use crate::foundation::points::Points;
use crate::foundation::time::Moment;
use crate::grading::{Report, Verdict};
use crate::scoring::{Credit, Measure};
use crate::store::Db;
use crate::store::batches::Batch;
use crate::store::contests::Contest;
use crate::store::scores::{Field, Stake};
use crate::store::tests::Test;

/// What stands beside an upload's own objective.
pub struct ObjectiveProgress {
    pub measure: Measure,
    pub best: Option<f64>,
    /// Each time that the owner's best improved. The last is their best.
    pub growth: Vec<(Moment, f64)>,
}

/// `shown` is as much of the upload's verdict as the reader may see. What it hides, the points would give away.
pub(in crate::app) async fn points_of(app: &App, public_id: &str, shown: Verdict) -> Result<Option<Points>> {
    match shown {
        Verdict::Withheld | Verdict::Unjudged => return Ok(None),
        Verdict::WrongAnswer | Verdict::Rejected | Verdict::Late => return Ok(Some(Points::default())),
        Verdict::Accepted | Verdict::Partial => {}
    }
    let mut db = app.store.read().await?;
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
    let best = scores::best(app, &mut db, stake.field, &stake.scoring, round.as_ref()).await?;
    Ok(Some(stake.scoring.measure.points(stake.worth(), credit, best).times(share)))
}

/// For an upload whose owner may see their own results, if its test has an objective.
pub(in crate::app) async fn progress(app: &App, public_id: &str) -> Result<Option<ObjectiveProgress>> {
    let mut db = app.store.read().await?;
    let stake = db.stake(public_id).await?;
    let measure = stake.scoring.measure;
    if !measure.has_objective() {
        return Ok(None);
    }
    let round = round_of(&mut db, stake.field).await?;
    let best = scores::best(app, &mut db, stake.field, &stake.scoring, round.as_ref()).await?;
    let mut growth = db.own_objectives(stake.field).await?;
    growth.dedup_by(|later, kept| !measure.improves(Credit::Objective(later.1), Credit::Objective(kept.1)));
    Ok(Some(ObjectiveProgress { measure, best, growth }))
}

/// What the files of a batch win by themselves. `reports` are as the reader may see them, by their ids.
pub async fn of_batch(
    app: &App,
    actor: &Actor,
    batch: &Batch,
    reports: &HashMap<String, Report>,
) -> Result<Option<ScoreSheet>> {
    if reports.values().any(|report| report.verdict == Verdict::Withheld) {
        return Ok(None);
    }
    let (contest, mut tests) = tests_behind(app, batch).await?;
    tests.retain(|test| test.slug == batch.slug && !test.is_retired);
    let mut credits = HashMap::new();
    for file in &batch.files {
        let (Ok(id), Some(test)) = (&file.outcome, &file.test) else { continue };
        let mut db = app.store.read().await?;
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
        let best = scores::best_for(app, test, contest.as_ref(), actor.user_id()).await?;
        let mut score = TestScore { best, ..TestScore::default() };
        score.record(test, earned, late_credit);
        scores.push((test, score));
    }
    Ok(Some(ScoreSheet::new(&scores)))
}

async fn tests_behind(app: &App, batch: &Batch) -> Result<(Option<Contest>, Vec<Test>)> {
    let contest = match &batch.contest {
        Some(slug) => app.store.contest(slug).await?,
        None => None,
    };
    let mut db = app.store.read().await?;
    let tests = match &contest {
        Some(contest) => db.contest_tests(contest.id).await?,
        None => db.tests(&batch.slug).await?,
    };
    Ok((contest, tests))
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
