//! This process's own affairs: signals, and open files.

#[cfg(unix)]
use tokio::signal::unix::{SignalKind, signal};

use crate::foundation::error::Result;

/// Ends on Ctrl-C or SIGTERM. From this call on, neither ends the process by itself.
#[cfg(unix)]
pub fn stop_signal() -> Result<impl Future<Output = ()>> {
    either_signal(SignalKind::interrupt(), SignalKind::terminate())
}

#[cfg(not(unix))]
pub fn stop_signal() -> Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}

/// Handled, a limit on file size is a failed write like a full disk, and not the end of us.
pub fn survive_size_limits() {
    #[cfg(unix)]
    signal(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw())).ok();
}

/// Ends when the terminal is closed, or on its quit key.
pub fn terminal_gone() -> Result<impl Future<Output = ()>> {
    #[cfg(unix)]
    return either_signal(SignalKind::hangup(), SignalKind::quit());
    #[cfg(not(unix))]
    Ok(std::future::pending())
}

#[cfg(unix)]
fn either_signal(one: SignalKind, other: SignalKind) -> Result<impl Future<Output = ()>> {
    let (mut one, mut other) = (signal(one)?, signal(other)?);
    Ok(async move {
        tokio::select! {
            _ = one.recv() => {}
            _ = other.recv() => {}
        }
    })
}

/// Each connection takes a file descriptor, and the usual soft limit of 1,024 is less than a hall.
pub fn allow_many_connections() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let limit = getrlimit(Resource::Nofile);
        setrlimit(Resource::Nofile, Rlimit { current: limit.maximum, ..limit }).ok();
    }
}
