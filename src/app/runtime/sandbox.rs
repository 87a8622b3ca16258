//! Sets the sandbox up when a program first needs it, so that a judge without programs touches no folder.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::foundation::error::{Error, Kind, Result};
use crate::sandbox::{Sandbox, Trust};

pub struct LazySandbox {
    trust: Trust,
    database: PathBuf,
    sandbox: Mutex<Option<Sandbox>>,
}

impl LazySandbox {
    /// No program can read `database`, wherever it lies.
    pub fn new(trust: Trust, database: &Path) -> Self {
        Self { trust, database: database.to_owned(), sandbox: Mutex::new(None) }
    }

    pub fn get(&self) -> Result<Sandbox> {
        let mut slot = self.sandbox.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(sandbox) = &*slot {
            return Ok(sandbox.clone());
        }
        let database = std::path::absolute(&self.database)?;
        let sandbox = Sandbox::new(&cache_folder(), self.trust, &[&database]).map_err(|error| {
            let advice = "Set OUTJUDGE_CACHE to a folder that only this user can write to";
            Error::new(Kind::Unavailable, format!("there is no place to build programs: {error}. {advice}"))
        })?;
        Ok(slot.insert(sandbox).clone())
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
