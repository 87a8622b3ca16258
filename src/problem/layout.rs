//! How inputs and answers divide into cases, and how cases join into an input.

use serde::{Deserialize, Serialize};

use super::compare::Comparison;
use super::{Case, Input};
use crate::foundation::error::Error;
use crate::foundation::message::msg;
use crate::foundation::text;

/// A line that starts with this stands before a case, and contestants never see it.
const CASE_MARK: &[u8] = b"%%";

/// Stored as JSON with each version of a problem, so fields are only added.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CaseLayout {
    pub answers: AnswerLayout,
    /// An input opens with its number of cases.
    pub count_first: bool,
    /// An input ends with this line.
    pub last_line: Option<String>,
    /// The inputs come from another judge, where a line that looks like a case mark is data.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_no_marks: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum AnswerLayout {
    #[default]
    Whole,
    Lines,
    /// Each case's answer follows `Case #k` or `Case #k:`.
    Labelled,
}

/// How the outputs for one input are cut, which follows from the layout and the jury's answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Division {
    /// Each answer is one token, so a missing line end shifts nothing.
    Tokens,
    /// Blank lines count only where some answer is one.
    Lines {
        counts_blanks: bool,
    },
    Labels {
        has_colon: bool,
    },
}

/// The jury's answer and an upload, each cut into the same cases.
pub struct Answers<'a> {
    pub division: Division,
    pub whole_expected: &'a str,
    pub whole_found: &'a str,
    pub expected: Vec<&'a str>,
    /// As long as `expected`.
    pub found: Vec<Option<&'a str>>,
    /// The indices at which the two differ, ascending.
    pub wrong: Vec<usize>,
}

impl CaseLayout {
    /// Takes the case marks out of a text, and joins its cases. Lines before the first mark are a
    /// preamble that all cases share. A text without marks is the input as it stands.
    pub fn unmark(&self, marked: Vec<u8>) -> Input {
        if self.has_no_marks {
            return Input::undivided(marked);
        }
        let mut preamble = Vec::new();
        let mut cases: Vec<(Vec<u8>, Vec<String>)> = Vec::new();
        for line in marked.split_inclusive(|&byte| byte == b'\n') {
            match (tags_of_mark(line), cases.last_mut()) {
                (Some(tags), _) => cases.push((Vec::new(), tags)),
                (None, Some((case, _))) => case.extend(line),
                (None, None) => preamble.extend(line),
            }
        }
        if cases.is_empty() {
            return Input::undivided(marked);
        }
        // Printing the count is a setter's habit, and it would otherwise stand there twice.
        if self.count_first && preamble.trim_ascii() == cases.len().to_string().as_bytes() {
            preamble.clear();
        }
        let texts: Vec<_> = cases.iter().map(|(case, _)| case).collect();
        let mut input = self.join_after(&preamble, &texts);
        for (case, (_, tags)) in input.cases.iter_mut().zip(cases) {
            case.tags = tags;
        }
        input
    }

    /// A validator counts the lines of the input without its marks. If it names one, this names and quotes the line as
    /// it was `typed`.
    pub fn at_typed_line(&self, refusal: Error, typed: &[&str], input: &Input) -> Error {
        let Some(cause) = refusal.message.argument("cause").filter(|_| !input.cases.is_empty()) else { return refusal };
        let Some(start) = cause.to_ascii_lowercase().find("line ").map(|at| at + "line ".len()) else { return refusal };
        let rest = cause[start..].trim_start_matches(|c: char| c.is_ascii_digit());
        let kept: Vec<_> = (1..).zip(typed).filter(|(_, line)| tags_of_mark(line.as_bytes()).is_none()).collect();
        let served = memchr::memchr_iter(b'\n', &input.bytes).count() - usize::from(self.last_line.is_some());
        let added_count = served.saturating_sub(kept.len());
        let named = cause[start..cause.len() - rest.len()].parse::<usize>().ok();
        let Some((number, line)) = named.and_then(|named| kept.get(named.checked_sub(1 + added_count)?)) else {
            return refusal;
        };
        let cause = format!("{}{number}{rest} (“{}”)", &cause[..start], text::quote(line));
        let program = refusal.message.argument("program").unwrap_or_default();
        Error::invalid(msg!("validator-says", cause = cause, program = program))
    }

    /// A whole input that holds just these cases.
    pub fn join(&self, cases: &[impl AsRef<[u8]>]) -> Input {
        self.join_after(b"", cases)
    }

    /// As [`Self::join`], with the preamble that `model` has.
    pub fn join_like(&self, model: &Input, cases: &[impl AsRef<[u8]>]) -> Input {
        let head = &model.bytes[..model.cases.first().map_or(0, |first| first.span.start)];
        let count_line = if self.count_first { memchr::memchr(b'\n', head).map_or(0, |end| end + 1) } else { 0 };
        self.join_after(&head[count_line..], cases)
    }

    fn join_after(&self, preamble: &[u8], cases: &[impl AsRef<[u8]>]) -> Input {
        let mut bytes = Vec::new();
        if self.count_first {
            bytes.extend(format!("{}\n", cases.len()).bytes());
        }
        bytes.extend(preamble);
        let mut places = Vec::with_capacity(cases.len());
        for case in cases {
            let start = bytes.len();
            bytes.extend(case.as_ref());
            if bytes.len() > start && !bytes.ends_with(b"\n") {
                bytes.push(b'\n');
            }
            places.push(Case { span: start..bytes.len(), size: (bytes.len() - start) as u64, tags: Vec::new() });
        }
        if let Some(last_line) = &self.last_line {
            bytes.extend(format!("{last_line}\n").bytes());
        }
        Input { bytes, cases: places }
    }
}

fn tags_of_mark(line: &[u8]) -> Option<Vec<String>> {
    let rest = line.strip_prefix(CASE_MARK)?;
    let is_mark = rest.first().is_none_or(|&byte| text::is_space(byte));
    is_mark.then(|| text::tokens(&text::decode(rest)).map(str::to_owned).collect())
}

impl AnswerLayout {
    /// `None` if the jury's answer has no cases, so that outputs are judged whole.
    pub fn division(self, expected: &str) -> Option<Division> {
        let is_one_token = |line: &str| text::tokens(line).count() == 1;
        let lines = text::lines(expected);
        let division = match self {
            Self::Whole => return None,
            Self::Lines if lines.clone().all(is_one_token) => Division::Tokens,
            Self::Lines => Division::Lines { counts_blanks: lines.clone().any(|line| line.trim().is_empty()) },
            Self::Labelled => Division::Labels { has_colon: text::tokens(expected).nth(1)?.ends_with(':') },
        };
        division.sections(expected).next().map(|_| division)
    }

    pub fn count(self, expected: &str) -> Option<usize> {
        Some(self.division(expected)?.sections(expected).count())
    }
}

impl Division {
    pub fn is_labelled(self) -> bool {
        matches!(self, Self::Labels { .. })
    }

    /// Each case's number and text, in the order printed. Text before the first label is left out.
    pub fn sections(self, output: &str) -> Box<dyn Iterator<Item = (usize, &str)> + '_> {
        match self {
            Self::Tokens => Box::new((1..).zip(text::tokens(output))),
            Self::Lines { counts_blanks: true } => Box::new((1..).zip(text::lines(output))),
            Self::Lines { counts_blanks: false } => {
                Box::new((1..).zip(text::filled_lines(output).map(|(_, line)| line)))
            }
            Self::Labels { has_colon } => Box::new(labelled_sections(output, has_colon)),
        }
    }

    /// The whole output for an input that holds just the case with this answer.
    pub fn alone(self, section: &str) -> String {
        let label = match self {
            Self::Labels { has_colon: true } => "Case #1:",
            Self::Labels { has_colon: false } => "Case #1",
            Self::Tokens | Self::Lines { .. } => "",
        };
        format!("{label}{}\n", section.trim_end())
    }
}

struct Label {
    number: usize,
    starts_at: usize,
    ends_at: usize,
}

fn labelled_sections(output: &str, has_colon: bool) -> impl Iterator<Item = (usize, &str)> {
    let offset = move |token: &str| token.as_ptr() as usize - output.as_ptr() as usize;
    let label = move |(word, mark): (&str, &str)| {
        let digits = mark.strip_prefix('#').filter(|_| word.eq_ignore_ascii_case("case"))?;
        let digits = if has_colon { digits.strip_suffix(':')? } else { digits };
        let is_plain = digits == "0" || !digits.starts_with(['0', '+']);
        let number = digits.parse().ok().filter(|_| is_plain)?;
        Some(Label { number, starts_at: offset(word), ends_at: offset(mark) + mark.len() })
    };
    let tokens = text::tokens(output);
    let mut labels = tokens.clone().zip(tokens.skip(1)).filter_map(label).peekable();
    std::iter::from_fn(move || {
        let label = labels.next()?;
        let end = labels.peek().map_or(output.len(), |next| next.starts_at);
        Some((label.number, &output[label.ends_at..end]))
    })
}

impl<'a> Answers<'a> {
    pub fn new(division: Division, comparison: Comparison, whole_expected: &'a str, whole_found: &'a str) -> Self {
        let agree = |expected: &str, found: &str| comparison.first_mismatch(expected, found).is_none();
        let expected: Vec<_> = division.sections(whole_expected).map(|(_, section)| section).collect();
        let mut found = vec![None; expected.len()];
        for (number, section) in division.sections(whole_found) {
            if let Some(slot) = number.checked_sub(1).and_then(|index| found.get_mut(index)) {
                slot.get_or_insert(section);
            }
        }
        // Further lines after the last answer, such as a pause's prompt, do not make it a wrong one.
        if let (Some(expected), Some(Some(last))) = (expected.last(), found.last_mut())
            && let Some((_, line)) = text::filled_lines(last).next()
            && agree(expected, line)
        {
            *last = line;
        }
        let is_wrong = |&index: &usize| !found[index].is_some_and(|found| agree(expected[index], found));
        let wrong = (0..expected.len()).filter(is_wrong).collect();
        Self { division, whole_expected, whole_found, expected, found, wrong }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_are_taken_out_and_the_frame_is_added() {
        let framed = CaseLayout { count_first: true, last_line: Some("0 0".into()), ..CaseLayout::default() };
        let table: &[(&CaseLayout, &str, &str, &[&str])] = &[
            (&framed, "%% negative n=2\n1 2\n%%\n3\n4", "2\n1 2\n3\n4\n0 0\n", &["1 2\n", "3\n4\n"]),
            (&framed, "1\n1 2\n0 0\n", "1\n1 2\n0 0\n", &[]),
            (&framed, "%%\r\n1\r\n", "1\n1\r\n0 0\n", &["1\r\n"]),
            (&CaseLayout::default(), "%%\n%%%\n%%x\n", "%%%\n%%x\n", &["%%%\n%%x\n"]),
            (&CaseLayout::default(), "head\n%%\n1\n%%\n", "head\n1\n", &["1\n", ""]),
        ];
        for (layout, marked, served, cases) in table {
            let input = layout.unmark(marked.as_bytes().to_vec());
            assert_eq!(text::decode(&input.bytes), *served);
            assert_eq!(input.each_case().map(text::decode).collect::<Vec<_>>(), *cases, "{marked:?}");
        }
        assert_eq!(framed.unmark(table[0].1.into()).cases[0].tags, ["negative", "n=2"]);
        let with_preamble = framed.unmark(b"head\n%%\n1\n%%\n2\n".to_vec());
        assert_eq!(framed.join_like(&with_preamble, &["2\n"]).bytes, b"1\nhead\n2\n0 0\n");
    }

    #[test]
    fn answers_divide_as_the_jury_prints_them() {
        use AnswerLayout::{Labelled, Lines};
        let table: &[(AnswerLayout, &str, &str, &[usize])] = &[
            (Lines, "1\n2\n3\n", "1 5 3", &[1]),
            (Lines, "1 2\n3 4\n", "1 2\n\n3 5\n", &[1]),
            (Lines, "1 2\n\n3\n", "1 2\n\n4\n", &[2]),
            (Labelled, "Case #1: A\nCase #2: B\n", "case #2: b\nCase #1: C\n", &[0]),
            (Labelled, "Case #1\nA\n\nCase #2\nB\n", "Case #1\nA\nCase #2\nB\nPress any key", &[]),
            (Labelled, "Case #1\nA\n", "Case #1: A\n", &[0]),
        ];
        for (layout, expected, found, wrong) in table {
            let division = layout.division(expected).unwrap();
            assert_eq!(Answers::new(division, Comparison::default(), expected, found).wrong, *wrong, "{found:?}");
        }
        assert_eq!(Labelled.division("1 2\n"), None);
        assert_eq!(Lines.division(""), None);
    }
}
