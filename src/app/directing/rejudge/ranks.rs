//! Whose rank a rejudge changes: the standings of the stored facts, beside those of the facts with the new results.

use std::collections::{HashMap, HashSet};

use super::outcome::RankChange;
use super::plan::Plan;
use crate::app::App;
use crate::app::standings::{Line, RankingInput};
use crate::contest::answers::{self, Answer};
use crate::contest::tries::PlayedUpload;
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::grading::Verdict;
use crate::store::answers::StoredAnswer;
use crate::store::contests::Contest;

/// It refuses corrections that a round's rules cannot score.
pub(super) async fn changes(app: &App, slug: &str, plan: &Plan) -> Result<Vec<RankChange>> {
    let mut contests = app.store.read().await?.contests().await?;
    contests.retain(|contest| contest.round.rules.problems.iter().any(|problem| problem == slug));
    let mut changes = Vec::new();
    for contest in contests {
        let before = RankingInput::read(&mut app.store.read().await?, contest.clone()).await?;
        let after = corrected(app, &contest, before.clone(), plan).await?;
        let now = app.clock.now();
        let (before, after) =
            app.pools.background.run(move || Ok((before.rank(None, now), after.rank(None, now)))).await?;
        let change = |line: Line<'_>| {
            let (old, new) = (before.row_of(line.entrant.user_id)?.rank?, line.row.rank?);
            let (login, contest) = (line.entrant.login.clone(), contest.slug.clone());
            (old != new).then_some(RankChange { login, contest, before: old, after: new })
        };
        changes.extend(after.lines().filter_map(change));
    }
    Ok(changes)
}

async fn corrected(app: &App, contest: &Contest, mut input: RankingInput, plan: &Plan) -> Result<RankingInput> {
    let rules = &contest.round.rules;
    let moving = plan.corrections.iter().filter(|correction| correction.old.revision_id != correction.new.revision_id);
    let moves: HashMap<_, _> =
        moving.map(|correction| (correction.old.revision_id, correction.new.revision_id)).collect();
    for test in &mut input.tests {
        let Some(&revision_id) = moves.get(&test.revision_id) else { continue };
        test.scoring = app.store.test_at(revision_id).await?.scoring;
        if rules.has_one_verdict && test.scoring.measure.has_objective() {
            return Err(Error::conflict(msg!("contest-one-verdict-objective", problem = test.slug)));
        }
    }
    let measures: HashMap<_, _> = input.tests.iter().map(|test| (test.id, test.scoring.measure)).collect();
    let regrades =
        plan.regrades().filter(|(answer, _, new)| answer.contest_id == Some(contest.id) && new.earns_otherwise);
    let reports: HashMap<_, _> = regrades.map(|(answer, _, regrade)| (answer.id, &regrade.report)).collect();
    let regraded = |stored: &StoredAnswer| {
        let answer = stored.in_attempt(*measures.get(&stored.test_id)?)?;
        let report = reports.get(&answer.id);
        let was_unjudged = answer.was_unjudged || answer.verdict == Verdict::Unjudged;
        Some(report.map_or(answer, |new| Answer { verdict: new.verdict, credit: new.earned(), was_unjudged, ..answer }))
    };
    let in_round = plan.answers.values().filter(|answer| answer.contest_id == Some(contest.id));
    let all: Vec<_> = in_round.filter_map(regraded).collect();

    let hand_ins: HashSet<_> = reports.keys().map(|id| plan.answers[id].hand_in).collect();
    let touched = all.iter().filter(|answer| hand_ins.contains(&answer.hand_in));
    let mut endings: HashMap<_, _> = touched.map(|answer| (answer.attempt, None)).collect();
    let counting = answers::counting(rules, &all);
    for &Answer { id, attempt, credit, is_struck, .. } in all.iter().filter(|answer| counting.contains(&answer.id)) {
        let upload = PlayedUpload { received_at: plan.answers[&id].received_at, credit, is_struck };
        endings.entry(attempt).and_modify(|ending| *ending = Some((id, upload)));
    }
    input.log = input.log.with_endings(&endings);
    Ok(input)
}
