//! From what was typed to a round's rules.

use std::collections::HashSet;

use jiff::tz::TimeZone;

use super::words::{FEEDBACK, INPUTS, KIND, ONE_VERDICT, PUBLIC_NAMES, RANKING, SCOREBOARD, SOURCE, choice};
use super::{ContestFile, key_name, refuse, split_list};
use crate::contest::{BoardReaders, Feedback, Kind, LateWork, Rules, local_time};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::foundation::names;
use crate::foundation::text::quote;
use crate::foundation::time::{self, LONGEST_DURATION, Moment, parse_duration};
use crate::scoring::awards::Award;
use crate::scoring::ranking::Ranking;

const LONGEST_TITLE: usize = 200;
const LONGEST_DESCRIPTION: usize = 20_000;
const MOST_AWARDS: usize = 20;
const MOST_ATTEMPTS: usize = 10_000;

impl ContestFile {
    /// Returns the slug and the rules. An error names the key that it is about as its field.
    pub fn check(&self) -> Result<(String, Rules)> {
        self.check_required_keys()?;
        let zone = self.zone()?;
        let start = local_time::parse(self.start.trim(), zone.as_ref()).map_err(|cause| refuse("start", cause))?;
        let kind = choice("kind", &self.kind, KIND)?;
        let mut rules = Rules {
            title: self.checked_title()?,
            start,
            timezone: zone.as_ref().and_then(TimeZone::iana_name).map(str::to_owned),
            duration_ms: self.checked_duration(start, zone.as_ref())?,
            problems: self.problem_slugs()?,
            ranking: choice("ranking", &self.ranking, RANKING)?,
            has_personal_inputs: choice("inputs", &self.inputs, INPUTS)?,
            feedback: choice("feedback", &self.feedback, FEEDBACK)?,
            requires_source: choice("source", &self.source, SOURCE)?,
            timer_ms: optional_duration("timer", &self.timer)?,
            freeze_ms: optional_duration("freeze", &self.freeze)?,
            scoreboard: choice("scoreboard", &self.scoreboard, SCOREBOARD)?,
            attempts: self.checked_attempts()?,
            cooldown_ms: optional_duration("cooldown", &self.cooldown)?,
            has_one_verdict: choice("one_verdict", &self.one_verdict, ONE_VERDICT)?,
            kind,
            is_private: false,
            late: self.checked_late_work(kind)?,
            awards: self.checked_awards()?,
            public_names: choice("public_names", &self.public_names, PUBLIC_NAMES)?,
            window_ms: optional_duration("window", &self.window)?,
        };
        if kind == Kind::Homework {
            self.make_homework(&mut rules)?;
        }
        if self.description.chars().count() > LONGEST_DESCRIPTION {
            return Err(refuse("description", msg!("contest-title-too-long", most = LONGEST_DESCRIPTION)));
        }
        if rules.window_ms.is_some_and(|window| window > rules.duration_ms) {
            return Err(refuse("window", msg!("contest-window-too-long")));
        }
        if rules.freeze_ms.is_some_and(|freeze| freeze > rules.window_ms.unwrap_or(rules.duration_ms)) {
            return Err(refuse("freeze", msg!("contest-freeze-too-long")));
        }
        Ok((self.checked_slug()?, rules))
    }

    /// Homework has other defaults, and nothing that belongs to a race.
    fn make_homework(&self, rules: &mut Rules) -> Result<()> {
        let of_a_race = [
            ("ranking", rules.ranking == Ranking::Icpc),
            ("freeze", rules.freeze_ms.is_some()),
            ("awards", !rules.awards.is_empty()),
            ("window", rules.window_ms.is_some()),
            ("scoreboard", !self.scoreboard.trim().is_empty() && !rules.hides_scoreboard()),
        ];
        if let Some((key, _)) = of_a_race.into_iter().find(|(_, is_set)| *is_set) {
            return Err(refuse(key, msg!("homework-is-no-race")));
        }
        if self.feedback.trim().is_empty() {
            rules.feedback = Feedback::Full;
        }
        rules.scoreboard = BoardReaders::Hidden;
        rules.is_private = true;
        Ok(())
    }

    fn checked_duration(&self, start: Moment, zone: Option<&TimeZone>) -> Result<i64> {
        if self.end.trim().is_empty() {
            return duration("duration", &self.duration);
        }
        if !self.duration.trim().is_empty() {
            return Err(refuse("end", msg!("contest-end-and-duration")));
        }
        let end = local_time::parse(self.end.trim(), zone).map_err(|cause| refuse("end", cause))?;
        match end.0 - start.0 {
            length @ 1..=LONGEST_DURATION => Ok(length),
            _ => Err(refuse("end", msg!("contest-bad-end"))),
        }
    }

    fn checked_late_work(&self, kind: Kind) -> Result<Option<LateWork>> {
        let typed = names::plain_login(&self.late_credit);
        match (optional_duration("late", &self.late)?, is_left_out(&typed)) {
            (None, true) => Ok(None),
            (None, false) => Err(refuse("late", msg!("homework-late-missing"))),
            (Some(_), _) if kind != Kind::Homework => Err(refuse("late", msg!("homework-late-only"))),
            (Some(length_ms), _) => {
                let unreadable = || refuse("late_credit", msg!("homework-bad-credit"));
                Ok(Some(LateWork { length_ms, credit: share(&typed).ok_or_else(unreadable)? }))
            }
        }
    }

    fn check_required_keys(&self) -> Result<()> {
        let required = [
            ("slug", &self.slug),
            ("title", &self.title),
            ("start", &self.start),
            ("duration", if self.end.trim().is_empty() { &self.duration } else { &self.end }),
            ("problems", &self.problems),
        ];
        for (key, value) in required {
            if value.trim().is_empty() {
                let message = msg!("contest-key-missing").with_message("key", key_name(key));
                return Err(Error::invalid(message).in_field(key));
            }
        }
        Ok(())
    }

    fn checked_slug(&self) -> Result<String> {
        let slug = self.slug.trim();
        if !names::is_slug(slug) {
            let message = msg!("contest-bad-slug", typed = quote(slug), most = names::LONGEST_SLUG);
            return Err(Error::invalid(message).in_field("slug"));
        }
        Ok(slug.to_owned())
    }

    fn checked_title(&self) -> Result<String> {
        let title = self.title.trim();
        if title.chars().count() > LONGEST_TITLE {
            return Err(refuse("title", msg!("contest-title-too-long", most = LONGEST_TITLE)));
        }
        Ok(title.to_owned())
    }

    fn checked_attempts(&self) -> Result<Option<usize>> {
        let typed = self.attempts.trim();
        if is_left_out(typed) {
            return Ok(None);
        }
        match typed.parse() {
            Ok(attempts @ 1..=MOST_ATTEMPTS) => Ok(Some(attempts)),
            _ => Err(refuse("attempts", msg!("contest-bad-attempts", typed = quote(typed), most = MOST_ATTEMPTS))),
        }
    }

    fn checked_awards(&self) -> Result<Vec<Award>> {
        let typed: Vec<_> =
            self.awards.split([',', '，', '、', ';', '；']).filter(|award| !is_left_out(award)).collect();
        if typed.len() > MOST_AWARDS {
            return Err(refuse("awards", msg!("contest-too-many-awards", most = MOST_AWARDS)));
        }
        typed.into_iter().map(|award| award.parse().map_err(|cause| refuse("awards", cause))).collect()
    }

    fn zone(&self) -> Result<Option<TimeZone>> {
        let name = self.timezone.trim();
        if name.is_empty() {
            return Ok(None);
        }
        let unknown = || refuse("timezone", msg!("contest-unknown-zone", typed = quote(name)));
        time::zone(name).map(Some).ok_or_else(unknown)
    }

    fn problem_slugs(&self) -> Result<Vec<String>> {
        let slugs = split_list(&self.problems);
        let distinct: HashSet<_> = slugs.iter().collect();
        if slugs.is_empty() || distinct.len() < slugs.len() {
            return Err(refuse("problems", msg!("contest-problems-once")));
        }
        Ok(slugs)
    }
}

fn duration(key: &'static str, typed: &str) -> Result<i64> {
    parse_duration(typed).map_err(|error| refuse(key, error.message))
}

/// Reads `0.5`, `0,5` or `50%`.
fn share(typed: &str) -> Option<f64> {
    let (number, whole) = typed.strip_suffix('%').map_or((typed, 1.0), |percent| (percent, 100.0));
    let share = number.trim().replace(',', ".").parse::<f64>().ok()? / whole;
    (0.0..=1.0).contains(&share).then_some(share)
}

fn is_left_out(typed: &str) -> bool {
    typed.trim().is_empty() || typed.trim().eq_ignore_ascii_case("none")
}

fn optional_duration(key: &'static str, typed: &str) -> Result<Option<i64>> {
    if is_left_out(typed) {
        return Ok(None);
    }
    duration(key, typed).map(Some)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contest::examples::rules;
    use crate::foundation::language::Language;

    #[test]
    fn an_error_names_its_field_and_is_translated() {
        let good = || ContestFile::of("winter", &rules());
        assert!(good().check().is_ok());
        let homework =
            || ContestFile { kind: "homework".into(), ranking: String::new(), scoreboard: String::new(), ..good() };
        let table = [
            ("slug", ContestFile { slug: "a/b".into(), ..good() }),
            ("title", ContestFile { title: " ".into(), ..good() }),
            ("title", ContestFile { title: "x".repeat(LONGEST_TITLE + 1), ..good() }),
            ("start", ContestFile { start: "noon".into(), ..good() }),
            ("timezone", ContestFile { timezone: "Mars".into(), ..good() }),
            ("duration", ContestFile { duration: "120".into(), ..good() }),
            ("problems", ContestFile { problems: "sum、sum".into(), ..good() }),
            ("feedback", ContestFile { feedback: "some".into(), ..good() }),
            ("timer", ContestFile { timer: "soon".into(), ..good() }),
            ("freeze", ContestFile { freeze: "3h".into(), ..good() }),
            ("attempts", ContestFile { attempts: "0".into(), ..good() }),
            ("attempts", ContestFile { attempts: "2.5".into(), ..good() }),
            ("cooldown", ContestFile { cooldown: "60".into(), ..good() }),
            ("one_verdict", ContestFile { one_verdict: "perhaps".into(), ..good() }),
            ("end", ContestFile { end: "1970-01-02 10:00".into(), ..good() }),
            ("end", ContestFile { end: "1970-01-01 10:00".into(), duration: String::new(), ..good() }),
            ("late", ContestFile { late: "1h".into(), late_credit: "1".into(), ..good() }),
            ("late", ContestFile { late_credit: "0.5".into(), ..homework() }),
            ("late_credit", ContestFile { late: "1h".into(), ..homework() }),
            ("late_credit", ContestFile { late: "1h".into(), late_credit: "50".into(), ..homework() }),
            ("scoreboard", ContestFile { scoreboard: "public".into(), ..homework() }),
        ];
        for (field, file) in table {
            let error = file.check().unwrap_err();
            assert_eq!(error.field.as_deref(), Some(field));
            assert!(error.to_string().contains(field), "{error}");
            let chinese = error.message.say(Language::TraditionalChinese);
            assert!(!chinese.is_ascii() && !chinese.contains(field), "{chinese}");
        }
    }
}
