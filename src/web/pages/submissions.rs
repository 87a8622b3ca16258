//! The upload form and the result page.

use askama::Template;
use axum::extract::Path;
use axum::response::Response;

use super::batches::address_of;
use crate::app::groups::directory;
use crate::app::hand_ins::batches::{self, Destination};
use crate::app::hand_ins::results::{self, Details, Kept};
use crate::app::nudges;
use crate::app::rounds::bar;
use crate::app::rounds::view::ContestView;
use crate::foundation::error::Result;
use crate::grading::{Tally, Verdict};
use crate::web::forms::{Done, LONGEST_KEPT_ANSWER, Outcome, Post};
use crate::web::viewer::Viewer;
use crate::web::{State, reply};

pub async fn submit(app: State, v: Viewer, Path(slug): Path<String>, post: Post) -> Outcome {
    app.limits.count(&v)?;
    let form = post.with_long_text(LONGEST_KEPT_ANSWER).with_files(app.options.max_upload, 1).await?;
    let mut parts = form.take_uploads();
    let test = parts.word("test")?;
    let to = Destination { contest: None, source: None };
    let sent =
        batches::submit_files(&app, &v.actor, &slug, test.as_deref(), parts.answers()?, to, app.terms(&v)).await?;
    Ok(Done::at(address_of(sent)))
}

#[derive(Template)]
#[template(path = "submission.html")]
struct ResultPage {
    v: Viewer,
    details: Details,
    round: Option<ContestView>,
    /// It was sent without an account, on a site with classes.
    counts_for_nobody: bool,
}

pub async fn result(app: State, v: Viewer, Path(id): Path<String>) -> Result<Response> {
    let details = results::details(&app, &v.actor, &id, v.language).await?;
    if details.submission.report.diagnosis.is_some() {
        nudges::note_seen(&app, &v.actor, details.submission.contest_id, Some(details.submission.id)).await?;
    }
    let counts_for_nobody = details.submission.user_id.is_none() && directory::are_in_use(&app).await?;
    let round = match details.contest.clone() {
        Some(contest) => Some(bar::view_of_with_bar(&app, &v.actor, contest).await?),
        None => None,
    };
    reply::page(&ResultPage { v, details, round, counts_for_nobody })
}

pub async fn file(app: State, v: Viewer, Path((id, which)): Path<(String, Kept)>) -> Result<Response> {
    reply::download(results::kept_file(&app, &v.actor, &id, which).await?)
}

/// One mark of the strip of cases.
pub struct Mark {
    pub class: &'static str,
    pub cases: String,
}

pub fn marks(tally: &Tally) -> impl Iterator<Item = Mark> {
    tally.wrong_by_mark.iter().enumerate().map(|(index, &wrong)| {
        let first = index * tally.cases_per_mark + 1;
        let last = tally.total.min(first + tally.cases_per_mark - 1);
        let class = match wrong {
            0 => "right",
            _ if wrong > last - first => "wrong",
            _ if wrong * 3 <= last - first + 1 => "mixed few",
            _ if wrong * 3 >= 2 * (last - first + 1) => "mixed most",
            _ => "mixed",
        };
        Mark { class, cases: if first == last { first.to_string() } else { format!("{first}–{last}") } }
    })
}
