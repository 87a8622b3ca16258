//! The spreadsheets that pages and commands hand out. Scripts read their headings and words, so those are not translated.

use rust_xlsxwriter::{Color, Format, Note, Workbook, XlsxError};

use crate::app::accounts::users::Slip;
use crate::app::contests::standings::Standings;
use crate::app::groups::gradebook::{GradeRow, Gradebook, Mark};
use crate::app::submissions::grids::{Grid, GridRow};
use crate::foundation::error::{Error, Result};
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::foundation::points::Points;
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

fn marks_headings(gradebook: &Gradebook) -> Vec<String> {
    let slugs = gradebook.assignments.iter().map(|assignment| assignment.contest.slug.as_str());
    ["login", "name"].into_iter().chain(slugs).chain(["total"]).map(String::from).collect()
}

pub fn marks_csv(gradebook: &Gradebook) -> String {
    let line = |row: &GradeRow| {
        let points = row.marks.iter().map(Mark::points).chain([Some(row.total())]);
        let points = points.map(|points| points.map(|points| points.to_string()).unwrap_or_default());
        [row.pupil.login.clone(), row.pupil.name.clone()].into_iter().chain(points).collect()
    };
    spreadsheet::csv(std::iter::once(marks_headings(gradebook)).chain(gradebook.rows.iter().map(line)))
}

/// The cells of the CSV. A mark that is late or set by hand is coloured as on the page, and has a note that says so.
pub fn marks_xlsx(gradebook: &Gradebook, language: Language) -> Result<Vec<u8>> {
    write_marks(gradebook, language).map_err(Error::internal)
}

fn write_marks(gradebook: &Gradebook, language: Language) -> Result<Vec<u8>, XlsxError> {
    const LATE: Color = Color::RGB(0xfcf1d5);
    const BY_HAND: Color = Color::RGB(0xe8eefb);
    let as_shown = |points: Points| points.to_string().parse::<f64>().unwrap_or_default();
    let bold = Format::new().set_bold();
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row_with_format(0, 0, marks_headings(gradebook), &bold)?.set_freeze_panes(1, 2)?;
    for (row, line) in gradebook.rows.iter().zip(1..) {
        sheet.write_row(line, 0, [&row.pupil.login, &row.pupil.name])?;
        for (mark, column) in row.marks.iter().zip(2..) {
            let Some(points) = mark.points() else { continue };
            sheet.write(line, column, as_shown(points))?;
            let (colour, note) = match mark {
                _ if mark.is_by_hand() => (BY_HAND, msg!("mark-by-hand-because", reason = mark.assessment.reason)),
                Mark { is_late: true, .. } => (LATE, msg!("mark-late")),
                _ => continue,
            };
            sheet.set_cell_format(line, column, &Format::new().set_background_color(colour))?;
            sheet.insert_note(line, column, &Note::new(note.say(language)).add_author_prefix(false))?;
        }
        sheet.write_with_format(line, 2 + row.marks.len() as u16, as_shown(row.total()), &bold)?;
    }
    sheet.autofit();
    workbook.save_to_buffer()
}
