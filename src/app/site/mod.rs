//! The site as a whole: its switches, its log, its backups and its upkeep.

pub mod admin;
pub mod upkeep;
use crate::app::App;
use crate::foundation::error::Result;
use crate::sandbox::Trust;
use std::path::Path;

use super::problems::seeding;
use super::rounds::ends;

/// Opens the database, and gives a new site its built-in problems.
pub async fn open(path: &Path, trust: Trust) -> Result<App> {
    let app = App::open(path, trust).await?;
    seeding::seed_what_is_missing(&app).await?;
    Ok(app)
}

/// Call it first for each request, which then sees all that other processes have changed.
pub async fn catch_up(app: &App) -> Result<()> {
    app.clock.check()?;
    app.store.catch_up().await?;
    ends::note_ends(app).await;
    Ok(())
}
