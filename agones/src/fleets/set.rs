//! Keeps a set's servers at its number.
//!
//! Each write to a server holds only if the server is still as it was observed. That is why one that is
//! allocated or reserved in the meantime is never taken.

use std::{collections::HashSet, sync::Arc};

use coracle_controllers::runtime::{Context, Next, Notice};
use coracle_schema::{Object, Result, Tree};
use futures_util::future::{join_all, join4};
use serde_json::json;

use super::{members::Members, view::Group, write_status};
use crate::{
    census::{Census, Server},
    names::{FLEET_LABEL, GAME_SERVERS, SET_LABEL},
    server::State,
};

const COMPONENT: &str = "gameserverset-controller";
/// The most servers that one pass creates, removes or marks. Those writes bring the next pass.
const PER_PASS: i64 = 64;
/// The most servers of a set that may wait for their Pods.
const MAX_PENDING: i64 = 5000;

pub(super) async fn reconcile(set: &Group, members: &Members, census: &Census, context: &Context) -> Result<Next> {
    let (now, tally, wanted) = (context.now(), &members.tally, set.spec.replicas);
    let due = members.broken.iter().take_while(|((time, _), _)| *time <= now).map(|(_, server)| server);
    let mut unwanted: Vec<&Arc<Server>> = due.take(batch(PER_PASS)).collect();
    let sound = tally.replicas() - unwanted.len() as i64;

    // While a whole pass goes to broken servers there may be more of them, which `sound` would count.
    if sound > wanted && unwanted.len() < batch(PER_PASS) {
        let broken: HashSet<_> = unwanted.iter().map(|server| server.record.uid()).collect();
        let spare = members.removable.for_removal(census).filter(|server| !broken.contains(server.record.uid()));
        unwanted.extend(spare.take(batch(sound - wanted)));
    }
    let pending = tally.count(|state| state == State::Error || state.is_before_ready() && state != State::RequestReady);
    let missing = if set.record.is_deleting() { 0 } else { (wanted - sound).min(MAX_PENDING - pending) };
    let overflow = tally.in_state(State::Allocated) - wanted - members.marked;
    let overflowing: Vec<_> = members.unmarked.for_removal(census).take(batch(overflow)).collect();

    let (status, created, removed, marked) = join4(
        write_status(set, &tally.status(&set.spec.template), context),
        create(set, batch(missing), context),
        join_all(unwanted.into_iter().map(|server| shut_down(set, server, context))),
        join_all(overflowing.into_iter().map(|server| mark_overflow(set, server, context))),
    )
    .await;
    [created, status].into_iter().chain(removed).chain(marked).collect::<Result<()>>()?;
    Ok(members.broken.keys().map(|(time, _)| *time).next().filter(|time| *time > now).map_or(Next::Idle, Next::At))
}

fn batch(count: i64) -> usize {
    count.min(PER_PASS).try_into().unwrap_or_default()
}

async fn create(set: &Group, count: usize, context: &Context) -> Result<()> {
    if count == 0 {
        return Ok(());
    }
    let server = new_server(set);
    let create_one = async |_| {
        let created = context.create(GAME_SERVERS, &server).await?;
        let message = format!("Created gameserver: {}", created.name());
        context.report(&set.record, Notice::normal(COMPONENT, "SuccessfulCreate", message)).await;
        Ok(())
    };
    join_all((0..count).map(create_one)).await.into_iter().collect()
}

fn new_server(set: &Group) -> Object {
    let mut spec = set.spec.template.tree().at("spec").clone();
    match set.spec.scheduling {
        Some(scheduling) => spec.set("scheduling", json!(scheduling)),
        None => drop(spec.remove("scheduling")),
    }
    let mut server = set.offspring("GameServer", spec);
    server.set_label(SET_LABEL, set.record.name());
    server.set_label(FLEET_LABEL, set.record.label(FLEET_LABEL).unwrap_or_default());
    server
}

async fn shut_down(set: &Group, server: &Server, context: &Context) -> Result<()> {
    context.update(&server.record, |server| State::Shutdown.write(server)).await?;
    let message = format!("Deleted gameserver in state {}: {}", server.state().name(), server.record.name());
    context.report(&set.record, Notice::normal(COMPONENT, "SuccessfulDelete", message)).await;
    Ok(())
}

async fn mark_overflow(set: &Group, server: &Server, context: &Context) -> Result<()> {
    let overflow = &set.spec.allocation_overflow;
    context.update(&server.record, |server| overflow.iter().for_each(|patch| patch.apply(server))).await.map(drop)
}
