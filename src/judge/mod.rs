//! The use cases. A page, its API route and its command all call the same one.

mod access;
mod attempt_uploads;
mod attempts;
mod batches;
mod catalog;
mod class;
mod clock;
mod contests;
mod diagnoses;
mod export;
mod import;
mod keys;
mod logins;
mod memory;
mod parcel;
mod passwords;
mod practice;
mod rejudge;
mod results;
mod room;
mod rosters;
mod scoreboard;
mod seeding;
mod statements;
mod trials;
mod turns;
pub mod upkeep;
mod upload;
mod users;
mod values;
mod verdicts;
mod workbench;
mod workers;

use std::path::{Path, PathBuf};

pub use access::Actor;
pub use attempt_uploads::LARGEST_SOURCE;
pub use attempts::{AttemptView, TestState};
pub use batches::{Destination, InputsZip, Sent};
pub use catalog::{Listing, Reading};
pub use class::{Grid, Search};
pub use clock::Clock;
pub use contests::Visiting;
pub use import::{Import, Imported};
pub use logins::SESSION_MS;
pub use memory::LARGEST_ORDINARY;
pub use results::{Details, Kept};
pub use room::Ruling;
pub use rosters::{Fate, RosterPlan};
pub use scoreboard::Standings;
pub use seeding::Reseed;
pub use trials::{LARGEST_OWN_INPUT, OwnInput};
pub use upload::{Incoming, Upload};
pub use users::{Slip, UserChange};
pub use values::Download;
pub use verdicts::Receipt;
pub use workbench::{Draft, Origin, TestChange};

use tokio::sync::Semaphore;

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
    /// For generating contest inputs.
    dealers: Workers,
    takers: Semaphore,
    rankers: Workers,
    hashers: Workers,
    memory: memory::Memory,
    turns: turns::Turns,
    backlog: diagnoses::Backlog,
    /// One for each hasher: a login holds it until its failure is counted.
    logins: Semaphore,
    scoreboards: scoreboard::Cache,
}

impl Judge {
    /// Opens the database as it is, creating and migrating it if need be.
    pub async fn open_unseeded(path: &Path) -> Result<Self> {
        let store = Store::open(path)
            .await
            .map_err(|error| error.at(format!("cannot open the database {}", path.display())))?;
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        // A hash can take 19 MiB.
        let hashers = cores.div_ceil(2).min(4);
        Ok(Self {
            store,
            clock: Clock::from_environment(),
            spool_folder: std::path::absolute(path)?.parent().map(Path::to_owned).unwrap_or_default(),
            keys: keys::cache(),
            // A large upload and a large read may each keep one busy.
            graders: Workers::new(cores.max(2) + 2),
            helpers: Workers::new(cores.div_ceil(2)),
            dealers: Workers::new(cores),
            takers: Semaphore::new(attempts::MOST_TAKERS),
            rankers: Workers::new(1),
            hashers: Workers::new(hashers),
            memory: memory::Memory::new(),
            turns: turns::Turns::default(),
            backlog: diagnoses::Backlog::default(),
            logins: Semaphore::new(hashers),
            scoreboards: scoreboard::Cache::new(scoreboard::MOST_CACHED),
        })
    }

    pub async fn open(path: &Path) -> Result<Self> {
        let judge = Self::open_unseeded(path).await?;
        judge.seed_what_is_missing().await?;
        Ok(judge)
    }

    /// Call it first for each request, which then sees all that other processes have changed.
    pub async fn catch_up(&self) -> Result<()> {
        self.store.catch_up().await
    }

    pub async fn close(&self) {
        self.store.close().await;
    }
}
