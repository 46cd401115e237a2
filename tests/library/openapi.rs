//! The checked-in `openapi.yaml`. `UPDATE_EXPECT=1 cargo test --test library openapi` writes it again.

use coracle_schema::codec::yaml;

#[test]
fn openapi_yaml_is_what_the_storage_map_says() {
    let mut map = coracle_registry::kinds::built_in();
    coracle_agones::resources().into_iter().for_each(|resource| map.insert(resource));
    let document = coracle_api::openapi::overview(&map, &["pods", "pods/status", "gameservers"]);
    expect_test::expect_file![concat!(env!("CARGO_MANIFEST_DIR"), "/openapi.yaml")]
        .assert_eq(&yaml::to_string(&document));
}
