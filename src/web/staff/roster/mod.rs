//! From a school's spreadsheet, through a preview, to login slips.

mod form;
mod preview;

use askama::Template;
use axum::extract::Query;
use axum::response::Response;
use form::RosterForm;
use serde::Deserialize;

use super::users::show_slips;
use crate::app::access::Action;
use crate::app::accounts::rosters::{self, Namesake, RosterPlan};
use crate::app::groups::directory;
use crate::app::rounds::view;
use crate::foundation::error::Result;
use crate::foundation::message::{Message, msg};
use crate::foundation::progress::Progress;
use crate::roster::RowSet;
use crate::store::contests::Contest;
use crate::store::groups::Group;
use crate::web::forms::{Done, Outcome, Post, Question};
use crate::web::viewer::Viewer;
use crate::web::{Server, State, reply};

pub use form::LARGEST_PREVIEW_FORM;

/// Its passwords take a few seconds at most, so it needs no page of progress.
const LARGEST_QUICK_ROSTER: usize = 100;
const MOST_NAMESAKES_LISTED: usize = 50;

#[derive(Template)]
#[template(path = "staff/roster.html")]
struct RosterPage {
    v: Viewer,
    contests: Vec<Contest>,
    groups: Vec<Group>,
    /// The name of the group whose page led here.
    chosen: String,
}

#[derive(Deserialize)]
pub struct RosterQuery {
    #[serde(default)]
    group: String,
}

pub async fn form(app: State, v: Viewer, Query(query): Query<RosterQuery>) -> Result<Response> {
    v.actor.require(Action::ManagePupils)?;
    let mut contests = view::known(&app, &v.actor).await?;
    contests.retain(|contest| !contest.round.rules.is_private);
    let groups = directory::to_change(&app, &v.actor).await?;
    reply::page(&RosterPage { v, contests, groups, chosen: query.group })
}

pub async fn preview(app: State, v: Viewer, post: Post) -> Outcome {
    let (form, _) = RosterForm::receive(&v, post).await?;
    let plan = plan(&app, &v, &form).await?;
    Ok(preview::show(form, plan))
}

/// The preview has asked already, so this asks only about another group's accounts.
pub async fn import(app: State, v: Viewer, post: Post) -> Outcome {
    let (form, posted) = RosterForm::receive(&v, post).await?;
    let plan = plan(&app, &v, &form).await?;
    if plan.check().is_err() || form.has_changed_sheet {
        return Ok(preview::show(form, plan));
    }
    // Someone may have corrected a name since the preview, which the roster would then change back.
    if posted.has_missed(&preview::renames(&plan))? {
        return Ok(preview::show(form, plan).with_warnings([msg!("roster-renames-changed")]));
    }
    if let Some(text) = plan.about_namesakes() {
        let namesakes: Vec<_> = plan.namesakes.iter().take(MOST_NAMESAKES_LISTED).map(Namesake::message).collect();
        let question = Question::new(text, msg!("roster-rename-them")).detail(msg!("roster-namesakes-detail"));
        posted.confirm(question.listing(namesakes))?;
    }
    let is_quick = plan.roster.people.len() <= LARGEST_QUICK_ROSTER;
    let work = async move |progress: Progress| {
        let slips = rosters::import_roster(&app, &v.actor, &plan, &progress).await?;
        let done = show_slips(slips).saying(msg!("roster-imported").with_message("summary", summary(&plan)));
        Ok(plan.about_groups().into_iter().fold(done, Done::saying))
    };
    if is_quick { work(Progress::unwatched()).await } else { posted.run_as_job(msg!("roster-importing"), work) }
}

async fn plan(app: &Server, v: &Viewer, form: &RosterForm) -> Result<RosterPlan> {
    rosters::plan_roster(app, &v.actor, form.file.clone(), form.choices.clone(), form.joining.clone()).await
}

fn summary(plan: &RosterPlan) -> Message {
    let left_out: RowSet = plan.roster.omissions.keys().copied().collect();
    if left_out.is_empty() {
        return plan.summary();
    }
    msg!("roster-summary-left-out", rows = left_out).with_message("summary", plan.summary())
}
