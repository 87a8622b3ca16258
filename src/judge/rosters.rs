//! Makes accounts from a roster: all or nothing, and safe to repeat.

use std::collections::HashMap;

use super::{Actor, Judge, Slip, contests, passwords};
use crate::foundation::error::{Error, Result};
use crate::roster::{self, Person, Roster};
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

    pub fn summary(&self) -> String {
        let new = self.fates.iter().filter(|fate| matches!(fate, Fate::New)).count();
        let renamed = self.fates.iter().filter(|fate| matches!(fate, Fate::Renamed(_))).count();
        let enrolled = self.contest.as_ref().map_or(String::new(), |slug| format!("; all enrolled in {slug}"));
        format!("{new} new, {renamed} renamed, {} unchanged{enrolled}", self.fates.len() - new - renamed)
    }
}

impl Judge {
    pub async fn plan_roster(
        &self,
        actor: &Actor,
        bytes: Vec<u8>,
        encoding: Option<String>,
        contest: Option<String>,
    ) -> Result<RosterPlan> {
        actor.require(Role::Admin)?;
        let roster = self.helpers.run(move || roster::read(&bytes, encoding.as_deref())).await?;
        let mut db = self.store.read().await?;
        if let Some(slug) = &contest {
            contests::find(&mut db, slug).await?;
        }
        let logins: Vec<_> = roster.people.iter().map(|person| person.login.as_str()).collect();
        let mut known: HashMap<_, _> =
            db.users_among(&logins).await?.into_iter().map(|user| (user.login.to_ascii_lowercase(), user)).collect();
        let fate = |person: &Person| {
            let fate = match known.remove(&person.login.to_ascii_lowercase()) {
                None => person.password.as_deref().map_or(Ok(()), passwords::check_choice).map(|()| Fate::New),
                Some(user) if user.role != Role::Contestant => {
                    Err(Error::invalid(format!("\"{}\" is a staff account; choose another login", user.login)))
                }
                Some(user) if person.name.is_empty() || person.name == user.name => Ok(Fate::Unchanged(user)),
                Some(user) => Ok(Fate::Renamed(user)),
            };
            fate.map_err(|error| error.at(format!("line {}", person.line)))
        };
        Ok(RosterPlan { fates: roster.people.iter().map(fate).collect::<Result<_>>()?, roster, contest })
    }

    /// Returns a slip for each new account. Those that exist keep their passwords.
    pub async fn import_roster(&self, actor: &Actor, plan: &RosterPlan) -> Result<Vec<Slip>> {
        actor.require(Role::Admin)?;
        let mut newcomers = Vec::new();
        for (person, fate) in plan.rows() {
            if matches!(fate, Fate::New) {
                let given = person.password.clone();
                newcomers.push((
                    person,
                    self.hashers.run(|| given.map_or_else(passwords::generated, passwords::chosen)).await?,
                ));
            }
        }
        let mut db = self.store.write().await?;
        let mut ids = Vec::new();
        for (person, password) in &newcomers {
            let raced = || {
                Error::conflict(format!(
                    "\"{}\" was added by someone else just now; import the roster again",
                    person.login
                ))
            };
            ids.push(
                db.add_user(&person.login, &person.name, Role::Contestant, &password.hash).await?.ok_or_else(raced)?,
            );
        }
        for (person, fate) in plan.rows() {
            if let Fate::Renamed(user) = fate {
                let current = super::users::find(&mut db, &user.login).await?;
                db.save_user(&User { name: person.name.clone(), ..current }).await?;
            }
            if let Fate::Renamed(user) | Fate::Unchanged(user) = fate {
                ids.push(user.id);
            }
        }
        if let Some(slug) = &plan.contest {
            let contest = contests::find(&mut db, slug).await?;
            db.enroll(contest.id, &ids).await?;
        }
        db.outdate_scoreboards(None).await?;
        self.commit_as(db, actor, None, &format!("imported a roster: {}", plan.summary())).await?;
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
