//! `problem.yaml`, and the YAML of groups and cases, in the legacy, 2023-07-draft and 2025-09 formats.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use crate::formats::Tree;
use crate::foundation::error::{Error, Result};
use crate::foundation::message::{Message, msg};
use crate::foundation::text::{self, quote};

const VERSIONS: [&str; 5] = ["legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09"];
const PROBLEM_KEYS: &str = "problem_format_version type name uuid author source source_url license rights_owner limits validation \
    validator_flags grading scoring keywords version credits embargo_until languages allow_file_writing constants";
const GROUP_KEYS: &str = "on_reject grading grader_flags input_validator_flags output_validator_flags accept_score reject_score range \
    scoring max_score score_aggregation require_pass args input_validator_args static_validator_args static_validation_score \
    output_validator_args input_visualizer_args output_visualizer_args full_feedback hint description";
/// Left out, one of these that was only misspelt would make for wrong verdicts.
const JUDGING_KEYS: [&str; 5] =
    ["type", "validation", "validator_flags", "output_validator_flags", "output_validator_args"];
const KINDS_WE_JUDGE: [&str; 4] = ["pass-fail", "scoring", "submit-answer", "default"];

/// One YAML file. Empty where there is none.
#[derive(Default)]
pub struct Yaml(Map<String, Value>);

impl Yaml {
    pub fn of_group(tree: &mut Tree, path: &str, warnings: &mut Vec<Message>) -> Result<Self> {
        Self::read(tree, path, GROUP_KEYS, warnings)
    }

    fn read(tree: &mut Tree, path: &str, known: &str, warnings: &mut Vec<Message>) -> Result<Self> {
        if !tree.has(path) {
            return Ok(Self::default());
        }
        // Strict, so that the language `no` and the name `Y` stay words.
        let options = serde_saphyr::options! { strict_booleans: true };
        // YAML takes a no-break space for a letter, though it looks like the space that must follow a colon.
        let source: String = tree.read_text(path)?.chars().map(text::plain_space).collect();
        let keys: Option<Map<_, _>> = serde_saphyr::from_str_with_options(&source, options)
            .map_err(|error| Error::invalid(error.to_string()).at(path))?;
        let keys = keys.unwrap_or_default();
        for key in keys.keys().filter(|key| !known.split_whitespace().any(|known| known == *key)) {
            let respelt = key.to_lowercase().replace(['-', ' '], "_");
            if JUDGING_KEYS.contains(&respelt.as_str()) {
                return Err(Error::invalid(msg!("icpc-key-misplaced", path = path, key = quote(key))));
            }
            warnings.push(msg!("icpc-key-unknown", path = path, key = quote(key)));
        }
        Ok(Self(keys))
    }

    /// Adds the keys of `other` that this has not.
    pub fn or(self, mut other: Self) -> Self {
        other.0.extend(self.0);
        other
    }

    /// A value or a list of values, as words parted by spaces. `a/b` is the key `b` within `a`.
    pub fn words(&self, key: &str) -> Option<String> {
        let value = match key.split_once('/') {
            Some((outer, inner)) => self.0.get(outer)?.get(inner)?,
            None => self.0.get(key)?,
        };
        (!value.is_null()).then(|| plain(value))
    }

    /// Returns `None` unless the key's value is a map.
    fn table(&self, key: &str) -> Option<BTreeMap<String, String>> {
        let map = self.0.get(key)?.as_object()?;
        Some(map.iter().map(|(key, value)| (key.clone(), plain(value))).collect())
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        self.words(key)?.parse().ok()
    }
}

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(" "),
        Value::Object(map) => {
            map.get("name").or(map.get("authors")).or(map.get("value")).map_or_else(|| value.to_string(), plain)
        }
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

pub struct Config {
    /// By language.
    pub titles: BTreeMap<String, String>,
    /// The source, authors and licence: a package's credit goes wherever it does.
    pub origin: String,
    pub validator_flags: String,
    pub constants: BTreeMap<String, String>,
}

impl Config {
    /// Puts each constant in the place of its name.
    pub fn fill_in(&self, text: &str) -> String {
        let fill = |text: String, (name, value): (&String, &String)| text.replace(&["{{", name, "}}"].concat(), value);
        self.constants.iter().fold(text.to_owned(), fill)
    }

    pub fn read(tree: &mut Tree, warnings: &mut Vec<Message>) -> Result<Self> {
        let yaml = Yaml::read(tree, "problem.yaml", PROBLEM_KEYS, warnings)?;
        check_judging(tree, &yaml, warnings)?;
        let english_title = || yaml.words("name").map(|name| BTreeMap::from([("en".to_owned(), name)]));
        let credit_keys = ["source", "author", "credits", "license"];
        let mut credits: Vec<_> = credit_keys.iter().filter_map(|key| yaml.words(key)).collect();
        credits.retain(|credit| !credit.is_empty() && credit != "unknown");
        Ok(Self {
            titles: yaml.table("name").or_else(english_title).unwrap_or_default(),
            origin: credits.join(" · "),
            validator_flags: yaml.words("validator_flags").unwrap_or_default(),
            constants: yaml.table("constants").unwrap_or_default(),
        })
    }
}

/// Refuses a package whose answers cannot be judged by comparing files.
fn check_judging(tree: &Tree, yaml: &Yaml, warnings: &mut Vec<Message>) -> Result<()> {
    let version = yaml.words("problem_format_version").unwrap_or("legacy".into());
    if !VERSIONS.contains(&version.as_str()) {
        let refusal = msg!("icpc-unknown-format", format = quote(&version), known = text::list(VERSIONS));
        return Err(Error::invalid(refusal));
    }

    let declared = ["type", "validation"].map(|key| yaml.words(key).unwrap_or_default().to_lowercase()).join(" ");
    let kinds: Vec<_> = declared.split_whitespace().collect();
    let refuse = |why| Err(Error::invalid(msg!("icpc-cannot-judge").with_message("why", why)));
    if kinds.contains(&"interactive") {
        return refuse(msg!("icpc-is-interactive"));
    }
    if kinds.contains(&"multi-pass") {
        return refuse(msg!("icpc-is-multi-pass"));
    }
    if kinds.contains(&"custom") {
        return refuse(msg!("icpc-has-validator"));
    }
    if let Some(unknown) = kinds.iter().find(|kind| !KINDS_WE_JUDGE.contains(kind)) {
        return refuse(msg!("icpc-unknown-kind", kind = quote(unknown)));
    }

    let has_files_in = |folder| !tree.files_under(folder).is_empty();
    let asks_for_default = version.starts_with("legacy") && kinds.contains(&"default");
    if asks_for_default && has_files_in("output_validators") {
        warnings.push(msg!("icpc-validator-unused"));
    } else if has_files_in("output_validator") || has_files_in("output_validators") {
        return refuse(msg!("icpc-has-validator"));
    }
    Ok(())
}
