//! The small languages in queries and fields.

use std::sync::LazyLock;

use coracle_cel::{Environment, Evaluator, Type};
use coracle_schema::{
    Quantity,
    jsonpath::JsonPath,
    selector::{FieldSelector, LabelSelector},
};
use serde_json::Value;

use crate::{POD, Parser, texts};

static TREE: LazyLock<Value> = LazyLock::new(|| serde_json::from_str(POD).expect("the sample is JSON"));

pub const SELECTORS: Parser = Parser {
    name: "selectors",
    check: |input| {
        let text = String::from_utf8_lossy(input);
        if let Ok(selector) = LabelSelector::parse(&text) {
            let again = LabelSelector::parse(&selector.to_string()).expect("a selector's own text can be read");
            for value in [None, Some(""), Some("web"), Some("7")] {
                assert_eq!(selector.matches(|_| value), again.matches(|_| value));
            }
        }
        for term in FieldSelector::parse(&text).iter().flat_map(FieldSelector::terms) {
            assert_eq!(term.matches(&term.value), !term.negated);
        }
    },
    samples: || {
        texts(&["app=web,tier!=db", "a in (x, y,),!b,c notin ()", "example.com/n>5,m<9", r"spec.nodeName==a\,b\=c\\"])
    },
};

pub const QUANTITIES: Parser = Parser {
    name: "quantities",
    check: |input| {
        let text = String::from_utf8_lossy(input);
        let amounts: Vec<Quantity> = text.split(' ').filter_map(|word| word.parse().ok()).collect();
        for amount in &amounts {
            let printed = amount.to_string();
            let again: Quantity = printed.parse().expect("a quantity's own text can be read");
            assert_eq!(again.to_string().parse().ok(), Some(again));
            assert!((*amount + -*amount).is_zero());
            _ = (amount.value(), amount.milli_value(), amount.as_integer(), amount.as_float());
            _ = amount.round_up_to_milli().to_string();
        }
        for pair in amounts.windows(2) {
            assert_eq!(pair[0] + pair[1], pair[1] + pair[0]);
            assert_eq!(pair[0].cmp(&pair[1]), pair[1].cmp(&pair[0]).reverse());
            _ = (pair[0] - pair[1]).to_string();
        }
    },
    samples: || texts(&["100m 1.5Gi", "-12e6 +.5n", "9223372036854775807Ei 1E-30", "0.000 12345678901234567890123k"]),
};

pub const JSONPATH: Parser = Parser {
    name: "jsonpath",
    check: |input| {
        if let Ok(path) = JsonPath::parse(&String::from_utf8_lossy(input)) {
            assert_eq!(path.first(&TREE), path.find(&TREE).first().copied());
        }
    },
    samples: || {
        texts(&[
            ".spec.containers[*].args[-1:]",
            r#".spec.volumes[?(@.name=="v")].configMap['name','defaultMode']"#,
            "..name",
            r".metadata.labels.a\.b",
            ".spec.containers[0:5:2][?(@.port>=80)]",
        ])
    },
};

pub const CEL: Parser = Parser {
    name: "cel",
    check: |input| {
        static ENVIRONMENT: LazyLock<Environment> = LazyLock::new(|| Environment::new([("self", Type::Dyn)]));
        if let Ok(program) = ENVIRONMENT.compile(&String::from_utf8_lossy(input)) {
            let run = || Evaluator::new(&[coracle_cel::Value::json(&TREE)], &[]).run(&program).map(|it| it.is_true());
            assert_eq!(run().ok(), run().ok());
        }
    },
    samples: || {
        texts(&[
            "self.spec.containers.all(c, c.name.matches('^[a-z]+$') && size(c.args) > 1u ? true : !has(c.ports))",
            "quantity('1.5Gi').add(2).isLessThan(quantity('3e9')) || semver('1.2.3').major() % -1 == 0x1f",
            "'%s %.2f %x'.format(['é', 1e3, 255]).substring(1, 4).split(' ', 2).join('-').indexOf('-', 1) / 2",
            "timestamp('2020-01-01T00:00:00Z') + duration('1h3m') < timestamp(9).getHours('UTC') * 2.0",
            "{'a': [1, 2].map(x, x * 2).sum(), ?'b': self.?status}.exists(k, v, b'\\xff' != bytes(k))",
            "cidr('10.0.0.0/8').containsIP(ip('::1')) == (url('https://a:1/b?c=d').getQuery()['c'][0] in ['d'])",
        ])
    },
};
