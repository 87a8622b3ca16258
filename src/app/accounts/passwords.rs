//! Making and checking passwords, with Argon2id. Each call is slow, and belongs in the hashing pool.

use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use argon2::{Argon2, Params};
use futures_util::{StreamExt, TryStreamExt};

use crate::app::runtime::pool::Pool;
use crate::foundation::error::{Error, Result};
use crate::foundation::ids;
use crate::foundation::message::msg;
use crate::foundation::progress::Progress;

const LENGTHS: std::ops::RangeInclusive<usize> = 8..=200;
/// It leaves out the characters that can be misread on a printed slip.
const ALPHABET: &[u8] = b"abcdefghjkmnpqrstuvwxyz23456789";

pub struct Password {
    pub plain: String,
    pub hash: String,
}

pub fn check_choice(plain: &str) -> Result<()> {
    if !LENGTHS.contains(&plain.chars().count()) {
        return Err(Error::invalid(msg!("bad-password", least = LENGTHS.start(), most = LENGTHS.end())));
    }
    Ok(())
}

/// A person's own choice may be guessable, so it gets Argon2's default cost of two passes over 19 MiB.
pub fn chosen(plain: String) -> Result<Password> {
    check_choice(&plain)?;
    hashed(as_on_a_slip(&plain), Params::DEFAULT)
}

/// 59 random bits cannot be guessed at any speed, so a light hash is enough, and a whole hall can log in at once.
pub fn generated() -> Result<Password> {
    hashed(random_groups::<3>(), Params::new(2048, 1, 1, None).map_err(Error::internal)?)
}

/// Groups of four letters and digits, with hyphens between them.
pub(in crate::app) fn random_groups<const COUNT: usize>() -> String {
    // Bytes beyond the last whole multiple of the alphabet would make its first letters more likely.
    let evenly_spread = |byte: &u8| usize::from(*byte) < 256 / ALPHABET.len() * ALPHABET.len();
    let bytes = std::iter::repeat_with(ids::random_bytes::<16>).flatten().filter(evenly_spread);
    let mut letters = bytes.map(|byte| char::from(ALPHABET[usize::from(byte) % ALPHABET.len()]));
    let groups: [String; COUNT] = std::array::from_fn(|_| letters.by_ref().take(4).collect());
    groups.join("-")
}

/// Each is the one given, or else a new one. It asks for no more threads than the pool has, so logins get their turn.
pub async fn for_many(pool: &Pool, given: Vec<Option<String>>, progress: &Progress) -> Result<Vec<Password>> {
    let total = given.len();
    let hash = |given: Option<String>| pool.run(|| given.map_or_else(generated, chosen));
    let mut hashed = futures_util::stream::iter(given).map(hash).buffered(pool.size());
    let mut passwords = Vec::new();
    while let Some(password) = hashed.try_next().await? {
        passwords.push(password);
        progress.report(msg!("step-passwords"), passwords.len(), total);
    }
    Ok(passwords)
}

/// Phones capitalise the first letter and add a space. A password of any other shape is left as it is.
fn as_on_a_slip(typed: &str) -> String {
    let tidy = typed.trim().to_ascii_lowercase();
    let is_group = |group: &str| group.len() == 4 && group.bytes().all(|letter| ALPHABET.contains(&letter));
    if tidy.len() == 14 && tidy.split('-').all(is_group) { tidy } else { typed.to_owned() }
}

fn hashed(plain: String, cost: Params) -> Result<Password> {
    let hash = Argon2::from(cost).hash_password(plain.as_bytes()).map_err(Error::internal)?;
    Ok(Password { plain, hash: hash.to_string() })
}

pub fn matches(plain: &str, hash: &str) -> Result<bool> {
    let hash = PasswordHash::new(hash).map_err(Error::internal)?;
    Ok(Argon2::default().verify_password(as_on_a_slip(plain).as_bytes(), &hash).is_ok())
}
