//! Reads on for a while after a request has been refused. Closing on a client that is still sending
//! resets the connection, and a browser then shows its own error in place of our page.

use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::body::{Body, Bytes};
use futures_util::Stream;
use hyper::body::{Body as _, Incoming};

const LONGEST: Duration = Duration::from_secs(5);

pub fn body(incoming: Incoming) -> Body {
    if incoming.is_end_stream() { Body::empty() } else { Body::from_stream(DrainOnDrop(Some(incoming))) }
}

/// `None` once the body has ended.
struct DrainOnDrop(Option<Incoming>);

impl Stream for DrainOnDrop {
    type Item = hyper::Result<Bytes>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        let Some(incoming) = &mut self.0 else { return Poll::Ready(None) };
        let frame = ready!(Pin::new(incoming).poll_frame(context));
        if !matches!(frame, Some(Ok(_))) {
            self.0 = None;
        }
        Poll::Ready(frame.map(|frame| Ok(frame?.into_data().unwrap_or_default())))
    }
}

impl Drop for DrainOnDrop {
    fn drop(&mut self) {
        if let Some(mut rest) = self.0.take() {
            tokio::spawn(tokio::time::timeout(LONGEST, async move {
                // The refusal goes out first, or reading would tell a client that asked to go ahead.
                tokio::time::sleep(Duration::from_millis(20)).await;
                while let Some(Ok(_)) = std::future::poll_fn(|context| Pin::new(&mut rest).poll_frame(context)).await {}
            }));
        }
    }
}
