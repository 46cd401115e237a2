//! The real server records the Agones scenarios with definitions that are generated from ours.

/// `UPDATE_EXPECT=1` writes the files again, after which the scenarios must be recorded again.
#[test]
fn the_generated_definitions_are_fresh() {
    for definition in coracle_agones::definitions() {
        let path = format!("{}/../tests/definitions/{}.json", env!("CARGO_MANIFEST_DIR"), definition.plural);
        expect_test::expect_file![path].assert_eq(&format!("{}\n", definition.manifest()));
    }
}
