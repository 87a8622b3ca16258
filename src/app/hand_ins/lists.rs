//! Lists of submissions: one's own, those that staff search for, and the mistakes that they have in common.

use serde::Deserialize;

use super::{diagnoses, points};
use crate::app::access::{Action, Actor};
use crate::app::problems::{catalog, visibility};
use crate::app::rounds::view::{self, ContestView};
use crate::app::rounds::{attempts, bar, limits};
use crate::app::{App, lookup};
use crate::contest::disclosure::SentIn;
use crate::contest::limits::Allowance;
use crate::foundation::error::{Error, InField, Result};
use crate::foundation::ids::{RevisionId, SubmissionId, UserId};
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::foundation::text;
use crate::grading::Verdict;
use crate::store::attempts::Attempt;
use crate::store::lists::{CommonMistake, Filter, Listed, TeachersView};
use crate::store::problems::StoredProblem;
use crate::store::tests::Test;
use crate::store::users::User;

/// In place of a verdict, this asks for the uploads that answer someone else's input.
pub const COPIED: &str = "copied";

/// What staff can narrow the list of submissions by. An empty field lets all through.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Search {
    /// A login, or part of a login or a name.
    pub login: String,
    pub contest: String,
    /// It is written `problem/test`.
    pub test: String,
    /// A verdict's code, or [`COPIED`].
    pub verdict: String,
    pub diagnosis: String,
    pub before: Option<SubmissionId>,
}

pub async fn common_mistakes(app: &App, actor: &Actor) -> Result<Vec<CommonMistake>> {
    actor.require(Action::SeeAllWork)?;
    diagnoses::await_diagnoses(app).await;
    app.store.read().await?.common_mistakes().await
}

pub async fn search(app: &App, actor: &Actor, search: &Search) -> Result<Vec<Listed>> {
    let teachers_view = teachers_view(app, actor).await?;
    diagnoses::await_diagnoses(app).await;
    let filter = filter_for(app, actor, search, teachers_view).await?;
    listed_for(app, actor, filter).await
}

/// A contest's answers to someone else's input, and its late uploads. The room asks for them every few seconds,
/// so unlike a search this neither waits for hints nor takes a core from the round to work them out.
pub async fn flagged(app: &App, actor: &Actor, view: &ContestView) -> Result<Vec<Listed>> {
    let in_contest = Filter {
        contest_id: Some(view.contest.id),
        teachers_view: teachers_view(app, actor).await?,
        ..Filter::default()
    };
    let copied = Filter { only_copied: true, ..in_contest.clone() };
    let late = Filter { verdict: Some(Verdict::Late.code().into()), ..in_contest };
    let mut flagged = listed_for(app, actor, copied).await?;
    flagged.extend(listed_for(app, actor, late).await?);
    Ok(flagged)
}

/// The mistakes that a search can be narrowed to.
pub async fn known_diagnoses(app: &App, actor: &Actor) -> Result<Vec<String>> {
    let pupils = teachers_view(app, actor).await?.map(|teachers_view| teachers_view.pupils);
    app.store.read().await?.diagnoses(pupils.as_deref()).await
}

/// `None` for staff, who see all.
pub(in crate::app) async fn teachers_view(app: &App, actor: &Actor) -> Result<Option<TeachersView>> {
    actor.require(Action::SeeClasses)?;
    if actor.is_staff() {
        return Ok(None);
    }
    let teaching = actor.teaching().clone();
    let mut db = app.store.read().await?;
    let pupils = db.pupils_in(&teaching.groups).await?;
    let pupils = db.with_their_teams(&pupils).await?;
    Ok(Some(TeachersView { pupils, current_pupils: db.current_pupils_in(&teaching.groups).await?, teaching }))
}

/// Whether the rules let the actor see the whole report of an upload that is in their sight.
pub(in crate::app) async fn shows_report(
    app: &App,
    actor: &Actor,
    contest: Option<&str>,
    revision_id: RevisionId,
) -> Result<bool> {
    let contest = match contest {
        Some(slug) => app.store.contest(slug).await?,
        None => None,
    };
    let sent_in = contest.map(|contest| SentIn::new(contest.id, &contest.round.rules));
    let test = app.store.test_at(revision_id).await?;
    Ok(visibility::disclosure(app, actor, &test, sent_in).await?.explains())
}

/// The actor's own submissions, and those of their teams.
pub async fn history(app: &App, actor: &Actor, before: Option<SubmissionId>) -> Result<Vec<Listed>> {
    let owners = app.store.read().await?.with_their_teams(&[actor.account()?.id]).await?;
    listed_for(app, actor, Filter { before, ..Filter::of_people(owners) }).await
}

pub struct OwnTeam {
    pub name: String,
    pub members: Vec<User>,
    /// The latest few.
    pub uploads: Vec<Listed>,
}

pub async fn own_team(app: &App, actor: &Actor, view: &ContestView) -> Result<Option<OwnTeam>> {
    const MOST_UPLOADS: usize = 15;
    let Some(team_id) = view.entry.and_then(|entry| entry.team_id()) else { return Ok(None) };
    let name = app.store.read().await?.user_by_id(team_id).await?.team_name.unwrap_or_default();
    let members = app.store.read().await?.team_members(team_id).await?;
    let mut uploads = listed_for(app, actor, Filter::of_people(vec![team_id])).await?;
    uploads.truncate(MOST_UPLOADS);
    Ok(Some(OwnTeam { name, members, uploads }))
}

/// Lists submissions with no more of each verdict than its contest's rules let the actor see.
pub(in crate::app) async fn listed_for(app: &App, actor: &Actor, filter: Filter) -> Result<Vec<Listed>> {
    let mut rows = app.store.read().await?.submissions(&filter).await?;
    for row in rows.iter_mut().filter(|_| !actor.is_staff()) {
        let Some(slug) = &row.contest else { continue };
        let Some(contest) = app.store.contest(slug).await? else { continue };
        let test = app.store.test_at(row.revision_id).await?;
        let sent_in = SentIn::new(contest.id, &contest.round.rules);
        let disclosure = visibility::disclosure(app, actor, &test, Some(sent_in)).await?;
        let of_hand_in = visibility::hand_in_report(app, disclosure, row.id, row.verdict).await?;
        row.verdict = of_hand_in.map_or(disclosure.verdict(row.verdict), |report| report.verdict);
        row.diagnosis.take_if(|_| row.verdict == Verdict::Withheld);
    }
    with_points(app, rows).await
}

async fn with_points(app: &App, mut rows: Vec<Listed>) -> Result<Vec<Listed>> {
    for row in &mut rows {
        row.points = points::points_of(app, &row.public_id, row.verdict).await?;
    }
    Ok(rows)
}

/// Looks up the names in a search.
async fn filter_for(app: &App, actor: &Actor, search: &Search, teachers_view: Option<TeachersView>) -> Result<Filter> {
    let mut filter = Filter { before: search.before, teachers_view, ..Filter::default() };
    match given(&search.verdict) {
        Some(COPIED) => filter.only_copied = true,
        verdict => filter.verdict = verdict.map(str::to_owned),
    }
    // Pages spell a diagnosis with spaces, and people type what they see.
    filter.diagnosis = given(&search.diagnosis).map(|typed| typed.replace(' ', "_"));
    if let Some(typed) = given(&search.test) {
        let (slug, name) = typed.split_once('/').unwrap_or((typed, ""));
        catalog::require_known(app, actor, slug).await.in_field("test")?;
        let test = catalog::any_test(app, actor, slug, name).await.in_field("test")?;
        filter.test_id = Some(test.id);
    }
    if let Some(slug) = given(&search.contest) {
        filter.contest_id = Some(view::open(app, actor, slug).await.in_field("contest")?.contest.id);
    }
    if let Some(typed) = given(&search.login) {
        narrow_to_people(app, &mut filter, typed).await.in_field("login")?;
    }
    Ok(filter)
}

/// A whole login means that account alone. Anything else is looked for in logins and names.
async fn narrow_to_people(app: &App, filter: &mut Filter, typed: &str) -> Result<()> {
    let mut db = app.store.read().await?;
    let is_visible =
        |id: &UserId| filter.teachers_view.as_ref().is_none_or(|teachers_view| teachers_view.pupils.contains(id));
    let whole = lookup::user_if_any(&mut db, typed).await?.map(|user| user.id).filter(is_visible);
    let mut matching = db.users_matching(typed).await?;
    matching.retain(is_visible);
    let people = db.with_their_teams(&whole.map_or(matching, |user_id| vec![user_id])).await?;
    match people[..] {
        [] => return Err(Error::not_found(msg!("no-such-account", login = text::quote(typed)))),
        [only] => filter.user_id = Some(only),
        _ => filter.user_ids = Some(people),
    }
    Ok(())
}

fn given(field: &str) -> Option<&str> {
    Some(field.trim()).filter(|typed| !typed.is_empty())
}

pub struct AttemptDetails {
    pub attempt: Attempt,
    pub test: Test,
    pub problem: StoredProblem,
    pub contest: ContestView,
    pub submissions: Vec<Listed>,
    pub allowance: Allowance,
}

pub async fn attempt_details(app: &App, actor: &Actor, public_id: &str, language: Language) -> Result<AttemptDetails> {
    let (attempt, test) = attempts::open(app, actor, public_id).await?;
    let contest = app.store.contest_by_id(attempt.contest_id).await?;
    let contest = bar::view_of_with_bar(app, actor, contest).await?;
    let problem = catalog::stored_problem(app, &test.slug, language).await?;
    let of_attempt = Filter { attempt_id: Some(attempt.id), ..Filter::default() };
    let submissions = listed_for(app, actor, of_attempt).await?;
    let allowance = limits::allowance(&mut app.store.read().await?, &attempt, &test, contest.now).await?;
    Ok(AttemptDetails { attempt, test, problem, contest, submissions, allowance })
}
