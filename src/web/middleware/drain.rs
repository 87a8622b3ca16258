//! Reads on for a while after a request has been refused. Closing on a client that is still sending
//! resets the connection, and a browser then shows its own error in place of our page.

use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::body::{Body, Bytes};
use futures_util::Stream;
use hyper::body::{Body as _, Frame, Incoming};

const LONGEST_DRAIN: Duration = Duration::from_secs(5);
/// The refusal must go out first. Reading sooner would send "100 Continue" to a client that waits for it.
const TIME_FOR_REFUSAL: Duration = Duration::from_millis(20);

pub fn body(incoming: Incoming) -> Body {
    if incoming.is_end_stream() {
        return Body::empty();
    }
    Body::from_stream(DrainOnDrop { unread: Some(incoming) })
}

struct DrainOnDrop {
    /// `None` once the body has ended.
    unread: Option<Incoming>,
}

impl Stream for DrainOnDrop {
    type Item = hyper::Result<Bytes>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        let Some(unread) = &mut self.unread else { return Poll::Ready(None) };
        let frame = ready!(Pin::new(unread).poll_frame(context));
        if !matches!(frame, Some(Ok(_))) {
            self.unread = None;
        }
        let data_of = |frame: Frame<Bytes>| frame.into_data().unwrap_or_default();
        Poll::Ready(frame.map(|frame| frame.map(data_of)))
    }
}

impl Drop for DrainOnDrop {
    fn drop(&mut self) {
        if let Some(unread) = self.unread.take() {
            tokio::spawn(tokio::time::timeout(LONGEST_DRAIN, drain(unread)));
        }
    }
}

async fn drain(mut unread: Incoming) {
    tokio::time::sleep(TIME_FOR_REFUSAL).await;
    while let Some(Ok(_)) = std::future::poll_fn(|context| Pin::new(&mut unread).poll_frame(context)).await {}
}
