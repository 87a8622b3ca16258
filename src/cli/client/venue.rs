//! One problem on a judge, in practice or in a contest: where its inputs come from and its answers go.

use std::time::{Duration, Instant};

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use reqwest::multipart::{Form, Part};

use super::connection::Connection;
use super::replies::{Attempt, Batch, History, Problem, Report, Sent, Test};
use super::source::Source;
use crate::foundation::error::{Error, Result};
use crate::foundation::time::Moment;
use crate::grading::Verdict;

pub struct Venue {
    pub judge: Connection,
    pub problem: Problem,
    /// The problem's route in the API.
    path: String,
    read_at: Instant,
}

/// An input that waits for its answer.
pub struct Task {
    pub test: String,
    input_url: String,
    /// For a test that is sent alone.
    upload_url: String,
    /// Set if a timer runs out before the contest does.
    pub timer_ends_at: Option<Moment>,
}

impl Venue {
    pub async fn open(judge: Connection, contest: Option<&str>, slug: &str) -> Result<Self> {
        let path = route(contest, slug);
        let problem = judge.get(&path).await?;
        let mut venue = Self { judge, problem, path, read_at: Instant::now() };
        venue.judge.deadline = venue.time_left().map(|left| venue.read_at + Duration::from_millis(left.unsigned_abs()));
        Ok(venue)
    }

    /// In milliseconds, by the judge's clock. Practice has no end.
    pub fn time_left(&self) -> Option<i64> {
        self.time_until(self.problem.ends_at?)
    }

    pub fn time_until(&self, end: Moment) -> Option<i64> {
        Some((end.0 - self.problem.now?.0 - self.read_at.elapsed().as_millis() as i64).max(0))
    }

    /// For one test, or for joined ones. In a contest this begins an attempt, or goes on with the one that is open.
    pub async fn take(&self, tests: &[&Test]) -> Result<Vec<Task>> {
        let path = format!("{}/tests/{}", self.path, segment(&tests[0].name));
        let in_practice = |test: &&Test| Some((test.name.clone(), test.input_url.clone()?));
        let mut inputs: Vec<_> = tests.iter().filter_map(in_practice).collect();
        let mut upload_url = format!("{path}/submissions");
        let mut timer_ends_at = None;
        if inputs.is_empty() {
            let attempt: Attempt = self.judge.post(&format!("{path}/attempts"), |request| request).await?;
            inputs.push((tests[0].name.clone(), attempt.input_url));
            inputs.extend(attempt.joined.into_iter().map(|other| (other.test, other.input_url)));
            upload_url = format!("/api/v1/attempts/{}/submissions", segment(&attempt.id));
            timer_ends_at = Some(attempt.expires_at).filter(|&end| Some(end) < self.problem.ends_at);
        }
        let task = |(test, input_url)| Task { test, input_url, upload_url: upload_url.clone(), timer_ends_at };
        Ok(inputs.into_iter().map(task).collect())
    }

    pub async fn input(&self, task: &Task) -> Result<Vec<u8>> {
        self.judge.download(&task.input_url).await
    }

    /// `None` unless that upload is among the caller's latest, was sent here and still counts. A repair may have struck it.
    pub async fn standing_report(&self, id: &str) -> Result<Option<Report>> {
        let History { submissions } = self.judge.get("/api/v1/submissions").await?;
        let stands = |sent: &Sent| !sent.is_struck && route(sent.contest.as_deref(), &sent.problem) == self.path;
        if !submissions.iter().any(|sent| sent.id == id && stands(sent)) {
            return Ok(None);
        }
        self.judge.get(&format!("/api/v1/submissions/{}", segment(id))).await.map(Some)
    }

    /// Several answers are those of joined tests, and the report is on the first that is not right.
    pub async fn upload(&self, answers: &[(&Task, Vec<u8>)], source: Option<&Source>) -> Result<Report> {
        let form = || {
            let mut form = Form::new();
            for (task, output) in answers {
                form = form.part("answer", Part::bytes(output.clone()).file_name(format!("{}.out", task.test)));
            }
            match source {
                Some(Source { name, bytes }) => form.part("source", Part::bytes(bytes.clone()).file_name(name.clone())),
                None => form,
            }
        };
        if let [(only, _)] = answers {
            return self.judge.post(&only.upload_url, |request| request.multipart(form())).await;
        }
        let path = format!("{}/submissions", self.path);
        let Batch { url, points, files } = self.judge.post(&path, |request| request.multipart(form())).await?;
        let mut graded: Vec<_> = files.into_iter().filter_map(|file| file.test.zip(file.report)).collect();
        let is_mixed = graded.iter().any(|(_, report)| report.message != graded[0].1.message);
        graded.sort_by_key(|(_, report)| report.verdict() == Verdict::Accepted);
        let no_file = || Error::invalid(format!("no file was graded; see {}{url}", self.judge.account.url));
        let (test, mut report) = graded.into_iter().next().ok_or_else(no_file)?;
        if is_mixed {
            report.message = format!("{test}: {}", report.message);
        }
        report.url = url;
        report.points = points;
        Ok(report)
    }
}

fn route(contest: Option<&str>, slug: &str) -> String {
    let within = contest.map(|contest| format!("/contests/{}", segment(contest))).unwrap_or_default();
    format!("/api/v1{within}/problems/{}", segment(slug))
}

fn segment(name: &str) -> impl std::fmt::Display {
    utf8_percent_encode(name, NON_ALPHANUMERIC)
}
