//! `user import`.

use super::Exit;
use super::files::{Input, note, print, print_lines};
use crate::app::App;
use crate::app::access::Actor::Console;
use crate::app::accounts::rosters::{self, Joining, RosterChange};
use crate::exports;
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::foundation::text::quote;
use crate::roster::{Choices, Column, ColumnReading, Field, Omission, Roster, RowSet};

const MOST_FAULTS_SHOWN: usize = 20;

#[derive(clap::Args)]
pub struct Import {
    roster: Input,
    /// Also enroll everyone in this contest
    #[arg(long, value_name = "SLUG")]
    contest: Option<String>,
    /// Also put everyone in this group, making it if need be
    #[arg(long, value_name = "NAME")]
    group: Option<String>,
    /// For a text file that is not Unicode: big5, gbk, windows-1252, ...
    #[arg(long)]
    encoding: Option<String>,
    /// The sheet to read, where several list people
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The row that has the headings, or 0 if there are none
    #[arg(long, value_name = "ROW")]
    heading_row: Option<u64>,
    /// The column of logins, such as B; or B,E for two blocks side by side
    #[arg(long, value_name = "LETTERS", value_delimiter = ',')]
    login_column: Vec<Column>,
    /// The column of names, or of given names
    #[arg(long, value_name = "LETTERS", value_delimiter = ',')]
    name_column: Vec<Column>,
    /// The column of surnames, if they are apart
    #[arg(long, value_name = "LETTERS", value_delimiter = ',')]
    surname_column: Vec<Column>,
    /// The column of passwords for new accounts
    #[arg(long, value_name = "LETTERS", value_delimiter = ',')]
    password_column: Vec<Column>,
    /// The column of classes or other groups
    #[arg(long, value_name = "LETTERS", value_delimiter = ',')]
    group_column: Vec<Column>,
    /// The column of school years, which become part of the classes' names
    #[arg(long, value_name = "LETTERS", value_delimiter = ',')]
    year_column: Vec<Column>,
    /// The column of teams, for --contest
    #[arg(long, value_name = "LETTERS", value_delimiter = ',')]
    team_column: Vec<Column>,
    /// Columns not to read, whatever their headings say
    #[arg(long, value_name = "LETTERS", value_delimiter = ',')]
    ignore_column: Vec<Column>,
    /// Rows to leave out, such as 3,31-33
    #[arg(long, value_name = "ROWS")]
    leave_out: Option<RowSet>,
    /// Also rename accounts that are in another group than the roster says
    #[arg(long)]
    rename: bool,
    /// Print what would happen, and change nothing
    #[arg(long)]
    dry_run: bool,
}

impl Import {
    pub async fn run(self, app: &App) -> Result<Exit> {
        let refusal = |error: Error| error.at(format!("nothing was imported from {}", self.roster));
        let joining = Joining { contest: self.contest.clone(), group: self.group.clone() };
        let plan = rosters::plan_roster(app, &Console, self.roster.read()?, self.choices()?, joining).await;
        let plan = plan.map_err(refusal)?;
        describe(&plan.roster);
        check(&plan.roster).map_err(refusal)?;
        if let Some(question) = plan.about_namesakes().filter(|_| !self.rename) {
            plan.namesakes.iter().take(MOST_FAULTS_SHOWN).for_each(|namesake| note(namesake.message()));
            let advice = format!("{question} If so, add --rename. {}", msg!("roster-namesakes-detail"));
            if !self.dry_run {
                return Err(refusal(Error::conflict(advice)));
            }
            note(advice);
        }
        plan.about_groups().into_iter().for_each(note);
        let changes = plan.rows().filter_map(|(person, change)| match change {
            RosterChange::New if self.dry_run => Some(format!("new: {} {}", person.login, person.name)),
            RosterChange::Renamed(user) => {
                Some(format!("renamed: {} from \"{}\" to \"{}\"", user.login, user.name, person.name))
            }
            _ => None,
        });
        if self.dry_run {
            note(format!("dry run: {}", plan.summary()));
            return print_lines(changes);
        }
        let (bar, progress) = super::files::step_bar();
        let slips = rosters::import_roster(app, &Console, &plan, &progress).await?;
        bar.finish_and_clear();
        changes.for_each(note);
        note(plan.summary());
        print(exports::slips_csv(&slips))
    }

    fn choices(&self) -> Result<Choices> {
        let mut choices = Choices {
            encoding: self.encoding.clone(),
            sheet: self.sheet.clone(),
            heading_row: self.heading_row,
            left_out: self.leave_out.clone().unwrap_or_default(),
            ..Choices::default()
        };
        for (field, columns) in [
            (Field::Login, &self.login_column),
            (Field::Name, &self.name_column),
            (Field::Surname, &self.surname_column),
            (Field::Password, &self.password_column),
            (Field::Group, &self.group_column),
            (Field::Year, &self.year_column),
            (Field::Team, &self.team_column),
            (Field::Ignored, &self.ignore_column),
        ] {
            for &column in columns {
                if choices.columns.insert(column, field).is_some() {
                    return Err(Error::invalid(format!("column {column} is named twice; each is read as one thing")));
                }
            }
        }
        Ok(choices)
    }
}

/// Says how each column was read, and which rows were left out.
fn describe(roster: &Roster) {
    if let (Some(sheet), [_, _, ..]) = (&roster.table.sheet, &roster.sheets[..]) {
        note(format!("sheet: \"{}\", of {}", quote(sheet), roster.sheets.len()));
    }
    let columns: Vec<_> = roster.columns.iter().map(describe_column).collect();
    note(format!("columns: {}", columns.join("; ")));
    let is_password = |column| roster.columns.iter().any(|it| it.column == column && it.field == Field::Password);
    for row in &roster.table.rows {
        let Some(omission) = roster.omissions.get(&row.number).filter(|&&it| it != Omission::Hidden) else { continue };
        let cells: Vec<_> = row.filled().filter(|&(column, _)| !is_password(column)).map(|(_, text)| text).collect();
        note(format!("left out: row {} ({}): {}", row.number, omission.reason(), quote(&cells.join(", "))));
    }
    let hidden = roster.hidden_rows();
    if !hidden.is_empty() {
        note(msg!("roster-hidden-rows", rows = hidden));
    }
}

fn describe_column(reading: &ColumnReading) -> String {
    let role = match reading.field {
        Field::Ignored => "is not read".to_owned(),
        field => format!("is the {}", field.word()),
    };
    format!("{} \"{}\" {role}", reading.column, quote(&reading.heading))
}

/// Names many faults at once, so that the file can be mended in one go.
fn check(roster: &Roster) -> Result<()> {
    if roster.faults.is_empty() {
        return Ok(());
    }
    let shown = roster.faults.iter().take(MOST_FAULTS_SHOWN);
    let mut lines: Vec<_> = shown.map(|fault| fault.message().to_string()).collect();
    if roster.faults.len() > lines.len() {
        lines.push(msg!("roster-more-faults", count = roster.faults.len() - lines.len()).to_string());
    }
    lines.push("To choose what is read, see --login-column, --name-column, --leave-out and --sheet in --help".into());
    Err(Error::invalid(lines.join("\n")))
}
