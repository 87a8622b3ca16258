//! How long a question may be, and how often one may be asked.

use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::message::{Message, msg};
use crate::foundation::text;
use crate::foundation::time::{MINUTE, Moment};

pub const LONGEST_QUESTION: usize = 1000;
/// For an announcement, an answer, and the reason for a repair.
pub const LONGEST_NOTICE: usize = 2000;
pub const MOST_IN_A_PERIOD: usize = 5;
pub const PERIOD_MINUTES: i64 = 10;

/// The replies that staff can give with one click, each under the name that its button sends.
pub fn stock_replies() -> [(&'static str, Message); 5] {
    [
        ("yes", msg!("reply-yes")),
        ("no", msg!("reply-no")),
        ("statement", msg!("reply-statement")),
        ("no-comment", msg!("reply-no-comment")),
        ("unclear", msg!("reply-unclear")),
    ]
}

/// What was typed into a box, with plain line ends. It must not be empty.
pub fn checked_text(typed: &str, longest: usize) -> Result<String> {
    let text = text::lines(typed.trim()).collect::<Vec<_>>().join("\n");
    match text.chars().count() {
        0 => Err(Error::invalid(msg!("text-empty"))),
        length if length > longest => Err(Error::invalid(msg!("text-too-long", length = length, most = longest))),
        _ => Ok(text),
    }
}

/// `earlier` has the moments of the contestant's questions, the latest first.
pub fn require_room(mut earlier: impl Iterator<Item = Moment>, now: Moment) -> Result<()> {
    let free_at = earlier.nth(MOST_IN_A_PERIOD - 1).map(|oldest| oldest + PERIOD_MINUTES * MINUTE);
    let Some(free_at) = free_at.filter(|&free_at| now < free_at) else { return Ok(()) };
    let retry_seconds = (free_at.0 - now.0).unsigned_abs().div_ceil(1000);
    let wait = retry_seconds.div_ceil(60);
    let message = msg!("question-too-often", most = MOST_IN_A_PERIOD, minutes = PERIOD_MINUTES, wait = wait);
    Err(Error::new(Kind::TooOften { retry_seconds }, message))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contest::examples::at;

    #[test]
    fn the_sixth_question_waits_until_the_first_is_ten_minutes_old() {
        let asked = ["10:04", "10:03", "10:02", "10:01", "10:00"].map(at);
        assert!(require_room(asked.into_iter().take(4), at("10:04")).is_ok());
        let refusal = require_room(asked.into_iter(), at("10:07")).unwrap_err();
        assert_eq!(refusal.kind, Kind::TooOften { retry_seconds: 180 });
        assert!(require_room(asked.into_iter(), at("10:10")).is_ok());
    }
}
