//! `problem.yaml`, and the YAML of groups and cases, in the legacy, 2023-07-draft and 2025-09 formats.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use crate::formats::Tree;
use crate::foundation::error::{Error, Result};
use crate::foundation::text::{self, quote};

const VERSIONS: [&str; 5] = ["legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09"];
const PROBLEM_KEYS: &str = "problem_format_version type name uuid author source source_url license rights_owner limits validation \
    validator_flags grading scoring keywords version credits embargo_until languages allow_file_writing constants";
const GROUP_KEYS: &str = "on_reject grading grader_flags input_validator_flags output_validator_flags accept_score reject_score range \
    scoring max_score score_aggregation require_pass args input_validator_args static_validator_args static_validation_score \
    output_validator_args input_visualizer_args output_visualizer_args full_feedback hint description";

/// One YAML file. Empty where there is none.
#[derive(Default)]
pub struct Yaml(Map<String, Value>);

impl Yaml {
    pub fn of_group(tree: &mut Tree, path: &str, warnings: &mut Vec<String>) -> Result<Self> {
        Self::read(tree, path, GROUP_KEYS, warnings)
    }

    fn read(tree: &mut Tree, path: &str, known: &str, warnings: &mut Vec<String>) -> Result<Self> {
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
            // Left out, a rule of judging that was only misspelt would make for wrong verdicts.
            let plain = key.to_lowercase().replace(['-', ' '], "_");
            if ["type", "validation", "validator_flags", "output_validator_flags", "output_validator_args"]
                .contains(&&*plain)
            {
                return Err(Error::invalid(format!(
                    "{path}: \"{}\" would decide how answers are judged, but is misspelt or in the wrong file",
                    quote(key)
                )));
            }
            warnings.push(format!("{path}: the key \"{}\" is unknown, and was ignored", quote(key)));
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
        let (outer, inner) = key.split_once('/').map_or((key, None), |(outer, inner)| (outer, Some(inner)));
        let value = self.0.get(outer)?;
        inner.map_or(Some(value), |inner| value.get(inner)).filter(|value| !value.is_null()).map(plain)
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
    pub fn read(tree: &mut Tree, warnings: &mut Vec<String>) -> Result<Self> {
        let yaml = Yaml::read(tree, "problem.yaml", PROBLEM_KEYS, warnings)?;
        check_judging(tree, &yaml, warnings)?;
        let by_key = |key: &str| {
            yaml.0
                .get(key)
                .and_then(Value::as_object)
                .map(|map| map.iter().map(|(key, value)| (key.clone(), plain(value))).collect())
        };
        let titles =
            by_key("name").unwrap_or_else(|| yaml.words("name").map(|name| ("en".into(), name)).into_iter().collect());
        let credit = ["source", "author", "credits", "license"].iter().filter_map(|key| yaml.words(key));
        Ok(Self {
            titles,
            origin: credit.filter(|part| !part.is_empty() && part != "unknown").collect::<Vec<_>>().join(" · "),
            validator_flags: yaml.words("validator_flags").unwrap_or_default(),
            constants: by_key("constants").unwrap_or_default(),
        })
    }
}

fn check_judging(tree: &Tree, yaml: &Yaml, warnings: &mut Vec<String>) -> Result<()> {
    let version = yaml.words("problem_format_version").unwrap_or("legacy".into());
    if !VERSIONS.contains(&version.as_str()) {
        return Err(Error::invalid(format!(
            "problem.yaml: the format \"{}\" is unknown; we read {}",
            quote(&version),
            text::list(VERSIONS)
        )));
    }
    let words = ["type", "validation"].map(|key| yaml.words(key).unwrap_or_default().to_lowercase()).join(" ");
    let words: Vec<_> = words.split_whitespace().collect();
    let has_validator = |folder| !tree.files_under(folder).is_empty();
    let unknown = words.iter().find(|word| !["pass-fail", "scoring", "submit-answer", "default"].contains(word));
    let refusal = match unknown {
        _ if words.contains(&"interactive") => "is interactive".into(),
        _ if words.contains(&"multi-pass") => "is multi-pass".into(),
        _ if words.contains(&"custom") => "has a custom output validator".into(),
        Some(word) => format!("has the unknown type or validation \"{}\"", quote(word)),
        None if version.starts_with("legacy") && words.contains(&"default") && has_validator("output_validators") => {
            warnings.push("output_validators is not used, since problem.yaml asks for the default validation".into());
            return Ok(());
        }
        None if has_validator("output_validator") || has_validator("output_validators") => {
            "has a custom output validator".into()
        }
        None => return Ok(()),
    };
    Err(Error::invalid(format!(
        "the problem {refusal}. This judge only compares files and runs no program, so it could not judge it rightly"
    )))
}
