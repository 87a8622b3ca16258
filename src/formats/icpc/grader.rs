//! A legacy package's custom grader. It is not run on uploads, but tried until it is seen to act as a rule that we have.

use crate::formats::programs;
use crate::formats::reader::Reader;
use crate::formats::yaml::Yaml;
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::foundation::text;
use crate::problem::programs::ConfinedProgram;
use crate::sandbox::{self, Limits};

/// The scores of a folder's members, as shares of its highest. A zero stands for a rejected member.
const PROBES: [&[f64]; 7] =
    [&[0.01], &[0.3, 0.2], &[0.1, 0.0, 0.25], &[0.0, 0.5], &[0.5, 0.5], &[0.05, 0.4, 0.15, 0.3], &[0.0, 0.0]];

type Rule = fn(&[f64]) -> f64;

/// By the default grader's flag for each.
const RULES: [(&str, Rule); 4] = [
    ("sum", |scores| scores.iter().sum()),
    ("avg", |scores| scores.iter().sum::<f64>() / scores.len() as f64),
    ("min", |scores| scores.iter().copied().fold(f64::INFINITY, f64::min)),
    ("max", |scores| scores.iter().copied().fold(0.0, f64::max)),
];

/// The default grader's flag that does what the custom one does with a folder's settings.
pub fn as_flag(reader: &mut Reader<'_>, folder: &str, settings: &Yaml) -> Result<&'static str> {
    let refusal = || Error::invalid(msg!("icpc-has-grader", folder = folder));
    let files = reader.tree.files_under("graders");
    let [path] = &files.iter().filter(|path| sandbox::is_program(path)).cloned().collect::<Vec<_>>()[..] else {
        return Err(refusal());
    };
    let sources = programs::read_sources(reader.tree, files)?;
    let grader = ConfinedProgram::new(path, sources.into(), (reader.sandbox)()?, Limits::DEFAULT);
    let flags = settings.words("grader_flags").unwrap_or_default();
    let range = settings.words("range").unwrap_or_default();
    let highest = range.split_whitespace().nth(1).and_then(|most| most.parse::<f64>().ok());
    let highest = highest.filter(|most| most.is_finite()).unwrap_or(100.0);

    let mut rules = RULES.to_vec();
    for shares in PROBES {
        let scores: Vec<f64> = shares.iter().map(|share| share * highest).collect();
        let lines: String =
            scores.iter().map(|&score| format!("{} {score}\n", if score > 0.0 { "AC" } else { "WA" })).collect();
        let reply = grader.run_with(flags.split_whitespace(), lines.as_bytes())?;
        let given = text::decode(&reply).split_whitespace().nth(1).and_then(|score| score.parse::<f64>().ok());
        rules.retain(|(_, rule)| given.is_some_and(|given| (rule(&scores) - given).abs() < 1e-6));
    }
    let (flag, _) = rules.first().ok_or_else(refusal)?;
    reader.warnings.push(msg!("icpc-grader-replaced", path = path, rule = flag));
    Ok(flag)
}
