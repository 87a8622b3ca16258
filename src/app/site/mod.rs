//! The site as a whole: its switches, its log, its backups and its upkeep.

pub mod admin;
pub mod certificates;
pub mod storage;
pub mod upkeep;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use crate::app::App;
use crate::app::hand_ins::{checks, diagnoses};
use crate::app::problems::seeding;
use crate::app::rounds::{ends, stock};
use crate::app::runtime::jobs::Job;
use crate::foundation::error::Result;
use crate::foundation::language::Language;
use crate::foundation::time::Moment;
use crate::foundation::titles::Titles;
use crate::sandbox::Trust;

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

/// Of every problem and round. Show only those whose slugs the reader may know.
pub async fn titles(app: &App, language: Language) -> Result<Arc<Titles>> {
    app.store.titles(language).await
}

/// Never returns. The server runs it beside its requests.
pub async fn keep_working(app: &App, started_at: Moment) {
    const PAUSE: Duration = Duration::from_secs(1);
    let mut looks_at_backups = started_at + storage::FIRST_LOOK_MS;
    loop {
        let now = app.clock.now();
        // A clock that was set back must not put the next look off.
        if now >= looks_at_backups || now + storage::BETWEEN_LOOKS_MS < looks_at_backups {
            looks_at_backups = now + storage::BETWEEN_LOOKS_MS;
            app.jobs.start(Job::Backup, storage::back_up_if_due(app.clone()));
        }
        if let Err(error) = start_what_is_due(app).await {
            tracing::error!(%error, "cannot look for work");
        }
        tokio::time::sleep(PAUSE).await;
        app.checkpoint().await;
    }
}

async fn start_what_is_due(app: &App) -> Result<()> {
    catch_up(app).await?;
    app.jobs.start(Job::Stock, stock::fill_all(app.clone()));
    app.jobs.start(Job::Hints, diagnoses::work_off_while_idle(app.clone()));
    checks::start_all(app).await
}
