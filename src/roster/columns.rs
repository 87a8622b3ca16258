//! Decides which column is which, from the teacher's choices and then from the headings.

use std::collections::BTreeMap;

use super::headings;
use super::table::{Column, Row};
use crate::foundation::message::{Message, msg};

/// What a column is read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Ignored,
    Login,
    /// A whole name, or the given name where there is a surname too.
    Name,
    Surname,
    Password,
    Group,
    /// The year of school, which tells class 1 of year 7 from class 1 of year 8.
    Year,
    Team,
}

pub struct ColumnReading {
    pub column: Column,
    pub heading: String,
    pub field: Field,
}

/// The columns that make up one person. A sheet laid out for printing has several blocks side by side.
pub struct Block {
    pub login: Column,
    pub names: Vec<Column>,
    pub surnames: Vec<Column>,
    pub password: Option<Column>,
    pub groups: Vec<Column>,
    pub year: Option<Column>,
    pub team: Option<Column>,
}

impl Field {
    pub const ALL: [Self; 8] =
        [Self::Ignored, Self::Login, Self::Name, Self::Surname, Self::Password, Self::Group, Self::Year, Self::Team];

    pub fn word(self) -> &'static str {
        match self {
            Self::Ignored => "ignored",
            Self::Login => "login",
            Self::Name => "name",
            Self::Surname => "surname",
            Self::Password => "password",
            Self::Group => "group",
            Self::Year => "year",
            Self::Team => "team",
        }
    }

    pub fn label(self) -> Message {
        match self {
            Self::Ignored => msg!("roster-not-read"),
            Self::Login => msg!("login"),
            Self::Name => msg!("name"),
            Self::Surname => msg!("roster-surname"),
            Self::Password => msg!("password"),
            Self::Group => msg!("group"),
            Self::Year => msg!("roster-year"),
            Self::Team => msg!("team"),
        }
    }
}

/// Gives each column its field. `body` is the rows below the headings.
pub fn assign(readings: &mut [ColumnReading], chosen: &BTreeMap<Column, Field>, body: &[Row]) {
    for reading in readings.iter_mut() {
        reading.field = chosen.get(&reading.column).copied().unwrap_or(Field::Ignored);
    }
    let is_chosen = |field| chosen.values().any(|&other| other == field);
    for field in [Field::Login, Field::Name, Field::Surname, Field::Password, Field::Team] {
        let needs_no_surname = field == Field::Surname && (is_chosen(Field::Name) || has_whole_names(readings));
        if is_chosen(field) || needs_no_surname {
            continue;
        }
        let most = if field == Field::Login { usize::MAX } else { columns_of(readings, Field::Login).len().max(1) };
        let rank = |reading: &ColumnReading| {
            let meaning = headings::meaning(&reading.heading).filter(|meaning| meaning.field == field)?;
            // Course systems export columns that the school has never filled in.
            let is_empty = body.iter().all(|row| row.text(reading.column).is_empty());
            (!chosen.contains_key(&reading.column)).then_some((is_empty, meaning.rank))
        };
        let Some(best) = readings.iter().filter_map(rank).min() else { continue };
        for reading in readings.iter_mut().filter(|reading| rank(reading) == Some(best)).take(most) {
            reading.field = field;
        }
    }
    // A person may be in a class and in a club, so every such column is read.
    let names_groups = |heading: &str| headings::meaning(heading).is_some_and(|meaning| meaning.field == Field::Group);
    for reading in readings.iter_mut().filter(|reading| !chosen.contains_key(&reading.column)) {
        if !is_chosen(Field::Group) && names_groups(&reading.heading) {
            reading.field = Field::Group;
        }
    }
    let needs_year = !is_chosen(Field::Year) && !columns_of(readings, Field::Group).is_empty();
    for reading in readings.iter_mut().filter(|reading| needs_year && !chosen.contains_key(&reading.column)) {
        if headings::meaning(&reading.heading).is_some_and(|meaning| meaning.field == Field::Year) {
            reading.field = Field::Year;
        }
    }
}

/// A plain `Name` beside a surname is the given name. `Full name` or `姓名` has the surname in it already.
fn has_whole_names(readings: &[ColumnReading]) -> bool {
    let is_whole = |heading: &str| ["full", "display", "student", "姓"].iter().any(|word| heading.contains(word));
    readings.iter().any(|reading| reading.field == Field::Name && is_whole(&reading.heading.to_lowercase()))
}

fn columns_of(readings: &[ColumnReading], field: Field) -> Vec<Column> {
    readings.iter().filter(|reading| reading.field == field).map(|reading| reading.column).collect()
}

/// One block for each login column. The other fields' columns are shared out among them from left to right.
pub fn blocks(readings: &[ColumnReading]) -> Result<Vec<Block>, Message> {
    let logins = columns_of(readings, Field::Login);
    let names = columns_of(readings, Field::Name);
    let surnames = columns_of(readings, Field::Surname);
    let passwords = columns_of(readings, Field::Password);
    let groups = columns_of(readings, Field::Group);
    let years = columns_of(readings, Field::Year);
    let teams = columns_of(readings, Field::Team);
    if logins.is_empty() {
        return Err(msg!("roster-no-login-column"));
    }
    let is_even = [&names, &surnames, &passwords].iter().all(|columns| columns.len() % logins.len() == 0);
    if !is_even || passwords.len() > logins.len() {
        return Err(msg!("roster-uneven-blocks"));
    }
    let share = |columns: &[Column], index: usize| {
        let each = columns.len() / logins.len();
        columns[index * each..][..each].to_vec()
    };
    let block = |(index, &login)| Block {
        login,
        names: share(&names, index),
        surnames: share(&surnames, index),
        password: passwords.get(index).copied(),
        // Blocks side by side may share one column of classes.
        groups: if groups.len().is_multiple_of(logins.len()) { share(&groups, index) } else { groups.clone() },
        year: years.get(index).or(years.first()).copied(),
        team: teams.get(index).or(teams.first()).copied(),
    };
    Ok(logins.iter().enumerate().map(block).collect())
}

impl Block {
    pub fn name_columns(&self) -> impl Iterator<Item = Column> {
        self.names.iter().chain(&self.surnames).copied()
    }

    /// A Chinese or Korean name has the surname first, and no space.
    pub fn name(&self, row: &Row) -> String {
        let joined = |columns: &[Column]| columns.iter().map(|&column| row.text(column)).collect::<Vec<_>>().join(" ");
        let given = joined(&self.names);
        let surname = joined(&self.surnames);
        let is_east_asian = |c: char| matches!(c, '\u{3400}'..='\u{9fff}' | '가'..='힣' | '\u{20000}'..='\u{323af}');
        if given.chars().chain(surname.chars()).all(is_east_asian) {
            surname + &given
        } else {
            format!("{given} {surname}").trim().to_owned()
        }
    }
}
