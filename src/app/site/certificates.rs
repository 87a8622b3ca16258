//! Keeps what the server has got from an authority. `directory` is the address that names the authority.

use crate::app::App;
use crate::foundation::error::Result;
use crate::store::certificates::ChainAndKey;

pub async fn find(app: &App, directory: &str, domain: &str) -> Result<Option<ChainAndKey>> {
    app.store.read().await?.certificate(directory, domain).await
}

pub async fn keep(app: &App, directory: &str, domain: &str, pair: &ChainAndKey) -> Result<()> {
    let mut db = app.store.write().await?;
    db.put_certificate(directory, domain, pair).await?;
    db.commit().await
}

pub async fn account(app: &App, directory: &str) -> Result<Option<String>> {
    app.store.read().await?.account_with(directory).await
}

pub async fn keep_account(app: &App, directory: &str, account: &str) -> Result<()> {
    let mut db = app.store.write().await?;
    db.put_account_with(directory, account).await?;
    db.commit().await
}
