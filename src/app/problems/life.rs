//! A stored problem's life: hiding it, showing it, and deleting or archiving it.

use std::sync::Arc;

use super::catalog::Catalog;
use super::installer;
use crate::app::access::Actor;
use crate::app::audit::AuditLog;
use crate::app::runtime::clock::Clock;
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::ContestId;
use crate::foundation::language::Language;
use crate::foundation::message::{Message, msg};
use crate::store::problems::StoredProblem;
use crate::store::rejudging::OutdatedUploads;
use crate::store::users::Role;
use crate::store::{Db, Store};

/// What deleting a problem comes to.
#[derive(Clone, Copy)]
pub enum Removal {
    Delete {
        uploads: i64,
    },
    /// A contest's results need it, or every start of the judge would bring it back.
    Archive,
}

pub struct ProblemLife {
    pub(in crate::app) store: Arc<Store>,
    pub(in crate::app) clock: Clock,
    pub(in crate::app) audit_log: Arc<AuditLog>,
    pub(in crate::app) catalog: Arc<Catalog>,
}

impl ProblemLife {
    pub async fn hide(&self, actor: &Actor, slug: &str) -> Result<Message> {
        let problem = self.problem(actor, slug).await?;
        let mut db = self.store.write().await?;
        let schedule = db.schedule(slug).await?.unwrap_or_default();
        // Hiding it anew would stop a contest that awaits it from making it public.
        if !schedule.is_hidden(self.clock.now()) {
            db.set_hidden(problem.id, Some(self.clock.now())).await?;
        }
        self.record(db, actor, msg!("problem-hidden", slug = slug)).await
    }

    /// It also comes back from the archive.
    pub async fn show(&self, actor: &Actor, slug: &str) -> Result<Message> {
        let problem = self.problem(actor, slug).await?;
        let mut db = self.store.write().await?;
        db.set_hidden(problem.id, None).await?;
        db.set_archived(problem.id, false).await?;
        self.record(db, actor, msg!("problem-shown", slug = slug)).await
    }

    /// Whether a contest that is running or still to come has the problem.
    pub async fn is_awaited(&self, actor: &Actor, slug: &str) -> Result<bool> {
        actor.require(Role::Setter)?;
        Ok(self.store.schedule(slug).await?.is_some_and(|schedule| schedule.is_awaited(self.clock.now())))
    }

    pub async fn outdated_uploads(
        &self,
        actor: &Actor,
        slug: &str,
        contest_id: Option<ContestId>,
    ) -> Result<OutdatedUploads> {
        let problem = self.problem(actor, slug).await?;
        self.store.read().await?.outdated_uploads(problem.id, contest_id).await
    }

    /// A warning for each running round that a change to the problem's tests has not reached.
    pub async fn unaffected_rounds(&self, actor: &Actor, slug: &str) -> Result<Vec<Message>> {
        actor.require(Role::Setter)?;
        let rounds = self.store.read().await?.rounds_behind(slug, self.clock.now()).await?;
        Ok(rounds.iter().map(|round| msg!("round-unaffected", slug = round)).collect())
    }

    pub async fn planned_removal(&self, actor: &Actor, slug: &str) -> Result<Removal> {
        let problem = self.problem(actor, slug).await?;
        self.removal(&mut self.store.read().await?, &problem).await
    }

    /// Uploads are only deleted by someone who has typed the problem's slug or title.
    pub async fn remove(&self, actor: &Actor, slug: &str, typed_name: &str) -> Result<Message> {
        let problem = self.problem(actor, slug).await?;
        let mut db = self.store.write().await?;
        let Removal::Delete { uploads } = self.removal(&mut db, &problem).await? else {
            db.set_archived(problem.id, true).await?;
            return self.record(db, actor, msg!("problem-archived", slug = slug)).await;
        };
        if uploads > 0 && ![slug, &problem.title].iter().any(|name| name.eq_ignore_ascii_case(typed_name.trim())) {
            return Err(Error::invalid(msg!("problem-has-uploads", slug = slug, count = uploads)).in_field("name"));
        }
        db.delete_problem(problem.id).await?;
        self.record(db, actor, msg!("problem-deleted", slug = slug, count = uploads)).await
    }

    async fn removal(&self, db: &mut Db, problem: &StoredProblem) -> Result<Removal> {
        if db.schedule(&problem.slug).await?.unwrap_or_default().is_awaited(self.clock.now()) {
            return Err(Error::conflict(msg!("problem-is-awaited", slug = problem.slug)));
        }
        if installer::is_seeded(problem) || db.is_in_any_contest(problem.id).await? {
            return Ok(Removal::Archive);
        }
        Ok(Removal::Delete { uploads: db.upload_count(problem.id).await? })
    }

    async fn problem(&self, actor: &Actor, slug: &str) -> Result<StoredProblem> {
        actor.require(Role::Setter)?;
        self.catalog.open_problem(actor, slug, Language::English).await
    }

    async fn record(&self, db: Db, actor: &Actor, done: Message) -> Result<Message> {
        self.audit_log.commit_tests_as(db, actor, done.clone()).await?;
        Ok(done)
    }
}
