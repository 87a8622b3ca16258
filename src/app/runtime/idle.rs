//! Runs work that nobody waits for, so that it gets only the processor time that is left over.

use tokio::sync::oneshot;

use crate::foundation::error::{Error, Result};

/// The job has a thread of its own, since a thread cannot raise its priority again. The programs that it
/// starts inherit that priority.
pub async fn run<T: Send + 'static>(job: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    let (sender, outcome) = oneshot::channel();
    std::thread::Builder::new().spawn(move || {
        lower_this_threads_priority();
        sender.send(job()).ok();
    })?;
    outcome.await.map_err(Error::internal)?
}

/// On a busy machine the job still gets about a tenth of a core.
/// Only Linux has a priority for each thread.
fn lower_this_threads_priority() {
    #[cfg(target_os = "linux")]
    rustix::process::setpriority_process(None, 10).ok();
}
