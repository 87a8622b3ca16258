//! Finds out who asks, from where and in which language.

use std::net::SocketAddr;

use axum::extract::Request;
use axum::http::{HeaderName, header};
use axum_extra::extract::cookie::CookieJar;

use super::App;
use super::visit::{Visit, header_text, local_path};
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::judge::Actor;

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
pub fn describe(app: &App, peer: SocketAddr, request: &Request) -> (Visit, Option<Language>) {
    let (headers, uri) = (request.headers(), request.uri());
    let cookies = CookieJar::from_headers(headers);
    let chosen = form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes()).find(|(name, _)| name == "lang");
    let chosen = chosen.and_then(|(_, tag)| Language::from_tag(&tag));
    let language = chosen
        .or_else(|| Language::from_tag(cookies.get(LANGUAGE_COOKIE)?.value()))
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
    let visit = Visit {
        actor: Actor::Stranger,
        session: cookies.get(SESSION_COOKIE).map(|cookie| cookie.value().to_owned()),
        language: language.unwrap_or_default(),
        address: app.options.behind_https.then(forwarded).flatten().unwrap_or(peer.ip()),
        place: if query.is_empty() { path.to_owned() } else { format!("{path}?{}", query.join("&")) },
        origin,
        wants_json: uri.path().starts_with("/api/"),
        is_browser: header_text(headers, header::ACCEPT).is_some_and(|types| types.contains("text/html")),
    };
    (visit, chosen)
}

/// An ended session is a stranger, but a bad token is an error: a script must not go on unnoticed.
pub async fn identify(app: &App, visit: &mut Visit, authorization: Option<String>) -> Result<()> {
    app.judge.catch_up().await?;
    let credentials = authorization.as_deref().and_then(|value| value.split_once(' '));
    if let Some((_, token)) = credentials.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")) {
        let user = app.judge.identify(token.trim()).await?;
        visit.wants_json |= user.is_none();
        visit.actor = Actor::Account(user.ok_or_else(|| Error::new(Kind::NotLoggedIn, msg!("bad-token")))?);
    } else if let Some(session) = &visit.session {
        visit.actor = app.judge.identify(session).await?.map_or(Actor::Stranger, Actor::Account);
    }
    Ok(())
}
