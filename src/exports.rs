//! The spreadsheets that pages and commands hand out. Scripts read their headings and words, so those are not translated.

use rust_xlsxwriter::{Color, Format, Note, Workbook, XlsxError};

use crate::app::accounts::users::Slip;
use crate::app::groups::gradebook::{GradeRow, Gradebook, Mark};
use crate::app::hand_ins::grids::{Grid, GridRow};
use crate::app::standings::{Line, Standings, group_among};
use crate::contest::Rules;
use crate::foundation::error::{Error, Result};
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::foundation::points::Points;
use crate::foundation::spreadsheet;
use crate::scoring::ranking::{Adjustment, Ranking};
use crate::store::contests::Contest;
use crate::store::contests::Entrant;

pub fn slips_csv(slips: &[Slip]) -> String {
    let headings = ["login", "name", "password"].map(String::from).to_vec();
    let lines = slips.iter().map(|slip| vec![slip.login.clone(), slip.name.clone(), slip.password.clone()]);
    spreadsheet::csv(std::iter::once(headings).chain(lines))
}

/// A heading, and how to fill its cell in each line.
type Column<'a> = (String, Box<dyn Fn(&Line<'_>) -> String + 'a>);

fn column<'a, T: ToString>(heading: impl Into<String>, cell: impl Fn(&Line<'_>) -> Option<T> + 'a) -> Column<'a> {
    (heading.into(), Box::new(move |line| cell(line).map(|value| value.to_string()).unwrap_or_default()))
}

/// Everyone's results, or those of one group. Scripts count columns, so new ones go at the end.
pub fn results_csv(standings: &Standings, group: Option<&str>) -> Result<String> {
    let group = group.map(|typed| group_among(standings.groups.iter().map(String::as_str), typed)).transpose()?;
    let ranked = group.map_or_else(|| standings.lines().collect(), |group| standings.lines_of(group));
    let mut lines = Vec::new();
    for line in ranked {
        let is_listed = |person: &&Entrant| group.is_none_or(|group| person.groups.iter().any(|own| own == group));
        lines.extend(line.entrant.people().iter().filter(is_listed).map(|entrant| Line { entrant, ..line }));
    }
    let mut columns = first_result_columns(&standings.rules);
    if standings.rules.ranking == Ranking::Icpc {
        for (index, slug) in standings.rules.problems.iter().enumerate() {
            columns.push(column(format!("{slug} minutes"), move |line| line.row.cells[index].minutes));
            columns.push(column(format!("{slug} tries"), move |line| Some(line.row.cells[index].tries())));
        }
    }
    if !standings.groups.is_empty() {
        columns.push(column("group", |line| Some(line.entrant.groups.join("; "))));
    }
    if group.is_some() {
        columns.push(column("group_rank", |line| line.group_rank));
    }
    if !standings.rules.awards.is_empty() {
        columns.push(column("award", |line| line.award.map(|award| award.name.clone())));
    }
    if lines.iter().any(|line| line.row.adjustment != Adjustment::default()) {
        columns.push(column("adjusted_points", |line| Some(line.row.adjustment.points)));
        columns.push(column("adjusted_minutes", |line| Some(line.row.adjustment.minutes)));
    }
    if standings.rules.has_teams {
        columns.push(column("team", |line| line.entrant.team.clone()));
    }
    let headings = columns.iter().map(|(heading, _)| heading.clone()).collect();
    let cells = |line: &Line<'_>| columns.iter().map(|(_, cell)| cell(line)).collect::<Vec<_>>();
    Ok(spreadsheet::csv(std::iter::once(headings).chain(lines.iter().map(cells))))
}

/// The columns that the results of every round have.
fn first_result_columns(rules: &Rules) -> Vec<Column<'static>> {
    let mut columns = vec![
        column("rank", |line| line.row.rank),
        column("login", |line| Some(line.entrant.login.clone())),
        column("name", |line| Some(line.entrant.name.clone())),
        column("points", |line| Some(line.row.points)),
        column("solved", |line| Some(line.row.solved)),
        column("penalty_minutes", |line| Some(line.row.penalty_minutes)),
    ];
    for (index, slug) in rules.problems.iter().enumerate() {
        columns.push(column(slug, move |line| Some(line.row.cells[index].points)));
    }
    columns
}

pub fn grid_csv_headings(grid: &Grid) -> String {
    let mut headings = ["login", "name", "last login"].map(String::from).to_vec();
    headings.extend(grid.tests.iter().map(|test| format!("{}/{}", test.slug, test.title())));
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

fn marks_headings(gradebook: &Gradebook, name_of: impl Fn(&Contest) -> &str) -> Vec<String> {
    let names = gradebook.assignments.iter().map(|assignment| name_of(&assignment.contest));
    ["login", "name"]
        .into_iter()
        .chain(names)
        .chain(["total"])
        .chain(gradebook.has_former_pupils().then_some("left"))
        .map(String::from)
        .collect()
}

pub fn marks_csv(gradebook: &Gradebook) -> String {
    let has_former_pupils = gradebook.has_former_pupils();
    let line = |row: &GradeRow| {
        let points = row.marks.iter().map(Mark::points).chain([Some(row.total())]);
        let points = points.map(|points| points.map(|points| points.to_string()).unwrap_or_default());
        let left = has_former_pupils.then(|| row.left_at.map(|at| at.to_string()).unwrap_or_default());
        [row.pupil.login.clone(), row.pupil.name.clone()].into_iter().chain(points).chain(left).collect()
    };
    spreadsheet::csv(
        std::iter::once(marks_headings(gradebook, |contest| &contest.slug)).chain(gradebook.rows.iter().map(line)),
    )
}

/// The cells of the CSV, under the titles of their work. A mark that is late or set by hand is coloured as on the page, and has a note that says so.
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
    sheet
        .write_row_with_format(0, 0, marks_headings(gradebook, |contest| &contest.round.rules.title), &bold)?
        .set_freeze_panes(1, 2)?;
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
        sheet.write(line, 3 + row.marks.len() as u16, row.left_at.map(|at| at.to_string()))?;
    }
    sheet.autofit();
    workbook.save_to_buffer()
}
