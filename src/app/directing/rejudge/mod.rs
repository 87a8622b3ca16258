//! Grades a problem's stored uploads again, after its solver, checker, answers or comparison were corrected.
//!
//! `plan` works out the new results, `ranks` compares the standings, and `switch` stores it all in one commit.

mod outcome;
mod plan;
mod ranks;
mod switch;

use self::plan::Plan;
use crate::app::App;
use crate::app::access::Actor;
use crate::app::problems::keepers;
use crate::foundation::error::Result;
use crate::foundation::message::msg;
use crate::foundation::progress::Progress;

pub use self::outcome::{RankChange, Rejudged, VerdictChange};

/// A dry run only reads.
pub async fn run(app: &App, actor: &Actor, slug: &str, dry_run: bool, progress: &Progress) -> Result<Rejudged> {
    let problem = keepers::with_its_uploads(app, actor, slug).await?;
    let on_old_input = app.store.read().await?.outdated_uploads(problem.id, None).await?.old_input_warning();
    let freed = app.store.read().await?.freed_uploads(problem.id).await?;
    let freed = (freed > 0).then(|| msg!("space-not-rejudged", count = freed));
    let mut plan = Plan::default();
    plan.outcome.skipped = on_old_input.into_iter().chain(freed).collect();
    let all = plan.read_new(app, problem.id).await?;
    plan.add(app, all, progress).await?;
    if plan.corrections.is_empty() {
        return Ok(plan.outcome);
    }
    plan.outcome.ranks = ranks::changes(app, slug, &plan).await?;
    if !dry_run {
        switch::switch(app, actor, &problem, &mut plan, progress).await?;
    }
    Ok(plan.outcome)
}
