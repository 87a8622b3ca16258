//! Creating a contest, or changing its rules, from a contest file or the admin's form.

use std::sync::Arc;

use super::warnings::{self, Warning};
use crate::app::actor::Actor;
use crate::app::audit::AuditLog;
use crate::app::problems::catalog::Catalog;
use crate::app::runtime::clock::Clock;
use crate::contest::file::{key_name, refuse};
use crate::contest::{ContestFile, Round, Rules};
use crate::foundation::error::{Error, Result};
use crate::foundation::language::Language;
use crate::foundation::message::{Message, msg};
use crate::foundation::time::Moment;
use crate::store::contests::Contest;
use crate::store::tests::Test;
use crate::store::users::Role;
use crate::store::{Db, Store};

/// What applying a contest file did.
pub struct Applied {
    pub slug: String,
    pub change: Change,
    pub round: Round,
    pub warnings: Vec<Warning>,
}

pub enum Change {
    Created,
    /// `keys` are those of the contest file whose values changed. There may be none.
    Updated {
        keys: Vec<String>,
    },
}

impl Applied {
    /// The line for the command's output and for the audit log.
    pub fn summary(&self) -> Message {
        let opening = match &self.change {
            Change::Created => msg!("contest-log-created"),
            Change::Updated { keys } if keys.is_empty() => msg!("contest-log-unchanged"),
            Change::Updated { keys } => msg!("contest-log-updated").with_message("keys", key_names(keys)),
        };
        let rules = &self.round.rules;
        opening
            .with("slug", &self.slug)
            .with("start", rules.local(rules.start))
            .with("end", rules.local(self.round.ends_at()))
    }
}

/// Lists keys of the contest file in the reader's language.
pub fn key_names(keys: &[String]) -> Message {
    let join = |list, next| msg!("contest-key-list").with_message("list", list).with_message("next", next);
    keys.iter().map(|key| key_name(key)).reduce(join).unwrap_or_else(|| "".into())
}

/// What applying a file would do, worked out before anything is written.
struct Plan {
    applied: Applied,
    /// A contest that has started goes on with the tests that it started with.
    keeps_tests: bool,
}

pub struct ContestSetup {
    pub(in crate::app) store: Arc<Store>,
    pub(in crate::app) clock: Clock,
    pub(in crate::app) audit_log: Arc<AuditLog>,
    pub(in crate::app) catalog: Arc<Catalog>,
}

impl ContestSetup {
    /// Creates the contest, or updates the one that has the file's slug.
    pub async fn apply(&self, actor: &Actor, file: &ContestFile) -> Result<Applied> {
        actor.require(Role::Admin)?;
        let (slug, rules) = file.check()?;
        let about_problems = self.warnings(actor, &rules).await?;
        let mut db = self.store.write().await?;
        let now = self.clock.now();
        let Plan { applied, keeps_tests } = plan(&mut db, slug, rules, about_problems, now).await?;
        let id = db.put_contest(&applied.slug, &applied.round).await?;
        let renewed = if keeps_tests { None } else { Some(id) };
        db.copy_tests_to_contests(now, renewed).await?;
        self.audit_log.commit_as(db, actor, None, applied.summary()).await?;
        Ok(applied)
    }

    /// Refuses or reports as [`Self::apply`] would, and changes nothing.
    pub async fn preview(&self, actor: &Actor, file: &ContestFile) -> Result<Applied> {
        actor.require(Role::Admin)?;
        let (slug, rules) = file.check()?;
        let about_problems = self.warnings(actor, &rules).await?;
        let mut db = self.store.read().await?;
        Ok(plan(&mut db, slug, rules, about_problems, self.clock.now()).await?.applied)
    }

    /// What the director should know about the contest's problems. It fails for a problem that does not exist.
    pub async fn warnings(&self, actor: &Actor, rules: &Rules) -> Result<Vec<Warning>> {
        let mut found = Vec::new();
        for slug in &rules.problems {
            let listing = match self.catalog.listing(actor, slug, Language::English).await {
                Ok(listing) => listing,
                Err(error) if error.is_fault() => return Err(error),
                Err(error) => return Err(refuse("problems", error.message)),
            };
            if rules.has_one_verdict && listing.tests.iter().any(|test| test.scoring.measure.has_objective()) {
                return Err(refuse("one_verdict", msg!("contest-one-verdict-objective", problem = slug)));
            }
            if rules.has_one_verdict && listing.tests.iter().any(|test| is_required_for_nothing(test, &listing.tests)) {
                return Err(refuse("one_verdict", msg!("contest-one-verdict-required", problem = slug)));
            }
            if self.catalog.parts(&listing.problem).await?.has_public_solver {
                found.push(Warning::PublicSolver { problem: slug.clone() });
            }
            found.extend(warnings::about_tests(&listing, rules));
            found.extend(warnings::about_guessing(&mut self.store.read().await?, &listing, rules).await?);
            found.extend(warnings::about_guessing_cases(&self.catalog, &listing, rules).await?);
        }
        Ok(found)
    }
}

/// Such a test is not part of a sending, so the groups that require it could be won without it.
fn is_required_for_nothing(test: &Test, all: &[Test]) -> bool {
    !test.is_sample && !test.is_scored() && all.iter().any(|other| other.scoring.requires.contains(&test.group))
}

async fn plan(db: &mut Db, slug: String, rules: Rules, warnings: Vec<Warning>, now: Moment) -> Result<Plan> {
    let mut plan = match db.contest(&slug).await? {
        Some(contest) => {
            let first_attempt = db.first_attempt_at(contest.id).await?;
            plan_update(contest, rules, warnings, first_attempt, now)?
        }
        None => {
            check_slug_is_distinct(&slug, &db.contests().await?)?;
            let applied = Applied { slug, change: Change::Created, round: Round::new(rules), warnings };
            Plan { applied, keeps_tests: false }
        }
    };
    if plan.applied.round.closes_at() <= now {
        plan.applied.warnings.push(Warning::AlreadyOver);
    }
    Ok(plan)
}

fn plan_update(
    Contest { slug, round: before, .. }: Contest,
    rules: Rules,
    mut warnings: Vec<Warning>,
    first_attempt: Option<Moment>,
    now: Moment,
) -> Result<Plan> {
    if let Some(first_attempt) = first_attempt {
        check_change_after_play(&before.rules, &rules, first_attempt)?;
    }
    let is_played = first_attempt.is_some();
    let has_started = before.rules.start <= now || is_played;
    let keeps_tests = has_started && before.rules.problems == rules.problems;
    if keeps_tests {
        // It may be this very contest that made them public, and it is too late to choose others.
        warnings.retain(|warning| !matches!(warning, Warning::InputsWerePublic { .. }));
    }
    let keys = ContestFile::of(&slug, &before.rules).differences(&ContestFile::of(&slug, &rules));
    let mut round = before.clone();
    round.change_rules(rules, now, is_played);
    warnings.extend(warnings::about_reopening(&before, &round, now));
    let applied = Applied { slug, change: Change::Updated { keys }, round, warnings };
    Ok(Plan { applied, keeps_tests })
}

/// A slug that differs from another only by its case or a final dot is probably a typo for it.
fn check_slug_is_distinct(slug: &str, contests: &[Contest]) -> Result<()> {
    let is_alike = |other: &&Contest| other.slug.eq_ignore_ascii_case(slug.trim_end_matches('.'));
    let Some(other) = contests.iter().find(is_alike) else { return Ok(()) };
    let message = msg!("contest-slug-too-like", slug = slug, other = other.slug);
    Err(Error::conflict(message).within(key_name("slug")).in_field("slug"))
}

/// Once an input has been taken, what it was taken from has to stay.
fn check_change_after_play(old: &Rules, new: &Rules, first_attempt: Moment) -> Result<()> {
    if old.problems != new.problems {
        return Err(Error::conflict(msg!("contest-problems-fixed")).in_field("problems"));
    }
    if old.has_personal_inputs != new.has_personal_inputs {
        return Err(Error::conflict(msg!("contest-inputs-fixed")).in_field("inputs"));
    }
    if old.has_one_verdict != new.has_one_verdict {
        return Err(Error::conflict(msg!("contest-one-verdict-fixed")).in_field("one_verdict"));
    }
    if new.start > first_attempt {
        return Err(Error::conflict(msg!("contest-start-fixed", first = first_attempt)).in_field("start"));
    }
    Ok(())
}
