//! How this process handles signals, and how many files it may have open.

#[cfg(unix)]
use tokio::signal::unix::{SignalKind, signal};

use crate::foundation::error::Result;

/// The future completes on Ctrl-C or SIGTERM. From this call on, neither ends the process by itself.
#[cfg(unix)]
pub fn stop_signal() -> Result<impl Future<Output = ()>> {
    either_signal(SignalKind::interrupt(), SignalKind::terminate())
}

/// Closing the window is the usual way to stop there. Windows then leaves five seconds for closing the database.
#[cfg(windows)]
pub fn stop_signal() -> Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    let mut close = tokio::signal::windows::ctrl_close()?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = close.recv() => {}
        }
    })
}

/// Passing a limit on file size sends a signal that kills the process. With a handler, the write only fails, as it
/// would on a full disk.
pub fn survive_size_limits() {
    #[cfg(unix)]
    signal(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw())).ok();
}

/// The future completes when the terminal is closed, or on its quit key.
pub fn terminal_gone() -> Result<impl Future<Output = ()>> {
    #[cfg(unix)]
    return either_signal(SignalKind::hangup(), SignalKind::quit());
    #[cfg(not(unix))]
    Ok(std::future::pending())
}

#[cfg(unix)]
fn either_signal(one: SignalKind, other: SignalKind) -> Result<impl Future<Output = ()>> {
    let mut one = signal(one)?;
    let mut other = signal(other)?;
    Ok(async move {
        tokio::select! {
            _ = one.recv() => {}
            _ = other.recv() => {}
        }
    })
}

/// Each connection takes a file descriptor, and the usual soft limit of 1,024 is too few for a large contest.
/// macOS starts at 256, and has a ceiling below the hard limit that it reports.
pub fn allow_many_connections() {
    rlimit::increase_nofile_limit(u64::MAX).ok();
}
