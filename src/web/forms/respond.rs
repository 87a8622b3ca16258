//! Turns what a form's handler returned into a redirect.

use std::sync::{Arc, Mutex};

use askama::Template;
use axum::body::HttpBody;
use axum::extract::Request;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::cache::LIFETIME_MS;
use super::form::Form;
use super::job::Job;
use super::key::{CONFIRM_PARAMETER, RESULT_PARAMETER};
use super::outcome::{Done, Question, Render, Target};
use super::receive::Handover;
use super::results::{Answer, FormResult, address_of};
use super::view::Refusal;
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::ids;
use crate::foundation::time::MINUTE;
use crate::web::url::{path_of, with_parameter};
use crate::web::viewer::Viewer;
use crate::web::{Server, State, failure, reply};

/// A refusal may stop being true, and a session may end, so those answers are repeated only for a double click.
const BRIEFLY_MS: i64 = MINUTE;

/// The middleware. It is outside every guard, so that their refusals lead back to the form too.
pub async fn respond(app: State, mut request: Request, next: Next) -> Result<Response> {
    if request.method().is_safe() {
        return Ok(next.run(request).await);
    }
    let has_key = Viewer::of(request.extensions())?.form_key.is_some();
    let form_url = request.uri().to_string();
    let handover = Handover::default();
    request.extensions_mut().insert(handover.clone());

    let response = next.run(request).await;
    // Only a key says which form a refusal could lead back to.
    let is_refused = has_key && failure::is_unexplained(&response);
    if !is_refused && !is_done_or_asks(&response) {
        return Ok(response);
    }
    let viewer = Viewer::of(response.extensions())?.clone();
    let received = handover.take();
    let form = received.as_ref().map(|received| &received.form).or(response.extensions().get()).cloned();
    let answer = Responder { app: app.0, viewer, form_url, form }.answer(response).await?;
    if let Some(mut slot) = received.and_then(|received| received.answer) {
        *slot = Some(answer.clone());
    }
    Ok(answer.into_response())
}

/// A download, a handler's own redirect and the answer to a repeat are neither, and are sent as they are.
fn is_done_or_asks(response: &Response) -> bool {
    response.extensions().get::<Done>().is_some() || response.extensions().get::<Question>().is_some()
}

#[derive(Clone)]
struct Responder {
    app: Arc<Server>,
    viewer: Viewer,
    form_url: String,
    /// `None` if the form was refused before it was read.
    form: Option<Form>,
}

#[derive(Template)]
#[template(path = "question.html")]
struct QuestionPage<'a> {
    v: &'a Viewer,
    question: &'a Question,
    yes_url: &'a str,
    back: &'a str,
}

impl Responder {
    /// The page that the form was on.
    fn back(&self) -> &str {
        self.viewer.form_key.as_ref().map_or(&self.viewer.url, |key| &key.back)
    }

    async fn answer(&self, mut response: Response) -> Result<Answer> {
        if let Some(done) = response.extensions_mut().remove::<Done>() {
            return self.show_success(done);
        }
        if let Some(question) = response.extensions_mut().remove::<Question>() {
            return Ok(self.ask(question));
        }
        Ok(self.show_refusal(failure::cause_of(response).await))
    }

    /// Returns the address of the job's page.
    fn start(&self, job: Arc<Job>) -> String {
        let responder = self.clone();
        let running = Arc::clone(&job);
        tokio::spawn(async move {
            // A server that is stopping waits for a job as it does for a request.
            let _in_flight = responder.app.in_flight.read().await;
            let outcome = running.run().await.into_response();
            let answer = responder.answer(outcome).await.unwrap_or_else(|error| responder.show_refusal(error));
            running.finish(answer.location);
        });
        let id = ids::unguessable();
        let shown = Arc::clone(&job);
        let render: Render = Arc::new(move |v| shown.page(v));
        let address = self.keep_page(
            id.clone(),
            FormResult { page: Some(render), outlives_erasures: true, ..FormResult::default() },
            0,
        );
        self.app.results.add_job(id, job);
        address
    }

    fn show_success(&self, done: Done) -> Result<Answer> {
        let result =
            FormResult { flash: done.flash, outlives_erasures: done.outlives_erasures, ..FormResult::default() };
        let job = if let Target::Job(job) = &done.target { Some(Arc::clone(job)) } else { None };
        let location = match done.target {
            Target::Path(path) if path == path_of(self.back()) => self.with_flash(self.back(), result),
            Target::Path(path) => self.with_flash(&path, result),
            Target::Page(render) => {
                let page_bytes = render(&self.viewer)?.body().size_hint().lower() as usize;
                let result = FormResult { page: Some(render), ..result };
                self.keep_page(ids::unguessable(), result, page_bytes + done.unseen_bytes)
            }
            Target::Job(job) => self.start(job),
        };
        let lifetime = if done.cookie.is_some() { BRIEFLY_MS } else { LIFETIME_MS };
        Ok(Answer { location, cookie: done.cookie, until: self.app.now() + lifetime, job })
    }

    fn ask(&self, question: Question) -> Answer {
        let mut form = self.form.clone().unwrap_or_default();
        let id = ids::unguessable();
        let yes_url = with_parameter(&self.form_url, CONFIRM_PARAMETER, &id);
        let back = self.back().to_owned();
        let bytes = form.weight() + yes_url.len() + back.len();
        // The form is taken out again only by a yes.
        form.confirmed.push(question.text.clone());
        let render: Render =
            Arc::new(move |v| reply::page(&QuestionPage { v, question: &question, yes_url: &yes_url, back: &back }));
        let result = FormResult { page: Some(render), waiting_form: Mutex::new(Some(form)), ..FormResult::default() };
        Answer {
            location: self.keep_page(id, result, bytes),
            cookie: None,
            until: self.app.now() + LIFETIME_MS,
            job: None,
        }
    }

    fn show_refusal(&self, error: Error) -> Answer {
        let form = self.form.as_ref();
        // A guard stops a form before it is read. A wrong password has the same kind, but comes from a form that was.
        let location = if error.kind == Kind::NotLoggedIn && form.is_none() {
            self.viewer.login_url()
        } else if let Some(key) = &self.viewer.form_key {
            let flash = Refusal::flash(key.form_name.clone(), failure::for_viewer(error), form);
            self.with_flash(&key.back, FormResult { flash, ..FormResult::default() }) + "#refusal"
        } else {
            let page: Render = Arc::new(move |_| Err(error.clone()));
            self.keep_page(ids::unguessable(), FormResult { page: Some(page), ..FormResult::default() }, 0)
        };
        Answer { location, cookie: None, until: self.app.now() + BRIEFLY_MS, job: None }
    }

    /// Returns the address at which `page` shows the messages.
    fn with_flash(&self, page: &str, result: FormResult) -> String {
        if result.flash.is_empty() {
            return page.to_owned();
        }
        let id = ids::unguessable();
        let address = with_parameter(page, RESULT_PARAMETER, &id);
        self.app.results.keep(id, result, 0, &self.viewer, self.app.now());
        address
    }

    /// Returns the page's address.
    fn keep_page(&self, id: String, result: FormResult, bytes: usize) -> String {
        let address = address_of(&id);
        self.app.results.keep(id, result, bytes, &self.viewer, self.app.now());
        address
    }
}
