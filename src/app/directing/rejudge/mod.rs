//! Grades a problem's stored uploads again, after its solver, checker, answers or comparison were corrected.
//!
//! `plan` works out the new results, `ranks` compares the standings, and `switch` stores it all in one commit.

mod plan;
mod ranks;
mod switch;

use self::plan::Plan;
use crate::app::App;
use crate::app::access::{Action, Actor};
use crate::app::problems::catalog;
use crate::foundation::error::Result;
use crate::foundation::language::Language;
use crate::foundation::message::{Message, msg};
use crate::foundation::progress::Progress;
use crate::grading::Verdict;
use crate::store::rejudging::OutdatedUploads;

pub use self::ranks::RankChange;

#[derive(Default)]
pub struct Rejudged {
    pub uploads: usize,
    pub corrected_inputs: usize,
    pub verdicts: Vec<VerdictChange>,
    pub ranks: Vec<RankChange>,
    /// What a program said each time that it failed. Those uploads keep the verdicts that they had.
    pub faults: Vec<Message>,
    /// Each says how many uploads a rejudge cannot reach, and why.
    pub skipped: Vec<Message>,
}

pub struct VerdictChange {
    pub login: Option<String>,
    pub test: String,
    pub public_id: String,
    pub before: Verdict,
    pub after: Verdict,
}

impl Rejudged {
    pub fn change_count(&self) -> usize {
        self.verdicts.len() + self.ranks.len()
    }

    pub fn summary(&self, slug: &str) -> Message {
        msg!("rejudged", slug = slug, verdicts = self.verdicts.len(), ranks = self.ranks.len())
    }
}

impl OutdatedUploads {
    pub fn warnings(self, slug: &str) -> impl Iterator<Item = Message> + use<> {
        let to_rejudge =
            (self.to_rejudge > 0).then(|| msg!("uploads-to-rejudge", count = self.to_rejudge, slug = slug));
        to_rejudge.into_iter().chain(self.old_input_warning())
    }

    pub fn old_input_warning(self) -> Option<Message> {
        (self.on_old_input > 0).then(|| msg!("uploads-on-old-input", count = self.on_old_input))
    }
}

/// A dry run only reads.
pub async fn run(app: &App, actor: &Actor, slug: &str, dry_run: bool, progress: &Progress) -> Result<Rejudged> {
    actor.require(Action::KeepProblems)?;
    let problem = catalog::open_problem(app, actor, slug, Language::English).await?;
    let on_old_input = app.store.read().await?.outdated_uploads(problem.id, None).await?.old_input_warning();
    let freed = app.store.read().await?.freed_uploads(problem.id).await?;
    let freed = (freed > 0).then(|| msg!("space-not-rejudged", count = freed));
    let mut plan = Plan::default();
    plan.outcome.skipped = on_old_input.into_iter().chain(freed).collect();
    plan.catch_up(app, problem.id, progress).await?;
    if plan.corrections.is_empty() {
        return Ok(plan.outcome);
    }
    plan.outcome.ranks = ranks::changes(app, slug, &plan).await?;
    if !dry_run {
        switch::switch(app, actor, &problem, &mut plan, progress).await?;
    }
    Ok(plan.outcome)
}
