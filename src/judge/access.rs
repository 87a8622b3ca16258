//! Who may do what. Roles and the time are looked at on every request.

use super::Judge;
use crate::contest::Feedback;
use crate::contest::visibility::{Access, Disclosure, Practice, TestData, Viewer};
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::message::msg;
use crate::foundation::time::Moment;
use crate::store::Db;
use crate::store::tests::Test;
use crate::store::users::{Role, User};

#[derive(Clone)]
pub enum Actor {
    Stranger,
    Account(User),
    /// The command line. Whoever can open the database can do anything anyway.
    Console,
}

impl Actor {
    pub fn user(&self) -> Option<&User> {
        match self {
            Self::Account(user) => Some(user),
            _ => None,
        }
    }

    pub fn user_id(&self) -> Option<i64> {
        self.user().map(|user| user.id)
    }

    pub fn account(&self) -> Result<&User> {
        self.user().ok_or_else(log_in_first)
    }

    pub fn require(&self, role: Role) -> Result<()> {
        match self {
            Self::Console => Ok(()),
            _ if self.account()?.role >= role => Ok(()),
            _ if role == Role::Admin => Err(Error::forbidden(msg!("admins-only"))),
            _ => Err(Error::forbidden(msg!("staff-only"))),
        }
    }

    pub fn is_staff(&self) -> bool {
        self.require(Role::Setter).is_ok()
    }

    pub fn is_admin(&self) -> bool {
        self.require(Role::Admin).is_ok()
    }

    pub(super) fn require_owner_or_staff(&self, owner_id: i64) -> Result<()> {
        if self.is_staff() || self.account()?.id == owner_id {
            Ok(())
        } else {
            Err(Error::forbidden(msg!("not-yours")))
        }
    }

    /// For the record of who made a revision.
    pub(super) fn signature(&self) -> &str {
        self.user().map_or("(command line)", |user| &user.login)
    }
}

pub(super) fn files_withheld() -> Error {
    Error::forbidden(msg!("files-withheld"))
}

fn log_in_first() -> Error {
    Error::new(Kind::NotLoggedIn, msg!("log-in-first"))
}

/// A problem that someone may see in the list, and what keeps them from practising it just now.
#[derive(Clone, Copy)]
pub struct Gate {
    /// Only staff find a hidden problem.
    pub hidden_since: Option<Moment>,
    /// While a contest with it runs.
    pub closed_until: Option<Moment>,
}

impl Gate {
    /// Fails while a contest keeps the problem's inputs and answers in.
    pub(super) fn require_open(&self) -> Result<()> {
        self.closed_until.map_or(Ok(()), |until| Err(Error::forbidden(msg!("practice-closed", until = until))))
    }
}

impl Judge {
    /// `None` if there is no such problem.
    pub(super) async fn access(&self, actor: &Actor, slug: &str) -> Result<Option<Access>> {
        let Some(schedule) = self.store.schedule(slug).await? else {
            return Ok(None);
        };
        let viewer = match actor.user_id() {
            _ if actor.is_staff() => Viewer::Staff,
            None => Viewer::Stranger,
            Some(user_id) => {
                let mut contests = Vec::new();
                for sitting in &schedule.sittings {
                    if self.store.entry(sitting.contest, user_id).await?.is_some() {
                        contests.push(sitting.contest);
                    }
                }
                Viewer::Contestant(contests)
            }
        };
        Ok(Some(schedule.access(&viewer, self.clock.now())))
    }

    /// The gate as it applies to this actor, or `None` if for them there is no such problem.
    pub(super) async fn gate(&self, actor: &Actor, slug: &str) -> Result<Option<Gate>> {
        let Some(Access { practice, hidden_since, .. }) = self.access(actor, slug).await? else {
            return Ok(None);
        };
        match practice {
            Practice::Open => Ok(Some(Gate { hidden_since, closed_until: None })),
            Practice::ClosedUntil(end) => Ok(Some(Gate { hidden_since, closed_until: Some(end) })),
            Practice::Hidden => Ok(None),
            Practice::NeedsAccount => Err(log_in_first()),
        }
    }

    pub async fn reads_statement(&self, actor: &Actor, slug: &str) -> Result<bool> {
        Ok(self.access(actor, slug).await?.is_some_and(|access| access.reads_statement))
    }

    /// How much the actor may see of an upload to this test, in this contest or else in practice.
    pub(super) async fn disclosure(
        &self,
        actor: &Actor,
        test: &Test,
        contest: Option<(i64, Feedback)>,
    ) -> Result<Disclosure> {
        let data = match test.recipe {
            _ if test.is_sample => TestData::Sample,
            Some(_) => TestData::Generated,
            None => TestData::Fixed,
        };
        let access = self.access(actor, &test.slug).await?;
        let access = access.ok_or_else(|| Error::internal(format!("{} is gone", test.slug)))?;
        Ok(access.disclosure(data, contest))
    }

    /// Adds the action to the audit log and commits, so that neither happens without the other.
    pub(super) async fn commit_as(
        &self,
        mut db: Db,
        actor: &Actor,
        subject_id: Option<i64>,
        action: &str,
    ) -> Result<()> {
        db.add_audit(self.clock.now(), actor.user_id(), subject_id, action).await?;
        db.commit().await
    }

    /// For a change to tests: contests that have not started follow it.
    pub(super) async fn commit_tests_as(&self, mut db: Db, actor: &Actor, action: &str) -> Result<()> {
        db.copy_tests_to_contests(self.clock.now(), None).await?;
        self.commit_as(db, actor, None, action).await
    }
}
