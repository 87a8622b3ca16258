//! Finds out who asks, from where and in which language.

use std::net::SocketAddr;

use axum::extract::Request;
use axum::http::{HeaderMap, HeaderName, header};
use axum_extra::extract::cookie::Cookie;

use crate::app::actor::Actor;
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::web::App;
use crate::web::viewer::{Viewer, header_text, local_path};

pub const SESSION_COOKIE: &str = "outjudge_session";
pub const LANGUAGE_COOKIE: &str = "lang";

impl App {
    /// `Secure` only behind HTTPS: a browser would drop such a cookie on a classroom's plain HTTP.
    pub fn cookie(&self, name: &str, value: &str, seconds: i64) -> (HeaderName, String) {
        let secure = if self.options.behind_https { "; Secure" } else { "" };
        (header::SET_COOKIE, format!("{name}={value}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}"))
    }
}

/// The visit of a stranger, and the language that this very request chooses.
pub fn describe(app: &App, peer: SocketAddr, request: &Request) -> (Viewer, Option<Language>) {
    let (headers, uri) = (request.headers(), request.uri());
    let chosen = query_value(request, "lang").and_then(|tag| Language::from_tag(&tag));
    let language = chosen
        .or_else(|| Language::from_tag(&cookie_value(headers, LANGUAGE_COOKIE)?))
        .or_else(|| Language::negotiate(header_text(headers, header::ACCEPT_LANGUAGE)?));

    let is_plain = |host: &&str| host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".:-_[]".contains(&byte));
    let scheme = if app.options.behind_https { "https" } else { "http" };
    let origin = format!("{scheme}://{}", header_text(headers, header::HOST).filter(is_plain).unwrap_or("localhost"));
    let place = match request.method().is_safe() {
        true => uri.path_and_query().map(|place| place.as_str()),
        false => header_text(headers, header::REFERER).and_then(|page| page.strip_prefix(&origin)),
    };
    let place = local_path(place.unwrap_or_default());
    let (path, query) = place.split_once('?').unwrap_or((place, ""));
    let query: Vec<_> = query.split('&').filter(|pair| !pair.is_empty() && !pair.starts_with("lang=")).collect();
    // Only the last entry is the proxy's own word.
    let forwarded = || {
        headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?.rsplit(',').next()?.trim().parse().ok()
    };
    let viewer = Viewer {
        actor: Actor::Stranger,
        session: cookie_value(headers, SESSION_COOKIE).filter(|secret| !secret.is_empty()),
        language: language.unwrap_or_default(),
        address: app.options.behind_https.then(forwarded).flatten().unwrap_or(peer.ip()),
        url: if query.is_empty() { path.to_owned() } else { format!("{path}?{}", query.join("&")) },
        origin,
        has_dead_session: false,
        changes_things: !request.method().is_safe(),
        wants_json: uri.path().starts_with("/api/"),
        is_browser: header_text(headers, header::ACCEPT).is_some_and(|types| types.contains("text/html")),
    };
    (viewer, chosen)
}

/// Other sites on the same host share the header, and their cookies need not be ASCII.
fn cookie_value(headers: &HeaderMap, name: &str) -> Option<String> {
    let lines = headers.get_all(header::COOKIE).iter().map(|line| String::from_utf8_lossy(line.as_bytes()));
    let ours = lines.flat_map(Cookie::split_parse).flatten().find(|cookie| cookie.name() == name)?;
    Some(ours.value().to_owned())
}

fn query_value(request: &Request, name: &str) -> Option<String> {
    let mut pairs = form_urlencoded::parse(request.uri().query()?.as_bytes());
    pairs.find(|(key, _)| key == name).map(|(_, value)| value.into_owned())
}

/// Whose request this says it is, apart from the session cookie.
pub struct Claim {
    token: Option<String>,
    /// The account that a form was shown to. The cookie may have expired, or become someone else's, since.
    form_owner: Option<String>,
    /// Logging in and out must work whatever has become of the old session.
    replaces_session: bool,
}

impl Claim {
    pub fn of(request: &Request) -> Self {
        Self {
            token: token(request.headers()),
            form_owner: query_value(request, "as"),
            replaces_session: ["/login", "/logout", "/register"].contains(&request.uri().path()),
        }
    }
}

/// All that the `Authorization` header may hold is meant as our token, however malformed, except
/// for the schemes that a proxy in front of us checks.
fn token(headers: &HeaderMap) -> Option<String> {
    let value = String::from_utf8_lossy(headers.get(header::AUTHORIZATION)?.as_bytes()).into_owned();
    let (scheme, credentials) = value.split_once(' ').unwrap_or((&value, ""));
    match scheme.to_ascii_lowercase().as_str() {
        "basic" | "digest" | "negotiate" | "ntlm" => None,
        "bearer" => Some(credentials.trim().to_owned()),
        _ => Some(String::new()),
    }
}

/// Credentials that were sent and are dead are an error wherever something would be stored, since
/// it would be filed under nobody. A page is shown to an ended session as to a stranger.
pub async fn identify(app: &App, viewer: &mut Viewer, claim: Claim) -> Result<()> {
    app.services.catch_up().await?;
    if let Some(token) = &claim.token {
        let user = app.services.sessions.identify(token).await?;
        viewer.wants_json |= user.is_none();
        viewer.actor = Actor::Account(user.ok_or_else(|| Error::new(Kind::NotLoggedIn, msg!("bad-token")))?);
        return Ok(());
    }
    if let Some(session) = &viewer.session {
        viewer.actor = app.services.sessions.identify(session).await?.map_or(Actor::Stranger, Actor::Account);
        viewer.has_dead_session = viewer.actor.user().is_none();
    }
    if !viewer.changes_things || claim.replaces_session {
        return Ok(());
    }
    match (viewer.actor.user(), claim.form_owner) {
        (None, owner) if viewer.has_dead_session || owner.is_some() => {
            Err(Error::new(Kind::NotLoggedIn, msg!("session-ended")))
        }
        (Some(user), Some(owner)) if user.id.to_string() != owner => {
            Err(Error::conflict(msg!("other-account", login = user.login)))
        }
        _ => Ok(()),
    }
}
