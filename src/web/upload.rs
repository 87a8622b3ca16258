//! Receives a request's files, counting their bytes against a limit as they arrive.

use axum::extract::Request;
use axum::http::header;
use futures_util::{Stream, StreamExt, TryStreamExt};

use super::App;
use super::visit::header_text;
use crate::foundation::error::{Error, Result};
use crate::foundation::message::msg;
use crate::foundation::text;
use crate::judge::{Incoming, Upload};

/// Boundaries, part headers and small fields do not count against the limit, up to this much.
const FORM_OVERHEAD: u64 = 1 << 20;
const MOST_PARTS: usize = 2000;

/// The parts of a `multipart/form-data` request, by field name.
pub struct Form(Vec<(String, Upload)>);

impl Form {
    /// Each part may have `limit` bytes, and all together `parts_at_limit` times that.
    pub async fn receive(app: &App, request: Request, limit: u64, parts_at_limit: u64) -> Result<Self> {
        let most = limit.saturating_mul(parts_at_limit).saturating_add(FORM_OVERHEAD);
        refuse_declared_size(&request, most, limit)?;
        let boundary = boundary(&request).ok_or_else(|| Error::invalid(msg!("not-a-form")))?;
        let constraints = multer::Constraints::new().size_limit(multer::SizeLimit::new().whole_stream(most));
        let mut multipart = multer::Multipart::with_constraints(paced(request), boundary, constraints);
        let failed = |error| match error {
            multer::Error::StreamSizeExceeded { .. } => Incoming::too_large(limit),
            error => broken(error),
        };
        let mut parts = Vec::new();
        while let Some(field) = multipart.next_field().await.map_err(failed)? {
            if parts.len() == MOST_PARTS {
                return Err(Error::invalid(msg!("too-many-files", most = MOST_PARTS)));
            }
            let (name, file_name) = (field.name().unwrap_or_default().to_owned(), field.file_name().map(str::to_owned));
            parts.push((name, collect(app, field.map_err(failed), file_name.as_deref(), limit).await?));
        }
        // The request is one upload, and its time is that of its last byte.
        let now = app.judge.clock.now();
        parts.iter_mut().for_each(|(_, part)| part.received_at = now);
        Ok(Self(parts))
    }

    fn take_if(&mut self, is_wanted: impl Fn(&str, &Upload) -> bool) -> Option<Upload> {
        let position = self.0.iter().position(|(name, part)| is_wanted(name, part))?;
        Some(self.0.remove(position).1)
    }

    /// Empty if the field is missing.
    pub fn text(&mut self, field: &str) -> Result<String> {
        let bytes = self.take_if(|name, _| name == field).map(|mut part| part.bytes()).transpose()?;
        Ok(text::decode(&bytes.unwrap_or_default()).into_owned())
    }

    /// A browser sends a file field even when no file was chosen.
    pub fn file(&mut self, field: &str) -> Option<Upload> {
        self.take_if(|name, part| name == field && (part.size > 0 || part.file_name.is_some()))
    }

    /// The chosen file, or else the pasted text.
    pub fn answer(&mut self) -> Result<Upload> {
        let pasted = |form: &mut Self| {
            form.take_if(|name, _| name == "text").or_else(|| form.take_if(|name, _| name == "answer"))
        };
        self.file("answer").or_else(|| pasted(self)).ok_or_else(|| Error::invalid(msg!("no-answer")))
    }
}

/// The API's two ways to send a file: as the whole body, or as a form's `answer`.
pub async fn body_or_form(app: &App, request: Request, limit: u64) -> Result<Form> {
    if boundary(&request).is_some() {
        return Form::receive(app, request, limit, 1).await;
    }
    refuse_declared_size(&request, limit, limit)?;
    let body = request.into_body().into_data_stream().map_err(broken);
    Ok(Form(vec![("answer".into(), collect(app, body, None, limit).await?)]))
}

/// Pauses after each piece. The form parser buffers all that is ready, and takes a form for cut
/// short if its first piece and its end arrive in one go.
fn paced(request: Request) -> impl Stream<Item = Result<axum::body::Bytes, axum::Error>> {
    futures_util::stream::unfold(request.into_body().into_data_stream(), |mut body| async {
        tokio::task::yield_now().await;
        Some((body.next().await?, body))
    })
}

fn boundary(request: &Request) -> Option<String> {
    multer::parse_boundary(header_text(request.headers(), header::CONTENT_TYPE)?).ok()
}

fn refuse_declared_size(request: &Request, most: u64, limit: u64) -> Result<()> {
    let declared = header_text(request.headers(), header::CONTENT_LENGTH).and_then(|length| length.parse::<u64>().ok());
    if declared > Some(most) { Err(Incoming::too_large(limit)) } else { Ok(()) }
}

async fn collect(
    app: &App,
    chunks: impl Stream<Item = Result<axum::body::Bytes>>,
    file_name: Option<&str>,
    limit: u64,
) -> Result<Upload> {
    let mut chunks = std::pin::pin!(chunks);
    let mut incoming = app.judge.receive(limit);
    while let Some(chunk) = chunks.try_next().await? {
        incoming.push(&chunk)?;
    }
    Ok(incoming.finish(file_name, app.judge.clock.now()))
}

fn broken(cause: impl ToString) -> Error {
    Error::invalid(msg!("upload-broken", cause = text::quote(&cause.to_string())))
}
