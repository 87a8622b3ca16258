//! Accepts connections until told to stop, then finishes the requests in hand.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::{ConnectInfo, Request};
use futures_util::future::{OptionFuture, select_all};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::{GracefulShutdown, Watcher};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio_io_timeout::TimeoutStream;
use tokio_rustls::TlsAcceptor;
use tower::ServiceExt;

use super::middleware::drain;
use super::{Options, STALL_TIMEOUT, Server, routes};
use crate::app::{App, site};
use crate::foundation::time::Moment;

const TIME_TO_FINISH: Duration = Duration::from_secs(10);
const TIME_TO_SAVE: Duration = Duration::from_secs(2);
const PAUSE_AFTER_FAILED_ACCEPT: Duration = Duration::from_millis(100);
/// Each connection has a buffer of this size. Hyper's default lets a crowd of uploads take 400 KB each.
const READ_BUFFER: usize = 32 * 1024;
#[cfg(target_os = "linux")]
const LOW_DESCRIPTORS: i32 = 256;
/// The first byte that a client sends in TLS. No request in plain HTTP begins with it.
const HANDSHAKE: u8 = 0x16;

/// What answers a connection.
#[derive(Clone)]
struct Doors {
    site: Router,
    /// With HTTPS: what ends TLS, and what answers those who come without it.
    tls: Option<(TlsAcceptor, Router)>,
}

/// With HTTPS, each of the listeners takes both kinds of connection.
pub async fn serve(listeners: Vec<TcpListener>, app: App, options: Options, stop: impl Future<Output = ()>) {
    let app = Arc::new(Server::new(app, options));
    let tls = app.options.tls.as_ref().map(|tls| (tls.acceptor(), routes::redirects(Arc::clone(&app))));
    let doors = Doors { site: routes::router(Arc::clone(&app)), tls };
    let connections = GracefulShutdown::new();
    let (stopping, has_stopped) = watch::channel(());
    let idle_work = tokio::spawn(keep_working(Arc::clone(&app), app.now()));
    let mut stop = std::pin::pin!(stop);
    loop {
        let accepted = tokio::select! {
            accepted = accept(&listeners) => accepted,
            () = &mut stop => break,
        };
        match accepted {
            Ok((stream, peer)) => {
                tokio::spawn(doors.clone().admit(stream, peer, connections.watcher(), has_stopped.clone()));
            }
            // The likely cause is a lack of file descriptors, some of which come free as stalled connections time out.
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                tokio::time::sleep(PAUSE_AFTER_FAILED_ACCEPT).await;
            }
        }
    }
    drop((listeners, stopping));
    idle_work.abort();
    tracing::info!(within = ?TIME_TO_FINISH, "stopping; finishing the requests in hand");
    let finish = async {
        // Windows ends the process sooner than a slow request may finish.
        app.checkpoint().await;
        connections.shutdown().await;
        drop(app.in_flight.write().await);
        app.close().await;
    };
    if tokio::time::timeout(TIME_TO_FINISH, finish).await.is_err() {
        tracing::warn!("some requests did not finish in time");
        tokio::time::timeout(TIME_TO_SAVE, app.checkpoint()).await.ok();
    }
}

async fn keep_working(app: Arc<Server>, started_at: Moment) {
    let certificate = OptionFuture::from(app.options.tls.as_ref().map(|tls| tls.keep_current(&app)));
    tokio::join!(site::keep_working(&app, started_at), certificate);
}

async fn accept(listeners: &[TcpListener]) -> std::io::Result<(TcpStream, SocketAddr)> {
    let (stream, peer) = select_all(listeners.iter().map(|listener| Box::pin(listener.accept()))).await.0?;
    // The start of a confined program copies each descriptor below those that it needs, so the low ones are kept free.
    #[cfg(target_os = "linux")]
    if let Ok(moved) = rustix::io::fcntl_dupfd_cloexec(&stream, LOW_DESCRIPTORS) {
        return Ok((TcpStream::from_std(moved.into())?, peer));
    }
    Ok((stream, peer))
}

impl Doors {
    async fn admit(self, stream: TcpStream, peer: SocketAddr, watcher: Watcher, mut has_stopped: watch::Receiver<()>) {
        stream.set_nodelay(true).ok();
        let Some((acceptor, redirects)) = self.tls else {
            return answer(Box::new(stream), peer, self.site, watcher).await;
        };
        let greet = async {
            let mut first = [0];
            stream.peek(&mut first).await?;
            if first != [HANDSHAKE] {
                return Ok((Box::new(stream) as Box<dyn Stream>, redirects));
            }
            std::io::Result::Ok((Box::new(acceptor.accept(stream).await?), self.site))
        };
        // Browsers open connections ahead of need, and a stopping server must not wait for those to speak.
        let greeted = tokio::select! {
            greeted = tokio::time::timeout(STALL_TIMEOUT, Box::pin(greet)) => greeted,
            _ = has_stopped.changed() => return,
        };
        if let Ok(Ok((stream, router))) = greeted {
            answer(stream, peer, router, watcher).await;
        }
    }
}

trait Stream: AsyncRead + AsyncWrite + Unpin + Send {}

impl<T: AsyncRead + AsyncWrite + Unpin + Send> Stream for T {}

async fn answer(stream: Box<dyn Stream>, peer: SocketAddr, router: Router, watcher: Watcher) {
    let mut stream = Box::pin(TimeoutStream::new(stream));
    stream.as_mut().set_write_timeout_pinned(Some(STALL_TIMEOUT));
    let service = hyper::service::service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(ConnectInfo(peer));
        router.clone().oneshot(request.map(drain::body))
    });

    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(STALL_TIMEOUT).max_buf_size(READ_BUFFER);
    // An upload that has arrived whole counts, even if its sender closes the connection at once.
    http.half_close(true);
    watcher.watch(http.serve_connection(TokioIo::new(stream), service)).await.ok();
}
