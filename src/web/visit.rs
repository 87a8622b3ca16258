//! What is known about a request before its handler runs, and what every response gets afterwards.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::time::Instant;

use axum::extract::{ConnectInfo, FromRequestParts, MatchedPath, Request};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderName, HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum_extra::extract::cookie::CookieJar;
use tracing::Instrument;

use super::{State, failure};
use crate::foundation::error::Error;
use crate::foundation::ids;
use crate::foundation::language::Language;
use crate::foundation::message::Message;

const LANGUAGE_COOKIE: &str = "lang";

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

#[derive(Clone)]
pub struct Visit {
    pub language: Language,
    pub address: IpAddr,
    /// As the visitor reached us, for commands that they can copy.
    pub origin: String,
    /// With its query, less the choice of language. A page that answers a form has `/`.
    pub place: String,
    pub wants_json: bool,
}

/// A message that a template can add arguments to, and print.
pub struct Phrase(Message, Language);

impl Phrase {
    pub fn with(self, name: &'static str, value: impl fmt::Display) -> Self {
        Self(self.0.with(name, value), self.1)
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.say(self.1))
    }
}

impl Visit {
    pub fn t(&self, id: &'static str) -> Phrase {
        Phrase(Message::new(id), self.language)
    }

    pub fn say(&self, message: &Message) -> String {
        message.say(self.language)
    }

    /// This page's address with one more query parameter.
    pub fn place_with(&self, name: &str, value: impl fmt::Display) -> String {
        format!("{}{}{name}={value}", self.place, if self.place.contains('?') { '&' } else { '?' })
    }
}

impl<S: Sync> FromRequestParts<S> for Visit {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Error> {
        parts.extensions.get().cloned().ok_or_else(|| Error::internal("the request was not attended"))
    }
}

pub fn header_text(headers: &HeaderMap, name: impl header::AsHeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}

pub async fn attend(
    _: State,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Response {
    let (started, request_id) = (Instant::now(), hex::encode(ids::random_bytes::<6>()));
    let (headers, uri) = (request.headers(), request.uri());
    let cookies = CookieJar::from_headers(headers);
    let (choices, query): (Vec<_>, Vec<_>) =
        uri.query().into_iter().flat_map(|query| query.split('&')).partition(|pair| pair.starts_with("lang="));
    let chosen = choices.last().and_then(|pair| Language::from_tag(&pair["lang=".len()..]));
    let language = chosen
        .or_else(|| Language::from_tag(cookies.get(LANGUAGE_COOKIE)?.value()))
        .or_else(|| Language::negotiate(header_text(headers, header::ACCEPT_LANGUAGE)?));
    let is_plain = |host: &&str| host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".:-_[]".contains(&byte));
    // One leading slash, so that a link to it cannot name another host.
    let path = format!("/{}", uri.path().trim_start_matches(['/', '\\']));
    let visit = Visit {
        language: language.unwrap_or_default(),
        address: peer.ip(),
        origin: format!("http://{}", header_text(headers, header::HOST).filter(is_plain).unwrap_or("localhost")),
        wants_json: path.starts_with("/api/"),
        place: match request.method().is_safe() {
            true if query.is_empty() => path,
            true => format!("{path}?{}", query.join("&")),
            false => "/".into(),
        },
    };
    // The route's pattern, not its path: the id of a submission is a secret.
    let route = request.extensions().get::<MatchedPath>().map_or("unknown", MatchedPath::as_str);
    let span = tracing::info_span!("request", id = request_id, method = %request.method(), route);
    request.extensions_mut().insert(visit.clone());
    let answer = async {
        let response = failure::explain(&visit, next.run(request).await).await;
        tracing::info!(status = response.status().as_u16(), ms = started.elapsed().as_millis() as u64, "answered");
        response
    };
    let mut response = answer.instrument(span).await;
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    let remembered =
        chosen.map(|language| format!("{LANGUAGE_COOKIE}={}; Path=/; Max-Age=31536000; SameSite=Lax", language.tag()));
    let more = remembered
        .map(|cookie| (header::SET_COOKIE, cookie))
        .into_iter()
        .chain([(HeaderName::from_static("x-request-id"), request_id)]);
    (axum::response::AppendHeaders(more), response).into_response()
}
