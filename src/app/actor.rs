//! Who is asking. Roles are looked at on every request.

use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::ids::UserId;
use crate::foundation::message::msg;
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

    pub fn user_id(&self) -> Option<UserId> {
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

    pub(in crate::app) fn require_owner_or_staff(&self, owner_id: UserId) -> Result<()> {
        if self.is_staff() || self.account()?.id == owner_id {
            Ok(())
        } else {
            Err(Error::forbidden(msg!("not-yours")))
        }
    }

    /// For the record of who made a revision.
    pub(in crate::app) fn signature(&self) -> &str {
        self.user().map_or("(command line)", |user| &user.login)
    }
}

pub(in crate::app) fn log_in_first() -> Error {
    Error::new(Kind::NotLoggedIn, msg!("log-in-first"))
}
