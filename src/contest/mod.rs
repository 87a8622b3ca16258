//! The rules of a round: its file, its clock, which tries count, and who may see what. All of them are pure.

pub mod answers;
pub mod audience;
pub mod disclosure;
mod extra_time;
mod feedback;
pub mod file;
pub mod guessing;
pub mod limits;
pub mod local_time;
mod purpose;
pub mod questions;
mod round;
mod rules;
pub mod seeds;
pub mod tries;
pub mod visibility;

pub use extra_time::{AttemptTimes, Grant, Successor};
pub use feedback::Feedback;
pub use file::ContestFile;
pub use purpose::Purpose;
pub use round::{End, OwnClock, Phase, Round};
pub use rules::{BoardReaders, Kind, LateWork, Naming, Rules};

/// What the unit tests of these rules share.
#[cfg(test)]
pub mod examples {
    use super::{BoardReaders, Feedback, Kind, Naming, Rules};
    use crate::foundation::time::{MINUTE, Moment};
    use crate::scoring::ranking::Ranking;

    /// A time such as `10:30`, on the first day of 1970.
    pub fn at(time: &str) -> Moment {
        let (hours, minutes) = time.split_once(':').unwrap();
        let minutes = hours.parse::<i64>().unwrap() * 60 + minutes.parse::<i64>().unwrap();
        Moment(minutes * MINUTE)
    }

    /// A round of one problem, from 10:00 to 12:00.
    pub fn rules() -> Rules {
        Rules {
            title: "Winter round".into(),
            start: at("10:00"),
            timezone: None,
            duration_ms: 120 * MINUTE,
            problems: vec!["sum".into()],
            ranking: Ranking::Icpc,
            has_personal_inputs: true,
            feedback: Feedback::Verdict,
            requires_source: false,
            timer_ms: None,
            freeze_ms: None,
            scoreboard: BoardReaders::Entrants,
            attempts: None,
            cooldown_ms: None,
            has_one_verdict: false,
            kind: Kind::Contest,
            is_private: false,
            has_teams: false,
            opens: Default::default(),
            keeps_inputs: false,
            late: None,
            window_ms: None,
            awards: Vec::new(),
            public_names: Naming::Both,
            has_one_device: false,
            networks: Vec::new(),
        }
    }
}
