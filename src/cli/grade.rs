//! `grade`, which is the result page in text, and `compare`.

use super::files::{Input, note, print, print_lines};
use super::target::Target;
use super::{Exit, Installation};
use crate::app::runtime::upload::Incoming;
use crate::formats::archive;
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::language::Language;
use crate::foundation::message::{Message, msg};
use crate::grading::{AnswerKey, Lesson, Report, Verdict};
use crate::problem::Picture;
use crate::problem::compare::Comparison;

const LARGEST_UNZIPPED: u64 = 512 << 20;

#[derive(clap::Args)]
pub struct Grade {
    problem: String,
    /// A file, or - for standard input
    input: Input,
    /// A file, or - for standard input
    answer: Input,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// en, zh-Hant or zh-Hans
    #[arg(long, default_value = "en", value_parser = super::language)]
    lang: Language,
}

impl Grade {
    pub fn run(self, installation: &Installation) -> Result<Exit> {
        let mut target = Target::open(installation, &self.problem)?;
        let (input, answer) = self.input.read_with(&self.answer)?;
        let (key, stake) = target.key_and_stake_for(&input).map_err(|error| error.at(&self.input))?;
        let answer =
            archive::unwrapped(answer, LARGEST_UNZIPPED).ok_or_else(|| Incoming::too_large(LARGEST_UNZIPPED))?;
        let mut report = target.explained(installation, &key, &answer);
        if report.verdict != Verdict::Unjudged {
            report.points = stake.map(|stake| stake.points(report.earned()));
        }
        if self.json {
            let summary = report.summary(&key.problem.slug, self.lang);
            print(serde_json::to_string_pretty(&summary).map_err(Error::internal)? + "\n")?;
        } else {
            print_lines([explanation(&key, &report, self.lang).trim_end()])?;
        }
        match (report.verdict, report.for_jury) {
            (Verdict::Unjudged, account) => {
                Err(Error::new(Kind::ProgramFailed, account.unwrap_or_else(|| Verdict::Unjudged.title())))
            }
            (verdict, for_jury) => {
                for_jury.inspect(|words| note(format!("to the jury: {words}")));
                Exit::yes_if(verdict == Verdict::Accepted)
            }
        }
    }
}

#[derive(clap::Args)]
pub struct Compare {
    /// A file, or - for standard input
    expected: Input,
    /// A file, or - for standard input
    answer: Input,
    /// case_sensitive, space_change_sensitive, float_tolerance E, float_absolute_tolerance E, float_relative_tolerance E
    #[arg(value_name = "FLAG", allow_negative_numbers = true)]
    flags: Vec<String>,
}

impl Compare {
    pub fn run(self) -> Result<Exit> {
        let comparison: Comparison = self.flags.join(" ").parse().map_err(|cause: String| Error::invalid(cause))?;
        let (expected, answer) = self.expected.read_with(&self.answer)?;
        let mut texts = [&expected, &answer].map(|bytes| comparison.decode(bytes));
        // Bytes that are not text all decode alike, so there each byte must stand for itself.
        if texts[0].contains(char::REPLACEMENT_CHARACTER) {
            texts = [&expected, &answer].map(|bytes| encoding_rs::mem::decode_latin1(bytes));
        }
        let mismatch = comparison.for_answer(&texts[0]).first_mismatch(&texts[0], &texts[1]);
        print(
            mismatch
                .as_ref()
                .map_or("accepted\n".into(), |mismatch| format!("wrong answer: {}\n", mismatch.describe())),
        )?;
        Exit::yes_if(mismatch.is_none())
    }
}

pub fn explanation(key: &AnswerKey, report: &Report, language: Language) -> String {
    let summary = report.summary(&key.problem.slug, language);
    let mut text = format!("{}\n{}\n", report.verdict.title().say(language), summary.message);
    if let Some(tally) = report.tally.as_ref().filter(|tally| !tally.wrong_by_mark.is_empty()) {
        text += &format!("{}\n", msg!("cases-right", right = tally.right, total = tally.total).say(language));
    }
    if let Some(objective) = report.objective {
        text += &format!("{}\n", msg!("objective-is", objective = objective).say(language));
    }
    if let Some(points) = report.points {
        text += &format!("{}\n", msg!("point-count", points = points).say(language));
    }
    if let Some(diagnosis) = summary.diagnosis {
        text += &format!("\n{}\n{}\n", msg!("hint").say(language), diagnosis.hint);
    }
    text += &patterns_text(report, language);
    text.extend(key.lessons(report).iter().map(|lesson| lesson_text(lesson, language)));
    text
}

pub fn patterns_text(report: &Report, language: Language) -> String {
    let items: String = report.patterns().iter().map(|pattern| format!("- {}\n", pattern.say(language))).collect();
    if items.is_empty() { items } else { format!("\n{}\n{items}", msg!("patterns").say(language)) }
}

fn lesson_text(Lesson { heading, case, input, drawing, .. }: &Lesson, language: Language) -> String {
    let mut text = format!("\n== {}\n", heading.say(language));
    let mut add_block = |heading: &Message, body: &str| {
        text += &format!("{}\n", heading.say(language));
        text.extend(body.lines().map(|line| format!("    {line}\n")));
    };
    if let Some(input) = input {
        add_block(&msg!("input"), input);
    }
    if !case.expected.is_empty() {
        add_block(&msg!("expected"), &case.expected);
        add_block(&msg!("found"), &case.found.clone().unwrap_or_else(|| msg!("nothing").say(language)));
    }
    if let Some(words) = &case.message {
        add_block(&msg!("checker"), words);
    }
    if let Some(drawing) = drawing.as_ref().filter(|drawing| matches!(drawing.picture, Picture::Inline(_))) {
        let moves = drawing.moves.iter().enumerate().map(|(time, step)| format!("{time:>3}  {}\n", step.say(language)));
        add_block(&drawing.caption, &(drawing.text.clone() + &moves.collect::<String>()));
    }
    text
}
