//! The keys that take one of a few words.

use super::refuse;
use crate::contest::{BoardReaders, Feedback, Kind, Naming};
use crate::foundation::error::Refusals;
use crate::foundation::message::msg;
use crate::foundation::text::{self, quote};
use crate::scoring::ranking::Ranking;

// Each of these lists has the words that a key accepts, with their meanings. The first word is the default.
pub const KIND: &[(&str, Kind)] = &[("contest", Kind::Contest), ("homework", Kind::Homework)];
pub const RANKING: &[(&str, Ranking)] = &[("points", Ranking::Points), ("icpc", Ranking::Icpc)];
/// Whether they are personal, and whether they are kept.
pub const INPUTS: &[(&str, (bool, bool))] =
    &[("personal", (true, false)), ("shared", (false, false)), ("kept", (true, true))];
pub const FEEDBACK: &[(&str, Feedback)] =
    &[("verdict", Feedback::Verdict), ("cases", Feedback::Cases), ("full", Feedback::Full), ("none", Feedback::None)];
pub const SOURCE: &[(&str, bool)] = &[("optional", false), ("required", true)];
pub const SCOREBOARD: &[(&str, BoardReaders)] =
    &[("entrants", BoardReaders::Entrants), ("public", BoardReaders::Public), ("hidden", BoardReaders::Hidden)];
pub const PUBLIC_NAMES: &[(&str, Naming)] =
    &[("both", Naming::Both), ("names", Naming::Names), ("logins", Naming::Logins), ("neither", Naming::Neither)];
pub const SWITCH: &[(&str, bool)] = &[("false", false), ("true", true)];

pub fn choice<T: Copy>(key: &'static str, typed: &str, choices: &[(&str, T)], refusals: &mut Refusals) -> T {
    let typed = typed.trim();
    let chosen = choices.iter().find(|(word, _)| typed.is_empty() || word.eq_ignore_ascii_case(typed));
    if chosen.is_none() {
        let known = text::list(choices.iter().map(|(word, _)| word));
        refusals.add(refuse(key, msg!("contest-unknown-choice", typed = quote(typed), known = known)));
    }
    chosen.unwrap_or(&choices[0]).1
}

pub fn word<T: PartialEq>(value: T, choices: &[(&str, T)]) -> String {
    let chosen = choices.iter().find(|(_, meaning)| *meaning == value);
    chosen.map_or_else(String::new, |(word, _)| (*word).to_owned())
}
