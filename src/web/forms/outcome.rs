//! What a form's handler returns. Each kind rides on the response until `respond.rs` turns it into a redirect.

use std::sync::Arc;

use axum::Extension;
use axum::response::{IntoResponse, Response};

use super::job::Job;
use super::view::Flash;
use crate::foundation::error::{Error, Result};
use crate::foundation::message::Message;
use crate::web::viewer::Viewer;

pub type Outcome = Result<Done, Stop>;

pub(super) type Render = Arc<dyn Fn(&Viewer) -> Result<Response> + Send + Sync>;

/// The form did what it was for.
#[derive(Clone)]
pub struct Done {
    pub(super) target: Target,
    pub(super) flash: Flash,
    pub(super) cookie: Option<String>,
    pub(super) unseen_bytes: usize,
    pub(super) outlives_erasures: bool,
}

#[derive(Clone)]
pub(super) enum Target {
    Path(String),
    Page(Render),
    Job(Arc<Job>),
}

impl Done {
    /// Leads to `path`. If the form was on that page, the page keeps its search and paging.
    pub fn at(path: impl Into<String>) -> Self {
        Self::new(Target::Path(path.into()))
    }

    /// Leads to a page of its own, which `render` draws anew for each view, in the viewer's language of the moment.
    pub fn page(render: impl Fn(&Viewer) -> Result<Response> + Send + Sync + 'static) -> Self {
        Self::new(Target::Page(Arc::new(render)))
    }

    pub(super) fn after(job: Job) -> Self {
        Self::new(Target::Job(Arc::new(job)))
    }

    fn new(target: Target) -> Self {
        Self { target, flash: Flash::default(), cookie: None, unseen_bytes: 0, outlives_erasures: false }
    }

    /// Adds a sentence about what was done, for the top of the page.
    pub fn saying(mut self, message: Message) -> Self {
        self.flash.done.push(message);
        self
    }

    pub fn with_warnings(mut self, warnings: impl IntoIterator<Item = impl Into<Message>>) -> Self {
        self.flash.warnings.extend(warnings.into_iter().map(Into::into));
        self
    }

    /// Takes the value of a `Set-Cookie` header.
    pub fn with_cookie(self, cookie: String) -> Self {
        Self { cookie: Some(cookie), ..self }
    }

    /// A page counts against the memory for results by its length. This adds what it holds and does not show.
    pub fn holding(self, unseen_bytes: usize) -> Self {
        Self { unseen_bytes, ..self }
    }

    /// A result is gone once any account is erased. This is for one that leaves out `Viewer::erased` by itself.
    pub fn outliving_erasures(self) -> Self {
        Self { outlives_erasures: true, ..self }
    }
}

impl IntoResponse for Done {
    fn into_response(self) -> Response {
        Extension(self).into_response()
    }
}

/// What to ask before something is destroyed or replaced.
#[derive(Clone)]
pub struct Question {
    pub(super) text: Message,
    pub(super) details: Vec<Message>,
    pub(super) items: Vec<Message>,
    pub(super) warnings: Vec<Message>,
    pub(super) yes: Message,
    pub(super) is_harmless: bool,
}

impl Question {
    /// `text` names the target, and `yes` is the button. A yes holds only while `text` stays the same.
    pub fn new(text: Message, yes: Message) -> Self {
        Self { text, details: Vec::new(), items: Vec::new(), warnings: Vec::new(), yes, is_harmless: false }
    }

    /// A yes then holds only while what is stored stays the same too. Otherwise the question is asked anew.
    pub fn resting_on(self, state: u64) -> Self {
        Self { text: self.text.with("state", state), ..self }
    }

    /// For a preview of something that destroys nothing, whose button need not alarm.
    pub fn harmless(self) -> Self {
        Self { is_harmless: true, ..self }
    }

    pub fn with_warnings(mut self, warnings: impl IntoIterator<Item = Message>) -> Self {
        self.warnings.extend(warnings);
        self
    }

    /// Adds a list below the paragraphs.
    pub fn listing(self, items: Vec<Message>) -> Self {
        Self { items, ..self }
    }

    /// Adds a paragraph about the consequences.
    pub fn detail(mut self, detail: Message) -> Self {
        self.details.push(detail);
        self
    }
}

/// Ends a handler early, with an error, a question or the answer to a repeat.
pub struct Stop(Box<Response>);

impl Stop {
    pub(super) fn with(response: impl IntoResponse) -> Self {
        Self(Box::new(response.into_response()))
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::with(error)
    }
}

impl From<Question> for Stop {
    fn from(question: Question) -> Self {
        Self::with(Extension(question))
    }
}

impl IntoResponse for Stop {
    fn into_response(self) -> Response {
        *self.0
    }
}
