//! The keys that give problems starts of their own.

use std::collections::BTreeMap;

use jiff::tz::TimeZone;

use super::{ContestFile, refuse};
use crate::contest::{Rules, local_time};
use crate::foundation::error::Result;
use crate::foundation::message::msg;
use crate::foundation::text::{self, quote};
use crate::foundation::time::{DAY, Moment, parse_duration};

/// `rules` have all else that the file says. A time of a problem's own takes the place of the regular one.
pub fn read(file: &ContestFile, rules: &Rules, zone: Option<&TimeZone>) -> Result<BTreeMap<String, Moment>> {
    let mut opens = regular(&file.opens_every, rules)?;
    for (_, line) in text::filled_lines(&file.opens) {
        let (slug, typed) =
            line.split_once('=').ok_or_else(|| refuse("opens", msg!("opens-bad-line", typed = quote(line))))?;
        let slug = slug.trim().trim_matches('"');
        if !rules.problems.iter().any(|own| own == slug) {
            return Err(refuse("opens", msg!("opens-unknown-problem", name = quote(slug))));
        }
        let at = local_time::parse(typed.trim().trim_matches('"'), zone).map_err(|cause| refuse("opens", cause))?;
        opens.insert(slug.to_owned(), at);
    }
    opens.retain(|_, at| *at != rules.start);
    let key = if file.opens.trim().is_empty() { "opens_every" } else { "opens" };
    if !opens.is_empty() && rules.window_ms.is_some() {
        return Err(refuse(key, msg!("opens-with-window")));
    }
    match opens.iter().find(|(_, at)| !(rules.start..rules.start + rules.duration_ms).contains(at)) {
        Some((slug, at)) => Err(refuse(key, msg!("opens-outside-round", problem = slug, at = rules.local(*at)))),
        None => Ok(opens),
    }
}

/// Whole days keep the time of day, also across daylight saving.
fn regular(typed: &str, rules: &Rules) -> Result<BTreeMap<String, Moment>> {
    if typed.trim().is_empty() {
        return Ok(BTreeMap::new());
    }
    let step = parse_duration(typed).map_err(|error| refuse("opens_every", error.message))?;
    let start = rules.start.timestamp().to_zoned_datetime(rules.zone());
    let after = |count: i64| {
        let days = jiff::Span::new().try_days(count * step / DAY).ok().filter(|_| step % DAY == 0);
        days.and_then(|days| start.checked_add(days).ok())
            .map_or(rules.start + count * step, |day| day.timestamp().into())
    };
    Ok(rules.problems.iter().cloned().zip((0..).map(after)).collect())
}

pub fn write(rules: &Rules) -> String {
    let zone = rules.zone();
    let line =
        |slug| Some(format!("{slug} = {}\n", local_time::write_for_picker_if_plain(*rules.opens.get(slug)?, &zone)));
    rules.problems.iter().filter_map(line).collect()
}
