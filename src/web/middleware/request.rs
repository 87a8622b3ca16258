//! Runs around every handler: identifies the visitor, then logs and adds headers.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Instant;

use axum::extract::{ConnectInfo, MatchedPath, Request};
use axum::http::{HeaderName, HeaderValue, header};
use axum::middleware::Next;
use axum::response::{AppendHeaders, IntoResponse, Response};
use tracing::Instrument;

use crate::foundation::error::{Error, Result};
use crate::foundation::ids;
use crate::store::users::Role;
use crate::web::middleware::session::{Claim, LANGUAGE_COOKIE, SESSION_COOKIE, describe, identify};
use crate::web::upload::{Received, declared_size};
use crate::web::viewer::Viewer;
use crate::web::{App, State, failure};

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

pub async fn wrap(app: State, ConnectInfo(peer): ConnectInfo<SocketAddr>, request: Request, next: Next) -> Response {
    let (started, request_id) = (Instant::now(), hex::encode(ids::random_bytes::<6>()));
    let (mut viewer, chosen_language) = describe(&app, peer, &request);
    let remembered = chosen_language.map(|language| app.cookie(LANGUAGE_COOKIE, language.tag(), YEAR_SECONDS));

    // The route's pattern, not its path: the id of a submission is a secret.
    let span = tracing::info_span!("request", id = request_id, method = %request.method(), route = route_of(&request));
    let in_flight = if request.method().is_safe() { None } else { Some(Arc::clone(&app.in_flight).read_owned().await) };
    let answer = async move {
        let response = handle(&app, &mut viewer, request, next).await.into_response();
        let mut response = failure::explain(&viewer, response).await;
        // Its holder now sees a stranger's page, from which they may practise as one.
        if viewer.has_dead_session && !viewer.changes_things {
            response = ([app.cookie(SESSION_COOKIE, "", 0)], response).into_response();
        }
        tracing::info!(status = response.status().as_u16(), ms = started.elapsed().as_millis() as u64, "answered");
        response
    };
    let answer = answer.instrument(span);
    let mut response = match in_flight {
        None => answer.await,
        // A change is finished even if its sender gives up waiting.
        Some(in_flight) => {
            tokio::spawn(async move { (answer.await, in_flight).0 }).await.map_err(Error::internal).into_response()
        }
    };
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    (AppendHeaders(remembered.into_iter().chain([(HeaderName::from_static("x-request-id"), request_id)])), response)
        .into_response()
}

fn route_of(request: &Request) -> &str {
    request.extensions().get::<MatchedPath>().map_or("unknown", MatchedPath::as_str)
}

async fn handle(app: &App, viewer: &mut Viewer, mut request: Request, next: Next) -> Result<Response> {
    let claim = Claim::of(&request);
    let (route, changes_things) = (route_of(&request), !request.method().is_safe());
    let is_for_staff = route.starts_with("/staff");
    let is_contest_upload = changes_things
        && route.ends_with("/submissions")
        && (route.contains("/attempts/") || route.contains("/contests/"));
    if is_contest_upload {
        // It is timed by its last byte, so receiving it waits for nothing, and stops for a stranger.
        let account = async { identify(app, viewer, claim).await.and_then(|()| viewer.actor.account().map(drop)) };
        request = tokio::try_join!(biased; account, Received::read_ahead(app, request))?.1;
    } else {
        identify(app, viewer, claim).await?;
    }
    // Each use case checks for itself too. This refuses before a body is read.
    if is_for_staff {
        viewer.actor.require(Role::Setter)?;
    }
    let is_anonymous_body = changes_things && viewer.actor.user_id().is_none();
    let _place = if is_anonymous_body { app.limits.place_for_anonymous(declared_size(&request))? } else { None };
    request.extensions_mut().insert(viewer.clone());
    Ok(next.run(request).await)
}
