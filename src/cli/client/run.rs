//! For one sending: takes its inputs, runs the program on them, uploads and says what came of it.

use std::ffi::OsString;
use std::path::PathBuf;

use super::connection::REFUSED;
use super::replies::{Report, Test};
use super::source::Source;
use super::venue::{Task, Venue};
use crate::cli::Exit;
use crate::cli::files::{note, print_lines, spinner, write_file};
use crate::cli::program::{self, Limits};
use crate::foundation::error::Result;
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::foundation::text;
use crate::foundation::time::duration_text;
use crate::grading::Verdict;
use crate::grading::stress::Ending;

#[derive(PartialEq)]
pub enum Outcome {
    Accepted,
    NotAccepted,
    /// A timed input got no graded answer, and more inputs would most likely run out as this one will.
    MustStop,
}

pub struct Run<'a> {
    pub venue: &'a Venue,
    pub command: &'a [OsString],
    pub limits: Limits,
    pub language: Language,
    pub source: Option<Source>,
    pub folder: PathBuf,
}

impl Run<'_> {
    /// The tests are one alone, or all that share a verdict.
    pub async fn send(&self, tests: &[&Test], place: &str) -> Result<Outcome> {
        let label = format!("{place}{}", text::list(tests.iter().map(|test| &test.name)));
        let mut tasks = Vec::new();
        let verdict = match self.take_run_and_upload(tests, &mut tasks, &label).await {
            // What the judge refuses for one test, as when its tries are spent, need not stop the others.
            Err(refusal) if refusal.kind == REFUSED => print_lines([format!("{label}: {refusal}")]).map(|_| None)?,
            verdict => verdict?,
        };
        let is_graded = verdict.is_some_and(|verdict| verdict.is_graded() || verdict == Verdict::Withheld);
        let Some(left) = tasks.first().and_then(|task| self.timer(task)).filter(|_| !is_graded) else {
            return Ok(if verdict == Some(Verdict::Accepted) { Outcome::Accepted } else { Outcome::NotAccepted });
        };
        note(format!(
            "Stopped, so that no other timer starts. This one has {left} left; until then, a new run gets the same input."
        ));
        Ok(Outcome::MustStop)
    }

    /// There is no verdict if the program failed. `tasks` gains what was taken, whatever happens next.
    async fn take_run_and_upload(
        &self,
        tests: &[&Test],
        tasks: &mut Vec<Task>,
        label: &str,
    ) -> Result<Option<Verdict>> {
        for test in tests {
            tasks.push(self.venue.take(test).await?);
        }
        let mut answers = Vec::new();
        for task in tasks.iter() {
            match self.solve(task, label).await? {
                Ending::Printed(output) => answers.push((task, output)),
                failure => return self.show_failure(task, &failure, label).map(|_| None),
            }
        }
        let source = self.source.as_ref().filter(|_| !tests[0].is_sample);
        let report = self.venue.upload(&answers, source).await?;
        self.show(&report, label)?;
        Ok(Some(report.verdict.unwrap_or(Verdict::Withheld)))
    }

    async fn solve(&self, task: &Task, label: &str) -> Result<Ending> {
        let input = self.venue.input(task).await?;
        write_file(&self.file(task, "in"), &input)?;
        // The output of an earlier input must not pass for this one's.
        write_file(&self.file(task, "out"), b"")?;
        let timer = self.timer(task).map(|left| format!(", with {left} on its timer")).unwrap_or_default();
        let _spinner = spinner(format!("{label}: running{timer}"));
        let ending = program::run(self.command, &input, self.limits).await?;
        if let Ending::Printed(output) = &ending {
            write_file(&self.file(task, "out"), output)?;
        }
        Ok(ending)
    }

    fn show(&self, report: &Report, label: &str) -> Result<Exit> {
        let verdict = report.verdict.unwrap_or(Verdict::Withheld);
        let mut heading = format!("{label}: {}", verdict.title().say(self.language));
        if let Some(points) = report.points.filter(|&points| points != 0.0) {
            heading += &format!(", {}", msg!("point-count", points = points).say(self.language));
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

    fn show_failure(&self, task: &Task, failure: &Ending, label: &str) -> Result<Exit> {
        let details = format!("{}\nThe input is {}", self.limits.describe(failure), self.file(task, "in").display());
        print_lines([format!("{label}: not sent")].into_iter().chain(details.lines().map(indented)))
    }

    fn timer(&self, task: &Task) -> Option<String> {
        self.venue.time_until(task.timer_ends_at?).map(in_seconds)
    }

    fn file(&self, task: &Task, ending: &str) -> PathBuf {
        self.folder.join(format!("{}.{ending}", file_stem(&task.test)))
    }
}

/// A name from the judge must not lead out of the folder.
pub fn file_stem(name: &str) -> String {
    name.replace(|letter: char| !letter.is_alphanumeric() && !"-_.".contains(letter), "_")
}

fn in_seconds(milliseconds: i64) -> String {
    duration_text(milliseconds / 1000 * 1000)
}

fn indented(line: &str) -> String {
    format!("    {line}")
}
