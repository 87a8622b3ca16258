//! From an xlsx workbook to a table for each visible sheet.

use std::collections::HashMap;
use std::fmt::Display;
use std::io::Cursor;

use calamine::{Reader, SheetType, SheetVisible, Xlsx};

use super::hidden_rows;
use super::number_format::NumberFormat;
use super::table::{Cell, MOST_CELLS, MOST_COLUMNS, Row, Table};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::foundation::text::quote;

/// A long text counts against the limit on cells as one more cell for each so many bytes.
const BYTES_PER_CELL: usize = 32;

pub fn read(bytes: &[u8]) -> Result<Vec<Table>> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut cell_count = 0;
    let mut tables = Vec::new();
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.visible != SheetVisible::Visible || sheet.typ != SheetType::WorkSheet {
            continue;
        }
        let mut rows = rows(&mut workbook, &sheet.name, &mut cell_count)?;
        if rows.is_empty() {
            continue;
        }
        hidden_rows::mark(bytes, &sheet.name, &mut rows).map_err(unreadable)?;
        tables.push(Table { sheet: Some(sheet.name), rows });
    }
    Ok(tables)
}

/// Reads cell by cell, since one stray cell far away would make a whole grid huge.
fn rows(workbook: &mut Xlsx<Cursor<&[u8]>>, sheet: &str, cell_count: &mut usize) -> Result<Vec<Row>> {
    let counts_from_1904 = workbook.has_1904_epoch();
    let mut reader = workbook.worksheet_cells_reader(sheet).map_err(unreadable)?;
    let mut formats = HashMap::new();
    let mut rows: Vec<Row> = Vec::new();
    while let Some((stored, style)) = reader.next_cell_with_style_id().map_err(unreadable)? {
        let format = formats.entry(style).or_insert_with(|| {
            let format = reader.styles().get(style).and_then(|style| style.number_format.as_ref());
            let id = format.and_then(|format| format.format_id).unwrap_or_default();
            NumberFormat::new(id, format.map_or("General", |format| &format.format_code), counts_from_1904)
        });
        let cell = format.show(stored.get_value().clone().into());
        let (row_index, column) = stored.get_position();
        let column = column as usize;
        if cell.text.is_empty() || column >= MOST_COLUMNS {
            continue;
        }
        let number = u64::from(row_index) + 1;
        let new_row = Row { number, cells: Vec::new(), is_hidden: false };
        let mut row = rows.pop_if(|last| last.number == number).unwrap_or(new_row);
        *cell_count += column.saturating_sub(row.cells.len()) + 1 + cell.text.len() / BYTES_PER_CELL;
        if *cell_count > MOST_CELLS {
            return Err(Error::invalid(msg!("roster-too-many-cells", most = MOST_CELLS)));
        }
        row.cells.resize(row.cells.len().max(column + 1), Cell::default());
        row.cells[column] = cell;
        rows.push(row);
    }
    rows.sort_by_key(|row| row.number);
    Ok(rows)
}

fn unreadable(cause: impl Display) -> Error {
    Error::invalid(msg!("roster-not-xlsx", cause = quote(&cause.to_string())))
}
