//! A form whose work takes too long to wait for. It leads to a page that shows the progress, and from there to wherever
//! the form would have led at once: a result, a question, or the form itself with a refusal.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use askama::Template;
use axum::response::Response;
use futures_util::future::BoxFuture;
use tokio::sync::watch;

use super::form::Form;
use super::outcome::{Done, Outcome};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::Message;
use crate::foundation::progress::{Progress, Step};
use crate::web::reply;
use crate::web::viewer::Viewer;

pub(super) struct Job {
    title: Message,
    step: watch::Receiver<Option<Step>>,
    /// It is taken out when it starts.
    work: Mutex<Option<BoxFuture<'static, Outcome>>>,
    /// Where the form leads, once the work has ended.
    destination: OnceLock<String>,
    /// Whether its page has led there.
    is_seen: AtomicBool,
}

/// The way back to a job whose tab may have been closed.
#[derive(Clone)]
pub struct JobLink {
    pub title: Message,
    pub address: String,
    pub has_ended: bool,
}

#[derive(Template)]
#[template(path = "job.html")]
struct JobPage<'a> {
    v: &'a Viewer,
    title: &'a Message,
    step: Option<Step>,
}

impl Form {
    /// Does the rest of a handler's work behind a page that is headed `title`.
    pub fn run_as_job<Work>(&self, title: Message, work: impl FnOnce(Progress) -> Work) -> Outcome
    where
        Work: Future<Output = Outcome> + Send + 'static,
    {
        let (latest_step, step) = watch::channel(None);
        let progress = Progress::new(move |step| {
            latest_step.send_replace(Some(step));
        });
        let work: BoxFuture<'static, Outcome> = Box::pin(work(progress));
        let work = Mutex::new(Some(work));
        Ok(Done::after(Job { title, step, work, destination: OnceLock::new(), is_seen: AtomicBool::new(false) }))
    }
}

impl Job {
    /// The work has a task of its own, so that even a panic in it ends the job.
    pub async fn run(&self) -> Outcome {
        let work = self.work.lock().unwrap_or_else(PoisonError::into_inner).take();
        let work = work.ok_or_else(|| Error::internal("the job has run already"))?;
        tokio::spawn(work).await.map_err(Error::internal)?
    }

    pub fn finish(&self, destination: String) {
        self.destination.get_or_init(|| destination);
    }

    pub fn is_seen(&self) -> bool {
        self.is_seen.load(Ordering::Relaxed)
    }

    pub fn link(&self, address: String) -> JobLink {
        JobLink { title: self.title.clone(), address, has_ended: self.destination.get().is_some() }
    }

    pub fn page(&self, v: &Viewer) -> Result<Response> {
        if let Some(destination) = self.destination.get() {
            self.is_seen.store(true, Ordering::Relaxed);
            return reply::see_other(destination);
        }
        let step = self.step.borrow().clone();
        reply::page(&JobPage { v, title: &self.title, step })
    }
}
