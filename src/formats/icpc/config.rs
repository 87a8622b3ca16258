//! `problem.yaml`, and the YAML of groups and cases, in the legacy, 2023-07-draft and 2025-09 formats.

use std::collections::BTreeMap;

use super::MANIFEST;
use crate::formats::Tree;
use crate::formats::reader::cannot_judge;
use crate::formats::yaml::Yaml;
use crate::foundation::error::{Error, Result};
use crate::foundation::message::{Message, msg};
use crate::foundation::text::{self, quote};
use crate::foundation::time::Moment;

const VERSIONS: [&str; 5] = ["legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09"];
const PROBLEM_KEYS: &str = "problem_format_version type name uuid author source source_url license rights_owner limits \
    validation validator_flags grading scoring keywords version credits embargo_until languages allow_file_writing constants";
const GROUP_KEYS: &str = "on_reject grading grader_flags input_validator_flags output_validator_flags accept_score \
    reject_score range scoring max_score score_aggregation require_pass args input_validator_args static_validator_args \
    static_validation_score output_validator_args input_visualizer_args output_visualizer_args full_feedback hint description";
/// Left out, one of these that was only misspelt would make for wrong verdicts.
const JUDGING_KEYS: [&str; 5] =
    ["type", "validation", "validator_flags", "output_validator_flags", "output_validator_args"];
const KINDS_WE_JUDGE: [&str; 6] = ["pass-fail", "scoring", "submit-answer", "default", "custom", "score"];

pub struct Config {
    /// By language.
    pub titles: BTreeMap<String, String>,
    /// The source, authors and licence: a package's credit goes wherever it does.
    pub origin: String,
    pub embargo_until: Option<Moment>,
    pub validator_flags: String,
    pub is_legacy: bool,
    /// A lower score is a better one.
    pub minimises: bool,
    /// The words of `type` and `validation`.
    kinds: Vec<String>,
    constants: BTreeMap<String, String>,
}

impl Config {
    /// Refuses, by name, a kind of problem that could not be judged rightly.
    pub fn read(tree: &Tree, warnings: &mut Vec<Message>) -> Result<Self> {
        let yaml = parse(&tree.read_text(MANIFEST)?, MANIFEST, PROBLEM_KEYS, warnings)?;
        let version = yaml.words("problem_format_version").unwrap_or("legacy".into());
        if !VERSIONS.contains(&version.as_str()) {
            let refusal = msg!("icpc-unknown-format", format = quote(&version), known = text::list(VERSIONS));
            return Err(Error::invalid(refusal));
        }
        let mut titles = yaml.table("name");
        if titles.is_empty() {
            titles.extend(yaml.words("name").map(|name| ("en".to_owned(), name)));
        }
        Ok(Self {
            titles,
            origin: origin(&yaml),
            embargo_until: yaml.words("embargo_until").map(|written| moment(&written)).transpose()?,
            validator_flags: yaml.words("validator_flags").unwrap_or_default(),
            is_legacy: version.starts_with("legacy"),
            minimises: yaml.has_word("grading/objective", "min") || yaml.has_word("scoring/objective", "min"),
            kinds: kinds(&yaml)?,
            constants: constants(&yaml),
        })
    }

    /// Whether `type` or `validation` has this word.
    pub fn is(&self, kind: &str) -> bool {
        self.kinds.iter().any(|declared| declared == kind)
    }

    /// The settings of a group or a case. They are empty where there is no such file.
    pub fn settings(&self, tree: &Tree, path: &str, warnings: &mut Vec<Message>) -> Result<Yaml> {
        if !tree.has(path) {
            return Ok(Yaml::default());
        }
        parse(&self.fill_in(&tree.read_text(path)?), path, GROUP_KEYS, warnings)
    }

    /// Puts each constant in the place of its name.
    pub fn fill_in(&self, text: &str) -> String {
        let fill = |text: String, (name, value): (&String, &String)| {
            text.replace(&["{{", name, "}}"].concat(), value).replace(&[r"\constant{", name, "}"].concat(), value)
        };
        self.constants.iter().fold(text.to_owned(), fill)
    }

    /// A file that is not text has no constants.
    pub fn fill_in_program(&self, tree: &mut Tree, path: &str) {
        if !self.constants.is_empty()
            && let Ok(source) = tree.read_text(path)
        {
            tree.put(path, &self.fill_in(&source));
        }
    }
}

fn parse(source: &str, path: &str, known: &str, warnings: &mut Vec<Message>) -> Result<Yaml> {
    let yaml = Yaml::parse(source).map_err(|error| error.at(path))?;
    for key in yaml.keys().filter(|key| !known.split_whitespace().any(|known| known == *key)) {
        let respelt = key.to_lowercase().replace(['-', ' '], "_");
        if JUDGING_KEYS.contains(&respelt.as_str()) {
            return Err(Error::invalid(msg!("icpc-key-misplaced", path = path, key = quote(key))));
        }
        warnings.push(msg!("icpc-key-unknown", path = path, key = quote(key)));
    }
    Ok(yaml)
}

fn kinds(yaml: &Yaml) -> Result<Vec<String>> {
    let declared = ["type", "validation"].map(|key| yaml.words(key).unwrap_or_default().to_lowercase()).join(" ");
    let kinds: Vec<String> = declared.split_whitespace().map(str::to_owned).collect();
    match kinds.iter().map(String::as_str).find(|kind| !KINDS_WE_JUDGE.contains(kind)) {
        None => Ok(kinds),
        Some("interactive") => Err(cannot_judge(msg!("is-interactive"))),
        Some("multi-pass") => Err(cannot_judge(msg!("is-multi-pass"))),
        Some(unknown) => Err(cannot_judge(msg!("icpc-unknown-kind", kind = quote(unknown)))),
    }
}

/// E-mail addresses are not for a public page.
fn origin(yaml: &Yaml) -> String {
    let people = ["author", "credits", "credits/authors"].into_iter().flat_map(|key| yaml.items(key));
    let names = people.flat_map(|people| people.split(',')).map(|person| person.split('<').next().unwrap_or_default());
    let credits = [yaml.items("source"), names.map(str::trim).collect(), yaml.items("license")];
    let credits = credits.map(|items| items.join(", "));
    credits.into_iter().filter(|credit| !credit.is_empty() && credit != "unknown").collect::<Vec<_>>().join(" · ")
}

/// `name` and `name.value` are the same constant, whichever way it is defined.
fn constants(yaml: &Yaml) -> BTreeMap<String, String> {
    let mut constants = yaml.table("constants");
    for (name, value) in constants.clone() {
        let other_name = name.strip_suffix(".value").map_or_else(|| format!("{name}.value"), str::to_owned);
        constants.insert(other_name, value);
    }
    constants
}

/// A date means its start, in UTC.
fn moment(written: &str) -> Result<Moment> {
    let timestamp = written.parse::<jiff::Timestamp>().or_else(|_| format!("{written}T00:00Z").parse());
    timestamp.map(Moment::from).map_err(|_| Error::invalid(msg!("icpc-bad-embargo", found = quote(written))))
}
