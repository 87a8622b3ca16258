//! The outermost middleware. It describes the viewer, logs the request, explains a failure and adds the usual headers.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Instant;

use axum::extract::{ConnectInfo, MatchedPath, Request};
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{AppendHeaders, IntoResponse, Response};
use tracing::Instrument;

use crate::app::access::Actor;
use crate::foundation::error::Error;
use crate::foundation::ids;
use crate::foundation::language::Language;
use crate::web::forms::{Flash, FormKey};
use crate::web::url::{local_path, query_value, without_parameter};
use crate::web::viewer::{Viewer, header_text};
use crate::web::{Server, State, cookies, failure};

const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

/// `live.js` sends it.
const REFRESH: HeaderName = HeaderName::from_static("x-refresh");
/// Each is added unless the handler has set its own. Formulas and tables are aligned by `style` attributes.
const DEFAULT_HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; style-src 'self'; style-src-attr 'unsafe-inline'; script-src 'self'; \
         img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

pub async fn wrap(app: State, ConnectInfo(peer): ConnectInfo<SocketAddr>, request: Request, next: Next) -> Response {
    let request_id = hex::encode(ids::random_bytes::<6>());
    // The log gets the route's pattern and not its path, because the id of a submission is a secret.
    let route = request.extensions().get::<MatchedPath>().map_or("unknown", MatchedPath::as_str);
    let span = tracing::info_span!("request", id = request_id, method = %request.method(), route);

    let chosen_language = query_value(request.uri(), "lang").and_then(|tag| Language::from_tag(&tag));
    let stranger = describe(&app, peer, &request, chosen_language);
    let changes_things = stranger.changes_things;
    let answering = answer(stranger, request, next).instrument(span);
    let mut response = if changes_things { run_to_the_end(&app, answering).await } else { answering.await };

    for (name, value) in DEFAULT_HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    let language_cookie =
        chosen_language.map(|language| (header::SET_COOKIE, cookies::remember_language(&app, language)));
    (AppendHeaders(language_cookie), [(REQUEST_ID, request_id)], response).into_response()
}

async fn answer(stranger: Viewer, mut request: Request, next: Next) -> Response {
    let started = Instant::now();
    let changes_things = stranger.changes_things;
    request.extensions_mut().insert(stranger.clone());
    let mut response = next.run(request).await;
    if failure::is_unexplained(&response) {
        let viewer = response.extensions_mut().remove().unwrap_or(stranger);
        response = failure::explain(&viewer, response).await;
    }
    // Open pages hear "nothing new" hundreds of times a second, which would drown the log.
    if changes_things || response.status() != StatusCode::NO_CONTENT {
        tracing::info!(status = response.status().as_u16(), ms = started.elapsed().as_millis() as u64, "answered");
    }
    response
}

/// A change gets a task of its own, so that it is finished even if its sender gives up or the server is stopping.
async fn run_to_the_end(app: &Server, answering: impl Future<Output = Response> + Send + 'static) -> Response {
    let in_flight = Arc::clone(&app.in_flight).read_owned().await;
    let task = tokio::spawn(async move {
        let response = answering.await;
        drop(in_flight);
        response
    });
    task.await.map_err(Error::internal).into_response()
}

/// All that the request says by itself. `session.rs` then finds out whose it is.
fn describe(app: &Server, peer: SocketAddr, request: &Request, chosen_language: Option<Language>) -> Viewer {
    let headers = request.headers();
    let changes_things = !request.method().is_safe();
    let origin = origin(app, headers);
    let form_key = if changes_things { FormKey::read(request.uri()) } else { None };
    let url = match &form_key {
        Some(key) => Some(key.back.as_str()),
        None if changes_things => header_text(headers, header::REFERER).and_then(|page| page.strip_prefix(&origin)),
        None => request.uri().path_and_query().map(|url| url.as_str()),
    };
    let url = without_parameter(local_path(url.unwrap_or_default()), "lang");
    let forwarded = if app.options.behind_https { forwarded_for(headers) } else { None };
    Viewer {
        actor: Actor::Stranger,
        session: cookies::read(headers, cookies::SESSION).filter(|secret| !secret.is_empty()),
        device: cookies::read(headers, cookies::DEVICE).filter(|secret| !secret.is_empty()),
        changes_things,
        language: chosen_language.or_else(|| usual_language(headers)).unwrap_or_default(),
        address: forwarded.unwrap_or(peer.ip()),
        origin,
        url,
        wants_json: request.uri().path().starts_with("/api/"),
        is_browser: header_text(headers, header::ACCEPT).is_some_and(|types| types.contains("text/html")),
        is_refresh: headers.contains_key(REFRESH),
        form_key,
        flash: Flash::default(),
        unseen_jobs: Vec::new(),
        erased: Arc::default(),
        titles: Arc::default(),
        listening: app.options.listening,
        has_test_clock: app.clock.is_for_tests(),
    }
}

fn usual_language(headers: &HeaderMap) -> Option<Language> {
    let remembered = cookies::read(headers, cookies::LANGUAGE).and_then(|tag| Language::from_tag(&tag));
    remembered.or_else(|| Language::negotiate(header_text(headers, header::ACCEPT_LANGUAGE)?))
}

/// The origin goes into commands that people paste into a shell, so a host with odd characters is not believed.
pub fn origin(app: &Server, headers: &HeaderMap) -> String {
    let is_plain = |host: &&str| host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".:-_[]".contains(&byte));
    let host = header_text(headers, header::HOST).filter(is_plain).unwrap_or("localhost");
    let scheme = if app.options.is_https() { "https" } else { "http" };
    format!("{scheme}://{host}")
}

/// Only the last entry was added by our proxy. The client can have written the others.
fn forwarded_for(headers: &HeaderMap) -> Option<IpAddr> {
    let last_line = headers.get_all("x-forwarded-for").iter().next_back()?;
    let last_entry = last_line.to_str().ok()?.rsplit(',').next()?;
    last_entry.trim().parse().ok()
}
