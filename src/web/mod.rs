//! The site and the JSON API. A handler parses, calls one use case and shows the result.

mod api;
mod assets;
mod failure;
mod limits;
mod middleware;
mod pages;
mod reply;
mod routes;
mod server;
mod staff;
mod upload;
mod viewer;

use std::sync::Arc;

use crate::app::Services;

pub use server::serve;

pub struct Options {
    pub max_upload: u64,
    pub rate_limit: bool,
    /// What uploads without an account may take up in all.
    pub anonymous_budget: i64,
    /// A proxy in front ends TLS, and names the client in `X-Forwarded-For`.
    pub behind_https: bool,
}

struct App {
    services: Services,
    options: Options,
    limits: limits::Limits,
    /// Read-locked by each request that changes something, so that stopping can wait for them all.
    in_flight: Arc<tokio::sync::RwLock<()>>,
}

type State = axum::extract::State<Arc<App>>;
