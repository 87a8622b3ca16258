//! The room: the page from which a contest is run, and the rulings that are made there.

use std::sync::Arc;

use askama::Template;
use axum::extract::{Path, Query};
use axum::response::Response;
use serde::Deserialize;

use super::class::GridQuery;
use crate::app::directing::rulings::{Announcement, Effect, Ruled, Ruling};
use crate::app::directing::sources::{self, ShownProgram};
use crate::app::directing::{apply, jury, repairs, room};
use crate::app::hand_ins::grids::{self, Grid};
use crate::app::hand_ins::lists::{self, Search};
use crate::app::problems::health::{self, Trouble};
use crate::app::problems::life;
use crate::app::rounds::bar;
use crate::app::rounds::devices;
use crate::app::rounds::scoreboard;
use crate::app::rounds::view::{self, ContestView};
use crate::app::standings::Standings;
use crate::contest::file::split_list;
use crate::contest::{OwnClock, Phase};
use crate::foundation::error::{InField, Result};
use crate::foundation::message::{Message, msg};
use crate::foundation::text;
use crate::foundation::time::{duration_text, parse_change};
use crate::store::contests::Entry;
use crate::store::devices::SeenDevice;
use crate::store::lists::Listed;
use crate::store::news::NewsKind;
use crate::store::repairs::Repair;
use crate::store::users::User;
use crate::web::forms::{Done, Form, Outcome, Question};
use crate::web::viewer::Viewer;
use crate::web::{Server, State, reply};

#[derive(Template)]
#[template(path = "staff/room.html")]
struct RoomPage {
    v: Viewer,
    view: ContestView,
    grid: Grid,
    sought: String,
    troubles: Vec<Trouble>,
    warnings: Vec<Message>,
    /// Late uploads, and answers to someone else's input.
    flagged: Vec<Listed>,
    devices: Vec<SeenDevice>,
    /// The true ones, for each row's group and total.
    standings: Arc<Standings>,
}

pub async fn show(app: State, v: Viewer, Path(slug): Path<String>, Query(query): Query<GridQuery>) -> Result<Response> {
    let grid = grids::contest_grid(&app, &v.actor, &slug, &query.find, &query.after).await?;
    let view = bar::view_with_bar(&app, &v.actor, &slug).await?;
    let flagged = lists::flagged(&app, &v.actor, &view).await?;
    // Warnings stay for as long as the director can still act on them.
    let mut warnings = Vec::new();
    if view.phase() == Phase::Waiting || (grid.rows.is_empty() && query.find.is_empty()) {
        let standing = apply::warnings(&app, &v.actor, &view.contest).await?;
        warnings.extend(standing.into_iter().map(Message::from));
        // The result of the contest form, at the top of this page, may have them already.
        warnings.retain(|warning| !v.flash.warnings.contains(warning));
    }
    if v.actor.is_staff() {
        warnings.extend(rejudges_owed(&app, &v, &view).await?);
    }
    let mut troubles = if v.actor.is_staff() { health::troubles(&app, &v.actor).await? } else { Vec::new() };
    troubles.retain(|trouble| view.rules().problems.contains(&trouble.slug));
    let mut devices = devices::doubted(&app, &v.actor, view.contest.id).await?;
    devices.retain(|device| device.refused_at.is_some() && view.bar.refused_devices > 0);
    let standings = scoreboard::standings(&app, &v.actor, &view, true).await?;
    reply::page(&RoomPage { v, view, grid, sought: query.find, troubles, warnings, flagged, devices, standings })
}

async fn rejudges_owed(app: &Server, v: &Viewer, view: &ContestView) -> Result<Vec<Message>> {
    let mut warnings = Vec::new();
    for slug in &view.rules().problems {
        let outdated = life::outdated_uploads(app, &v.actor, slug, Some(view.contest.id)).await?;
        if outdated.to_rejudge > 0 {
            warnings.push(msg!("room-rejudge-owed", slug = slug, count = outdated.to_rejudge));
        }
    }
    Ok(warnings)
}

#[derive(Template)]
#[template(path = "staff/room/entrant.html")]
struct EntrantPage {
    v: Viewer,
    view: ContestView,
    user: User,
    entry: Entry,
    own_clock: OwnClock,
    uploads: Vec<Listed>,
    /// Those about this entrant alone that still stand.
    repairs: Vec<Repair>,
    programs: Vec<ShownProgram>,
}

pub async fn entrant(app: State, v: Viewer, Path((slug, login)): Path<(String, String)>) -> Result<Response> {
    let view = bar::view_with_bar(&app, &v.actor, &slug).await?;
    let (user, entry, own_clock) = room::participant(&app, &v.actor, &view.contest, &login).await?;
    let search = Search { contest: slug, login, ..Search::default() };
    let uploads = lists::search(&app, &v.actor, &search).await?;
    let mut repairs = repairs::history(&app, &v.actor, &view).await?;
    repairs.retain(|repair| repair.user_id == Some(user.id) && repair.undone_at.is_none());
    let programs = sources::of_entrant(&app, &v.actor, &view.contest, user.id).await?;
    reply::page(&EntrantPage { v, view, user, entry, own_clock, uploads, repairs, programs })
}

/// The room's forms, told apart by the button that was pressed.
#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "lowercase")]
enum RoomForm {
    Enroll { logins: String },
    Everyone,
    Team { team: String, logins: String },
    Unenroll { login: String },
    Unofficial { login: String },
    Official { login: String },
    Extend { time: String, login: String, group: Option<String> },
    Strike { login: String },
    Restore { login: String },
    Announce { text: String, waiting: Option<String>, group: Option<String> },
    Correct { text: String, waiting: Option<String>, news: String },
    Withdraw { news: String },
    Release { device: String },
    Unfreeze,
    Close,
}

impl RoomForm {
    fn into_ruling(self) -> Result<Ruling> {
        Ok(match self {
            Self::Enroll { logins } => Ruling::Enroll(split_list(&logins)),
            Self::Everyone => Ruling::EnrollAll,
            Self::Team { team, logins } => Ruling::Team { name: team, logins: split_list(&logins) },
            Self::Unenroll { login } => Ruling::Unenroll(vec![login]),
            Self::Unofficial { login } => Ruling::SetUnofficial { login, is_unofficial: true },
            Self::Official { login } => Ruling::SetUnofficial { login, is_unofficial: false },
            Self::Extend { time, group: Some(group), .. } if !group.is_empty() => {
                Ruling::ExtendGroup { milliseconds: parse_change(&time).in_field("time")?, group }
            }
            Self::Extend { time, login, .. } => Ruling::Extend {
                milliseconds: parse_change(&time).in_field("time")?,
                login: Some(login).filter(|login| !login.trim().is_empty()),
            },
            Self::Strike { login } => Ruling::Strike { login, is_struck: true },
            Self::Restore { login } => Ruling::Strike { login, is_struck: false },
            Self::Announce { text, waiting, group } => {
                let group = group.filter(|name| !name.is_empty());
                Ruling::Announce(Announcement { text, group, replaces: None, is_for_waiting: waiting.is_some() })
            }
            Self::Correct { text, waiting, news } => Ruling::Announce(Announcement {
                text,
                group: None,
                replaces: Some(news.parse()?),
                is_for_waiting: waiting.is_some(),
            }),
            Self::Withdraw { news } => Ruling::Withdraw(news.parse()?),
            Self::Release { device } => Ruling::Release(device.parse()?),
            Self::Unfreeze => Ruling::Unfreeze,
            Self::Close => Ruling::Close,
        })
    }
}

pub async fn rule(app: State, v: Viewer, Path(slug): Path<String>, form: Form) -> Outcome {
    let ruling = form.parse::<RoomForm>()?.into_ruling()?;
    room::require_right(&app, &v.actor, &slug, &ruling).await?;
    if let Some(question) = question_before(&app, &v, &slug, &ruling).await? {
        form.confirm(question)?;
    }
    let ruled = room::rule(&app, &v.actor, &slug, ruling).await?;
    // A form on an entrant's own page leads back there, unless they are no entrant any more.
    let is_gone = matches!(ruled.effect, Effect::Unenrolled { .. });
    let page = if is_gone { format!("/staff/contests/{slug}") } else { v.path().to_owned() };
    let mut done = Done::at(page).saying(describe(&ruled));
    if let Effect::Extended { windows: Some(windows), .. } = &ruled.effect {
        done = done.saying(windows.message());
    }
    Ok(done.with_warnings(ruled.warning))
}

/// What takes something away is asked about first, and so is what may show players too much.
async fn question_before(app: &Server, v: &Viewer, slug: &str, ruling: &Ruling) -> Result<Option<Question>> {
    match ruling {
        Ruling::Strike { login, is_struck: true } => {
            let user = room::entrant_account(app, &v.actor, slug, login).await?;
            let text = msg!("room-strike-question", login = user.login, slug = slug);
            Ok(Some(Question::new(text, msg!("room-strike")).detail(msg!("room-strike-detail"))))
        }
        Ruling::Unenroll(logins) => {
            let text = msg!("room-unenroll-question", login = text::list(logins), slug = slug);
            Ok(Some(Question::new(text, msg!("room-unenroll")).detail(msg!("room-unenroll-about"))))
        }
        Ruling::Withdraw(id) => {
            let view = bar::view_with_news(app, &v.actor, slug).await?;
            let question = Question::new(msg!("room-withdraw-question"), msg!("room-withdraw"));
            let announcement = view.bar.news.into_iter().find(|item| item.id == *id);
            Ok(announcement.map(|item| question.detail(item.notice.message)))
        }
        Ruling::Extend { milliseconds: milliseconds @ 1.., .. }
        | Ruling::ExtendGroup { milliseconds: milliseconds @ 1.., .. } => {
            let view = view::open(app, &v.actor, slug).await?;
            let round = &view.contest.round;
            let question = Question::new(msg!("room-reopen-question", title = round.rules.title), msg!("room-extend"));
            let detail = msg!("room-reopen-detail", closed = round.closes_at());
            if round.is_over(view.now) || !matches!(ruling, Ruling::Extend { login: None, .. }) {
                return Ok(round.is_over(view.now).then(|| question.detail(detail)));
            }
            let windows = room::windows_reached(app, &v.actor, slug, *milliseconds).await?;
            let question = Question::new(msg!("room-windows-question"), msg!("room-extend"));
            Ok(windows.filter(|windows| !windows.reopened.is_empty()).map(|windows| question.detail(windows.message())))
        }
        Ruling::Unfreeze => {
            let view = view::open(app, &v.actor, slug).await?;
            if !view.is_frozen() || view.contest.round.is_over(view.now) {
                return Ok(None);
            }
            let text = msg!("room-unfreeze-question", slug = slug);
            Ok(Some(Question::new(text, msg!("room-unfreeze")).detail(msg!("room-unfreeze-detail"))))
        }
        _ => Ok(None),
    }
}

fn describe(ruled: &Ruled) -> Message {
    match &ruled.effect {
        Effect::Enrolled { count, .. } => msg!("room-enrolled", count = count),
        Effect::Extended { milliseconds, contestant, .. } => {
            let change = if *milliseconds > 0 { msg!("room-extended") } else { msg!("room-shortened") };
            let whom = match contestant {
                Some(user) => user.login.as_str().into(),
                None if ruled.round.rules.window_ms.is_some() => msg!("room-everyone-playing"),
                None => msg!("room-everyone"),
            };
            change.with("time", duration_text(milliseconds.abs())).with("end", ruled.end()).with_message("whom", whom)
        }
        Effect::ExtendedGroup { .. } | Effect::Teamed { .. } => {
            msg!("group-done").with_message("done", ruled.summary())
        }
        Effect::Unenrolled { count, .. } => msg!("room-unenrolled", count = count),
        Effect::MadeUnofficial(user) => msg!("room-made-unofficial", login = user.login),
        Effect::MadeOfficial(user) => msg!("room-made-official", login = user.login),
        Effect::Struck(user) => msg!("room-struck", login = user.login),
        Effect::Restored(user) => msg!("room-restored", login = user.login),
        Effect::Released(user) => msg!("room-released", who = user.mention()),
        Effect::Announced => msg!("room-announced"),
        Effect::Corrected(_) => msg!("room-corrected"),
        Effect::Withdrawn(_) => msg!("room-withdrawn"),
        Effect::Closed => msg!("room-closed"),
        Effect::Unfrozen => msg!("room-unfrozen"),
        Effect::NotFrozen => msg!("room-not-frozen"),
    }
}

#[derive(Deserialize)]
struct StrikeForm {
    struck: bool,
}

pub async fn strike_submission(app: State, v: Viewer, Path(id): Path<String>, form: Form) -> Outcome {
    let StrikeForm { struck } = form.parse()?;
    if struck {
        let target = jury::submission_to_strike(&app, &v.actor, &id).await?;
        let text = msg!("room-strike-submission-question", login = target.login, test = target.test);
        let question = Question::new(text, msg!("room-strike-submission"));
        form.confirm(question.detail(msg!("room-strike-submission-detail")))?;
    }
    jury::strike_submission(&app, &v.actor, &id, struck).await?;
    let message = if struck { msg!("room-submission-struck") } else { msg!("room-submission-restored") };
    Ok(Done::at(format!("/submissions/{id}")).saying(message))
}

pub async fn admit(app: State, v: Viewer, Path(id): Path<String>, _: Form) -> Outcome {
    jury::admit(&app, &v.actor, &id).await?;
    Ok(Done::at(format!("/submissions/{id}")).saying(msg!("room-admitted")))
}
