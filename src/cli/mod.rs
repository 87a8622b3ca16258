//! The command line. Results go to standard output, all else to standard error.

mod contest;
mod files;
mod generate;
mod grade;
mod serve;
mod stored;
mod user;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::foundation::error::Result;
use crate::foundation::text;
use crate::judge::Judge;
use crate::problems;
use files::{Input, note, print};

/// An output-only online judge.
#[derive(Parser)]
#[command(
    name = "outjudge",
    version,
    after_help = "Exit status: 0 yes or done; 1 no (wrong, rejected, invalid, weak); 2 could not do it."
)]
struct Cli {
    /// The SQLite file that holds everything
    #[arg(long, global = true, env = "OUTJUDGE_DB", default_value = "outjudge.db", value_name = "PATH")]
    db: PathBuf,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run the site, creating and seeding the database if need be
    Serve(serve::Serve),
    /// Rewrite the built-in statements and tests
    Reseed(stored::Reseed),
    /// Print the reference output for an input
    Solve {
        problem: String,
        /// A file, or - for standard input
        #[arg(default_value = "-")]
        input: Input,
    },
    /// Print a generated input
    Gen(generate::Generate),
    /// Check that an input is exactly in the statement's format
    Validate {
        problem: String,
        /// A file, or - for standard input
        #[arg(default_value = "-")]
        input: Input,
    },
    /// Grade an answer file against the reference, and explain what is wrong
    Grade(grade::Grade),
    /// A problem's stored tests
    #[command(subcommand)]
    Tests(stored::Tests),
    /// Accounts
    #[command(subcommand)]
    User(user::User),
    /// Show or set the site's switches
    Settings(user::Switches),
    /// Timed rounds
    #[command(subcommand)]
    Contest(contest::Contest),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// How a command that did its work ends.
enum Exit {
    Yes,
    No,
}

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    match dispatch(Cli::parse()) {
        Ok(Exit::Yes) => ExitCode::SUCCESS,
        Ok(Exit::No) => ExitCode::from(1),
        Err(error) => {
            note(format!("error: {error}"));
            ExitCode::from(2)
        }
    }
}

fn dispatch(Cli { db, command }: Cli) -> Result<Exit> {
    match command {
        Command::Serve(serve) => block_on(serve.run(&db)),
        Command::Reseed(reseed) => block_on(reseed.run(&db)),
        Command::Tests(tests) => with_judge(&db, async |judge| tests.run(judge).await),
        Command::User(user) => with_judge(&db, async |judge| user.run(judge).await),
        Command::Settings(switches) => with_judge(&db, async |judge| switches.run(judge).await),
        Command::Contest(contest) => with_judge(&db, async |judge| contest.run(judge).await),
        Command::Gen(generate) => generate.run(),
        Command::Grade(grade) => grade.run(),
        Command::Solve { problem, input } => {
            let output = problems::find(&problem)?.output(&text::decode_plain(&input.read()?));
            print(output.map_err(|error| error.at(&input))?)
        }
        Command::Validate { problem, input } => match problems::validate(problems::find(&problem)?, &input.read()?) {
            Ok(cases) => print(format!("valid: {cases} {}\n", if cases == 1 { "case" } else { "cases" })),
            Err(error) => {
                note(format!("invalid: {}", error.at(&input)));
                Ok(Exit::No)
            }
        },
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "outjudge", &mut script);
            print(script)
        }
    }
}

/// Only commands that need a runtime start one, so the others start in a millisecond.
fn block_on(command: impl Future<Output = Result<Exit>>) -> Result<Exit> {
    let runtime = tokio::runtime::Runtime::new()?;
    let exit = runtime.block_on(command);
    runtime.shutdown_background();
    exit
}

fn with_judge(db: &Path, command: impl AsyncFnOnce(&Judge) -> Result<Exit>) -> Result<Exit> {
    block_on(async {
        let is_new = !db.exists();
        let judge = Judge::open(db).await?;
        if is_new {
            note(format!("created a new database, {}", db.display()));
        }
        let exit = command(&judge).await;
        judge.close().await;
        exit
    })
}
