//! Who may change a problem, and where the programs that they bring may run.

use std::sync::Arc;

use super::catalog;
use crate::app::access::{Action, Actor};
use crate::app::runtime::pool::Pool;
pub use crate::app::runtime::sandbox::Confinement;
use crate::app::{App, audit};
use crate::foundation::error::{Error, Result};
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::sandbox::Sandbox;
use crate::store::problems::StoredProblem;

/// A problem whose sources the actor may read: any for staff, and their own for a teacher.
pub async fn problem(app: &App, actor: &Actor, slug: &str) -> Result<StoredProblem> {
    actor.require(Action::WriteProblems)?;
    catalog::require_known(app, actor, slug).await?;
    let problem = catalog::stored_problem(app, slug, Language::English).await?;
    actor.require(Action::KeepProblem(&problem)).map(|()| problem)
}

/// As [`problem`], for a change. A teacher who has shared a problem must not change it under another's round.
pub(in crate::app) async fn changeable(app: &App, actor: &Actor, slug: &str) -> Result<StoredProblem> {
    let problem = problem(app, actor, slug).await?;
    let schedule = app.store.schedule(slug).await?.unwrap_or_default();
    let of_others = schedule.unfinished(app.clock.now()).filter(|sitting| !actor.sees_all_work_in(sitting.contest));
    match of_others.map(|sitting| sitting.closes_at).max() {
        Some(until) => Err(Error::conflict(msg!("problem-in-others-round", until = until))),
        None => Ok(problem),
    }
}

/// As [`problem`], for a change to uploads. Those in other teachers' rounds are not a teacher's to change.
pub(in crate::app) async fn with_its_uploads(app: &App, actor: &Actor, slug: &str) -> Result<StoredProblem> {
    let problem = problem(app, actor, slug).await?;
    if actor.is_staff() {
        return Ok(problem);
    }
    let schedule = app.store.schedule(slug).await?.unwrap_or_default();
    let has_own_rounds = schedule.sittings.iter().all(|sitting| actor.sees_all_work_in(sitting.contest));
    let mut db = app.store.read().await?;
    let pupils = db.pupils_ever_in(&actor.teaching().groups).await?;
    let is_own = |sender: &Option<_>| *sender == actor.user_id() || sender.is_none_or(|id| pupils.contains(&id));
    if has_own_rounds && db.practisers(problem.id).await?.iter().all(is_own) {
        Ok(problem)
    } else {
        Err(Error::forbidden(msg!("problem-has-others-work")))
    }
}

pub async fn confinement(app: &App) -> Result<Confinement> {
    let sandbox = Arc::clone(&app.sandbox);
    app.pools.grading.run(move || sandbox.confinement()).await
}

/// Whether programs that the actor brings now would be run.
pub fn takes_programs(confinement: Confinement, actor: &Actor, is_at_server: bool) -> bool {
    match confinement {
        Confinement::Confined => true,
        Confinement::Trusted => actor.is_staff(),
        Confinement::Waived => actor.is_admin() && is_at_server,
        Confinement::Lacking => false,
    }
}

/// The sandbox for new programs, of a stored problem or a new one. It is only asked for, and so only refuses, if there is
/// one to run.
pub(in crate::app) fn sandbox_for(
    app: &App,
    actor: &Actor,
    is_at_server: bool,
    problem: Option<&StoredProblem>,
) -> impl Fn() -> Result<Sandbox> + use<> {
    let (sandbox, actor) = (Arc::clone(&app.sandbox), actor.clone());
    let is_by_teacher = problem.is_some_and(|problem| problem.is_by_teacher);
    move || match sandbox.confinement()? {
        _ if is_by_teacher => sandbox.confined(),
        confinement if takes_programs(confinement, &actor, is_at_server) => sandbox.get(),
        // Its own refusal says what the system lacks.
        Confinement::Lacking if matches!(actor, Actor::Console) => sandbox.get(),
        _ => Err(Error::forbidden(msg!("programs-need-sandbox"))),
    }
}

pub(super) fn pool_for<'a>(app: &'a App, actor: &Actor) -> &'a Pool {
    match actor {
        // A command has a process of its own, in which nobody else waits.
        Actor::Console => &app.pools.generating,
        _ => app.pools.for_programs(!actor.is_staff()),
    }
}

pub fn require_may_waive(actor: &Actor, is_at_server: bool) -> Result<()> {
    actor.require(Action::RunSite)?;
    if is_at_server { Ok(()) } else { Err(Error::forbidden(msg!("unconfined-only-here"))) }
}

/// From now on programs run here even though the system cannot confine them.
pub async fn waive_confinement(app: &App, actor: &Actor, is_at_server: bool) -> Result<()> {
    require_may_waive(actor, is_at_server)?;
    if confinement(app).await? != Confinement::Lacking {
        return Ok(());
    }
    let mut db = app.store.write().await?;
    db.allow_unconfined().await?;
    audit::commit_as(app, db, actor, None, msg!("unconfined-log")).await?;
    app.sandbox.allow_unconfined();
    app.caches.problems.clear();
    Ok(())
}
