//! The life of a cluster in a test.

use anyhow::Result;
use coracle::{Cluster, Controllers};
use serde_json::json;

use crate::support::{Test, refusal};

const CONFIG_MAPS: &str = "/api/v1/namespaces/default/configmaps";
const SETTINGS: &str = "/api/v1/namespaces/default/configmaps/settings";

#[tokio::test]
async fn a_watch_shows_each_write() -> Result<()> {
    let test = Test::start(Cluster::builder().controllers(Controllers::None)).await?;
    let mut watch = test.watch(CONFIG_MAPS).await?;

    let created = test.post(CONFIG_MAPS, &json!({"metadata": {"name": "settings"}})).await?;
    let patched = test.patch(SETTINGS, &json!({"data": {"mode": "fast"}})).await?;
    test.delete(SETTINGS).await?;

    assert_eq!(watch.next().await?, ("ADDED", created));
    assert_eq!(watch.next().await?, ("MODIFIED", patched));
    assert_eq!(watch.next().await?.0, "DELETED");
    assert_eq!(refusal(test.get(SETTINGS).await), Some(404));
    Ok(())
}

#[tokio::test]
async fn a_data_folder_keeps_objects_and_credentials() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let first = Test::start(Cluster::builder().data_dir(folder.path())).await?;
    let created = first.post(CONFIG_MAPS, &json!({"metadata": {"name": "settings"}})).await?;
    let token = first.cluster.listen().await?.token().to_owned();
    first.cluster.close().await;

    let second = Test::start(Cluster::builder().data_dir(folder.path())).await?;
    assert_eq!(second.get(SETTINGS).await?, created);
    assert_eq!(second.cluster.listen().await?.token(), token);
    Ok(())
}
