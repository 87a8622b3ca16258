//! Brings a problem in from its files.

use std::sync::Arc;

use super::installer::{self, Installed, Installer, Mode, Staged, TestOutcome};
use crate::app::actor::Actor;
use crate::app::audit::AuditLog;
use crate::app::runtime::clock::Clock;
use crate::app::runtime::pool::Pool;
use crate::app::runtime::sandbox::LazySandbox;
use crate::formats::{self, Tree};
use crate::foundation::error::Result;
use crate::foundation::language::Language;
use crate::foundation::message::{Message, msg};
use crate::foundation::progress::Progress;
use crate::foundation::text;
use crate::problem::description::{Description, TestSource};
use crate::store::Store;
use crate::store::users::Role;
use crate::verification;

pub struct Import {
    pub slug: Option<String>,
    /// `None` leaves a problem as it is, and shows a new one.
    pub is_hidden: Option<bool>,
    pub max_upload: u64,
}

pub struct Imported {
    pub slug: String,
    pub installed: Installed,
    pub warnings: Vec<Message>,
}

pub struct Importer {
    pub(in crate::app) store: Arc<Store>,
    pub(in crate::app) clock: Clock,
    pub(in crate::app) background_pool: Pool,
    pub(in crate::app) audit_log: Arc<AuditLog>,
    pub(in crate::app) sandbox: Arc<LazySandbox>,
    pub(in crate::app) installer: Arc<Installer>,
}

impl Importer {
    /// Whether an import under this slug would change a problem that is there already. It may be refused outright.
    pub async fn would_replace(&self, actor: &Actor, slug: &str) -> Result<bool> {
        actor.require(Role::Setter)?;
        let Some(stored) = self.store.problem(slug, Language::English).await? else { return Ok(false) };
        installer::require_replaceable(&stored)?;
        Ok(true)
    }

    /// Nothing is stored unless every check of the problem passes.
    pub async fn import(
        &self,
        actor: &Actor,
        open: impl FnOnce() -> Result<Tree> + Send + 'static,
        request: Import,
        progress: &Progress,
    ) -> Result<Imported> {
        actor.require(Role::Setter)?;
        let slug = request.slug.clone();
        let sandbox = Arc::clone(&self.sandbox);
        let steps = progress.clone();
        let describe_and_verify = move || {
            let mut tree = open()?;
            let mut description = formats::describe(&mut tree, slug.as_deref(), &|| sandbox.get())?;
            let problem = Arc::new(description.problem(|| sandbox.get())?);
            // A package of fixed pairs has nothing to try, and may be too large to read twice.
            if description.programs.is_some() {
                let verified = verification::verify(&problem, &description.tests, &mut tree, &steps)?;
                description.warnings.extend(verified.warnings);
            }
            Ok((problem, description, tree))
        };
        let (problem, mut description, tree) = self.background_pool.run(describe_and_verify).await?;
        self.fit_to_stored(&mut description).await?;
        let staged = self.installer.stage(&problem, description, Box::new(tree), progress).await?;
        let imported = self.install(actor, &staged, &request).await;
        if imported.is_err() {
            self.installer.discard(&staged).await?;
        }
        imported
    }

    /// Keeps the seeds of a `reseed`, and warns if the slug belonged to what looks like another problem.
    async fn fit_to_stored(&self, description: &mut Description) -> Result<()> {
        let mut db = self.store.read().await?;
        let Some(stored) = db.problem(&description.slug, Language::English).await? else {
            return Ok(());
        };
        let is_retitled = description.pages.iter().all(|page| page.title != stored.title);
        if let Some(page) = description.pages.first().filter(|_| is_retitled) {
            description.warnings.push(msg!("import-replaces", new = page.title, old = stored.title));
        }
        let stored_tests = db.tests(&description.slug).await?;
        for plan in &mut description.tests {
            let before = stored_tests.iter().find(|test| test.name == plan.name).and_then(|test| test.recipe.as_ref());
            if let (TestSource::Generated(recipe), Some(before)) = (&mut plan.source, before) {
                recipe.seed.clone_from(&before.seed);
            }
        }
        Ok(())
    }

    async fn install(&self, actor: &Actor, staged: &Staged, request: &Import) -> Result<Imported> {
        let slug = staged.description.slug.clone();
        let mut db = self.store.write().await?;
        let installed = self.installer.install(&mut db, actor, staged, Mode::Import).await?;
        if let Some(is_hidden) = request.is_hidden {
            let since = db.schedule(&slug).await?.unwrap_or_default().unseen_since(self.clock.now());
            db.set_hidden(installed.problem_id, is_hidden.then_some(since)).await?;
        }
        let mut warnings = staged.description.warnings.clone();
        warnings.extend(answers_too_large(staged, request.max_upload));
        if !installed.reset.is_empty() {
            warnings.push(msg!("import-reset", names = text::list(&installed.reset)));
        }
        let is_played = db.schedule(&slug).await?.unwrap_or_default().played_until(self.clock.now()).is_some();
        if is_played && installed.tests.iter().any(|(_, outcome)| outcome.is_change()) {
            warnings.push(msg!("import-during-contest", slug = slug));
        }
        let imported = Imported { slug, installed, warnings };
        self.audit_log.commit_tests_as(db, actor, imported.summary()).await?;
        Ok(imported)
    }
}

impl Imported {
    pub fn summary(&self) -> Message {
        let outcomes = self.installed.tests.iter().map(|(_, outcome)| outcome);
        let added = outcomes.clone().filter(|outcome| matches!(outcome, TestOutcome::Added { .. })).count();
        let changed = outcomes.filter(|outcome| outcome.is_change()).count();
        let unchanged = self.installed.tests.len() - changed;
        msg!("imported", slug = self.slug, count = added, revised = changed - added, unchanged = unchanged)
            .with("retired", self.installed.retired)
    }
}

fn answers_too_large(staged: &Staged, max_upload: u64) -> Option<Message> {
    let tests = staged.description.tests.iter().zip(&staged.tests);
    let names = text::list(tests.filter(|(_, test)| test.answer_size > max_upload).map(|(plan, _)| &plan.name));
    (!names.is_empty()).then(|| msg!("import-answers-too-large", limit = bytesize::ByteSize(max_upload), names = names))
}
