//! What an allocation does to the counters and lists of its server. An action that fails does not fail the allocation.

use coracle_schema::Object;

use super::spec::{CounterAction, ListAction, Spec};
use crate::server::{Counter, List, MAX_LIST_CAPACITY, Status};

/// Applies every action, and gives the reason and the message of a warning for each kind that had a fault.
pub(super) fn apply(spec: &Spec, status: &Status, server: &mut Object) -> Vec<(&'static str, String)> {
    let (mut counter_faults, mut list_faults) = (Vec::new(), Vec::new());
    for (name, action) in &spec.counters {
        match status.counters.get(name) {
            Some(counter) => change_counter(*counter, action, name, &mut counter_faults).write(name, server),
            None => counter_faults.push(format!("Counter {name} not found")),
        }
    }
    for (name, action) in &spec.lists {
        match status.lists.get(name) {
            Some(list) => change_list(list.clone(), action, name, &mut list_faults).write(name, server),
            None => list_faults.push(format!("List {name} not found")),
        }
    }
    let faults = [("CounterActionError", counter_faults), ("ListActionError", list_faults)].into_iter();
    faults.filter(|(_, faults)| !faults.is_empty()).map(|(reason, faults)| (reason, faults.join("\n"))).collect()
}

fn change_counter(mut counter: Counter, action: &CounterAction, name: &str, faults: &mut Vec<String>) -> Counter {
    action.capacity.into_iter().for_each(|capacity| counter.set_capacity(capacity));
    match action.action.as_deref().zip(action.amount) {
        Some(("Increment", amount)) => counter.add_clamped(amount),
        Some(("Decrement", amount)) => counter.add_clamped(amount.saturating_neg()),
        Some((other, _)) => faults.push(format!("Counter {name}: action {other:?} must be Increment or Decrement")),
        None => {}
    }
    counter
}

fn change_list(mut list: List, action: &ListAction, name: &str, faults: &mut Vec<String>) -> List {
    match action.capacity {
        Some(capacity @ ..=MAX_LIST_CAPACITY) => list.set_capacity(capacity),
        Some(capacity) => faults.push(format!("List {name}: capacity {capacity} is over {MAX_LIST_CAPACITY}")),
        None => {}
    }
    list.add(&action.add_values);
    list.remove(&action.delete_values);
    list
}
