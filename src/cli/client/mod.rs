//! The contestant's terminal client. It knows a judge only through the API, and opens no database.

mod account;
mod connection;
mod login;
mod replies;
mod run;
mod source;
mod submit;
mod venue;

pub use login::{Login, log_out};
pub use submit::Submit;
