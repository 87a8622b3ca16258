//! What stands between a client and the judge: a line that loses replies, and a proxy that ends TLS.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rustls::pki_types::PrivatePkcs8KeyDer;
use tokio::io::{AsyncReadExt, AsyncWriteExt, copy_bidirectional};
use tokio::net::{TcpListener, TcpStream};

use super::Site;

pub struct Relay {
    pub port: u16,
    _runtime: tokio::runtime::Runtime,
}

impl Relay {
    /// No reply with `201 Created` arrives, though the judge has done the work. The number counts those replies.
    pub fn losing_what_is_created(site: &Site) -> (Self, Arc<AtomicUsize>) {
        let lost = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&lost);
        let relay = Self::start(site, move |mut client, mut judge| {
            let lost = Arc::clone(&counter);
            async move {
                let (mut from_client, mut to_client) = client.split();
                let (mut from_judge, mut to_judge) = judge.split();
                let replies = async {
                    let mut piece = vec![0; 1 << 16];
                    while let Ok(length @ 1..) = from_judge.read(&mut piece).await {
                        if piece.starts_with(b"HTTP/1.1 201") {
                            lost.fetch_add(1, Ordering::Relaxed);
                            return;
                        }
                        to_client.write_all(&piece[..length]).await.ok();
                    }
                };
                tokio::select! {
                    _ = tokio::io::copy(&mut from_client, &mut to_judge) => {}
                    () = replies => {}
                }
            }
        });
        (relay, lost)
    }

    /// Also returns its certificate for `localhost`, as PEM.
    pub fn with_tls(site: &Site) -> (Self, String) {
        let own = rcgen::generate_simple_self_signed(["localhost".to_owned()]).unwrap();
        let key = PrivatePkcs8KeyDer::from(own.signing_key.serialize_der());
        let provider = Arc::clone(rustls::crypto::CryptoProvider::get_default().unwrap());
        let versions = rustls::ServerConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
        let config = versions.unwrap().with_no_client_auth();
        let config = config.with_single_cert(vec![own.cert.der().clone()], key.into()).unwrap();
        let acceptor = tokio_rustls::TlsAcceptor::from(Arc::new(config));
        let relay = Self::start(site, move |client, mut judge| {
            let handshake = acceptor.accept(client);
            async move {
                if let Ok(mut client) = handshake.await {
                    copy_bidirectional(&mut client, &mut judge).await.ok();
                }
            }
        });
        (relay, own.cert.pem())
    }

    fn start<Passing>(site: &Site, pass_on: impl Fn(TcpStream, TcpStream) -> Passing + Send + 'static) -> Self
    where
        Passing: Future<Output = ()> + Send + 'static,
    {
        let judge = site.origin["http://".len()..].to_owned();
        let runtime = tokio::runtime::Runtime::new().unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let port = listener.local_addr().unwrap().port();
        runtime.spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                let judge = TcpStream::connect(&judge).await.unwrap();
                tokio::spawn(pass_on(client, judge));
            }
        });
        Self { port, _runtime: runtime }
    }
}
