//! A form that has been received: its text fields and its files.

use std::collections::BTreeMap;
use std::io::Read;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::Extension;
use axum::http::StatusCode;
use serde::de::DeserializeOwned;
use sha2::{Digest as _, Sha256};

use super::edit::Seen;
use super::outcome::{Question, Stop};
use crate::app::runtime::upload::Upload;
use crate::foundation::error::{Error, Result};
use crate::foundation::ids::Digest;
use crate::foundation::message::{Message, msg};
use crate::foundation::text;
use crate::web::{Server, upload};

/// These fields are never kept to be shown again.
const PASSWORD_FIELDS: [&str; 2] = ["password", "current"];
/// A file that waits for a yes counts as memory at this rate, so that one budget bounds temporary files too.
const DISK_BYTES_PER_BYTE: u64 = 128;
const BYTES_PER_FILE: u64 = 64 << 10;
/// A short field is read however much text came before it.
const ALWAYS_A_FIELD: u64 = 1024;

pub(super) type Fields = Vec<(String, String)>;

/// Clones share the files.
#[derive(Clone, Default)]
pub struct Form {
    /// `None` if the body was not a form.
    fields: Option<Arc<Fields>>,
    uploads: Arc<Mutex<upload::Form>>,
    /// The questions that the sender has answered with yes.
    pub(super) confirmed: Vec<Message>,
    /// `None` unless its page drew it from something stored.
    pub(super) seen: Option<Seen>,
    /// What a refusal fills in, once an edit has brought the form up to date.
    up_to_date: Arc<Mutex<Option<Typed>>>,
}

/// What a refused form is drawn from.
#[derive(Clone)]
pub(super) struct Typed {
    pub fields: Fields,
    pub seen: Option<Seen>,
}

impl Form {
    /// Reads the text fields into a struct or an enum. Ticked boxes that share a name become one list, with commas.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Stop> {
        if self.fields.is_none() {
            let error = Error::invalid(msg!("form-not-encoded"));
            return Err(Stop::with((StatusCode::UNSUPPORTED_MEDIA_TYPE, Extension(error))));
        }
        let mut values = BTreeMap::<&str, Vec<&str>>::new();
        for (name, value) in self.fields() {
            values.entry(name).or_default().push(value);
        }
        let pairs = values.into_iter().map(|(name, values)| (name, values.join(", ")));
        let encoded = form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish();
        let deserializer = serde_urlencoded::Deserializer::new(form_urlencoded::parse(encoded.as_bytes()));
        serde_path_to_error::deserialize(deserializer).map_err(|cause| {
            let message = msg!("bad-request", cause = text::quote(&cause.to_string()));
            let error = Error::invalid(message).in_field(cause.path().to_string());
            Stop::with((StatusCode::UNPROCESSABLE_ENTITY, Extension(error)))
        })
    }

    /// Every text field's name and value, in the order in which they were sent.
    pub fn fields(&self) -> &[(String, String)] {
        self.fields.as_deref().map_or(&[], Vec::as_slice)
    }

    /// A field as it was typed. It is empty if it was not sent.
    pub fn text(&self, field: &str) -> &str {
        self.text_or(field, "")
    }

    pub fn text_or<'a>(&'a self, field: &str, unsent: &'a str) -> &'a str {
        let found = self.fields().iter().find(|(name, _)| name == field);
        found.map_or(unsent, |(_, value)| value)
    }

    /// A field without the space around it, unless that leaves nothing.
    pub fn word(&self, field: &str) -> Option<String> {
        let word = self.text(field).trim();
        (!word.is_empty()).then(|| word.to_owned())
    }

    /// Takes a chosen file out of the form. Before [`Self::confirm`], use [`Self::copy_of_file`].
    pub fn file(&self, field: &str) -> Option<Upload> {
        self.uploads().file(field)
    }

    /// Leaves the file in the form, where the handler finds it again after a question.
    pub fn copy_of_file(&self, app: &Server, field: &str) -> Result<Option<Upload>> {
        let mut uploads = self.uploads();
        let mut parts = uploads.parts_mut().iter_mut();
        let Some((_, file)) = parts.find(|(name, part)| name == field && part.is_given()) else {
            return Ok(None);
        };
        let spool = app.spool.receive(file.size, 0);
        tokio::task::block_in_place(|| file.copy(spool)).map(Some)
    }

    /// Takes all the parts out, for the rules that choose among chosen files and pasted text.
    pub fn take_uploads(&self) -> upload::Form {
        std::mem::take(&mut self.uploads())
    }

    /// Stops the handler and asks, unless the sender has said yes to this question.
    pub fn confirm(&self, question: Question) -> Result<(), Stop> {
        if self.would_ask(&question) { Err(question.into()) } else { Ok(()) }
    }

    /// For a question whose details cost work to find. The handler then asks by returning it as its error.
    pub fn would_ask(&self, question: &Question) -> bool {
        !self.confirmed.contains(&question.text)
    }

    pub(super) fn from_encoded(body: &[u8]) -> Self {
        let fields = form_urlencoded::parse(body).into_owned().collect();
        Self { fields: Some(Arc::new(fields)), ..Self::default() }
    }

    pub(super) fn from_multipart(mut uploads: upload::Form, most_text: u64) -> Result<Self> {
        let mut fields = Fields::new();
        let mut room = most_text;
        for (name, part) in uploads.parts_mut() {
            if part.file_name.is_none() && part.size <= room.max(ALWAYS_A_FIELD) {
                room = room.saturating_sub(part.size);
                fields.push((name.clone(), text::decode(&part.bytes()?).into_owned()));
            }
        }
        Ok(Self { fields: Some(Arc::new(fields)), uploads: Arc::new(Mutex::new(uploads)), ..Self::default() })
    }

    /// Two requests have the same digest if their address, with its key, and their content are the same.
    pub(super) fn digest(&self, address: &str) -> Result<Digest> {
        let mut hasher = Sha256::new();
        let mut add = |bytes: &[u8]| {
            hasher.update(bytes.len().to_le_bytes());
            hasher.update(bytes);
        };
        add(address.as_bytes());
        for (name, value) in self.fields() {
            add(name.as_bytes());
            add(value.as_bytes());
        }
        let mut chunk = Vec::new();
        for (name, part) in self.uploads().parts_mut() {
            add(name.as_bytes());
            add(part.file_name.as_deref().unwrap_or_default().as_bytes());
            let content = part.reader()?;
            while content.take(64 << 10).read_to_end(&mut chunk)? > 0 {
                add(&chunk);
                chunk.clear();
            }
        }
        Ok(hasher.finalize().into())
    }

    pub(super) fn brought_up_to_date(&self, fields: Fields, seen: Seen) -> Self {
        let typed = Typed { fields: fields.clone(), seen: Some(seen) };
        *self.up_to_date.lock().unwrap_or_else(PoisonError::into_inner) = Some(typed);
        Self { fields: self.fields.as_ref().map(|_| Arc::new(fields)), ..self.clone() }
    }

    /// What to fill in again after a refusal.
    pub(super) fn without_passwords(&self) -> Typed {
        let up_to_date = self.up_to_date.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let mut typed = up_to_date.unwrap_or_else(|| Typed { fields: self.fields().to_vec(), seen: self.seen.clone() });
        typed.fields.retain(|(name, _)| !PASSWORD_FIELDS.contains(&name.as_str()));
        typed
    }

    pub(super) fn has_uploads(&self) -> bool {
        !self.uploads().parts_mut().is_empty()
    }

    /// What it costs to keep the form while a question is open.
    pub(super) fn weight(&self) -> usize {
        let mut uploads = self.uploads();
        let files = uploads.parts_mut().iter().map(|(_, part)| BYTES_PER_FILE + part.size / DISK_BYTES_PER_BYTE);
        weight_of(self.fields()) + files.sum::<u64>() as usize
    }

    fn uploads(&self) -> MutexGuard<'_, upload::Form> {
        self.uploads.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) fn weight_of(fields: &[(String, String)]) -> usize {
    size_of_val(fields) + fields.iter().map(|(name, value)| name.len() + value.len()).sum::<usize>()
}
