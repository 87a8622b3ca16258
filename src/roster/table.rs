//! A sheet as rows of text, whatever kind of file it came from, and the names of its rows and cells.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::foundation::error::{Error, Result};
use crate::foundation::message::{Message, msg};
use crate::foundation::text::quote;

pub const MOST_COLUMNS: usize = 256;
pub const MOST_CELLS: usize = 2_000_000;

/// What spreadsheets show for a formula that failed. Saving as CSV keeps them as text.
const ERROR_VALUES: &[&str] =
    &["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!"];

#[derive(Default)]
pub struct Table {
    /// The name of a workbook's sheet. A text file has none.
    pub sheet: Option<String>,
    /// The rows that are not empty.
    pub rows: Vec<Row>,
}

pub struct Row {
    /// Counted from 1: the row of a sheet, or the line of a text file.
    pub number: u64,
    pub cells: Vec<Cell>,
    pub is_hidden: bool,
}

#[derive(Clone, Default)]
pub struct Cell {
    pub text: String,
    pub flaw: Option<Flaw>,
}

/// Why a cell's text cannot be trusted. It matters only in a column that is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    ErrorValue,
    /// The spreadsheet has dropped some of a long number's digits.
    Rounded,
    /// What the cell shows depends on the region that the computer is set to.
    RegionalFormat,
    /// The cell seems to hold the rows below it.
    OpenQuote,
}

/// Where a cell is, in the terms of its kind of file.
#[derive(Clone, Copy)]
pub struct Place {
    pub row: u64,
    pub column: Column,
    pub is_in_workbook: bool,
}

/// Counted from 0, and written in letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Column(pub usize);

/// Row numbers, written as `3,5-9`.
#[derive(Clone, Debug, Default)]
pub struct RowSet(Vec<RangeInclusive<u64>>);

impl Table {
    pub fn place(&self, row: &Row, column: Column) -> Place {
        Place { row: row.number, column, is_in_workbook: self.sheet.is_some() }
    }

    /// The columns that have anything in them.
    pub fn columns(&self) -> Vec<Column> {
        let mut is_used = [false; MOST_COLUMNS];
        for (column, _) in self.rows.iter().flat_map(Row::filled) {
            is_used[column.0] = true;
        }
        (0..MOST_COLUMNS).filter(|&index| is_used[index]).map(Column).collect()
    }
}

impl Row {
    pub fn text(&self, column: Column) -> &str {
        self.cells.get(column.0).map_or("", |cell| &cell.text)
    }

    /// The cells that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = (Column, &str)> {
        let cells = self.cells.iter().enumerate().map(|(index, cell)| (Column(index), cell.text.as_str()));
        cells.filter(|(_, text)| !text.is_empty())
    }

    pub fn flaw(&self, column: Column) -> Option<Message> {
        let cell = self.cells.get(column.0)?;
        let message = match cell.flaw? {
            Flaw::ErrorValue => msg!("roster-error-value"),
            Flaw::Rounded => msg!("roster-rounded"),
            Flaw::RegionalFormat => msg!("roster-regional-format"),
            Flaw::OpenQuote => msg!("roster-open-quote"),
        };
        Some(message.with("text", quote(&cell.text)))
    }
}

impl Cell {
    pub fn new(text: &str) -> Self {
        let text = unwrap_guards(text.trim_matches(|c: char| c.is_whitespace() || "\u{feff}\u{200b}".contains(c)));
        let is_scientific = text.contains('+') && text.starts_with(char::is_numeric) && text.parse::<f64>().is_ok();
        let flaw =
            if ERROR_VALUES.contains(&text) { Some(Flaw::ErrorValue) } else { is_scientific.then_some(Flaw::Rounded) };
        Self { text: text.to_owned(), flaw }
    }

    pub fn flawed(text: &str, flaw: Flaw) -> Self {
        Self { flaw: Some(flaw), ..Self::new(text) }
    }
}

/// Exports write `="007"` or `'007` to keep a spreadsheet from changing a value.
fn unwrap_guards(text: &str) -> &str {
    let needs_guard = |rest: &&str| rest.starts_with(|c: char| c.is_ascii_digit() || "=+-@".contains(c));
    let in_formula = text.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
    let after_apostrophe = text.strip_prefix('\'').filter(needs_guard);
    in_formula.or(after_apostrophe).unwrap_or(text)
}

impl Place {
    pub fn name(&self) -> Message {
        if self.is_in_workbook {
            msg!("roster-at-cell", cell = format!("{}{}", self.column, self.row))
        } else {
            msg!("roster-at-line", line = self.row)
        }
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 >= 26 {
            Self(self.0 / 26 - 1).fmt(f)?;
        }
        write!(f, "{}", char::from(b'A' + (self.0 % 26) as u8))
    }
}

impl FromStr for Column {
    type Err = Error;

    fn from_str(letters: &str) -> Result<Self> {
        let column = (0..MOST_COLUMNS).map(Self).find(|column| column.to_string().eq_ignore_ascii_case(letters));
        column.ok_or_else(|| Error::invalid(msg!("roster-bad-column", text = quote(letters))))
    }
}

impl RowSet {
    pub fn contains(&self, number: u64) -> bool {
        self.0.iter().any(|range| range.contains(&number))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl FromIterator<u64> for RowSet {
    fn from_iter<I: IntoIterator<Item = u64>>(numbers: I) -> Self {
        let mut ranges: Vec<RangeInclusive<u64>> = Vec::new();
        for number in numbers {
            let adjoining = ranges.pop_if(|last| last.end().checked_add(1) == Some(number));
            ranges.push(adjoining.map_or(number, |last| *last.start())..=number);
        }
        Self(ranges)
    }
}

impl FromStr for RowSet {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let range = |part: &str| {
            let (first, last) = part.split_once('-').unwrap_or((part, part));
            let range = first.trim().parse().ok()?..=last.trim().parse().ok()?;
            (!range.is_empty()).then_some(range)
        };
        let ranges = text.split(',').map(range).collect::<Option<_>>();
        ranges.map(Self).ok_or_else(|| Error::invalid(msg!("roster-bad-rows", text = quote(text))))
    }
}

impl fmt::Display for RowSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, range) in self.0.iter().enumerate() {
            let comma = if index == 0 { "" } else { ", " };
            write!(f, "{comma}{}", range.start())?;
            if range.end() > range.start() {
                write!(f, "-{}", range.end())?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_have_their_spreadsheet_letters() {
        for (index, letters) in [(0, "A"), (25, "Z"), (26, "AA"), (51, "AZ"), (52, "BA"), (255, "IV")] {
            assert_eq!(Column(index).to_string(), letters);
            assert_eq!(letters.to_lowercase().parse().ok(), Some(Column(index)));
        }
        for text in ["", "1", "IW", "姓名"] {
            assert!(text.parse::<Column>().is_err(), "{text}");
        }
    }

    #[test]
    fn any_rows_read_back_as_they_were_written() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..100 {
            let numbers: Vec<u64> = (1..40).filter(|_| rng.bool()).collect();
            let read: RowSet = RowSet::from_iter(numbers.clone()).to_string().parse().expect("it was written");
            assert_eq!((0..50).filter(|&number| read.contains(number)).collect::<Vec<_>>(), numbers);
        }
        for text in ["", "9-5", "3;4", "-1"] {
            assert!(text.parse::<RowSet>().is_err(), "{text}");
        }
    }
}
