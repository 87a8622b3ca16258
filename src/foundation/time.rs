//! A moment as a plain value. Only the `Clock` in `app` says which one is now.

use std::fmt;

use jiff::Timestamp;
use jiff::tz::{TimeZone, TimeZoneDatabase};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::error::{Error, Result};
use super::message::msg;
use super::names;
use super::text::quote;

pub const MINUTE: i64 = 60_000;
pub const DAY: i64 = 24 * 60 * MINUTE;
/// A unit stands before any shorter one that it begins with.
const CHINESE_UNITS: [(&str, &str); 9] = [
    ("週", "w"),
    ("周", "w"),
    ("天", "d"),
    ("小時", "h"),
    ("小时", "h"),
    ("分鐘", "m"),
    ("分钟", "m"),
    ("分", "m"),
    ("秒", "s"),
];
pub const LONGEST_DURATION: i64 = 366 * DAY;

/// Milliseconds since 1970, in UTC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, utoipa::ToSchema)]
#[schema(value_type = String, format = DateTime)]
pub struct Moment(pub i64);

impl Moment {
    pub fn timestamp(self) -> Timestamp {
        Timestamp::from_millisecond(self.0).unwrap_or(Timestamp::MAX)
    }
}

impl std::ops::Add<i64> for Moment {
    type Output = Self;

    fn add(self, milliseconds: i64) -> Self {
        Self(self.0 + milliseconds)
    }
}

impl From<Timestamp> for Moment {
    fn from(timestamp: Timestamp) -> Self {
        Self(timestamp.as_millisecond())
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.timestamp().strftime("%Y-%m-%d %H:%M:%S UTC").fmt(f)
    }
}

impl Serialize for Moment {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.timestamp())
    }
}

impl<'de> Deserialize<'de> for Moment {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let timestamp: Timestamp = text.parse().map_err(serde::de::Error::custom)?;
        Ok(timestamp.into())
    }
}

/// Looks among the zones that are built in, since many systems lack the older names that browsers report.
pub fn zone(name: &str) -> Option<TimeZone> {
    TimeZoneDatabase::bundled().get(name).ok()
}

/// Reads `3h`, `1h 30m`, `45s` or `2 days` as milliseconds. It takes from a millisecond to a year.
pub fn parse_duration(typed: &str) -> Result<i64> {
    match milliseconds_in(typed) {
        Some(milliseconds @ 1..=LONGEST_DURATION) => Ok(milliseconds),
        _ => Err(Error::invalid(msg!("bad-duration", typed = quote(typed)))),
    }
}

fn milliseconds_in(typed: &str) -> Option<i64> {
    let in_english = |text: String, (chinese, english): &(&str, &str)| text.replace(chinese, english);
    let typed = CHINESE_UNITS.iter().fold(names::plain_login(typed).to_lowercase(), in_english);
    let span: jiff::Span = typed.parse().ok()?;
    let duration = span.to_duration(jiff::SpanRelativeTo::days_are_24_hours()).ok()?;
    duration.as_millis().try_into().ok()
}

/// Reads a duration that may have a minus sign.
pub fn parse_change(typed: &str) -> Result<i64> {
    match typed.trim().strip_prefix('-') {
        Some(duration) => Ok(-parse_duration(duration)?),
        None => parse_duration(typed),
    }
}

/// Writes a duration in the form that [`parse_duration`] reads.
pub fn duration_text(milliseconds: i64) -> String {
    let in_hours = |milliseconds| format!("{:#}", jiff::SignedDuration::from_millis(milliseconds));
    match (milliseconds / DAY, milliseconds % DAY) {
        (..=1, _) => in_hours(milliseconds),
        (days, 0) => format!("{days}d"),
        (days, rest) => format!("{days}d {}", in_hours(rest)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_duration_may_be_typed_in_chinese() {
        for (typed, milliseconds) in [("2天", 2 * DAY), ("１小時 30 分鐘", 90 * MINUTE), ("10分", 10 * MINUTE)] {
            assert_eq!(parse_duration(typed).unwrap(), milliseconds, "{typed}");
        }
    }
}
