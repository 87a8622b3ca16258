//! Accepts connections until told to stop, then finishes the requests in hand.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::{ConnectInfo, Request};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::{GracefulConnection, GracefulShutdown};
use tokio::net::{TcpListener, TcpStream};
use tokio_io_timeout::TimeoutStream;
use tower::ServiceExt;

use super::middleware::drain;
use super::{Options, STALL_TIMEOUT, Server, routes};
use crate::app::{App, site};

const TIME_TO_FINISH: Duration = Duration::from_secs(10);
const TIME_TO_SAVE: Duration = Duration::from_secs(2);
const PAUSE_AFTER_FAILED_ACCEPT: Duration = Duration::from_millis(100);
/// Each connection has a buffer of this size. Hyper's default lets a crowd of uploads take 400 KB each.
const READ_BUFFER: usize = 32 * 1024;
#[cfg(target_os = "linux")]
const LOW_DESCRIPTORS: i32 = 256;

pub async fn serve(listener: TcpListener, app: App, options: Options, stop: impl Future<Output = ()>) {
    let app = Arc::new(Server::new(app, options));
    let router = routes::router(Arc::clone(&app));
    let connections = GracefulShutdown::new();
    let working = App::clone(&app);
    let idle_work = tokio::spawn(async move { site::keep_working(&working, working.clock.now()).await });
    let mut stop = std::pin::pin!(stop);
    loop {
        let accepted = tokio::select! {
            accepted = accept(&listener) => accepted,
            () = &mut stop => break,
        };
        match accepted {
            Ok((stream, peer)) => {
                tokio::spawn(connections.watch(connection(stream, peer, router.clone())));
            }
            // The likely cause is a lack of file descriptors, some of which come free as stalled connections time out.
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                tokio::time::sleep(PAUSE_AFTER_FAILED_ACCEPT).await;
            }
        }
    }
    drop(listener);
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

async fn accept(listener: &TcpListener) -> std::io::Result<(TcpStream, SocketAddr)> {
    let (stream, peer) = listener.accept().await?;
    // The start of a confined program copies each descriptor below those that it needs, so the low ones are kept free.
    #[cfg(target_os = "linux")]
    if let Ok(moved) = rustix::io::fcntl_dupfd_cloexec(&stream, LOW_DESCRIPTORS) {
        return Ok((TcpStream::from_std(moved.into())?, peer));
    }
    Ok((stream, peer))
}

fn connection(stream: TcpStream, peer: SocketAddr, router: Router) -> impl GracefulConnection<Error = hyper::Error> {
    stream.set_nodelay(true).ok();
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
    http.serve_connection(TokioIo::new(stream), service)
}
