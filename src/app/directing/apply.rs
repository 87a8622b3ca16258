//! Creating a contest, or changing its rules, from a contest file or the admin's form.

use super::settled::{check_change_after_play, check_change_of_window, keeps_open_problems};
use super::warnings::{self, Warning};
use super::{free_points, jury};
use crate::app::access::{Action, Actor, not_your_group};
use crate::app::directing::settled;
use crate::app::problems::catalog::Listing;
use crate::app::problems::{catalog, visibility};
use crate::app::{App, audit, lookup};
use crate::contest::Feedback;
use crate::contest::file::{key_name, refuse};
use crate::contest::{ContestFile, OwnClock, Round, Rules};
use crate::formats;
use crate::foundation::error::{Error, InField, Refusals, Result};
use crate::foundation::language::Language;
use crate::foundation::message::{Message, msg};
use crate::foundation::time::Moment;
use crate::foundation::{names, text};
use crate::store::Db;
use crate::store::contests::Contest;
use crate::store::groups::Group;
use crate::store::tests::Test;

/// What applying a contest file did.
pub struct Applied {
    pub slug: String,
    pub change: Change,
    pub round: Round,
    pub groups: Vec<Group>,
    pub warnings: Vec<Warning>,
}

pub enum Change {
    Created,
    /// Each key of the contest file that changed, with its old and its new value. There may be none.
    Updated {
        keys: Vec<[String; 3]>,
    },
}

impl Applied {
    /// The line for the command's output and for the audit log.
    pub fn summary(&self) -> Message {
        let opening = match &self.change {
            Change::Created => msg!("contest-log-created"),
            Change::Updated { keys } if keys.is_empty() => msg!("contest-log-unchanged"),
            Change::Updated { keys } => {
                let before: Vec<_> = keys.iter().map(|[key, old, new]| format!("{key}: {old} -> {new}")).collect();
                msg!("contest-log-updated", values = before.join("; ")).with_message("keys", key_names(keys))
            }
        };
        let rules = &self.round.rules;
        opening
            .with("slug", &self.slug)
            .with("start", rules.local(rules.start))
            .with("end", rules.local(self.round.ends_at()))
    }
}

/// Lists keys of the contest file in the reader's language.
fn key_names(keys: &[[String; 3]]) -> Message {
    let join = |list, next| msg!("contest-key-list").with_message("list", list).with_message("next", next);
    keys.iter().map(|[key, ..]| key_name(key)).reduce(join).unwrap_or_else(|| "".into())
}

/// A file that has passed every check that needs no lock.
struct Proposal {
    slug: String,
    rules: Rules,
    groups: Vec<Group>,
    description: String,
    /// `None` if the file does not say.
    asks_for_privacy: Option<bool>,
    warnings: Vec<Warning>,
}

/// What applying a file would do, worked out before anything is written.
struct Plan {
    applied: Applied,
    tests: TestsChange,
}

enum TestsChange {
    /// A contest that has started goes on with the tests that it started with.
    None,
    /// A running round gains those of a new problem.
    Added,
    Renewed,
}

/// Creates the contest, or updates the one that has the file's slug.
pub async fn apply(app: &App, actor: &Actor, file: &ContestFile) -> Result<Applied> {
    let proposal = propose(app, actor, file).await?;
    let html =
        formats::markdown_to_html(&proposal.description).map_err(|error| refuse("description", error.message))?;
    let mut db = app.store.write().await?;
    let now = app.clock.now();
    let Plan { applied, tests } = plan(&mut db, actor, &proposal, now).await?;
    let before = db.contest(&applied.slug).await?;
    let id = db.put_contest(&applied.slug, &applied.round, now).await?;
    db.describe_contest(id, &proposal.description, &html).await?;
    db.set_contest_groups(id, &proposal.groups.iter().map(|group| group.id).collect::<Vec<_>>()).await?;
    match tests {
        TestsChange::None => db.copy_tests_to_contests(now, None).await?,
        TestsChange::Added => db.renew_unopened_tests(id, now).await?,
        TestsChange::Renewed => db.copy_tests_to_contests(now, Some(id)).await?,
    }
    audit::commit_as(app, db, actor, None, applied.summary()).await?;
    if let Some(before) = before {
        jury::admit_what_is_in_time(app, &before).await?;
    }
    Ok(applied)
}

/// Refuses or reports as [`apply`] would, and changes nothing.
pub async fn preview(app: &App, actor: &Actor, file: &ContestFile) -> Result<Applied> {
    let proposal = propose(app, actor, file).await?;
    Ok(plan(&mut app.store.read().await?, actor, &proposal, app.clock.now()).await?.applied)
}

/// A round whose rules the actor may change.
pub async fn to_edit(app: &App, actor: &Actor, slug: &str) -> Result<Contest> {
    actor.require(Action::RunRounds)?;
    let contest = lookup::round(&mut app.store.read().await?, slug).await?;
    actor.require(Action::ChangeRound(&contest))?;
    Ok(contest)
}

/// A slug that no round has, made from these words.
pub async fn free_slug(app: &App, words: &str) -> Result<String> {
    const LONGEST: usize = 40;
    let taken = app.store.read().await?.contests().await?;
    let is_free = |slug: &String| taken.iter().all(|contest| !contest.slug.eq_ignore_ascii_case(slug));
    let stem: String = slug::slugify(words).chars().take(LONGEST).collect();
    let stem = Some(stem.trim_end_matches('-')).filter(|stem| !stem.is_empty()).unwrap_or("round");
    Ok(names::first_free(stem, "-", is_free))
}

async fn propose(app: &App, actor: &Actor, file: &ContestFile) -> Result<Proposal> {
    actor.require(Action::RunRounds)?;
    let mut refusals = Refusals::default();
    let (slug, mut rules) = file.check(&mut refusals);
    let needs_groups = !actor.is_admin() || (rules.is_private && !rules.is_homework());
    rules.is_private |= !actor.is_admin();
    let groups = groups_named(app, actor, &slug, file, needs_groups).await;
    let groups = refusals.keep(groups.in_field("groups")).unwrap_or_default();
    let unplayed = unplayed_problems(app, &slug, &rules).await?;
    let mut warnings = Vec::new();
    for problem in &rules.problems {
        let Some(listing) = refusals.keep(assignable(app, actor, problem).await) else { continue };
        warnings.extend(refusals.keep(warnings_about(app, &listing, &rules).await).unwrap_or_default());
        if unplayed.contains(problem) {
            refusals.keep(free_points::require_no_twin_round(app, &slug, &listing, &groups).await);
            refusals.keep(free_points::require_no_free_points(app, &listing, &rules).await);
        }
    }
    refusals.finish()?;
    warnings.extend((rules.is_homework() && groups.is_empty()).then_some(Warning::NoGroups));
    let description = text::lines(file.description.trim()).collect::<Vec<_>>().join("\n");
    let asks_for_privacy = (!file.private.trim().is_empty()).then_some(rules.is_private);
    Ok(Proposal { slug, rules, groups, description, asks_for_privacy, warnings })
}

async fn assignable(app: &App, actor: &Actor, problem: &str) -> Result<Listing> {
    if !visibility::may_assign(app, actor, problem).await? {
        let unknown = catalog::require_known(app, actor, problem).await.err().unwrap_or_else(not_your_group);
        return Err(if unknown.is_fault() { unknown } else { refuse("problems", unknown.message) });
    }
    catalog::listing(app, &Actor::Console, problem, Language::English).await
}

/// Those that are being played are not refused, or no other rule of their round could be changed.
async fn unplayed_problems(app: &App, slug: &str, rules: &Rules) -> Result<Vec<String>> {
    let mut problems = rules.problems.clone();
    let mut db = app.store.read().await?;
    if let Some(stored) = db.contest(slug).await?
        && db.first_played_at(stored.id).await?.is_some()
    {
        problems.retain(|problem| !stored.round.rules.problems.contains(problem));
    }
    Ok(problems)
}

/// A round keeps its archived groups whatever the file says, since their marks must stay.
async fn groups_named(app: &App, actor: &Actor, slug: &str, file: &ContestFile, is_needed: bool) -> Result<Vec<Group>> {
    let mut db = app.store.read().await?;
    let mut groups = db.contest(slug).await?.map(|contest| contest.groups).unwrap_or_default();
    groups.retain(|group| group.is_archived);
    for name in file.group_names() {
        if groups.iter().all(|kept| !kept.name.eq_ignore_ascii_case(&names::plain_group(name))) {
            groups.push(lookup::named_group_to_change(&mut db, actor, name).await?);
        }
    }
    if groups.is_empty() && is_needed {
        return Err(Error::invalid(msg!("round-needs-group")));
    }
    groups.sort_by_key(|group| group.id);
    Ok(groups)
}

/// What its director should know about the contest's problems.
pub async fn warnings(app: &App, actor: &Actor, contest: &Contest) -> Result<Vec<Warning>> {
    actor.require(Action::SeeRoundWork(contest.id))?;
    let mut found = Vec::new();
    for slug in &contest.round.rules.problems {
        let listing = catalog::listing(app, &Actor::Console, slug, Language::English).await?;
        match warnings_about(app, &listing, &contest.round.rules).await {
            // The problem has changed since the round was saved.
            Err(refusal) if !refusal.is_fault() => found.push(Warning::NoLongerFits(refusal.message)),
            warnings => found.extend(warnings?),
        }
    }
    Ok(found)
}

async fn warnings_about(app: &App, listing: &Listing, rules: &Rules) -> Result<Vec<Warning>> {
    let slug = &listing.problem.slug;
    if rules.has_one_verdict && listing.tests.iter().any(|test| test.scoring.measure.has_objective()) {
        return Err(refuse("one_verdict", msg!("contest-one-verdict-objective", problem = slug)));
    }
    if rules.has_one_verdict && listing.tests.iter().any(|test| is_required_for_nothing(test, &listing.tests)) {
        return Err(refuse("one_verdict", msg!("contest-one-verdict-required", problem = slug)));
    }
    let has_parts = listing.tests.iter().any(|test| test.scoring.after.is_some());
    if has_parts && rules.has_one_verdict {
        return Err(refuse("one_verdict", msg!("parts-with-one-verdict", problem = slug)));
    }
    if has_parts && rules.feedback == Feedback::None {
        return Err(refuse("feedback", msg!("parts-without-feedback", problem = slug)));
    }
    let parts = catalog::parts(app, &listing.problem).await?;
    let mut found = warnings::about_leaks(listing, &parts, rules);
    found.extend(warnings::about_scoring(listing, rules));
    found.extend(warnings::about_guessing(&mut app.store.read().await?, listing, rules).await?);
    found.extend(warnings::about_guessing_cases(app, listing, rules).await?);
    Ok(found)
}

/// Such a test is not part of a joined hand-in, so the groups that require it could be won without it.
fn is_required_for_nothing(test: &Test, all: &[Test]) -> bool {
    !test.is_sample && !test.is_scored() && all.iter().any(|other| other.scoring.requires.contains(&test.group))
}

async fn plan(db: &mut Db, actor: &Actor, proposal: &Proposal, now: Moment) -> Result<Plan> {
    let mut plan = match db.contest(&proposal.slug).await? {
        Some(contest) if !actor.may(Action::ChangeRound(&contest)) => {
            return Err(Error::forbidden(msg!("round-not-yours", slug = contest.slug)).in_field("slug"));
        }
        Some(contest) if !proposal.rules.has_teams && db.has_teams(contest.id).await? => {
            return Err(Error::conflict(msg!("round-keeps-teams")).in_field("teams"));
        }
        Some(contest) => {
            let first_played = db.first_played_at(contest.id).await?;
            let starts = db.window_starts(contest.id).await?;

            let before = contest.round.clone();
            let plan = plan_update(contest, proposal, first_played, now)?;
            check_change_of_window(&before, &plan.applied.round, starts, now)?;
            plan
        }
        None => {
            check_slug_is_distinct(&proposal.slug, &db.contests().await?)?;

            let round = Round::new(proposal.rules.clone());
            let warnings = proposal.warnings.clone();
            let applied = Applied {
                slug: proposal.slug.clone(),
                change: Change::Created,
                round,
                groups: proposal.groups.clone(),
                warnings,
            };
            Plan { applied, tests: TestsChange::Renewed }
        }
    };
    if plan.applied.round.is_over(now) {
        plan.applied.warnings.push(Warning::AlreadyOver);
    }
    Ok(plan)
}

fn plan_update(before: Contest, proposal: &Proposal, first_played: Option<Moment>, now: Moment) -> Result<Plan> {
    let old = &before.round.rules;
    let mut rules = Rules { is_private: old.is_private, ..proposal.rules.clone() };
    if old.kind != rules.kind {
        return Err(Error::conflict(msg!("round-kind-fixed", slug = before.slug)).in_field("slug"));
    }
    // Who has come to know of it cannot be undone, nor who was promised that nobody would.
    if proposal.asks_for_privacy.is_some_and(|is_private| is_private != old.is_private) && !old.is_homework() {
        return Err(Error::conflict(msg!("round-privacy-fixed")).in_field("private"));
    }
    if old.is_private && !old.is_homework() && proposal.groups.is_empty() {
        return Err(Error::conflict(msg!("round-of-teacher", slug = before.slug)).in_field("groups"));
    }
    if let Some(first_played) = first_played {
        check_change_after_play(old, &rules, first_played, now)?;
        if old.problems.len() < rules.problems.len()
            && before.round.is_over(now)
            && rules.start + rules.duration_ms <= now
            && !old.is_homework()
        {
            return Err(Error::conflict(msg!("round-over-takes-no-problem")).in_field("problems"));
        }
        settled::settle_opening_times(old, &mut rules, now)?;
    }
    let is_played = first_played.is_some();
    let has_started = old.start <= now || is_played;
    let tests = match has_started {
        true if old.problems == rules.problems => TestsChange::None,
        true if keeps_open_problems(old, &rules, now) => TestsChange::Added,
        _ => TestsChange::Renewed,
    };
    let mut warnings = proposal.warnings.clone();
    if matches!(tests, TestsChange::None) {
        // It may be this very contest that made them public, and it is too late to choose others.
        warnings.retain(|warning| !matches!(warning, Warning::InputsWerePublic { .. }));
    }
    let mut after =
        Contest { groups: proposal.groups.clone(), description: proposal.description.clone(), ..before.clone() };
    after.round.change_rules(rules, now, is_played);
    warnings.extend(warnings::about_reopening(&before.round, &after.round, now));
    let has_own_dates = after.round.closes_at() != after.round.deadline(OwnClock::default());
    if old.is_homework() && has_own_dates && before.round.ends_at() != after.round.ends_at() {
        warnings.push(Warning::OwnDatesMoved);
    }
    let change = Change::Updated { keys: before.file().differences(&after.file()) };
    Ok(Plan {
        applied: Applied { slug: after.slug, change, round: after.round, groups: after.groups, warnings },
        tests,
    })
}

/// A slug that differs from another only by its case or a final dot is probably a typo for it.
fn check_slug_is_distinct(slug: &str, contests: &[Contest]) -> Result<()> {
    let is_alike = |other: &&Contest| other.slug.eq_ignore_ascii_case(slug.trim_end_matches('.'));
    let Some(other) = contests.iter().find(is_alike) else { return Ok(()) };
    let message = msg!("contest-slug-too-like", slug = slug, other = other.slug);
    Err(Error::conflict(message).in_field("slug"))
}
