//! Who is asking. Roles are looked at on every request.

use std::sync::Arc;

use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::ids::{ContestId, GroupId, UserId};
use crate::foundation::message::msg;
use crate::store::groups::Teaching;
use crate::store::users::{Role, User};

#[derive(Clone)]
pub enum Actor {
    Stranger,
    Account(User, Arc<Teaching>),
    /// The command line. Whoever can open the database can do anything anyway.
    Console,
}

impl Actor {
    pub fn user(&self) -> Option<&User> {
        match self {
            Self::Account(user, _) => Some(user),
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

    pub(in crate::app) fn teaching(&self) -> &Teaching {
        static NOTHING: Teaching = Teaching { groups: Vec::new(), own_rounds: Vec::new(), rounds: Vec::new() };
        match self {
            Self::Account(_, teaching) => teaching,
            _ => &NOTHING,
        }
    }

    pub fn is_teacher(&self) -> bool {
        !self.teaching().groups.is_empty()
    }

    pub fn is_staff_or_teacher(&self) -> bool {
        self.is_staff() || self.is_teacher()
    }

    /// Whether the actor may make groups' accounts and rounds: an admin for any group, and a teacher for their own.
    pub fn is_admin_or_teacher(&self) -> bool {
        self.is_admin() || self.is_teacher()
    }

    /// Whether the actor may change the group, its marks and its work.
    pub fn may_change_group(&self, group_id: GroupId) -> bool {
        self.is_admin() || self.teaching().groups.contains(&group_id)
    }

    /// Whether the actor may make rulings in the round.
    pub fn may_rule_in(&self, contest_id: ContestId) -> bool {
        self.is_admin() || self.teaching().own_rounds.contains(&contest_id)
    }

    /// Whether the actor may see everyone's work in the round.
    pub fn sees_all_work_in(&self, contest_id: ContestId) -> bool {
        self.is_staff() || self.may_rule_in(contest_id)
    }

    /// Whether the actor may read the round's problems at any time, and see their own pupils' work in it.
    pub fn teaches_in(&self, contest_id: ContestId) -> bool {
        self.is_staff() || self.teaching().rounds.contains(&contest_id)
    }

    /// Passes whoever has the role, and a teacher who has the right in question.
    pub fn require_role_or(&self, role: Role, has_right: bool) -> Result<()> {
        if has_right {
            return Ok(());
        }
        self.require(role).map_err(|error| if self.is_teacher() { not_your_group() } else { error })
    }

    /// For the record of who made a revision.
    pub(in crate::app) fn signature(&self) -> &str {
        self.user().map_or("(command line)", |user| &user.login)
    }
}

pub(in crate::app) fn log_in_first() -> Error {
    Error::new(Kind::NotLoggedIn, msg!("log-in-first"))
}

pub fn not_your_group() -> Error {
    Error::forbidden(msg!("not-your-group"))
}
