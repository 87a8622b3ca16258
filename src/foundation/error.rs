//! The one error type. Its kind decides the HTTP status; its message tells a person what to do.

use std::{fmt, io};

use super::message::Message;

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
    /// A passing fault of the machine, such as a full disk or a locked database.
    Unavailable,
    /// A fault of ours. Its message goes to the log, never to a visitor.
    Internal,
}

#[derive(Clone, Debug)]
pub struct Error {
    pub kind: Kind,
    pub message: Message,
}

impl Error {
    pub fn new(kind: Kind, message: impl Into<Message>) -> Self {
        Self { kind, message: message.into() }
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

    /// Says which file or step the error is about.
    pub fn at(self, place: impl fmt::Display) -> Self {
        Self::new(self.kind, format!("{place}: {}", self.message))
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
