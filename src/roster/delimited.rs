//! From CSV or TSV to a table.

use encoding_rs::Encoding;

use super::headings;
use super::table::{Cell, Flaw, MOST_CELLS, MOST_COLUMNS, Row, Table};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::foundation::text::{self, quote};

/// Of those that fit a file equally well, the last is taken.
const SEPARATORS: [u8; 4] = *b"|\t;,";

/// `encoding` is a label such as `big5`, for text that is not Unicode.
pub fn read(bytes: &[u8], encoding: Option<&str>) -> Result<Table> {
    let text = decode(bytes, encoding)?;
    let separator = SEPARATORS.into_iter().max_by_key(|&separator| fit(&text, separator)).unwrap_or(b',');
    let mut table = Table::default();
    let mut cell_count = 0;
    for row in rows(&text, separator) {
        cell_count += row.cells.len();
        if cell_count > MOST_CELLS {
            return Err(Error::invalid(msg!("roster-too-many-cells", most = MOST_CELLS)));
        }
        table.rows.push(row);
    }
    match table.rows.last() {
        Some(last) if is_never_closed(&text, last) => {
            Err(Error::invalid(msg!("roster-unclosed-quote", line = last.number)))
        }
        _ => Ok(table),
    }
}

fn decode(bytes: &[u8], label: Option<&str>) -> Result<String> {
    let label = label.unwrap_or("utf-8");
    let unknown = || Error::invalid(msg!("roster-unknown-encoding", encoding = quote(label)));
    let (text, encoding, _) = Encoding::for_label(label.as_bytes()).ok_or_else(unknown)?.decode(bytes);
    if text.contains('\0') {
        return Err(Error::invalid(msg!("roster-not-text")));
    }
    if let Some(index) = text::lines(&text).position(|line| line.contains(char::REPLACEMENT_CHARACTER)) {
        return Err(Error::invalid(msg!("roster-wrong-encoding", line = index + 1, encoding = encoding.name())));
    }
    // With one kind of line end, the CSV reader counts lines as an editor does.
    Ok(text::lines(&text).flat_map(|line| [line, "\n"]).collect())
}

/// The best separator parts known headings most finely or, failing that, parts the most rows.
fn fit(text: &str, separator: u8) -> (usize, usize) {
    let top: Vec<_> = rows(text, separator).take(headings::ROWS_SEARCHED).collect();
    let heading_count = headings::known_row(&top).map_or(0, |index| top[index].cells.len());
    let parted_rows = top.iter().filter(|row| row.cells.len() > 1).count();
    (heading_count, parted_rows)
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    // The reader's position is before any blank lines that it skipped.
    let line_at = |position: &csv::Position| {
        let blank_lines = text[position.byte() as usize..].bytes().take_while(|&byte| byte == b'\n');
        position.line() + blank_lines.count() as u64
    };
    let row = move |record: csv::StringRecord| Row {
        number: record.position().map_or(0, line_at),
        cells: record.iter().take(MOST_COLUMNS).map(|field| cell(field, separator)).collect(),
        is_hidden: false,
    };
    // A flexible reader of valid text in memory has no way to fail.
    reader.into_records().flatten().map(row).filter(|row| row.filled().next().is_some())
}

fn cell(field: &str, separator: u8) -> Cell {
    let holds_rows = field.lines().skip(1).any(|line| line.contains(char::from(separator)));
    if holds_rows { Cell::flawed(field, Flaw::OpenQuote) } else { Cell::new(field) }
}

/// A quote that is never closed takes the rest of the file into one cell, in whichever column it is.
fn is_never_closed(text: &str, last: &Row) -> bool {
    let lines = text.lines().skip(last.number.saturating_sub(1) as usize);
    let quote_count: usize = lines.map(|line| line.matches('"').count()).sum();
    quote_count % 2 == 1 && last.cells.last().is_some_and(|cell| cell.text.contains('\n'))
}
