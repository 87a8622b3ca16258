//! What a round is for. Each purpose fills a new round's form with rules that suit it, and is not stored.

use serde::Deserialize;

use super::ContestFile;
use crate::foundation::message::{Message, msg};

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Purpose {
    #[default]
    Homework,
    Test,
    Olympiad,
    Optimisation,
    Calendar,
}

impl Purpose {
    pub const ALL: [Self; 5] = [Self::Homework, Self::Test, Self::Olympiad, Self::Optimisation, Self::Calendar];

    /// As addresses spell it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Homework => "homework",
            Self::Test => "test",
            Self::Olympiad => "olympiad",
            Self::Optimisation => "optimisation",
            Self::Calendar => "calendar",
        }
    }

    pub fn name(self) -> Message {
        match self {
            Self::Homework => msg!("homework"),
            Self::Test => msg!("purpose-test"),
            Self::Olympiad => msg!("purpose-olympiad"),
            Self::Optimisation => msg!("purpose-optimisation"),
            Self::Calendar => msg!("purpose-calendar"),
        }
    }

    pub fn about(self) -> Message {
        match self {
            Self::Homework => msg!("purpose-homework-about"),
            Self::Test => msg!("purpose-test-about"),
            Self::Olympiad => msg!("purpose-olympiad-about"),
            Self::Optimisation => msg!("purpose-optimisation-about"),
            Self::Calendar => msg!("purpose-calendar-about"),
        }
    }

    pub fn file(self) -> ContestFile {
        let blank = ContestFile::default();
        match self {
            Self::Homework => ContestFile { kind: "homework".into(), feedback: "full".into(), ..blank },
            Self::Test => ContestFile {
                duration: "45m".into(),
                private: "true".into(),
                one_device: "true".into(),
                scoreboard: "hidden".into(),
                source: "required".into(),
                ..blank
            },
            Self::Olympiad => {
                ContestFile { duration: "3h".into(), feedback: "cases".into(), source: "required".into(), ..blank }
            }
            Self::Calendar => ContestFile {
                duration: "31d".into(),
                opens_every: "1d".into(),
                inputs: "kept".into(),
                cooldown: "1m".into(),
                ..blank
            },
            Self::Optimisation => {
                ContestFile { duration: "4h".into(), inputs: "shared".into(), teams: "true".into(), ..blank }
            }
        }
    }
}
