//! Makes accounts from a roster: all or nothing, and safe to repeat.

use std::collections::HashMap;
use std::sync::Arc;

use crate::app::accounts::passwords;
use crate::app::accounts::users::Slip;
use crate::app::actor::Actor;
use crate::app::audit::AuditLog;
use crate::app::contests::view::find_contest;
use crate::app::runtime::pool::Pool;
use crate::foundation::error::{Error, Result};
use crate::foundation::language::Language;
use crate::foundation::message::{Message, msg};
use crate::roster::{self, Choices, Fault, Person, Roster};
use crate::store::Store;
use crate::store::users::{Role, User};

pub enum Fate {
    New,
    Unchanged(User),
    /// The account as it is now.
    Renamed(User),
}

/// What an import would do. `fates` go with the roster's people.
pub struct RosterPlan {
    pub roster: Roster,
    pub fates: Vec<Fate>,
    pub contest: Option<String>,
}

impl RosterPlan {
    pub fn rows(&self) -> impl Iterator<Item = (&Person, &Fate)> {
        self.roster.people.iter().zip(&self.fates)
    }

    pub fn summary(&self) -> Message {
        let new = self.fates.iter().filter(|fate| matches!(fate, Fate::New)).count();
        let renamed = self.fates.iter().filter(|fate| matches!(fate, Fate::Renamed(_))).count();
        let unchanged = self.fates.len() - new - renamed;
        let summary = match &self.contest {
            Some(slug) => msg!("roster-summary-enrolled", contest = slug),
            None => msg!("roster-summary"),
        };
        summary.with("new", new).with("renamed", renamed).with("unchanged", unchanged)
    }

    /// Refuses a roster that has faults, naming the first.
    pub fn check(&self) -> Result<()> {
        self.roster.faults.first().map_or(Ok(()), |fault| Err(Error::invalid(fault.say(Language::English))))
    }
}

/// `account` is the one that has this person's login now.
fn fate(person: &Person, account: Option<User>) -> Result<Fate, Fault> {
    match account {
        None => {
            if let Some((password, place)) = &person.password {
                passwords::check_choice(password).map_err(|error| Fault::at(*place, error.message))?;
            }
            Ok(Fate::New)
        }
        Some(user) if user.role != Role::Contestant => {
            Err(Fault::at(person.place, msg!("roster-staff-login", login = user.login)))
        }
        Some(user) if person.name.is_empty() || person.name == user.name => Ok(Fate::Unchanged(user)),
        Some(user) => Ok(Fate::Renamed(user)),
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
        let mut fates = Vec::new();
        for person in std::mem::take(&mut roster.people) {
            match fate(&person, accounts.remove(&person.login.to_ascii_lowercase())) {
                Ok(fate) => {
                    roster.people.push(person);
                    fates.push(fate);
                }
                Err(fault) => roster.faults.push(fault),
            }
        }
        roster.faults.sort_by_key(|fault| fault.place.map(|place| place.row));
        Ok(RosterPlan { roster, fates, contest })
    }

    /// Returns a slip for each new account. Those that exist keep their passwords.
    pub async fn import_roster(&self, actor: &Actor, plan: &RosterPlan) -> Result<Vec<Slip>> {
        actor.require(Role::Admin)?;
        plan.check()?;
        let mut newcomers = Vec::new();
        for (person, _) in plan.rows().filter(|(_, fate)| matches!(fate, Fate::New)) {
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
        for (person, fate) in plan.rows() {
            if let Fate::Renamed(user) = fate {
                let current = crate::app::accounts::users::find(&mut db, &user.login).await?;
                db.save_user(&User { name: person.name.clone(), ..current }).await?;
            }
            if let Fate::Renamed(user) | Fate::Unchanged(user) = fate {
                ids.push(user.id);
            }
        }
        if let Some(slug) = &plan.contest {
            let contest = find_contest(&mut db, slug).await?;
            db.enroll(contest.id, &ids).await?;
        }
        self.audit_log.commit_as(db, actor, None, &format!("imported a roster: {}", plan.summary())).await?;
        Ok(newcomers
            .into_iter()
            .map(|(person, password)| Slip {
                login: person.login.clone(),
                name: person.name.clone(),
                password: password.plain,
            })
            .collect())
    }
}
