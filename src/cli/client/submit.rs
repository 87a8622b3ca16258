//! `submit`, which runs a contestant's program on each input and uploads what it prints.

use std::ffi::OsString;
use std::path::PathBuf;

use super::account::Account;
use super::connection::Connection;
use super::replies::{Problem, Report, Test};
use super::source::{self, Source};
use super::venue::{Task, Venue};
use crate::cli::files::{note, print_lines, spinner, write_file};
use crate::cli::program::{self, Limits};
use crate::cli::serve::LARGEST_UPLOAD_LIMIT;
use crate::cli::{Exit, language};
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::foundation::text;
use crate::foundation::time::{duration_text, parse_duration};
use crate::grading::Verdict;
use crate::grading::stress::Ending;

#[derive(clap::Args)]
#[command(after_help = "The judge is that of `outjudge login`, or OUTJUDGE_URL with OUTJUDGE_TOKEN.\n\
                        Exit status: 0 if all is accepted, 1 if not, 2 if it could not be tried.")]
pub struct Submit {
    /// The problem's slug, as in its page's address
    problem: String,
    /// The contest or homework that this is for [default: practice]
    #[arg(long, value_name = "SLUG")]
    contest: Option<String>,
    /// Only this test, even if it is solved; may be repeated
    #[arg(long = "test", value_name = "NAME")]
    tests: Vec<String>,
    /// The source to send [default: where the contest asks for it, the file that the command names]
    #[arg(long, value_name = "FILE", requires = "contest")]
    source: Option<PathBuf>,
    /// Where inputs and outputs are kept [default: outjudge-PROBLEM, or outjudge-CONTEST-PROBLEM]
    #[arg(long, value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Do not try the samples first
    #[arg(long)]
    skip_samples: bool,
    /// For each run of the program
    #[arg(long, default_value = "1h", value_name = "TIME", value_parser = parse_duration)]
    time_limit: i64,
    /// Of verdicts and hints: en, zh-Hant or zh-Hans
    #[arg(long, default_value = "en", value_parser = language)]
    lang: Language,
    /// The program and its arguments. It reads standard input and writes standard output
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

/// Tests whose answers go up together: one alone, or all that share a verdict.
type Sending<'a> = Vec<&'a Test>;

#[derive(PartialEq)]
enum Outcome {
    Accepted,
    NotAccepted,
    /// The program failed while a timer runs, so taking more inputs would waste them too.
    MustStop,
}

/// One run of the command, with all that it needs at hand.
struct Run<'a> {
    options: &'a Submit,
    venue: &'a Venue,
    source: Option<Source>,
    folder: PathBuf,
}

impl Submit {
    pub async fn run(self) -> Result<Exit> {
        let account = Account::current()?;
        let log_in = format!("Run: outjudge login {}", account.url);
        match program::until_interrupted(self.submit_as(account)).await {
            Err(error) if error.kind == Kind::NotLoggedIn => Err(Error::invalid(format!("{error}\n{log_in}"))),
            done => done,
        }
    }

    async fn submit_as(&self, account: Account) -> Result<Exit> {
        let judge = Connection::new(account, self.lang)?;
        let venue = Venue::open(judge, self.contest.as_deref(), &self.problem).await?;
        let sendings = self.sendings(&venue.problem)?;
        self.check_venue(&venue, &sendings)?;
        let run = Run { options: self, venue: &venue, source: self.source(&venue.problem)?, folder: self.folder()? };

        let is_tried = |test: &&Test| test.is_sample && (!self.skip_samples || self.tests.contains(&test.name));
        for sample in venue.problem.tests.iter().filter(is_tried) {
            if run.send(&[sample], "").await? != Outcome::Accepted {
                note("Stopped at the sample, so no attempt is lost. To go on all the same, add --skip-samples.");
                return Ok(Exit::No);
            }
        }
        let mut accepted = 0;
        for (index, sending) in sendings.iter().enumerate() {
            match run.send(sending, &format!("[{}/{}] ", index + 1, sendings.len())).await? {
                Outcome::Accepted => accepted += 1,
                Outcome::NotAccepted => {}
                Outcome::MustStop => break,
            }
        }
        if sendings.is_empty() {
            note("Nothing else is left to send. To send a solved test again, name it with --test.");
        } else {
            note(format!("{accepted} of {} accepted. The files are in {}", sendings.len(), run.folder.display()));
        }
        Exit::yes_if(accepted == sendings.len())
    }

    /// All that is to be sent after the samples.
    fn sendings<'a>(&self, problem: &'a Problem) -> Result<Vec<Sending<'a>>> {
        let names = || problem.tests.iter().map(|test| &test.name);
        if let Some(unknown) = self.tests.iter().find(|&asked| !names().any(|name| name == asked)) {
            return Err(Error::not_found(msg!(
                "unknown-test",
                name = text::quote(unknown),
                known = text::list(names())
            )));
        }
        let is_wanted = |test: &Test| {
            if self.tests.is_empty() { !problem.solved.contains(&test.name) } else { self.tests.contains(&test.name) }
        };
        let scored = problem.tests.iter().filter(|test| !test.is_sample);
        let (joined, single): (Sending<'a>, Sending<'a>) = scored.partition(|test| test.is_joined);
        let sendings = single.into_iter().map(|test| vec![test]).chain([joined]);
        Ok(sendings.filter(|tests| tests.iter().copied().any(is_wanted)).collect())
    }

    /// Says so if these answers would not count where the sender most likely wants them to.
    fn check_venue(&self, venue: &Venue, sendings: &[Sending<'_>]) -> Result<()> {
        if venue.time_left() == Some(0) {
            return Err(Error::forbidden("your time in this contest is over. Leave out --contest to practise"));
        }
        if let Some(until) = venue.problem.closed_until.filter(|_| !sendings.is_empty()) {
            let advice = format!("a contest has this problem until {until}. If you are in it, add --contest SLUG");
            return Err(Error::forbidden(advice));
        }
        for homework in &venue.problem.homework {
            note(format!("This is practice, and earns no marks. To hand it in, add --contest {homework}"));
        }
        if venue.judge.account.token.is_none() {
            note("You are not logged in, so this counts for nobody.");
        }
        Ok(())
    }

    fn source(&self, problem: &Problem) -> Result<Option<Source>> {
        let path = match &self.source {
            Some(path) => path.clone(),
            None if problem.requires_source => source::find(&self.command)?,
            None => return Ok(None),
        };
        let source = Source::read(&path)?;
        note(format!("sending {} as the source", path.display()));
        Ok(Some(source))
    }

    /// It is made now, since a failure to write there must show before any timer starts.
    fn folder(&self) -> Result<PathBuf> {
        let words: Vec<_> = ["outjudge"].into_iter().chain(self.contest.as_deref()).chain([&*self.problem]).collect();
        let folder = self.folder.clone().unwrap_or_else(|| file_stem(&words.join("-")).into());
        let tried = std::fs::create_dir_all(&folder).and_then(|()| tempfile::tempfile_in(&folder));
        tried.map_err(|cause| Error::from(cause).at(format!("cannot write in {}", folder.display())))?;
        Ok(folder)
    }
}

impl Run<'_> {
    /// What the judge refuses for one test, as when its tries are spent, need not stop the others.
    async fn send(&self, tests: &[&Test], place: &str) -> Result<Outcome> {
        let label = format!("{place}{}", text::list(tests.iter().map(|test| &test.name)));
        match self.take_run_and_upload(tests, &label).await {
            Err(refusal) if refusal.kind == Kind::Invalid => {
                print_lines([format!("{label}: {refusal}")])?;
                Ok(Outcome::NotAccepted)
            }
            outcome => outcome,
        }
    }

    async fn take_run_and_upload(&self, tests: &[&Test], label: &str) -> Result<Outcome> {
        let mut tasks = Vec::new();
        for test in tests {
            tasks.push(self.venue.take(test).await?);
        }
        let mut answers = Vec::new();
        for task in &tasks {
            match self.solve(task, label).await? {
                Ending::Printed(output) => answers.push((task, output)),
                failure => return self.show_failure(task, &failure, label),
            }
        }
        let source = self.source.as_ref().filter(|_| !tests[0].is_sample);
        let report = self.venue.upload(&answers, source).await?;
        self.show(&report, label)?;
        Ok(if report.verdict == Some(Verdict::Accepted) { Outcome::Accepted } else { Outcome::NotAccepted })
    }

    async fn solve(&self, task: &Task, label: &str) -> Result<Ending> {
        let input = self.venue.input(task).await?;
        write_file(&self.file(task, "in"), &input)?;
        // The output of an earlier input must not pass for this one's.
        write_file(&self.file(task, "out"), b"")?;
        let timer = self.timer(task).map(|left| format!(", with {left} on its timer")).unwrap_or_default();
        let _spinner = spinner(format!("{label}: running{timer}"));
        let ending = program::run(&self.options.command, &input, self.limits()).await?;
        if let Ending::Printed(output) = &ending {
            write_file(&self.file(task, "out"), output)?;
        }
        Ok(ending)
    }

    fn show(&self, report: &Report, label: &str) -> Result<Exit> {
        let verdict = report.verdict.unwrap_or(Verdict::Withheld);
        let mut heading = format!("{label}: {}", verdict.title().say(self.options.lang));
        if let Some(points) = report.points.filter(|&points| points != 0.0) {
            heading += &format!(", {}", msg!("point-count", points = points).say(self.options.lang));
        }
        if let Some(left) = self.venue.time_left() {
            heading += &format!(" ({} left)", in_seconds(left));
        }
        let mut details = Vec::new();
        if verdict != Verdict::Accepted {
            details.push(report.message.clone());
            details.extend(report.diagnosis.iter().map(|diagnosis| format!("Hint: {}", diagnosis.hint)));
            details.extend(report.patterns.iter().map(|pattern| format!("- {pattern}")));
            details.push(self.venue.judge.account.url.join(&report.url)?);
        }
        print_lines([heading].into_iter().chain(details.iter().flat_map(|detail| detail.lines()).map(indented)))
    }

    fn show_failure(&self, task: &Task, failure: &Ending, label: &str) -> Result<Outcome> {
        let mut details = self.limits().describe(failure);
        details += &format!("\nThe input is {}", self.file(task, "in").display());
        let timer = self.timer(task);
        if let Some(left) = &timer {
            details += &format!("\nIts timer has {left} left. Run this command again to answer the same input.");
        }
        print_lines([format!("{label}: not sent")].into_iter().chain(details.lines().map(indented)))?;
        Ok(if timer.is_some() { Outcome::MustStop } else { Outcome::NotAccepted })
    }

    fn timer(&self, task: &Task) -> Option<String> {
        self.venue.time_until(task.timer_ends_at?).map(in_seconds)
    }

    fn limits(&self) -> Limits {
        Limits { time_limit: self.options.time_limit, max_output: LARGEST_UPLOAD_LIMIT.as_u64() }
    }

    fn file(&self, task: &Task, ending: &str) -> PathBuf {
        self.folder.join(format!("{}.{ending}", file_stem(&task.test)))
    }
}

/// A name from the judge must not lead out of the folder.
fn file_stem(name: &str) -> String {
    name.replace(|letter: char| !letter.is_alphanumeric() && !"-_.".contains(letter), "_")
}

fn in_seconds(milliseconds: i64) -> String {
    duration_text(milliseconds / 1000 * 1000)
}

fn indented(line: &str) -> String {
    format!("    {line}")
}
