//! People: their accounts and sessions, rosters, and the switches that admins set.

pub(super) mod enrolment;
pub mod first_admin;
pub mod passwords;
pub mod rosters;
pub mod sessions;
pub mod teams;
pub mod users;
