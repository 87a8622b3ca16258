//! The contest file, and the admin's form, which has the same fields.

use jiff::tz::TimeZone;
use serde::{Deserialize, Deserializer, Serialize};

use super::{Feedback, Rules, start};
use crate::foundation::error::{Error, Result};
use crate::foundation::names;
use crate::foundation::text::{self, quote};
use crate::foundation::time::{self, duration_text, parse_duration};
use crate::scoring::ranking::Ranking;

const RANKING: &[(&str, Ranking)] = &[("points", Ranking::Points), ("icpc", Ranking::Icpc)];
const INPUTS: &[(&str, bool)] = &[("personal", true), ("shared", false)];
const FEEDBACK: &[(&str, Feedback)] =
    &[("verdict", Feedback::Verdict), ("cases", Feedback::Cases), ("full", Feedback::Full), ("none", Feedback::None)];
const SOURCE: &[(&str, bool)] = &[("optional", false), ("required", true)];
const SCOREBOARD: &[(&str, bool)] = &[("public", false), ("hidden", true)];
const LONGEST_TITLE: usize = 200;

/// As typed. An empty field is one that was left out.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ContestFile {
    pub slug: String,
    pub title: String,
    #[serde(deserialize_with = "words")]
    pub start: String,
    pub timezone: String,
    #[serde(deserialize_with = "words")]
    pub duration: String,
    #[serde(deserialize_with = "words")]
    pub problems: String,
    pub ranking: String,
    pub inputs: String,
    pub feedback: String,
    pub source: String,
    #[serde(deserialize_with = "words")]
    pub timer: String,
    #[serde(deserialize_with = "words")]
    pub freeze: String,
    pub scoreboard: String,
}

/// Takes a TOML date, number or list as it would take the same in quotes.
fn words<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    fn plain(value: toml::Value) -> String {
        match value {
            toml::Value::String(text) => text,
            toml::Value::Datetime(time) => time.to_string(),
            toml::Value::Array(items) => items.into_iter().map(plain).collect::<Vec<_>>().join(", "),
            other => other.to_string(),
        }
    }
    toml::Value::deserialize(deserializer).map(plain)
}

impl ContestFile {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let source = text::decode_plain(bytes);
        if let Some(index) = text::lines(&source).position(|line| line.contains([char::REPLACEMENT_CHARACTER, '\0'])) {
            return Err(Error::invalid(format!("line {} is not UTF-8 text; save the file as UTF-8", index + 1)));
        }
        let source = text::lines(&source).collect::<Vec<_>>().join("\n");
        toml::from_str(&source).map_err(|error| Error::invalid(error.to_string().trim_end()))
    }

    /// The slug and the rules.
    pub fn check(&self) -> Result<(String, Rules)> {
        let required = [
            ("slug", &self.slug),
            ("title", &self.title),
            ("start", &self.start),
            ("duration", &self.duration),
            ("problems", &self.problems),
        ];
        if let Some((key, _)) = required.iter().find(|(_, value)| value.trim().is_empty()) {
            return Err(Error::invalid(format!(
                "{key} is missing; a contest needs slug, title, start, duration and problems"
            )));
        }
        let timezone = Some(self.timezone.trim()).filter(|name| !name.is_empty());
        let unknown_zone = |name| {
            Error::invalid(format!(
                "timezone: \"{}\" is unknown; write it like \"Asia/Taipei\" or \"UTC\"",
                quote(name)
            ))
        };
        let zone = timezone.map(|name| time::zone(name).ok_or_else(|| unknown_zone(name))).transpose()?;
        let rules = Rules {
            title: self.title.trim().to_owned(),
            start: start::parse(self.start.trim(), zone.as_ref())
                .map_err(|cause| Error::invalid(format!("start: \"{}\" {cause}", quote(&self.start))))?,
            timezone: zone.as_ref().and_then(TimeZone::iana_name).map(str::to_owned),
            duration_ms: duration("duration", &self.duration)?,
            problems: self.problems.split([',', ' ']).filter(|slug| !slug.is_empty()).map(str::to_owned).collect(),
            ranking: choice("ranking", &self.ranking, RANKING)?,
            has_personal_inputs: choice("inputs", &self.inputs, INPUTS)?,
            feedback: choice("feedback", &self.feedback, FEEDBACK)?,
            requires_source: choice("source", &self.source, SOURCE)?,
            timer_ms: optional_duration("timer", &self.timer)?,
            freeze_ms: optional_duration("freeze", &self.freeze)?,
            hides_scoreboard: choice("scoreboard", &self.scoreboard, SCOREBOARD)?,
        };
        let distinct: std::collections::HashSet<_> = rules.problems.iter().collect();
        let fault = match () {
            () if rules.title.chars().count() > LONGEST_TITLE => {
                format!("title: it may have {LONGEST_TITLE} characters at most")
            }
            () if distinct.is_empty() || distinct.len() < rules.problems.len() => {
                "problems: name each problem once".into()
            }
            () if rules.freeze_ms > Some(rules.duration_ms) => "freeze: it is longer than the contest".into(),
            () => return Ok((names::slug("a contest's slug", self.slug.trim())?, rules)),
        };
        Err(Error::invalid(fault))
    }

    /// The keys whose values differ.
    pub fn differences(&self, other: &Self) -> Vec<String> {
        let [ours, theirs] = [self, other].map(|file| toml::Table::try_from(file).unwrap_or_default());
        ours.into_iter().filter(|(key, value)| theirs.get(key) != Some(value)).map(|(key, _)| key).collect()
    }

    /// Fills the form for a contest that exists.
    pub fn of(slug: &str, rules: &Rules) -> Self {
        let zone = rules.timezone.as_deref().and_then(time::zone).unwrap_or(TimeZone::UTC);
        let local = rules.start.timestamp().to_zoned_datetime(zone.clone());
        let format = if zone.to_ambiguous_timestamp(local.datetime()).is_ambiguous() { "%F %T%:z" } else { "%F %T" };
        Self {
            slug: slug.to_owned(),
            title: rules.title.clone(),
            start: local.strftime(format).to_string(),
            timezone: zone.iana_name().unwrap_or("UTC").to_owned(),
            duration: duration_text(rules.duration_ms),
            problems: rules.problems.join(", "),
            ranking: word(rules.ranking, RANKING),
            inputs: word(rules.has_personal_inputs, INPUTS),
            feedback: word(rules.feedback, FEEDBACK),
            source: word(rules.requires_source, SOURCE),
            timer: rules.timer_ms.map(duration_text).unwrap_or_default(),
            freeze: rules.freeze_ms.map(duration_text).unwrap_or_default(),
            scoreboard: word(rules.hides_scoreboard, SCOREBOARD),
        }
    }
}

/// The first choice is the default.
fn choice<T: Copy>(key: &str, typed: &str, choices: &[(&str, T)]) -> Result<T> {
    let typed = typed.trim();
    let chosen = choices.iter().find(|(word, _)| typed.is_empty() || word.eq_ignore_ascii_case(typed));
    let known = || text::list(choices.iter().map(|(word, _)| word));
    chosen
        .map(|&(_, value)| value)
        .ok_or_else(|| Error::invalid(format!("{key}: \"{}\" is none of {}", quote(typed), known())))
}

fn word<T: PartialEq>(value: T, choices: &[(&str, T)]) -> String {
    choices.iter().filter(|choice| choice.1 == value).map(|choice| choice.0).collect()
}

fn duration(key: &str, typed: &str) -> Result<i64> {
    parse_duration(typed).map_err(|cause| Error::invalid(cause).at(key))
}

fn optional_duration(key: &str, typed: &str) -> Result<Option<i64>> {
    let is_absent = typed.trim().is_empty() || typed.trim().eq_ignore_ascii_case("none");
    (!is_absent).then(|| duration(key, typed)).transpose()
}
