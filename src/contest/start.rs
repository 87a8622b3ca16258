//! Reads a contest's start as directors type it, and refuses what could mean two moments.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::fmt::temporal::{Pieces, PiecesOffset};
use jiff::tz::{AmbiguousOffset, Offset, TimeZone};

use crate::foundation::time::Moment;

/// All have the year first, so that day and month cannot be mistaken.
const LOCAL_FORMATS: [&str; 5] =
    ["%Y-%m-%d %H:%M", "%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M", "%Y-%m-%dT%H:%M:%S%.f", "%Y-%m-%d %I:%M %p"];

/// An error continues a sentence that begins with what was typed.
pub fn parse(typed: &str, zone: Option<&TimeZone>) -> Result<Moment, String> {
    match typed.parse::<Timestamp>() {
        Ok(timestamp) => check_offset(typed, timestamp, zone).map(|()| timestamp.into()),
        Err(_) => parse_local(typed, zone),
    }
}

/// `13:00-15:00` is a time with an offset to a parser, and two hours of the afternoon to a person.
fn check_offset(typed: &str, timestamp: Timestamp, zone: Option<&TimeZone>) -> Result<(), String> {
    let pieces = Pieces::parse(typed).map_err(|error| error.to_string())?;
    let Some(PiecesOffset::Numeric(offset)) = pieces.offset() else {
        return Ok(());
    };
    let offset = offset.offset();
    let advice = "Give the start alone, and the length as the duration";
    match zone {
        Some(zone) if zone.to_offset(timestamp) != offset => {
            let name = zone.iana_name().unwrap_or_default();
            let own = zone.to_offset(timestamp);
            Err(format!("has the offset {offset}, but {name} is then at {own}. {advice}"))
        }
        None if reads_as_span(typed, timestamp, offset) => {
            Err(format!("could be a span of time or have the offset {offset}. {advice}, and name the timezone"))
        }
        _ => Ok(()),
    }
}

/// People put a space after the date, where programs put a `T`.
fn reads_as_span(typed: &str, timestamp: Timestamp, offset: Offset) -> bool {
    let seconds_into_day = (timestamp.as_second() + i64::from(offset.seconds())).rem_euclid(24 * 3600);
    typed.contains(' ') && -i64::from(offset.seconds()) > seconds_into_day
}

fn parse_local(typed: &str, zone: Option<&TimeZone>) -> Result<Moment, String> {
    let typed = typed.replace('/', "-");
    let local = LOCAL_FORMATS
        .iter()
        .find_map(|format| DateTime::strptime(format, &typed).ok())
        .filter(|local| local.year() >= 1970)
        .ok_or("is not a date and time like \"2027-01-09 13:00\", with the year first")?;
    let zone = zone.ok_or("has no offset, so the contest needs a timezone, such as \"Asia/Taipei\"")?;
    let name = zone.iana_name().unwrap_or_default();
    match zone.to_ambiguous_timestamp(local).offset() {
        AmbiguousOffset::Unambiguous { offset } => {
            offset.to_timestamp(local).map(Moment::from).map_err(|error| error.to_string())
        }
        AmbiguousOffset::Gap { .. } => {
            Err(format!("is skipped in {name}, as the clocks go forward; choose another time"))
        }
        AmbiguousOffset::Fold { before, after } => Err(format!(
            "occurs twice in {name}, as the clocks go back; add the offset, {before} or {after}, to say which"
        )),
    }
}
