//! Names for things: by their content, or unguessable.

use sha2::{Digest as _, Sha256};

pub type Digest = [u8; 32];

pub fn digest(bytes: &[u8]) -> Digest {
    Sha256::digest(bytes).into()
}

pub fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the operating system gives random bytes");
    bytes
}

/// 128 random bits, fit for a URL.
pub fn unguessable() -> String {
    hex::encode(random_bytes::<16>())
}
