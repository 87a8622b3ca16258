//! Reads a form's body, and stops a repeat before its handler can act on it.

use std::sync::{Arc, Mutex, PoisonError};

use axum::Extension;
use axum::body::Bytes;
use axum::extract::{FromRequest, Request};
use axum::http::{Uri, header};
use axum::response::{IntoResponse, Response};
use tokio::sync::OwnedMutexGuard;

use super::edit::{SEEN_PARAMETER, Seen};
use super::form::Form;
use super::key::{CONFIRM_PARAMETER, FormKey};
use super::outcome::Stop;
use super::results::Answer;
use crate::foundation::error::Error;
use crate::foundation::message::msg;
use crate::web::url::query_value;
use crate::web::viewer::{Viewer, header_text};
use crate::web::{Server, upload};

/// Of a multipart form's text, this much is held in memory as fields. A field beyond it can be read as a file.
const MOST_TEXT: u64 = 64 << 10;
/// A pasted answer of up to this size comes back with its refusal.
pub const LONGEST_KEPT_ANSWER: u64 = 1 << 20;

/// A form that has not been read yet, so that the handler can check who sends it and say how large it may be.
pub struct Post {
    app: Arc<Server>,
    request: Request,
    most_text: u64,
}

/// Carries a form from the handler's extractor back to the middleware.
#[derive(Clone, Default)]
pub(super) struct Handover(Arc<Mutex<Option<Received>>>);

pub(super) struct Received {
    pub form: Form,
    /// Repeats wait for this lock, and then find the answer in it. Without a key, nothing is a repeat.
    pub answer: Option<OwnedMutexGuard<Option<Answer>>>,
}

impl Handover {
    fn put(&self, received: Received) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(received);
    }

    pub fn take(&self) -> Option<Received> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

impl Post {
    /// For a multipart form whose text fields may be longer than [`MOST_TEXT`] together.
    pub fn with_long_text(self, most_text: u64) -> Self {
        Self { most_text, ..self }
    }

    /// For a multipart form that may hold passwords. Its files stay in memory, however large the limit lets them be.
    pub fn off_the_disk(mut self) -> Self {
        self.request.extensions_mut().insert(upload::InMemory);
        self
    }

    /// Reads a multipart form. Each part may have `limit` bytes, and all together `parts_at_limit` times that.
    pub async fn with_files(self, limit: u64, parts_at_limit: u64) -> Result<Form, Stop> {
        if query_value(self.request.uri(), CONFIRM_PARAMETER).is_some() {
            return self.without_files().await;
        }
        let sender = Sender::of(&self.request)?;
        let uploads = upload::Form::receive(&self.app, self.request, limit, parts_at_limit).await?;
        sender.admit(&self.app, Form::from_multipart(uploads, self.most_text)?).await
    }

    /// Reads a URL-encoded form, up to the route's `DefaultBodyLimit`.
    pub async fn without_files(self) -> Result<Form, Stop> {
        let sender = Sender::of(&self.request)?;
        let form = read_encoded(self.request).await?;
        sender.admit(&self.app, form).await
    }

    pub fn is_url_encoded(&self) -> bool {
        is_url_encoded(&self.request)
    }
}

impl Form {
    /// For a contest upload, which is read before its handler runs. See [`Self::refused`].
    pub fn received_early(uploads: upload::Form) -> Result<Self, Error> {
        Self::from_multipart(uploads, LONGEST_KEPT_ANSWER)
    }

    /// Leads back to the form with its text, as any other form's error does by itself.
    pub fn refused(self, error: Error) -> Stop {
        Stop::with((Extension(self), error))
    }
}

impl FromRequest<Arc<Server>> for Post {
    type Rejection = Stop;

    async fn from_request(request: Request, app: &Arc<Server>) -> Result<Self, Stop> {
        Ok(Self { app: Arc::clone(app), request, most_text: MOST_TEXT })
    }
}

impl FromRequest<Arc<Server>> for Form {
    type Rejection = Stop;

    async fn from_request(request: Request, app: &Arc<Server>) -> Result<Self, Stop> {
        Post::from_request(request, app).await?.without_files().await
    }
}

fn is_url_encoded(request: &Request) -> bool {
    let content_type = header_text(request.headers(), header::CONTENT_TYPE).unwrap_or_default();
    content_type.starts_with("application/x-www-form-urlencoded")
}

async fn read_encoded(request: Request) -> Result<Form, Stop> {
    if !is_url_encoded(&request) {
        return Ok(Form::default());
    }
    let body = Bytes::from_request(request, &()).await.map_err(Stop::with)?;
    Ok(Form::from_encoded(&body))
}

/// What is needed of a request after its body has been consumed.
struct Sender {
    viewer: Viewer,
    uri: Uri,
    handover: Handover,
}

impl Sender {
    fn of(request: &Request) -> Result<Self, Error> {
        Ok(Self {
            viewer: Viewer::of(request.extensions())?.clone(),
            uri: request.uri().clone(),
            handover: request.extensions().get().cloned().unwrap_or_default(),
        })
    }

    /// Returns the form for the handler to act on, which after a yes is the form that raised the question.
    async fn admit(self, app: &Server, mut form: Form) -> Result<Form, Stop> {
        form.seen = query_value(&self.uri, SEEN_PARAMETER).map(|seen| Seen::read(&seen));
        let mut answer = None;
        if self.viewer.form_key.is_some() {
            answer = Some(self.unless_repeated(app, &form).await?);
        }
        if let Some(question_id) = query_value(&self.uri, CONFIRM_PARAMETER) {
            let waiting = app.results.take_waiting_form(&question_id, &self.viewer, app.now());
            form = waiting.ok_or_else(|| Error::conflict(msg!("form-question-expired")))?;
        }
        self.handover.put(Received { form: form.clone(), answer });
        Ok(form)
    }

    /// Returns the place for the form's answer.
    async fn unless_repeated(&self, app: &Server, form: &Form) -> Result<OwnedMutexGuard<Option<Answer>>, Stop> {
        let address = self.uri.to_string();
        let digest = if form.has_uploads() {
            let form = form.clone();
            tokio::task::spawn_blocking(move || form.digest(&address)).await.map_err(Error::internal)??
        } else {
            form.digest(&address)?
        };
        let answer = app.results.answer_to(digest, &self.viewer, app.now()).lock_owned().await;
        if let Some(first) = answer.as_ref().filter(|first| first.holds_at(app.now())) {
            return Err(Stop::with(first.clone()));
        }
        Ok(answer)
    }
}

/// The answer that this very form has had before, for a sender whose session has ended. The first click on
/// "Change the password" ends the session that the second click comes with.
pub async fn first_answer(app: &Server, request: Request) -> Option<Response> {
    FormKey::read(request.uri())?;
    let address = request.uri().to_string();
    let form = read_encoded(request).await.ok()?;
    let answer = app.results.earlier_answer_to(&form.digest(&address).ok()?, app.now())?;
    let first = answer.lock().await.clone()?;
    first.holds_at(app.now()).then(|| first.into_response())
}
