//! Which servers a selector accepts.

use std::collections::BTreeMap;

use coracle_schema::{
    ApiError, Result,
    selector::{LabelSelector, Operator},
};
use serde_json::json;

use super::spec::{CounterSelector, ListSelector, Selector};
use crate::{census::Server, names::FLEET_LABEL, server::State};

/// A selector, ready to match.
#[derive(Clone, PartialEq)]
pub(crate) struct Filter {
    labels: LabelSelector,
    state: State,
    counters: BTreeMap<String, CounterSelector>,
    lists: BTreeMap<String, ListSelector>,
}

impl Filter {
    pub(super) fn of(selector: &Selector) -> Result<Self> {
        let wants_allocated = selector.game_server_state.as_deref() == Some(State::Allocated.name());
        Ok(Self {
            labels: LabelSelector::from_structured(&json!(selector.labels)).map_err(ApiError::bad_request)?,
            state: if wants_allocated { State::Allocated } else { State::Ready },
            counters: selector.counters.clone(),
            lists: selector.lists.clone(),
        })
    }

    /// The one Fleet that all matching servers are in, if the labels say so.
    pub(crate) fn fleet(&self) -> Option<&str> {
        self.labels.requirements().iter().find_map(|requirement| match (requirement.operator, &*requirement.values) {
            (Operator::Equals | Operator::In, [fleet]) if requirement.key == FLEET_LABEL => Some(fleet.as_str()),
            _ => None,
        })
    }

    pub(crate) fn matches(&self, server: &Server) -> bool {
        let status = &server.view.status;
        let counter_fits = |(key, wanted): (&String, &CounterSelector)| {
            status.counters.get(key).is_some_and(|counter| {
                is_within(counter.count, wanted.min_count, wanted.max_count)
                    && is_within(counter.available(), wanted.min_available, wanted.max_available)
            })
        };
        let list_fits = |(key, wanted): (&String, &ListSelector)| {
            status.lists.get(key).is_some_and(|list| {
                is_within(list.available(), wanted.min_available, wanted.max_available)
                    && (wanted.contains_value.is_empty() || list.contains(&wanted.contains_value))
            })
        };
        server.is(self.state)
            && self.labels.matches(|key| server.record.label(key))
            && self.counters.iter().all(counter_fits)
            && self.lists.iter().all(list_fits)
    }
}

fn is_within(number: i64, min: i64, max: i64) -> bool {
    number >= min && (max == 0 || number <= max)
}
