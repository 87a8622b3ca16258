//! `user` and `settings`.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::Exit;
use super::files::{note, print_lines, print_table};
use crate::app::App;
use crate::app::access::Actor::Console;
use crate::app::accounts::sessions;
use crate::app::accounts::users::{self, Leftover, UserChange};
use crate::app::backups;
use crate::app::site::admin;
use crate::foundation::error::Result;
use crate::foundation::message::msg;
use crate::store::users::Role;

#[derive(clap::Subcommand)]
pub enum User {
    /// Add an account, and print its password
    Add {
        login: String,
        #[arg(long, default_value = "contestant", value_parser = role())]
        role: Role,
        #[arg(long, default_value = "")]
        name: String,
    },
    /// Print a new API token
    Token { login: String },
    /// Add the people in a CSV, TSV or xlsx file, and print the new accounts as CSV
    Import(Box<super::roster::Import>),
    /// Show every account
    List,
    /// Reset a password, and print the new one
    Password { login: String },
    /// Correct a person's name
    Rename { login: String, name: String },
    /// Change a role
    Role {
        login: String,
        #[arg(value_parser = role())]
        role: Role,
    },
    /// Lift the lock that failed logins have caused
    Unlock { login: String },
    /// End an account's sessions and tokens
    Revoke { login: String },
    /// Shut an account out, keeping its data
    Disable { login: String },
    /// Let a disabled account in again
    Enable { login: String },
    /// Delete an account with its submissions, for good
    Erase {
        login: String,
        /// Confirm that this cannot be undone
        #[arg(long, required = true)]
        yes: bool,
    },
}

fn role() -> impl TypedValueParser<Value = Role> {
    PossibleValuesParser::new(Role::ALL.map(Role::word))
        .try_map(|word| Role::ALL.into_iter().find(|role| role.word() == word).ok_or("no such role"))
}

impl User {
    pub async fn run(self, app: &App) -> Result<Exit> {
        let (login, change) = match self {
            Self::Add { login, role, name } => {
                let slip = users::add_user(app, &Console, &login, &name, role).await?;
                return print_lines([slip.password]);
            }
            Self::Token { login } => return print_lines([sessions::new_token(app, &Console, &login).await?]),
            Self::Password { login } => {
                let users = users::users_to_reset(app, &Console, Some(&login), None).await?;
                let slips = users::reset_passwords(app, &Console, users).await?;
                return print_lines(slips.iter().map(|slip| &slip.password));
            }
            Self::Rename { login, name } => {
                return users::rename(app, &Console, &login, &name).await.map(|_| Exit::Yes);
            }
            Self::Import(import) => return import.run(app).await,
            Self::List => return list(app).await,
            Self::Role { login, role } => (login, UserChange::Role(role)),
            Self::Unlock { login } => (login, UserChange::Unlock),
            Self::Revoke { login } => (login, UserChange::Revoke),
            Self::Disable { login } => (login, UserChange::Disable),
            Self::Enable { login } => (login, UserChange::Enable),
            Self::Erase { login, .. } => (login, UserChange::Erase),
        };
        let changed = users::change_user(app, &Console, &login, change).await?;
        let caveat = match changed.leftover {
            None => String::new(),
            Some(Leftover::InWriteAheadLog) => {
                "; a copy stays in the write-ahead log until the server next stops".into()
            }
            Some(Leftover::InUnusedSpace(cause)) => {
                format!("; traces may stay in the file's unused space ({cause}), but in no new backup")
            }
        };
        note(format!("{login}: {}{caveat}", change.describe()));
        if matches!(change, UserChange::Erase) {
            note(msg!("user-erase-backups", most = backups::MOST_KEPT).to_string());
        }
        Ok(Exit::Yes)
    }
}

async fn list(app: &App) -> Result<Exit> {
    let mut rows = vec![["login", "role", "last login", "name"].map(String::from).to_vec()];
    let mut page = users::list(app, &Console, "", "").await?;
    while let Some(last) = page.last().map(|user| user.login.clone()) {
        for user in page {
            let state = if user.is_disabled { " (disabled)" } else { "" };
            let role = format!("{}{state}", user.role.word());
            let last_login = user.last_login_at.map_or("never".into(), |at| at.to_string());
            rows.push(vec![user.login, role, last_login, user.name]);
        }
        page = users::list(app, &Console, "", &last).await?;
    }
    print_table(&rows)
}

#[derive(clap::Args)]
pub struct Switches {
    /// Whether people may make their own accounts
    #[arg(long, value_parser = open_or_closed())]
    registration: Option<bool>,
    /// Whether people may practise without an account
    #[arg(long, value_parser = open_or_closed())]
    practice: Option<bool>,
}

fn open_or_closed() -> impl TypedValueParser<Value = bool> {
    PossibleValuesParser::new(["open", "closed"]).map(|word| word == "open")
}

impl Switches {
    pub async fn run(self, app: &App) -> Result<Exit> {
        if self.registration.or(self.practice).is_some() {
            admin::set_switches(app, &Console, self.registration, self.practice).await?;
        }
        let settings = admin::settings(app).await?;
        let line = |name: &str, is_open: bool| format!("{name}: {}", if is_open { "open" } else { "closed" });
        print_lines([line("registration", settings.is_registration_open), line("practice", settings.is_practice_open)])
    }
}
