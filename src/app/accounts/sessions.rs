//! What people do with their own account: log in and out, register, passwords and tokens.

use super::{passwords, users};
use crate::app::access::Actor;
use crate::app::{App, audit, lookup};
use crate::foundation::error::{Error, InField, Kind, Result};
use crate::foundation::ids::UserId;
use crate::foundation::ids::{self, TokenId};
use crate::foundation::message::msg;
use crate::foundation::names;
use crate::foundation::time::{MINUTE, Moment};
use crate::store::Transaction;
use crate::store::credentials::Token;
use crate::store::devices::Device;
use crate::store::users::{Role, User};

/// For someone who has said that the computer is their own.
pub const REMEMBERED_MS: i64 = 14 * 24 * 60 * MINUTE;
const IDLE_MS: i64 = 12 * 60 * MINUTE;
/// A session in use is renewed this often.
const RENEWAL_MS: i64 = 5 * MINUTE;
const LOCK_MS: i64 = 5 * MINUTE;
const MOST_TOKENS: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SessionLength {
    /// It also ends with the browser.
    UntilIdle,
    Remembered,
}

/// Who is typing a password.
#[derive(Default)]
pub struct Caller {
    pub address: String,
    /// The secret in their browser's device cookie.
    pub device: Option<String>,
}

fn digest_of(secret: &str) -> String {
    hex::encode(ids::digest(secret.as_bytes()))
}

fn wrong_login() -> Error {
    Error::new(Kind::NotLoggedIn, msg!("wrong-login"))
}

fn refuse_if_locked(user: &User, now: Moment) -> Result<()> {
    let Some(until) = user.locked_until.filter(|&until| until > now) else { return Ok(()) };
    let wait_ms = until.0.abs_diff(now.0);
    let kind = Kind::TooOften { retry_seconds: wait_ms.div_ceil(1000) };
    Err(Error::new(kind, msg!("locked", count = wait_ms.div_ceil(MINUTE as u64))))
}

/// A browser keeps the one that goes with its first session, so it is still known after a crash has ended that session.
pub fn device_secret(session: &str) -> String {
    digest_of(&format!("device of {session}"))
}

/// Takes a session's secret or a token. A page that refreshes itself is no sign that anyone `is_there`.
pub async fn identify(app: &App, secret: &str, device: Device, is_there: bool) -> Result<Option<Actor>> {
    let now = app.clock.now();
    let holder = app.store.holder_of(secret).await?;
    let Some(holder) = holder.filter(|holder| holder.expires_at.is_none_or(|end| now < end)) else {
        return Ok(None);
    };
    if is_there && holder.ends_when_idle && holder.expires_at <= Some(now + (IDLE_MS - RENEWAL_MS)) {
        app.store.renew_session(secret, now + IDLE_MS);
    }
    Ok(Some(Actor::Account(holder.user.into(), holder.teaching, Some(device))))
}

/// Returns the secret of a new session.
pub async fn log_in(
    app: &App,
    login: &str,
    password: String,
    length: SessionLength,
    caller: &Caller,
) -> Result<String> {
    let user = verify(app, login.trim(), password, caller).await?;
    let secret = ids::unguessable();
    let now = app.clock.now();
    let ends_when_idle = length == SessionLength::UntilIdle;
    let expires_at = now + if ends_when_idle { IDLE_MS } else { REMEMBERED_MS };
    let browser = digest_of(&caller.device.clone().unwrap_or_else(|| device_secret(&secret)));
    let start = async move |db: &mut Transaction| {
        if !db.note_login(&user, Some(&browser), now).await? {
            return Err(wrong_login());
        }
        db.add_credential(user.id, &secret, now, Some(expires_at), ends_when_idle).await?;
        Ok(secret)
    };
    app.store.write_together(|db| Box::pin(start(db))).await
}

/// For a terminal, which keeps a token where a browser keeps a session.
pub async fn log_in_for_token(app: &App, login: &str, password: String, caller: &Caller) -> Result<String> {
    let user = verify(app, login.trim(), password, caller).await?;
    let mut db = app.store.write().await?;
    if !db.note_login(&user, None, app.clock.now()).await? {
        return Err(wrong_login());
    }
    let actor = Actor::standing_in_for(user.clone());
    add_token(app, db, &actor, &user).await
}

/// Failures count against one account from one source, so they lock out neither the class nor the account's owner.
async fn verify(app: &App, login: &str, password: String, caller: &Caller) -> Result<User> {
    let _permit = app.turns.logins.acquire().await.map_err(Error::internal)?;
    let user = lookup::user_if_any(&mut app.store.read().await?, login).await?.ok_or_else(wrong_login)?;
    let now = app.clock.now();
    let browser = caller.device.as_deref().map(digest_of);
    let source = app.store.read().await?.login_source(user.id, browser.as_deref(), &caller.address).await?;
    if source.is_shut_out() {
        refuse_if_locked(&user, now)?;
    }

    let hash = user.password_hash.clone();
    let is_right = app.pools.hashing.run(move || passwords::matches(&password, &hash)).await?;
    if !is_right {
        let user_id = user.id;
        let lock_until = now + LOCK_MS;
        app.store.write_together(move |db| Box::pin(db.note_failed_login(user_id, source, now, lock_until))).await?;
        return Err(wrong_login());
    }
    if user.is_disabled {
        return Err(Error::forbidden(msg!("disabled")));
    }
    Ok(user)
}

pub async fn is_teachers(app: &App, secret: &str) -> Result<bool> {
    Ok(app.store.holder_of(secret).await?.is_some_and(|holder| !holder.teaching.groups.is_empty()))
}

pub async fn log_out(app: &App, secret: &str) -> Result<()> {
    let mut db = app.store.write().await?;
    db.revoke_secret(secret).await?;
    db.commit().await
}

pub async fn require_open_registration(app: &App) -> Result<()> {
    if app.store.read().await?.settings().await?.is_registration_open {
        Ok(())
    } else {
        Err(Error::forbidden(msg!("registration-closed")))
    }
}

/// Returns the secret of a new session.
pub async fn register(app: &App, login: &str, name: &str, password: String, caller: &Caller) -> Result<String> {
    require_open_registration(app).await?;
    let newcomer = Newcomer::check(app, login, name, password).await?;
    let mut db = app.store.write().await?;
    newcomer.add(&mut db).await?;
    db.commit().await?;
    newcomer.log_in(app, caller).await
}

/// Someone who makes their own account.
pub(in crate::app) struct Newcomer {
    login: String,
    name: String,
    password: passwords::Password,
}

impl Newcomer {
    pub async fn check(app: &App, login: &str, name: &str, password: String) -> Result<Self> {
        let login = names::login(login).in_field("login")?;
        let name = names::person(name).in_field("name")?;
        let password = app.pools.hashing.run(|| passwords::chosen(password)).await.in_field("password")?;
        Ok(Self { login, name, password })
    }

    pub async fn add(&self, db: &mut Transaction) -> Result<UserId> {
        let added = db.add_user(&self.login, &self.name, Role::Contestant, &self.password.hash).await?;
        added.ok_or_else(|| users::login_taken(&self.login))
    }

    pub async fn log_in(self, app: &App, caller: &Caller) -> Result<String> {
        log_in(app, &self.login, self.password.plain, SessionLength::UntilIdle, caller).await
    }
}

/// Ends every session and token, and returns the secret of a new session.
pub async fn change_password(
    app: &App,
    actor: &Actor,
    current: String,
    new: String,
    caller: &Caller,
) -> Result<String> {
    let login = &actor.account()?.login;
    let user = match verify(app, login, current, caller).await {
        // The sender is logged in, and must not be sent to the login page for a typing mistake.
        Err(error) if error.kind == Kind::NotLoggedIn => Err(Error::invalid(msg!("wrong-password"))),
        verified => verified,
    };
    let user = user.in_field("current")?;
    let password = app.pools.hashing.run(|| passwords::chosen(new)).await.in_field("password")?;
    let mut db = app.store.write().await?;
    db.set_password(user.id, &password.hash).await?;
    db.commit().await?;
    log_in(app, login, password.plain, SessionLength::UntilIdle, caller).await
}

pub async fn tokens(app: &App, actor: &Actor) -> Result<Vec<Token>> {
    app.store.read().await?.tokens(actor.account()?.id).await
}

/// For one's own account, or from the command line for any.
pub async fn new_token(app: &App, actor: &Actor, login: &str) -> Result<String> {
    let mut db = app.store.write().await?;
    let user = match actor {
        Actor::Console => lookup::user(&mut db, login).await?,
        _ => actor.account()?.clone(),
    };
    add_token(app, db, actor, &user).await
}

async fn add_token(app: &App, mut db: Transaction, actor: &Actor, user: &User) -> Result<String> {
    if db.tokens(user.id).await?.len() >= MOST_TOKENS {
        return Err(Error::conflict(msg!("too-many-tokens", most = MOST_TOKENS)));
    }
    let token = ids::new_token();
    db.add_credential(user.id, &token, app.clock.now(), None, false).await?;
    if actor.is_staff() {
        audit::commit_as(app, db, actor, Some(user.id), msg!("audit-token-made")).await?;
    } else {
        db.commit().await?;
    }
    Ok(token)
}

pub async fn revoke_token(app: &App, actor: &Actor, token_id: TokenId) -> Result<()> {
    let mut db = app.store.write().await?;
    db.revoke_token(actor.account()?.id, token_id).await?;
    db.commit().await
}
