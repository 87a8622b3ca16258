//! From a spreadsheet file to rows of text.

use std::io::Cursor;

use calamine::{Data, Reader, Xlsx};
use encoding_rs::Encoding;

use crate::foundation::error::{Error, Result};
use crate::foundation::text::{self, quote};

const MOST_COLUMNS: u32 = 256;
const MOST_CELLS: usize = 2_000_000;

pub struct Row {
    pub line: u64,
    pub cells: Vec<String>,
}

/// The rows that are not empty, from the heading row on. None if there is no such row.
pub fn read(bytes: &[u8], encoding: Option<&str>, is_header: impl Fn(&Row) -> bool) -> Result<Vec<Row>> {
    let from_header = |mut rows: Vec<Row>| {
        rows.retain(|row| row.cells.iter().any(|cell| !cell.is_empty()));
        rows.split_off(rows.iter().position(&is_header).unwrap_or(rows.len()))
    };
    if infer::archive::is_zip(bytes) {
        let mut sheets =
            sheets(bytes)?.into_iter().map(|(name, rows)| (name, from_header(rows))).filter(|(_, rows)| rows.len() > 1);
        return match (sheets.next(), sheets.next()) {
            (Some((first, _)), Some((second, _))) => Err(Error::invalid(format!(
                "the sheets \"{}\" and \"{}\" both list people; save each as a file of its own",
                quote(&first),
                quote(&second)
            ))),
            (only, _) => Ok(only.map(|(_, rows)| rows).unwrap_or_default()),
        };
    }
    let text = decode(bytes, encoding)?;
    // The separator is the one that parts the headings most finely.
    let mut best: Vec<Row> = Vec::new();
    for separator in *b",;\t|" {
        let rows = from_header(records(&text, separator)?);
        if rows.first().map(|header| header.cells.len()) > best.first().map(|header| header.cells.len()) {
            best = rows;
        }
    }
    Ok(best)
}

fn decode(bytes: &[u8], label: Option<&str>) -> Result<String> {
    let unknown = |label| {
        Error::invalid(format!("\"{}\" is not an encoding; try big5, gbk, shift_jis or windows-1252", quote(label)))
    };
    let encoding = label
        .map_or(Ok(encoding_rs::UTF_8), |label| Encoding::for_label(label.as_bytes()).ok_or_else(|| unknown(label)))?;
    let (text, encoding, _) = encoding.decode(bytes);
    if text.contains('\0') {
        return Err(Error::invalid("this is neither text nor an xlsx workbook; save it as xlsx or as \"CSV UTF-8\""));
    }
    if let Some(index) = text::lines(&text).position(|line| line.contains(char::REPLACEMENT_CHARACTER)) {
        return Err(Error::invalid(format!(
            "line {} is not {} text, so the file may be in a legacy encoding such as Big5 or GBK. Name its encoding \
             (--encoding big5, gbk or windows-1252 on the command line), or save it as xlsx or \"CSV UTF-8\"",
            index + 1,
            encoding.name()
        )));
    }
    // One kind of line end, so that lines are counted alike.
    Ok(text::lines(&text).flat_map(|line| [line, "\n"]).collect())
}

fn records(text: &str, separator: u8) -> Result<Vec<Row>> {
    let mut reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let row = |record: csv::Result<csv::StringRecord>| {
        let record = record.map_err(|error| Error::invalid(error.to_string()))?;
        // The reader's position is before any blank lines that it skipped.
        let blank_lines = |from: u64| text[from as usize..].bytes().take_while(|&byte| byte == b'\n').count() as u64;
        let line = record.position().map_or(0, |position| position.line() + blank_lines(position.byte()));
        Ok(Row { line, cells: record.iter().take(MOST_COLUMNS as usize).map(tidy).collect() })
    };
    reader.records().take(MOST_CELLS).map(row).collect()
}

/// Trims, and takes off the wrappings that keep a spreadsheet from changing a value.
fn tidy(cell: &str) -> String {
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || "\u{feff}\u{200b}".contains(c));
    let guarded =
        cell.strip_prefix('\'').filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit() || "=+-@".contains(c)));
    cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')).or(guarded).unwrap_or(cell).to_owned()
}

/// A number formatted as `000` shows, and so is, `007`. A date is no login, and must not pass as its serial number.
fn as_shown(value: Data, format: &str) -> String {
    match value {
        Data::DateTime(_) => "(a date)".into(),
        Data::Int(_) | Data::Float(_) if format.bytes().all(|digit| digit == b'0') => {
            format!("{:0>1$}", value.to_string(), format.len())
        }
        value => tidy(&value.to_string()),
    }
}

/// Cell by cell, since one stray cell far away would make a whole grid huge.
fn sheets(bytes: &[u8]) -> Result<Vec<(String, Vec<Row>)>> {
    let unreadable = |error| {
        Error::invalid(format!(
            "this is not an xlsx workbook that can be read ({error}); save it as xlsx or \"CSV UTF-8\""
        ))
    };
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let is_shown = |sheet: &&calamine::Sheet| {
        sheet.visible == calamine::SheetVisible::Visible && sheet.typ == calamine::SheetType::WorkSheet
    };
    let names: Vec<_> = workbook.sheets_metadata().iter().filter(is_shown).map(|sheet| sheet.name.clone()).collect();
    let (mut sheets, mut count) = (Vec::new(), 0);
    for name in names {
        let mut reader = workbook.worksheet_cells_reader(&name).map_err(unreadable)?;
        let mut rows: Vec<Row> = Vec::new();
        while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(unreadable)? {
            let format = reader.styles().get(style).and_then(|style| style.number_format.as_ref());
            let ((row, column), value) = (
                cell.get_position(),
                as_shown(cell.get_value().clone().into(), format.map_or("", |format| &format.format_code)),
            );
            if value.is_empty() || column >= MOST_COLUMNS {
                continue;
            }
            let line = u64::from(row) + 1;
            let mut current = rows.pop_if(|last| last.line == line).unwrap_or(Row { line, cells: Vec::new() });
            count += (column as usize).saturating_sub(current.cells.len()) + 1 + value.len() / 32;
            if count > MOST_CELLS {
                return Err(Error::invalid(format!(
                    "a workbook may have {MOST_CELLS} cells at most; keep only the roster's columns"
                )));
            }
            current.cells.resize(column as usize, String::new());
            current.cells.push(value);
            rows.push(current);
        }
        sheets.push((name, rows));
    }
    Ok(sheets)
}
