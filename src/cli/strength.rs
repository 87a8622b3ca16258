//! `strength`.

use std::ffi::OsString;
use std::path::Path;

use serde::Serialize;

use super::files::{Input, note, print, print_lines, print_table};
use super::program::{self, Ending, Limits};
use super::{Exit, using_services};
use crate::app::actor::Actor::Console;
use crate::foundation::error::{Error, Result};
use crate::foundation::language::Language;
use crate::foundation::text;
use crate::grading::strength::{Exposure, Profile, Strength};
use crate::grading::{Trial, Verdict};
use crate::problem::builtin;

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

struct Named {
    name: String,
    input: Vec<u8>,
    trial: Trial,
}

impl Check {
    pub async fn run(self, db: &Path) -> Result<Exit> {
        let inputs = self.read_inputs(db).await?;
        let strength =
            Strength::of(&inputs.iter().map(|named| (named.name.as_str(), &named.trial.study)).collect::<Vec<_>>());
        let mut findings = Findings { strength, right_programs: Vec::new() };
        for command in &self.wrong {
            let cases = self.wrong_cases(command, &inputs).await?;
            findings.strength.add(Exposure {
                id: command.clone(),
                applies: true,
                survives: cases.iter().all(|&wrong| wrong == 0),
                cases,
            });
        }
        for command in &self.right {
            let cases = self.wrong_cases(command, &inputs).await?;
            findings.right_programs.push(RightProgram {
                command: command.clone(),
                passes: cases.iter().all(|&wrong| wrong == 0),
                cases,
            });
        }
        if self.json {
            print(serde_json::to_string_pretty(&findings).map_err(Error::internal)? + "\n")
        } else {
            show(&findings)
        }?;
        Exit::yes_if(
            findings.strength.survivors.is_empty() && findings.right_programs.iter().all(|program| program.passes),
        )
    }

    async fn read_inputs(&self, db: &Path) -> Result<Vec<Named>> {
        let problem = builtin::find(&self.problem)?;
        let mut files: Vec<_> =
            self.inputs.iter().map(|input| Ok((input.to_string(), input.read()?))).collect::<Result<_>>()?;
        if files.is_empty() {
            let stored = async |services: &crate::app::Services| {
                for test in services.catalog.listing(&Console, &self.problem, Language::English).await?.tests {
                    files.push((test.name.clone(), services.catalog.data_of(&test).await?.0));
                }
                if files.is_empty() { Err(Error::not_found("every test is retired")) } else { Ok(()) }
            };
            using_services(db, stored).await?;
        }
        let named = |(name, bytes): (String, Vec<u8>)| {
            // Programs get the input as the judge would serve it.
            let input = problem.canonical(&text::decode_plain(&bytes)).map_err(|error| error.at(&name))?.into_bytes();
            Ok(Named { trial: Trial::new(problem, &input).map_err(|error| error.at(&name))?, input, name })
        };
        files.into_iter().map(named).collect()
    }

    /// A run that does not finish well gets every case wrong.
    async fn wrong_cases(&self, command: &str, inputs: &[Named]) -> Result<Vec<usize>> {
        let words =
            shlex::split(command).ok_or_else(|| Error::invalid(format!("a quote is left open in: {command}")))?;
        let words: Vec<_> = words.into_iter().map(OsString::from).collect();
        let mut wrong = Vec::new();
        for Named { name, input, trial } in inputs {
            let total = trial.study.cases.count();
            wrong.push(match program::until_interrupted(program::run(&words, input, self.limits)).await? {
                Ending::Printed(output) if trial.verdict(&output) == Verdict::Accepted => 0,
                Ending::Printed(output) => {
                    trial.grade(&output).tally.map_or(total, |tally| (total - tally.right).max(1))
                }
                ending => {
                    note(format!("{command} on {name}: {}", ending.describe(self.limits)));
                    total
                }
            });
        }
        Ok(wrong)
    }
}

fn show(Findings { strength, right_programs }: &Findings) -> Result<Exit> {
    let line = |label: &str, cells: Vec<String>, remark: &str| {
        [vec![label.to_owned()], cells, vec![remark.to_owned()]].concat()
    };
    let counts = |cases: &[usize]| cases.iter().map(usize::to_string).collect();
    let of_inputs =
        |label: &str, cell: &dyn Fn(&Profile) -> String| line(label, strength.inputs.iter().map(cell).collect(), "");
    let mut rows = vec![of_inputs("cases that expose", &|input| input.name.clone())];
    for mistake in &strength.mistakes {
        let remark = if mistake.survives {
            "SURVIVES"
        } else if mistake.applies {
            ""
        } else {
            "(beyond these bounds)"
        };
        rows.push(line(&mistake.id, counts(&mistake.cases), remark));
    }
    rows.extend(right_programs.iter().map(|program| {
        line(&program.command, counts(&program.cases), if program.passes { "right" } else { "SHOULD BE RIGHT" })
    }));
    rows.extend([
        Vec::new(),
        of_inputs("cases", &|input| input.cases.to_string()),
        of_inputs("duplicates", &|input| input.duplicates.to_string()),
    ]);
    for (index, bound) in strength.inputs[0].bounds.iter().enumerate() {
        let label = format!("{} (classic {}..{})", bound.name, bound.classic[0], bound.classic[1]);
        rows.push(of_inputs(&label, &|input| {
            format!("{}..{}", short(input.bounds[index].least), short(input.bounds[index].most))
        }));
    }
    rows.push(of_inputs("impossible", &|input| input.answers.impossible.to_string()));
    rows.push(of_inputs("distinct answers", &|input| input.answers.distinct.to_string()));
    for (index, label) in ["least answer", "median answer", "largest answer"].into_iter().enumerate() {
        rows.push(of_inputs(label, &|input| input.answers.range.map_or("-".into(), |range| short(range[index]))));
    }
    print_table(&rows)?;
    let is_strong = strength.survivors.is_empty();
    print_lines([
        "",
        &if is_strong {
            "strong: every known mistake is exposed".into()
        } else {
            format!("weak: not exposed: {}", strength.survivors.join(", "))
        },
    ])
}

fn short(number: i64) -> String {
    if number.abs() < 10_000_000 { number.to_string() } else { format!("{:.1e}", number as f64) }
}
