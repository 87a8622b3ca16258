//! For one hand-in: takes its inputs, runs the program on them, uploads and says what came of it.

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
use crate::grading::stress::Ending;
use crate::grading::{Reason, Verdict};

#[derive(PartialEq)]
pub enum Outcome {
    Accepted,
    NotAccepted,
    /// Graded, with the verdict still to come.
    Withheld,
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
    /// Where tries count, a program that still prints what was graded last time is not sent again.
    pub spares_tries: bool,
}

impl From<Option<Verdict>> for Outcome {
    fn from(verdict: Option<Verdict>) -> Self {
        match verdict {
            Some(Verdict::Accepted) => Self::Accepted,
            Some(Verdict::Withheld) => Self::Withheld,
            _ => Self::NotAccepted,
        }
    }
}

impl Run<'_> {
    /// The tests are one alone, or all that share a verdict.
    pub async fn send(&self, tests: &[&Test], place: &str) -> Result<Outcome> {
        let of_runs = tests[0].joined_as.clone().filter(|name| tests[0].name.starts_with(&format!("{name}-")));
        let label = format!("{place}{}", of_runs.unwrap_or_else(|| text::list(tests.iter().map(|test| &test.name))));
        if let Some(report) = self.unchanged_report(tests, &label).await? {
            self.show(&report, &label, None)?;
            note("    Your program prints what it did last time, so no try was used. To send it anyway, add --again.");
            return Ok(Some(report.verdict()).into());
        }
        let mut tasks = Vec::new();
        let verdict = match self.take_run_and_upload(tests, &mut tasks, &label).await {
            // What the judge refuses for one test, as when its tries are spent, need not stop the others.
            Err(refusal) if refusal.kind == REFUSED => print_lines([format!("{label}: {refusal}")]).map(|_| None)?,
            verdict => verdict?,
        };
        let Some(left) = tasks.first().and_then(|task| self.timer(task)).filter(|_| !verdict.is_some_and(uses_a_try))
        else {
            return Ok(verdict.into());
        };
        note(format!(
            "Stopped, so that no other timer starts. This one has {left} left; until then, a new run gets the same input."
        ));
        Ok(Outcome::MustStop)
    }

    /// The report on the last answers, if the program gives the same ones to the inputs that were kept.
    async fn unchanged_report(&self, tests: &[&Test], label: &str) -> Result<Option<Report>> {
        let is_worth_a_look = self.spares_tries && !tests[0].is_sample && !tests[0].is_open;
        let kept = |test: &Test, ending| std::fs::read(self.file(&test.name, ending)).unwrap_or_default();
        let id = String::from_utf8(kept(tests[0], "graded")).unwrap_or_default();
        if !is_worth_a_look || id.is_empty() {
            return Ok(None);
        }
        let _spinner = spinner(format!("{label}: running on the last input"));
        for test in tests {
            let ending = program::run(self.command, &kept(test, "in"), self.limits).await?;
            if !matches!(ending, Ending::Printed(output) if output == kept(test, "out")) {
                return Ok(None);
            }
        }
        self.venue.standing_report(&id).await
    }

    /// There is no verdict if the program failed. `tasks` gains what was taken, whatever happens next.
    async fn take_run_and_upload(
        &self,
        tests: &[&Test],
        tasks: &mut Vec<Task>,
        label: &str,
    ) -> Result<Option<Verdict>> {
        *tasks = self.venue.take(tests).await?;
        let mut answers = Vec::new();
        for task in tasks.iter() {
            match self.solve(task, label).await? {
                Ending::Printed(output) => answers.push((task, output)),
                failure => return self.show_failure(task, &failure, label).map(|_| None),
            }
        }
        let source = self.source.as_ref().filter(|_| !tests[0].is_sample);
        let mut report = self.venue.upload(&answers, source).await?;
        // This very input was given to the program, so the judge's advice to choose another test cannot help.
        if matches!(report.reason, Some(Reason::OtherTest | Reason::StaleInput)) {
            report.message = msg!("submit-ignores-input").say(self.language);
        } else if report.verdict() == Verdict::WrongAnswer
            && answers.iter().all(|(task, output)| self.repeats_sample(task, output))
        {
            report.message = format!("{}\n{}", report.message, msg!("submit-same-as-sample").say(self.language));
        }
        let used = usize::from(uses_a_try(report.verdict()));
        if used > 0 && self.venue.time_left().is_some() {
            write_file(&self.file(&tests[0].name, "graded"), report.id.as_bytes())?;
        }
        self.show(&report, label, tests[0].tries_left.map(|before| before.saturating_sub(used)))?;
        Ok(Some(report.verdict()))
    }

    /// Whether the program has printed for this input what it did for a sample.
    fn repeats_sample(&self, task: &Task, output: &[u8]) -> bool {
        let mut samples = self.venue.problem.tests.iter().filter(|test| test.is_sample && test.name != task.test);
        samples.any(|sample| std::fs::read(self.file(&sample.name, "out")).is_ok_and(|printed| printed == output))
    }

    async fn solve(&self, task: &Task, label: &str) -> Result<Ending> {
        let input = self.venue.input(task).await?;
        // What came of an earlier input must not pass for this one's.
        for ending in ["graded", "out"] {
            std::fs::remove_file(self.file(&task.test, ending)).ok();
        }
        write_file(&self.file(&task.test, "in"), &input)?;
        let timer = self.timer(task).map(|left| format!(", with {left} on its timer")).unwrap_or_default();
        let _spinner = spinner(format!("{label}: running{timer}"));
        let ending = program::run(self.command, &input, self.limits).await?;
        if let Ending::Printed(output) = &ending {
            write_file(&self.file(&task.test, "out"), output)?;
        }
        Ok(ending)
    }

    fn show(&self, report: &Report, label: &str, tries_left: Option<usize>) -> Result<Exit> {
        let verdict = report.verdict();
        let mut heading = format!("{label}: {}", verdict.title().say(self.language));
        if let Some(points) = report.points.filter(|&points| points != 0.0) {
            heading += &format!(", {}", msg!("point-count", points = (points * 1e3).round() / 1e3).say(self.language));
        }
        if let Some(left) = self.venue.time_left() {
            heading += &format!(" ({} left)", in_seconds(left));
        }
        let mut details = Vec::new();
        details.extend(report.score.map(|score| format!("Score: {score}")));
        if verdict != Verdict::Accepted {
            details.push(report.message.clone());
            details.extend(report.diagnosis.iter().map(|diagnosis| format!("Hint: {}", diagnosis.hint)));
            details.extend(report.patterns.iter().map(|pattern| format!("- {pattern}")));
            details.push(self.venue.judge.account.url.join(&report.url)?);
            details.extend(tries_left.map(|left| format!("Tries left: {left}")));
        }
        print_lines([heading].into_iter().chain(details.iter().flat_map(|detail| detail.lines()).map(indented)))
    }

    fn show_failure(&self, task: &Task, failure: &Ending, label: &str) -> Result<Exit> {
        let details =
            format!("{}\nThe input is {}", self.limits.describe(failure), self.file(&task.test, "in").display());
        print_lines([format!("{label}: not sent")].into_iter().chain(details.lines().map(indented)))
    }

    fn timer(&self, task: &Task) -> Option<String> {
        self.venue.time_until(task.timer_ends_at?).map(in_seconds)
    }

    fn file(&self, test: &str, ending: &str) -> PathBuf {
        self.folder.join(format!("{}.{ending}", file_stem(test)))
    }
}

fn uses_a_try(verdict: Verdict) -> bool {
    verdict.is_graded() || verdict == Verdict::Withheld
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
