//! The command line. Results go to standard output, all else to standard error.

mod client;
mod contest;
#[cfg(windows)]
mod double_click;
mod files;
mod generate;
mod grade;
mod group;
mod https;
mod new;
mod packages;
mod problem;
mod process;
mod program;
mod roster;
mod serve;
mod solve;
mod space;
mod stored;
mod strength;
mod stress;
mod target;
mod upkeep;
mod user;
mod verify;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use files::{note, print};

use crate::app::runtime::sandbox::LazySandbox;
use crate::app::{App, site};
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::language::Language;
use crate::sandbox::Trust;

const USUAL_DATABASE: &str = "outjudge.db";

/// An output-only online judge.
#[derive(Parser)]
#[command(
    name = "outjudge",
    version,
    after_help = "Exit status: 0 yes or done; 1 no (wrong, rejected, invalid, weak); 2 could not do it."
)]
struct Cli {
    #[command(flatten)]
    installation: Installation,
    #[command(subcommand)]
    command: Command,
}

/// What every command may be told about the judge that it works on.
#[derive(Clone, clap::Args)]
struct Installation {
    /// The SQLite file that holds everything
    #[arg(long, global = true, env = "OUTJUDGE_DB", default_value = USUAL_DATABASE, value_name = "PATH")]
    db: PathBuf,
    /// Run problems' programs without the sandbox, with all your rights
    #[arg(long, global = true)]
    trust_programs: bool,
}

impl Installation {
    fn trust(&self) -> Trust {
        if self.trust_programs { Trust::Trusted } else { Trust::Confined }
    }

    fn sandbox(&self) -> LazySandbox {
        LazySandbox::new(self.trust(), &self.db)
    }
}

#[derive(Subcommand)]
enum Command {
    /// Run the site, creating and seeding the database if need be
    Serve(serve::Serve),
    /// Log in to a judge, for `submit`
    Login(client::Login),
    /// Run your program on a problem's inputs from that judge, and upload its answers
    Submit(client::Submit),
    /// Revoke and forget the token that `login` kept
    Logout,
    /// Print the reference output for an input
    Solve(solve::OneInput),
    /// Print a generated input
    Gen(generate::Generate),
    /// Check that an input is exactly in the statement's format
    Validate(solve::OneInput),
    /// Grade an answer file against the reference, and explain what is wrong
    Grade(grade::Grade),
    /// Compare two files as the ICPC default output validator does
    Compare(grade::Compare),
    /// Show which known mistakes the inputs expose
    Strength(strength::Check),
    /// Look for an input on which a local program fails, and shrink it
    Stress(stress::Stress),
    /// A problem's stored tests
    #[command(subcommand)]
    Tests(stored::Tests),
    /// Draw generated tests anew, and rewrite the built-in statements
    Reseed(stored::Reseed),
    /// Grade a problem's stored uploads again
    Rejudge(stored::Rejudge),
    /// Write a small, complete problem folder to edit
    New(new::New),
    /// Build a problem's programs and try them, storing nothing
    Verify(verify::Verify),
    /// Add or update problems: problem folders, ICPC, Code Jam, Terry and Polygon packages, or plain inputs and answers
    Import(packages::Import),
    /// Hide, show or delete a stored problem
    #[command(subcommand)]
    Problem(problem::Problem),
    /// Write a problem as a legacy ICPC problem package
    Export(packages::Export),
    /// Accounts
    #[command(subcommand)]
    User(user::User),
    /// Classes, schools or regions, with their teachers and marks
    #[command(subcommand)]
    Group(group::Group),
    /// Show or set the site's switches
    Settings(user::Switches),
    /// Timed rounds and homework
    #[command(subcommand)]
    Contest(contest::Contest),
    /// Write a consistent copy of the database, even while serving
    Backup { file: PathBuf },
    /// Check a backup and put it in the database's place; without a file, list those that the server has kept
    Restore { file: Option<PathBuf> },
    /// Check the database and every stored digest
    Check,
    /// Show whose uploads take up the disk, free that space, or set each account's budget
    Space(space::Space),
    /// Give the space of what was deleted back to the disk; uploads wait meanwhile
    Compact {
        /// Also delete the earlier revisions of tests that no upload or contest uses; they cannot be rolled back to
        #[arg(long)]
        old_revisions: bool,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

impl Command {
    /// Whether it works on what is stored. Only the commands that can begin a site create a database.
    fn needs_database(&self, installation: &Installation) -> bool {
        match self {
            Self::User(user::User::Add { .. } | user::User::Import(_))
            | Self::Group(group::Group::Add { .. })
            | Self::Contest(contest::Contest::Apply { .. }) => false,
            Self::User(_)
            | Self::Group(_)
            | Self::Contest(_)
            | Self::Problem(_)
            | Self::Rejudge(_)
            | Self::Space(_)
            | Self::Backup { .. }
            | Self::Check
            | Self::Compact { .. } => true,
            // These also work on the built-in problems of a new site, unless its name was typed and may be a typo.
            Self::Tests(_) | Self::Export(_) | Self::Settings(_) => installation.db != Path::new(USUAL_DATABASE),
            _ => false,
        }
    }
}

/// How a command that did its work ends.
enum Exit {
    Yes,
    No,
}

impl Exit {
    fn yes_if(is_yes: bool) -> Result<Self> {
        Ok(if is_yes { Self::Yes } else { Self::No })
    }

    /// For a command that passes judgement on data: invalid data is its "no", not its failure.
    fn no_if_invalid(error: Error) -> Result<Self> {
        if error.kind != Kind::Invalid {
            return Err(error);
        }
        note(format!("refused: {error}"));
        Ok(Self::No)
    }
}

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    #[cfg(windows)]
    if double_click::has_happened() {
        return double_click::serve();
    }
    match dispatch(Cli::parse()) {
        Ok(Exit::Yes) => ExitCode::SUCCESS,
        Ok(Exit::No) => ExitCode::from(1),
        Err(error) => {
            note(format!("error: {error}"));
            ExitCode::from(2)
        }
    }
}

fn dispatch(Cli { installation, command }: Cli) -> Result<Exit> {
    if command.needs_database(&installation) {
        upkeep::require_database(&installation.db)?;
    }
    match command {
        Command::Serve(serve) => block_on(serve.run(&installation, |_| {})),
        Command::Login(login) => block_on(login.run()),
        Command::Submit(submit) => block_on(submit.run()),
        Command::Logout => block_on(client::log_out()),
        Command::Solve(input) => input.solve(&installation),
        Command::Gen(generate) => generate.run(&installation),
        Command::Validate(input) => input.validate(&installation),
        Command::Grade(grade) => grade.run(&installation),
        Command::Compare(compare) => compare.run(),
        Command::Strength(check) => check.run(&installation),
        Command::Stress(stress) => stress.run(&installation),
        Command::Tests(tests) => with_app(&installation, async |app| tests.run(app).await),
        Command::Reseed(reseed) => block_on(reseed.run(&installation)),
        Command::Rejudge(rejudge) => with_app(&installation, async |app| rejudge.run(app).await),
        Command::New(new) => block_on(async { new.run() }),
        Command::Verify(verify) => verify.run(&installation),
        Command::Problem(problem) => with_app(&installation, async |app| problem.run(app).await),
        Command::Import(import) => with_app(&installation, async |app| import.run(app).await),
        Command::Export(export) => with_app(&installation, async |app| export.run(app).await),
        Command::User(user) => with_app(&installation, async |app| user.run(app).await),
        Command::Group(group) => with_app(&installation, async |app| group.run(app).await),
        Command::Settings(switches) => with_app(&installation, async |app| switches.run(app).await),
        Command::Contest(contest) => with_app(&installation, async |app| contest.run(app).await),
        Command::Space(space) => with_app(&installation, async |app| space.run(app).await),
        Command::Backup { file } => block_on(upkeep::back_up(&installation.db, &file)),
        Command::Restore { file } => block_on(upkeep::restore(&installation.db, file.as_deref())),
        Command::Check => block_on(upkeep::check(&installation.db)),
        Command::Compact { old_revisions } => {
            with_app(&installation, async |app| upkeep::compact(app, &installation.db, old_revisions).await)
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "outjudge", &mut script);
            print(script)
        }
    }
}

fn language(tag: &str) -> Result<Language, &'static str> {
    Language::from_tag(tag).ok_or("choose en, zh-Hant or zh-Hans")
}

/// Only commands that need a runtime start one, so the others start in a millisecond.
fn block_on<T>(command: impl Future<Output = Result<T>>) -> Result<T> {
    // Every reply from the database's threads comes by the global queue, and all writes wait on one.
    let runtime = tokio::runtime::Builder::new_multi_thread().enable_all().global_queue_interval(2).build()?;
    let exit = runtime.block_on(async {
        process::survive_size_limits();
        command.await
    });
    runtime.shutdown_background();
    exit
}

fn with_app<T>(installation: &Installation, command: impl AsyncFnOnce(&App) -> Result<T>) -> Result<T> {
    block_on(using_app(installation, command))
}

async fn using_app<T>(installation: &Installation, command: impl AsyncFnOnce(&App) -> Result<T>) -> Result<T> {
    let db = &installation.db;
    let is_new = !db.exists();
    let app = site::open(db, installation.trust()).await?;
    if is_new {
        note(format!("created a new database, {}; name another with --db", std::path::absolute(db)?.display()));
    }
    let outcome = command(&app).await;
    app.close().await;
    outcome
}
