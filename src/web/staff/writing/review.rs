//! Saving a draft. A change to a stored problem is shown first.

use std::sync::Arc;

use askama::Template;
use axum::extract::Path;
use axum::response::Response;

use super::{address, saver};
use crate::app::problems::drafts;
use crate::app::problems::import::Imported;
use crate::app::problems::saving::{self, Change, Plan};
use crate::foundation::error::Result;
use crate::foundation::ids::DraftId;
use crate::foundation::message::msg;
use crate::foundation::progress::Progress;
use crate::foundation::time::Moment;
use crate::web::forms::{Done, Form, Outcome};
use crate::web::viewer::Viewer;
use crate::web::{Server, State, reply};

#[derive(Template)]
#[template(path = "staff/writing/review.html")]
struct ReviewPage<'a> {
    v: Viewer,
    id: DraftId,
    change: &'a Change,
    shown: [(&'static str, String); 1],
    now: Moment,
}

pub async fn show(app: State, v: Viewer, Path(id): Path<DraftId>) -> Result<Response> {
    let plan = saving::plan(&app, &v.actor, &drafts::open(&app, &v.actor, id).await?, v.language).await?;
    let Some(change) = &plan.change else { return reply::see_other(&address(id)) };
    reply::page(&ReviewPage { v, id, change, shown: [("state", plan.state())], now: app.now() })
}

pub async fn confirm(app: State, v: Viewer, Path(id): Path<DraftId>, form: Form) -> Outcome {
    let plan = saving::plan(&app, &v.actor, &drafts::open(&app, &v.actor, id).await?, v.language).await?;
    // Saving checks for itself that nobody has come between, so other edits need not wait for it.
    drop(form.edit_as_shown(&app, async { Ok([("state", plan.state())]) }).await?);
    save(&app, &v, &form, plan).await
}

pub(super) async fn save(app: &Arc<Server>, v: &Viewer, form: &Form, plan: Plan) -> Outcome {
    let is_quick = plan.change.as_ref().is_some_and(|change| change.is_only_pages);
    let mut rounds = plan.change.iter().flat_map(|change| &change.rounds);
    let is_played = rounds.any(|contest| contest.round.rules.start <= app.now());
    let (app, saver) = (Arc::clone(app), saver(app, v));
    let work = |progress: Progress| async move {
        let Imported { slug, installed, mut warnings, .. } = saving::save(&app, &saver, plan, &progress).await?;
        // An import says this for someone at a terminal.
        warnings.retain(|warning| warning.id() != "import-during-contest");
        let has_new_tests = installed.tests.iter().any(|(_, outcome)| outcome.is_change());
        warnings.extend((has_new_tests && is_played).then(|| msg!("change-round-keeps")));
        let done = Done::at(format!("/staff/problems/{slug}")).saying(msg!("writing-saved")).with_warnings(warnings);
        // The others would name each run of a test.
        let kept = installed.differences.into_iter().filter(|line| line.id().starts_with("update-keeps"));
        Ok(done.with_warnings(kept))
    };
    if is_quick { work(Progress::unwatched()).await } else { form.run_as_job(msg!("writing-saving"), work) }
}
