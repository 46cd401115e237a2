//! `coracle serve --apply`.

use std::fs;

use anyhow::Result;
use serde_json::json;
use tempfile::tempdir;

use crate::support::{get, refusal, serve};

const SETTINGS: &str = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings, namespace: shop}\n";

#[test]
fn a_folder_is_applied_in_order_and_again_after_a_restart() -> Result<()> {
    let folder = tempdir()?;
    let write = |name: &str, text: &str| fs::write(folder.path().join("manifests").join(name), text);
    fs::create_dir(folder.path().join("manifests"))?;
    let namespace = json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "shop"}});
    write("1.json", &json!({"apiVersion": "v1", "kind": "List", "items": [namespace]}).to_string())?;
    write("notes.txt", "not a manifest")?;

    for mode in ["first", "second"] {
        let saved_on_windows = format!("\u{feff}---\n# nothing\n---\n{SETTINGS}data:\n  mode: {mode}\n---\n");
        write("2.yaml", &saved_on_windows.replace('\n', "\r\n"))?;
        let served = serve(folder.path(), &["--data-dir", "data", "--apply", "manifests"])?;
        assert_eq!(get(&served, "/api/v1/namespaces/shop/configmaps/settings")?["data"], json!({"mode": mode}));
    }
    Ok(())
}

#[test]
fn a_refusal_names_the_file_and_the_object() -> Result<()> {
    let cases = [
        (SETTINGS, r#"ConfigMap "settings": namespaces "shop" not found"#),
        ("kind: Widget\napiVersion: v1\nmetadata: {name: a}", r#"Widget "a": the kind "Widget" is not served in "v1""#),
        ("metadata: {name: a}", r#"object "a": it needs both an apiVersion and a kind"#),
        ("a: b\n---\nc: [", "line 3: "),
    ];
    for (manifest, reason) in cases {
        let folder = tempdir()?;
        fs::write(folder.path().join("app.yaml"), manifest)?;
        let message = refusal(folder.path(), &["serve", "--port", "0", "--in-memory", "--apply", "app.yaml"])?;
        assert!(message.starts_with(&format!("coracle: \"app.yaml\": {reason}")), "{message}");
        assert!(!folder.path().join(".coracle/kubeconfig").exists());
    }
    Ok(())
}

#[test]
fn a_file_with_nothing_in_it_is_refused() -> Result<()> {
    let folder = tempdir()?;
    fs::write(folder.path().join("app.yaml"), "# exported\n---\n")?;
    let message = refusal(folder.path(), &["serve", "--port", "0", "--in-memory", "--apply", "app.yaml"])?;
    assert_eq!(message, "coracle: cannot use \"app.yaml\": it holds no object to apply");
    Ok(())
}
