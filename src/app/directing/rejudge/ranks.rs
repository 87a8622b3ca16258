//! Whose rank a rejudge changes. It is tried on a copy, so the answer is the same for a dry run as for a real one.

use std::collections::HashMap;

use super::Correction;
use crate::app::App;
use crate::app::standings::RankingInput;
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::store::Db;
use crate::store::contests::Contest;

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

/// It refuses corrections that a contest's rules cannot score.
pub(super) async fn rank_changes(app: &App, slug: &str, corrections: &[Correction]) -> Result<Vec<RankChange>> {
    let mut contests = app.store.read().await?.contests().await?;
    contests.retain(|contest| contest.round.rules.problems.iter().any(|problem| problem == slug));
    let contest_ids: Vec<_> = contests.iter().map(|contest| contest.id).collect();
    let mut copy = app.store.rehearsal(&contest_ids).await?;
    let ranks_before: HashMap<_, _> = ranks(app, &mut copy, &contests).await?.into_iter().collect();

    for Correction { old, new, regrades, .. } in corrections {
        copy.move_contest_tests(old.revision_id, new.revision_id).await?;
        for regrade in regrades.iter().filter(|regrade| regrade.affects.is_some()) {
            copy.regrade(*old, *new, regrade, app.clock.now()).await?;
        }
    }
    if let Some(slug) = copy.objective_under_one_verdict().await? {
        return Err(Error::conflict(msg!("contest-one-verdict-objective", problem = slug)));
    }

    let ranks_after = ranks(app, &mut copy, &contests).await?;
    copy.close().await;
    let change = |(entrant, after)| {
        let before = *ranks_before.get(&entrant)?;
        (before != after).then_some(RankChange { entrant, before, after })
    };
    Ok(ranks_after.into_iter().filter_map(change).collect())
}

async fn ranks(app: &App, db: &mut Db, contests: &[Contest]) -> Result<Vec<(Entrant, usize)>> {
    let mut ranks = Vec::new();
    for contest in contests {
        let input = RankingInput::read(db, contest.clone()).await?;
        let now = app.clock.now();
        let standings = app.pools.background.run(move || Ok(input.rank(None, now))).await?;
        for line in standings.lines() {
            let entrant = Entrant { login: line.entrant.login.clone(), contest: contest.slug.clone() };
            ranks.extend(line.row.rank.map(|rank| (entrant, rank)));
        }
    }
    Ok(ranks)
}
