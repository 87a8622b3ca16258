//! Makes accounts from a roster: all or nothing, and safe to repeat.

use std::collections::HashMap;
use std::sync::Arc;

use crate::app::accounts::passwords;
use crate::app::accounts::users::{self, Slip};
use crate::app::actor::Actor;
use crate::app::audit::AuditLog;
use crate::app::contests::view::find_contest;
use crate::app::runtime::pool::Pool;
use crate::foundation::error::{Error, Result};
use crate::foundation::message::{Message, msg};
use crate::roster::{self, Choices, Fault, Person, Roster};
use crate::store::Store;
use crate::store::users::{Role, User};

/// What an import would do about one person.
pub enum RosterChange {
    New,
    Unchanged(User),
    /// The account as it is now.
    Renamed(User),
}

/// What an import would do. `changes` go with the roster's people.
pub struct RosterPlan {
    pub roster: Roster,
    pub changes: Vec<RosterChange>,
    pub contest: Option<String>,
}

impl RosterPlan {
    pub fn rows(&self) -> impl Iterator<Item = (&Person, &RosterChange)> {
        self.roster.people.iter().zip(&self.changes)
    }

    pub fn summary(&self) -> Message {
        let new = self.changes.iter().filter(|change| matches!(change, RosterChange::New)).count();
        let renamed = self.changes.iter().filter(|change| matches!(change, RosterChange::Renamed(_))).count();
        let unchanged = self.changes.len() - new - renamed;
        let summary = match &self.contest {
            Some(slug) => msg!("roster-summary-enrolled", contest = slug),
            None => msg!("roster-summary"),
        };
        summary.with("new", new).with("renamed", renamed).with("unchanged", unchanged)
    }

    /// Refuses a roster that has faults, naming the first.
    pub fn check(&self) -> Result<()> {
        match self.roster.faults.first() {
            Some(fault) => Err(Error::invalid(fault.message())),
            None => Ok(()),
        }
    }
}

/// `account` is the one that has this person's login now.
fn change_for(person: &Person, account: Option<User>) -> Result<RosterChange, Fault> {
    match account {
        None => {
            if let Some((password, place)) = &person.password {
                passwords::check_choice(password).map_err(|error| Fault::at(*place, error.message))?;
            }
            Ok(RosterChange::New)
        }
        Some(user) if user.role != Role::Contestant => {
            Err(Fault::at(person.place, msg!("roster-staff-login", login = user.login)))
        }
        Some(user) if person.name.is_empty() || person.name == user.name => Ok(RosterChange::Unchanged(user)),
        Some(user) => Ok(RosterChange::Renamed(user)),
    }
}

pub struct Rosters {
    pub(in crate::app) store: Arc<Store>,
    pub(in crate::app) background_pool: Pool,
    pub(in crate::app) hashing_pool: Pool,
    pub(in crate::app) audit_log: Arc<AuditLog>,
}

impl Rosters {
    pub async fn plan_roster(
        &self,
        actor: &Actor,
        bytes: Vec<u8>,
        choices: Choices,
        contest: Option<String>,
    ) -> Result<RosterPlan> {
        actor.require(Role::Admin)?;
        let mut roster = self.background_pool.run(move || roster::read(&bytes, &choices)).await?;
        let mut db = self.store.read().await?;
        if let Some(slug) = &contest {
            find_contest(&mut db, slug).await?;
        }
        let logins: Vec<_> = roster.people.iter().map(|person| person.login.as_str()).collect();
        let accounts = db.users_among(&logins).await?;
        let mut accounts: HashMap<_, _> =
            accounts.into_iter().map(|user| (user.login.to_ascii_lowercase(), user)).collect();
        let mut changes = Vec::new();
        for person in std::mem::take(&mut roster.people) {
            match change_for(&person, accounts.remove(&person.login.to_ascii_lowercase())) {
                Ok(change) => {
                    roster.people.push(person);
                    changes.push(change);
                }
                Err(fault) => roster.faults.push(fault),
            }
        }
        roster.faults.sort_by_key(|fault| fault.place.map(|place| place.row));
        Ok(RosterPlan { roster, changes, contest })
    }

    /// Returns a slip for each new account. Those that exist keep their passwords.
    pub async fn import_roster(&self, actor: &Actor, plan: &RosterPlan) -> Result<Vec<Slip>> {
        actor.require(Role::Admin)?;
        plan.check()?;
        let mut newcomers = Vec::new();
        for (person, _) in plan.rows().filter(|(_, change)| matches!(change, RosterChange::New)) {
            let given = person.password.as_ref().map(|(password, _)| password.clone());
            let password = self.hashing_pool.run(|| given.map_or_else(passwords::generated, passwords::chosen)).await?;
            newcomers.push((person, password));
        }
        let mut db = self.store.write().await?;
        let mut ids = Vec::new();
        for (person, password) in &newcomers {
            let id = db.add_user(&person.login, &person.name, Role::Contestant, &password.hash).await?;
            ids.push(id.ok_or_else(|| Error::conflict(msg!("roster-raced", login = person.login)))?);
        }
        for (person, change) in plan.rows() {
            if let RosterChange::Renamed(user) = change {
                let current = users::find(&mut db, &user.login).await?;
                db.save_user(&User { name: person.name.clone(), ..current }).await?;
            }
            if let RosterChange::Renamed(user) | RosterChange::Unchanged(user) = change {
                ids.push(user.id);
            }
        }
        if let Some(slug) = &plan.contest {
            let contest = find_contest(&mut db, slug).await?;
            db.enroll(contest.id, &ids).await?;
        }
        let action = msg!("audit-roster-imported").with_message("summary", plan.summary());
        self.audit_log.commit_as(db, actor, None, action).await?;

        let slips = newcomers.into_iter().map(|(person, password)| Slip {
            login: person.login.clone(),
            name: person.name.clone(),
            password: password.plain,
        });
        Ok(slips.collect())
    }
}
