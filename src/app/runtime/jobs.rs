//! The one way to do work after a request: a job runs by itself, at most once at a time, and anyone may wait for it.
//!
//! What is due is known from the store, and `site::keep_working` starts it. So a job that fails, or that a restart cuts
//! off, runs again.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::watch;
use tokio::time::Instant;

use crate::foundation::error::Result;
use crate::foundation::ids::SubmissionId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Job {
    /// Runs a checker on the hand-in that begins with this answer.
    Check(SubmissionId),
    Hint(SubmissionId),
    /// Works through the hints that nobody waits for.
    Hints,
    /// Makes inputs ahead.
    Stock,
    Backup,
}

#[derive(Clone, Default)]
pub struct Jobs(Arc<Mutex<HashMap<Job, Running>>>);

/// Nothing is ever sent. The channel closes when the job ends.
#[derive(Clone)]
pub struct Running(watch::Receiver<()>);

/// Ends a job when it is dropped, also after a panic.
struct Registration {
    jobs: Jobs,
    job: Job,
    _sender: watch::Sender<()>,
}

impl Jobs {
    /// `work` is dropped if the job is running already.
    pub fn start(&self, job: Job, work: impl Future<Output = Result<()>> + Send + 'static) -> Running {
        let mut jobs = self.running();
        if let Some(running) = jobs.get(&job) {
            return running.clone();
        }
        let (sender, receiver) = watch::channel(());
        jobs.insert(job, Running(receiver.clone()));
        drop(jobs);
        let registration = Registration { jobs: self.clone(), job, _sender: sender };
        tokio::spawn(async move {
            if let Err(error) = work.await {
                tracing::error!(%error, ?job, "a job has failed");
            }
            drop(registration);
        });
        Running(receiver)
    }

    fn running(&self) -> MutexGuard<'_, HashMap<Job, Running>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        self.jobs.running().remove(&self.job);
    }
}

impl Running {
    /// Past the deadline the job goes on, and a later reader finds its result.
    pub async fn wait(mut self, deadline: Option<Instant>) {
        match deadline {
            Some(deadline) => drop(tokio::time::timeout_at(deadline, self.0.changed()).await),
            None => drop(self.0.changed().await),
        }
    }
}
