//! CSV in which no cell can be taken for a formula.

/// Excel reads UTF-8 only after this mark.
pub const EXCEL_MARK: &str = "\u{feff}";

pub fn csv(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    rows.into_iter().map(|row| row.into_iter().map(cell).collect::<Vec<_>>().join(",") + "\n").collect()
}

fn cell(text: String) -> String {
    let text = if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{text}") } else { text };
    // A semicolon or tab too: some spreadsheets part cells there, and a formula could follow it.
    if text.contains([',', ';', '"', '\t', '\n', '\r']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}
