//! What the server remembers of forms: the answer that each got, and the results that those answers lead to.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::extract::Path;
use axum::http::header;
use axum::response::{AppendHeaders, IntoResponse, Redirect, Response};

use super::cache::{Budget, Cache, LIFETIME_MS};
use super::form::Form;
use super::job::{Job, JobLink};
use super::outcome::Render;
use super::view::Flash;
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::{Digest, UserId};
use crate::foundation::message::msg;
use crate::foundation::time::Moment;
use crate::web::State;
use crate::web::viewer::Viewer;

/// The redirect that a form was answered with.
#[derive(Clone)]
pub(super) struct Answer {
    pub location: String,
    pub cookie: Option<String>,
    /// From then on the same form counts as a new request.
    pub until: Moment,
    /// Once its end has been seen, the same form is no double click, and what the job reported may no longer be true.
    pub job: Option<Arc<Job>>,
}

impl Answer {
    pub fn holds_at(&self, now: Moment) -> bool {
        now < self.until && self.job.as_ref().is_none_or(|job| !job.is_seen())
    }
}

impl IntoResponse for Answer {
    fn into_response(self) -> Response {
        let cookie = self.cookie.map(|cookie| (header::SET_COOKIE, cookie));
        (AppendHeaders(cookie), Redirect::to(&self.location)).into_response()
    }
}

/// It is locked while its form is being handled.
type AnswerSlot = Arc<tokio::sync::Mutex<Option<Answer>>>;

#[derive(Default)]
pub(super) struct FormResult {
    pub flash: Flash,
    pub page: Option<Render>,
    /// The form that waits for a yes, if the page is a question.
    pub waiting_form: Mutex<Option<Form>>,
    pub outlives_erasures: bool,
}

struct Kept {
    result: FormResult,
    /// A stranger's result belongs to whoever has its unguessable address, as a stranger's submission does.
    owner: Option<UserId>,
    until: Moment,
    /// How many accounts had been erased when it was made.
    erasures: usize,
}

impl Kept {
    fn belongs_to(&self, viewer: &Viewer) -> bool {
        self.owner.is_none() || self.owner == viewer.actor.user_id()
    }

    /// Nothing records whom a preview or a message names, so any erasure ends it.
    fn may_name_someone_erased(&self, viewer: &Viewer) -> bool {
        !self.result.outlives_erasures && self.owner.is_some() && self.erasures < viewer.erased.len()
    }
}

#[derive(Default)]
pub struct Results {
    answers: Mutex<Cache<Digest, AnswerSlot>>,
    kept: Mutex<Cache<String, Arc<Kept>>>,
    /// Each with the id of its page.
    unseen_jobs: Mutex<Vec<(String, Arc<Job>)>>,
}

impl Results {
    /// The viewer's jobs that still run, or whose end they have not seen.
    pub fn unseen_jobs(&self, viewer: &Viewer, now: Moment) -> Vec<JobLink> {
        let mut jobs = lock(&self.unseen_jobs);
        jobs.retain(|(id, job)| !job.is_seen() && self.find(id, now).is_some());
        let is_own = |id: &str| self.find(id, now).is_some_and(|kept| kept.belongs_to(viewer));
        jobs.iter().filter(|(id, _)| is_own(id)).map(|(id, job)| job.link(address_of(id))).collect()
    }

    /// Its page must be kept already.
    pub(super) fn add_job(&self, id: String, job: Arc<Job>) {
        lock(&self.unseen_jobs).push((id, job));
    }

    /// The messages of one of the viewer's results, if it is still kept.
    pub fn flash(&self, id: &str, viewer: &Viewer, now: Moment) -> Option<Flash> {
        let kept = self.find_for(viewer, id, now)?;
        Some(kept.result.flash.clone())
    }

    pub(super) fn keep(&self, id: String, result: FormResult, bytes: usize, viewer: &Viewer, now: Moment) {
        let bytes = bytes + result.flash.weight();
        let kept =
            Kept { result, owner: viewer.actor.user_id(), until: now + LIFETIME_MS, erasures: viewer.erased.len() };
        lock(&self.kept).insert(id, Arc::new(kept), bytes, budget_of(viewer), now);
    }

    pub(super) fn take_waiting_form(&self, id: &str, viewer: &Viewer, now: Moment) -> Option<Form> {
        let kept = self.find_for(viewer, id, now)?;
        lock(&kept.result.waiting_form).take()
    }

    /// The slot for the answer to a form, which is empty if the form is new.
    pub(super) fn answer_to(&self, form: Digest, viewer: &Viewer, now: Moment) -> AnswerSlot {
        let mut answers = lock(&self.answers);
        answers.get(&form, now).unwrap_or_else(|| {
            let slot = AnswerSlot::default();
            // An answer is an address that is about as long as that of the form's page.
            answers.insert(form, Arc::clone(&slot), viewer.url.len(), budget_of(viewer), now);
            slot
        })
    }

    pub(super) fn earlier_answer_to(&self, form: &Digest, now: Moment) -> Option<AnswerSlot> {
        lock(&self.answers).get(form, now)
    }

    fn find_for(&self, viewer: &Viewer, id: &str, now: Moment) -> Option<Arc<Kept>> {
        self.find(id, now).filter(|kept| kept.belongs_to(viewer) && !kept.may_name_someone_erased(viewer))
    }

    fn find(&self, id: &str, now: Moment) -> Option<Arc<Kept>> {
        lock(&self.kept).get(&id.to_owned(), now)
    }
}

pub(super) fn address_of(id: &str) -> String {
    format!("/results/{id}")
}

fn budget_of(viewer: &Viewer) -> Budget {
    if viewer.actor.is_staff_or_teacher() { Budget::Staff } else { Budget::Public }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Shows a result that has a page of its own.
pub async fn show_result(app: State, mut v: Viewer, Path(id): Path<String>) -> Result<Response> {
    let may_run_jobs = v.actor.is_staff_or_teacher();
    let expired = || Error::not_found(if may_run_jobs { msg!("job-expired") } else { msg!("form-result-expired") });
    let kept = app.results.find(&id, app.now()).ok_or_else(expired)?;
    if !kept.belongs_to(&v) {
        // A stranger may be the owner, and is sent to log in.
        v.actor.account()?;
        return Err(Error::forbidden(msg!("not-yours")));
    }
    if kept.may_name_someone_erased(&v) {
        return Err(Error::not_found(msg!("form-result-erased")));
    }
    let render = kept.result.page.as_ref().ok_or_else(expired)?;
    // If a form on this page was refused, that is the news.
    if v.flash.is_empty() {
        v.flash = kept.result.flash.clone();
    }
    v.flash.kept_until = Some(kept.until);
    render(&v)
}
