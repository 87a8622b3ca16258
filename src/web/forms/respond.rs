//! Turns what a form's handler returned into a redirect, or for a script into the page itself.

use std::sync::{Arc, Mutex};

use askama::Template;
use axum::body::{Body, HttpBody};
use axum::extract::Request;
use axum::handler::Handler;
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::{AppendHeaders, IntoResponse, Redirect, Response};
use axum::routing::{MethodRouter, get};

use super::cache::LIFETIME_MS;
use super::form::Form;
use super::job::Job;
use super::key::{CONFIRM_PARAMETER, FormKey, RESULT_PARAMETER};
use super::outcome::{Done, Question, Render, Target};
use super::receive::Handover;
use super::results::{Answer, FormResult, address_of};
use super::view::{Flash, Refusal};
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
    let Some(key) = Viewer::of(request.extensions())?.form_key.clone() else {
        return respond_to_script(next.run(request).await);
    };
    let form_url = request.uri().to_string();
    let handover = Handover::default();
    request.extensions_mut().insert(handover.clone());

    let response = next.run(request).await;
    if !is_outcome(&response) {
        return Ok(response);
    }
    let viewer = Viewer::of(response.extensions())?.clone();
    let received = handover.take();
    let form = received.as_ref().map(|received| &received.form).or(response.extensions().get()).cloned();
    let answer = Responder { app: app.0, viewer, key, form_url, form }.answer(response).await?;
    if let Some(mut received) = received {
        *received.answer = Some(answer.clone());
    }
    Ok(answer.into_response())
}

/// A download, a handler's own redirect and the answer to a repeat are not outcomes, and are sent as they are.
fn is_outcome(response: &Response) -> bool {
    let extensions = response.extensions();
    extensions.get::<Done>().is_some() || extensions.get::<Question>().is_some() || failure::is_unexplained(response)
}

fn respond_to_script(mut response: Response) -> Result<Response> {
    let Some(done) = response.extensions_mut().remove::<Done>() else { return Ok(response) };
    let shown = match done.target {
        Target::Path(path) => Redirect::to(&path).into_response(),
        Target::Page(render) => {
            let viewer = Viewer::of(response.extensions())?.clone();
            render(&Viewer { flash: done.flash, ..viewer })?
        }
        Target::Job(_) => return Err(Error::internal("a script waits for its work, and gets no job")),
    };
    let cookie = done.cookie.map(|cookie| (header::SET_COOKIE, cookie));
    Ok((AppendHeaders(cookie), shown).into_response())
}

#[derive(Clone)]
struct Responder {
    app: Arc<Server>,
    viewer: Viewer,
    key: FormKey,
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
    /// Takes what a handler returned, unless [`is_outcome`] denies it.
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
        let location = match done.target {
            Target::Path(path) if path == path_of(&self.key.back) => self.with_flash(&self.key.back, result),
            Target::Path(path) => self.with_flash(&path, result),
            Target::Page(render) => {
                let page_bytes = render(&self.viewer)?.body().size_hint().lower() as usize;
                let result = FormResult { page: Some(render), ..result };
                self.keep_page(ids::unguessable(), result, page_bytes + done.unseen_bytes)
            }
            Target::Job(job) => self.start(job),
        };
        let lifetime = if done.cookie.is_some() { BRIEFLY_MS } else { LIFETIME_MS };
        Ok(Answer { location, cookie: done.cookie, until: self.app.now() + lifetime })
    }

    fn ask(&self, question: Question) -> Answer {
        let mut form = self.form.clone().unwrap_or_default();
        let id = ids::unguessable();
        let yes_url = with_parameter(&self.form_url, CONFIRM_PARAMETER, &id);
        let back = self.key.back.clone();
        let bytes = form.weight() + yes_url.len() + back.len();
        // The form is taken out again only by a yes.
        form.confirmed.push(question.text.clone());
        let render: Render =
            Arc::new(move |v| reply::page(&QuestionPage { v, question: &question, yes_url: &yes_url, back: &back }));
        let result = FormResult { page: Some(render), waiting_form: Mutex::new(Some(form)), ..FormResult::default() };
        Answer { location: self.keep_page(id, result, bytes), cookie: None, until: self.app.now() + LIFETIME_MS }
    }

    fn show_refusal(&self, error: Error) -> Answer {
        let form = self.form.as_ref();
        // A guard stops a form before it is read. A wrong password has the same kind, but comes from a form that was.
        let location = if error.kind == Kind::NotLoggedIn && form.is_none() {
            self.viewer.login_url()
        } else {
            let flash = Refusal::flash(Some(self.key.form_name.clone()), failure::for_viewer(error), form);
            self.with_flash(&self.key.back, FormResult { flash, ..FormResult::default() }) + "#refusal"
        };
        Answer { location, cookie: None, until: self.app.now() + BRIEFLY_MS }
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

/// Routes a page, and the form that it sends to its own address. When a script's form is refused, the script gets that
/// page with the refusal on it and with the error's status, in place of the general error page.
pub fn page_with_form<Show, Act, A, B>(show: Show, act: Act) -> MethodRouter<Arc<Server>>
where
    Show: Handler<A, Arc<Server>>,
    Act: Handler<B, Arc<Server>>,
    A: 'static,
    B: 'static,
{
    get(show.clone()).post(async move |app: State, viewer: Viewer, request: Request| {
        if viewer.form_key.is_some() {
            return act.call(request, app.0).await;
        }
        let (mut head, body) = request.into_parts();
        let response = act.call(Request::from_parts(head.clone(), body), Arc::clone(&app)).await;
        let Some(flash) = flash_for_script(&response) else { return response };

        head.extensions.insert(Viewer { flash, ..viewer });
        let mut page = show.call(Request::from_parts(head, Body::empty()), app.0).await;
        if page.status() != StatusCode::OK {
            return response;
        }
        *page.status_mut() = response.status();
        page.headers_mut().extend(response.extensions().get().and_then(failure::retry_after));
        page
    })
}

fn flash_for_script(response: &Response) -> Option<Flash> {
    if let Some(done) = response.extensions().get::<Done>() {
        return done.is_direct_for_scripts.then(|| done.flash.clone());
    }
    let error = response.extensions().get::<Error>().filter(|error| !error.is_fault())?;
    Some(Refusal::flash(None, error.clone(), None))
}
