//! Who is asking, and every permission. Roles are looked at on every request.

use std::sync::Arc;

use crate::app::App;
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::ids::{ContestId, GroupId, UserId};
use crate::foundation::message::msg;
use crate::store::contests::Contest;
use crate::store::devices::Device;
use crate::store::groups::Teaching;
use crate::store::problems::StoredProblem;
use crate::store::users::{Role, User};

#[derive(Clone)]
pub enum Actor {
    Stranger,
    /// It has no device where the judge acts for it, outside a request.
    Account(Arc<User>, Arc<Teaching>, Option<Device>),
    /// The command line. Whoever can open the database can do anything anyway.
    Console,
}

/// What needs a permission. What a contestant may see of a problem or a round depends on the time as well, and is in
/// `contest::visibility` and `contest::audience`.
#[derive(Clone, Copy)]
pub enum Action<'a> {
    SeeStaffPages,
    /// Import, change, export and rejudge any of them.
    KeepProblems,
    /// Make problems of one's own.
    WriteProblems,
    /// Read its sources, and change it.
    KeepProblem(&'a StoredProblem),
    SeeAccounts,
    /// Everyone's uploads, in practice and in every round.
    SeeAllWork,
    FreeSpace,
    /// Its switches, its log and its backups.
    RunSite,
    ManageAccounts,
    /// Make groups, and name their teachers.
    ManageGroups,
    Enroll,
    /// Choose which revision of a test a round plays. The newer one may be hidden data.
    ReplaceInput,
    /// Open the pages about pupils' work. Each shows a teacher only their own.
    SeeClasses,
    ManagePupils,
    /// Set homework and contests, and open their rooms.
    RunRounds,
    SeeGroup(GroupId),
    /// Its people, its marks and its work.
    ChangeGroup(GroupId),
    SeeRoundWork(ContestId),
    RuleIn(ContestId),
    /// Its rules and its times. A public contest makes hidden problems public, so only admins change one.
    ChangeRound(&'a Contest),
}

impl Action<'_> {
    /// The role that may do it whatever its holder teaches.
    fn least_role(self) -> Role {
        match self {
            Self::SeeStaffPages
            | Self::KeepProblems
            | Self::WriteProblems
            | Self::KeepProblem(_)
            | Self::SeeAccounts
            | Self::SeeAllWork
            | Self::FreeSpace
            | Self::SeeClasses
            | Self::SeeGroup(_)
            | Self::SeeRoundWork(_) => Role::Setter,
            _ => Role::Admin,
        }
    }

    /// Whether some teacher may do it, so that another is told that it is not their group's.
    fn is_for_teachers(self) -> bool {
        matches!(
            self,
            Self::SeeGroup(_) | Self::ChangeGroup(_) | Self::SeeRoundWork(_) | Self::RuleIn(_) | Self::ChangeRound(_)
        )
    }
}

impl Actor {
    pub fn user(&self) -> Option<&User> {
        match self {
            Self::Account(user, ..) => Some(user),
            _ => None,
        }
    }

    /// For what the judge does in someone's name, with no more than a contestant's rights.
    pub(in crate::app) fn standing_in_for(user: User) -> Self {
        Self::Account(user.into(), Arc::default(), None)
    }

    pub(in crate::app) fn device(&self) -> Option<Device> {
        match self {
            Self::Account(.., device) => *device,
            _ => None,
        }
    }

    pub fn user_id(&self) -> Option<UserId> {
        self.user().map(|user| user.id)
    }

    pub fn account(&self) -> Result<&User> {
        self.user().ok_or_else(log_in_first)
    }

    pub fn may(&self, action: Action<'_>) -> bool {
        let teaching = self.teaching();
        let as_teacher = match action {
            Action::SeeClasses | Action::ManagePupils | Action::RunRounds | Action::WriteProblems => self.is_teacher(),
            Action::KeepProblem(problem) => self.is_teacher() && problem.author_id == self.user_id(),
            Action::SeeGroup(id) | Action::ChangeGroup(id) => teaching.groups.contains(&id),
            Action::SeeRoundWork(id) | Action::RuleIn(id) => teaching.own_rounds.contains(&id),
            Action::ChangeRound(round) => teaching.own_rounds.contains(&round.id) && round.round.rules.is_private,
            _ => false,
        };
        as_teacher || self.has_role(action.least_role())
    }

    pub fn require(&self, action: Action<'_>) -> Result<()> {
        if self.may(action) {
            return Ok(());
        }
        self.account()?;
        Err(if self.is_teacher() && action.is_for_teachers() {
            not_your_group()
        } else if action.least_role() == Role::Admin {
            Error::forbidden(msg!("admins-only"))
        } else {
            Error::forbidden(msg!("staff-only"))
        })
    }

    fn has_role(&self, role: Role) -> bool {
        matches!(self, Self::Console) || self.user().is_some_and(|user| user.role >= role)
    }

    pub fn is_staff(&self) -> bool {
        self.has_role(Role::Setter)
    }

    pub fn is_admin(&self) -> bool {
        self.has_role(Role::Admin)
    }

    pub(in crate::app) fn teaching(&self) -> &Teaching {
        static NOTHING: Teaching = Teaching { groups: Vec::new(), own_rounds: Vec::new(), rounds: Vec::new() };
        match self {
            Self::Account(_, teaching, _) => teaching,
            _ => &NOTHING,
        }
    }

    pub fn is_teacher(&self) -> bool {
        !self.teaching().groups.is_empty()
    }

    pub fn is_staff_or_teacher(&self) -> bool {
        self.may(Action::SeeClasses)
    }

    /// Whether the actor may make groups' accounts and rounds: an admin for any group, and a teacher for their own.
    pub fn is_admin_or_teacher(&self) -> bool {
        self.may(Action::RunRounds)
    }

    /// Whether the actor may change the group, its marks and its work.
    pub fn may_change_group(&self, group_id: GroupId) -> bool {
        self.may(Action::ChangeGroup(group_id))
    }

    pub fn may_change_round(&self, round: &Contest) -> bool {
        self.may(Action::ChangeRound(round))
    }

    pub fn may_keep(&self, problem: &StoredProblem) -> bool {
        self.may(Action::KeepProblem(problem))
    }

    /// Whether the actor may make rulings in the round.
    pub fn may_rule_in(&self, contest_id: ContestId) -> bool {
        self.may(Action::RuleIn(contest_id))
    }

    /// Whether the actor may see everyone's work in the round.
    pub fn sees_all_work_in(&self, contest_id: ContestId) -> bool {
        self.may(Action::SeeRoundWork(contest_id))
    }

    /// Whether the actor may read the round's problems at any time, and see their own pupils' work in it.
    pub fn teaches_in(&self, contest_id: ContestId) -> bool {
        self.is_staff() || self.teaching().rounds.contains(&contest_id)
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

/// Someone's work, in this round or else in practice, is open to them and their team, to staff and to their teacher there.
pub(in crate::app) async fn require_access_to_work(
    app: &App,
    actor: &Actor,
    owner_id: UserId,
    contest_id: Option<ContestId>,
) -> Result<()> {
    if actor.is_staff() || actor.account()?.id == owner_id || contest_id.is_some_and(|id| actor.sees_all_work_in(id)) {
        return Ok(());
    }
    if entrant_id(app, actor, contest_id).await? == Some(owner_id) {
        return Ok(());
    }
    let groups = &actor.teaching().groups;
    let mut db = app.store.read().await?;
    let pupils = match contest_id {
        None => db.current_pupils_in(groups).await?,
        Some(id) if actor.teaches_in(id) => db.pupils_ever_in(groups).await?,
        Some(_) => Vec::new(),
    };
    if db.with_their_teams(&pupils).await?.contains(&owner_id) {
        Ok(())
    } else {
        Err(Error::forbidden(msg!("not-yours")))
    }
}

/// Whose work the actor's is, in this round or else in practice: their team's, or their own.
pub(in crate::app) async fn entrant_id(
    app: &App,
    actor: &Actor,
    contest_id: Option<ContestId>,
) -> Result<Option<UserId>> {
    let Some((contest_id, user_id)) = contest_id.zip(actor.user_id()) else { return Ok(actor.user_id()) };
    Ok(Some(app.store.entry(contest_id, user_id).await?.map_or(user_id, |entry| entry.user_id)))
}
