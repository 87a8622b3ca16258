//! What a teacher or an admin should look at today.

use super::help::{self, HelpList};
use crate::app::App;
use crate::app::access::{Action, Actor};
use crate::app::rounds::view;
use crate::foundation::error::Result;
use crate::foundation::time::{DAY, Moment};
use crate::store::contests::Contest;
use crate::store::turnout::Turnout;

/// A round is listed for so long before its start and after its end.
const HORIZON_MS: i64 = 14 * DAY;
const MOST_OF_A_KIND: usize = 12;

#[derive(Default)]
pub struct Today {
    /// What ends first comes first.
    pub running: Vec<(Contest, Turnout)>,
    pub coming: Vec<Contest>,
    pub ended: Vec<Contest>,
    /// Those in which someone waits for the actor.
    pub waiting: Vec<(Contest, Turnout)>,
    pub help: HelpList,
    pub now: Moment,
}

pub async fn today(app: &App, actor: &Actor) -> Result<Today> {
    actor.require(Action::SeeClasses)?;
    let now = app.clock.now();
    let mut today = Today { help: help::among_own(app, actor).await?, now, ..Today::default() };
    for contest in view::taught(app, actor).await? {
        let round = &contest.round;
        if contest.is_archived() || now + HORIZON_MS < round.rules.start || round.is_over(now + -HORIZON_MS) {
            continue;
        }
        let mut turnout = app.store.read().await?.turnout(contest.id).await?;
        if round.is_over(now) {
            turnout.refused_devices = 0;
        }
        let is_needed = turnout.unanswered + turnout.refused_devices > 0 || round.is_end_missed;
        if is_needed && actor.sees_all_work_in(contest.id) {
            today.waiting.push((contest.clone(), turnout));
        }
        if now < round.rules.start {
            today.coming.push(contest);
        } else if now < round.closes_at() {
            today.running.push((contest, turnout));
        } else {
            today.ended.push(contest);
        }
    }
    today.running.sort_by_key(|(contest, _)| contest.round.ends_at());
    today.running.truncate(MOST_OF_A_KIND);
    today.coming.reverse();
    today.coming.truncate(MOST_OF_A_KIND);
    today.ended.sort_by_key(|contest| std::cmp::Reverse(contest.round.ends_at()));
    today.ended.truncate(MOST_OF_A_KIND);
    Ok(today)
}
