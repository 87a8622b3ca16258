//! Stores a rejudge in one commit, so that nobody sees old verdicts beside new ones, and a crash leaves all or nothing.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::plan::{Correction, Plan};
use crate::app::access::Actor;
use crate::app::{App, audit};
use crate::foundation::error::Result;
use crate::foundation::ids::{ContestId, ProblemId, UserId};
use crate::foundation::message::msg;
use crate::foundation::progress::Progress;
use crate::foundation::time::Moment;
use crate::store::Transaction;
use crate::store::news::Notice;
use crate::store::problems::StoredProblem;

pub(super) async fn switch(
    app: &App,
    actor: &Actor,
    problem: &StoredProblem,
    plan: &mut Plan,
    progress: &Progress,
) -> Result<()> {
    const DATASETS_IN_A_COMMIT: usize = 100;
    // Uploads wait while the lock is held, so as much as can be is done before. Nothing uses these datasets yet.
    for some in plan.corrections.chunks_mut(DATASETS_IN_A_COMMIT) {
        if some.iter().any(|correction| correction.fresh.is_some()) {
            let mut db = app.store.write().await?;
            store_fresh_data(&mut db, some).await?;
            db.commit().await?;
        }
    }
    let mut db = lock_once_caught_up(app, problem.id, plan, progress).await?;
    progress.report(msg!("step-storing-results"), 0, 1);
    store_fresh_data(&mut db, &mut plan.corrections).await?;
    for correction in plan.corrections.iter().filter(|correction| correction.has_new_data()) {
        db.reissue(correction.old, correction.new).await?;
    }
    let now = app.clock.now();
    for (contest_id, user_ids) in store_results(&mut db, plan, now).await? {
        tell(&mut db, contest_id, &Vec::from_iter(user_ids), &problem.slug, now).await?;
    }
    audit::commit_as(app, db, actor, None, plan.outcome.summary(&problem.slug)).await
}

/// Grades what has arrived meanwhile. It does that under the lock only if uploads keep coming faster than it can.
async fn lock_once_caught_up(
    app: &App,
    problem_id: ProblemId,
    plan: &mut Plan,
    progress: &Progress,
) -> Result<Transaction> {
    const MOST_TRIES: usize = 10;
    for _ in 0..MOST_TRIES {
        let db = app.store.write().await?;
        let arrivals = plan.read_new(app, problem_id).await?;
        if arrivals.is_empty() {
            return Ok(db);
        }
        drop(db);
        plan.add(app, arrivals, progress).await?;
    }
    let db = app.store.write().await?;
    let arrivals = plan.read_new(app, problem_id).await?;
    plan.add(app, arrivals, progress).await?;
    Ok(db)
}

async fn store_fresh_data(db: &mut Transaction, corrections: &mut [Correction]) -> Result<()> {
    for correction in corrections {
        if let Some(data) = correction.fresh.take() {
            correction.new.dataset_id = db.put_dataset(&data).await?;
        }
    }
    Ok(())
}

/// Returns who earns something else in each round.
async fn store_results(
    db: &mut Transaction,
    plan: &Plan,
    now: Moment,
) -> Result<BTreeMap<ContestId, BTreeSet<UserId>>> {
    let as_read: Vec<_> = plan.regrades().map(|(answer, ..)| answer).collect();
    let changed: HashSet<_> = db.changed_since(&as_read).await?.into_iter().collect();
    let regrades: Vec<_> = plan.regrades().filter(|(answer, ..)| !changed.contains(&answer.id)).collect();
    let results: Vec<_> =
        regrades.iter().map(|(answer, input, regrade)| (answer.id, *input, &*regrade.report)).collect();
    db.replace_verdicts(&results, now).await?;

    let mut answer_counts = HashMap::<_, usize>::new();
    plan.answers.values().for_each(|answer| *answer_counts.entry(answer.attempt_id).or_default() += 1);
    let mut affected = BTreeMap::<_, BTreeSet<_>>::new();
    for (answer, ..) in regrades.iter().filter(|(_, _, regrade)| regrade.earns_otherwise) {
        let Some((contest_id, user_id)) = answer.contest_id.zip(answer.user_id) else { continue };
        affected.entry(contest_id).or_default().insert(user_id);
        // The only answer to an attempt goes on ending it.
        if !answer.ends_attempt || answer_counts[&answer.attempt_id] > 1 {
            db.recount(answer.id).await?;
        }
    }
    Ok(affected)
}

/// Where single verdicts are secret, so is whose changed, and everyone is told alike.
async fn tell(db: &mut Transaction, contest_id: ContestId, affected: &[UserId], slug: &str, now: Moment) -> Result<()> {
    let contest = db.contest_by_id(contest_id).await?;
    let link = format!("/contests/{}/problems/{slug}#tests", contest.slug);
    let notice = |user_id, message| Notice::ruling(contest_id, user_id, now, message).about(link);
    if db.keeps_single_verdicts(&contest).await? {
        return db.tell(notice(None, msg!("news-rejudged-all", problem = slug))).await;
    }
    db.tell_each(notice(affected.first().copied(), msg!("news-rejudged", problem = slug)), affected).await
}
