use std::convert::Infallible;

use coracle_schema::go;

use crate::check;

#[test]
fn quoting() {
    check(
        |text| Ok::<_, Infallible>(go::quote(text).to_string()),
        &[
            (r#"a"\'"#, r#""a\"\\'""#),
            ("\u{7}\t\n\u{1b}\u{7f}", r#""\a\t\n\x1b\x7f""#),
            ("é😀é", r#""é😀é""#),
            ("\u{a0}\u{200b}\u{10ffff}", r#""\u00a0\u200b\U0010ffff""#),
        ],
    );
}

#[test]
fn ages() {
    check(
        |seconds| seconds.parse().map(go::human_duration),
        &[
            ("-5", "<invalid>"),
            ("0", "0s"),
            ("119", "119s"),
            ("120", "2m"),
            ("599", "9m59s"),
            ("600", "10m"),
            ("10799", "179m"),
            ("10800", "3h"),
            ("28799", "7h59m"),
            ("28800", "8h"),
            ("172799", "47h"),
            ("176400", "2d1h"),
            ("691200", "8d"),
            ("63071999", "729d"),
            ("63158400", "2y1d"),
            ("252288000", "8y"),
        ],
    );
}

#[test]
fn malformed_durations() {
    check(
        go::parse_duration,
        &[
            ("1", r#"time: missing unit in duration "1""#),
            ("1µx", r#"time: unknown unit "\xc2\xb5x" in duration "1\xc2\xb5x""#),
            (".s", r#"time: invalid duration ".s""#),
            ("1h-1m", r#"time: unknown unit "h-" in duration "1h-1m""#),
            ("9999999999h", r#"time: invalid duration "9999999999h""#),
        ],
    );
}

#[test]
fn durations_are_written_in_their_largest_units() {
    check(
        |text| go::parse_duration(text).map(go::format_duration),
        &[
            ("0", "0s"),
            ("1.5h", "1h30m0s"),
            ("-90s", "-1m30s"),
            (".5us1ns", "501ns"),
            ("1500ns", "1.5µs"),
            ("+1001ms", "1.001s"),
        ],
    );
}

#[test]
fn written_durations_read_back() {
    let mut rng = fastrand::Rng::with_seed(1);
    for nanoseconds in (0..3000).map(|_| rng.i64(..) >> rng.u32(..64)).chain([i64::MIN, i64::MAX]) {
        assert_eq!(go::parse_duration(&go::format_duration(nanoseconds)), Ok(nanoseconds));
    }
}
