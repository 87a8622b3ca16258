//! A group's gradebook, and the page behind each of its cells.

use askama::Template;
use axum::extract::{Path, Query};
use axum::response::Response;
use serde::{Deserialize, Serialize};

use crate::app::access::Action;
use crate::app::directing::room;
use crate::app::directing::rulings::Ruling;
use crate::app::directing::sources::{self, ShownProgram};
use crate::app::groups::gradebook::{self, CellAddress, GradeRow, Gradebook, Mark, Remarks, Work, checked_points};
use crate::contest::local_time;
use crate::exports;
use crate::foundation::error::{Error, InField, Result};
use crate::foundation::ids::GroupId;
use crate::foundation::message::msg;
use crate::foundation::names;
use crate::foundation::time::Moment;
use crate::store::PAGE;
use crate::store::assessments::Assessment;
use crate::store::groups::Group;
use crate::web::forms::{Done, Form, Outcome, Question};
use crate::web::viewer::Viewer;
use crate::web::{State, reply};

#[derive(Deserialize)]
pub struct Paging {
    #[serde(default)]
    skip: usize,
}

impl Paging {
    /// A page of the items, and how many the next page skips if there is one.
    pub(super) fn of<'a, T>(&self, all: &'a [T]) -> (&'a [T], Option<usize>) {
        let rest = all.get(self.skip..).unwrap_or_default();
        let page = &rest[..rest.len().min(PAGE as usize)];
        (page, (page.len() < rest.len()).then(|| self.skip + page.len()))
    }
}

#[derive(Template)]
#[template(path = "staff/groups/marks.html")]
struct GradebookPage<'a> {
    v: Viewer,
    group: &'a Group,
    book: &'a Gradebook,
    rows: &'a [GradeRow],
    /// How many rows the next page skips, if there is one.
    next: Option<usize>,
}

pub async fn gradebook(
    app: State,
    v: Viewer,
    Path(id): Path<GroupId>,
    Query(paging): Query<Paging>,
) -> Result<Response> {
    let book = &gradebook::of_group(&app, &v.actor, id).await?;
    let (rows, next) = paging.of(&book.rows);
    reply::page(&GradebookPage { v, group: &book.group, book, rows, next })
}

/// For the template. A page has a thousand of these, so a plain mark has none.
fn class_of(mark: &Mark) -> Option<&'static str> {
    match mark.points() {
        _ if mark.is_by_hand() => Some("hand"),
        _ if mark.is_late => Some("late"),
        Some(points) if !points.is_zero() => None,
        _ => Some("nil"),
    }
}

pub async fn csv(app: State, v: Viewer, Path(id): Path<GroupId>) -> Result<Response> {
    let book = gradebook::of_group(&app, &v.actor, id).await?;
    reply::spreadsheet(file_name(&book, "csv"), &exports::marks_csv(&book))
}

pub async fn xlsx(app: State, v: Viewer, Path(id): Path<GroupId>) -> Result<Response> {
    let book = gradebook::of_group(&app, &v.actor, id).await?;
    let workbook = tokio::task::block_in_place(|| exports::marks_xlsx(&book, v.language))?;
    reply::attachment(&file_name(&book, "xlsx"), workbook)
}

fn file_name(book: &Gradebook, ending: &str) -> String {
    format!("{}-marks.{ending}", names::to_slug(&book.group.name))
}

#[derive(Template)]
#[template(path = "staff/groups/work.html")]
struct WorkPage<'a> {
    v: Viewer,
    group: &'a Group,
    work: &'a Work,
    due_at: Moment,
    stored: CellFields,
    programs: Vec<ShownProgram>,
}

/// What a teacher can change in one cell.
#[derive(Serialize)]
struct CellFields {
    comment: String,
    points: String,
    reason: String,
    due: String,
}

impl CellFields {
    fn of(work: &Work) -> Self {
        let Assessment { points, reason, comment, .. } = work.mark.assessment.clone();
        let due = local_time::write_for_picker(work.due_at(), &work.contest.round.rules.zone());
        Self { comment, points: points.map(|points| points.to_string()).unwrap_or_default(), reason, due }
    }
}

pub async fn work(app: State, v: Viewer, Path(address): Path<CellAddress>) -> Result<Response> {
    let work = &gradebook::work(&app, &v.actor, address, v.language).await?;
    let programs = sources::of_entrant(&app, &v.actor, &work.contest, work.entrant_id).await?;
    reply::page(&WorkPage {
        v,
        group: &work.group,
        work,
        due_at: work.due_at(),
        stored: CellFields::of(work),
        programs,
    })
}

/// The mark, the comment and the due date are one form, so that saving one loses none of the others. A field that is
/// not sent stays as it is.
pub async fn save(app: State, v: Viewer, Path(address): Path<CellAddress>, form: Form) -> Outcome {
    v.actor.require(Action::ChangeGroup(address.group))?;
    let read = || gradebook::work(&app, &v.actor, address, v.language);
    let form = form.edit(&app, async { Ok(CellFields::of(&read().await?)) }).await?;
    let work = read().await?;
    let stored = CellFields::of(&work);
    let remarks = Remarks {
        points: form.text_or("points", &stored.points).to_owned(),
        reason: form.text_or("reason", &stored.reason).to_owned(),
        comment: form.text_or("comment", &stored.comment).to_owned(),
    };
    let typed_due = form.word("due").filter(|typed| *typed != stored.due);
    let due_at =
        typed_due.map(|typed| checked_due_date(&work, &typed)).transpose()?.filter(|&due| due != work.due_at());
    let new_points = checked_points(&remarks.points)?.filter(|&points| Some(points) != work.mark.points());
    // It may be a bonus, but is more often a typo.
    if let Some(points) = new_points.filter(|&points| points > work.total()) {
        let text = msg!("mark-above-total-question", points = points, total = work.total());
        form.confirm(Question::new(text, msg!("contest-save")).harmless())?;
    }
    gradebook::assess(&app, &v.actor, address, &remarks).await?;
    let done = back_to(address).saying(msg!("mark-saved"));
    let Some(due_at) = due_at else { return Ok(done) };
    // A new due date is a grant of extra time, so moving it back takes the grant back.
    let ruling = Ruling::Extend {
        milliseconds: work.contest.round.time_between(work.due_at(), due_at),
        login: Some(work.pupil.login.clone()),
    };
    let ruled = room::rule(&app, &v.actor, &work.contest.slug, ruling).await.in_field("due")?;
    let moved = msg!("due-moved", who = work.pupil.mention(), due = ruled.round.rules.local(due_at));
    Ok(done.saying(moved).with_warnings(ruled.warning))
}

fn checked_due_date(work: &Work, typed: &str) -> Result<Moment> {
    let round = &work.contest.round;
    let refuse = |cause| Error::invalid(cause).in_field("due");
    let due_at = local_time::parse(typed, Some(&round.rules.zone())).map_err(refuse)?;
    if due_at < round.ends_at() {
        return Err(refuse(msg!("due-too-early", due = round.rules.local(round.ends_at()))));
    }
    Ok(due_at)
}

fn back_to(CellAddress { group, contest, pupil }: CellAddress) -> Done {
    Done::at(format!("/staff/groups/{group}/marks/{contest}/{pupil}"))
}
