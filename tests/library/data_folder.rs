//! A data folder that Coracle 0.1.0 wrote, which every later version must open. The fixture is never written again.

use std::{fs, path::Path};

use anyhow::Result;
use coracle::{Cluster, Controllers};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::support::{Test, refusal};

/// What the version that wrote the folder served at a path.
#[derive(Deserialize)]
struct Answer {
    path: String,
    body: Value,
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for child in fs::read_dir(from)? {
        let child = child?;
        let (from, to) = (child.path(), to.join(child.file_name()));
        if from.is_dir() { copy(&from, &to)? } else { fs::write(to, fs::read(from)?)? }
    }
    Ok(())
}

#[tokio::test]
async fn format_1_opens_and_reads_the_same() -> Result<()> {
    let folder = tempfile::tempdir()?;
    copy(&coracle_harness::repository().join("tests/fixtures/format-1"), folder.path())?;
    let test = Test::start(Cluster::builder().data_dir(folder.path()).controllers(Controllers::None)).await?;

    for line in include_str!("../fixtures/format-1/answers.jsonl").lines() {
        let Answer { path, body } = serde_json::from_str(line)?;
        assert_eq!(test.get(&path).await?, body, "{path}");
    }
    assert_eq!(refusal(test.get("/api/v1/namespaces/kept/configmaps/gone").await), Some(404));

    let service = |address| json!({"metadata": {"name": "b"}, "spec": {"clusterIP": address, "ports": [{"port": 80}]}});
    assert_eq!(refusal(test.post("/api/v1/namespaces/kept/services", &service("10.96.0.50")).await), Some(422));
    let created = test.post("/api/v1/namespaces/kept/services", &service("10.96.0.51")).await?;
    // The folder's last revision, 194, was a deletion.
    assert!(created["metadata"]["resourceVersion"].as_str().unwrap_or_default().parse::<i64>()? > 194);
    Ok(())
}
