//! Medals, or a quota to qualify: lines drawn through the standings.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::foundation::message::{Message, msg};
use crate::foundation::names;
use crate::foundation::text::quote;

const LONGEST_NAME: usize = 40;

/// It is written `Gold 3` or `Bronze 25%`, and stored as JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Award {
    pub name: String,
    quota: Quota,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Quota {
    Places(usize),
    /// Of the ranked contestants who have played.
    Percent(f64),
}

/// The award for a rank, where `awards` go from the best down. Tied contestants share a rank, so a line that would
/// part them takes them all in, and the next award has that many fewer.
pub fn award_for(awards: &[Award], rank: usize, ranked: usize) -> Option<&Award> {
    let mut places = 0;
    awards.iter().find(|award| {
        places += match award.quota {
            Quota::Places(count) => count.min(rank),
            // A part of a place is a place, unless it is only a float's error.
            Quota::Percent(percent) => (percent * ranked as f64 / 100.0 - 1e-9).ceil() as usize,
        };
        rank <= places
    })
}

impl FromStr for Award {
    type Err = Message;

    fn from_str(typed: &str) -> Result<Self, Message> {
        let typed = typed.trim();
        let is_of_quota = |c: char| c.is_ascii_digit() || ('０'..='９').contains(&c) || ".%％".contains(c);
        let before_quota = typed.trim_end_matches(is_of_quota);
        let name = before_quota.trim_end_matches([' ', '\u{3000}', ':', '：', '=']);
        let quota = names::plain_login(&typed[before_quota.len()..]);
        let quota = match quota.strip_suffix('%') {
            Some(percent) => {
                percent.parse().ok().filter(|&percent| 0.0 < percent && percent <= 100.0).map(Quota::Percent)
            }
            None => quota.parse().ok().filter(|&count| count > 0).map(Quota::Places),
        };
        match quota {
            Some(quota) if (1..=LONGEST_NAME).contains(&name.chars().count()) => {
                Ok(Self { name: name.to_owned(), quota })
            }
            _ => Err(msg!("contest-bad-award", typed = quote(typed), most = LONGEST_NAME)),
        }
    }
}

impl fmt::Display for Award {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.quota {
            Quota::Places(count) => write!(f, "{} {count}", self.name),
            Quota::Percent(percent) => write!(f, "{} {percent}%", self.name),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_never_parts_a_tie() {
        let table: &[(&[&str], &[usize], &str)] = &[
            (&["G 1", "S 2"], &[1, 2, 3, 4], "GSS-"),
            (&["G 1", "S 2"], &[1, 1, 3, 4], "GGS-"),
            (&["G 1", "S 1", "B 1"], &[1, 1, 3, 3, 5], "GGBB-"),
            (&["G 10%", "S 20%"], &[1, 2, 3, 4, 5, 6], "GSS---"),
            (&["Q 50%"], &[1, 2, 3, 4, 5], "QQQ--"),
            (&["G１０％", "S: 20%"], &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10], "GSS-------"),
        ];
        for (written, ranks, expected) in table {
            let awards: Vec<Award> = written.iter().map(|award| award.parse().unwrap()).collect();
            let name = |&rank: &usize| award_for(&awards, rank, ranks.len()).map_or("-", |award| &award.name);
            assert_eq!(ranks.iter().map(name).collect::<String>(), *expected, "{written:?}");
        }
    }

    #[test]
    fn an_award_needs_a_name_and_a_quota() {
        for typed in ["Gold", "3", "Gold 0", "Gold 120%", "Gold 1.5"] {
            assert!(typed.parse::<Award>().is_err(), "{typed}");
        }
    }
}
