//! `login` and `logout`.

use std::io::{self, IsTerminal, Write};

use reqwest::Method;
use serde_json::json;

use super::account::{Account, Origin, variable};
use super::connection::Connection;
use super::replies::{Me, NewToken};
use crate::cli::Exit;
use crate::cli::files::note;
use crate::foundation::error::{Error, Kind, Result};
use crate::foundation::ids;
use crate::foundation::language::Language;

#[derive(clap::Args)]
#[command(after_help = "It asks for your login and password. In place of the login you may give an API token, \
                        there or in OUTJUDGE_TOKEN.")]
pub struct Login {
    /// The judge's address, such as http://192.168.1.20:8080
    #[arg(value_parser = Origin::parse)]
    url: Origin,
}

impl Login {
    pub async fn run(self) -> Result<Exit> {
        let mut judge = Connection::new(Account { url: self.url, token: None }, Language::English)?;
        // No secret goes to an address that turns out to be something else.
        let document = judge.once(Method::GET, "/api/v1/openapi.json", |request| request).await?;
        if judge.parse::<serde_json::Value>(&document)?["info"]["title"] != "outjudge" {
            return Err(Error::invalid(format!("{} is no outjudge site", judge.account.url)));
        }

        let is_for_this_judge =
            variable("OUTJUDGE_URL").is_none_or(|url| Origin::parse(&url).as_ref() == Ok(&judge.account.url));
        judge.account.token = Some(match variable("OUTJUDGE_TOKEN").filter(|_| is_for_this_judge) {
            Some(token) => token,
            None => ask_for_token(&judge).await?,
        });
        let Me { login } = judge.get("/api/v1/me").await?;
        let file = judge.account.save()?;
        note(format!("logged in to {} as {login}", judge.account.url));
        note(format!("The token is in {}. On a shared computer, end with: outjudge logout", file.display()));
        Ok(Exit::Yes)
    }
}

async fn ask_for_token(judge: &Connection) -> Result<String> {
    let login = ask("Login: ")?.trim().to_owned();
    if ids::is_token(&login) {
        return Ok(login);
    }
    let password = if io::stdin().is_terminal() { rpassword::prompt_password("Password: ")? } else { ask("")? };
    let credentials = json!({ "login": login, "password": password });
    let reply = judge.once(Method::POST, "/api/v1/token", |request| request.json(&credentials)).await?;
    Ok(judge.parse::<NewToken>(&reply)?.token)
}

fn ask(prompt: &str) -> Result<String> {
    if io::stdin().is_terminal() {
        write!(io::stderr(), "{prompt}")?;
    }
    let line = io::stdin().lines().next().transpose()?;
    line.ok_or_else(|| Error::invalid("give a login and a password, each on a line of its own, or a token"))
}

/// The token leaves this computer even if the judge cannot be told.
pub async fn log_out() -> Result<Exit> {
    let Some(account) = Account::saved()? else {
        note("nobody is logged in");
        return Ok(Exit::Yes);
    };
    Account::forget()?;
    let judge = Connection::new(account, Language::English)?;
    match judge.once(Method::DELETE, "/api/v1/token", |request| request).await {
        Err(error) if error.kind != Kind::NotLoggedIn => {
            Err(error.at("the token is gone from this computer, but revoke it on your page too"))
        }
        _ => {
            note(format!("logged out of {}", judge.account.url));
            Ok(Exit::Yes)
        }
    }
}
