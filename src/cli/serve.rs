//! The `serve` command, which sets up the log and the socket and then runs the web server.

use std::io::{BufWriter, ErrorKind, Stderr, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use bytesize::ByteSize;
use futures_util::future::OptionFuture;
use tokio::net::{TcpListener, TcpSocket};
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};

use super::files::{note, print};
use super::https::Https;
use super::{Exit, Installation, process};
use crate::app::access::Actor::Console;
use crate::app::accounts::first_admin;
use crate::app::problems::health;
use crate::app::rounds::ends;
use crate::app::site::{self, admin};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::web;
use crate::web::tls::Tls;

/// SQLite holds no larger value, whatever we would allow.
pub const LARGEST_UPLOAD_LIMIT: ByteSize = ByteSize::mib(512);
const HTTP_PORT: u16 = 80;
const HTTPS_PORT: u16 = 443;
/// This many connections may wait to be accepted, because a whole hall presses the button together.
const BACKLOG: u32 = 4096;
/// A log that nobody reads must never stop the server, so beyond this many waiting lines, new ones are dropped.
const LOG_BACKLOG: usize = 16_384;

#[derive(clap::Args)]
pub struct Serve {
    /// Use 0.0.0.0:8080 to let other machines in; port 0 picks a free one [default: 127.0.0.1:8080, or with --domain
    /// 0.0.0.0:443]
    #[arg(long, value_name = "ADDR")]
    listen: Option<String>,
    #[command(flatten)]
    https: Https,
    /// The largest answer file, such as 500000, 64KiB or 100MiB
    #[arg(long, default_value = "32MiB", value_name = "SIZE", value_parser = upload_limit)]
    max_upload: u64,
    /// Do not limit how often one may upload
    #[arg(long)]
    no_rate_limit: bool,
    /// What uploads without an account may take up in all
    #[arg(long, default_value = "1GiB", value_name = "SIZE")]
    anonymous_budget: ByteSize,
    /// Write the log as JSON lines
    #[arg(long)]
    log_json: bool,
}

pub fn upload_limit(size: &str) -> Result<u64, String> {
    let allowed = ByteSize(1)..=LARGEST_UPLOAD_LIMIT;
    match size.parse() {
        Ok(size) if allowed.contains(&size) => Ok(size.as_u64()),
        _ => Err(format!("give a size from 1 byte to {LARGEST_UPLOAD_LIMIT}, such as 32MiB")),
    }
}

impl Serve {
    /// `when_ready` gets the address at which this computer's user should begin.
    pub async fn run(self, installation: &Installation, when_ready: impl FnOnce(&str)) -> Result<Exit> {
        let db = &installation.db;
        let _log_guard = self.start_log();
        let listener = listen(self.address()).await.map_err(|cause| self.cannot_listen(cause))?;
        let address = listener.local_addr()?;
        let is_new = !db.metadata().is_ok_and(|file| file.len() > 0);
        let app = site::open(db, installation.trust()).await?;
        let tls = OptionFuture::from(self.https.source().map(|source| Tls::new(&app, source))).await.transpose()?;
        let mut listeners = vec![listener];
        if tls.is_some() && address.port() == HTTPS_PORT {
            listeners.extend(listen_for_plain_http(address).await);
        }
        if self.https.domain.is_some() {
            let settings = admin::close_to_strangers(&app).await?;
            if settings.is_practice_open || settings.is_registration_open {
                tracing::warn!(
                    "anyone on the internet can practise or register here; an admin can end that under Site"
                );
            }
        }
        admin::remove_leftovers(&app);
        ends::note_missed_ends(&app).await?;
        let invitation = first_admin::invite(&app).await?;
        let stop = process::stop_signal()?;
        process::allow_many_connections();

        let scheme = if tls.is_some() { "https" } else { "http" };
        print(format!("listening on {scheme}://{address}\n"))?;
        let origin = format!("{scheme}://{}", self.own_host(address));
        let setup_url = invitation.map(|code| format!("{origin}/setup/{code}"));
        if let Some(url) = &setup_url {
            print(format!("make the first admin at {url}\n"))?;
        }
        let version = env!("CARGO_PKG_VERSION");
        let database = std::path::absolute(db)?;
        tracing::info!(version, %address, database = %database.display(), is_new, "started");
        if setup_url.is_some() {
            const ADVICE: &str = "There is no admin yet. Open the link, or run: outjudge user add LOGIN --role admin";
            if self.log_json { tracing::warn!("{ADVICE}") } else { note(ADVICE) }
        }
        if web::editor_files::version().is_none() {
            tracing::warn!("{}", msg!("no-editor"));
        }
        if app.clock.is_for_tests() {
            tracing::warn!("{}", msg!("test-clock"));
        }
        for trouble in health::troubles(&app, &Console).await? {
            tracing::warn!(cause = ?trouble.account.to_string(), "{}", trouble.heading());
        }
        for warning in tls.iter().flat_map(|tls| tls.warnings(app.clock.now())) {
            tracing::warn!("{warning}");
        }
        when_ready(&setup_url.unwrap_or(origin));
        web::serve(listeners, app, self.web_options(address, tls), stop).await;
        Ok(Exit::Yes)
    }

    /// Dropping the guard writes out the lines that are still waiting.
    fn start_log(&self) -> WorkerGuard {
        let builder = NonBlockingBuilder::default().buffered_lines_limit(LOG_BACKLOG);
        let (writer, guard) = builder.finish(Batches(BufWriter::new(std::io::stderr())));
        let log = tracing_subscriber::fmt().with_writer(writer).with_target(false).log_internal_errors(false);
        if self.log_json {
            log.json().with_span_list(false).init();
        } else {
            log.init();
        }
        guard
    }

    fn address(&self) -> &str {
        self.listen.as_deref().unwrap_or(if self.https.domain.is_some() { "0.0.0.0:443" } else { "127.0.0.1:8080" })
    }

    /// How a browser on this computer reaches the server. It cannot open 0.0.0.0.
    fn own_host(&self, mut address: SocketAddr) -> String {
        if address.ip().is_unspecified() {
            address.set_ip(if address.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() });
        }
        match &self.https.domain {
            Some(domain) if address.port() == HTTPS_PORT => domain.clone(),
            Some(domain) => format!("{domain}:{}", address.port()),
            None => address.to_string(),
        }
    }

    fn cannot_listen(&self, cause: std::io::Error) -> Error {
        let advice = match cause.kind() {
            ErrorKind::PermissionDenied if cfg!(target_os = "linux") => {
                "A port below 1024 needs a right: sudo setcap cap_net_bind_service=+ep PATH/TO/outjudge"
            }
            ErrorKind::AddrInUse if self.https.domain.is_some() => {
                "Stop the program that has the port. If that is your web server, serve behind it with --behind-https."
            }
            _ => "Choose another HOST:PORT with --listen.",
        };
        Error::invalid(format!("cannot listen on {}: {cause}. {advice}", self.address()))
    }

    fn web_options(&self, listening: SocketAddr, tls: Option<Arc<Tls>>) -> web::Options {
        web::Options {
            listening,
            max_upload: self.max_upload,
            rate_limit: !self.no_rate_limit,
            anonymous_budget: self.anonymous_budget.as_u64().try_into().unwrap_or(i64::MAX),
            behind_https: self.https.behind_https,
            tls,
        }
    }
}

/// The log's thread rests after each write, so that a crowd's requests do not each have to wake it.
struct Batches(BufWriter<Stderr>);

impl Write for Batches {
    fn write(&mut self, line: &[u8]) -> std::io::Result<usize> {
        self.0.write(line)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        const REST: Duration = Duration::from_millis(10);
        self.0.flush()?;
        std::thread::sleep(REST);
        Ok(())
    }
}

/// It serves only to send people on to HTTPS, so the site starts without it.
async fn listen_for_plain_http(https: SocketAddr) -> Option<TcpListener> {
    let address = SocketAddr::new(https.ip(), HTTP_PORT);
    let listener = listen(&address.to_string()).await;
    listener.inspect_err(|cause| tracing::warn!("cannot listen on {address}: {cause}. People must type https://")).ok()
}

async fn listen(address: &str) -> std::io::Result<TcpListener> {
    let mut addresses = tokio::net::lookup_host(address).await?;
    let address = addresses.next().ok_or(ErrorKind::NotFound)?;
    let socket = if address.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
    // On Unix this lets a restarted server take its port at once. On Windows it would let it take a busy port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}
