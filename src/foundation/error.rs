//! The one error type. Its kind decides the HTTP status; its message tells a person what to do.

use std::borrow::Cow;
use std::{fmt, io};

use super::message::{Message, msg};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Invalid,
    NotLoggedIn,
    Forbidden,
    NotFound,
    Conflict,
    TooLarge,
    /// A budget of storage is spent.
    Full,
    TooOften {
        retry_seconds: u64,
    },
    /// One of a problem's programs failed. The message quotes it, so it is for staff alone.
    ProgramFailed,
    /// What a contestant is told of that.
    JudgeFailed,
    /// A passing fault of the machine, such as a full disk or a locked database.
    Unavailable,
    /// A fault of ours. Its message goes to the log, never to a visitor.
    Internal,
}

#[derive(Clone, Debug)]
pub struct Error {
    pub kind: Kind,
    pub message: Message,
    /// The name of the form's field that the message belongs beside.
    pub field: Option<Cow<'static, str>>,
}

impl Error {
    pub fn new(kind: Kind, message: impl Into<Message>) -> Self {
        Self { kind, message: message.into(), field: None }
    }

    pub fn invalid(message: impl Into<Message>) -> Self {
        Self::new(Kind::Invalid, message)
    }

    pub fn forbidden(message: impl Into<Message>) -> Self {
        Self::new(Kind::Forbidden, message)
    }

    pub fn not_found(message: impl Into<Message>) -> Self {
        Self::new(Kind::NotFound, message)
    }

    pub fn deleted_meanwhile() -> Self {
        Self::not_found(msg!("deleted-meanwhile"))
    }

    pub fn conflict(message: impl Into<Message>) -> Self {
        Self::new(Kind::Conflict, message)
    }

    pub fn internal(cause: impl fmt::Display) -> Self {
        Self::new(Kind::Internal, cause.to_string())
    }

    /// The judge failed, as opposed to refusing.
    pub fn is_fault(&self) -> bool {
        matches!(self.kind, Kind::Unavailable | Kind::Internal)
    }

    /// For a contestant whose own input made a program fail. They may not see what it printed.
    pub fn without_programs_words(self) -> Self {
        match self.kind {
            Kind::ProgramFailed => Self::invalid(msg!("judges-program-failed")),
            _ => self,
        }
    }

    /// Says which file or step the error is about.
    pub fn at(self, place: impl fmt::Display) -> Self {
        self.within(place.to_string().into())
    }

    /// Like [`Self::at`], with words that are translated too.
    pub fn within(self, place: Message) -> Self {
        let message = msg!("error-at").with_message("place", place).with_message("cause", self.message);
        Self { message, ..self }
    }

    pub fn in_field(self, name: impl Into<Cow<'static, str>>) -> Self {
        Self { field: Some(name.into()), ..self }
    }
}

/// Says which field of a form a result's error is about.
pub trait InField {
    fn in_field(self, name: &'static str) -> Self;
}

impl<T> InField for Result<T> {
    fn in_field(self, name: &'static str) -> Self {
        self.map_err(|error| error.in_field(name))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(f)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::new(Kind::Unavailable, error.to_string())
    }
}
