//! Reads a class list as schools save it: CSV, TSV or xlsx.
//!
//! `delimited` or `workbook` turns the file into a table of what its cells show. `headings` and `columns` decide
//! which column is which. Each row then becomes people, an omission with its reason, or a fault that names its cell.

mod columns;
mod delimited;
mod headings;
mod hidden_rows;
mod notes;
mod number_format;
mod people;
mod table;
mod workbook;

use std::collections::{BTreeMap, HashMap};

use columns::Block;
pub use columns::{ColumnReading, Field};
pub use notes::Omission;
pub use people::Person;
pub use table::{Column, Row, RowSet};
use table::{Place, Table};

use crate::foundation::error::{Error, Result};
use crate::foundation::message::{Message, msg};
use crate::foundation::text::{self, quote};

pub const LARGEST_FILE: u64 = 10 << 20;
const MOST_PEOPLE: usize = 50_000;

/// What the teacher has said about a file. Whatever is not said is worked out from the file.
#[derive(Clone, Default)]
pub struct Choices {
    /// A label such as `big5`, for text that is not Unicode.
    pub encoding: Option<String>,
    pub sheet: Option<String>,
    /// 0 says that there are no headings.
    pub heading_row: Option<u64>,
    pub columns: BTreeMap<Column, Field>,
    pub left_out: RowSet,
}

/// A file as it was read. It can be imported only if it has no faults.
#[derive(Default)]
pub struct Roster {
    pub table: Table,
    /// The names of all of a workbook's visible sheets that are not empty.
    pub sheets: Vec<String>,
    /// 0 if there are no headings.
    pub heading_row: u64,
    pub columns: Vec<ColumnReading>,
    pub people: Vec<Person>,
    /// By row number.
    pub omissions: BTreeMap<u64, Omission>,
    pub faults: Vec<Fault>,
}

/// Something that the teacher must mend in the file, or settle by a choice.
pub struct Fault {
    pub place: Option<Place>,
    pub cause: Message,
}

/// Fails only if the file cannot be shown at all. Anything less is among the roster's faults.
pub fn read(bytes: &[u8], choices: &Choices) -> Result<Roster> {
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(Error::invalid(msg!("roster-too-large", most = LARGEST_FILE >> 20)));
    }
    let tables = if infer::archive::is_zip(bytes) {
        workbook::read(bytes)?
    } else {
        vec![delimited::read(bytes, choices.encoding.as_deref())?]
    };
    let mut roster = Roster::default();
    roster.choose_table(tables, choices.sheet.as_deref())?;
    let heading_index = roster.choose_columns(choices);
    roster.omit_rows(&choices.left_out);
    match columns::blocks(&roster.columns) {
        Ok(blocks) => roster.read_rows(&blocks, heading_index),
        Err(cause) => roster.faults.push(cause.into()),
    }
    if roster.people.len() > MOST_PEOPLE {
        return Err(Error::invalid(msg!("roster-too-many-people", most = MOST_PEOPLE)));
    }
    roster.refuse_repeated_logins();
    if roster.people.is_empty() && roster.faults.is_empty() {
        roster.faults.push(msg!("roster-nobody").into());
    }
    Ok(roster)
}

impl Roster {
    pub fn hidden_rows(&self) -> RowSet {
        self.omissions.iter().filter(|(_, omission)| **omission == Omission::Hidden).map(|(row, _)| *row).collect()
    }

    fn choose_table(&mut self, mut tables: Vec<Table>, chosen: Option<&str>) -> Result<()> {
        tables.retain(|table| !table.rows.is_empty());
        if tables.is_empty() {
            return Err(Error::invalid(msg!("roster-nobody")));
        }
        self.sheets = tables.iter().filter_map(|table| table.sheet.clone()).collect();
        let index = match chosen {
            Some(chosen) => self.sheets.iter().position(|sheet| sheet == chosen).ok_or_else(|| {
                let sheets = text::list(self.sheets.iter().map(|sheet| quote(sheet)));
                Error::invalid(msg!("roster-unknown-sheet", sheet = quote(chosen), sheets = sheets))
            })?,
            None => {
                let lists_people = |rows: &[Row]| headings::known_row(rows).is_some_and(|index| index + 1 < rows.len());
                let lists: Vec<_> = (0..tables.len()).filter(|&index| lists_people(&tables[index].rows)).collect();
                if let [first, second, ..] = lists[..] {
                    let first = quote(&self.sheets[first]);
                    let second = quote(&self.sheets[second]);
                    self.faults.push(msg!("roster-two-sheets", first = first, second = second).into());
                }
                lists.first().copied().unwrap_or(0)
            }
        };
        self.table = tables.swap_remove(index);
        Ok(())
    }

    /// Returns the index of the heading row among the table's rows.
    fn choose_columns(&mut self, choices: &Choices) -> Option<usize> {
        let rows = &self.table.rows;
        let likely_row = || headings::likely_row(rows).map_or(0, |index| rows[index].number);
        self.heading_row = choices.heading_row.unwrap_or_else(likely_row);
        let heading_index = rows.iter().position(|row| row.number == self.heading_row);
        let used = self.table.columns();
        for &column in &used {
            let heading = heading_index.map_or("", |index| headings::of_column(rows, index, column));
            self.columns.push(ColumnReading { column, heading: heading.to_owned(), field: Field::Ignored });
        }
        for column in choices.columns.keys().filter(|column| !used.contains(column)) {
            self.faults.push(msg!("roster-empty-column", column = column).into());
        }
        let body = &rows[rows.partition_point(|row| row.number <= self.heading_row)..];
        columns::assign(&mut self.columns, &choices.columns, body);
        heading_index
    }

    /// Leaves out the rows that are not wanted, whatever is in them.
    fn omit_rows(&mut self, left_out: &RowSet) {
        for row in self.table.rows.iter().filter(|row| row.number != self.heading_row) {
            let omission = if row.number < self.heading_row {
                Omission::AboveHeadings
            } else if row.is_hidden {
                Omission::Hidden
            } else if left_out.contains(row.number) {
                Omission::Chosen
            } else {
                continue;
            };
            self.omissions.insert(row.number, omission);
        }
    }

    fn read_rows(&mut self, blocks: &[Block], heading_index: Option<usize>) {
        let headings = heading_index.map(|index| &self.table.rows[index]);
        for row in self.table.rows.iter().filter(|row| row.number > self.heading_row) {
            if self.omissions.contains_key(&row.number) {
                continue;
            }
            let mut omissions = Vec::new();
            for block in blocks {
                if let Some(omission) = notes::omission(row, block, headings) {
                    omissions.push(omission);
                    continue;
                }
                match check_width(&self.table, row, headings).and_then(|()| people::read(&self.table, row, block)) {
                    Ok(person) => self.people.push(person),
                    Err(fault) => self.faults.push(fault),
                }
            }
            // A block that is merely shorter than its neighbour has nothing to report.
            let telling = omissions.iter().copied().find(|&omission| omission != Omission::Nobody);
            let all_empty = (omissions.len() == blocks.len()).then_some(Omission::Nobody);
            self.omissions.extend(telling.or(all_empty).map(|omission| (row.number, omission)));
        }
        // Blocks are read downwards, one after another, so the slips come in the order of the list.
        self.people.sort_by_key(|person| person.place.column);
    }

    fn refuse_repeated_logins(&mut self) {
        let mut first_rows = HashMap::new();
        self.people.retain(|person| {
            let key = person.login.to_ascii_lowercase();
            let Some(first) = first_rows.get(&key) else {
                first_rows.insert(key, person.place.row);
                return true;
            };
            let cause = if person.place.is_in_workbook {
                msg!("roster-login-also-in-row", login = person.login, row = first)
            } else {
                msg!("roster-login-also-on-line", login = person.login, line = first)
            };
            self.faults.push(Fault::at(person.place, cause));
            false
        });
    }
}

/// In a text file, a comma that is not in quotes pushes the rest of its line one column to the right.
fn check_width(table: &Table, row: &Row, headings: Option<&Row>) -> Result<(), Fault> {
    let Some(headings) = headings.filter(|_| table.sheet.is_none()) else { return Ok(()) };
    match row.filled().find(|(column, _)| column.0 >= headings.cells.len()) {
        Some((column, text)) => Err(Fault::at(table.place(row, column), msg!("roster-no-heading", text = quote(text)))),
        None => Ok(()),
    }
}

impl Fault {
    pub fn at(place: Place, cause: Message) -> Self {
        Self { place: Some(place), cause }
    }

    /// The cause after its place.
    pub fn message(&self) -> Message {
        let cause = self.cause.clone();
        match self.place {
            Some(place) => msg!("roster-fault").with_message("place", place.name()).with_message("cause", cause),
            None => cause,
        }
    }
}

impl From<Message> for Fault {
    fn from(cause: Message) -> Self {
        Self { place: None, cause }
    }
}
