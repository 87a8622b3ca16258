//! `reseed` and `tests`: the stored test data.

use std::path::{Path, PathBuf};

use super::Exit;
use super::files::{note, print_lines, print_table, write_file};
use crate::foundation::error::Result;
use crate::foundation::language::Language;
use crate::judge::Actor::Console;
use crate::judge::{self, Judge};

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
    pub async fn run(self, db: &Path) -> Result<Exit> {
        // A dry run leaves no new database behind.
        let scratch = (self.dry_run && !db.exists()).then(tempfile::tempdir).transpose()?;
        let judge =
            Judge::open_unseeded(&scratch.as_ref().map_or(db.to_owned(), |folder| folder.path().join("db"))).await?;
        let changes = judge
            .reseed(judge::Reseed { slugs: self.problems, seed: self.seed, dry_run: self.dry_run, force: self.force })
            .await;
        judge.close().await;
        print_lines(changes?)?;
        if self.dry_run {
            note("dry run: nothing was written");
        }
        Ok(Exit::Yes)
    }
}

#[derive(clap::Subcommand)]
pub enum Tests {
    /// Show each test's points, revision and size
    List { problem: String },
    /// Write each test as NAME.in and NAME.ans
    Dump { problem: String, dir: PathBuf },
}

impl Tests {
    pub async fn run(self, judge: &Judge) -> Result<Exit> {
        match self {
            Self::List { problem } => {
                let mut rows =
                    vec![["name", "points", "revision", "cases", "bytes", "source"].map(String::from).to_vec()];
                for test in judge.listing(&Console, &problem, Language::English).await?.tests {
                    let cases = test.cases.map_or("-".into(), |cases| cases.to_string());
                    rows.push(vec![
                        test.name,
                        test.points.to_string(),
                        test.revision.to_string(),
                        cases,
                        test.input_size.to_string(),
                        test.source,
                    ]);
                }
                print_table(&rows)
            }
            Self::Dump { problem, dir } => {
                let tests = judge.listing(&Console, &problem, Language::English).await?.tests;
                for test in &tests {
                    let (input, expected) = judge.data_of(test).await?;
                    write_file(&dir.join(format!("{}.in", test.name)), &input)?;
                    write_file(&dir.join(format!("{}.ans", test.name)), &expected)?;
                }
                note(format!("wrote {} tests to {}", tests.len(), dir.display()));
                Ok(Exit::Yes)
            }
        }
    }
}
