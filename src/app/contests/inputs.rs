//! Makes the inputs that contestants take.

use std::sync::Arc;

use crate::app::problems::loader::Loader;
use crate::app::runtime::pool::Pool;
use crate::foundation::error::Result;
use crate::foundation::ids::{ContestId, DatasetId, UserId};
use crate::problem::Recipe;
use crate::problem::description::TestData;
use crate::store::blobs::NewDataset;
use crate::store::tests::Test;
use crate::store::{Db, Store};

pub struct ContestInputs {
    pub(in crate::app) store: Arc<Store>,
    pub(in crate::app) input_pool: Pool,
    pub(in crate::app) loader: Arc<Loader>,
}

/// The data for a new attempt.
pub(in crate::app) enum AttemptInput {
    Stored(DatasetId),
    Fresh(Box<NewDataset>),
}

impl ContestInputs {
    /// `owner` is the contestant and the attempt's number, for a personal input.
    pub(in crate::app) async fn draw(
        &self,
        contest_id: ContestId,
        test: &Test,
        owner: Option<(UserId, i64)>,
    ) -> Result<AttemptInput> {
        let Some(recipe) = test.recipe.clone() else {
            return Ok(AttemptInput::Stored(test.dataset_id));
        };
        if owner.is_none()
            && let Some(shared) = self.store.read().await?.shared_dataset(contest_id, test.id).await?
        {
            return Ok(AttemptInput::Stored(shared));
        }
        let (user_id, number) = owner.unwrap_or_default();
        let secret = self.store.read().await?.installation_secret().await?;
        let seed = format!("{secret} {contest_id} {} {user_id} {number}", test.id);
        let problem = self.loader.of_test(test).await?;
        let generate = move || NewDataset::pack(&problem, &TestData::generated(&problem, &Recipe { seed, ..recipe })?);
        Ok(AttemptInput::Fresh(Box::new(self.input_pool.run(generate).await?)))
    }
}

impl AttemptInput {
    /// Call it in the transaction that adds the attempt.
    pub(in crate::app) async fn store(self, db: &mut Db) -> Result<DatasetId> {
        match self {
            Self::Stored(id) => Ok(id),
            Self::Fresh(dataset) => db.put_dataset(&dataset).await,
        }
    }
}
