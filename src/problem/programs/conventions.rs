//! Reads a checker's reply in each of the five conventions. A reply that makes no sense is a failure of the judge.

use serde::Deserialize;

use super::definition::Convention;
use crate::foundation::message::{Message, msg};
use crate::foundation::text;
use crate::problem::checker::{CaseOutcome, Mark, Outcome};
use crate::scoring::PointsOutOf;

/// In characters. Reports store them.
const LONGEST_MESSAGE: usize = 1000;
const LONGEST_JURY_MESSAGE: usize = 4000;

/// testlib's exit status for points.
pub(super) const GIVES_POINTS: i32 = 7;
/// How the message of testlib's `_pc(n)` starts. Its exit status is `n`, which may be any other verdict's too.
const PARTLY_RIGHT: &str = "partially correct (";
/// On Codeforces, `_pc` of this is full credit.
const FULLY_RIGHT: f64 = 200.0;

/// What a checker that exited left behind.
pub struct Reply<'a> {
    pub status: i32,
    /// As in the test's scoring.
    pub full_score: Option<f64>,
    pub points_out_of: PointsOutOf,
    /// What the checker gives the jury's own answer, if that is points.
    pub jurys_points: Option<f64>,
    pub stdout: &'a str,
    pub stderr: &'a str,
    /// Reads a file of the ICPC feedback folder.
    pub feedback: &'a dyn Fn(&str) -> Option<String>,
}

/// An error continues a sentence that begins with the checker's name.
pub fn read(convention: Convention, reply: &Reply<'_>) -> Result<Outcome, Message> {
    match (convention, reply.status) {
        (Convention::Outjudge, 0) => ours(reply),
        (Convention::Outjudge, status @ (42 | 43)) => Err(msg!("reply-like-icpc", status = status)),
        (Convention::Icpc, 42 | 43) => icpc(reply),
        (Convention::Icpc, status) => Err(msg!("reply-not-42", status = status)),
        (Convention::Testlib, _) if reply.stderr.starts_with(PARTLY_RIGHT) => testlib_partly_right(reply),
        (Convention::Testlib, 0) => Ok(Outcome::whole(Mark::Right, testlib_message(reply.stderr))),
        (Convention::Testlib, 1 | 2 | 4 | 8) if !is_a_crash_report(reply.stderr) => {
            Ok(Outcome::whole(Mark::Wrong, testlib_message(reply.stderr)))
        }
        (Convention::Testlib, GIVES_POINTS) => testlib_points(reply),
        (Convention::Cms, 0) => cms(reply),
        (Convention::Terry, 0) => terry(reply),
        (_, status) => Err(msg!("ending-exited", status = status)),
    }
}

fn ours(reply: &Reply<'_>) -> Result<Outcome, Message> {
    let mut cases = Vec::new();
    for (_, line) in text::filled_lines(reply.stdout) {
        let (word, rest) = first_word(line);
        let (mark, words) = match word.to_ascii_lowercase().as_str() {
            "ok" => (Mark::Right, rest),
            "wrong" => (Mark::Wrong, rest),
            "score" => {
                let (score, words) = first_word(rest);
                (Mark::Score(number(score)?), words)
            }
            _ => return Err(msg!("reply-unknown-line", line = text::quote(line))),
        };
        cases.push(CaseOutcome { mark, message: message(words) });
    }
    if cases.is_empty() {
        return Err(msg!("reply-nothing"));
    }
    Ok(Outcome { cases, for_jury: jury_message(reply.stderr), ..Outcome::default() })
}

fn icpc(reply: &Reply<'_>) -> Result<Outcome, Message> {
    let mark = match ((reply.feedback)("score_multiplier.txt"), (reply.feedback)("score.txt")) {
        _ if reply.status == 43 => Mark::Wrong,
        _ if reply.full_score == Some(0.0) => Mark::Right,
        (Some(credit), _) => Mark::Score(number(&credit)?),
        (None, Some(points)) => Mark::Score(number(&points)? / reply.full_score.unwrap_or(1.0)),
        (None, None) => Mark::Right,
    };
    let for_team = (reply.feedback)("teammessage.txt").and_then(|words| message(&words));
    let for_jury = (reply.feedback)("judgemessage.txt").unwrap_or_default() + reply.stderr;
    Ok(Outcome { for_jury: jury_message(&for_jury), ..Outcome::whole(mark, for_team) })
}

/// Python and Java exit with 1 on an uncaught exception, which is also testlib's "wrong answer".
fn is_a_crash_report(stderr: &str) -> bool {
    let openings = ["Traceback (most recent call last)", "Exception in thread \""];
    text::lines(stderr).any(|line| openings.iter().any(|opening| line.starts_with(opening)))
}

/// Without the word that testlib puts first, which only repeats the exit status.
fn testlib_message(stderr: &str) -> Option<String> {
    let words = stderr.trim();
    message(["ok ", "wrong answer "].iter().find_map(|word| words.strip_prefix(word)).unwrap_or(words))
}

/// The number in the message of a testlib checker that gives points, and the words after it.
pub(super) fn points_in(stderr: &str) -> Result<(f64, &str), Message> {
    let words = stderr.trim();
    let (points, words) = first_word(words.strip_prefix("points ").unwrap_or(words));
    Ok((number(points)?, words))
}

fn testlib_points(reply: &Reply<'_>) -> Result<Outcome, Message> {
    let (points, words) = points_in(reply.stderr)?;
    let out_of = |full: f64| if full > 0.0 { Mark::Score((points / full).clamp(0.0, 1.0)) } else { Mark::Wrong };
    let mark = match (reply.points_out_of, reply.full_score, reply.jurys_points) {
        (PointsOutOf::Either, ..) => share_or_percentage(points),
        (_, None, _) => Mark::Score(points),
        // A jury that gets nothing itself has found nothing better.
        (PointsOutOf::Jury, _, Some(jurys)) if points >= jurys && points > 0.0 => Mark::Right,
        (PointsOutOf::Jury, _, Some(jurys)) => out_of(jurys),
        (_, Some(full), jurys) => out_of(full.max(jurys.unwrap_or(0.0))),
    };
    Ok(Outcome::whole(mark, message(words)))
}

fn testlib_partly_right(reply: &Reply<'_>) -> Result<Outcome, Message> {
    let (part, words) = reply.stderr[PARTLY_RIGHT.len()..].split_once(')').unwrap_or_default();
    let mark = match reply.points_out_of {
        PointsOutOf::Either => share_or_percentage(number(part)?),
        _ => Mark::Score((number(part)? / FULLY_RIGHT).clamp(0.0, 1.0)),
    };
    Ok(Outcome::whole(mark, message(words)))
}

fn share_or_percentage(points: f64) -> Mark {
    Mark::Score(if points > 1.0 { points / 100.0 } else { points }.clamp(0.0, 1.0))
}

fn cms(reply: &Reply<'_>) -> Result<Outcome, Message> {
    let words = text::filled_lines(reply.stderr).next().map_or("", |(_, line)| line);
    // The stock sentences say no more than our own verdicts, which are translated.
    let words = if words.starts_with("translate:") { "" } else { words };
    Ok(Outcome::whole(Mark::Score(number(first_word(reply.stdout.trim()).0)?), message(words)))
}

#[derive(Deserialize)]
struct TerryReply {
    score: f64,
    #[serde(default)]
    feedback: TerryCases,
    #[serde(default)]
    validation: TerryCases,
}

#[derive(Default, Deserialize)]
struct TerryCases {
    #[serde(default)]
    cases: Vec<TerryCase>,
}

#[derive(Deserialize)]
struct TerryCase {
    #[serde(default)]
    correct: bool,
    status: Option<String>,
    message: Option<String>,
}

fn terry(reply: &Reply<'_>) -> Result<Outcome, Message> {
    let parsed: TerryReply =
        serde_json::from_str(reply.stdout).map_err(|cause| msg!("reply-not-terry", cause = cause))?;
    let mut cases = Vec::new();
    for (index, case) in parsed.feedback.cases.iter().enumerate() {
        let unread = parsed.validation.cases.get(index).filter(|read| read.status.as_deref() != Some("parsed"));
        let why_unread = unread.and_then(|read| read.message.as_ref().or(read.status.as_ref()));
        let words = why_unread.or(case.message.as_ref()).and_then(|words| message(words));
        cases.push(CaseOutcome { mark: if case.correct { Mark::Right } else { Mark::Wrong }, message: words });
    }
    // The score is the checker's last word, so the cases stand only where they add up to it.
    let right = cases.iter().filter(|case| case.mark == Mark::Right).count();
    let cases_agree = !cases.is_empty() && (right as f64 / cases.len() as f64 - parsed.score).abs() < 1e-6;
    if !cases_agree {
        let objection = cases.into_iter().find(|case| case.mark == Mark::Wrong).and_then(|case| case.message);
        cases = vec![CaseOutcome { mark: Mark::Score(parsed.score), message: objection }];
    }
    Ok(Outcome { cases, for_jury: jury_message(reply.stderr), ..Outcome::default() })
}

fn number(written: &str) -> Result<f64, Message> {
    let number = written.trim().parse::<f64>().ok().filter(|number| number.is_finite());
    number.ok_or_else(|| msg!("reply-not-a-number", found = text::quote(written.trim())))
}

fn first_word(line: &str) -> (&str, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word, rest.trim_start())
}

fn message(words: &str) -> Option<String> {
    Some(text::shorten(words.trim(), LONGEST_MESSAGE)).filter(|words| !words.is_empty())
}

fn jury_message(words: &str) -> Option<String> {
    Some(text::shorten(words.trim(), LONGEST_JURY_MESSAGE)).filter(|words| !words.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;
    use Convention::{Cms, Icpc, Outjudge, Terry, Testlib};

    /// Each case as its credit and message, or `fault`.
    fn read_as(convention: Convention, status: i32, stdout: &str, stderr: &str, files: &[(&str, &str)]) -> String {
        let feedback = |name: &str| files.iter().find(|file| file.0 == name).map(|file| file.1.to_owned());
        let points_out_of = PointsOutOf::Test;
        let reply =
            Reply { status, full_score: None, points_out_of, jurys_points: None, stdout, stderr, feedback: &feedback };
        let Ok(outcome) = read(convention, &reply) else {
            return "fault".into();
        };
        let case = |case: &CaseOutcome| format!("{} {}", case.mark.credit(), case.message.as_deref().unwrap_or("-"));
        outcome.cases.iter().map(case).collect::<Vec<_>>().join("; ")
    }

    #[test]
    fn replies_are_read_as_each_convention_means_them() {
        let two_cases = r#"{"score": 0.5, "feedback": {"cases": [{"correct": true}, {"correct": false, "message": "no"}]},
            "validation": {"cases": [{"status": "parsed"}, {"status": "missing"}]}}"#;
        let weighted = two_cases.replace("0.5", "0.8");
        let table = [
            (Outjudge, 0, "ok\r\n\nWRONG too long\nscore 0.25 nearly\n", "", "1 -; 0 too long; 0.25 nearly"),
            (Outjudge, 0, "", "", "fault"),
            (Outjudge, 0, "okay\n", "", "fault"),
            (Outjudge, 0, "score NaN\n", "", "fault"),
            (Outjudge, 1, "wrong\n", "", "fault"),
            (Icpc, 42, "", "", "1 -"),
            (Icpc, 43, "", "", "0 -"),
            (Icpc, 0, "", "", "fault"),
            (Testlib, 0, "", "ok 3 numbers\n", "1 3 numbers"),
            (Testlib, 1, "", "wrong answer expected 3\n", "0 expected 3"),
            (Testlib, 8, "", "unexpected eof", "0 unexpected eof"),
            (Testlib, 7, "", "points 0.5 half", "0.5 half"),
            (Testlib, 7, "", "points many", "fault"),
            (Testlib, 0, "", "partially correct (0) none", "0 none"),
            (Testlib, 100, "", "partially correct (100) half", "0.5 half"),
            (Testlib, 3, "", "FAIL", "fault"),
            (Testlib, 1, "", "Traceback (most recent call last):\nValueError", "fault"),
            (Cms, 0, "1.0\n", "translate:success\n", "1 -"),
            (Cms, 0, "0\n", "Too few\n", "0 Too few"),
            (Cms, 0, "", "", "fault"),
            (Terry, 0, two_cases, "", "1 -; 0 missing"),
            (Terry, 0, &weighted, "", "0.8 missing"),
            (Terry, 0, "{}", "", "fault"),
        ];
        for (convention, status, stdout, stderr, expected) in table {
            assert_eq!(
                read_as(convention, status, stdout, stderr, &[]),
                expected,
                "{convention:?} {stdout:?} {stderr:?}"
            );
        }
    }

    #[test]
    fn an_icpc_checker_speaks_to_the_team_and_the_jury_apart() {
        let files = [("teammessage.txt", "Too far\n"), ("judgemessage.txt", "Expected 7"), ("score.txt", "0.5\n")];
        assert_eq!(read_as(Icpc, 42, "", "", &files), "0.5 Too far");
        assert_eq!(read_as(Icpc, 43, "", "", &files), "0 Too far");
        assert_eq!(read_as(Icpc, 42, "", "", &[("score.txt", "")]), "fault");
    }
}
