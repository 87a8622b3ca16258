//! The spreadsheets that pages and commands hand out. Scripts read their headings and words, so those are not translated.

use crate::app::accounts::users::Slip;
use crate::app::contests::standings::Standings;
use crate::app::submissions::grids::{Grid, GridRow};
use crate::foundation::spreadsheet;
use crate::scoring::ranking::Row;
use crate::store::contests::Entrant;

pub fn slips_csv(slips: &[Slip]) -> String {
    let headings = ["login", "name", "password"].map(String::from).to_vec();
    let lines = slips.iter().map(|slip| vec![slip.login.clone(), slip.name.clone(), slip.password.clone()]);
    spreadsheet::csv(std::iter::once(headings).chain(lines))
}

pub fn results_csv(standings: &Standings) -> String {
    let mut headings = ["rank", "login", "name", "points", "solved", "penalty_minutes"].map(String::from).to_vec();
    headings.extend_from_slice(&standings.problems);
    let lines = standings.all_rows().map(|(entrant, row)| results_line(entrant, row));
    spreadsheet::csv(std::iter::once(headings).chain(lines))
}

fn results_line(entrant: &Entrant, row: &Row) -> Vec<String> {
    let mut line = vec![
        row.rank.to_string(),
        entrant.login.clone(),
        entrant.name.clone(),
        row.points.to_string(),
        row.solved.to_string(),
        row.penalty_minutes.to_string(),
    ];
    line.extend(row.cells.iter().map(|cell| cell.points.to_string()));
    line
}

pub fn grid_csv_headings(grid: &Grid) -> String {
    let mut headings = ["login", "name", "last login"].map(String::from).to_vec();
    headings.extend(grid.tests.iter().map(|test| format!("{}/{}", test.slug, test.name)));
    spreadsheet::csv([headings])
}

/// The lines for one page of a grid.
pub fn grid_csv_lines(grid: &Grid) -> String {
    spreadsheet::csv(grid.rows.iter().map(grid_line))
}

fn grid_line(GridRow { user, cells, .. }: &GridRow) -> Vec<String> {
    let last_login = user.last_login_at.map_or("never".into(), |at| at.to_string());
    let mut line = vec![user.login.clone(), user.name.clone(), last_login];
    for cell in cells {
        let word = match cell {
            Some(progress) if progress.is_solved() => "solved",
            Some(progress) if progress.percent().is_some() => "partial",
            Some(_) => "wrong",
            None => "",
        };
        line.push(word.to_owned());
    }
    line
}
