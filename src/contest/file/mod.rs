//! The contest file, and the admin's form, which has the same fields.

mod check;
mod opens;
mod words;

use serde::{Deserialize, Deserializer, Serialize};

use self::words::{FEEDBACK, INPUTS, KIND, PUBLIC_NAMES, RANKING, SCOREBOARD, SOURCE, SWITCH, word};
use super::{Rules, local_time};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::{Message, msg};
use crate::foundation::time::duration_text;
use crate::foundation::{names, text};
use crate::scoring::awards::Award;

/// The values as they were typed. An empty field is one that was left out.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ContestFile {
    pub slug: String,
    pub title: String,
    #[serde(deserialize_with = "as_text")]
    pub start: String,
    pub timezone: String,
    #[serde(deserialize_with = "as_text")]
    pub duration: String,
    /// Another way to say the duration.
    #[serde(deserialize_with = "as_text")]
    pub end: String,
    #[serde(deserialize_with = "as_text")]
    pub window: String,
    #[serde(deserialize_with = "as_text")]
    pub problems: String,
    pub ranking: String,
    pub inputs: String,
    pub feedback: String,
    pub source: String,
    #[serde(deserialize_with = "as_text")]
    pub timer: String,
    #[serde(deserialize_with = "as_text")]
    pub freeze: String,
    pub scoreboard: String,
    pub public_names: String,
    #[serde(deserialize_with = "as_text")]
    pub awards: String,
    #[serde(deserialize_with = "as_text")]
    pub attempts: String,
    #[serde(deserialize_with = "as_text")]
    pub cooldown: String,
    #[serde(deserialize_with = "as_text")]
    pub one_verdict: String,
    pub kind: String,
    #[serde(deserialize_with = "as_text")]
    pub groups: String,
    pub description: String,
    #[serde(deserialize_with = "as_text")]
    pub late: String,
    #[serde(deserialize_with = "as_text")]
    pub late_credit: String,
    #[serde(deserialize_with = "as_text")]
    pub private: String,
    #[serde(deserialize_with = "as_text")]
    pub one_device: String,
    #[serde(deserialize_with = "as_text")]
    pub networks: String,
    #[serde(deserialize_with = "as_text")]
    pub teams: String,
    /// A line `slug = time` for each problem that has a start of its own.
    #[serde(deserialize_with = "as_text")]
    pub opens: String,
    /// Another way to say those: each problem opens this long after the one before.
    #[serde(deserialize_with = "as_text")]
    pub opens_every: String,
}

/// Takes a TOML date, number, list or table as it would take the same in quotes.
fn as_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    fn plain(value: toml::Value) -> String {
        match value {
            toml::Value::String(text) => text,
            toml::Value::Datetime(time) => time.to_string(),
            toml::Value::Array(items) => items.into_iter().map(plain).collect::<Vec<_>>().join(", "),
            toml::Value::Table(table) => {
                table.into_iter().map(|(key, value)| format!("{key} = {}\n", plain(value))).collect()
            }
            other => other.to_string(),
        }
    }
    toml::Value::deserialize(deserializer).map(plain)
}

impl ContestFile {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let source = text::decode_plain(bytes);
        let is_damaged = |line: &str| line.contains([char::REPLACEMENT_CHARACTER, '\0']);
        if let Some(index) = text::lines(&source).position(is_damaged) {
            return Err(Error::invalid(msg!("contest-file-not-text", line = index + 1)));
        }
        let lines: Vec<_> = text::lines(&source).collect();
        toml::from_str(&lines.join("\n")).map_err(|error| Error::invalid(error.to_string().trim_end()))
    }

    pub fn is_homework(&self) -> bool {
        self.kind.trim().eq_ignore_ascii_case("homework")
    }

    pub fn group_names(&self) -> Vec<&str> {
        names::split_groups(&self.groups).collect()
    }

    /// Each key whose value differs, with its value here and in `other`.
    pub fn differences(&self, other: &Self) -> Vec<[String; 3]> {
        let ours = toml::Table::try_from(self).unwrap_or_default();
        let theirs = toml::Table::try_from(other).unwrap_or_default();
        let pairs = ours.into_iter().filter_map(|(key, value)| Some((theirs.get(&key)?, key, value)));
        pairs
            .filter(|(new, _, old)| new != &old)
            .map(|(new, key, old)| [key, old.to_string(), new.to_string()])
            .collect()
    }

    /// The file that has these rules.
    pub fn of(slug: &str, rules: &Rules) -> Self {
        let zone = rules.zone();
        Self {
            slug: slug.to_owned(),
            title: rules.title.clone(),
            start: local_time::write(rules.start, &zone),
            timezone: zone.iana_name().unwrap_or("UTC").to_owned(),
            duration: duration_text(rules.duration_ms),
            awards: rules.awards.iter().map(Award::to_string).collect::<Vec<_>>().join(", "),
            public_names: word(rules.public_names, PUBLIC_NAMES),
            window: rules.window_ms.map(duration_text).unwrap_or_default(),
            problems: rules.problems.join(", "),
            ranking: word(rules.ranking, RANKING),
            inputs: word((rules.has_personal_inputs, rules.keeps_inputs), INPUTS),
            feedback: word(rules.feedback, FEEDBACK),
            source: word(rules.requires_source, SOURCE),
            timer: rules.timer_ms.map(duration_text).unwrap_or_default(),
            freeze: rules.freeze_ms.map(duration_text).unwrap_or_default(),
            scoreboard: word(rules.scoreboard, SCOREBOARD),
            attempts: rules.attempts.map(|attempts| attempts.to_string()).unwrap_or_default(),
            cooldown: rules.cooldown_ms.map(duration_text).unwrap_or_default(),
            one_verdict: word(rules.has_one_verdict, SWITCH),
            kind: word(rules.kind, KIND),
            one_device: word(rules.has_one_device, SWITCH),
            networks: rules.networks.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "),
            private: word(rules.is_private, SWITCH),
            teams: word(rules.has_teams, SWITCH),
            opens: opens::write(rules),
            late: rules.late.map(|late| duration_text(late.length_ms)).unwrap_or_default(),
            late_credit: rules.late.map(|late| format!("{}%", late.percent())).unwrap_or_default(),
            ..Self::default()
        }
    }
}

/// Splits slugs or logins at white space and at commas, those of Chinese keyboards included.
pub fn split_list(typed: &str) -> Vec<String> {
    let is_separator = |c: char| c.is_whitespace() || [',', '，', '、'].contains(&c);
    typed.split(is_separator).filter(|item| !item.is_empty()).map(str::to_owned).collect()
}

/// In English this is the key as the file spells it. Other languages use the label of the form's field.
pub fn key_name(key: &str) -> Message {
    msg!("contest-key", key = key)
}

/// An error about one key's value. A form shows it beside that field.
pub fn refuse(key: &'static str, cause: Message) -> Error {
    Error::invalid(cause).in_field(key)
}

/// For someone who wrote a file, and has no field to see it beside.
pub fn with_key(error: Error) -> Error {
    match error.field.as_deref().map(key_name) {
        Some(key) => error.within(key),
        None => error,
    }
}
