//! Finds out whose request this is, from its API token or its session cookie.

use axum::extract::Request;
use axum::http::{HeaderMap, header};
use axum::middleware::Next;
use axum::response::{AppendHeaders, IntoResponse, Response};

use crate::app::access::Actor;
use crate::app::accounts::{sessions, users};
use crate::app::site;
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::ids;
use crate::foundation::message::msg;
use crate::store::devices::Device;
use crate::web::forms::{self, RESULT_PARAMETER};
use crate::web::upload::Received;
use crate::web::url::query_value;
use crate::web::viewer::Viewer;
use crate::web::{Server, State, cookies};

/// A session that has ended makes its holder a stranger.
pub async fn authenticate(app: State, mut viewer: Viewer, mut request: Request, next: Next) -> Response {
    if let Err(error) = identify(&app, &mut viewer, bearer_token(request.headers())).await {
        return seen_by(viewer, error);
    }
    if !viewer.changes_things
        && let Some(result_id) = query_value(request.uri(), RESULT_PARAMETER)
    {
        viewer.flash = app.results.flash(&result_id, &viewer, app.now()).unwrap_or_default();
    }
    if !viewer.changes_things && viewer.actor.is_staff_or_teacher() {
        viewer.unseen_jobs = app.results.unseen_jobs(&viewer, app.now());
    }
    request.extensions_mut().insert(viewer.clone());
    let response = next.run(request).await;

    // Once they have seen a stranger's page they may practise as a stranger, which the dead cookie would prevent.
    let forgets_session = has_dead_session(&viewer) && !viewer.changes_things;
    let cookie = forgets_session.then(|| (header::SET_COOKIE, cookies::end_session(&app)));
    let is_new_browser = viewer.is_browser && viewer.device.is_none() && viewer.actor.user().is_some();
    let device = viewer.session.as_deref().filter(|_| is_new_browser).map(sessions::device_secret);
    let device = device.map(|secret| (header::SET_COOKIE, cookies::remember_device(&app, &secret)));
    seen_by(viewer, (AppendHeaders(cookie.into_iter().chain(device)), response))
}

/// For contest uploads. One is timed by its last byte, so receiving it does not wait for the database to say who sent
/// it. Receiving stops as soon as the sender turns out to have no account.
pub async fn authenticate_while_receiving(app: State, mut viewer: Viewer, request: Request, next: Next) -> Response {
    let token = bearer_token(request.headers());
    let checking = async {
        identify(&app, &mut viewer, token).await?;
        check_sender(&viewer)?;
        viewer.actor.account().map(drop)
    };
    match tokio::try_join!(biased; checking, Received::read_ahead(&app, request)) {
        Ok(((), mut request)) => {
            request.extensions_mut().insert(viewer.clone());
            seen_by(viewer, next.run(request).await)
        }
        Err(error) => seen_by(viewer, error),
    }
}

/// Refuses a change that would be filed under nobody, or under another account than its sender thinks.
pub async fn require_same_account(app: State, request: Request, next: Next) -> Result<Response> {
    match check_sender(Viewer::of(request.extensions())?) {
        Ok(()) => Ok(next.run(request).await),
        Err(refusal) => forms::first_answer(&app, request).await.ok_or(refusal),
    }
}

/// Tells the outer middleware who the viewer turned out to be.
fn seen_by(viewer: Viewer, response: impl IntoResponse) -> Response {
    let mut response = response.into_response();
    response.extensions_mut().insert(viewer);
    response
}

/// A bad token is an error, so that a script does not go on as a stranger unnoticed.
async fn identify(app: &Server, viewer: &mut Viewer, token: Option<String>) -> Result<()> {
    site::catch_up(app).await?;
    let address = viewer.address.to_canonical();
    let device = |secret: &str, is_token| Device { digest: ids::digest(secret.as_bytes()), is_token, address };
    if let Some(token) = token {
        let Some(actor) = sessions::identify(app, &token, device(&token, true), true).await? else {
            viewer.wants_json = true;
            return Err(Error::new(Kind::NotLoggedIn, msg!("bad-token")));
        };
        viewer.actor = actor;
    } else if let Some(session) = &viewer.session {
        let browser = device(&viewer.device.clone().unwrap_or_else(|| sessions::device_secret(session)), false);
        viewer.actor = sessions::identify(app, session, browser, !viewer.is_refresh).await?.unwrap_or(Actor::Stranger);
    }
    if !viewer.wants_json {
        viewer.titles = site::titles(app, viewer.language).await?;
    }
    if viewer.actor.is_staff_or_teacher() {
        viewer.erased = users::erased(app).await?;
    }
    Ok(())
}

fn has_dead_session(viewer: &Viewer) -> bool {
    viewer.session.is_some() && viewer.actor.user().is_none()
}

fn check_sender(viewer: &Viewer) -> Result<()> {
    if !viewer.changes_things {
        return Ok(());
    }
    let form_owner = viewer.form_key.as_ref().and_then(|key| key.owner.as_deref());
    match (viewer.actor.user(), form_owner) {
        (None, owner) if owner.is_some() || has_dead_session(viewer) => {
            Err(Error::new(Kind::NotLoggedIn, msg!("session-ended")))
        }
        (Some(user), Some(owner)) if user.id.to_string() != owner => {
            Err(Error::conflict(msg!("other-account", login = user.login)))
        }
        _ => Ok(()),
    }
}

/// All that the `Authorization` header may hold is meant as our token, however malformed, except for the schemes that
/// a proxy in front of us checks.
pub fn bearer_token(headers: &HeaderMap) -> Option<String> {
    let value = String::from_utf8_lossy(headers.get(header::AUTHORIZATION)?.as_bytes());
    let (scheme, credentials) = value.split_once(' ').unwrap_or((&value, ""));
    match scheme.to_ascii_lowercase().as_str() {
        "basic" | "digest" | "negotiate" | "ntlm" => None,
        "bearer" => Some(credentials.trim().to_owned()),
        _ => Some(String::new()),
    }
}
