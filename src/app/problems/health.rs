//! What is wrong with problems' programs, so that staff hear of it before their contestants do.

use std::sync::Arc;

use super::keepers::{self, Confinement};
use crate::app::App;
use crate::app::access::{Action, Actor};
use crate::app::runtime::sandbox::LazySandbox;
use crate::foundation::error::Result;
use crate::foundation::language::Language;
use crate::foundation::message::{Message, msg};
use crate::foundation::time::Moment;
use crate::sandbox;
use crate::store::versions::VersionInUse;

pub struct Trouble {
    pub slug: String,
    pub kind: TroubleKind,
    /// The cause, in the program's own words where it has any.
    pub account: Message,
}

pub enum TroubleKind {
    /// This machine lacks a compiler, or cannot confine.
    CannotRun,
    NoInput {
        test: String,
        at: Moment,
    },
    /// `latest` is the public id of a submission.
    Unjudged {
        count: i64,
        latest: String,
    },
}

pub async fn troubles(app: &App, actor: &Actor) -> Result<Vec<Trouble>> {
    actor.require(Action::WriteProblems)?;
    let now = app.clock.now();
    let versions = app.store.versions_in_use().await?;
    let mut db = app.store.read().await?;
    let input_faults = db.input_faults(now).await?;
    let unjudged = db.unjudged().await?;
    drop(db);

    // The first look for each compiler starts it once.
    let sandbox = Arc::clone(&app.sandbox);
    let (mut troubles, versions) =
        app.pools.grading.run(move || Ok((unrunnable(&sandbox, &versions, now), versions))).await?;
    for fault in input_faults {
        if !troubles.iter().any(|known| known.slug == fault.slug && matches!(known.kind, TroubleKind::CannotRun)) {
            let kind = TroubleKind::NoInput { test: fault.test, at: fault.at };
            troubles.push(Trouble { slug: fault.slug, kind, account: fault.account });
        }
    }
    for uploads in unjudged {
        let kind = TroubleKind::Unjudged { count: uploads.count, latest: uploads.public_id };
        let account = uploads.report.for_jury.unwrap_or_else(|| msg!("verdict-unjudged"));
        troubles.push(Trouble { slug: uploads.slug, kind, account });
    }
    let problems = app.store.problems(Language::English).await?;
    let has_programs = |slug: &str| versions.iter().any(|version| version.slug == slug);
    for problem in problems.iter().filter(|problem| problem.is_by_teacher && has_programs(&problem.slug)) {
        if matches!(keepers::confinement(app).await, Ok(Confinement::Trusted | Confinement::Waived)) {
            let account = msg!("programs-need-sandbox");
            troubles.push(Trouble { slug: problem.slug.clone(), kind: TroubleKind::CannotRun, account });
        }
    }
    troubles.retain(|trouble| problems.iter().any(|problem| problem.slug == trouble.slug && actor.may_keep(problem)));
    Ok(troubles)
}

impl Trouble {
    pub fn heading(&self) -> Message {
        let heading = match &self.kind {
            TroubleKind::CannotRun => msg!("trouble-cannot-run"),
            TroubleKind::NoInput { test, at } => msg!("trouble-no-input", test = test, at = at),
            TroubleKind::Unjudged { count, .. } => msg!("trouble-unjudged", count = count),
        };
        heading.with("slug", &self.slug)
    }
}

fn unrunnable(sandbox: &LazySandbox, versions: &[VersionInUse], now: Moment) -> Vec<Trouble> {
    let cause = |version: &VersionInUse| {
        if let Err(refusal) = sandbox.get().and_then(|sandbox| sandbox.check_available()) {
            return Some(refusal.message);
        }
        let paths = version.definition.program_paths();
        let (path, tool) = paths.into_iter().find_map(|path| Some((path, sandbox::missing_tool(path)?)))?;
        Some(msg!("tool-missing", program = path, language = tool.language, command = tool.command))
    };
    let trouble = |version: &VersionInUse| {
        Some(Trouble { account: cause(version)?, slug: version.slug.clone(), kind: TroubleKind::CannotRun })
    };
    let needed = versions.iter().filter(|version| version.until.is_none_or(|until| now < until));
    let mut troubles: Vec<_> = needed.filter_map(trouble).collect();
    troubles.dedup_by(|a, b| a.slug == b.slug);
    troubles
}
