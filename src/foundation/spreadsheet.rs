//! CSV in which no cell can be taken for a formula.

/// Excel reads a CSV file as UTF-8 only if it starts with this byte order mark.
pub const EXCEL_MARK: &str = "\u{feff}";

/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];
/// The semicolon and tab are here because some spreadsheets split cells at them, and a formula could follow.
const NEED_QUOTES: [char; 6] = [',', ';', '"', '\t', '\n', '\r'];

pub fn csv(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut csv = String::new();
    for row in rows {
        let cells: Vec<String> = row.into_iter().map(escape_cell).collect();
        csv += &cells.join(",");
        csv.push('\n');
    }
    csv
}

fn escape_cell(mut text: String) -> String {
    let is_negative_number = text.starts_with('-') && text.parse::<f64>().is_ok_and(f64::is_finite);
    if text.starts_with(FORMULA_STARTS) && !is_negative_number {
        text.insert(0, '\'');
    }
    if text.contains(NEED_QUOTES) {
        text = format!("\"{}\"", text.replace('"', "\"\""));
    }
    text
}
