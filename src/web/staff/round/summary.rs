//! Says in a few sentences what saving the round's form would do. The form's script asks after each change.

use askama::Template;
use axum::extract::Query;
use axum::response::Response;

use super::{Origin, file_from};
use crate::app::directing::apply::{self, Applied, Change};
use crate::app::problems::visibility;
use crate::contest::{BoardReaders, Feedback, Rules};
use crate::foundation::error::Error;
use crate::foundation::message::{Message, msg};
use crate::foundation::text;
use crate::foundation::time::Moment;
use crate::web::forms::{Form, Stop};
use crate::web::viewer::Viewer;
use crate::web::{State, reply};

#[derive(Template)]
#[template(path = "staff/round/summary.html")]
struct SummaryPage {
    v: Viewer,
    sentences: Vec<Message>,
    warnings: Vec<Message>,
    refusal: Option<Error>,
}

pub async fn show(app: State, v: Viewer, Query(origin): Query<Origin>, form: Form) -> Result<Response, Stop> {
    let file = file_from(&app, &v, &form, origin.edit.as_deref()).await?;
    let mut page = SummaryPage { v, sentences: Vec::new(), warnings: Vec::new(), refusal: None };
    match apply::preview(&app, &page.v.actor, &file).await {
        Ok(applied) => {
            page.sentences = sentences(&page.v, &applied, app.now());
            page.sentences.extend(about_known_problems(&app, &page.v, &applied.round.rules).await?);
            page.warnings = applied.warnings.into_iter().map(Message::from).collect();
        }
        Err(error) if error.is_fault() => return Err(error.into()),
        Err(refusal) => page.refusal = Some(refusal),
    }
    Ok(reply::page(&page)?)
}

async fn about_known_problems(app: &State, v: &Viewer, rules: &Rules) -> Result<Vec<Message>, Error> {
    let mut public = Vec::new();
    let mut played = Vec::new();
    for slug in rules.problems.iter().filter(|_| !rules.is_homework() && app.now() < rules.start) {
        if visibility::is_public(app, slug).await? {
            public.push(v.titles.of_problem(slug));
        } else if visibility::has_been_set(app, slug).await? {
            played.push(v.titles.of_problem(slug));
        }
    }
    let mut sentences = Vec::new();
    sentences.extend((!public.is_empty()).then(|| msg!("summary-public-problems", problems = text::list(public))));
    sentences.extend((!played.is_empty()).then(|| msg!("summary-played-problems", problems = text::list(played))));
    Ok(sentences)
}

/// For the template: what the form calls the field of a refusal.
fn label_of(refusal: &Error) -> Message {
    msg!("round-field", key = refusal.field.as_deref().unwrap_or_default())
}

fn sentences(v: &Viewer, Applied { round, groups, change, .. }: &Applied, now: Moment) -> Vec<Message> {
    let rules = &round.rules;
    let problems = text::list(rules.problems.iter().map(|slug| v.titles.of_problem(slug)));
    let mut sentences = vec![match groups.is_empty() {
        true => msg!("summary-for-enrolled", problems = problems),
        false => {
            msg!("summary-for-groups", problems = problems, groups = text::list(groups.iter().map(|one| &one.name)))
        }
    }];
    let starts_at_once = rules.start <= now && matches!(change, Change::Created);
    sentences.push(if starts_at_once {
        msg!("summary-starts-now")
    } else {
        msg!("summary-starts", start = rules.start)
    });
    sentences.push(match rules.is_homework() {
        true => msg!("summary-due", end = round.ends_at()),
        false => msg!("summary-ends", length = v.duration(round.ends_at().0 - rules.start.0), end = round.ends_at()),
    });
    sentences.extend(
        rules.late.map(|late| msg!("summary-late", length = v.duration(late.length_ms), percent = late.percent())),
    );
    sentences.extend(rules.window_ms.map(|length| msg!("summary-window", length = v.duration(length))));
    if let Some(last) = rules.opens.values().max() {
        sentences.push(msg!("summary-opens", count = rules.opens.len(), last = last));
    }
    sentences.extend(rules.has_teams.then(|| msg!("summary-teams")));
    sentences.extend(about_play(v, rules));
    sentences.extend((!rules.is_homework()).then(|| match rules.scoreboard {
        BoardReaders::Hidden => msg!("summary-board-hidden"),
        BoardReaders::Public if !rules.is_private => msg!("summary-board-public"),
        _ => msg!("summary-board-entrants"),
    }));
    sentences.push(if rules.is_private { msg!("summary-private") } else { msg!("summary-public") });
    sentences
}

fn about_play(v: &Viewer, rules: &Rules) -> Vec<Message> {
    let mut sentences = vec![
        match (rules.has_personal_inputs, rules.keeps_inputs) {
            (true, true) => msg!("summary-kept"),
            (true, false) => msg!("summary-personal"),
            (false, _) => msg!("summary-shared"),
        },
        match rules.feedback {
            Feedback::Full => msg!("summary-feedback-full"),
            Feedback::Cases => msg!("summary-feedback-cases"),
            Feedback::Verdict => msg!("summary-feedback-verdict"),
            Feedback::None => msg!("summary-feedback-none"),
        },
    ];
    sentences.extend(rules.attempts.map(|most| msg!("summary-tries", most = most)));
    sentences.extend(rules.timer_ms.map(|length| msg!("summary-timer", length = v.duration(length))));
    sentences.extend(rules.requires_source.then(|| msg!("summary-source")));
    sentences.extend(rules.has_one_device.then(|| msg!("summary-one-device")));
    let networks = text::list(rules.networks.iter().map(ToString::to_string));
    sentences.extend((!networks.is_empty()).then(|| msg!("summary-networks", networks = networks)));
    sentences
}
