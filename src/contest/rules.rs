//! A round's rules, as its director wrote them. They are stored as JSON, so fields are only added.

use std::collections::BTreeMap;
use std::net::IpAddr;

use ipnet::IpNet;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use super::Feedback;
use crate::foundation::time::{self, Moment};
use crate::scoring::awards::Award;
use crate::scoring::ranking::Ranking;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    #[default]
    Contest,
    Homework,
}

/// Who sees the scoreboard, besides staff and the teachers who run the round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BoardReaders {
    /// And their teachers.
    Entrants,
    Public,
    Hidden,
}

/// How the scoreboard names a contestant to those who do not run the round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Naming {
    #[default]
    Both,
    Names,
    Logins,
    Neither,
}

/// Uploads still count for a while after they were due.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LateWork {
    pub length_ms: i64,
    /// The share of their points that they earn.
    pub credit: f64,
}

/// What the director wrote.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    pub title: String,
    pub start: Moment,
    pub timezone: Option<String>,
    pub duration_ms: i64,
    pub problems: Vec<String>,
    pub ranking: Ranking,
    pub has_personal_inputs: bool,
    pub feedback: Feedback,
    pub requires_source: bool,
    pub timer_ms: Option<i64>,
    pub freeze_ms: Option<i64>,
    pub scoreboard: BoardReaders,
    /// How many graded uploads a contestant has for each test.
    #[serde(default)]
    pub attempts: Option<usize>,
    #[serde(default)]
    pub cooldown_ms: Option<i64>,
    #[serde(default)]
    pub has_one_verdict: bool,
    #[serde(default)]
    pub kind: Kind,
    /// Only its groups know of it. That holds for homework, and for a contest that a teacher has set.
    #[serde(default)]
    pub is_private: bool,
    #[serde(default)]
    pub late: Option<LateWork>,
    /// Each contestant has this long from their own start, within the round's duration.
    #[serde(default)]
    pub window_ms: Option<i64>,
    /// From the best down.
    #[serde(default)]
    pub awards: Vec<Award>,
    #[serde(default)]
    pub public_names: Naming,
    /// The first browser or token that plays for an entrant is the only one, until staff release another.
    #[serde(default)]
    pub has_one_device: bool,
    /// If there are any, it can be played only from these.
    #[serde(default)]
    pub networks: Vec<IpNet>,
    /// Its entrants can be teams. Whoever is in none plays alone.
    #[serde(default)]
    pub has_teams: bool,
    /// The problems that open after the start, by slug.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub opens: BTreeMap<String, Moment>,
    /// An entrant's personal input stays theirs after a wrong answer.
    #[serde(default)]
    pub keeps_inputs: bool,
}

impl LateWork {
    pub fn percent(self) -> f64 {
        (self.credit * 1e8).round() / 1e6
    }
}

impl Rules {
    pub fn zone(&self) -> TimeZone {
        self.timezone.as_deref().and_then(time::zone).unwrap_or(TimeZone::UTC)
    }

    pub fn is_homework(&self) -> bool {
        self.kind == Kind::Homework
    }

    pub fn opens_at(&self, problem: &str) -> Moment {
        self.opens.get(problem).copied().unwrap_or(self.start)
    }

    /// Whether each attempt at a generated test gets a new input. If not, what is told of one helps with the next.
    pub fn draws_anew(&self) -> bool {
        self.has_personal_inputs && !self.keeps_inputs
    }

    pub fn hides_scoreboard(&self) -> bool {
        self.scoreboard == BoardReaders::Hidden
    }

    pub fn minds_devices(&self) -> bool {
        self.has_one_device || !self.networks.is_empty()
    }

    pub fn allows_address(&self, address: IpAddr) -> bool {
        self.networks.is_empty() || self.networks.iter().any(|network| network.contains(&address.to_canonical()))
    }

    pub fn is_best(&self, award: &Award) -> bool {
        self.awards.first() == Some(award)
    }

    /// Such as `01-09`, by the round's own calendar.
    pub fn day(&self, moment: Moment) -> String {
        moment.timestamp().to_zoned_datetime(self.zone()).strftime("%m-%d").to_string()
    }

    /// A moment as the director's own clock shows it, where the contest has a time zone.
    pub fn local(&self, moment: Moment) -> String {
        let zone = self.timezone.as_deref().filter(|&name| name != "UTC").and_then(time::zone);
        let Some(zone) = zone else { return moment.to_string() };
        let local = moment.timestamp().to_zoned_datetime(zone);
        format!("{moment} ({})", local.strftime("%F %R %Q"))
    }
}
