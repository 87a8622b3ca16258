//! Receives a request's files, counting their bytes against a limit as they arrive.

use std::sync::{Arc, Mutex};

use axum::body::Bytes;
use axum::extract::Request;
use axum::http::header;
use futures_util::{Stream, StreamExt, TryStreamExt};

use super::Server;
use super::backpressure::Backpressure;
use super::viewer::{Viewer, header_text};
use crate::app::hand_ins::accept::LARGEST_SOURCE;
use crate::app::runtime::upload::{Incoming, Upload};
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::foundation::text;

/// Boundaries, part headers, small fields and a program's source do not count against the limit.
const FORM_OVERHEAD: u64 = 2 * LARGEST_SOURCE;
const MOST_FILES: usize = 200;
/// A form's other fields come on top of its files.
const MOST_PARTS: usize = MOST_FILES + 64;
const LONGEST_WORD: u64 = 1024;
/// The text areas into which people paste a program's output.
const PASTED_FIELDS: [&str; 2] = ["text", "output"];
/// The field under which a body that is not a form is kept.
const WHOLE_BODY: &str = "whole body";

/// Marks a request whose files must not wait in a temporary file.
#[derive(Clone)]
pub struct InMemory;

/// The parts of a `multipart/form-data` request, by field name.
#[derive(Default)]
pub struct Form(Vec<(String, Upload)>);

impl Form {
    /// Each part may have `limit` bytes, and all together `parts_at_limit` times that.
    pub async fn receive(app: &Server, request: Request, limit: u64, parts_at_limit: u64) -> Result<Self> {
        let most = limit.saturating_mul(parts_at_limit).saturating_add(FORM_OVERHEAD);
        refuse_declared_size(&request, most, limit)?;
        let boundary = boundary(&request).ok_or_else(|| Error::invalid(msg!("not-a-form")))?;
        let constraints = multer::Constraints::new().size_limit(multer::SizeLimit::new().whole_stream(most));
        let is_in_memory = request.extensions().get::<InMemory>().is_some();
        let backpressure = Backpressure::new(FORM_OVERHEAD);
        let chunks = backpressure.chunks(request.into_body());
        let multipart = multer::Multipart::with_constraints(chunks, boundary, constraints);
        backpressure.drive(Self::parse(app, multipart, &backpressure, limit, most, is_in_memory)).await
    }

    async fn parse(
        app: &Server,
        mut multipart: multer::Multipart<'_>,
        backpressure: &Backpressure,
        limit: u64,
        most: u64,
        is_in_memory: bool,
    ) -> Result<Self> {
        let failed = |error| match error {
            multer::Error::StreamSizeExceeded { .. } => Incoming::too_large(limit),
            error => broken(error),
        };
        let mut parts = Vec::new();
        let mut received = 0;
        let mut answers = 0;
        while let Some(field) = multipart.next_field().await.map_err(failed)? {
            answers += usize::from(field.name() == Some("answer"));
            if parts.len() == MOST_PARTS || answers > MOST_FILES {
                return Err(Error::invalid(msg!("too-many-files", most = MOST_FILES)));
            }
            let name = field.name().unwrap_or_default().to_owned();
            let file_name = field.file_name().map(str::to_owned);
            let part_limit = if name == "source" { most } else { limit };
            let chunks = field.map_err(failed).inspect_ok(|_| backpressure.note_content());
            let is_pasted = file_name.is_none() && PASTED_FIELDS.contains(&name.as_str());
            let chunks = if is_pasted { with_line_feeds(chunks).left_stream() } else { chunks.right_stream() };
            let spool = &app.spool;
            let incoming =
                if is_in_memory { Incoming::in_memory(part_limit) } else { spool.receive(part_limit, received) };
            let part = collect(app, chunks, file_name.as_deref(), incoming).await?;
            received += part.size;
            parts.push((name, part));
        }
        // The request is one upload, and its time is that of its last byte.
        let now = app.clock.now();
        for (_, part) in &mut parts {
            part.received_at = now;
        }
        Ok(Self(parts))
    }

    pub fn parts_mut(&mut self) -> &mut [(String, Upload)] {
        &mut self.0
    }

    fn take_if(&mut self, is_wanted: impl Fn(&str, &Upload) -> bool) -> Option<Upload> {
        let position = self.0.iter().position(|(name, part)| is_wanted(name, part))?;
        Some(self.0.remove(position).1)
    }

    /// The text is empty if the field is missing or has more than `most` bytes.
    pub fn text(&mut self, field: &str, most: u64) -> Result<String> {
        let Some(mut part) = self.take_if(|name, part| name == field && part.size <= most) else {
            return Ok(String::new());
        };
        Ok(text::decode(&part.bytes()?).into_owned())
    }

    /// Returns a short field, trimmed, unless it is empty.
    pub fn word(&mut self, field: &str) -> Result<Option<String>> {
        let text = self.text(field, LONGEST_WORD)?;
        let word = text.trim();
        Ok((!word.is_empty()).then(|| word.to_owned()))
    }

    pub fn file(&mut self, field: &str) -> Option<Upload> {
        self.take_if(|name, part| name == field && part.is_given())
    }

    /// Returns every chosen file, or the pasted text.
    pub fn answers(&mut self) -> Result<Vec<Upload>> {
        let mut answers = vec![self.answer()?];
        answers.extend(std::iter::from_fn(|| self.file("answer")));
        Ok(answers)
    }

    /// Refuses a second file, for a route that grades one test.
    pub fn only_answer(&mut self) -> Result<Upload> {
        let answer = self.answer()?;
        if self.file("answer").is_some() { Err(Error::invalid(msg!("too-many-files", most = 1))) } else { Ok(answer) }
    }

    /// Returns the chosen file or the pasted text. Both at once are refused, since either could be meant.
    fn answer(&mut self) -> Result<Upload> {
        if let Some(body) = self.take_if(|name, _| name == WHOLE_BODY) {
            return Ok(body);
        }
        let has_fields = self.0.iter().any(|(name, _)| name == "answer" || name == "text");
        match (self.file("answer"), self.file("text")) {
            (Some(_), Some(_)) => Err(Error::invalid(msg!("two-answers"))),
            (Some(answer), None) | (None, Some(answer)) => Ok(answer),
            (None, None) if has_fields => Err(Error::invalid(msg!("choose-a-file"))),
            (None, None) => Err(Error::invalid(msg!("no-answer"))),
        }
    }
}

/// Undoes what a browser does to a text area, whose every line end it sends as CRLF.
fn with_line_feeds(chunks: impl Stream<Item = Result<Bytes>>) -> impl Stream<Item = Result<Bytes>> {
    let mut follows_return = false;
    chunks.map_ok(move |chunk| {
        let mut plain = Vec::with_capacity(chunk.len());
        for byte in chunk {
            match byte {
                b'\n' if follows_return => {}
                b'\r' => plain.push(b'\n'),
                _ => plain.push(byte),
            }
            follows_return = byte == b'\r';
        }
        plain.into()
    })
}

/// A contest upload that was read before its handler ran.
#[derive(Clone)]
pub struct Received(Arc<Mutex<Option<Form>>>);

impl Received {
    pub async fn read_ahead(app: &Server, request: Request) -> Result<Request> {
        let (mut head, body) = request.into_parts();
        let mut sent = Request::new(body);
        sent.headers_mut().clone_from(&head.headers);
        let form = body_or_form(app, sent, app.options.max_upload).await?;
        head.extensions.insert(Self(Arc::new(Mutex::new(Some(form)))));
        Ok(Request::from_parts(head, axum::body::Body::empty()))
    }

    pub fn form(app: &Server, viewer: &Viewer, request: &Request) -> Result<Form> {
        app.limits.count(viewer)?;
        let form = request.extensions().get::<Self>().and_then(|received| received.0.lock().ok()?.take());
        form.ok_or_else(|| Error::internal("the upload was not read ahead"))
    }
}

/// The API takes a file in two ways: as the whole body, or as a form's `answer`.
pub async fn body_or_form(app: &Server, request: Request, limit: u64) -> Result<Form> {
    if boundary(&request).is_some() {
        return Form::receive(app, request, limit, 1).await;
    }
    refuse_declared_size(&request, limit, limit)?;
    let body = request.into_body().into_data_stream().map_err(broken);
    let incoming = app.spool.receive(limit, 0);
    let upload = collect(app, body, None, incoming).await?;
    Ok(Form(vec![(WHOLE_BODY.into(), upload)]))
}

fn boundary(request: &Request) -> Option<String> {
    let content_type = header_text(request.headers(), header::CONTENT_TYPE)?;
    multer::parse_boundary(content_type).ok()
}

pub fn declared_size(request: &Request) -> Option<u64> {
    header_text(request.headers(), header::CONTENT_LENGTH)?.parse().ok()
}

fn refuse_declared_size(request: &Request, most: u64, limit: u64) -> Result<()> {
    if declared_size(request) > Some(most) { Err(Incoming::too_large(limit)) } else { Ok(()) }
}

async fn collect(
    app: &Server,
    chunks: impl Stream<Item = Result<Bytes>>,
    file_name: Option<&str>,
    mut incoming: Incoming,
) -> Result<Upload> {
    let mut chunks = std::pin::pin!(chunks);
    while let Some(chunk) = chunks.try_next().await? {
        incoming.push(&chunk)?;
    }
    Ok(incoming.finish(file_name, app.clock.now()))
}

fn broken(cause: impl ToString) -> Error {
    Error::invalid(msg!("upload-broken", cause = text::quote(&cause.to_string())))
}
