//! OpenAPI as it is served, and the checked-in `openapi.yaml`.
//! `UPDATE_EXPECT=1 cargo test --test library openapi` writes it again.

use anyhow::Result;
use axum::body::Body;
use coracle::Cluster;
use coracle_schema::{Tree, codec::yaml};
use http::{
    HeaderValue, Request,
    header::{ACCEPT, ETAG, IF_NONE_MATCH},
};
use serde_json::json;
use tower::ServiceExt;

use crate::support::Test;

const DEFINITIONS: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
const DOCUMENT: &str = "/openapi/v3/apis/example.com/v1";

async fn with_widgets() -> Result<Test> {
    let test = Test::start(Cluster::builder()).await?;
    let parts =
        json!({"type": "array", "description": "Its parts.", "items": {"type": "string", "description": "A part."}});
    let schema = json!({"type": "object", "description": "A widget.", "properties": {"parts": parts}});
    let version = json!({"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": schema}});
    let names = json!({"plural": "widgets", "kind": "Widget"});
    let spec = json!({"group": "example.com", "scope": "Namespaced", "names": names, "versions": [version]});
    test.post(DEFINITIONS, &json!({"metadata": {"name": "widgets.example.com"}, "spec": spec})).await?;
    Ok(test)
}

#[tokio::test]
async fn a_custom_kind_has_the_descriptions_of_its_definition() -> Result<()> {
    let test = with_widgets().await?;
    let described = async |document: &str, schemas: &str| {
        let widget = test.get(document).await?.at(schemas)["com.example.v1.Widget"].clone();
        let paths = ["description", "properties.parts.description", "properties.parts.items.description"];
        anyhow::Ok(paths.map(|path| widget.text(path)).join(" "))
    };
    assert_eq!(described(DOCUMENT, "components.schemas").await?, "A widget. Its parts. A part.");
    let path = "/spec/versions/0/schema/openAPIV3Schema/description";
    let change = json!([{"op": "replace", "path": path, "value": "A gadget."}]);
    test.send("PATCH", &format!("{DEFINITIONS}/widgets.example.com"), "application/json-patch+json", &change).await?;
    assert_eq!(described("/openapi/v2", "definitions").await?, "A gadget. Its parts. A part.");
    Ok(())
}

#[tokio::test]
async fn a_document_is_sent_again_only_once_it_has_changed() -> Result<()> {
    for (path, accept) in [
        (DOCUMENT, "application/json"),
        ("/apis", "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList"),
    ] {
        let test = with_widgets().await?;
        let ask = async |tag: &HeaderValue| {
            let request = Request::get(path).header(ACCEPT, accept).header(IF_NONE_MATCH, tag).body(Body::empty())?;
            let response = test.cluster.service().oneshot(request).await?;
            anyhow::Ok((response.status().as_u16(), response.headers()[ETAG].clone()))
        };
        let (code, tag) = ask(&HeaderValue::from_static("\"other\"")).await?;
        assert_eq!((code, ask(&tag).await?), (200, (304, tag.clone())));
        let change = json!([{"op": "add", "path": "/spec/versions/0/subresources", "value": {"status": {}}}]);
        test.send("PATCH", &format!("{DEFINITIONS}/widgets.example.com"), "application/json-patch+json", &change)
            .await?;
        assert_eq!(ask(&tag).await?.0, 200);
    }
    Ok(())
}

#[test]
fn openapi_yaml_is_what_the_storage_map_says() {
    let mut map = coracle_registry::kinds::built_in();
    coracle_agones::resources().into_iter().for_each(|resource| map.insert(resource));
    let document = coracle_api::openapi::overview(&map, &["pods", "pods/status", "gameservers"]);
    expect_test::expect_file![concat!(env!("CARGO_MANIFEST_DIR"), "/openapi.yaml")]
        .assert_eq(&yaml::to_string(&document));
}
