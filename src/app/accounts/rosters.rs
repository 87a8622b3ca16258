//! Makes accounts from a roster: all or nothing, and safe to repeat.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::enrolment;
use super::passwords;
use super::users::Slip;
use crate::app::access::{Action, Actor};
use crate::app::accounts::teams;
use crate::app::{App, audit, lookup};
use crate::foundation::error::{Error, InField, Kind, Result};
use crate::foundation::ids::UserId;
use crate::foundation::message::{Message, msg};
use crate::foundation::progress::Progress;
use crate::foundation::{names, text};
use crate::roster::{self, Choices, Fault, Person, Roster};
use crate::store::Db;
use crate::store::users::{Role, User};

const MOST_GROUPS: usize = 5000;

/// What everyone on a roster is to join, besides the groups in their own row.
#[derive(Clone, Default)]
pub struct Joining {
    pub contest: Option<String>,
    pub group: Option<String>,
}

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
    /// It is for a contest that has teams.
    makes_teams: bool,
    pub namesakes: Vec<Namesake>,
}

/// An account of another group whose login the roster gives to another name. Two classes may both number their pupils
/// from 1, and renaming it would then hand one child's marks to another.
pub struct Namesake {
    login: String,
    old_name: String,
    new_name: String,
    groups: Vec<String>,
}

impl Namesake {
    pub fn message(&self) -> Message {
        let Self { login, old_name, new_name, groups } = self;
        msg!("roster-namesake", login = login, old = old_name, new = new_name, groups = text::list(groups))
    }
}

impl RosterPlan {
    /// Says whose accounts the roster would take over, if it would.
    pub fn about_namesakes(&self) -> Option<Message> {
        let groups: BTreeSet<_> = self.namesakes.iter().flat_map(|namesake| &namesake.groups).collect();
        (!groups.is_empty())
            .then(|| msg!("roster-namesakes", count = self.namesakes.len(), groups = text::list(&groups)))
    }

    async fn find_namesakes(&self, db: &mut Db) -> Result<Vec<Namesake>> {
        let mut namesakes = Vec::new();
        for (person, user) in self.renames() {
            let groups = db.groups_of_pupil(user.id).await?;
            let is_listed_there =
                |group: &String| person.groups.iter().any(|(name, _)| name.eq_ignore_ascii_case(group));
            if !user.name.is_empty() && !groups.is_empty() && !groups.iter().any(is_listed_there) {
                let (login, old_name) = (user.login.clone(), user.name.clone());
                namesakes.push(Namesake { login, old_name, new_name: person.name.clone(), groups });
            }
        }
        Ok(namesakes)
    }
    pub fn rows(&self) -> impl Iterator<Item = (&Person, &RosterChange)> {
        self.roster.people.iter().zip(&self.changes)
    }

    /// Each with the account as it is now.
    pub fn renames(&self) -> impl Iterator<Item = (&Person, &User)> {
        self.rows().filter_map(|(person, change)| match change {
            RosterChange::Renamed(user) => Some((person, user)),
            _ => None,
        })
    }

    /// The logins in each group, by the name that it first has in the roster.
    fn groups(&self) -> BTreeMap<String, (&str, Vec<&str>)> {
        let mut groups = BTreeMap::<_, (&str, Vec<&str>)>::new();
        for person in &self.roster.people {
            for (name, _) in &person.groups {
                groups.entry(name.to_ascii_lowercase()).or_insert((name, Vec::new())).1.push(&person.login);
            }
        }
        groups
    }

    /// The logins in each team, by the name that it first has in the roster.
    fn teams(&self) -> BTreeMap<String, (&str, Vec<&str>)> {
        let mut teams = BTreeMap::<_, (&str, Vec<&str>)>::new();
        for person in &self.roster.people {
            if let Some((name, _)) = &person.team {
                teams.entry(name.to_ascii_lowercase()).or_insert((name, Vec::new())).1.push(&person.login);
            }
        }
        teams
    }

    /// Says how many go into each group, and how many teams there are.
    pub fn about_groups(&self) -> Vec<Message> {
        let groups = self.groups();
        let sizes = text::list(groups.values().map(|(name, logins)| format!("{name} ({})", logins.len())));
        let without = self.roster.people.iter().filter(|person| person.groups.is_empty()).count();
        let about = if without > 0 { msg!("roster-groups-and-none", count = without) } else { msg!("roster-groups") };
        let about_teams = match self.teams().len() {
            0 => None,
            count if self.makes_teams => Some(msg!("roster-teams", count = count)),
            _ => Some(msg!("roster-teams-unused")),
        };
        (!groups.is_empty()).then(|| about.with("groups", sizes)).into_iter().chain(about_teams).collect()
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

/// What a roster may do for the one who imports it.
struct Rights {
    /// For a teacher, the only accounts that may be listed besides new ones.
    managed: Option<Vec<UserId>>,
    /// Why each group that cannot be joined cannot.
    refused_groups: HashMap<String, Message>,
}

impl Rights {
    async fn of(db: &mut Db, actor: &Actor, people: &[Person]) -> Result<Self> {
        let names: BTreeSet<_> = people.iter().flat_map(|person| &person.groups).map(|(name, _)| name).collect();
        if names.len() > MOST_GROUPS {
            return Err(Error::invalid(msg!("roster-too-many-groups", most = MOST_GROUPS)));
        }
        let mut refused_groups = HashMap::new();
        for name in names {
            match lookup::named_group_to_change(db, actor, name).await {
                Err(error) if error.is_fault() => return Err(error),
                Err(error) if error.kind != Kind::NotFound => {
                    refused_groups.insert(name.clone(), error.message);
                }
                _ => {}
            }
        }
        let managed = if actor.is_admin() { None } else { Some(db.managed_pupils(&actor.teaching().groups).await?) };
        Ok(Self { managed, refused_groups })
    }

    fn check(&self, person: &Person, account: Option<&User>) -> Result<(), Fault> {
        for (name, place) in &person.groups {
            if let Some(why) = self.refused_groups.get(name) {
                return Err(Fault::at(*place, msg!("roster-group-refused").with_message("why", why.clone())));
            }
        }
        let Some(managed) = &self.managed else { return Ok(()) };
        if person.groups.is_empty() {
            return Err(Fault::at(person.place, msg!("round-needs-group")));
        }
        match account.filter(|user| !managed.contains(&user.id)) {
            Some(user) => Err(Fault::at(person.place, msg!("roster-not-your-pupil", login = user.login))),
            None => Ok(()),
        }
    }
}

pub async fn plan_roster(
    app: &App,
    actor: &Actor,
    bytes: Vec<u8>,
    choices: Choices,
    Joining { contest, group }: Joining,
) -> Result<RosterPlan> {
    actor.require(if contest.is_some() { Action::Enroll } else { Action::ManagePupils })?;
    let mut roster = app.pools.background.run(move || roster::read(&bytes, &choices)).await?;
    let mut db = app.store.read().await?;
    let makes_teams = match &contest {
        Some(slug) => lookup::round(&mut db, slug).await?.round.rules.has_teams,
        None => false,
    };
    for (name, place) in roster.people.iter().filter_map(|person| person.team.as_ref()).filter(|_| makes_teams) {
        roster.faults.extend(names::team(name).err().map(|error| Fault::at(*place, error.message)));
    }
    if let Some(name) = group {
        let name = names::group(&name).in_field("group")?;
        roster.people.iter_mut().for_each(|person| person.join(name.clone(), person.place));
    }
    let rights = Rights::of(&mut db, actor, &roster.people).await?;
    let logins: Vec<_> = roster.people.iter().map(|person| person.login.as_str()).collect();
    let accounts = db.users_among(&logins).await?;
    let mut accounts: HashMap<_, _> =
        accounts.into_iter().map(|user| (user.login.to_ascii_lowercase(), user)).collect();
    let mut changes = Vec::new();
    for person in std::mem::take(&mut roster.people) {
        let account = accounts.remove(&person.login.to_ascii_lowercase());
        match rights.check(&person, account.as_ref()).and_then(|()| change_for(&person, account)) {
            Ok(change) => {
                roster.people.push(person);
                changes.push(change);
            }
            Err(fault) => roster.faults.push(fault),
        }
    }
    roster.faults.sort_by_key(|fault| fault.place.map(|place| place.row));
    let plan = RosterPlan { roster, changes, contest, makes_teams, namesakes: Vec::new() };
    Ok(RosterPlan { namesakes: plan.find_namesakes(&mut db).await?, ..plan })
}

/// Returns a slip for each new account. Those that exist keep their passwords.
pub async fn import_roster(app: &App, actor: &Actor, plan: &RosterPlan, progress: &Progress) -> Result<Vec<Slip>> {
    actor.require(Action::ManagePupils)?;
    plan.check()?;
    let people: Vec<_> =
        plan.rows().filter(|(_, change)| matches!(change, RosterChange::New)).map(|row| row.0).collect();
    let given = people.iter().map(|person| person.password.as_ref().map(|(password, _)| password.clone()));
    let hashed = passwords::for_many(&app.pools.hashing, given.collect(), progress).await?;
    let newcomers: Vec<_> = people.into_iter().zip(hashed).collect();
    let accounts: Vec<_> =
        newcomers.iter().map(|(person, password)| [&*person.login, &person.name, &password.hash]).collect();
    let mut db = app.store.write().await?;
    let added = db.add_contestants(&accounts).await?;
    let mut ids = Vec::new();
    for (Person { login, .. }, _) in &newcomers {
        ids.push(*added.get(login).ok_or_else(|| Error::conflict(msg!("roster-raced", login = login)))?);
    }
    for (person, change) in plan.rows() {
        if let RosterChange::Renamed(user) = change {
            let current = lookup::user(&mut db, &user.login).await?;
            db.save_user(&User { name: person.name.clone(), ..current }).await?;
        }
        if let RosterChange::Renamed(user) | RosterChange::Unchanged(user) = change {
            ids.push(user.id);
        }
    }
    for (name, logins) in plan.groups().into_values() {
        let group = match db.group_named(name).await? {
            Some(group) => group,
            None => db.add_group(name).await?,
        };
        let members: Vec<_> = db.users_among(&logins).await?.iter().map(|user| user.id).collect();
        db.add_pupils(group.id, &members, app.clock.now()).await?;
    }
    if let Some(slug) = &plan.contest {
        let contest = lookup::round(&mut db, slug).await?;
        enrolment::enroll(&mut db, contest.id, &ids, app.clock.now()).await?;
        for (name, logins) in plan.teams().into_values().filter(|_| plan.makes_teams) {
            let mut members = db.users_among(&logins).await?;
            // As with groups, a roster takes nobody out.
            if let Some(team) = db.team(contest.id, name).await? {
                members.extend(db.team_members(team.id).await?);
            }
            teams::set(&mut db, actor, &contest, name, members, app.clock.now()).await?;
        }
    }
    let action = msg!("audit-roster-imported").with_message("summary", plan.summary());
    audit::commit_as(app, db, actor, None, action).await?;

    let slips = newcomers.into_iter().zip(ids).map(|((person, password), user_id)| Slip {
        user_id,
        login: person.login.clone(),
        name: person.name.clone(),
        password: password.plain,
        groups: person.groups.iter().map(|(name, _)| name.clone()).collect(),
    });
    Ok(slips.collect())
}
