//! How this process handles signals, and how many files it may have open.

#[cfg(unix)]
use tokio::signal::unix::{SignalKind, signal};

use crate::foundation::error::Result;

/// The future completes on Ctrl-C, on SIGTERM and when the terminal is closed. From this call on, none of them ends
/// the process by itself.
#[cfg(unix)]
pub fn stop_signal() -> Result<impl Future<Output = ()>> {
    let hang_up = (!ignores_hang_up()).then(SignalKind::hangup);
    any_signal([SignalKind::interrupt(), SignalKind::terminate()].into_iter().chain(hang_up))
}

/// `nohup` works by ignoring the signal, which a handler would undo.
#[cfg(unix)]
#[expect(unsafe_code, reason = "all zeros are a valid `sigaction`, and without a new action the call only fills it in")]
fn ignores_hang_up() -> bool {
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &raw mut current) == 0 && current.sa_sigaction == libc::SIG_IGN
    }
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

/// The future completes on the terminal's quit key.
pub fn quit_key() -> Result<impl Future<Output = ()>> {
    #[cfg(unix)]
    return any_signal([SignalKind::quit()]);
    #[cfg(not(unix))]
    Ok(std::future::pending())
}

#[cfg(unix)]
fn any_signal<Kinds: IntoIterator<Item = SignalKind>>(kinds: Kinds) -> Result<impl Future<Output = ()> + use<Kinds>> {
    let mut signals = kinds.into_iter().map(signal).collect::<Result<Vec<_>, _>>()?;
    Ok(async move {
        futures_util::future::select_all(signals.iter_mut().map(|signal| Box::pin(signal.recv()))).await;
    })
}

/// Each connection takes a file descriptor, and the usual soft limit of 1,024 is too few for a large contest.
/// macOS starts at 256, and has a ceiling below the hard limit that it reports.
pub fn allow_many_connections() {
    rlimit::increase_nofile_limit(u64::MAX).ok();
}
