//! The form that sets, changes or copies homework. It fills in a contest file, in a teacher's words.

use askama::Template;
use axum::extract::Query;
use axum::response::Response;
use serde::Deserialize;

use crate::app::access::{Action, not_your_group};
use crate::app::directing::apply::{self, Applied};
use crate::app::groups::directory;
use crate::app::rounds::view;
use crate::contest::{ContestFile, local_time};
use crate::foundation::error::Result;
use crate::foundation::message::msg;
use crate::foundation::time::{self, MINUTE, Moment};
use crate::store::contests::Contest;
use crate::store::groups::Group;
use crate::web::forms::{Done, Form, Outcome, Question};
use crate::web::viewer::Viewer;
use crate::web::{Server, State, reply};

/// What the form starts from. With neither of the slugs it is blank, but for the group or the problem that led to it.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct HomeworkQuery {
    edit: Option<String>,
    copy: Option<String>,
    group: String,
    problem: String,
}

#[derive(Template)]
#[template(path = "staff/homework.html")]
struct HomeworkPage {
    v: Viewer,
    groups: Vec<Group>,
    file: ContestFile,
}

pub async fn form(app: State, v: Viewer, Query(query): Query<HomeworkQuery>) -> Result<Response> {
    v.actor.require(Action::RunRounds)?;
    let groups = directory::to_change(&app, &v.actor).await?;
    let mut file = ContestFile { problems: query.problem, feedback: "full".into(), ..ContestFile::default() };
    file.groups = if let [only] = &groups[..] { only.name.clone() } else { query.group };
    if let Some(slug) = query.edit.as_ref().or(query.copy.as_ref()) {
        let contest = view::open(&app, &v.actor, slug).await?.contest;
        file = match query.edit {
            Some(_) if v.actor.may_rule_in(contest.id) => with_due_date(&contest),
            None if v.actor.teaches_in(contest.id) => copy_of(&contest, file.groups),
            _ => return Err(not_your_group()),
        };
    }
    reply::page(&HomeworkPage { v, groups, file })
}

fn with_due_date(contest: &Contest) -> ContestFile {
    let rules = &contest.round.rules;
    let picked = |moment| local_time::write_for_picker(moment, &rules.zone());
    let end = picked(contest.round.ends_at());
    ContestFile { start: picked(rules.start), end, duration: String::new(), ..contest.file() }
}

/// The form has the due date in force, and the file that to which extensions are added. `None` if it cannot be read.
fn without_extra_time(file: &ContestFile, contest: &Contest) -> Option<String> {
    let zone = time::zone(file.timezone.trim())?;
    let due_at = local_time::parse(file.end.trim(), Some(&zone)).ok()?;
    Some(local_time::write(contest.round.later(due_at, -contest.round.extra_time().total(None)), &zone))
}

/// A copy has the problems and the rules, and nothing that says when or for whom.
fn copy_of(contest: &Contest, groups: String) -> ContestFile {
    ContestFile { slug: String::new(), start: String::new(), groups, ..contest.file() }
}

pub async fn save(app: State, v: Viewer, form: Form) -> Outcome {
    let stored = async { Ok(with_due_date(&apply::to_edit(&app, &v.actor, form.text("slug")).await?)) };
    let edit = if form.word("slug").is_some() { Some(form.edit(&app, stored).await?) } else { None };
    let mut file = ContestFile { kind: "homework".into(), ..edit.as_deref().unwrap_or(&form).parse()? };
    if edit.is_some() {
        file.end = without_extra_time(&file, &apply::to_edit(&app, &v.actor, &file.slug).await?).unwrap_or(file.end);
    }
    if file.slug.is_empty() {
        if has_twin(&app, &v, &file).await? {
            let text = msg!("homework-twin-question", title = file.title.trim());
            form.confirm(Question::new(text, msg!("contest-save")).harmless())?;
        }
        file.slug = apply::free_slug(&app, &format!("{} {}", file.groups, file.title)).await?;
    }
    if let Some(zone) = time::zone(file.timezone.trim()).filter(|_| file.start.trim().is_empty()) {
        let now = app.now();
        file.start = local_time::write(Moment(now.0 - now.0 % MINUTE), &zone);
    }
    let Applied { slug, round, groups, warnings, .. } = apply::apply(&app, &v.actor, &file).await?;
    let page = groups.first().map_or(format!("/staff/contests/{slug}"), |group| format!("/staff/groups/{}", group.id));
    let saved = msg!("homework-saved", title = round.rules.title, due = round.rules.local(round.ends_at()));
    Ok(Done::at(page).saying(saved).with_warnings(warnings))
}

/// Going Back to correct a detail would otherwise set the same homework twice.
async fn has_twin(app: &Server, v: &Viewer, file: &ContestFile) -> Result<bool> {
    let groups = file.group_names();
    let is_twin = |other: &Contest| {
        let shares_a_group = other.groups.iter().any(|group| groups.contains(&group.name.as_str()));
        shares_a_group && other.round.rules.title == file.title.trim()
    };
    Ok(view::known(app, &v.actor).await?.iter().any(is_twin))
}
