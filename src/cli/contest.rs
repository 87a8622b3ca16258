//! The `contest` command, which sets a contest up and directs it.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::Exit;
use super::files::{Input, note, print, print_lines, print_table};
use super::stored::DRY_RUN;
use crate::app::access::Actor::Console;
use crate::app::directing::repair_changes::{Request, TestFix};
use crate::app::directing::repairs::{self, Move, Step};
use crate::app::directing::rulings::{Announcement, Effect, Ruling};
use crate::app::directing::sources;
use crate::app::directing::{apply, archive, removal, room};
use crate::app::rounds::{scoreboard, view};
use crate::app::zips::ZipStream;
use crate::app::{App, zips};
use crate::contest::ContestFile;
use crate::contest::file::with_key;
use crate::exports;
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::RepairId;
use crate::foundation::message::Message;
use crate::foundation::time::parse_change;

#[derive(clap::Subcommand)]
pub enum Contest {
    /// Create or update a contest from a TOML file
    Apply { file: Input },
    /// Let these accounts take part
    Enroll {
        slug: String,
        #[arg(value_name = "LOGIN", required_unless_present = "all")]
        logins: Vec<String>,
        /// Every contestant who has an account
        #[arg(long, conflicts_with = "logins")]
        all: bool,
    },
    /// Take these accounts out again; their uploads are kept
    Unenroll {
        slug: String,
        #[arg(value_name = "LOGIN", required = true)]
        logins: Vec<String>,
    },
    /// Make or change a team, and enroll its members
    Team {
        slug: String,
        name: String,
        /// All of its members; with none, a team that has not played is dissolved
        #[arg(value_name = "LOGIN")]
        logins: Vec<String>,
    },
    /// Delete a contest or homework for good
    Delete {
        slug: String,
        /// Even if it has uploads or marks, which are deleted with it
        #[arg(long)]
        with_uploads: bool,
    },
    /// Give extra time, open attempts included
    Extend {
        slug: String,
        /// Such as 10m or "1h 30m"; -10m takes extra time back
        #[arg(value_parser = parse_change, allow_hyphen_values = true)]
        time: i64,
        /// [default: everyone]
        login: Option<String>,
        /// To each of this group's pupils
        #[arg(long, conflicts_with = "login")]
        group: Option<String>,
    },
    /// Show a message on the contest's open pages
    Announce {
        slug: String,
        text: String,
        /// In a round with a window, also show it to those who have not started
        #[arg(long)]
        to_waiting: bool,
        /// Only to this group's pupils
        #[arg(long)]
        group: Option<String>,
    },
    /// Take a test out of a round that has begun, so that it counts for nobody
    Void {
        slug: String,
        problem: String,
        test: String,
        #[command(flatten)]
        options: RepairOptions,
    },
    /// List a round's repairs, each with its number
    Repairs { slug: String },
    /// Take a repair back
    Undo {
        slug: String,
        /// Its number in `contest repairs`
        repair: RepairId,
        #[command(flatten)]
        options: RepairOptions,
    },
    /// Show what the scoreboard's freeze has hidden
    Unfreeze { slug: String },
    /// End a contest that the server was not there to end, which opens its answers
    Close { slug: String },
    /// Write one zip with the rules, statements, inputs, uploads, questions and log
    Archive { slug: String, file: PathBuf },
    /// Write one zip with each entrant's latest source for each problem, as PROBLEM/LOGIN.EXT
    Sources { slug: String, file: PathBuf },
    /// Print the true standings as CSV
    Results {
        slug: String,
        /// Only this group's pupils, with their ranks within it
        #[arg(long)]
        group: Option<String>,
    },
}

#[derive(clap::Args)]
pub struct RepairOptions {
    /// For the contestants and the audit log
    #[arg(long, value_name = "TEXT")]
    reason: Option<String>,
    /// Print whose rank would change, and change nothing
    #[arg(long)]
    dry_run: bool,
}

impl Contest {
    pub async fn run(self, app: &App) -> Result<Exit> {
        let (slug, ruling) = match self {
            Self::Apply { file } => return apply(app, &file).await,
            Self::Results { slug, group } => {
                let standings = scoreboard::true_standings(app, &Console, &slug).await?;
                return print(exports::results_csv(&standings, group.as_deref())?);
            }
            Self::Delete { slug, with_uploads } => {
                return print_lines([removal::delete(app, &Console, &slug, with_uploads).await?.to_string()]);
            }
            Self::Void { slug, problem, test, options } => {
                return repair(app, &slug, Step::Make(Request::Test { problem, test, fix: TestFix::Void }), options)
                    .await;
            }
            Self::Undo { slug, repair: id, options } => return repair(app, &slug, Step::Undo(id), options).await,
            Self::Archive { slug, file } => return archive(app, &slug, &file).await,
            Self::Sources { slug, file } => {
                return write_zip(app, sources::zip(app, &Console, &slug).await?, &file).await;
            }
            Self::Repairs { slug } => return list_repairs(app, &slug).await,
            Self::Unenroll { slug, logins } => (slug, Ruling::Unenroll(logins)),
            Self::Team { slug, name, logins } => (slug, Ruling::Team { name, logins }),
            Self::Enroll { slug, all: true, .. } => (slug, Ruling::EnrollAll),
            Self::Enroll { slug, logins, .. } => (slug, Ruling::Enroll(logins)),
            Self::Extend { slug, time, group: Some(group), .. } => {
                (slug, Ruling::ExtendGroup { milliseconds: time, group })
            }
            Self::Extend { slug, time, login, .. } => (slug, Ruling::Extend { milliseconds: time, login }),
            Self::Announce { slug, text, to_waiting, group } => {
                (slug, Ruling::Announce(Announcement { text, group, replaces: None, is_for_waiting: to_waiting }))
            }
            Self::Unfreeze { slug } => (slug, Ruling::Unfreeze),
            Self::Close { slug } => (slug, Ruling::Close),
        };
        let ruled = room::rule(app, &Console, &slug, ruling).await?;
        if let Effect::Extended { windows: Some(windows), .. } = &ruled.effect {
            note(windows.message());
        }
        print_lines([ruled.summary().to_string()])
    }
}

async fn apply(app: &App, file: &Input) -> Result<Exit> {
    let contest = ContestFile::parse(&file.read()?).map_err(|error| error.at(file))?;
    let in_file = |error: Error| error.map_each(&|one| with_key(one).at(file));
    let applied = apply::apply(app, &Console, &contest).await.map_err(in_file)?;
    let summary = applied.summary();
    for warning in applied.warnings {
        note(format!("warning: {}", Message::from(warning)));
    }
    print_lines([summary.to_string()])
}

async fn repair(app: &App, slug: &str, step: Step, options: RepairOptions) -> Result<Exit> {
    let view = view::open(app, &Console, slug).await?;
    let reason = options.reason.unwrap_or_default();
    let preview = repairs::preview(app, &Console, &view, &step, &reason).await?;
    if options.dry_run {
        note(DRY_RUN);
    } else {
        repairs::repair(app, &Console, &view, &step, &reason).await?;
    }
    let moves = preview.moves.iter().map(Move::message);
    print_lines([preview.summary.clone(), preview.counts()].into_iter().chain(moves))
}

async fn list_repairs(app: &App, slug: &str) -> Result<Exit> {
    let view = view::open(app, &Console, slug).await?;
    let mut rows = vec![["number", "at", "state", "login", "change", "reason"].map(String::from).to_vec()];
    for repair in repairs::history(app, &Console, &view).await? {
        rows.push(vec![
            repair.id.to_string(),
            repair.at.to_string(),
            if repair.undone_at.is_some() { "undone" } else { "stands" }.to_owned(),
            repair.login.unwrap_or_else(|| "-".to_owned()),
            repair.change.summary().to_string(),
            repair.reason,
        ]);
    }
    print_table(&rows)
}

async fn archive(app: &App, slug: &str, path: &Path) -> Result<Exit> {
    let standings = scoreboard::true_standings(app, &Console, slug).await?;
    write_zip(app, archive::zip(app, &Console, slug, exports::results_csv(&standings, None)?).await?, path).await
}

/// It is written beside its place and then moved, so that a failure leaves nothing half made.
async fn write_zip(app: &App, mut zip: ZipStream, path: &Path) -> Result<Exit> {
    let cannot_write = |error: std::io::Error| Error::from(error).at(format!("cannot write {}", path.display()));
    let place = std::path::absolute(path)?;
    let mut file = tempfile::NamedTempFile::new_in(place.parent().unwrap_or(&place)).map_err(cannot_write)?;
    while let Some(piece) = zips::next_piece(app, &mut zip).await? {
        for bytes in piece {
            file.write_all(&bytes?).map_err(cannot_write)?;
        }
    }
    file.persist_noclobber(path).map_err(|failure| cannot_write(failure.error))?;
    note(format!("wrote {}", path.display()));
    Ok(Exit::Yes)
}
