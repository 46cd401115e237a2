//! A certificate that a signer has made.

use chrono::NaiveDateTime;
use yasna::{
    models::TaggedDerValue,
    tags::{TAG_GENERALIZEDTIME, TAG_INTEGER, TAG_UTCTIME},
};

use super::{Subject, der};

/// Why Go cannot read a certificate in DER, as far as that does not lie in its key or its extensions.
pub(crate) fn fault(certificate: &[u8]) -> Option<&'static str> {
    let (Some([algorithm, issuer, validity, subject, _key]), Some([body, outer_algorithm, _signature])) =
        (der::certificate(certificate), der::sequence(certificate).as_deref().and_then(<[_]>::as_array).cloned())
    else {
        return Some("malformed certificate");
    };
    let serial = der::members(&body).into_iter().flatten().find(|part| part.tag() == TAG_INTEGER);
    let sign = serial.and_then(|serial| serial.value().first().copied());
    let times = der::members(&validity).unwrap_or_default();
    let faults = [
        (sign.is_none(), "malformed serial number"),
        (sign >= Some(0x80), "negative serial number"),
        (algorithm != outer_algorithm, "inner and outer signature algorithm identifiers don't match"),
        (Subject::read(&issuer).is_none(), "invalid RDNSequence"),
    ];
    let first = faults.into_iter().find_map(|(applies, fault)| applies.then_some(fault));
    first
        .or_else(|| time_fault(times.first()).or_else(|| time_fault(times.get(1))))
        .or_else(|| Subject::read(&subject).is_none().then_some("invalid RDNSequence"))
}

fn time_fault(time: Option<&TaggedDerValue>) -> Option<&'static str> {
    let (forms, fault): (&[_], _) = match time.map(TaggedDerValue::tag) {
        Some(TAG_UTCTIME) => (&["%y%m%d%H%M%S%#z", "%y%m%d%H%M%#z"], "malformed UTCTime"),
        Some(TAG_GENERALIZEDTIME) => (&["%Y%m%d%H%M%S%#z"], "malformed GeneralizedTime"),
        _ => return Some("unsupported time format"),
    };
    let text = String::from_utf8_lossy(time?.value());
    forms.iter().all(|form| NaiveDateTime::parse_from_str(&text, form).is_err()).then_some(fault)
}
