// A small game server on the Agones SDK. It knows nothing of Coracle.
// Each datagram is a command: JOIN <player>, LEAVE <player> or EXIT.

const dgram = require("node:dgram");
const { once } = require("node:events");
const AgonesSDK = require("@google-cloud/agones-sdk");

async function main() {
  const agones = new AgonesSDK();
  await agones.connect();
  const server = await agones.getGameServer();

  // With the Passthrough policy, the port in the status is also the one to listen on.
  const socket = dgram.createSocket("udp4").bind(server.status.portsList[0].port, process.argv[2]);
  await once(socket, "listening");

  const commands = new Map([
    ["JOIN", (player) => agones.alpha.playerConnect(player)],
    ["LEAVE", (player) => agones.alpha.playerDisconnect(player)],
    ["EXIT", () => {}],
  ]);
  const play = async (command, player) => {
    if (!commands.has(command)) throw new Error("unknown command");
    await commands.get(command)(player);
    return `${server.objectMeta.name} has ${await agones.alpha.getPlayerCount()} players`;
  };
  socket.on("message", async (datagram, client) => {
    const [command, player] = datagram.toString().trim().split(" ");
    const answer = await play(command, player).catch((error) => error.details ?? error.message);
    socket.send(`${answer}\n`, client.port, client.address, () => command === "EXIT" && agones.shutdown());
  });

  setInterval(() => agones.health(console.error), 1000);
  process.on("SIGTERM", () => process.exit(0));
  await agones.ready();
}

main();
