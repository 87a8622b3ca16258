//! Every route.

use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::middleware::from_fn_with_state;
use axum::routing::{get, post};
use tower_http::csrf::CsrfLayer;
use tower_http::timeout::RequestBodyTimeoutLayer;

use super::server::PATIENCE;
use super::{App, api, assets, failure, problems, submissions, visit};

/// For forms without files. Uploads are counted against their own limits as they arrive.
const LARGEST_FORM: usize = 256 * 1024;

pub fn router(app: Arc<App>) -> Router {
    Router::new()
        .route("/", get(problems::index))
        .route("/healthz", get(api::health))
        .route("/assets/{name}", get(assets::asset))
        .route("/problems/{slug}", get(problems::statement))
        .route("/problems/{slug}/editorial", get(problems::editorial))
        .route("/problems/{slug}/solve", post(problems::try_own_input))
        .route("/problems/{slug}/tests/{test}/input", get(problems::input))
        .route("/problems/{slug}/submissions", post(submissions::submit))
        .route("/submissions/{id}", get(submissions::result))
        .route("/api/v1/problems", get(api::problems))
        .route("/api/v1/problems/{slug}/solve", post(api::solve))
        .route("/api/v1/problems/{slug}/tests/{test}/submissions", post(api::submit))
        .route("/api/v1/submissions/{id}", get(api::submission))
        .fallback(failure::unknown_page)
        .layer(DefaultBodyLimit::max(LARGEST_FORM))
        .layer(CsrfLayer::new())
        .layer(RequestBodyTimeoutLayer::new(PATIENCE))
        .layer(from_fn_with_state(Arc::clone(&app), visit::attend))
        .with_state(app)
}
