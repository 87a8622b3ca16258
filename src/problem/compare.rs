//! Whether two outputs are the same, token by token. This alone decides right or wrong.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::foundation::message::{Message, msg};
use crate::foundation::text::{self, is_space, quote};

/// The rules of the ICPC default output validator, and a way to compare lines. Without flags, white space only parts
/// tokens and ASCII letter case is ignored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Comparison {
    case_sensitive: bool,
    spacing: Spacing,
    absolute_tolerance: Option<f64>,
    relative_tolerance: Option<f64>,
}

/// How much of the white space between tokens counts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Spacing {
    #[default]
    Ignored,
    /// All but spaces at a line's end, final empty lines and the kind of line end.
    Lines,
    /// As `Lines`, but neither empty lines nor indentation count.
    TrimmedLines,
    /// Only which line each token is on.
    TokensByLine,
    /// [`Comparison::for_answer`] settles it as `Lines` or `Ignored`.
    LinesIfAligned,
    Exact,
}

/// The first place where two outputs part. An empty token is the end of its text.
pub struct Mismatch<'a> {
    /// In the found text.
    pub line: usize,
    pub expected: &'a str,
    pub found: &'a str,
    /// What is found from there on.
    pub rest: &'a str,
    /// Where `expected` starts in its text.
    pub expected_at: usize,
}

impl Comparison {
    /// What a setter gets who has not chosen. A beginner's task is often about capitals, or about a shape.
    pub const USUAL: Self = Self {
        case_sensitive: true,
        spacing: Spacing::LinesIfAligned,
        absolute_tolerance: None,
        relative_tolerance: None,
    };

    pub const EXACT_LINES: Self = Self { spacing: Spacing::Lines, ..Self::USUAL };
    pub const TRIMMED_LINES: Self = Self { spacing: Spacing::TrimmedLines, ..Self::USUAL };
    pub const TOKENS_BY_LINE: Self = Self { spacing: Spacing::TokensByLine, ..Self::USUAL };

    /// Settles whether the layout counts, once for the whole of the jury's answer.
    pub fn for_answer(self, expected: &str) -> Self {
        if self.spacing != Spacing::LinesIfAligned {
            return self;
        }
        let is_shaped = |line: &str| line.starts_with(' ') || line.contains('\t') || line.contains("  ");
        let is_aligned = text::lines(expected).map(str::trim_ascii_end).any(is_shaped);
        Self { spacing: if is_aligned { Spacing::Lines } else { Spacing::Ignored }, ..self }
    }

    /// The nearest that ICPC's own validator can do.
    pub fn as_icpc_flags(self) -> Self {
        let spacing = match self.spacing {
            Spacing::Ignored | Spacing::LinesIfAligned | Spacing::TrimmedLines | Spacing::TokensByLine => {
                Spacing::Ignored
            }
            Spacing::Lines | Spacing::Exact => Spacing::Exact,
        };
        Self { spacing, ..self }
    }

    pub fn minds_case(self) -> bool {
        self.case_sensitive
    }

    pub fn with_case(self, case_sensitive: bool) -> Self {
        Self { case_sensitive, ..self }
    }

    /// `None` leaves it to the jury's answer.
    pub fn minds_spacing(self) -> Option<bool> {
        (self.spacing != Spacing::LinesIfAligned).then_some(self.spacing != Spacing::Ignored)
    }

    pub fn with_spacing(self, counts: Option<bool>) -> Self {
        let spacing = match counts {
            None => Spacing::LinesIfAligned,
            Some(true) => Spacing::Lines,
            Some(false) => Spacing::Ignored,
        };
        Self { spacing, ..self }
    }

    pub fn has_tolerance(self) -> bool {
        self.absolute_tolerance.or(self.relative_tolerance).is_some()
    }

    pub fn decode<'a>(&self, bytes: &'a [u8]) -> Cow<'a, str> {
        if self.spacing == Spacing::Exact { text::decode(bytes) } else { text::decode_plain(bytes) }
    }

    /// The same tolerances, with spacing and letter case ignored.
    pub fn ignoring_layout(self) -> Self {
        Self { case_sensitive: false, spacing: Spacing::Ignored, ..self }
    }

    /// The same tolerances, with spacing and letter case compared.
    pub fn minding_layout(self) -> Self {
        Self { case_sensitive: true, spacing: Spacing::Exact, ..self }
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
            if self.spacing == Spacing::Exact && wanted[i..wanted_start] != got[j..got_start] {
                return Some(Mismatch::new(expected, i..wanted_start, found, j..got_start));
            }
            // Where either text ends, only its missing tokens matter.
            if self.spacing.is_by_line() && wanted_start < wanted.len() && got_start < got.len() {
                let wanted_gap = run_start(wanted, i)..wanted_start;
                let got_gap = run_start(got, j)..got_start;
                if self.spacing.shape_of(expected, &wanted_gap) != self.spacing.shape_of(found, &got_gap) {
                    return Some(Mismatch::new(expected, wanted_gap, found, got_gap));
                }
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
                return Some(Mismatch::new(expected, wanted_start..i, found, got_start..j));
            }
        }
    }

    fn tokens_agree(&self, expected: &str, found: &str) -> bool {
        if expected == found {
            return true;
        }
        if let Some(expected) = self.has_tolerance().then(|| number(expected)).flatten() {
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
                "space_change_sensitive" => comparison.spacing = Spacing::Exact,
                "any_case" => comparison.case_sensitive = false,
                "tokens" => {}
                "exact_lines" => comparison = Self { case_sensitive: true, spacing: Spacing::Lines, ..comparison },
                "trimmed_lines" => comparison.spacing = Spacing::TrimmedLines,
                "tokens_by_line" => comparison.spacing = Spacing::TokensByLine,
                "lines_if_aligned" => comparison.spacing = Spacing::LinesIfAligned,
                "float_absolute_tolerance" => comparison.absolute_tolerance = tolerance()?,
                "float_relative_tolerance" => comparison.relative_tolerance = tolerance()?,
                "float_tolerance" => [comparison.absolute_tolerance, comparison.relative_tolerance] = [tolerance()?; 2],
                _ => {
                    return Err(format!(
                        "\"{}\" is not a comparison flag; the flags are tokens, exact_lines, trimmed_lines, tokens_by_line, lines_if_aligned, \
                         case_sensitive, any_case, space_change_sensitive, float_tolerance, float_absolute_tolerance and float_relative_tolerance",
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
        let spacing = match self.spacing {
            Spacing::Ignored => None,
            Spacing::Lines => Some("exact_lines"),
            Spacing::TrimmedLines => Some("trimmed_lines"),
            Spacing::TokensByLine => Some("tokens_by_line"),
            Spacing::LinesIfAligned => Some("lines_if_aligned"),
            Spacing::Exact => Some("space_change_sensitive"),
        };
        let flags = [
            self.case_sensitive.then(|| "case_sensitive".to_owned()),
            spacing.map(str::to_owned),
            (self.spacing == Spacing::Lines && !self.case_sensitive).then(|| "any_case".to_owned()),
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

/// Where the run of white space that reaches to `end` starts.
fn run_start(bytes: &[u8], end: usize) -> usize {
    end - bytes[..end].iter().rev().take_while(|&&byte| is_space(byte)).count()
}

impl Spacing {
    fn is_by_line(self) -> bool {
        matches!(self, Self::Lines | Self::TrimmedLines | Self::TokensByLine)
    }

    /// What counts of a run of white space: how many lines it touches, and its spaces on the last of them.
    fn shape_of<'a>(self, output: &'a str, gap: &Range<usize>) -> (usize, &'a str) {
        let spaces = &output[gap.clone()];
        let lines = text::line_number(spaces, spaces.len());
        match self {
            Self::TokensByLine => (lines, ""),
            Self::TrimmedLines if gap.start == 0 || lines > 1 => (2, ""),
            _ => (lines, spaces.rsplit(['\n', '\r']).next().unwrap_or_default()),
        }
    }
}

impl<'a> Mismatch<'a> {
    fn new(expected: &'a str, wanted: Range<usize>, found: &'a str, got: Range<usize>) -> Self {
        Self {
            line: text::line_number(found, got.start),
            expected_at: wanted.start,
            expected: &expected[wanted],
            rest: &found[got.start..],
            found: &found[got],
        }
    }

    /// For two runs of white space that look different.
    fn describe_shape(&self) -> Option<Message> {
        let [(wanted_lines, wanted), (got_lines, got)] =
            [self.expected, self.found].map(|gap| Spacing::Lines.shape_of(gap, &(0..gap.len())));
        let next = quote(text::tokens(self.rest).next()?);
        let remark = if wanted_lines > got_lines {
            msg!("line-lacks-end")
        } else if wanted_lines < got_lines {
            msg!("line-has-extra-end")
        } else if wanted.len() != got.len() && !self.expected.contains('\t') && !self.found.contains('\t') {
            msg!("line-spaces", count = wanted.len(), found = got.len())
        } else {
            return None;
        };
        Some(remark.with("line", self.line + got_lines - 1).with("next", next))
    }

    /// For an output that has no cases.
    pub fn describe(&self) -> Message {
        let is_spacing = |token: &str| token.bytes().next().is_some_and(is_space);
        let remark = if is_spacing(self.expected) || is_spacing(self.found) {
            if let Some(remark) = self.describe_shape() {
                return remark;
            }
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

#[cfg(test)]
mod tests {
    use super::*;

    fn is_accepted(comparison: Comparison, expected: &str, found: &str) -> bool {
        comparison.for_answer(expected).first_mismatch(expected, found).is_none()
    }

    #[test]
    fn by_default_case_counts_and_so_does_a_shape() {
        let triangle = "AMY\n  *\n **\n***\n";
        let table = [
            ("1 2\n3\n", "1\n2   3", true),
            ("AMY\n", "amy\n", false),
            (triangle, "AMY  \r\n  *\r\n ** \r\n***\r\n\r\n", true),
            (triangle, "AMY * ** ***", false),
            (triangle, "AMY\n*\n**\n***\n", false),
            (triangle, "AMY\n\n  *\n **\n***\n", false),
            ("1  2\n", "1 2\n", false),
            ("1 2  \n", "1\n2", true),
        ];
        for (expected, found, is_right) in table {
            assert_eq!(is_accepted(Comparison::USUAL, expected, found), is_right, "{expected:?} {found:?}");
        }
        assert_eq!(Comparison::USUAL.to_string().parse(), Ok(Comparison::USUAL));
    }

    #[test]
    fn exact_lines_agrees_with_comparing_trimmed_lines() {
        let comparison: Comparison = "exact_lines".parse().unwrap();
        let mut rng = fastrand::Rng::with_seed(7);
        let mut piece = || ["a", "A", " ", " ", "\t", "\n", "\n", "\r\n"][rng.usize(..8)];
        let trimmed = |text: &str| text.trim_end().lines().map(|line| line.trim_end().to_owned()).collect::<Vec<_>>();
        let mut accepted = 0;
        for _ in 0..50_000 {
            let [start, one, other, end] = [3, 2, 2, 2].map(|count| (0..count).map(|_| piece()).collect::<String>());
            let [expected, found] = [one, other].map(|middle| format!("{start}{middle}{end}"));
            let is_right = trimmed(&expected) == trimmed(&found);
            assert_eq!(is_accepted(comparison, &expected, &found), is_right, "{expected:?} {found:?}");
            accepted += usize::from(is_right && expected != found);
        }
        assert!(accepted > 1000);
    }
}
