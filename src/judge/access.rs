//! Who may do what. Roles and the time are looked at on every request.

use super::Judge;
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::message::msg;
use crate::store::Db;
use crate::store::problems::Gate;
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

fn log_in_first() -> Error {
    Error::new(Kind::NotLoggedIn, msg!("log-in-first"))
}

impl Gate {
    /// Fails while a contest keeps the problem's inputs and answers in.
    pub(super) fn require_open(&self) -> Result<()> {
        self.closed_until.map_or(Ok(()), |until| Err(Error::forbidden(msg!("practice-closed", until = until))))
    }
}

impl Judge {
    /// The gate as it applies to this actor, or `None` if for them there is no such problem.
    pub(super) async fn gate(&self, actor: &Actor, slug: &str) -> Result<Option<Gate>> {
        match self.store.gate(slug).await?.map(|rules| rules.at(self.clock.now())) {
            Some(gate) if actor.is_staff() => Ok(Some(Gate { closed_until: None, ..gate })),
            Some(gate) if gate.needs_account && actor.user().is_none() => Err(log_in_first()),
            gate => Ok(gate.filter(|gate| gate.hidden_since.is_none())),
        }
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
