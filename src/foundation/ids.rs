//! Names for things: by their row, by their content, or unguessable.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

use super::error::Error;

/// Each table's ids have a type of their own, so that one cannot be passed for another.
macro_rules! row_ids {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub i64);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl FromStr for $name {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                text.parse().map(Self).map_err(|cause| Error::invalid(cause.to_string()))
            }
        }
    )*};
}

row_ids!(
    AttemptId,
    BlobId,
    ContestId,
    DatasetId,
    DeviceId,
    DraftId,
    EditionId,
    GroupId,
    TestGroupId,
    ProblemId,
    NewsId,
    QuestionId,
    RepairId,
    TaughtHintId,
    RevisionId,
    SubmissionId,
    TestId,
    TokenId,
    UserId,
    VersionId
);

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

const TOKEN_PREFIX: &str = "oj_";

pub fn new_token() -> String {
    format!("{TOKEN_PREFIX}{}", unguessable())
}

/// Whether the text has the form of an API token.
pub fn is_token(text: &str) -> bool {
    text.strip_prefix(TOKEN_PREFIX).is_some_and(|secret| hex::decode(secret).is_ok_and(|bytes| bytes.len() == 16))
}
