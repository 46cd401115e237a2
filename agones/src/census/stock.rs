//! The servers that allocations and autoscalers choose from.
//!
//! It runs no task. Whoever asks first brings it up to date, so it sees every write that has returned, with or
//! without controllers, and costs nothing in a cluster that never allocates.

use std::{
    collections::{HashMap, HashSet, VecDeque},
    sync::Arc,
};

use coracle_registry::{Change, Feed, Interest, ObjectKey, Registry};
use coracle_schema::Result;
use parking_lot::Mutex;

use super::{Census, Lineup, Order, Server};
use crate::{
    allocation::Filter,
    names::{FLEET_LABEL, GAME_SERVERS},
    server::State,
};

/// How many of the latest searches of a shelf are kept in order. Any other costs one pass over the shelf.
const SEARCHES_KEPT: usize = 16;

/// A cluster's stock, from [`Registry::derived`].
#[derive(Default)]
pub(crate) struct Stock(Mutex<Contents>);

#[derive(Default)]
struct Contents {
    feed: Option<Feed>,
    census: Census,
    /// Each server is on its namespace's shelf, and on its Fleet's.
    shelves: HashMap<(String, Option<String>), Shelf>,
    /// The Ready servers that an allocation is writing to, which others pass over rather than race for.
    held: HashSet<ObjectKey>,
}

#[derive(Default)]
struct Shelf {
    servers: HashMap<ObjectKey, Arc<Server>>,
    /// The latest first.
    searches: VecDeque<(Filter, Lineup)>,
}

/// A server that an allocation has chosen. It is free again when this is dropped.
pub(crate) struct Choice<'a> {
    pub server: Arc<Server>,
    stock: &'a Stock,
}

impl Drop for Choice<'_> {
    fn drop(&mut self) {
        self.stock.0.lock().held.remove(&self.server.record.key());
    }
}

impl Stock {
    /// The best server for the first filter that any server passes.
    pub fn choose(
        &self,
        registry: &Registry,
        namespace: &str,
        filters: &[Filter],
        order: &Order,
    ) -> Result<Option<Choice<'_>>> {
        let mut contents = self.0.lock();
        let Contents { census, shelves, held, .. } = contents.catch_up(registry)?;
        let found = filters.iter().find_map(|filter| {
            let lineup = shelves.get_mut(&(namespace.into(), filter.fleet().map(Into::into)))?.search(filter, order);
            lineup.for_allocation(census, registry.random(), |server| !held.contains(&server.record.key())).cloned()
        });
        held.extend(found.iter().filter(|server| server.is(State::Ready)).map(|server| server.record.key()));
        Ok(found.map(|server| Choice { server, stock: self }))
    }

    /// A Fleet's servers, from the first that scaling down would remove.
    pub fn for_removal(
        &self,
        registry: &Registry,
        namespace: &str,
        fleet: &str,
        order: Order,
    ) -> Result<Vec<Arc<Server>>> {
        let mut contents = self.0.lock();
        let Contents { census, shelves, .. } = contents.catch_up(registry)?;
        let shelf = shelves.get(&(namespace.into(), Some(fleet.into())));
        let lineup = Lineup::new(order, shelf.into_iter().flat_map(|shelf| shelf.servers.values()));
        Ok(lineup.for_removal(census).cloned().collect())
    }
}

impl Contents {
    /// If it was left alone for longer than the history lasts, it begins again from what exists.
    fn catch_up(&mut self, registry: &Registry) -> Result<&mut Self> {
        let changes = match self.feed.as_mut().map(Feed::take) {
            Some(Ok(changes)) => changes,
            _ => {
                *self = Self { held: std::mem::take(&mut self.held), ..Self::default() };
                self.feed.insert(registry.feed(Interest::In(&[GAME_SERVERS]))?).take()?
            }
        };
        changes.iter().for_each(|change| self.observe(change));
        Ok(self)
    }

    fn observe(&mut self, change: &Change) {
        let [before, after] = self.census.observe(change).map(|server| server.filter(|it| !it.view.is_leaving()));
        let places = [&before, &after].map(|server| server.as_deref().map(shelves_of).unwrap_or_default());
        for (place, server) in places[0].iter().zip(before.iter().cycle()) {
            self.shelves.get_mut(place).into_iter().for_each(|shelf| shelf.remove(server));
        }
        for (place, server) in places[1].iter().zip(after.iter().cycle()) {
            self.shelves.entry(place.clone()).or_default().insert(server);
        }
        for place in &places[0] {
            if self.shelves.get(place).is_some_and(|shelf| shelf.servers.is_empty()) {
                self.shelves.remove(place);
            }
        }
    }
}

fn shelves_of(server: &Server) -> Vec<(String, Option<String>)> {
    let fleets = std::iter::once(None).chain(server.record.label(FLEET_LABEL).map(|fleet| Some(fleet.into())));
    fleets.map(|fleet| (server.record.namespace().into(), fleet)).collect()
}

impl Shelf {
    fn insert(&mut self, server: &Arc<Server>) {
        self.servers.insert(server.record.key(), server.clone());
        self.lineups_of(server).for_each(|lineup| lineup.insert(server));
    }

    fn remove(&mut self, server: &Server) {
        self.servers.remove(&server.record.key());
        self.lineups_of(server).for_each(|lineup| lineup.remove(server));
    }

    fn lineups_of(&mut self, server: &Server) -> impl Iterator<Item = &mut Lineup> {
        self.searches.iter_mut().filter(|(filter, _)| filter.matches(server)).map(|(_, lineup)| lineup)
    }

    fn search(&mut self, filter: &Filter, order: &Order) -> &Lineup {
        let known = self.searches.iter().position(|(known, lineup)| known == filter && lineup.order() == order);
        let search = known.and_then(|at| self.searches.remove(at)).unwrap_or_else(|| {
            (filter.clone(), Lineup::new(order.clone(), self.servers.values().filter(|server| filter.matches(server))))
        });
        self.searches.truncate(SEARCHES_KEPT - 1);
        self.searches.push_front(search);
        &self.searches[0].1
    }
}
