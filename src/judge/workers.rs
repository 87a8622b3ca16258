//! Runs computation off the async threads, a bounded number of jobs at a time.

use std::sync::Arc;

use tokio::sync::Semaphore;

use crate::foundation::error::{Error, Result};

pub struct Workers(Arc<Semaphore>);

impl Workers {
    pub fn new(at_once: usize) -> Self {
        Self(Arc::new(Semaphore::new(at_once)))
    }

    /// For a job that takes time in step with `bytes`. A small one costs less than handing it over.
    pub async fn run_if_large<T: Send + 'static>(
        &self,
        bytes: i64,
        job: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        const LARGEST_SMALL: i64 = 8 * 1024;
        if bytes <= LARGEST_SMALL { job() } else { self.run(job).await }
    }

    /// A panic in `job` is an internal error.
    pub async fn run<T: Send + 'static>(&self, job: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
        let turn = Arc::clone(&self.0).acquire_owned().await.map_err(Error::internal)?;
        // The job holds the turn, since it goes on when its request is dropped.
        let job = tokio::task::spawn_blocking(move || (job(), turn).0);
        job.await.map_err(Error::internal)?
    }
}
