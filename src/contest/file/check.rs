//! From what was typed to a round's rules.

use std::collections::BTreeMap;
use std::collections::HashSet;
use std::net::IpAddr;

use ipnet::IpNet;
use jiff::tz::TimeZone;

use super::opens;
use super::words::{FEEDBACK, INPUTS, KIND, PUBLIC_NAMES, RANKING, SCOREBOARD, SOURCE, SWITCH, choice};
use super::{ContestFile, refuse, split_list};
use crate::contest::{BoardReaders, Feedback, Kind, LateWork, Rules, local_time};
use crate::foundation::error::{Error, Refusals, Result};
use crate::foundation::message::msg;
use crate::foundation::names;
use crate::foundation::text::quote;
use crate::foundation::time::{self, LONGEST_DURATION, Moment, parse_duration};
use crate::scoring::awards::Award;
use crate::scoring::ranking::Ranking;

const LONGEST_TITLE: usize = 200;
const LONGEST_DESCRIPTION: usize = 20_000;
const MOST_NETWORKS: usize = 1000;
const MOST_AWARDS: usize = 20;
const MOST_ATTEMPTS: usize = 10_000;

impl ContestFile {
    /// Returns the slug and the rules. Each refusal names its key as its field. A stand-in takes the place of a value that
    /// is refused, so that the others can still be checked.
    pub fn check(&self, refusals: &mut Refusals) -> (String, Rules) {
        let slug = refusals.keep(self.checked_slug()).unwrap_or_default();
        let title = refusals.keep(self.checked_title()).unwrap_or_default();
        let problems = refusals.keep(self.problem_slugs()).unwrap_or_default();
        let zone = refusals.keep(self.zone()).unwrap_or(Some(TimeZone::UTC));
        let start = refusals.keep(moment("start", &self.start, zone.as_ref()));
        let kind = choice("kind", &self.kind, KIND, refusals);
        let (has_personal_inputs, keeps_inputs) = choice("inputs", &self.inputs, INPUTS, refusals);
        let mut rules = Rules {
            title,
            start: start.unwrap_or_default(),
            timezone: zone.as_ref().and_then(TimeZone::iana_name).map(str::to_owned),
            duration_ms: refusals.keep(self.checked_duration(start, zone.as_ref())).unwrap_or(LONGEST_DURATION),
            problems,
            ranking: choice("ranking", &self.ranking, RANKING, refusals),
            has_personal_inputs,
            keeps_inputs,
            opens: BTreeMap::new(),
            feedback: choice("feedback", &self.feedback, FEEDBACK, refusals),
            requires_source: choice("source", &self.source, SOURCE, refusals),
            timer_ms: optional_duration("timer", &self.timer, refusals),
            freeze_ms: optional_duration("freeze", &self.freeze, refusals),
            scoreboard: choice("scoreboard", &self.scoreboard, SCOREBOARD, refusals),
            attempts: refusals.keep(self.checked_attempts()).unwrap_or(Some(1)),
            cooldown_ms: optional_duration("cooldown", &self.cooldown, refusals),
            has_one_verdict: choice("one_verdict", &self.one_verdict, SWITCH, refusals),
            kind,
            is_private: choice("private", &self.private, SWITCH, refusals),
            late: self.checked_late_work(kind, refusals),
            awards: refusals.keep(self.checked_awards()).unwrap_or_default(),
            public_names: choice("public_names", &self.public_names, PUBLIC_NAMES, refusals),
            window_ms: optional_duration("window", &self.window, refusals),
            has_one_device: choice("one_device", &self.one_device, SWITCH, refusals),
            networks: refusals.keep(self.checked_networks()).unwrap_or_default(),
            has_teams: choice("teams", &self.teams, SWITCH, refusals),
        };
        if start.is_some() {
            rules.opens = refusals.keep(opens::read(self, &rules, zone.as_ref())).unwrap_or_default();
        }
        if keeps_inputs && rules.timer_ms.is_some() {
            refusals.add(refuse("timer", msg!("kept-has-no-timer")));
        }
        if kind == Kind::Homework {
            self.make_homework(&mut rules, refusals);
        }
        if self.description.chars().count() > LONGEST_DESCRIPTION {
            refusals.add(refuse("description", msg!("contest-title-too-long", most = LONGEST_DESCRIPTION)));
        }
        if rules.window_ms.is_some_and(|window| window > rules.duration_ms) {
            refusals.add(refuse("window", msg!("contest-window-too-long")));
        }
        if rules.freeze_ms.is_some_and(|freeze| freeze > rules.window_ms.unwrap_or(rules.duration_ms)) {
            refusals.add(refuse("freeze", msg!("contest-freeze-too-long")));
        }
        (slug, rules)
    }

    /// Homework has other defaults, and nothing that belongs to a race.
    fn make_homework(&self, rules: &mut Rules, refusals: &mut Refusals) {
        let of_a_race = [
            ("ranking", rules.ranking == Ranking::Icpc),
            ("freeze", rules.freeze_ms.is_some()),
            ("awards", !rules.awards.is_empty()),
            ("window", rules.window_ms.is_some()),
            ("scoreboard", !self.scoreboard.trim().is_empty() && !rules.hides_scoreboard()),
        ];
        for (key, _) in of_a_race.into_iter().filter(|(_, is_set)| *is_set) {
            refusals.add(refuse(key, msg!("homework-is-no-race")));
        }
        if self.feedback.trim().is_empty() {
            rules.feedback = Feedback::Full;
        }
        rules.scoreboard = BoardReaders::Hidden;
        rules.is_private = true;
    }

    fn checked_duration(&self, start: Option<Moment>, zone: Option<&TimeZone>) -> Result<i64> {
        if self.end.trim().is_empty() {
            let key = if self.is_homework() && self.duration.trim().is_empty() { "end" } else { "duration" };
            return duration(key, required(key, &self.duration)?);
        }
        if !self.duration.trim().is_empty() {
            return Err(refuse("end", msg!("contest-end-and-duration")));
        }
        let end = moment("end", &self.end, zone)?;
        match start.map_or(LONGEST_DURATION, |start| end.0 - start.0) {
            length @ 1..=LONGEST_DURATION => Ok(length),
            _ => Err(refuse("end", msg!("contest-bad-end"))),
        }
    }

    fn checked_late_work(&self, kind: Kind, refusals: &mut Refusals) -> Option<LateWork> {
        let typed = names::plain_login(&self.late_credit);
        if is_left_out(&self.late) && is_left_out(&typed) {
            return None;
        }
        if is_left_out(&self.late) {
            refusals.add(refuse("late", msg!("homework-late-missing")));
        } else if kind != Kind::Homework {
            refusals.add(refuse("late", msg!("homework-late-only")));
        }
        let length_ms = optional_duration("late", &self.late, refusals);
        let credit = refusals.keep(share(&typed).ok_or_else(|| refuse("late_credit", msg!("homework-bad-credit"))));
        Some(LateWork { length_ms: length_ms?, credit: credit? })
    }

    fn checked_slug(&self) -> Result<String> {
        let slug = required("slug", &self.slug)?;
        if !names::is_slug(slug) {
            let message = msg!("contest-bad-slug", typed = quote(slug), most = names::LONGEST_SLUG);
            return Err(Error::invalid(message).in_field("slug"));
        }
        Ok(slug.to_owned())
    }

    fn checked_title(&self) -> Result<String> {
        let title = required("title", &self.title)?;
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

    /// A bare address is a network of one.
    fn checked_networks(&self) -> Result<Vec<IpNet>> {
        let typed = split_list(&names::plain_login(&self.networks).replace(';', ","));
        if typed.len() > MOST_NETWORKS {
            return Err(refuse("networks", msg!("round-too-many-networks", most = MOST_NETWORKS)));
        }
        let read = |typed: &String| {
            let network = typed.parse::<IpNet>().or_else(|_| typed.parse::<IpAddr>().map(IpNet::from));
            network.map_err(|_| refuse("networks", msg!("round-bad-network", typed = quote(typed))))
        };
        typed.iter().filter(|typed| !is_left_out(typed)).map(read).collect()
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
        if slugs.is_empty() {
            return Err(refuse("problems", msg!("round-needs-problem")));
        }
        if distinct.len() < slugs.len() {
            return Err(refuse("problems", msg!("contest-problems-once")));
        }
        Ok(slugs)
    }
}

fn required<'a>(key: &'static str, typed: &'a str) -> Result<&'a str> {
    Some(typed.trim()).filter(|typed| !typed.is_empty()).ok_or_else(|| refuse(key, msg!("round-key-missing")))
}

fn moment(key: &'static str, typed: &str, zone: Option<&TimeZone>) -> Result<Moment> {
    local_time::parse(required(key, typed)?, zone).map_err(|cause| refuse(key, cause))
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

fn optional_duration(key: &'static str, typed: &str, refusals: &mut Refusals) -> Option<i64> {
    if is_left_out(typed) { None } else { refusals.keep(duration(key, typed)) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contest::examples::rules;
    use crate::contest::file::with_key;
    use crate::foundation::language::Language;

    fn checked(file: &ContestFile) -> Result<()> {
        let mut refusals = Refusals::default();
        file.check(&mut refusals);
        refusals.finish()
    }

    #[test]
    fn all_refusals_come_at_once_and_none_follows_from_another() {
        let file = ContestFile {
            title: String::new(),
            timezone: "Mars".into(),
            duration: "long".into(),
            freeze: "30m".into(),
            attempts: "some".into(),
            ..ContestFile::of("winter", &rules())
        };
        let error = checked(&file).unwrap_err();
        let fields: Vec<_> = error.each().filter_map(|one| one.field.as_deref()).collect();
        assert_eq!(fields, ["title", "timezone", "duration", "attempts"]);
    }

    #[test]
    fn an_error_names_its_field_and_is_translated() {
        let good = || ContestFile::of("winter", &rules());
        assert!(checked(&good()).is_ok());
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
            ("networks", ContestFile { networks: "192.168.1.*".into(), ..good() }),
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
            let error = with_key(checked(&file).unwrap_err());
            assert_eq!(error.field.as_deref(), Some(field));
            assert!(error.to_string().contains(field), "{error}");
            let chinese = error.message.say(Language::TraditionalChinese);
            assert!(!chinese.is_ascii() && !chinese.contains(field), "{chinese}");
        }
    }
}
