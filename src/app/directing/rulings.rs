//! What an admin can decide about a running contest, and what each decision did.

use super::warnings::Warning;
use crate::app::audit::in_contest;
use crate::contest::{OwnClock, Round};
use crate::foundation::ids::{DeviceId, NewsId, UserId};
use crate::foundation::message::{Message, msg};
use crate::foundation::text;
use crate::foundation::time::duration_text;
use crate::store::users::User;

pub enum Ruling {
    Enroll(Vec<String>),
    EnrollAll,
    Unenroll(Vec<String>),
    /// Makes these logins the whole team. Without any, it is no more.
    Team {
        name: String,
        logins: Vec<String>,
    },
    SetUnofficial {
        login: String,
        is_unofficial: bool,
    },
    /// Gives time to one contestant, or to all if there is no login. A negative length takes extra time back.
    Extend {
        milliseconds: i64,
        login: Option<String>,
    },
    /// As [`Self::Extend`] for each entrant who is a pupil of the group with this name.
    ExtendGroup {
        milliseconds: i64,
        group: String,
    },
    Strike {
        login: String,
        is_struck: bool,
    },
    Announce(Announcement),
    Withdraw(NewsId),
    /// Lets a refused device play, in place of its entrant's other one.
    Release(DeviceId),
    Unfreeze,
    /// Ends a round whose end the server has missed.
    Close,
}

pub struct Announcement {
    pub text: String,
    /// The name of the only group that is to read it. A correction goes to the readers of what it corrects.
    pub group: Option<String>,
    /// The announcement that it corrects.
    pub replaces: Option<NewsId>,
    /// In a round with a window, it is also for those who have not started. Before the start, every one is.
    pub is_for_waiting: bool,
}

pub enum Effect {
    /// `count` leaves out those who were enrolled already.
    Enrolled {
        count: u64,
        ids: Vec<UserId>,
    },
    Extended {
        milliseconds: i64,
        contestant: Option<User>,
        windows: Option<WindowsReached>,
    },
    ExtendedGroup {
        milliseconds: i64,
        group: String,
        pupils: Vec<UserId>,
    },
    Unenrolled {
        count: u64,
        ids: Vec<UserId>,
    },
    Teamed {
        name: String,
        ids: Vec<UserId>,
    },
    MadeUnofficial(User),
    MadeOfficial(User),
    Struck(User),
    Restored(User),
    Released(User),
    Announced,
    Corrected(Message),
    Withdrawn(Message),
    Closed,
    Unfrozen,
    /// There was no freeze to lift, so nothing changed.
    NotFrozen,
}

/// What time for everyone does to those who have started their windows.
#[derive(Default)]
pub struct WindowsReached {
    pub playing: usize,
    /// The logins of those whose window had ended so lately that it opens again.
    pub reopened: Vec<String>,
    pub finished: usize,
}

impl WindowsReached {
    pub fn message(&self) -> Message {
        let reopened = if self.reopened.is_empty() { "0".to_owned() } else { text::list(&self.reopened) };
        msg!("room-windows-reached", playing = self.playing, reopened = reopened, finished = self.finished)
    }
}

pub struct Ruled {
    pub slug: String,
    /// The round as the ruling left it.
    pub round: Round,
    pub effect: Effect,
    /// That of the contestant whom the ruling was about, or else of the round.
    pub own_clock: OwnClock,
    pub warning: Option<Warning>,
}

impl Ruling {
    pub fn moves_an_end(&self) -> bool {
        matches!(self, Self::Extend { .. } | Self::ExtendGroup { .. })
    }
}

impl Effect {
    /// The one contestant whom the ruling was about.
    pub(in crate::app) fn contestant(&self) -> Option<&User> {
        match self {
            Self::Extended { contestant, .. } => contestant.as_ref(),
            Self::Struck(user)
            | Self::Restored(user)
            | Self::Released(user)
            | Self::MadeUnofficial(user)
            | Self::MadeOfficial(user) => Some(user),
            _ => None,
        }
    }
}

impl Ruled {
    /// When the round now ends for those whom the ruling was about, on the director's clock.
    pub fn end(&self) -> String {
        self.round.rules.local(self.round.due_at(self.own_clock))
    }

    /// What those whom the ruling was about are told.
    pub(in crate::app) fn news(&self) -> Option<Message> {
        match self.effect {
            Effect::Extended { milliseconds, contestant: None, .. } if self.round.rules.window_ms.is_some() => {
                let change =
                    if milliseconds > 0 { msg!("news-windows-extended") } else { msg!("news-windows-shortened") };
                Some(change.with("time", duration_text(milliseconds.abs())))
            }
            Effect::Extended { .. } if self.round.rules.is_homework() => Some(msg!("news-due-moved", due = self.end())),
            Effect::Extended { milliseconds, .. } | Effect::ExtendedGroup { milliseconds, .. } => {
                let change = if milliseconds > 0 { msg!("news-extended") } else { msg!("news-shortened") };
                Some(change.with("time", duration_text(milliseconds.abs())))
            }
            Effect::MadeUnofficial(_) => Some(msg!("news-unofficial")),
            Effect::MadeOfficial(_) => Some(msg!("news-official")),
            Effect::Struck(_) => Some(msg!("news-struck")),
            Effect::Restored(_) => Some(msg!("news-restored")),
            Effect::Unfrozen => Some(msg!("news-unfrozen")),
            _ => None,
        }
    }

    /// The line for the command's output and for the audit log. It names nobody, so an erased account leaves no trace.
    pub fn summary(&self) -> Message {
        let mut action = match &self.effect {
            Effect::Enrolled { count, ids } => msg!("ruling-enrolled", count = count, people = spaced(ids)),
            Effect::Extended { milliseconds, contestant, .. } => {
                let change = if *milliseconds > 0 { msg!("ruling-extended") } else { msg!("ruling-shortened") };
                let whom = if contestant.is_some() { msg!("ruling-for-one") } else { msg!("ruling-for-all") };
                change
                    .with("time", duration_text(milliseconds.abs()))
                    .with("end", self.end())
                    .with_message("whom", whom)
            }
            Effect::ExtendedGroup { milliseconds, group, pupils } => {
                let change =
                    if *milliseconds > 0 { msg!("ruling-group-extended") } else { msg!("ruling-group-shortened") };
                change
                    .with("time", duration_text(milliseconds.abs()))
                    .with("group", group)
                    .with("count", pupils.len())
                    .with("people", spaced(pupils))
            }
            Effect::Unenrolled { count, ids } => msg!("ruling-unenrolled", count = count, people = spaced(ids)),
            Effect::Teamed { name, ids } => msg!("ruling-teamed", team = name, count = ids.len(), people = spaced(ids)),
            Effect::MadeUnofficial(_) => msg!("ruling-unofficial"),
            Effect::MadeOfficial(_) => msg!("ruling-official"),
            Effect::Struck(_) => msg!("ruling-struck"),
            Effect::Restored(_) => msg!("ruling-restored"),
            Effect::Released(_) => msg!("ruling-released"),
            Effect::Announced => msg!("ruling-announced"),
            Effect::Corrected(old) => msg!("ruling-corrected").with_message("text", old.clone()),
            Effect::Withdrawn(old) => msg!("ruling-withdrew").with_message("text", old.clone()),
            Effect::Closed => msg!("ruling-closed"),
            Effect::Unfrozen => msg!("ruling-unfroze"),
            Effect::NotFrozen => msg!("ruling-not-frozen"),
        };
        if let Some(warning) = self.warning.clone() {
            action = msg!("ruling-with-warning").with_message("action", action).with_message("warning", warning.into());
        }
        in_contest(&self.slug, action)
    }
}

/// The log keeps ids, which the archive turns into the logins of those who still exist.
fn spaced(ids: &[UserId]) -> String {
    ids.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}
