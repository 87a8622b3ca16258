//! The use cases, as functions of an [`App`] and an actor. A page, its API route and its command all call the same one.
//!
//! The folders import each other one way only: `accounts`, `problems`, `rounds`, `hand_ins`, `directing`, `groups`,
//! `site`. Each may use those before it, and the files beside this one.

pub mod access;
pub mod accounts;
mod audit;
pub mod backups;
pub mod blobs;
mod caches;
pub mod directing;
pub mod groups;
pub mod hand_ins;
mod lookup;
pub mod nudges;
pub mod problems;
pub mod rounds;
pub mod runtime;
pub mod site;
pub mod standings;
pub mod zips;

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicI64;

use tokio::sync::Mutex;

use self::caches::Caches;
use self::runtime::clock::Clock;
use self::runtime::jobs::Jobs;
use self::runtime::memory::Memory;
use self::runtime::pool::Pools;
use self::runtime::sandbox::LazySandbox;
use self::runtime::turns::Turns;
use self::runtime::upload::Spool;
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::Digest;
use crate::sandbox::Trust;
use crate::store::Store;

/// What the use cases work with. Clones share all of it.
#[derive(Clone)]
pub struct App(Arc<Resources>);

pub struct Resources {
    pub clock: Clock,
    pub spool: Spool,
    database: PathBuf,
    store: Arc<Store>,
    sandbox: Arc<LazySandbox>,
    pools: Pools,
    memory: Memory,
    turns: Turns,
    jobs: Jobs,
    caches: Caches,
    /// The digest of the code that makes the first admin. It is kept in memory alone, so each start has a new one.
    invitation: Mutex<Option<Digest>>,
    /// When the server last looked for rounds that have ended, in milliseconds. It is 0 before the first look.
    last_look_at_ends: AtomicI64,
    /// Why the last daily backup failed, until one succeeds.
    backup_fault: Mutex<Option<Error>>,
}

impl App {
    /// Creates and migrates the database if need be.
    pub async fn open(path: &Path, trust: Trust) -> Result<Self> {
        let clock = Clock::from_environment();
        clock.check()?;
        let cannot_open = format!("cannot open the database {}", path.display());
        let back_up = async {
            let kept = backups::add_before_upgrade(path, clock.now()).await;
            kept.map_err(|error| error.at("it is unchanged, since an upgrade needs room for a backup first"))
        };
        let store = Store::open(path, back_up).await.map_err(|error| error.at(cannot_open))?;
        let database = std::path::absolute(path)?;
        let sandbox = LazySandbox::new(trust, path);
        if store.read().await?.settings().await?.allows_unconfined {
            sandbox.allow_unconfined();
        }
        let pools = Pools::for_this_machine();
        Ok(Self(Arc::new(Resources {
            clock,
            // The system's folder for temporary files may be in memory.
            spool: Spool { folder: database.with_file_name("") },
            database,
            store: Arc::new(store),
            sandbox: Arc::new(sandbox),
            turns: Turns::new(pools.hashing.size()),
            pools,
            jobs: Jobs::default(),
            memory: Memory::new(),
            caches: Caches::default(),
            invitation: Mutex::default(),
            last_look_at_ends: AtomicI64::default(),
            backup_fault: Mutex::default(),
        })))
    }

    /// After this the database's own file has everything, also for someone who copies it without its log.
    pub async fn checkpoint(&self) {
        if let Err(error) = self.store.checkpoint().await {
            tracing::debug!(%error, "cannot bring the database's file up to date");
        }
    }

    /// The installation's own, which no reader may learn.
    async fn secret(&self) -> Result<&str> {
        let read = async || self.store.read().await?.installation_secret().await;
        Ok(self.caches.secret.get_or_try_init(read).await?)
    }

    pub async fn close(&self) {
        // A backup that is still reading would keep the write-ahead log from being folded into the file.
        let _no_backup = self.turns.backup.lock().await;
        self.store.close().await;
    }
}

impl Deref for App {
    type Target = Resources;

    fn deref(&self) -> &Resources {
        &self.0
    }
}
