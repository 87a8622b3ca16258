//! Whether two outputs are the same, token by token. This alone decides right or wrong.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::foundation::message::{Message, msg};
use crate::foundation::text::{self, is_space, quote};

/// The rules of the ICPC default output validator. Without flags, white space only parts tokens and
/// ASCII letter case is ignored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Comparison {
    case_sensitive: bool,
    space_change_sensitive: bool,
    absolute_tolerance: Option<f64>,
    relative_tolerance: Option<f64>,
}

/// The first place where two outputs part. An empty token is the end of its text.
pub struct Mismatch<'a> {
    /// In the found text.
    pub line: usize,
    pub expected: &'a str,
    pub found: &'a str,
    /// What is found from there on.
    pub rest: &'a str,
}

impl Comparison {
    pub fn decode<'a>(&self, bytes: &'a [u8]) -> Cow<'a, str> {
        if self.space_change_sensitive { text::decode(bytes) } else { text::decode_plain(bytes) }
    }

    /// The same tolerances, with spacing and letter case ignored.
    pub fn ignoring_layout(self) -> Self {
        Self { case_sensitive: false, space_change_sensitive: false, ..self }
    }

    /// The same tolerances, with spacing and letter case compared.
    pub fn minding_layout(self) -> Self {
        Self { case_sensitive: true, space_change_sensitive: true, ..self }
    }

    pub fn first_mismatch<'a>(&self, expected: &'a str, found: &'a str) -> Option<Mismatch<'a>> {
        let (wanted, got) = (expected.as_bytes(), found.as_bytes());
        let (mut i, mut j) = (0, 0);
        loop {
            // Equal bytes are equal under any flags: skip them, then back up to a token's edge.
            let mut same = common_prefix(&wanted[i..], &got[j..]);
            let ends_token = |bytes: &[u8], at: usize| bytes.get(at).is_none_or(|&byte| is_space(byte));
            if !(ends_token(wanted, i + same) && ends_token(got, j + same)) {
                same = wanted[i..i + same].iter().rposition(|&byte| is_space(byte)).map_or(0, |space| space + 1);
            }
            (i, j) = (i + same, j + same);

            let (wanted_start, got_start) = (run_end(wanted, i, true), run_end(got, j, true));
            if self.space_change_sensitive && wanted[i..wanted_start] != got[j..got_start] {
                return Some(Mismatch::new(&expected[i..wanted_start], found, j, got_start));
            }
            if (wanted_start, got_start) != (i, j) {
                (i, j) = (wanted_start, got_start);
                continue;
            }
            (i, j) = (run_end(wanted, wanted_start, false), run_end(got, got_start, false));
            if (wanted_start, got_start) == (i, j) {
                return None;
            }
            if !self.tokens_agree(&expected[wanted_start..i], &found[got_start..j]) {
                return Some(Mismatch::new(&expected[wanted_start..i], found, got_start, j));
            }
        }
    }

    fn tokens_agree(&self, expected: &str, found: &str) -> bool {
        if expected == found {
            return true;
        }
        let has_tolerance = self.absolute_tolerance.or(self.relative_tolerance).is_some();
        if let Some(expected) = has_tolerance.then(|| number(expected)).flatten() {
            return number(found).is_some_and(|found| {
                let error = (found - expected).abs();
                self.absolute_tolerance.is_some_and(|most| error <= most)
                    || self.relative_tolerance.is_some_and(|most| error <= most * expected.abs())
            });
        }
        !self.case_sensitive && expected.eq_ignore_ascii_case(found)
    }
}

impl FromStr for Comparison {
    type Err = String;

    /// Takes the validator's own words, such as `case_sensitive float_tolerance 1e-6`.
    fn from_str(flags: &str) -> Result<Self, String> {
        let mut comparison = Self::default();
        let mut words = flags.split_whitespace();
        while let Some(flag) = words.next() {
            let mut tolerance = || {
                let value = words.next().and_then(number).filter(|&value| value >= 0.0);
                value.map(Some).ok_or(format!("{flag} needs a number of 0 or more after it, such as 1e-6"))
            };
            match flag {
                "case_sensitive" => comparison.case_sensitive = true,
                "space_change_sensitive" => comparison.space_change_sensitive = true,
                "float_absolute_tolerance" => comparison.absolute_tolerance = tolerance()?,
                "float_relative_tolerance" => comparison.relative_tolerance = tolerance()?,
                "float_tolerance" => [comparison.absolute_tolerance, comparison.relative_tolerance] = [tolerance()?; 2],
                _ => {
                    return Err(format!(
                        "\"{}\" is not a comparison flag; the flags are case_sensitive, space_change_sensitive, \
                         float_tolerance, float_absolute_tolerance and float_relative_tolerance",
                        quote(flag)
                    ));
                }
            }
        }
        Ok(comparison)
    }
}

impl From<Comparison> for String {
    fn from(comparison: Comparison) -> Self {
        comparison.to_string()
    }
}

impl TryFrom<String> for Comparison {
    type Error = String;

    fn try_from(flags: String) -> Result<Self, String> {
        flags.parse()
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flags = [
            self.case_sensitive.then(|| "case_sensitive".to_owned()),
            self.space_change_sensitive.then(|| "space_change_sensitive".to_owned()),
            self.absolute_tolerance.map(|most| format!("float_absolute_tolerance {most:e}")),
            self.relative_tolerance.map(|most| format!("float_relative_tolerance {most:e}")),
        ];
        f.write_str(&flags.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}

/// Under the default rules.
pub fn same_tokens(expected: &str, found: &str) -> bool {
    let (mut expected, mut found) = (text::tokens(expected), text::tokens(found));
    expected.all(|token| found.next().is_some_and(|other| token.eq_ignore_ascii_case(other))) && found.next().is_none()
}

pub fn number(token: &str) -> Option<f64> {
    token.parse().ok().filter(|value: &f64| value.is_finite())
}

fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    let mut same = 0;
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        let difference = u64::from_le_bytes(*a) ^ u64::from_le_bytes(*b);
        if difference != 0 {
            return same + difference.trailing_zeros() as usize / 8;
        }
        same += 8;
    }
    same + a[same..].iter().zip(&b[same..]).take_while(|(a, b)| a == b).count()
}

/// Where the run of white space, or of anything else, that starts at `from` ends.
fn run_end(bytes: &[u8], from: usize, of_space: bool) -> usize {
    from + bytes[from..].iter().take_while(|&&byte| is_space(byte) == of_space).count()
}

impl<'a> Mismatch<'a> {
    fn new(expected: &'a str, whole: &'a str, start: usize, end: usize) -> Self {
        let line = text::line_number(whole, start);
        Self { line, expected, found: &whole[start..end], rest: &whole[start..] }
    }

    /// For an output that has no cases.
    pub fn describe(&self) -> Message {
        let is_spacing = |token: &str| token.bytes().next().is_some_and(is_space);
        let remark = if is_spacing(self.expected) || is_spacing(self.found) {
            msg!("line-spacing", found = quote(self.found))
        } else if self.expected.is_empty() {
            msg!("line-extra", found = quote(text::lines(self.rest).next().unwrap_or_default()))
        } else if self.found.is_empty() {
            msg!("line-ends-early")
        } else {
            msg!("line-differs", found = quote(self.found))
        };
        remark.with("line", self.line).with("expected", quote(self.expected))
    }
}
