//! Runs computation off the async threads, a bounded number of jobs at a time.

use std::sync::Arc;

use tokio::sync::Semaphore;

use crate::foundation::error::{Error, Result};
use crate::foundation::machine;

/// Each kind of work has a pool of its own, so that long work never holds up a verdict. Checkers have queues instead.
pub struct Pools {
    /// This runs the work that a verdict or a download waits on.
    pub grading: Pool,
    /// This runs work that may be long and can wait, such as an import.
    pub background: Pool,
    /// This runs such work for teachers' problems, so that an endless one holds up no work of the staff.
    pub writing: Pool,
    /// This runs programs for someone who waits for a hint, or tries an input of their own.
    pub helping: Pool,
    /// This draws wrong cases.
    pub explaining: Pool,
    pub generating: Pool,
    pub ranking: Pool,
    pub hashing: Pool,
}

impl Pools {
    /// For long work with a problem's programs.
    pub fn for_programs(&self, is_by_teacher: bool) -> &Pool {
        if is_by_teacher { &self.writing } else { &self.background }
    }

    pub fn for_this_machine() -> Self {
        let cores = machine::cores();
        Self {
            // A large upload can keep a thread busy for seconds, so there are threads to spare for the small ones.
            grading: Pool::new(cores.max(2) + 2),
            background: Pool::new(cores.div_ceil(2)),
            writing: Pool::new(1),
            helping: Pool::new(cores),
            explaining: Pool::new(cores),
            // A program's run is partly spent waiting for the kernel, so this has a thread to spare.
            generating: Pool::new(cores + 1),

            ranking: Pool::new(1),
            // Hashing a password can take 19 MiB.
            hashing: Pool::new(cores.min(8)),
        }
    }
}

#[derive(Clone)]
pub struct Pool {
    permits: Arc<Semaphore>,
    size: usize,
}

impl Pool {
    fn new(size: usize) -> Self {
        Self { permits: Arc::new(Semaphore::new(size)), size }
    }

    /// How many jobs it runs at once.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Runs a job whose time grows with `bytes`. A small one runs in place, which costs less than changing threads.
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
        let permit = Arc::clone(&self.permits).acquire_owned().await.map_err(Error::internal)?;
        // The permit moves into the job, because the job goes on even if its request is dropped.
        let job = tokio::task::spawn_blocking(move || {
            let _permit = permit;
            job()
        });
        job.await.map_err(Error::internal)?
    }
}
