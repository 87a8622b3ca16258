//! The use cases. A page, its API route and its command all call the same one.

mod catalog;
mod clock;
mod keys;
mod practice;
mod results;
mod seeding;
mod statements;
mod trials;
mod upload;
mod workers;

use std::path::{Path, PathBuf};

pub use catalog::{Download, Listing, Sample};
pub use clock::Clock;
pub use results::Outcome;
pub use seeding::Reseed;
pub use trials::{LARGEST_OWN_INPUT, OwnInput};
pub use upload::{Incoming, Upload};

use crate::foundation::error::Result;
use crate::store::Store;
use workers::Workers;

pub struct Judge {
    store: Store,
    pub clock: Clock,
    /// Beside the database: a folder that the admin chose, and that is not held in memory.
    spool_folder: PathBuf,
    keys: keys::Cache,
    /// For what a verdict waits on.
    graders: Workers,
    /// For work that may be long and can wait, so that it never holds up grading.
    helpers: Workers,
    large_uploads: tokio::sync::Semaphore,
}

impl Judge {
    /// Opens the database as it is, creating and migrating it if need be.
    pub async fn open_unseeded(path: &Path) -> Result<Self> {
        let store = Store::open(path)
            .await
            .map_err(|error| error.at(format!("cannot open the database {}", path.display())))?;
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Ok(Self {
            store,
            clock: Clock::from_environment(),
            spool_folder: std::path::absolute(path)?.parent().map(Path::to_owned).unwrap_or_default(),
            keys: keys::cache(),
            graders: Workers::new(cores.max(2) + upload::LARGE_AT_ONCE),
            helpers: Workers::new(cores.div_ceil(2)),
            large_uploads: tokio::sync::Semaphore::new(upload::LARGE_AT_ONCE),
        })
    }

    pub async fn open(path: &Path) -> Result<Self> {
        let judge = Self::open_unseeded(path).await?;
        judge.seed_what_is_missing().await?;
        Ok(judge)
    }

    pub async fn check_health(&self) -> Result<()> {
        self.store.read().await?.problems(Default::default()).await.map(drop)
    }

    pub async fn close(&self) {
        self.store.close().await;
    }
}
