//! The site and the JSON API. A handler parses, calls one use case and shows the result.

mod addresses;
mod api;
mod assets;
mod backpressure;
mod board;
mod cookies;
pub mod editor_files;
mod failure;
mod forms;
mod limits;
mod middleware;
mod pages;
mod reply;
mod routes;
mod server;
mod staff;
pub mod tls;
mod upload;
mod url;
mod viewer;

use std::net::SocketAddr;
use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

use crate::app::App;
use crate::app::hand_ins::accept::Terms;
use crate::foundation::time::Moment;

pub use server::serve;

/// How long a client may stall in the middle of a request or a response, or between two.
const STALL_TIMEOUT: Duration = Duration::from_secs(30);

pub struct Options {
    pub listening: SocketAddr,
    pub max_upload: u64,
    pub rate_limit: bool,
    /// What uploads without an account may take up in all.
    pub anonymous_budget: i64,
    /// A proxy in front ends TLS, and names the client in `X-Forwarded-For`.
    pub behind_https: bool,
    pub tls: Option<Arc<tls::Tls>>,
}

impl Options {
    fn is_https(&self) -> bool {
        self.behind_https || self.tls.is_some()
    }
}

struct Server {
    app: App,
    options: Options,
    limits: limits::Limits,
    results: forms::Results,
    /// Held by a form from when it is compared with what is stored until it is saved.
    edits: tokio::sync::Mutex<()>,
    /// Read-locked by each request that changes something, so that stopping can wait for them all.
    in_flight: Arc<tokio::sync::RwLock<()>>,
}

impl Server {
    fn new(app: App, options: Options) -> Self {
        let limits = limits::Limits::new(options.rate_limit);
        Self {
            app,
            options,
            limits,
            results: forms::Results::default(),
            edits: Default::default(),
            in_flight: Arc::default(),
        }
    }

    /// A script wants its verdict in the reply. A browser goes on to a page that shows it when it comes.
    fn terms(&self, viewer: &viewer::Viewer) -> Terms {
        const BROWSERS_PATIENCE: Duration = Duration::from_secs(3);
        let is_page = viewer.is_browser && !viewer.wants_json;
        Terms { anonymous_budget: self.options.anonymous_budget, patience: is_page.then_some(BROWSERS_PATIENCE) }
    }

    fn now(&self) -> Moment {
        self.clock.now()
    }
}

/// Handlers pass the server wherever a use case takes the app.
impl Deref for Server {
    type Target = App;

    fn deref(&self) -> &App {
        &self.app
    }
}

type State = axum::extract::State<Arc<Server>>;
