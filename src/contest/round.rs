//! A round's clock. Every end is exclusive. It is stored as JSON, so fields are only added.

use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use super::extra_time::ExtraTime;
use super::{AttemptTimes, Feedback, Grant, Rules};
use crate::foundation::ids::UserId;
use crate::foundation::message::{Message, msg};
use crate::foundation::time::Moment;

/// The rules, and what has been decided while running.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Round {
    pub rules: Rules,
    #[serde(default)]
    extra_time: ExtraTime,
    freezes_at: Option<Moment>,
    /// Kept once it has begun and the end has moved. See the method of this name.
    #[serde(default)]
    last_windows_freeze_at: Option<Moment>,
    /// When an admin last lifted the freeze. A freeze that begins later is a new one.
    #[serde(default)]
    unfrozen_at: Option<Moment>,
    /// No server ran at its last deadline. It stays unfinished, since its director may want to give the time back.
    #[serde(default)]
    pub is_end_missed: bool,
    /// Its extra time and late work go by the clock on the wall, so a day later is the same time of day even across
    /// daylight saving. That holds for homework, unless it was stored without this.
    #[serde(default)]
    goes_by_wall_clock: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, utoipa::ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Waiting,
    /// The round is open, and the contestant has not yet started their window.
    Ready,
    Running,
    Over,
}

/// When a round stops keeping anything back. A later end is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum End {
    At(Moment),
    /// When its director closes it, or at the deadline that they extend it to.
    Missed,
}

impl End {
    pub fn has_come(self, now: Moment) -> bool {
        self <= Self::At(now)
    }

    /// Continues "until".
    pub fn message(self) -> Message {
        match self {
            Self::At(moment) => moment.to_string().into(),
            Self::Missed => msg!("until-director-closes"),
        }
    }
}

/// Whose clock is meant. The default is that of the round itself.
#[derive(Clone, Copy, Debug, Default)]
pub struct OwnClock {
    pub contestant: Option<UserId>,
    /// When their window began, if the round has one and they have started it.
    pub started_at: Option<Moment>,
}

impl OwnClock {
    pub fn new(contestant: UserId, started_at: Option<Moment>) -> Self {
        Self { contestant: Some(contestant), started_at }
    }

    /// For homework, where everyone starts together.
    pub fn of_pupil(pupil: UserId) -> Self {
        Self::new(pupil, None)
    }
}

impl Round {
    pub fn new(rules: Rules) -> Self {
        let mut round = Self {
            goes_by_wall_clock: rules.is_homework(),
            rules,
            extra_time: ExtraTime::default(),
            freezes_at: None,
            last_windows_freeze_at: None,
            unfrozen_at: None,
            is_end_missed: false,
        };
        round.freezes_at = round.planned_freeze();
        round
    }

    pub fn extra_time(&self) -> &ExtraTime {
        &self.extra_time
    }

    /// The end for those who have no extra time of their own.
    pub fn ends_at(&self) -> Moment {
        self.later(self.rules.start + self.rules.duration_ms, self.extra_time.total(None))
    }

    /// The end for one entrant. A window that is started late is cut short by the end of the round.
    pub fn due_at(&self, own_clock: OwnClock) -> Moment {
        let Some(contestant) = own_clock.contestant else { return self.ends_at() };
        let latest = self.later(self.ends_at(), self.extra_time.total(Some(contestant)));
        match own_clock.started_at.zip(self.rules.window_ms) {
            Some((start, length)) => self.extra_time.window_end(contestant, start, length).min(latest),
            None => latest,
        }
    }

    /// When uploads stop counting. That is when they are due, unless late work is taken.
    pub fn deadline(&self, own_clock: OwnClock) -> Moment {
        self.later(self.due_at(own_clock), self.late_ms())
    }

    /// Whether it had closed for a pupil by when they came to its group, so that it is not their work.
    pub fn was_over_before(&self, pupil: UserId, joined_at: Option<Moment>) -> bool {
        Some(self.deadline(OwnClock::of_pupil(pupil))) <= joined_at
    }

    /// Puts a moment of someone's window where it would lie if they had started with the round. Ranking times and
    /// the freeze are on this scale.
    pub fn as_if_started_together(&self, own_clock: OwnClock, moment: Moment) -> Moment {
        own_clock.started_at.map_or(moment, |start| self.rules.start + (moment.0 - start.0).max(0))
    }

    /// Whether someone may still start, or be playing, who must not learn from those who went before.
    pub fn has_open_windows(&self, now: Moment) -> bool {
        self.rules.window_ms.is_some() && !self.is_over(now)
    }

    /// The share of its points that an upload at this moment earns, if it is late work.
    pub fn late_credit(&self, contestant: UserId, at: Moment) -> Option<f64> {
        self.rules.late.filter(|_| at >= self.due_at(OwnClock::of_pupil(contestant))).map(|late| late.credit)
    }

    /// In homework only what came by everyone's due date sets the best objective, so that no closed mark falls.
    pub fn bests_until(&self) -> Option<Moment> {
        self.rules.is_homework().then(|| self.ends_at())
    }

    /// The last personal deadline.
    pub fn closes_at(&self) -> Moment {
        self.later(self.later(self.ends_at(), self.extra_time.longest_personal()), self.late_ms())
    }

    pub fn end(&self) -> End {
        if self.is_end_missed { End::Missed } else { End::At(self.closes_at()) }
    }

    /// Whether all that it keeps back may be shown.
    pub fn is_over(&self, now: Moment) -> bool {
        self.end().has_come(now)
    }

    pub fn phase(&self, own_clock: OwnClock, now: Moment) -> Phase {
        let awaits_start =
            self.rules.window_ms.is_some() && own_clock.contestant.is_some() && own_clock.started_at.is_none();
        if now < self.rules.start {
            Phase::Waiting
        } else if now >= self.deadline(own_clock) {
            Phase::Over
        } else if awaits_start {
            Phase::Ready
        } else {
            Phase::Running
        }
    }

    /// An attempt runs out with its timer, with the round, or when the next one begins.
    pub fn attempt_expires_at(&self, attempt: &AttemptTimes) -> Moment {
        let timer_end = self.extra_time.timer_end(attempt);
        let replaced_at = attempt.successor.map(|next| next.started_at);
        let deadline = self.deadline(attempt.own_clock());
        [timer_end, replaced_at].into_iter().flatten().fold(deadline, Moment::min)
    }

    /// An attempt that has a successor stays over, even if the clock steps back.
    pub fn has_run_out(&self, attempt: &AttemptTimes, now: Moment) -> bool {
        attempt.successor.is_some() || now >= self.attempt_expires_at(attempt)
    }

    /// The public scoreboard hides the verdicts of uploads from this moment on. The moment may lie
    /// ahead, so that a clock that steps back shows nothing that was hidden.
    pub(super) fn cutoff(&self, now: Moment) -> Option<Moment> {
        if self.rules.feedback == Feedback::None && !self.is_over(now) {
            return Some(self.rules.start);
        }
        self.freeze_in_force()
    }

    /// A window that the round's end cuts short never gets as far as the cut-off. So a board with a cut-off also hides
    /// what was sent from this moment on, by the real clock.
    pub fn last_windows_freeze_at(&self) -> Option<Moment> {
        let planned = self.rules.freeze_ms.map(|length| self.ends_at() + -length);
        self.last_windows_freeze_at.into_iter().chain(planned).min().filter(|_| self.rules.window_ms.is_some())
    }

    /// From when uploads were hidden while the round ran, whether or not they still are.
    pub fn hidden_from(&self) -> Option<Moment> {
        if self.rules.feedback == Feedback::None { Some(self.rules.start) } else { self.freezes_at }
    }

    /// From the freeze to the end. An extension adds to it once the freeze has begun.
    pub fn freeze_length(&self) -> Option<i64> {
        Some(self.rules.freeze_ms? + self.planned_freeze()?.0 - self.freezes_at?.0)
    }

    pub fn frozen_since(&self, now: Moment) -> Option<Moment> {
        self.freeze_in_force().filter(|&freeze| freeze <= now)
    }

    /// Returns whether it was frozen.
    pub fn unfreeze(&mut self, now: Moment) -> bool {
        let was_frozen = self.frozen_since(now).is_some();
        if was_frozen {
            self.unfrozen_at = Some(now);
        }
        was_frozen
    }

    /// `is_played` says whether anyone has taken an input.
    pub fn change_rules(&mut self, rules: Rules, now: Moment, is_played: bool) {
        self.hold_last_windows_freeze(now, is_played);
        self.rules = rules;
        self.move_freeze(now, is_played);
        self.is_end_missed &= self.closes_at() <= now;
    }

    /// The caller checks that no more is taken back than was given.
    pub fn grant(&mut self, grant: Grant, is_played: bool) {
        self.hold_last_windows_freeze(grant.at, is_played);
        self.extra_time.record(grant);
        self.move_freeze(grant.at, is_played);
        self.is_end_missed &= self.closes_at() <= grant.at;
    }

    /// For an account that is erased, whose own deadline must not keep the round open.
    pub fn forget(&mut self, contestant: UserId) {
        self.extra_time.forget(contestant);
    }

    /// A moment with this much extra time, which may be negative.
    pub fn later(&self, moment: Moment, milliseconds: i64) -> Moment {
        if milliseconds == 0 || !self.goes_by_wall_clock {
            return moment + milliseconds;
        }
        let on_the_wall = moment + self.offset_ms(moment) + milliseconds;
        let civil = TimeZone::UTC.to_datetime(on_the_wall.timestamp());
        self.rules.zone().to_timestamp(civil).map_or(moment + milliseconds, Moment::from)
    }

    /// The extra time that moves a due date from one moment to another.
    pub fn time_between(&self, from: Moment, to: Moment) -> i64 {
        let shift = if self.goes_by_wall_clock { self.offset_ms(to) - self.offset_ms(from) } else { 0 };
        to.0 - from.0 + shift
    }

    fn offset_ms(&self, moment: Moment) -> i64 {
        1000 * i64::from(self.rules.zone().to_offset(moment.timestamp()).seconds())
    }

    fn late_ms(&self) -> i64 {
        self.rules.late.map_or(0, |late| late.length_ms)
    }

    fn freeze_in_force(&self) -> Option<Moment> {
        self.freezes_at.filter(|&freeze| self.unfrozen_at.is_none_or(|lifted| lifted < freeze))
    }

    fn planned_freeze(&self) -> Option<Moment> {
        let end = self.rules.window_ms.map_or(self.ends_at(), |window| self.rules.start + window);
        self.rules.freeze_ms.map(|length| end + -length)
    }

    /// Call it before the end moves. Once that freeze has begun, putting it off would show what it hides.
    fn hold_last_windows_freeze(&mut self, now: Moment, is_played: bool) {
        let is_hiding = |&freeze: &Moment| is_played && freeze <= now && self.frozen_since(now).is_some();
        self.last_windows_freeze_at = self.last_windows_freeze_at().filter(is_hiding);
    }

    /// The freeze follows the end, unless it may be hiding something: putting it off would show that.
    fn move_freeze(&mut self, now: Moment, is_played: bool) {
        let hiding_since = self.frozen_since(now).filter(|_| is_played);
        self.freezes_at = hiding_since.into_iter().chain(self.planned_freeze()).min();
        if hiding_since.is_some() {
            self.unfrozen_at = None;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contest::Kind;
    use crate::contest::LateWork;
    use crate::contest::examples::{at, rules};
    use crate::foundation::time::DAY;
    use crate::foundation::time::MINUTE;

    #[derive(Debug)]
    enum Step {
        Extend(i64),
        MoveStart(&'static str),
        DropFreeze,
        Unfreeze,
    }
    use Step::{DropFreeze, Extend, MoveStart, Unfreeze};

    fn with_freeze() -> Rules {
        Rules { freeze_ms: Some(30 * MINUTE), ..rules() }
    }

    fn after(steps: &[(&str, Step)], is_played: bool) -> Round {
        let mut round = Round::new(with_freeze());
        for (time, step) in steps {
            let now = at(time);
            match *step {
                Extend(minutes) => {
                    round.grant(Grant::new(None, now, minutes * MINUTE), is_played);
                }
                MoveStart(start) => round.change_rules(Rules { start: at(start), ..with_freeze() }, now, is_played),
                DropFreeze => round.change_rules(rules(), now, is_played),
                Unfreeze => drop(round.unfreeze(now)),
            }
        }
        round
    }

    #[test]
    fn the_freeze_follows_the_end_unless_it_hides_something() {
        type Row<'a> = (&'a [(&'a str, Step)], bool, Option<&'a str>);
        let table: &[Row<'_>] = &[
            (&[], true, Some("11:30")),
            (&[("11:00", Extend(10))], true, Some("11:40")),
            (&[("11:35", Extend(10))], true, Some("11:30")),
            (&[("11:00", Extend(10)), ("11:45", Extend(-10))], true, Some("11:30")),
            (&[("11:00", DropFreeze)], true, None),
            (&[("11:35", DropFreeze)], true, Some("11:30")),
            (&[("11:00", Unfreeze)], true, Some("11:30")),
            (&[("11:35", Unfreeze)], true, None),
            (&[("12:05", Unfreeze), ("12:06", Extend(10))], true, None),
            (&[("11:35", Unfreeze), ("11:36", Extend(60))], true, Some("12:30")),
            (&[("11:35", Unfreeze), ("11:36", Extend(60)), ("11:37", Extend(-60))], true, None),
            (&[("13:00", MoveStart("13:00"))], false, Some("14:30")),
            (&[("12:30", Unfreeze), ("13:00", MoveStart("13:00"))], false, Some("14:30")),
        ];
        for (steps, is_played, cutoff) in table {
            assert_eq!(after(steps, *is_played).cutoff(at("18:00")), cutoff.map(at), "{steps:?}");
        }
    }

    #[test]
    fn each_contestant_has_their_own_deadline() {
        let mut round = after(&[("11:00", Extend(10))], true);
        round.grant(Grant::new(Some(UserId(1)), at("11:00"), 20 * MINUTE), true);
        assert_eq!(round.closes_at(), at("12:30"));
        for (contestant, time, phase) in [
            (1, "09:59", Phase::Waiting),
            (1, "10:00", Phase::Running),
            (1, "12:29", Phase::Running),
            (1, "12:30", Phase::Over),
            (2, "12:09", Phase::Running),
            (2, "12:10", Phase::Over),
        ] {
            assert_eq!(round.phase(OwnClock::new(UserId(contestant), None), at(time)), phase, "{contestant} at {time}");
        }
    }

    #[test]
    fn a_window_runs_from_its_own_start_and_within_the_round() {
        type Grants<'a> = &'a [(&'a str, Option<UserId>, i64)];
        const ADA: Option<UserId> = Some(UserId(1));
        let table: &[(&str, Grants<'_>, &str)] = &[
            ("10:10", &[], "10:40"),
            ("11:45", &[], "12:00"),
            ("10:10", &[("09:00", ADA, 15)], "10:55"),
            ("11:45", &[("09:00", ADA, 5)], "12:05"),
            ("10:10", &[("10:20", None, 10)], "10:50"),
            ("10:30", &[("10:20", None, 10)], "11:00"),
            ("10:10", &[("11:30", None, 10)], "10:40"),
            ("10:10", &[("10:20", None, 10), ("10:25", None, -10)], "10:40"),
        ];
        for (started, grants, end) in table {
            let mut round = Round::new(Rules { window_ms: Some(30 * MINUTE), ..rules() });
            for &(time, contestant, minutes) in *grants {
                round.grant(Grant::new(contestant, at(time), minutes * MINUTE), true);
            }
            assert_eq!(round.deadline(OwnClock::new(UserId(1), Some(at(started)))), at(end), "{started} {grants:?}");
            assert_eq!(round.phase(OwnClock::new(UserId(1), None), at("11:59")), Phase::Ready);
        }
    }

    #[test]
    fn late_work_follows_each_pupils_own_due_date() {
        let late = Some(LateWork { length_ms: 60 * MINUTE, credit: 0.5 });
        let mut round = Round::new(Rules { late, ..rules() });
        round.grant(Grant::new(Some(UserId(1)), at("11:00"), 30 * MINUTE), true);
        assert_eq!(round.closes_at(), at("13:30"));
        for (pupil, time, credit, phase) in [
            (1, "12:29", None, Phase::Running),
            (1, "13:29", Some(0.5), Phase::Running),
            (2, "11:59", None, Phase::Running),
            (2, "12:00", Some(0.5), Phase::Running),
            (2, "13:00", Some(0.5), Phase::Over),
        ] {
            let found =
                (round.late_credit(UserId(pupil), at(time)), round.phase(OwnClock::of_pupil(UserId(pupil)), at(time)));
            assert_eq!(found, (credit, phase), "{pupil} at {time}");
        }
    }

    #[test]
    fn without_feedback_the_whole_round_is_hidden_until_it_closes() {
        let round = Round::new(Rules { feedback: Feedback::None, ..rules() });
        for (time, cutoff) in [("09:00", Some("10:00")), ("11:59", Some("10:00")), ("12:00", None)] {
            assert_eq!(round.cutoff(at(time)), cutoff.map(at), "{time}");
        }
    }

    #[test]
    fn homework_keeps_its_time_of_day_across_daylight_saving() {
        let moment = |utc: &str| Moment::from(utc.parse::<jiff::Timestamp>().unwrap());
        // Berlin's clocks go forward on 28 March, so 18:00 there is 17:00 UTC before and 16:00 after.
        let late = Some(LateWork { length_ms: DAY, credit: 0.5 });
        let (timezone, start) = (Some("Europe/Berlin".into()), moment("2027-03-24T17:00:00Z"));
        let mut round = Round::new(Rules { kind: Kind::Homework, timezone, start, duration_ms: DAY, late, ..rules() });
        let ada = OwnClock::of_pupil(UserId(1));
        round.grant(Grant::new(ada.contestant, start, DAY), true);
        assert_eq!(round.due_at(ada), moment("2027-03-26T17:00:00Z"));
        round.grant(Grant::new(None, start, 2 * DAY), true);
        assert_eq!(round.deadline(OwnClock::default()), moment("2027-03-28T16:00:00Z"));
        assert_eq!(round.due_at(ada), moment("2027-03-28T16:00:00Z"));
        assert_eq!(round.time_between(round.ends_at(), round.due_at(ada)), DAY);
    }
}
