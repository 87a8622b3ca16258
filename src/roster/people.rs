//! Reads one person from the cells of a row, or says which cell cannot be used.

use super::Fault;
use super::columns::Block;
use super::table::{Column, Place, Row, Table};
use crate::foundation::message::{Message, msg};
use crate::foundation::names;
use crate::foundation::text::quote;

pub struct Person {
    /// The cell of the login.
    pub place: Place,
    pub login: String,
    /// Empty if the file has no names.
    pub name: String,
    pub password: Option<(String, Place)>,
    pub groups: Vec<(String, Place)>,
    /// As it was typed. It is checked only where teams are made.
    pub team: Option<(String, Place)>,
}

impl Person {
    pub fn join(&mut self, group: String, place: Place) {
        if self.groups.iter().all(|(joined, _)| !joined.eq_ignore_ascii_case(&group)) {
            self.groups.push((group, place));
        }
    }
}

pub fn read(table: &Table, row: &Row, block: &Block) -> Result<Person, Fault> {
    let fault = |column: Column, cause: Message| Fault::at(table.place(row, column), cause);
    for column in
        [block.login].into_iter().chain(block.name_columns()).chain(block.password).chain(block.groups.clone())
    {
        if let Some(cause) = row.flaw(column) {
            return Err(fault(column, cause));
        }
    }
    let login = login(row.text(block.login)).map_err(|cause| fault(block.login, cause))?;
    let name = match block.name_columns().next() {
        Some(column) => name(&block.name(row), &login).map_err(|cause| fault(column, cause))?,
        None => String::new(),
    };
    let password_column = block.password.filter(|&column| !row.text(column).is_empty());
    let password = password_column.map(|column| (row.text(column).to_owned(), table.place(row, column)));
    let team_column = block.team.filter(|&column| !row.text(column).is_empty());
    let team = team_column.map(|column| (names::plain_group(row.text(column)), table.place(row, column)));
    let mut person = Person { place: table.place(row, block.login), login, name, password, groups: Vec::new(), team };
    for &column in &block.groups {
        for group in names::split_groups(row.text(column)) {
            // Any further column is a club, which has pupils of every year.
            let year = block.year.filter(|_| column == block.groups[0]).map_or("", |year| row.text(year));
            person.join(
                names::group(&with_year(year, group)).map_err(|error| fault(column, error.message))?,
                table.place(row, column),
            );
        }
    }
    Ok(person)
}

/// Year 7 and class 1 make `7-1`. A class such as `701` or `7A` says its year already.
fn with_year(year: &str, class: &str) -> String {
    let (year, class) = (names::plain_group(year), names::plain_group(class));
    let stem = year.trim_end_matches(['年', '級', '级']);
    let is_plain_number = |text: &str| text.len() <= 1 && text.chars().all(|c| c.is_ascii_digit());
    let says_year = class.strip_prefix(stem).is_some_and(|rest| !is_plain_number(rest.trim_end_matches('班')));
    if stem.is_empty() || says_year { class } else { format!("{year}-{class}") }
}

fn login(text: &str) -> Result<String, Message> {
    if text.is_empty() {
        return Err(msg!("roster-empty-login"));
    }
    let has_gained_decimals = text.ends_with(".0") && text.parse::<f64>().is_ok();
    if has_gained_decimals {
        return Err(msg!("roster-rounded", text = quote(text)));
    }
    names::login(text).map_err(|error| error.message)
}

fn name(text: &str, login: &str) -> Result<String, Message> {
    // Question marks are what is left of a name that was saved in an encoding without its characters.
    if text.chars().all(|c| c.is_numeric() && !c.is_alphabetic() || " .,?".contains(c)) {
        return Err(msg!("roster-no-name", login = login));
    }
    names::person(text).map_err(|error| error.message)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_class_is_named_with_its_year_unless_it_says_it() {
        for (year, class, group) in [
            ("7", "1", "7-1"),
            ("1", "1", "1-1"),
            ("1", "12班", "1-12班"),
            ("七年級", "甲", "七年級-甲"),
            ("7", "701", "701"),
            ("9", "9A", "9A"),
            ("七年级", "七年1班", "七年1班"),
            ("", "1", "1"),
        ] {
            assert_eq!(with_year(year, class), group);
        }
    }
}
