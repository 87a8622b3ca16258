//! What one reader may know of other people's results in one round.

use super::{BoardReaders, Naming, Round};
use crate::foundation::time::Moment;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reader {
    /// Staff, and the teachers who run the round.
    Director,
    /// An entrant, or an entrant's teacher.
    Insider,
    Outsider,
}

#[derive(Clone, Copy)]
pub struct Audience {
    pub shows_board: bool,
    /// See [`cutoff`]. A director sees through it only by asking, since their screen may be the projector.
    pub cutoff: Option<Moment>,
    pub naming: Naming,
}

/// `has_objective` says whether any of the round's tests has one.
pub fn audience(round: &Round, has_objective: bool, reader: Reader, now: Moment) -> Audience {
    let rules = &round.rules;
    let shows_board = match (reader, rules.scoreboard) {
        (Reader::Director, _) | (_, BoardReaders::Public) => true,
        (reader, BoardReaders::Entrants) => reader == Reader::Insider,
        (_, BoardReaders::Hidden) => false,
    };
    let naming = if reader == Reader::Director { Naming::Both } else { rules.public_names };
    Audience { shows_board, cutoff: cutoff(round, has_objective, now), naming }
}

/// What others have earned from this moment on is hidden: on the board, in a gradebook, and in the best objective.
pub fn cutoff(round: &Round, has_objective: bool, now: Moment) -> Option<Moment> {
    // From their own relative points, a later starter could work out the best objective so far.
    if has_objective && round.has_open_windows(now) { Some(round.rules.start) } else { round.cutoff(now) }
}
