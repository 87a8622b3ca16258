//! What a workbook's cell shows: its stored value, through its number format.

use calamine::Data;
use ssfmt::ast::FormatPart;
use ssfmt::{DateSystem, FormatOptions};

use super::table::{Cell, Flaw};

/// Spreadsheets keep 15 digits of a number, and put zeros for the rest.
const FIRST_ROUNDED: f64 = 1e15;

pub enum NumberFormat {
    /// Every digit is read, though a narrow column may show `1.12E+11`.
    General,
    Fixed(ssfmt::NumberFormat, Box<FormatOptions>),
    /// The file does not say how it looks; each computer's language and region decide.
    Regional,
}

impl NumberFormat {
    pub fn new(id: u32, code: &str, counts_from_1904: bool) -> Self {
        let code_in_lower_case = code.to_lowercase();
        let symbols = symbols(&code_in_lower_case);
        // ECMA-376 gives these ids no code: they are the region's own currencies and dates.
        let is_reserved = matches!(id, 5..=8 | 27..=36 | 50..=81) && symbols == "general";
        let is_short_date = matches!(id, 14 | 22);
        let has_local_digits = ["[dbnum", "[natnum"].iter().any(|mark| code_in_lower_case.contains(mark));
        if is_reserved || is_short_date || has_local_digits {
            return Self::Regional;
        }
        if matches!(code_in_lower_case.rsplit(']').next(), Some("general" | "@")) || code.is_empty() {
            return Self::General;
        }
        match ssfmt::NumberFormat::parse(code) {
            Ok(format) if !format.is_date_format() || is_numeric_date(&code_in_lower_case, &symbols) => {
                let date_system = if counts_from_1904 { DateSystem::Date1904 } else { DateSystem::Date1900 };
                Self::Fixed(format, Box::new(FormatOptions { date_system, ..FormatOptions::default() }))
            }
            _ => Self::Regional,
        }
    }

    pub fn show(&self, value: Data) -> Cell {
        match value {
            Data::Empty => Cell::default(),
            Data::String(text) => self.show_text(&text),
            Data::Int(number) => self.show_number(number as f64),
            Data::Float(number) => self.show_number(number),
            Data::DateTime(date) if matches!(self, Self::Fixed(..)) => self.show_number(date.as_f64()),
            Data::DateTime(date) => {
                let (year, month, day, ..) = date.to_ymd_hms_milli();
                Cell::flawed(&format!("{year}-{month:02}-{day:02}"), Flaw::RegionalFormat)
            }
            Data::DateTimeIso(text) | Data::DurationIso(text) => Cell::flawed(&text, Flaw::RegionalFormat),
            Data::Bool(is_true) => Cell::new(if is_true { "TRUE" } else { "FALSE" }),
            Data::Error(error) => Cell::flawed(&error.to_string(), Flaw::ErrorValue),
        }
    }

    fn show_number(&self, number: f64) -> Cell {
        let digits = number.to_string();
        if number.abs() >= FIRST_ROUNDED {
            return Cell::flawed(&digits, Flaw::Rounded);
        }
        let shown = match self {
            Self::General => return Cell::new(&digits),
            Self::Fixed(format, options) => format.try_format(number, options).ok(),
            Self::Regional => None,
        };
        match shown {
            Some(shown) if !shown.is_empty() => Cell::new(&shown),
            // A date that is out of range shows as nothing, which would pass for an empty cell.
            _ => Cell::flawed(&digits, Flaw::RegionalFormat),
        }
    }

    /// A format such as `"S"@` adds to text too.
    fn show_text(&self, text: &str) -> Cell {
        let Self::Fixed(format, _) = self else { return Cell::new(text) };
        let Some(section) = format.sections().iter().find(|section| section.has_text_placeholder()) else {
            return Cell::new(text);
        };
        let pieces = section.parts.iter().map(|part| match part {
            FormatPart::TextPlaceholder => text,
            FormatPart::Literal(literal) | FormatPart::EscapedLiteral(literal) => literal,
            _ => "",
        });
        Cell::new(&pieces.collect::<String>())
    }
}

/// A format's code without what is quoted, escaped or in brackets.
fn symbols(code: &str) -> String {
    let mut symbols = String::new();
    let mut rest = code.chars();
    while let Some(c) = rest.next() {
        match c {
            '"' => _ = rest.find(|&c| c == '"'),
            '[' => _ = rest.find(|&c| c == ']'),
            '\\' | '_' | '*' => _ = rest.next(),
            _ => symbols.push(c),
        }
    }
    symbols
}

/// Whether a date format has only Gregorian numbers. Eras, and the names of days and months, vary by language.
fn is_numeric_date(code: &str, symbols: &str) -> bool {
    let has_other_letters = symbols.contains(|c: char| c.is_ascii_alphabetic() && !"ymdhs".contains(c));
    let has_names = symbols.contains("mmm") || symbols.contains("ddd");
    // `[$-404]` only names a language. A longer tag can choose a calendar, or the system's own format.
    let tag = code.split_once("[$-").and_then(|(_, rest)| rest.split_once(']'));
    let has_long_tag = tag.is_some_and(|(tag, _)| tag.len() > 3);
    !(has_other_letters || has_names || has_long_tag)
}

#[cfg(test)]
mod tests {
    use super::*;

    const CUSTOM: u32 = 164;
    /// 15 March 2010.
    const BIRTHDAY: f64 = 40252.0;

    #[test]
    fn a_number_is_what_its_format_shows() {
        for (id, code, number, shown) in [
            (0, "General", 112_000_800_123.0, Ok("112000800123")),
            (49, "@", 123.0, Ok("123")),
            (CUSTOM, "[$-10409]General", 112_000_800_123.0, Ok("112000800123")),
            (CUSTOM, "000000_ ", 123.0, Ok("000123")),
            (CUSTOM, "0_);[Red]\\(0\\)", 123.0, Ok("123")),
            (CUSTOM, "\"S\"0000", 123.0, Ok("S0123")),
            (CUSTOM, "\\S0000", 123.0, Ok("S0123")),
            (CUSTOM, "\"2024\"000", 7.0, Ok("2024007")),
            (CUSTOM, "0000\\-000", 2_024_001.0, Ok("2024-001")),
            (CUSTOM, "0000-000", 2_024_001.0, Ok("2024-001")),
            (1, "0", 999_999_999_999_999.0, Ok("999999999999999")),
            (CUSTOM, "yyyymmdd", BIRTHDAY, Ok("20100315")),
            (CUSTOM, "dd\\.mm\\.yyyy", BIRTHDAY, Ok("15.03.2010")),
            (CUSTOM, "[$-404]yyyy/m/d;@", BIRTHDAY, Ok("2010/3/15")),
            (CUSTOM, "yyyy\"年\"m\"月\"d\"日\"", BIRTHDAY, Ok("2010年3月15日")),
            (1, "0", 1.101_051_990_030_71e17, Err(Flaw::Rounded)),
            (11, "0.00E+00", 1_120_008.0, Err(Flaw::Rounded)),
            (14, "mm-dd-yy", BIRTHDAY, Err(Flaw::RegionalFormat)),
            (31, "General", BIRTHDAY, Err(Flaw::RegionalFormat)),
            (CUSTOM, "[$-404]e/m/d", BIRTHDAY, Err(Flaw::RegionalFormat)),
            (CUSTOM, "[$-F800]yyyy/mm/dd", BIRTHDAY, Err(Flaw::RegionalFormat)),
            (CUSTOM, "d-mmm-yy", BIRTHDAY, Err(Flaw::RegionalFormat)),
            (CUSTOM, "[DBNum1]General", 123.0, Err(Flaw::RegionalFormat)),
            (CUSTOM, "yyyymmdd", 20_100_315.0, Err(Flaw::RegionalFormat)),
        ] {
            let cell = NumberFormat::new(id, code, false).show(Data::Float(number));
            assert_eq!(cell.flaw.map_or(Ok(cell.text.as_str()), Err), shown, "{code}");
        }
    }

    #[test]
    fn dates_follow_the_workbooks_epoch() {
        let cell = NumberFormat::new(CUSTOM, "yyyymmdd", true).show(Data::Float(BIRTHDAY - 1462.0));
        assert_eq!(cell.text, "20100315");
    }

    #[test]
    fn text_changes_only_by_a_format_for_text() {
        for (code, shown) in [("\"S\"@", "S07"), ("0000", "07"), ("yyyy/m/d;@", "07"), ("d-mmm", "07")] {
            assert_eq!(NumberFormat::new(CUSTOM, code, false).show(Data::String("07".into())).text, shown, "{code}");
        }
    }
}
