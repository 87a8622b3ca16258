//! Gives a new site its built-in problems, and draws a problem's generated tests anew.

use std::sync::Arc;

use super::installer::{self, Installed, Mode, Staged};
use super::loader::{self, Seedable};
use crate::app::access::Actor;
use crate::app::{App, audit};
use crate::foundation::error::{Error, Result};
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::foundation::progress::Progress;
use crate::foundation::text;
use crate::grading::AnswerKey;
use crate::grading::strength::Strength;

pub struct Reseed {
    /// All built-in problems if it is empty.
    pub slugs: Vec<String>,
    pub seed: Option<u64>,
    pub dry_run: bool,
    /// Even during a contest, or with weak data.
    pub force: bool,
}

pub struct Reseeded {
    pub slug: String,
    pub installed: Installed,
}

/// All the problems change in one transaction, or none does.
pub async fn reseed(app: &App, request: &Reseed) -> Result<Vec<Reseeded>> {
    let mut staged = Vec::new();
    let reseeding = async {
        for slug in slugs(app, request).await? {
            staged.push(stage(app, &slug, request).await?);
        }
        install_all(app, &staged, request).await
    };
    let reseeded = reseeding.await;
    for problem in &staged {
        installer::discard(app, problem).await?;
    }
    reseeded
}

/// Keeps all that is there.
pub(in crate::app) async fn seed_what_is_missing(app: &App) -> Result<()> {
    for embedded in loader::builtin_folders(app).await? {
        let stored = app.store.read().await?.tests(&embedded.problem.slug).await?;
        if embedded.folder.tests(None).iter().all(|plan| stored.iter().any(|test| test.name == plan.name)) {
            continue;
        }
        let description = embedded.folder.description(None)?;
        let staged = installer::stage(
            app,
            &app.pools.background,
            &embedded.problem,
            description,
            Arc::new(embedded.folder),
            &Progress::unwatched(),
        )
        .await?;
        let mut db = app.store.write().await?;
        installer::install(app, &mut db, &Actor::Console, &staged, Mode::FillGaps).await?;
        db.copy_tests_to_contests(app.clock.now(), None).await?;
        db.commit().await?;
    }
    Ok(())
}

async fn slugs(app: &App, request: &Reseed) -> Result<Vec<String>> {
    let mut slugs = request.slugs.clone();
    if slugs.is_empty() {
        slugs.extend(loader::builtin_folders(app).await?.iter().map(|embedded| embedded.problem.slug.clone()));
    }
    slugs.dedup();
    Ok(slugs)
}

async fn stage(app: &App, slug: &str, request: &Reseed) -> Result<Staged> {
    let Some(mut seedable) = loader::seedable(app, slug, request.seed).await? else {
        return Err(unknown_problem(app, slug).await?);
    };
    if !request.force {
        seedable = app.pools.background.run(move || require_strong(&mut seedable).map(|()| seedable)).await?;
    }
    let Seedable { problem, description, files } = seedable;
    installer::stage(app, &app.pools.background, &problem, description, files, &Progress::unwatched()).await
}

async fn unknown_problem(app: &App, slug: &str) -> Result<Error> {
    let mut known: Vec<_> = app.store.read().await?.problems(Language::English).await?;
    let mut known: Vec<_> = known.drain(..).map(|problem| problem.slug).collect();
    if known.is_empty() {
        known.extend(loader::builtin_folders(app).await?.iter().map(|embedded| embedded.problem.slug.clone()));
    }
    Ok(Error::not_found(msg!("unknown-problem", name = text::quote(slug), known = text::list(known))))
}

async fn install_all(app: &App, staged: &[Staged], request: &Reseed) -> Result<Vec<Reseeded>> {
    let mut db = app.store.write().await?;
    let mut reseeded = Vec::new();
    for problem in staged {
        let slug = problem.description.slug.clone();
        let played_until = db.schedule(&slug).await?.unwrap_or_default().played_until(app.clock.now());
        if let Some(until) = played_until.filter(|_| !request.force && !request.dry_run) {
            let advice = "The contest keeps its own tests either way; pass --force to reseed now";
            return Err(Error::conflict(format!("{slug} is in a contest until {until}. {advice}")));
        }
        let installed = installer::install(app, &mut db, &Actor::Console, problem, Mode::Reseed).await?;
        reseeded.push(Reseeded { slug, installed });
    }
    let changed = text::list(reseeded.iter().filter(|problem| problem.has_changed()).map(|problem| &problem.slug));
    if !request.dry_run && !changed.is_empty() {
        let action = match request.seed {
            Some(seed) => msg!("reseeded-with-seed", seed = seed, problems = changed),
            None => msg!("reseeded", problems = changed),
        };
        audit::commit_tests_as(app, db, &Actor::Console, action).await?;
    }
    Ok(reseeded)
}

impl Reseeded {
    fn has_changed(&self) -> bool {
        self.installed.has_new_statements || self.installed.tests.iter().any(|(_, outcome)| outcome.is_change())
    }
}

fn require_strong(Seedable { problem, description, files }: &mut Seedable) -> Result<()> {
    let mut keys = Vec::new();
    for test in &description.tests {
        let data = test.source.data(problem, &**files)?;
        keys.push(AnswerKey::alone(Arc::clone(problem), data, test.comparison));
    }
    let survivors = Strength::of(&keys.iter().map(|key| ("", key)).collect::<Vec<_>>()).survivors;
    if survivors.is_empty() {
        return Ok(());
    }
    let weakness = format!("the new data of {} is weak: it does not expose {}", problem.slug, text::list(survivors));
    Err(Error::invalid(format!("{weakness}. Try another seed, or pass --force")))
}
