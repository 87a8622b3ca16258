//! `serve`.

use std::path::Path;

use bytesize::ByteSize;
use tokio::net::{TcpListener, TcpSocket};

use super::files::{note, print};
use super::{Exit, process};
use crate::app::Services;
use crate::foundation::error::{Error, Result};
use crate::web;

/// SQLite holds no larger value, whatever we would allow.
const LARGEST_UPLOAD_LIMIT: ByteSize = ByteSize::mib(512);
/// Connections that may wait to be accepted: a whole hall presses the button together.
const BACKLOG: u32 = 4096;
const LOG_BACKLOG: usize = 16_384;

#[derive(clap::Args)]
pub struct Serve {
    /// Use 0.0.0.0:8080 to let other machines in; port 0 picks a free one
    #[arg(long, default_value = "127.0.0.1:8080", value_name = "ADDR")]
    listen: String,
    /// The largest answer file, such as 500000, 64KiB or 100MiB
    #[arg(long, default_value = "32MiB", value_name = "SIZE", value_parser = upload_limit)]
    max_upload: u64,
    /// Do not limit how often one may upload
    #[arg(long)]
    no_rate_limit: bool,
    /// What uploads without an account may take up in all
    #[arg(long, default_value = "1GiB", value_name = "SIZE")]
    anonymous_budget: ByteSize,
    /// A proxy in front ends TLS: mark cookies Secure and trust its X-Forwarded-For
    #[arg(long)]
    behind_https: bool,
    /// Write the log as JSON lines
    #[arg(long)]
    log_json: bool,
}

pub fn upload_limit(size: &str) -> Result<u64, String> {
    let size = size.parse().ok().filter(|size| (ByteSize(1)..=LARGEST_UPLOAD_LIMIT).contains(size));
    size.map(|size| size.as_u64()).ok_or(format!("give a size from 1 byte to {LARGEST_UPLOAD_LIMIT}, such as 32MiB"))
}

impl Serve {
    pub async fn run(self, db: &Path) -> Result<Exit> {
        // A log that nobody reads must never stop the server, so past a backlog its lines are dropped.
        let (log, _flushes_on_drop) = tracing_appender::non_blocking::NonBlockingBuilder::default()
            .buffered_lines_limit(LOG_BACKLOG)
            .finish(std::io::stderr());
        let log = tracing_subscriber::fmt().with_writer(log).with_target(false).log_internal_errors(false);
        if self.log_json {
            log.json().with_span_list(false).init()
        } else {
            log.init()
        }
        let listener = listen(&self.listen).await.map_err(|error| {
            Error::invalid(format!(
                "cannot listen on {}: {error}. Choose another HOST:PORT with --listen.",
                self.listen
            ))
        })?;
        let address = listener.local_addr()?;
        let is_new = !db.metadata().is_ok_and(|file| file.len() > 0);
        let services = Services::open(db).await?;
        let options = web::Options {
            max_upload: self.max_upload,
            rate_limit: !self.no_rate_limit,
            anonymous_budget: self.anonymous_budget.as_u64().try_into().unwrap_or(i64::MAX),
            behind_https: self.behind_https,
        };
        let (has_admin, stop) = (services.users.has_admin().await?, process::stop_signal()?);
        process::allow_many_connections();
        print(format!("listening on http://{address}\n"))?;
        let (version, database) = (env!("CARGO_PKG_VERSION"), std::path::absolute(db)?);
        tracing::info!(version, %address, database = %database.display(), is_new, "started");
        if !has_admin {
            const ADVICE: &str = "There is no admin yet. Make one with: outjudge user add LOGIN --role admin";
            if self.log_json { tracing::warn!("{ADVICE}") } else { note(ADVICE) }
        }
        web::serve(listener, services, options, stop).await;
        Ok(Exit::Yes)
    }
}

async fn listen(address: &str) -> std::io::Result<TcpListener> {
    let address = tokio::net::lookup_host(address).await?.next().ok_or(std::io::ErrorKind::NotFound)?;
    let socket = if address.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
    // Elsewhere the option would let a second server take a busy port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}
