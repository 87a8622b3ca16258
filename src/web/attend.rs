//! Runs around every handler: finds out who asks and in which language, then logs and adds headers.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Instant;

use axum::extract::{ConnectInfo, MatchedPath, Request};
use axum::http::{HeaderName, HeaderValue, header};
use axum::middleware::Next;
use axum::response::{AppendHeaders, IntoResponse, Response};
use axum_extra::extract::cookie::CookieJar;
use tracing::Instrument;

use super::upload::Received;
use super::visit::{Visit, header_text, local_path};
use super::{App, State, failure};
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::ids;
use crate::foundation::language::Language;
use crate::foundation::message::msg;
use crate::judge::Actor;
use crate::store::users::Role;

pub const SESSION_COOKIE: &str = "outjudge_session";
const LANGUAGE_COOKIE: &str = "lang";
const YEAR_SECONDS: i64 = 365 * 24 * 3600;

/// Where a handler has not set its own.
const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; \
         form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

impl App {
    /// `Secure` only behind HTTPS: a browser would drop such a cookie on a classroom's plain HTTP.
    pub fn cookie(&self, name: &str, value: &str, seconds: i64) -> (HeaderName, String) {
        let secure = if self.options.behind_https { "; Secure" } else { "" };
        (header::SET_COOKIE, format!("{name}={value}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}"))
    }
}

pub async fn attend(app: State, ConnectInfo(peer): ConnectInfo<SocketAddr>, request: Request, next: Next) -> Response {
    let (started, request_id) = (Instant::now(), hex::encode(ids::random_bytes::<6>()));
    let (mut visit, chosen_language) = describe(&app, peer, &request);

    // The route's pattern, not its path: the id of a submission is a secret.
    let route = route_of(&request);
    let span = tracing::info_span!("request", id = request_id, method = %request.method(), route);
    let answer = async {
        let response = handle(&app, &mut visit, request, next).await.into_response();
        let response = failure::explain(&visit, response).await;
        tracing::info!(status = response.status().as_u16(), ms = started.elapsed().as_millis() as u64, "answered");
        response
    };
    let mut response = answer.instrument(span).await;
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    let remembered = chosen_language.map(|language| app.cookie(LANGUAGE_COOKIE, language.tag(), YEAR_SECONDS));
    (AppendHeaders(remembered.into_iter().chain([(HeaderName::from_static("x-request-id"), request_id)])), response)
        .into_response()
}

fn route_of(request: &Request) -> &str {
    request.extensions().get::<MatchedPath>().map_or("unknown", MatchedPath::as_str)
}

async fn handle(app: &App, visit: &mut Visit, mut request: Request, next: Next) -> Result<Response> {
    let authorization = header_text(request.headers(), header::AUTHORIZATION).map(str::to_owned);
    let (route, changes_things) = (route_of(&request), !request.method().is_safe());
    let is_for_staff = route.starts_with("/staff");
    let is_contest_upload = changes_things
        && route.ends_with("/submissions")
        && (route.contains("/attempts/") || route.contains("/contests/"));
    // Timed by its last byte, so it is received before anything that could make it wait.
    if is_contest_upload && (authorization.is_some() || visit.session.is_some()) {
        request = Received::read_ahead(app, request).await?;
    }
    app.judge.catch_up().await?;
    identify(app, visit, authorization, is_for_staff).await?;
    request.extensions_mut().insert(visit.clone());
    if !changes_things {
        return Ok(next.run(request).await);
    }
    // What has arrived whole is finished, even if its sender gives up waiting.
    let in_hand = Arc::clone(&app.in_hand).read_owned().await;
    tokio::spawn(async move { (next.run(request).await, in_hand).0 }.in_current_span()).await.map_err(Error::internal)
}

/// The visit of a stranger, and the language that this very request chooses.
fn describe(app: &App, peer: SocketAddr, request: &Request) -> (Visit, Option<Language>) {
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
async fn identify(app: &App, visit: &mut Visit, authorization: Option<String>, is_for_staff: bool) -> Result<()> {
    let credentials = authorization.as_deref().and_then(|value| value.split_once(' '));
    if let Some((_, token)) = credentials.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")) {
        let user = app.judge.identify(token.trim()).await?;
        visit.wants_json |= user.is_none();
        visit.actor = Actor::Account(user.ok_or_else(|| Error::new(Kind::NotLoggedIn, msg!("bad-token")))?);
    } else if let Some(session) = &visit.session {
        visit.actor = app.judge.identify(session).await?.map_or(Actor::Stranger, Actor::Account);
    }
    // Each use case checks for itself too. This refuses before a body is read.
    if is_for_staff { visit.actor.require(Role::Setter) } else { Ok(()) }
}
