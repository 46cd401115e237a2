// Every method of the SDK through Agones' own gRPC client, and the REST port beside it. It ends with Shutdown.

const assert = require("node:assert/strict");
const { EventEmitter, on, once } = require("node:events");
const { promisify } = require("node:util");
const AgonesSDK = require("@google-cloud/agones-sdk");
const beta = require("@google-cloud/agones-sdk/lib/beta/beta_pb");
const { FieldMask } = require("google-protobuf/google/protobuf/field_mask_pb");

const [UNKNOWN, INVALID_ARGUMENT] = [2, 3];
const sdk = new AgonesSDK();

async function states() {
  const watch = new EventEmitter();
  const versions = on(watch, "version");
  sdk.watchGameServer((server) => watch.emit("version", server), () => {});
  const expect = async (...states) => {
    for (const state of states) assert.equal((await versions.next()).value[0].status.state, state);
  };
  await expect("Scheduled");
  await sdk.ready();
  await expect("RequestReady", "Ready");
  await sdk.reserve(1);
  await expect("Reserved", "RequestReady", "Ready");
  await sdk.allocate();
  await expect("Allocated");
}

async function metadata() {
  await sdk.setLabel("mode", "duel");
  await sdk.setAnnotation("map", "The Pit");
  await assert.rejects(sdk.setLabel("mode", "no spaces"), { code: INVALID_ARGUMENT });
  const { objectMeta, spec, status } = await sdk.getGameServer();
  assert.deepEqual([objectMeta.name, objectMeta.namespace], [process.env.CORACLE_GAME_NAME, "default"]);
  assert.equal(new Map(objectMeta.labelsMap).get("agones.dev/sdk-mode"), "duel");
  assert.equal(new Map(objectMeta.annotationsMap).get("agones.dev/sdk-map"), "The Pit");
  assert.deepEqual(spec.health, { disabled: false, periodSeconds: 2, failureThreshold: 3, initialDelaySeconds: 30 });
  assert.deepEqual(status.portsList, [{ name: "play", port: Number(process.argv[2]) }]);
  assert.equal(status.address, process.env.CORACLE_GAME_ADDRESS);
  assert.equal(status.addressesList.at(-1).type, "PodIP");
  assert.deepEqual(status.countersMap, [["rooms", { count: 1, capacity: 10 }]]);
  assert.deepEqual(status.listsMap, [["maps", { capacity: 2, valuesList: ["pit"] }]]);
}

async function players({ alpha }) {
  await assert.rejects(alpha.playerConnect("ann"), { code: UNKNOWN, details: "players are already at capacity" });
  await alpha.setPlayerCapacity(2);
  assert.equal(await alpha.getPlayerCapacity(), 2);
  assert.equal(await alpha.playerConnect("bo"), true);
  assert.equal(await alpha.playerConnect("ann"), true);
  assert.equal(await alpha.playerConnect("ann"), false);
  assert.deepEqual(await alpha.getConnectedPlayers(), ["bo", "ann"]);
  assert.equal(await alpha.playerDisconnect("bo"), true);
  assert.equal(await alpha.isPlayerConnected("bo"), false);
  assert.equal(await alpha.isPlayerConnected("ann"), true);
  assert.equal(await alpha.getPlayerCount(), 1);
  assert.deepEqual((await sdk.getGameServer()).status.players, { count: 1, capacity: 2, idsList: ["ann"] });
}

async function counters({ beta }) {
  await beta.incrementCounter("rooms", 4);
  await beta.decrementCounter("rooms", 2);
  assert.equal(await beta.getCounterCount("rooms"), 3);
  await assert.rejects(beta.decrementCounter("rooms", 4), { code: UNKNOWN });
  await beta.setCounterCount("rooms", 0);
  await beta.setCounterCapacity("rooms", 5);
  assert.deepEqual([await beta.getCounterCount("rooms"), await beta.getCounterCapacity("rooms")], [0, 5]);
  await assert.rejects(beta.getCounterCount("absent"), { details: "counter not found: absent" });
}

async function lists() {
  await sdk.beta.appendListValue("maps", "dune");
  await assert.rejects(sdk.beta.appendListValue("maps", "reef"), { code: UNKNOWN });
  await sdk.beta.deleteListValue("maps", "pit");
  assert.deepEqual(await sdk.beta.getListValues("maps"), ["dune"]);
  // The client's own setListCapacity sends an empty mask, and so changes nothing.
  const request = new beta.UpdateListRequest()
    .setList(new beta.List().setName("maps").setCapacity(7))
    .setUpdateMask(new FieldMask().addPaths("capacity"));
  await promisify(sdk.beta.client.updateList).call(sdk.beta.client, request);
  assert.deepEqual([await sdk.beta.getListCapacity("maps"), await sdk.beta.getListLength("maps")], [7, 1]);
}

async function rest() {
  const host = `localhost:${process.env.AGONES_SDK_HTTP_PORT}`;
  assert.deepEqual(await (await fetch(`http://${host}/alpha/player/count`)).json(), { count: "1" });
  const [message] = await once(new WebSocket(`ws://${host}/watch/gameserver`), "message");
  assert.equal(JSON.parse(message.data).result.status.state, "Allocated");
}

async function health() {
  const answer = new EventEmitter();
  const pings = sdk.client.health((error) => answer.emit(error ? "error" : "done", error));
  pings.end(new (require("@google-cloud/agones-sdk/lib/sdk_pb").Empty)());
  await once(answer, "done");
}

async function main() {
  await sdk.connect();
  for (const part of [states, metadata, players, counters, lists, rest, health]) {
    console.log(part.name);
    await part(sdk);
  }
  // A game may say goodbye again when it is told to stop, by which time its server can be gone.
  const stopped = once(process, "SIGTERM");
  await sdk.shutdown();
  await stopped;
  await sdk.shutdown();
  console.log("every call was answered");
  process.exit(0);
}

main();
