//! Reads a round's start or end as directors type it, and refuses what could mean two moments.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::fmt::temporal::{Pieces, PiecesOffset};
use jiff::tz::{AmbiguousOffset, Offset, TimeZone};

use crate::foundation::message::{Message, msg};
use crate::foundation::text::quote;
use crate::foundation::time::Moment;

/// All have the year first, so that day and month cannot be mistaken.
const LOCAL_FORMATS: [&str; 5] =
    ["%Y-%m-%d %H:%M", "%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M", "%Y-%m-%dT%H:%M:%S%.f", "%Y-%m-%d %I:%M %p"];

pub fn parse(typed: &str, zone: Option<&TimeZone>) -> Result<Moment, Message> {
    let parsed = match typed.parse::<Timestamp>() {
        Ok(timestamp) => check_offset(typed, timestamp, zone).map(|()| timestamp.into()),
        Err(_) => parse_local(typed, zone),
    };
    // Every message quotes what was typed.
    parsed.map_err(|message| message.with("typed", quote(typed)))
}

/// Writes a moment so that [`parse`] reads it back.
pub fn write(moment: Moment, zone: &TimeZone) -> String {
    let local = moment.timestamp().to_zoned_datetime(zone.clone());
    // A local time that occurs twice needs its offset.
    let is_ambiguous = zone.to_ambiguous_timestamp(local.datetime()).is_ambiguous();
    local.strftime(if is_ambiguous { "%F %T%:z" } else { "%F %T" }).to_string()
}

/// As a browser's date picker sends it back, so that a date that was left alone is known as that.
pub fn write_for_picker(moment: Moment, zone: &TimeZone) -> String {
    let local = moment.timestamp().to_zoned_datetime(zone.clone());
    local.strftime(if local.second() == 0 { "%FT%R" } else { "%FT%T" }).to_string()
}

/// As [`write_for_picker`], unless the local time occurs twice and so needs its offset.
pub fn write_for_picker_if_plain(moment: Moment, zone: &TimeZone) -> String {
    let picked = write_for_picker(moment, zone);
    if parse(&picked, Some(zone)).is_ok() { picked } else { write(moment, zone) }
}

/// `13:00-15:00` is a time with an offset to a parser, and two hours of the afternoon to a person.
fn check_offset(typed: &str, timestamp: Timestamp, zone: Option<&TimeZone>) -> Result<(), Message> {
    let pieces = Pieces::parse(typed).map_err(|_| msg!("start-unreadable"))?;
    let Some(PiecesOffset::Numeric(offset)) = pieces.offset() else {
        return Ok(());
    };
    let offset = offset.offset();
    match zone {
        Some(zone) if zone.to_offset(timestamp) != offset => {
            let name = zone.iana_name().unwrap_or_default();
            Err(msg!("start-other-offset", offset = offset, zone = name, own = zone.to_offset(timestamp)))
        }
        None if reads_as_span(typed, timestamp, offset) => Err(msg!("start-could-be-span", offset = offset)),
        _ => Ok(()),
    }
}

/// People put a space after the date, where programs put a `T`.
fn reads_as_span(typed: &str, timestamp: Timestamp, offset: Offset) -> bool {
    let seconds_into_day = (timestamp.as_second() + i64::from(offset.seconds())).rem_euclid(24 * 3600);
    typed.contains(' ') && -i64::from(offset.seconds()) > seconds_into_day
}

fn parse_local(typed: &str, zone: Option<&TimeZone>) -> Result<Moment, Message> {
    let typed = typed.replace('/', "-");
    let local = LOCAL_FORMATS
        .iter()
        .find_map(|format| DateTime::strptime(format, &typed).ok())
        .filter(|local| local.year() >= 1970)
        .ok_or(msg!("start-unreadable"))?;
    let zone = zone.ok_or(msg!("start-needs-zone"))?;
    let name = zone.iana_name().unwrap_or_default();
    match zone.to_ambiguous_timestamp(local).offset() {
        AmbiguousOffset::Unambiguous { offset } => {
            let timestamp = offset.to_timestamp(local).map_err(|_| msg!("start-unreadable"))?;
            Ok(timestamp.into())
        }
        AmbiguousOffset::Gap { .. } => Err(msg!("start-skipped", zone = name)),
        AmbiguousOffset::Fold { before, after } => {
            Err(msg!("start-twice", zone = name, before = before, after = after))
        }
    }
}
