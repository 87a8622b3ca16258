//! `strength`.

use std::ffi::OsString;

use serde::Serialize;

use super::Installation;
use super::files::{Input, note, print, print_lines, print_table};
use super::program::{self, Limits};
use super::target::{NamedKey, Target};
use super::{Exit, block_on};
use crate::foundation::error::{Error, Result};
use crate::grading::strength::{Exposure, Profile, Strength};
use crate::grading::stress::Ending;

#[derive(clap::Args)]
pub struct Check {
    problem: String,
    /// Files, or - for standard input [default: the stored tests]
    #[arg(value_name = "INPUT")]
    inputs: Vec<Input>,
    /// A program of your own that must fail, such as "python3 greedy.py"; may be repeated
    #[arg(long, value_name = "COMMAND")]
    wrong: Vec<String>,
    /// A program of your own that must pass; may be repeated
    #[arg(long, value_name = "COMMAND")]
    right: Vec<String>,
    #[command(flatten)]
    limits: Limits,
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Findings {
    #[serde(flatten)]
    strength: Strength,
    right_programs: Vec<RightProgram>,
}

#[derive(Serialize)]
struct RightProgram {
    command: String,
    /// For each input, how many cases it gets wrong.
    cases: Vec<usize>,
    passes: bool,
}

impl Check {
    pub fn run(self, installation: &Installation) -> Result<Exit> {
        let inputs = self.read_inputs(installation)?;
        let keys: Vec<_> = inputs.iter().map(|input| (input.name.as_str(), &input.key)).collect();
        let mut findings = Findings { strength: Strength::of(&keys), right_programs: Vec::new() };
        if findings.strength.mistakes.is_empty() && self.wrong.is_empty() && self.right.is_empty() {
            let advice = "name programs of your own with --wrong or --right";
            return Err(Error::not_found(format!("{} has no known mistakes; {advice}", self.problem)));
        }
        for command in &self.wrong {
            let cases = block_on(self.count_wrong_cases(command, &inputs))?;
            let survives = cases.iter().all(|&wrong| wrong == 0);
            findings.strength.add(Exposure { id: command.clone(), applies: true, survives, cases });
        }
        for command in &self.right {
            let cases = block_on(self.count_wrong_cases(command, &inputs))?;
            let passes = cases.iter().all(|&wrong| wrong == 0);
            findings.right_programs.push(RightProgram { command: command.clone(), passes, cases });
        }
        if self.json {
            print(serde_json::to_string_pretty(&findings).map_err(Error::internal)? + "\n")?;
        } else {
            show(&findings)?;
        }
        let is_strong = findings.strength.survivors.is_empty();
        Exit::yes_if(is_strong && findings.right_programs.iter().all(|program| program.passes))
    }

    fn read_inputs(&self, installation: &Installation) -> Result<Vec<NamedKey>> {
        if self.inputs.is_empty() {
            let tests = Target::open_with_stored_tests(installation, &self.problem)?.tests(None)?;
            return if tests.is_empty() { Err(Error::not_found("every test is retired")) } else { Ok(tests) };
        }
        let mut target = Target::open(installation, &self.problem)?;
        let mut keys = Vec::new();
        for input in &self.inputs {
            let key = target.key_for(&input.read()?).map_err(|error| error.at(input))?;
            keys.push(NamedKey { stake: None, name: input.to_string(), key });
        }
        Ok(keys)
    }

    /// For each input. A run that does not finish well gets every case wrong.
    async fn count_wrong_cases(&self, command: &str, inputs: &[NamedKey]) -> Result<Vec<usize>> {
        // On Windows a backslash is part of a path, and escapes nothing.
        let escaped = if cfg!(windows) { command.replace('\\', r"\\") } else { command.to_owned() };
        let words =
            shlex::split(&escaped).ok_or_else(|| Error::invalid(format!("a quote is left open in: {command}")))?;
        let words: Vec<_> = words.into_iter().map(OsString::from).collect();
        let mut counts = Vec::new();
        for NamedKey { name, key, .. } in inputs {
            match program::until_interrupted(program::run(&words, &key.data.input.bytes, self.limits)).await? {
                Ending::Printed(output) => counts.push(key.count_wrong_cases(&output)),
                ending => {
                    note(format!("{command} on {name}: {}", self.limits.describe(&ending)));
                    counts.push(key.case_count());
                }
            }
        }
        Ok(counts)
    }
}

fn show(Findings { strength, right_programs }: &Findings) -> Result<Exit> {
    let mut rows = vec![row_of_inputs(strength, "cases that expose", |input| input.name.clone())];
    for mistake in &strength.mistakes {
        let remark = match mistake {
            Exposure { survives: true, .. } => "SURVIVES",
            Exposure { applies: false, .. } => "(beyond these bounds)",
            _ => "",
        };
        rows.push(row_of_counts(&mistake.id, &mistake.cases, remark));
    }
    for program in right_programs {
        let remark = if program.passes { "right" } else { "SHOULD BE RIGHT" };
        rows.push(row_of_counts(&program.command, &program.cases, remark));
    }
    rows.push(Vec::new());
    rows.extend(profile_rows(strength));
    print_table(&rows)?;
    let conclusion = match &strength.survivors[..] {
        [] => "strong: every known mistake is exposed".into(),
        survivors => format!("weak: not exposed: {}", survivors.join(", ")),
    };
    print_lines(["", &conclusion])
}

fn profile_rows(strength: &Strength) -> Vec<Vec<String>> {
    let mut rows = vec![
        row_of_inputs(strength, "cases", |input| input.cases.to_string()),
        row_of_inputs(strength, "duplicates", |input| input.duplicates.to_string()),
    ];
    for (index, bound) in strength.inputs[0].bounds.iter().enumerate() {
        let label = format!("{} (classic {}..{})", bound.name, bound.classic[0], bound.classic[1]);
        let reached =
            |input: &Profile| format!("{}..{}", short(input.bounds[index].least), short(input.bounds[index].most));
        rows.push(row_of_inputs(strength, &label, reached));
    }
    // Only a built-in problem reads its answers as numbers or as "impossible".
    let reads_answers =
        strength.inputs.iter().any(|input| input.answers.range.is_some() || input.answers.impossible > 0);
    if reads_answers {
        rows.push(row_of_inputs(strength, "impossible", |input| input.answers.impossible.to_string()));
    }
    rows.push(row_of_inputs(strength, "distinct answers", |input| input.answers.distinct.to_string()));
    if reads_answers {
        for (index, label) in ["least answer", "median answer", "largest answer"].into_iter().enumerate() {
            let answer = |input: &Profile| input.answers.range.map_or("-".into(), |range| short(range[index]));
            rows.push(row_of_inputs(strength, label, answer));
        }
    }
    rows
}

fn row_of_inputs(strength: &Strength, label: &str, cell: impl Fn(&Profile) -> String) -> Vec<String> {
    std::iter::once(label.to_owned()).chain(strength.inputs.iter().map(cell)).collect()
}

fn row_of_counts(label: &str, counts: &[usize], remark: &str) -> Vec<String> {
    let mut row = vec![label.to_owned()];
    row.extend(counts.iter().map(usize::to_string));
    row.push(remark.to_owned());
    row
}

fn short(number: i64) -> String {
    if number.abs() < 10_000_000 { number.to_string() } else { format!("{:.1e}", number as f64) }
}
