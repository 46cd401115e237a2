//! `agones.dev.sdk.beta.SDK`: counters and lists. As in Agones, each refusal has the code Unknown.

use std::{collections::HashSet, slice};

use super::{
    Outcome, Sdk,
    messages::{self, CounterUpdate, ListValue, Name, UpdateCounter, UpdateList},
};
use crate::{
    rpc::Status,
    server::{Counter, GameServer, List, MAX_LIST_CAPACITY},
};

pub(super) const LIST_FIELDS: [&str; 3] = ["name", "capacity", "values"];

impl Sdk {
    pub(super) async fn get_counter(&self, Name { name }: Name) -> Outcome<messages::Counter> {
        let Counter { count, capacity } = counter_of(&self.read()?, &name)?;
        Ok(messages::Counter { name, count, capacity })
    }

    pub(super) async fn update_counter(&self, request: UpdateCounter) -> Outcome<messages::Counter> {
        let update = request.update.unwrap_or_default();
        let asks_something = update.count.is_some() || update.capacity.is_some() || update.count_diff != 0;
        require(asks_something, || "invalid argument. Malformed CounterUpdateRequest: it sets nothing".into())?;
        let updated = self.change(|server, object| {
            let counter = updated(counter_of(&server, &update.name)?, &update)?;
            counter.write(&update.name, object);
            Ok(counter)
        });
        let (Counter { count, capacity }, name) = (updated.await?, update.name);
        self.report("UpdateCounter", format!("Counter {name} updated to Count:{count} Capacity:{capacity}")).await;
        Ok(messages::Counter { name, count, capacity })
    }

    pub(super) async fn get_list(&self, Name { name }: Name) -> Outcome<messages::List> {
        let List { capacity, values } = list_of(self.read()?, &name)?;
        Ok(messages::List { name, capacity, values })
    }

    /// Values that stay keep their places, and new ones follow them. The answer is an empty list, as in Agones.
    pub(super) async fn update_list(&self, request: UpdateList) -> Outcome<messages::List> {
        let (Some(wanted), Some(mask)) = (request.list, request.update_mask) else {
            return Err(Status::unknown("invalid argument. List and UpdateMask cannot be nil"));
        };
        let (paths, capacity) = (mask.paths, wanted.capacity);
        require(paths.iter().all(|path| LIST_FIELDS.contains(&path.as_str())), || {
            format!("invalid argument. Field Mask Path(s): [{}] are invalid for List", paths.join(" "))
        })?;
        require((0..=MAX_LIST_CAPACITY).contains(&capacity), || {
            format!("out of range. Capacity must be within range [0,{MAX_LIST_CAPACITY}]. Found Capacity: {capacity}")
        })?;
        let sets = |field: &str| paths.iter().any(|path| path == field);
        let kept: HashSet<_> = wanted.values.iter().collect();
        self.change_list(&wanted.name, |list| {
            if sets("capacity") {
                list.capacity = capacity;
            }
            if sets("values") {
                list.values.retain(|value| kept.contains(value));
                list.add(&wanted.values);
            }
            list.set_capacity(list.capacity);
            Ok(())
        })
        .await?;
        Ok(messages::List::default())
    }

    pub(super) async fn add_list_value(&self, ListValue { name, value }: ListValue) -> Outcome<messages::List> {
        self.change_list(&name, |list| {
            require(list.available() > 0, || {
                let (capacity, size) = (list.capacity, list.count());
                format!("out of range. No available capacity. Current Capacity: {capacity}, List Size: {size}")
            })?;
            require(!list.contains(&value), || format!("already exists. Value: {value} already in List: {name}"))?;
            list.add(slice::from_ref(&value));
            Ok(())
        })
        .await
    }

    pub(super) async fn remove_list_value(&self, ListValue { name, value }: ListValue) -> Outcome<messages::List> {
        self.change_list(&name, |list| {
            require(list.contains(&value), || format!("not found: value {value} not in list {name}"))?;
            list.remove(slice::from_ref(&value));
            Ok(())
        })
        .await
    }

    async fn change_list(&self, name: &str, change: impl Fn(&mut List) -> Outcome<()>) -> Outcome<messages::List> {
        let changed = self.change(|server, object| {
            let mut list = list_of(server, name)?;
            change(&mut list)?;
            list.write(name, object);
            Ok(list)
        });
        let List { capacity, values } = changed.await?;
        self.report("UpdateList", format!("List {name} updated")).await;
        Ok(messages::List { name: name.into(), capacity, values })
    }
}

/// Applies the capacity, the count and the difference, in that order.
fn updated(mut counter: Counter, update: &CounterUpdate) -> Outcome<Counter> {
    let capacity = update.capacity.unwrap_or(counter.capacity);
    require(capacity >= 0, || {
        format!("out of range. Capacity must be greater than or equal to 0. Found Capacity: {capacity}")
    })?;
    let base = update.count.unwrap_or(counter.count);
    let moved = (update.count_diff != 0).then(|| base.saturating_add(update.count_diff));
    for count in update.count.into_iter().chain(moved) {
        require((0..=capacity).contains(&count), || {
            format!("out of range. Count must be within range [0,Capacity]. Found Count: {count}, Capacity: {capacity}")
        })?;
        counter.count = count;
    }
    counter.set_capacity(capacity);
    Ok(counter)
}

fn counter_of(server: &GameServer, name: &str) -> Outcome<Counter> {
    server.status.counters.get(name).copied().ok_or_else(|| Status::unknown(format!("counter not found: {name}")))
}

fn list_of(mut server: GameServer, name: &str) -> Outcome<List> {
    server.status.lists.remove(name).ok_or_else(|| Status::unknown(format!("list not found: {name}")))
}

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Outcome<()> {
    if holds { Ok(()) } else { Err(Status::unknown(otherwise())) }
}
