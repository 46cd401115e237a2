use coracle_schema::quantity::{Quantity, QuantityError};

use crate::{check, jumbles};

fn quantity(text: &str) -> Quantity {
    text.parse().expect("the test's quantity is valid")
}

#[test]
fn text_comes_back_as_the_real_server_returns_it() {
    check(
        str::parse::<Quantity>,
        &[
            ("0", "0"),
            ("0.0", "0"),
            ("1000m", "1"),
            ("0.1", "100m"),
            ("1.5", "1500m"),
            ("1000", "1k"),
            ("1024", "1024"),
            ("1024Mi", "1Gi"),
            ("1.5Gi", "1536Mi"),
            ("0.5Ki", "512"),
            ("0.1Ki", "102400m"),
            ("1.1Gi", "1181116006400m"),
            ("0.0001Ki", "102400u"),
            ("+1", "+1"),
            ("01", "01"),
            ("1.", "1."),
            ("1.500", "1.500"),
            ("1E3", "1E3"),
            ("1e+3", "1e+3"),
            ("12e2", "1200"),
            ("1e-10", "1e-9"),
            ("-0.5", "-500m"),
            ("-2048Ki", "-2Mi"),
            ("100Ei", "9223372036854775807"),
            ("1000E", "1"),
            ("123456789012345678901", "123456789012345678901"),
            ("1e100", "10e99"),
            ("Mi", "0"),
            ("Ei", "unable to parse numeric part of quantity"),
            (".", "0"),
            ("1K", "unable to parse quantity's suffix"),
            ("1e", "unable to parse quantity's suffix"),
            ("1e1.5", "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'"),
            ("1GB", "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'"),
            ("1 Gi", "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'"),
            ("", "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'"),
        ],
    );
}

#[test]
fn resources_round_up_to_thousandths() {
    check(
        |text| text.parse().map(Quantity::round_up_to_milli),
        &[("1n", "1m"), ("1500u", "2m"), ("0.1Ki", "102400m"), ("1.500", "1.500"), ("1e-6", "1e-3")],
    );
}

#[test]
fn json_holds_a_string_or_a_number() {
    check(
        |json| serde_json::from_str::<Quantity>(json),
        &[("2", "2"), ("1000", "1k"), ("0.25", "250m"), ("1e-7", "100e-9"), (r#"" 1Gi ""#, "1Gi")],
    );
    assert_eq!(serde_json::to_value(quantity("0.5")).unwrap(), "500m");
}

#[test]
fn sums_keep_the_notation_of_their_first_term() {
    let sum = |terms: &str| terms.split(' ').map(str::parse::<Quantity>).sum::<Result<Quantity, _>>();
    check(
        sum,
        &[("1Gi 512Mi", "1536Mi"), ("0 1Ki 1k", "2024"), ("1 -250m", "750m"), ("1e3 1k", "2e3"), ("1Ki -1Ki", "0")],
    );
}

#[test]
fn counts_round_away_from_zero_and_saturate() {
    let counts =
        |text: &str| text.parse().map(|amount: Quantity| format!("{} {}", amount.value(), amount.milli_value()));
    check(
        counts,
        &[
            ("1500u", "1 2"),
            ("-1.5", "-2 -1500"),
            ("1Ki", "1024 1024000"),
            ("1e2000000000", "9223372036854775807 9223372036854775807"),
            ("1e-2000000000", "1 1"),
        ],
    );
}

#[test]
fn order_is_by_value() {
    let rising =
        ["-1e2000000000", "-1", "0", "1n", "999m", "1k", "1Ki", "8Ei", "10E", "1e40", "1e2000000000"].map(quantity);
    assert!(rising.is_sorted_by(|a, b| a < b));
    assert_eq!(quantity("1Ki"), Quantity::from_value(1024));
    assert_eq!(quantity("0.5"), Quantity::from_milli(500));
}

#[test]
fn any_text_is_refused_or_reads_back() -> Result<(), QuantityError> {
    let pieces = ["0", "1", "25", "999999999999", ".", "-", "+", "e", "m", "n", "Gi", "Ei", "é"];
    for amount in jumbles(&pieces).filter_map(|text| text.parse::<Quantity>().ok()) {
        assert!((amount - amount).is_zero());
        // Past its last suffix the real server's text loses the value, and so does ours.
        if amount.value().unsigned_abs() < 1 << 62 {
            assert_eq!(amount.to_string().parse::<Quantity>()?, amount);
            assert_eq!(amount + quantity("1n") - amount, quantity("1n"));
        }
    }
    Ok(())
}
