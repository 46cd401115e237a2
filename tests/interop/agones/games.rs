//! Real processes behind GameServers.

use std::{net::UdpSocket, path::Path, time::Duration};

use anyhow::{Context, Result};
use coracle::Tree;
use serde_json::json;

use super::{Stage, game_server};

pub fn agones_own_client_makes_every_call(programs: &Path) -> Result<()> {
    let stage = Stage::new(programs)?;
    let mut server = game_server("arena", "manual");
    server.set("spec.health", json!({"initialDelaySeconds": 30, "periodSeconds": 2}));
    server.set("spec.counters.rooms", json!({"count": 1, "capacity": 10}));
    server.set("spec.lists.maps", json!({"capacity": 2, "values": ["pit"]}));
    stage.create(&server)?;
    stage.shell.write("game.js", include_str!("every-call.js"))?;

    let progress = stage.output("coracle gameserver run arena -- node game.js {port:play}")?;
    assert_eq!(progress.lines().last(), Some("every call was answered"));
    stage.output("kubectl wait gs/arena --for=delete").map(drop)
}

pub fn a_fleet_of_three_is_allocated_played_and_replenished(programs: &Path) -> Result<()> {
    let stage = Stage::new(programs)?;
    stage.shell.write("game.js", include_str!("../../../examples/udp-game/game.js"))?;
    stage.shell.write("fleet.yaml", include_str!("../../../examples/udp-game/fleet.yaml"))?;
    stage.output("kubectl apply -f fleet.yaml")?;
    let mut runner =
        stage.start("bash -c 'echo $$; exec coracle gameserver run --fleet udp-game -- node game.js {address}'")?;
    let runner_id = runner.next_line()?.context("no process id")?;
    stage.wait_for("fleet/udp-game", ".status.readyReplicas", "3")?;

    let allocation = stage.create(&json!({
        "apiVersion": "allocation.agones.dev/v1",
        "kind": "GameServerAllocation",
        "spec": {"selectors": [{"matchLabels": {"agones.dev/fleet": "udp-game"}}]},
    }))?;
    let (name, port) = (allocation.text("status.gameServerName"), allocation.items("status.ports")[0].int("port"));
    let client = UdpSocket::bind("127.0.0.1:0")?;
    client.connect((allocation.text("status.address"), u16::try_from(port)?))?;
    client.set_read_timeout(Some(Duration::from_secs(30)))?;
    let say = |command: &str| -> Result<String> {
        let mut answer = [0; 256];
        client.send(command.as_bytes())?;
        let length = client.recv(&mut answer)?;
        Ok(str::from_utf8(&answer[..length])?.trim().into())
    };
    assert_eq!(say("JOIN ann")?, format!("{name} has 1 players"));
    assert_eq!(say("JOIN bo")?, format!("{name} has 2 players"));
    assert_eq!(say("JOIN cy")?, "players are already at capacity");
    assert_eq!(say("LEAVE ann")?, format!("{name} has 1 players"));
    stage.wait_for("fleet/udp-game", ".status.players.count", "1")?;
    stage.wait_for("fleet/udp-game", ".status.readyReplicas", "2")?;

    say("EXIT")?;
    stage.output(&format!("kubectl wait gs/{name} --for=delete"))?;
    stage.wait_for("fleet/udp-game", ".status.readyReplicas", "3")?;

    stage.shell.output(&format!("kill -INT {runner_id}"))?;
    let log = runner.finish()?.stderr;
    assert_eq!(log.iter().filter(|line| line.ends_with("has exited with code 0")).count(), 4, "{log:#?}");
    Ok(())
}

pub fn a_games_end_moves_its_server(programs: &Path) -> Result<()> {
    let stage = Stage::new(programs)?;
    let run = |name: &str, game: &str| stage.start(&format!("coracle gameserver run {name} -- {game}"));
    for name in ["quits", "crashes", "deleted"] {
        stage.create(&game_server(name, "manual"))?;
    }

    assert_eq!(run("quits", "true")?.finish()?.code, Some(0));
    stage.output("kubectl wait gs/quits --for=delete")?;

    assert_eq!(run("crashes", "sh -c 'exit 3'")?.finish()?.code, Some(3));
    stage.wait_for("gs/crashes", ".status.state", "Unhealthy")?;

    let mut deleted = run("deleted", "sh -c 'echo started; exec sleep 600'")?;
    deleted.next_line()?;
    stage.output("kubectl delete gs deleted")?;
    assert_eq!(deleted.finish()?.code, Some(143));

    let mut silent = game_server("silent", "simulated");
    silent.set("spec.health", json!({"initialDelaySeconds": 2, "periodSeconds": 1, "failureThreshold": 1}));
    stage.create(&silent)?;
    assert_eq!(run("silent", "sleep 600")?.finish()?.code, Some(143));
    stage.wait_for("gs/silent", ".status.state", "Unhealthy")?;

    let missing = run("absent", "true")?.finish()?;
    assert_eq!(missing.stderr, [r#"coracle: gameservers.agones.dev "absent" not found"#]);
    Ok(())
}

pub fn an_interrupt_leaves_no_process_behind(programs: &Path) -> Result<()> {
    let stage = Stage::new(programs)?;
    stage.create(&game_server("arena", "manual"))?;
    // One child will not be asked to leave, and one has left the game's process group.
    let game = "(trap '' TERM; exec sleep 600) & deaf=$!; setsid sleep 600 & echo $PPID $$ $deaf $!; wait";
    stage.shell.write("game.sh", game)?;
    let mut runner = stage.start("coracle gameserver run arena -- bash game.sh")?;
    let ids = runner.next_line()?.context("no process ids")?;
    let ids: Vec<_> = ids.split(' ').collect();

    stage.shell.output(&format!("kill -INT {}", ids[0]))?;
    assert_eq!(runner.finish()?.code, Some(0));
    let left: Vec<_> = ids.iter().filter(|id| Path::new("/proc").join(id).exists()).collect();
    assert!(left.is_empty(), "{left:?} of {ids:?} live on");
    Ok(())
}
