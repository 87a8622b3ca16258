//! The one form that sets, changes or copies homework or a contest. It fills in a contest file, in a teacher's words.

pub mod summary;

use askama::Template;
use axum::extract::Query;
use axum::response::Response;
use serde::Deserialize;

use crate::app::access::{Action, not_your_group};
use crate::app::directing::apply::{self, Applied};
use crate::app::groups::directory;
use crate::app::problems::catalog::{self, Known};
use crate::app::rounds::view;
use crate::contest::file::split_list;
use crate::contest::{ContestFile, Purpose, local_time};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::foundation::time::{self, MINUTE, Moment};
use crate::store::contests::Contest;
use crate::store::groups::Group;
use crate::web::forms::{Done, Form, Outcome, Question, Stop};
use crate::web::viewer::Viewer;
use crate::web::{Server, State, reply};

/// What the form starts from: a stored round, or else a purpose with the group or the problem that led to it.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Origin {
    edit: Option<String>,
    copy: Option<String>,
    purpose: Purpose,
    group: String,
    problem: String,
}

#[derive(Template)]
#[template(path = "staff/round/form.html")]
struct RoundPage {
    v: Viewer,
    origin: Origin,
    groups: Vec<Group>,
    problems: Vec<Known>,
    file: ContestFile,
}

impl RoundPage {
    fn address(&self, page: &str) -> String {
        let query = self.origin.edit.as_ref().map(|_| format!("?edit={}", self.file.slug));
        format!("/staff/round{page}{}", query.unwrap_or_default())
    }

    fn is_blank(&self) -> bool {
        self.origin.edit.is_none() && self.origin.copy.is_none()
    }

    /// Those that can still be picked. Anyone who has the binary can solve a built-in one, so those come last.
    fn others(&self, chosen: &[String]) -> Vec<&Known> {
        let mut others: Vec<_> = self.problems.iter().filter(|known| !chosen.contains(&known.problem.slug)).collect();
        others.sort_by_key(|known| known.problem.is_builtin);
        others
    }

    /// What was typed could name any problem, and a hidden one's title is a secret.
    fn title_of<'a>(&'a self, slug: &'a str) -> &'a str {
        let is_known = self.problems.iter().any(|known| known.problem.slug == slug)
            || (!self.is_blank() && split_list(&self.file.problems).iter().any(|own| own == slug));
        if is_known { self.v.titles.of_problem(slug) } else { slug }
    }
}

/// For the template. A picker cannot hold the offset that tells the two passes through one hour apart.
fn input_type(time: &str) -> &'static str {
    if time.contains(' ') { "text" } else { "datetime-local" }
}

pub async fn form(app: State, v: Viewer, Query(origin): Query<Origin>) -> Result<Response> {
    v.actor.require(Action::RunRounds)?;
    let groups = directory::to_change(&app, &v.actor).await?;
    let problems = catalog::assignable(&app, &v.actor, v.language).await?;
    let mut file = ContestFile { groups: origin.group.clone(), ..origin.purpose.file() };
    if let [only] = &groups[..]
        && (!v.actor.is_admin() || matches!(origin.purpose, Purpose::Homework | Purpose::Test))
    {
        file.groups = only.name.clone();
    }
    if let Some(Known { problem, .. }) = problems.iter().find(|known| known.problem.slug == origin.problem) {
        file.problems = problem.slug.clone();
        file.title = problem.title.clone();
    }
    if let Some(slug) = origin.edit.as_ref().or(origin.copy.as_ref()) {
        let contest = view::open(&app, &v.actor, slug).await?.contest;
        file = match origin.edit {
            Some(_) if v.actor.may_change_round(&contest) => fields_of(&contest),
            None if v.actor.teaches_in(contest.id) => copy_of(&contest, file.groups),
            _ => return Err(not_your_group()),
        };
    }
    reply::page(&RoundPage { v, origin, groups, problems, file })
}

/// Homework shows the due date that is in force.
fn fields_of(contest: &Contest) -> ContestFile {
    let rules = &contest.round.rules;
    let picked = |moment| local_time::write_for_picker_if_plain(moment, &rules.zone());
    let file = ContestFile { start: picked(rules.start), ..contest.file() };
    if !rules.is_homework() {
        return file;
    }
    ContestFile { end: picked(contest.round.ends_at()), duration: String::new(), ..file }
}

/// A copy has the problems and the rules, and nothing that says when or for whom.
fn copy_of(contest: &Contest, groups: String) -> ContestFile {
    ContestFile { slug: String::new(), start: String::new(), opens: String::new(), groups, ..contest.file() }
}

/// The form has the due date in force, and the file that to which extensions are added. `None` if it cannot be read.
fn without_extra_time(file: &ContestFile, contest: &Contest) -> Option<String> {
    let zone = time::zone(file.timezone.trim())?;
    let due_at = local_time::parse(file.end.trim(), Some(&zone)).ok()?;
    Some(local_time::write(contest.round.later(due_at, -contest.round.extra_time().total(None)), &zone))
}

/// The file that the fields stand for. `edited` is the slug of the round that they were filled from.
async fn file_from(app: &Server, v: &Viewer, form: &Form, edited: Option<&str>) -> Result<ContestFile, Stop> {
    v.actor.require(Action::RunRounds)?;
    let mut file: ContestFile = form.parse()?;
    if let Some(slug) = edited {
        let contest = apply::to_edit(app, &v.actor, slug).await?;
        file.end = without_extra_time(&file, &contest).unwrap_or(file.end);
        file.slug = contest.slug;
    } else if file.slug.trim().is_empty() {
        file.slug = apply::free_slug(app, &format!("{} {}", file.groups, file.title)).await?;
    } else if v.titles.rounds.contains_key(file.slug.trim()) {
        return Err(Error::conflict(msg!("round-address-taken")).in_field("slug").into());
    }
    if file.timezone.trim().is_empty() && file.start.trim().is_empty() && file.end.trim().is_empty() {
        file.timezone = "UTC".into();
    }
    if let Some(zone) = time::zone(file.timezone.trim()).filter(|_| file.start.trim().is_empty() && edited.is_none()) {
        let now = app.now();
        // Homework is due by the calendar, where a test must get each second of its length.
        let start = Moment(now.0 - now.0 % if file.is_homework() { MINUTE } else { 1000 });
        file.start = local_time::write(start, &zone);
    }
    Ok(file)
}

pub async fn save(app: State, v: Viewer, Query(origin): Query<Origin>, form: Form) -> Outcome {
    let edit = match &origin.edit {
        Some(slug) => {
            Some(form.edit(&app, async { Ok(fields_of(&apply::to_edit(&app, &v.actor, slug).await?)) }).await?)
        }
        None => None,
    };
    let file = file_from(&app, &v, edit.as_deref().unwrap_or(&form), origin.edit.as_deref()).await?;
    if edit.is_none() && form.word("slug").is_none() && has_twin(&app, &v, &file).await? {
        apply::preview(&app, &v.actor, &file).await?;
        let text = msg!("homework-twin-question", title = file.title.trim());
        form.confirm(Question::new(text, msg!("contest-save")).harmless())?;
    }
    let Applied { slug, round, warnings, .. } = apply::apply(&app, &v.actor, &file).await?;
    let rules = &round.rules;
    let (start, end) = (rules.local(rules.start), rules.local(round.ends_at()));
    let saved = match rules.is_homework() {
        true => msg!("homework-saved", title = rules.title, due = end),
        false => msg!("round-saved", title = rules.title, start = start, end = end),
    };
    Ok(Done::at(format!("/staff/contests/{slug}")).saying(saved).with_warnings(warnings))
}

/// Going Back to correct a detail would otherwise set the same round twice.
async fn has_twin(app: &Server, v: &Viewer, file: &ContestFile) -> Result<bool> {
    let groups = file.group_names();
    let is_twin = |other: &Contest| {
        let shares_a_group = other.groups.iter().any(|group| groups.contains(&group.name.as_str()));
        (shares_a_group || groups.is_empty()) && other.round.rules.title == file.title.trim()
    };
    Ok(view::known(app, &v.actor).await?.iter().any(is_twin))
}
