//! Lets our own value types be bound to queries and read from rows.

use sqlx::encode::IsNull;
use sqlx::error::BoxDynError;
use sqlx::sqlite::{SqliteTypeInfo, SqliteValueRef};
use sqlx::{Database, Decode, Encode, Sqlite, Type};

use crate::foundation::ids;
use crate::foundation::points::Points;
use crate::foundation::time::Moment;
use crate::grading::Verdict;
use crate::problem::compare::Comparison;

/// Stores `$ours` as the SQLite type `$stored`, given a function that converts each way.
macro_rules! column {
    ($ours:ty as $stored:ty, $write:expr, $read:expr) => {
        impl Type<Sqlite> for $ours {
            fn type_info() -> SqliteTypeInfo {
                <$stored as Type<Sqlite>>::type_info()
            }
        }

        impl Encode<'_, Sqlite> for $ours {
            fn encode_by_ref(&self, buffer: &mut <Sqlite as Database>::ArgumentBuffer) -> Result<IsNull, BoxDynError> {
                let write: fn(&$ours) -> $stored = $write;
                <$stored as Encode<Sqlite>>::encode(write(self), buffer)
            }
        }

        impl Decode<'_, Sqlite> for $ours {
            fn decode(value: SqliteValueRef<'_>) -> Result<Self, BoxDynError> {
                let read: fn($stored) -> Result<$ours, BoxDynError> = $read;
                read(<$stored as Decode<Sqlite>>::decode(value)?)
            }
        }
    };
}

column!(Points as i64, |points| points.millionths(), |millionths| Ok(millionths.into()));
column!(Moment as i64, |moment| moment.0, |milliseconds| Ok(Moment(milliseconds)));
column!(Verdict as String, |verdict| verdict.code().into(), verdict_from_code);
column!(Comparison as String, Comparison::to_string, |flags| Ok(flags.parse()?));

fn verdict_from_code(code: String) -> Result<Verdict, BoxDynError> {
    Ok(serde_json::from_value(serde_json::Value::String(code))?)
}

macro_rules! id_columns {
    ($($name:ident),*) => {$(
        column!(ids::$name as i64, |id| id.0, |id| Ok(ids::$name(id)));
    )*};
}

id_columns!(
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
