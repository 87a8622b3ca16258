//! Keeps the multipart parser from buffering a request's body.
//!
//! Left alone, `multer` reads every chunk that is ready before it parses any, and keeps all of a body in which it
//! finds no part. Twelve such requests at once ended a server that was capped at 512 MB. It also takes a form for cut
//! short if the first chunk and the end of the body arrive together. So it gets one chunk at a time, and only when it
//! can do nothing without one.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use axum::body::{Body, Bytes};
use futures_util::{Stream, StreamExt};

pub struct Backpressure {
    is_parser_waiting: AtomicBool,
    /// How many bytes the parser has taken since it last gave out any content.
    unparsed: AtomicU64,
    most_unparsed: u64,
}

impl Backpressure {
    pub fn new(most_unparsed: u64) -> Self {
        Self { is_parser_waiting: AtomicBool::new(false), unparsed: AtomicU64::new(0), most_unparsed }
    }

    /// Gives the body's chunks for the parser. The stream ends early if the parser finds no content in too many.
    pub fn chunks(&self, body: Body) -> impl Stream<Item = Result<Bytes, axum::Error>> {
        futures_util::stream::unfold(body.into_data_stream(), move |mut body| async move {
            while !self.is_parser_waiting.load(Relaxed) {
                tokio::task::yield_now().await;
            }
            let chunk = body.next().await?;
            self.is_parser_waiting.store(false, Relaxed);

            let size = chunk.as_ref().map_or(0, Bytes::len) as u64;
            let unparsed_before = self.unparsed.fetch_add(size, Relaxed);
            (unparsed_before <= self.most_unparsed).then_some((chunk, body))
        })
    }

    pub fn note_content(&self) {
        self.unparsed.store(0, Relaxed);
    }

    /// Runs the future that parses the chunks, and notes whenever it has to wait.
    pub async fn drive<T>(&self, parsing: impl Future<Output = T>) -> T {
        let mut parsing = std::pin::pin!(parsing);
        std::future::poll_fn(|context| {
            let progress = parsing.as_mut().poll(context);
            self.is_parser_waiting.store(progress.is_pending(), Relaxed);
            progress
        })
        .await
    }
}
