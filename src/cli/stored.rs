//! `tests`, `reseed` and `rejudge`: the stored test data.

use std::path::{Path, PathBuf};

use super::files::{Input, note, print_lines, print_table, step_bar, write_file};
use super::{Exit, Installation};
use crate::app::App;
use crate::app::access::Actor::Console;
use crate::app::directing::rejudge::{self, RankChange, VerdictChange};
use crate::app::problems::installer::TestOutcome;
use crate::app::problems::seeding::{self, Reseeded};
use crate::app::problems::workbench::{self, Origin, TestChange};
use crate::app::problems::{catalog, life};
use crate::foundation::error::Result;
use crate::foundation::language::Language;
use crate::foundation::points::Points;
use crate::foundation::text;
use crate::store::tests::Test;

pub(super) const DRY_RUN: &str = "dry run: nothing was written";

#[derive(clap::Args)]
pub struct Reseed {
    /// [default: every built-in problem]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// [default: the seeds in each problem.toml]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Even during a contest, or with weak data
    #[arg(long)]
    force: bool,
}

impl Reseed {
    pub async fn run(self, installation: &Installation) -> Result<Exit> {
        let db = &installation.db;
        let Self { problems: slugs, seed, dry_run, force } = self;
        // A dry run leaves no new database behind.
        let scratch = (dry_run && !db.exists()).then(tempfile::tempdir).transpose()?;
        let db = scratch.as_ref().map_or(db.to_owned(), |folder| folder.path().join("db"));
        let app = App::open(&db, installation.trust()).await?;
        let reseeded = seeding::reseed(&app, &seeding::Reseed { slugs, seed, dry_run, force }).await;
        app.close().await;
        let reseeded = match reseeded {
            Ok(reseeded) => reseeded,
            Err(error) => return Exit::no_if_invalid(error),
        };
        print_lines(reseeded.iter().flat_map(reseed_lines))?;
        if dry_run {
            note(DRY_RUN);
        }
        Ok(Exit::Yes)
    }
}

fn reseed_lines(Reseeded { slug, installed }: &Reseeded) -> Vec<String> {
    let statements = if installed.has_new_statements { "rewritten" } else { "unchanged" };
    let mut lines = vec![format!("{slug} statements: {statements}")];
    for (name, outcome) in &installed.tests {
        let what = match *outcome {
            TestOutcome::Added { cases } => format!("added, {} cases", cases.unwrap_or(1)),
            TestOutcome::Revised { from, to, cases } => {
                format!("revision {from} -> {to}, {} cases", cases.unwrap_or(1))
            }
            TestOutcome::Unchanged { revision } => format!("unchanged (revision {revision})"),
            TestOutcome::SettersOwn { revision } => format!("unchanged (revision {revision} is a setter's own)"),
        };
        lines.push(format!("{slug}/{name}: {what}"));
    }
    lines
}

#[derive(clap::Args)]
pub struct Rejudge {
    problem: String,
    /// Print whose verdict and rank would change, and change nothing
    #[arg(long)]
    dry_run: bool,
}

impl Rejudge {
    pub async fn run(self, app: &App) -> Result<Exit> {
        let (bar, progress) = step_bar();
        let rejudged = rejudge::run(app, &Console, &self.problem, self.dry_run, &progress).await?;
        bar.finish_and_clear();
        let mut lines = Vec::new();
        for VerdictChange { login, test, public_id, before, after } in &rejudged.verdicts {
            let login = login.as_deref().unwrap_or("(no account)");
            lines.push(format!("{login} {test} {public_id}: {} -> {}", before.code(), after.code()));
        }
        for RankChange { login, contest, before, after } in &rejudged.ranks {
            lines.push(format!("{login} in {contest}: rank {before} -> {after}"));
        }
        let uploads = text::counted(rejudged.uploads, "upload");
        let inputs = text::counted(rejudged.corrected_inputs, "corrected input");
        lines.push(format!("{uploads}, {inputs}, {}", text::counted(rejudged.change_count(), "change")));
        print_lines(lines)?;
        for skipped in &rejudged.skipped {
            note(format!("warning: {skipped}"));
        }
        if let Some(first) = rejudged.faults.first() {
            let uploads = text::counted(rejudged.faults.len(), "upload");
            note(format!("warning: the checker failed on {uploads}, whose verdicts stay as they were: {first}"));
        }
        if self.dry_run {
            note(DRY_RUN);
        }
        Ok(Exit::Yes)
    }
}

#[derive(clap::Subcommand)]
pub enum Tests {
    /// Show each test's points, revision and size
    List {
        problem: String,
        /// Every revision, and retired tests too
        #[arg(long)]
        all: bool,
    },
    /// Write each test as NAME.in and NAME.ans
    Dump { problem: String, dir: PathBuf },
    /// Store an input of your own as a new test, or a new revision of one
    Add {
        problem: String,
        name: String,
        /// A file, or - for standard input
        #[arg(default_value = "-")]
        input: Input,
        /// [default: unchanged, or 0]
        #[arg(long, value_name = "N")]
        points: Option<Points>,
    },
    /// Set the points of a test, or of its group
    Points { problem: String, name: String, points: Points },
    /// Take a test out of use, keeping its data and submissions
    Retire { problem: String, name: String },
    /// Put a retired test back in use
    Restore { problem: String, name: String },
    /// Go back to the data of an earlier revision
    Rollback { problem: String, name: String, revision: i64 },
}

impl Tests {
    pub async fn run(self, app: &App) -> Result<Exit> {
        let in_use = async |problem: &str| {
            catalog::listing(app, &Console, problem, Language::English).await.map(|listing| listing.tests.to_vec())
        };
        let (problem, name, change) = match self {
            Self::List { problem, all: false } => return list(in_use(&problem).await?),
            Self::List { problem, all: true } => return list(workbench::revisions(app, &Console, &problem).await?),
            Self::Dump { problem, dir } => return dump(app, &in_use(&problem).await?, &dir).await,
            Self::Add { problem, name, input, points } => return add(app, &problem, &name, input, points).await,
            Self::Points { problem, name, points } => (problem, name, TestChange::Points(points)),
            Self::Retire { problem, name } => (problem, name, TestChange::Retire),
            Self::Restore { problem, name } => (problem, name, TestChange::Restore),
            Self::Rollback { problem, name, revision } => (problem, name, TestChange::RollBack(revision)),
        };
        let changed = workbench::change_test(app, &Console, &problem, &name, change).await?;
        note_unaffected_rounds(app, &problem).await?;
        print_lines([changed.summary()])
    }
}

async fn note_unaffected_rounds(app: &App, problem: &str) -> Result<()> {
    for warning in life::unaffected_rounds(app, &Console, problem).await? {
        note(format!("warning: {warning}"));
    }
    Ok(())
}

async fn add(app: &App, problem: &str, name: &str, input: Input, points: Option<Points>) -> Result<Exit> {
    let origin = Origin::HandMade(input.read()?);
    let published = match workbench::publish(app, &Console, problem, name, origin, points).await {
        Ok(published) => published,
        Err(error) => return Exit::no_if_invalid(error),
    };
    if let Some(warning) = published.warning() {
        note(format!("warning: {warning}"));
    }
    note_unaffected_rounds(app, problem).await?;
    print_lines([published.summary()])
}

fn list(tests: Vec<Test>) -> Result<Exit> {
    let row = |test: Test| {
        let name = if test.is_retired { format!("{} (retired)", test.name) } else { test.name.clone() };
        let points = if test.group == test.name {
            test.points.to_string()
        } else {
            format!("{} for {}", test.points, test.group)
        };
        let cases = test.cases.map_or("-".into(), |cases| cases.to_string());
        vec![
            name,
            points,
            test.revision.to_string(),
            cases,
            test.input_size.to_string(),
            test.author,
            test.created_at.to_string(),
            test.source,
        ]
    };
    let headings = ["name", "points", "revision", "cases", "bytes", "by", "at", "source"].map(String::from).to_vec();
    print_table(&std::iter::once(headings).chain(tests.into_iter().map(row)).collect::<Vec<_>>())
}

async fn dump(app: &App, tests: &[Test], dir: &Path) -> Result<Exit> {
    for test in tests {
        let data = catalog::data_of(app, test).await?;
        write_file(&dir.join(format!("{}.in", test.name)), &data.input.bytes)?;
        write_file(&dir.join(format!("{}.ans", test.name)), &data.answer)?;
    }
    note(format!("wrote {} to {}", text::counted(tests.len(), "test"), dir.display()));
    Ok(Exit::Yes)
}
