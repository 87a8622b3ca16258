//! Setting a contest up, and coming to one.

use std::sync::Arc;

use crate::app::actor::Actor;
use crate::app::audit::AuditLog;
use crate::app::problems::catalog::Catalog;
use crate::app::runtime::clock::Clock;
use crate::contest::{ContestFile, Feedback, Phase, Round, Rules};
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::UserId;
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::foundation::text;
use crate::foundation::time::Moment;
use crate::store::Db;
use crate::store::Store;
use crate::store::contests::{Announcement, Contest, Entry};
use crate::store::users::Role;

/// A contest as one visitor finds it at one moment.
pub struct ContestView {
    pub contest: Contest,
    pub entry: Option<Entry>,
    pub now: Moment,
    /// For entrants and staff.
    pub announcements: Vec<Announcement>,
}

impl ContestView {
    fn contestant(&self) -> Option<UserId> {
        self.entry.map(|entry| entry.user_id)
    }

    pub fn rules(&self) -> &Rules {
        &self.contest.round.rules
    }

    pub fn phase(&self) -> Phase {
        self.contest.round.phase(self.contestant(), self.now)
    }

    pub fn deadline(&self) -> Moment {
        self.contest.round.deadline(self.contestant())
    }

    /// What the countdown counts to.
    pub fn next_change(&self) -> Moment {
        if self.phase() == Phase::Waiting { self.rules().start } else { self.deadline() }
    }

    /// Staff may read the problems at any time; entrants from the start.
    pub fn require_reader(&self, actor: &Actor) -> Result<()> {
        if actor.is_staff() { Ok(()) } else { self.require_started_entrant(actor) }
    }

    pub(in crate::app) fn require_started_entrant(&self, actor: &Actor) -> Result<()> {
        actor.account()?;
        match (self.entry, self.phase()) {
            (None, _) => Err(Error::forbidden(msg!("not-enrolled"))),
            (_, Phase::Waiting) => Err(Error::forbidden(msg!("not-started", start = self.rules().start))),
            _ => Ok(()),
        }
    }
}

pub(in crate::app) async fn find_contest(db: &mut Db, slug: &str) -> Result<Contest> {
    if let Some(contest) = db.contest(slug).await? {
        return Ok(contest);
    }
    let known = text::list(db.contests().await?.iter().map(|contest| &contest.slug));
    let unknown = if known.is_empty() { msg!("no-contests") } else { msg!("unknown-contest", known = known) };
    Err(Error::not_found(unknown.with("name", text::quote(slug))))
}

pub struct Contests {
    pub(in crate::app) store: Arc<Store>,
    pub(in crate::app) clock: Clock,
    pub(in crate::app) audit_log: Arc<AuditLog>,
    pub(in crate::app) catalog: Arc<Catalog>,
}

impl Contests {
    pub async fn contests(&self) -> Result<Vec<Contest>> {
        self.store.read().await?.contests().await
    }

    pub async fn view_with_announcements(&self, actor: &Actor, slug: &str) -> Result<ContestView> {
        let mut view = self.view(actor, slug).await?;
        if view.entry.is_some() || actor.is_staff() {
            view.announcements = self.store.announcements(view.contest.id).await?;
        }
        Ok(view)
    }

    /// Without the announcements.
    pub async fn view(&self, actor: &Actor, slug: &str) -> Result<ContestView> {
        let contest = match self.store.contest(slug).await? {
            Some(contest) => contest,
            None => find_contest(&mut self.store.read().await?, slug).await?,
        };
        let entry = match actor.user_id() {
            Some(id) => self.store.entry(contest.id, id).await?,
            None => None,
        };
        Ok(ContestView { contest, entry, now: self.clock.now(), announcements: Vec::new() })
    }

    /// Of its problems, in order. They are a secret until the start.
    pub async fn contest_titles(&self, view: &ContestView, language: Language) -> Result<Vec<String>> {
        let mut titles = Vec::new();
        if view.phase() != Phase::Waiting {
            for slug in &view.rules().problems {
                titles.push(self.catalog.stored_problem(slug, language).await?.title);
            }
        }
        Ok(titles)
    }

    /// Creates or updates. Returns what was done, then what the director should know.
    pub async fn apply_contest(&self, actor: &Actor, file: &ContestFile) -> Result<(String, Vec<String>)> {
        actor.require(Role::Admin)?;
        let (slug, rules) = file.check()?;
        let mut warnings = self.warnings(actor, &rules).await?;
        let mut db = self.store.write().await?;
        let now = self.clock.now();
        let (verb, round, keeps_tests) = match db.contest(&slug).await? {
            None => {
                if let Some(twin) = db
                    .contests()
                    .await?
                    .iter()
                    .find(|other| other.slug.eq_ignore_ascii_case(slug.trim_end_matches('.')))
                {
                    return Err(Error::conflict(format!(
                        "slug: \"{slug}\" is too like the contest \"{}\"; spell it alike to update that one",
                        twin.slug
                    )));
                }
                ("created".to_owned(), Round::new(rules), false)
            }
            Some(Contest { id, mut round, .. }) => {
                let first_attempt = db.first_attempt_at(id).await?;
                check_change(&round.rules, &rules, first_attempt)?;
                let has_started = round.rules.start <= now || first_attempt.is_some();
                let keeps_tests = has_started && round.rules.problems == rules.problems;
                let (before, changed) =
                    (round.clone(), ContestFile::of(&slug, &round.rules).differences(&ContestFile::of(&slug, &rules)));
                round.change_rules(rules, now, first_attempt.is_some());
                warnings.extend(reopening(&before, &round, now));
                (
                    format!("updated {} of", if changed.is_empty() { "nothing".into() } else { text::list(changed) }),
                    round,
                    keeps_tests,
                )
            }
        };
        let id = db.put_contest(&slug, &round).await?;
        db.copy_tests_to_contests(now, Some(id).filter(|_| !keeps_tests)).await?;
        if round.closes_at() <= now {
            warnings.push("It is already over; check its start.".into());
        }
        let action = format!(
            "{verb} the contest {slug}: from {} to {}",
            round.rules.local(round.rules.start),
            round.rules.local(round.ends_at())
        );
        self.audit_log.commit_as(db, actor, None, &action).await?;
        Ok((action, warnings))
    }

    /// Fails for a problem that does not exist.
    pub async fn warnings(&self, actor: &Actor, rules: &Rules) -> Result<Vec<String>> {
        let mut warnings = Vec::new();
        for slug in &rules.problems {
            let listing = self
                .catalog
                .listing(actor, slug, Language::English)
                .await
                .map_err(|error| Error::invalid(error.message).at("problems"))?;
            if self.catalog.parts(&listing.problem).await?.has_public_solver {
                warnings.push(format!(
                    "{slug} is built in: anyone who has the outjudge binary can solve its inputs with `outjudge solve`."
                ));
            }
            let fixed: Vec<_> = listing.tests.iter().filter(|test| !test.is_sample && test.recipe.is_none()).collect();
            let was_public =
                fixed.iter().filter(|test| listing.gate.hidden_since.is_none_or(|since| test.created_at < since));
            let names = text::list(was_public.map(|test| &test.name));
            if !names.is_empty() {
                warnings.push(format!(
                    "These inputs of {slug} have been public, so contestants may have their answers already: {names}."
                ));
            }
            if !fixed.is_empty() && rules.has_personal_inputs {
                warnings.push(format!("{slug} has inputs that cannot be generated, so they are shared by all."));
            }
            if rules.feedback == Feedback::Full && !(fixed.is_empty() && rules.has_personal_inputs) {
                warnings.push(format!(
                    "Full feedback quotes what was expected, and the next attempt at {slug} has the same input: it gives answers away."
                ));
            }
        }
        Ok(warnings)
    }
}

pub(in crate::app) fn reopening(before: &Round, after: &Round, now: Moment) -> Option<String> {
    let is_reopened = before.closes_at() <= now && now < after.closes_at() && before.rules.start == after.rules.start;
    is_reopened.then(|| {
        format!("This reopens the round: practice and full feedback have been open since {}.", before.closes_at())
    })
}

/// Once an input has been taken, what it was taken from has to stay.
fn check_change(old: &Rules, new: &Rules, first_attempt: Option<Moment>) -> Result<()> {
    let Some(first_attempt) = first_attempt else { return Ok(()) };
    let refusal = match () {
        () if old.problems != new.problems => "problems cannot change".into(),
        () if old.has_personal_inputs != new.has_personal_inputs => "inputs cannot change".into(),
        () if new.start > first_attempt => format!("start cannot be after {first_attempt}"),
        () => return Ok(()),
    };
    Err(Error::conflict(format!("contestants have taken inputs, so {refusal}; for another round, use a new slug")))
}
