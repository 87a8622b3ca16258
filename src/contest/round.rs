//! A round's rules and its clock. Every end is exclusive. Stored as JSON, so fields are only added.

use serde::{Deserialize, Serialize};

use super::Feedback;
use crate::foundation::time::Moment;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ranking {
    Points,
    Icpc,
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
    pub hides_scoreboard: bool,
}

/// The rules, and what has been decided while running.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Round {
    pub rules: Rules,
    extra_for_all_ms: i64,
    longest_own_extra_ms: i64,
    freezes_at: Option<Moment>,
    is_unfrozen: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Waiting,
    Running,
    Over,
}

impl Round {
    pub fn new(rules: Rules) -> Self {
        let mut round =
            Self { rules, extra_for_all_ms: 0, longest_own_extra_ms: 0, freezes_at: None, is_unfrozen: false };
        round.freezes_at = round.planned_freeze();
        round
    }

    /// For a contestant with so much extra time of their own.
    pub fn deadline(&self, own_extra_ms: i64) -> Moment {
        self.rules.start + self.rules.duration_ms + self.extra_for_all_ms + own_extra_ms
    }

    /// The last personal deadline.
    pub fn closes_at(&self) -> Moment {
        self.deadline(self.longest_own_extra_ms)
    }

    pub fn phase(&self, own_extra_ms: i64, now: Moment) -> Phase {
        match now {
            _ if now < self.rules.start => Phase::Waiting,
            _ if now < self.deadline(own_extra_ms) => Phase::Running,
            _ => Phase::Over,
        }
    }

    pub fn attempt_expires_at(&self, timer_ends_at: Option<Moment>, own_extra_ms: i64) -> Moment {
        let deadline = self.deadline(own_extra_ms);
        timer_ends_at.map_or(deadline, |timer| timer.min(deadline))
    }

    /// Uploads from this moment on are hidden from the public scoreboard.
    pub fn cutoff(&self, now: Moment) -> Option<Moment> {
        if self.rules.feedback == Feedback::None && (self.rules.start..self.closes_at()).contains(&now) {
            return Some(self.rules.start);
        }
        self.frozen_since(now)
    }

    pub fn frozen_since(&self, now: Moment) -> Option<Moment> {
        self.freezes_at.filter(|&freeze| freeze <= now && !self.is_unfrozen)
    }

    /// Returns whether it was frozen.
    pub fn unfreeze(&mut self, now: Moment) -> bool {
        let was_frozen = self.frozen_since(now).is_some();
        self.is_unfrozen |= was_frozen;
        was_frozen
    }

    pub fn change_rules(&mut self, rules: Rules, now: Moment) {
        self.rules = rules;
        self.move_freeze(now);
    }

    /// Less than nothing takes back extra time, but never more than was given.
    pub fn extra_for_all_ms(&self) -> i64 {
        self.extra_for_all_ms
    }

    pub fn set_extra_for_all(&mut self, milliseconds: i64, now: Moment) {
        self.extra_for_all_ms = milliseconds;
        self.move_freeze(now);
    }

    pub fn set_longest_own_extra(&mut self, milliseconds: i64) {
        self.longest_own_extra_ms = milliseconds;
    }

    fn planned_freeze(&self) -> Option<Moment> {
        self.rules.freeze_ms.map(|length| self.deadline(0) + -length)
    }

    /// A freeze that has begun is never put off or dropped, since that would show what it has hidden.
    fn move_freeze(&mut self, now: Moment) {
        let has_started = self.rules.start <= now;
        let begun = self.freezes_at.filter(|&freeze| has_started && freeze <= now);
        self.is_unfrozen &= begun.is_some();
        self.freezes_at = begun.into_iter().chain(self.planned_freeze()).min();
    }
}

impl Rules {
    /// A moment as the director's own clock shows it, where the contest has a time zone.
    pub fn local(&self, moment: Moment) -> String {
        let local =
            self.timezone.as_deref().filter(|&zone| zone != "UTC").and_then(|zone| moment.timestamp().in_tz(zone).ok());
        local.map_or(moment.to_string(), |local| format!("{moment} ({})", local.strftime("%F %R %Q")))
    }
}
