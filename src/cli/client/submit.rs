//! `submit`, which runs a contestant's program on each input and uploads what it prints.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::account::Account;
use super::connection::Connection;
use super::replies::{Me, Problem, Test};
use super::run::{Outcome, Run, file_stem};
use super::source::{self, Source};
use super::venue::Venue;
use crate::cli::files::note;
use crate::cli::program::{self, Limits};
use crate::cli::serve::LARGEST_UPLOAD_LIMIT;
use crate::cli::{Exit, language};
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::foundation::text;
use crate::foundation::time::parse_duration;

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
    #[arg(long, value_name = "FILE")]
    source: Option<PathBuf>,
    /// Where inputs and outputs are kept [default: outjudge-PROBLEM, or outjudge-CONTEST-PROBLEM]
    #[arg(long, value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Do not try the samples first
    #[arg(long)]
    skip_samples: bool,
    /// In a contest, send even if the program prints what it did last time
    #[arg(long)]
    again: bool,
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
type HandIn<'a> = Vec<&'a Test>;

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
        // On a shared computer the token may be that of whoever sat here before.
        if judge.account.token.is_some() {
            let Me { login } = judge.get("/api/v1/me").await?;
            note(format!("Sending as {login} to {}. If that is not you, run: outjudge login {0}", judge.account.url));
        }
        let venue = Venue::open(judge, self.contest.as_deref(), &self.problem).await?;
        let hand_ins = self.hand_ins(&venue.problem)?;
        self.check_venue(&venue, &hand_ins)?;
        let run = Run {
            venue: &venue,
            command: self.command()?,
            limits: Limits { time_limit: self.time_limit, max_output: LARGEST_UPLOAD_LIMIT.as_u64() },
            language: self.lang,
            source: self.source(&venue.problem)?,
            folder: self.folder()?,
            spares_tries: self.contest.is_some() && !self.again,
        };

        let is_tried = |test: &&Test| test.is_sample && (!self.skip_samples || self.tests.contains(&test.name));
        for sample in venue.problem.tests.iter().filter(is_tried) {
            if run.send(&[sample], "").await? != Outcome::Accepted {
                note("Stopped at the sample, so no attempt is lost. To go on all the same, add --skip-samples.");
                return Ok(Exit::No);
            }
        }
        let mut accepted = 0;
        let mut withheld = 0;
        for (index, hand_in) in hand_ins.iter().enumerate() {
            match run.send(hand_in, &format!("[{}/{}] ", index + 1, hand_ins.len())).await? {
                Outcome::Accepted => accepted += 1,
                Outcome::Withheld => withheld += 1,
                Outcome::NotAccepted => {}
                Outcome::MustStop => break,
            }
        }
        let is_held_back = |test: &&Test| self.tests.is_empty() && awaits_verdict(test);
        let held_back = text::list(venue.problem.tests.iter().filter(is_held_back).map(|test| &test.name));
        if !held_back.is_empty() {
            note(format!("Sent before, with the verdict still to come: {held_back}"));
        }
        if hand_ins.is_empty() {
            note("Nothing else is left to send. To send a test again, name it with --test.");
        } else if withheld > 0 {
            note(format!(
                "{withheld} sent, with the verdicts to come later. The files are in {}",
                run.folder.display()
            ));
        } else {
            note(format!("{accepted} of {} accepted. The files are in {}", hand_ins.len(), run.folder.display()));
        }
        if accepted == hand_ins.len() && venue.problem.tests.iter().any(|test| test.is_locked) {
            note("This problem has a further part. Read it on the problem's page, and then submit again.");
        }
        Exit::yes_if(accepted == hand_ins.len() && held_back.is_empty())
    }

    /// All that is to be sent after the samples.
    fn hand_ins<'a>(&self, problem: &'a Problem) -> Result<Vec<HandIn<'a>>> {
        let names = || problem.tests.iter().map(|test| &test.name);
        if let Some(unknown) = self.tests.iter().find(|&asked| !problem.tests.iter().any(|test| test.is_called(asked)))
        {
            return Err(Error::not_found(msg!(
                "unknown-test",
                name = text::quote(unknown),
                known = text::list(names())
            )));
        }
        if let Some(locked) =
            problem.tests.iter().find(|test| test.is_locked && self.tests.iter().any(|asked| test.is_called(asked)))
        {
            return Err(Error::forbidden(format!("{} is locked until the part before it is solved", locked.name)));
        }
        let is_wanted = |test: &Test| self.wants(test, problem) && test.closed_until.is_none() && !test.is_locked;
        let scored = problem.tests.iter().filter(|test| !test.is_sample);
        let mut hand_ins = Vec::<HandIn<'a>>::new();
        for test in scored {
            let is_joined = |tests: &&mut HandIn<'a>| test.joined_as.is_some() && tests[0].joined_as == test.joined_as;
            match hand_ins.iter_mut().find(is_joined) {
                Some(tests) => tests.push(test),
                None => hand_ins.push(vec![test]),
            }
        }
        hand_ins.retain(|tests| tests.iter().copied().any(is_wanted));
        // A timer that runs must not wait for other tests, and nor must they for a cooldown.
        hand_ins.sort_by_key(|tests| (!tests[0].is_open, tests[0].waits_until));
        Ok(hand_ins)
    }

    fn wants(&self, test: &Test, problem: &Problem) -> bool {
        let is_done = problem.solved.contains(&test.name) || awaits_verdict(test);
        if self.tests.is_empty() { !is_done } else { self.tests.iter().any(|asked| test.is_called(asked)) }
    }

    /// A mistyped name must show before any timer starts.
    fn command(&self) -> Result<&[OsString]> {
        let program = &self.command[0];
        let advice = format!("cannot run {0}: no such program. One in this folder is written ./{0}", program.display());
        let is_bare = Path::new(program).parent() == Some(Path::new(""));
        let cause = if is_bare {
            advice
        } else {
            format!("cannot run {}: it is missing, or not executable", program.display())
        };
        which::which(program).map(|_| &self.command[..]).map_err(|_| Error::invalid(cause))
    }

    /// Says so if these answers would not count where the sender most likely wants them to.
    fn check_venue(&self, venue: &Venue, hand_ins: &[HandIn<'_>]) -> Result<()> {
        if venue.time_left() == Some(0) {
            return Err(Error::forbidden("your time in this contest is over. Leave out --contest to practise"));
        }
        for homework in &venue.problem.homework {
            note(format!("This is practice, and earns no marks. To hand it in, add --contest {homework}"));
        }
        let is_wanted = |test: &&Test| self.wants(test, &venue.problem);
        let closed = || venue.problem.tests.iter().filter(is_wanted).filter(|test| test.closed_until.is_some());
        if let Some(until) = closed().filter_map(|test| test.closed_until).max() {
            let names = text::list(closed().map(|test| &test.name));
            let advice =
                format!("a contest or homework has {names} until {until}. If you are in it, add --contest SLUG");
            if hand_ins.is_empty() {
                return Err(Error::forbidden(advice));
            }
            note(format!("Left out: {advice}"));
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

/// Sending it again unasked could spend a try on a test that is solved.
fn awaits_verdict(test: &Test) -> bool {
    test.is_withheld && !test.is_open
}
