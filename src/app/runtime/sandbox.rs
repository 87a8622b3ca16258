//! Sets the sandbox up when a program first needs it, so that a judge without programs touches no folder.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::message::msg;
use crate::sandbox::{Sandbox, Trust};

pub struct LazySandbox {
    trust: Trust,
    database: PathBuf,
    allows_unconfined: AtomicBool,
    sandbox: Mutex<Option<Sandbox>>,
}

/// How programs run on this system.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Confinement {
    Confined,
    /// The judge was started with `--trust-programs`.
    Trusted,
    /// The system cannot confine, and an admin has agreed to run them all the same.
    Waived,
    /// The system cannot confine, so none runs.
    Lacking,
}

impl LazySandbox {
    /// No program can read `database`, wherever it lies.
    pub fn new(trust: Trust, database: &Path) -> Self {
        Self {
            trust,
            database: database.to_owned(),
            allows_unconfined: AtomicBool::new(false),
            sandbox: Mutex::new(None),
        }
    }

    pub fn get(&self) -> Result<Sandbox> {
        let mut slot = self.sandbox.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(sandbox) = &*slot {
            return Ok(sandbox.clone());
        }
        let mut sandbox = self.set_up(self.trust)?;
        if self.allows_unconfined.load(Relaxed) && sandbox.check_available().is_err() {
            sandbox = self.set_up(Trust::Trusted)?;
        }
        Ok(slot.insert(sandbox).clone())
    }

    pub fn confinement(&self) -> Result<Confinement> {
        let sandbox = self.get()?;
        Ok(match (self.trust, sandbox.trust()) {
            (Trust::Trusted, _) => Confinement::Trusted,
            (_, Trust::Trusted) => Confinement::Waived,
            _ if sandbox.check_available().is_ok() => Confinement::Confined,
            _ => Confinement::Lacking,
        })
    }

    /// For programs that must never run unconfined.
    pub fn confined(&self) -> Result<Sandbox> {
        match self.confinement()? {
            Confinement::Confined => self.get(),
            _ => Err(Error::forbidden(msg!("programs-need-sandbox"))),
        }
    }

    /// A system that can confine goes on doing so.
    pub fn allow_unconfined(&self) {
        self.allows_unconfined.store(true, Relaxed);
        *self.sandbox.lock().unwrap_or_else(PoisonError::into_inner) = None;
    }

    fn set_up(&self, trust: Trust) -> Result<Sandbox> {
        let database = std::path::absolute(&self.database)?;
        Sandbox::new(&cache_folder(), trust, &[&database]).map_err(|error| {
            let advice = "Set OUTJUDGE_CACHE to a folder that only this user can write to";
            Error::new(Kind::Unavailable, format!("there is no place to build programs: {error}. {advice}"))
        })
    }

    /// Setting a sandbox up removes the scratch folders of killed processes. A failure shows when a program is run.
    pub fn sweep(&self) {
        if cache_folder().exists() {
            self.get().ok();
        }
    }
}

/// Commands and servers of one user share it, so what `verify` has built need not be built again.
fn cache_folder() -> PathBuf {
    #[cfg(unix)]
    let name = format!("outjudge-{}", rustix::process::geteuid().as_raw());
    #[cfg(not(unix))]
    let name = "outjudge";
    std::env::var_os("OUTJUDGE_CACHE").map_or_else(|| std::env::temp_dir().join(name), PathBuf::from)
}
