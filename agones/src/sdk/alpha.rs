//! `agones.dev.sdk.alpha.SDK`: player tracking.

use coracle_schema::Tree;

use super::{
    Outcome, Sdk,
    messages::{Bool, Count, Empty, PlayerId, PlayerIdList},
};
use crate::{rpc::Status, server::Players};

impl Sdk {
    pub(super) async fn player_connect(&self, PlayerId { id }: PlayerId) -> Outcome<Bool> {
        self.change_players(|players| {
            let is_new = !players.ids.contains(&id);
            if is_new && players.ids.len() as i64 >= players.capacity {
                return Err(Status::unknown("players are already at capacity"));
            }
            players.ids.extend(is_new.then(|| id.clone()));
            Ok(is_new)
        })
        .await
    }

    pub(super) async fn player_disconnect(&self, PlayerId { id }: PlayerId) -> Outcome<Bool> {
        self.change_players(|players| Ok(players.ids.extract_if(.., |known| *known == id).count() > 0)).await
    }

    pub(super) async fn set_player_capacity(&self, Count { count }: Count) -> Outcome<Empty> {
        self.change(|_, object| {
            object.set("status.players.capacity", count);
            Ok(())
        })
        .await?;
        self.report("PlayerCapacity", format!("Set to {count}")).await;
        Ok(Empty {})
    }

    pub(super) async fn get_player_capacity(&self, _: Empty) -> Outcome<Count> {
        Ok(Count { count: self.players()?.capacity })
    }

    pub(super) async fn get_player_count(&self, _: Empty) -> Outcome<Count> {
        Ok(Count { count: self.players()?.ids.len() as i64 })
    }

    pub(super) async fn is_player_connected(&self, PlayerId { id }: PlayerId) -> Outcome<Bool> {
        Ok(Bool { bool: self.players()?.ids.contains(&id) })
    }

    pub(super) async fn get_connected_players(&self, _: Empty) -> Outcome<PlayerIdList> {
        Ok(PlayerIdList { list: self.players()?.ids })
    }

    fn players(&self) -> Outcome<Players> {
        Ok(self.read()?.status.players.unwrap_or_default())
    }

    /// `change` tells whether it changed who is connected, and so does the answer.
    async fn change_players(&self, change: impl Fn(&mut Players) -> Outcome<bool>) -> Outcome<Bool> {
        let new_count = self.change(|server, object| {
            let mut players = server.status.players.unwrap_or_default();
            let new_count = change(&mut players)?.then_some(players.ids.len());
            if let Some(count) = new_count {
                object.set("status.players.count", count);
                object.set("status.players.ids", players.ids);
            }
            Ok(new_count)
        });
        let Some(count) = new_count.await? else { return Ok(Bool { bool: false }) };
        self.report("PlayerCount", format!("Set to {count}")).await;
        Ok(Bool { bool: true })
    }
}
