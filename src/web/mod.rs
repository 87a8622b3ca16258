//! The site and the JSON API. A handler parses, calls one use case and shows the result.

mod api;
mod assets;
mod failure;
mod limits;
mod lingering;
mod problems;
mod reply;
mod routes;
mod server;
mod submissions;
mod upload;
mod visit;

use std::sync::Arc;

pub use server::serve;

use crate::judge::Judge;

pub struct Options {
    pub max_upload: u64,
    pub rate_limit: bool,
}

struct App {
    judge: Judge,
    options: Options,
    limits: limits::Limits,
}

type State = axum::extract::State<Arc<App>>;
