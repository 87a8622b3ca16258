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
    /// A further refusal of the same form or file.
    next: Option<Box<Self>>,
}

/// Gathers all that is wrong with one form or file, so that it can be mended in one go.
#[derive(Default)]
pub struct Refusals(Vec<Error>);

impl Refusals {
    pub fn add(&mut self, error: Error) {
        self.0.extend(error.each().map(|one| Error { next: None, ..one.clone() }));
    }

    /// The value, unless it was refused.
    pub fn keep<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.add(error)).ok()
    }

    /// A fault of the judge stands alone, since mending the rest would not help.
    pub fn finish(mut self) -> Result<()> {
        if let Some(position) = self.0.iter().position(Error::is_fault) {
            return Err(self.0.swap_remove(position));
        }
        self.0.into_iter().rev().reduce(|later, one| Error { next: Some(Box::new(later)), ..one }).map_or(Ok(()), Err)
    }
}

impl Error {
    pub fn new(kind: Kind, message: impl Into<Message>) -> Self {
        Self { kind, message: message.into(), field: None, next: None }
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

    /// This one, and the further refusals that came with it.
    pub fn each(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |one| one.next.as_deref())
    }

    /// Changes this one, and the further refusals alike.
    pub fn map_each(mut self, change: &impl Fn(Self) -> Self) -> Self {
        let next = self.next.take().map(|next| Box::new(next.map_each(change)));
        Self { next, ..change(self) }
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
        let lines: Vec<_> = self.each().map(|one| one.message.to_string()).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::new(Kind::Unavailable, error.to_string())
    }
}
