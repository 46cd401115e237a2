//! From one type to another.

use chrono::DateTime;
use coracle_schema::go;

use super::{
    format::plain,
    operators::{OVERFLOW, UNSIGNED_OVERFLOW},
    time,
};

functions! {
    "dyn(A) dyn", Same, [value] => value.clone();
    "type(A) type(A)", Unit, [value] => Type(value.type_name());

    "bool(bool) bool", Unit, [Bool(value)] => *value;
    "bool(string) bool", Unit, [String(text)] => parse_bool(text).ok_or_else(|| unfit("bool"));

    "int(int) int", Unit, [Int(number)] => Int(*number);
    "int(uint) int", Unit, [Uint(number)] => i64::try_from(*number).map(Int).or(Err(OVERFLOW));
    "int(double) int", Unit, [Double(x)] => (x.abs() < i64::MAX as f64).then_some(Int(*x as i64)).ok_or(OVERFLOW);
    "int(string) int", Unit, [String(text)] => text.parse().map(Int).map_err(|_| unfit("int"));
    "int(duration) int", Unit, [Duration(nanoseconds)] => Int(*nanoseconds);
    "int(timestamp) int", Unit, [Timestamp(time)] => Int(time.timestamp());

    "uint(uint) uint", Unit, [Uint(number)] => Uint(*number);
    "uint(int) uint", Unit, [Int(number)] => u64::try_from(*number).map(Uint).or(Err(UNSIGNED_OVERFLOW));
    "uint(double) uint", Unit, [Double(x)] =>
        (0.0..u64::MAX as f64).contains(x).then_some(Uint(*x as u64)).ok_or(UNSIGNED_OVERFLOW);
    "uint(string) uint", Unit, [String(text)] =>
        text.parse().ok().filter(|_| !text.starts_with('+')).map(Uint).ok_or_else(|| unfit("uint"));

    "double(double) double", Unit, [Double(number)] => Double(*number);
    "double(int) double", Unit, [Int(number)] => Double(*number as f64);
    "double(uint) double", Unit, [Uint(number)] => Double(*number as f64);
    "double(string) double", Unit, [String(text)] => text.parse().map(Double).map_err(|_| unfit("double"));

    "string(string) string", Unit, [text @ String(_)] => text.clone();
    "string(bytes) string", Rewrite(1, 0), [bytes @ Bytes(_)] => plain(bytes);
    "string(T) string | bool int uint double duration timestamp", Unit,
        [value @ (Bool(_) | Int(_) | Uint(_) | Double(_) | Duration(_) | Timestamp(_))] => plain(value);

    "bytes(bytes) bytes", Unit, [bytes @ Bytes(_)] => bytes.clone();
    "bytes(string) bytes", Rewrite(4, 0), [String(text)] => Bytes(text.as_bytes().into());

    "duration(duration) duration", Unit, [Duration(nanoseconds)] => Duration(*nanoseconds);
    "duration(string) duration", Unit, [String(text)] =>
        go::parse_duration(text).map(Duration).map_err(|_| unfit("google.protobuf.Duration"));

    "timestamp(timestamp) timestamp", Unit, [Timestamp(time)] => Timestamp(*time);
    "timestamp(int) timestamp", Unit, [Int(seconds)] =>
        time::within_range(DateTime::from_timestamp(*seconds, 0).map(Into::into));
    "timestamp(string) timestamp", Unit, [String(text)] => DateTime::parse_from_rfc3339(text)
        .ok()
        .filter(|_| !text.contains(['t', 'z', ' ']))
        .map_or_else(|| Err(unfit("google.protobuf.Timestamp").into()), |time| time::within_range(Some(time)));
}

fn unfit(ty: &str) -> String {
    format!("type conversion error from 'string' to '{ty}'")
}

fn parse_bool(text: &str) -> Option<bool> {
    match text {
        "1" | "t" | "T" | "true" | "True" | "TRUE" => Some(true),
        "0" | "f" | "F" | "false" | "False" | "FALSE" => Some(false),
        _ => None,
    }
}
