// The floor: the least that a Node server could do. It has sockets in rooms and fixed replies, and no scripts or store.

import { type AddressInfo, createServer, type Socket } from "node:net";

const PER_ROOM = Number(process.argv[2]);
const VIEW = "Market square\r\nStalls crowd the square. The bell has been rung 0 times.\r\nExits: north\r\n> ";

/** What the player is told, and what the others in the room are. Any other line shows the room. */
const REPLIES = new Map<string, readonly [own: string, others?: string]>([
  ["say", ['You say, "Good morning to you all"\r\n> ', 'Someone says, "Good morning to you all"\r\n> ']],
  ["ring", ["You ring the bell.\r\n> "]],
  ["get", ["You take a pebble.\r\n> ", "Someone takes a pebble.\r\n> "]],
  ["drop", ["You drop a pebble.\r\n> ", "Someone drops a pebble.\r\n> "]],
  ["inventory", ["You are carrying:\r\n  a pebble\r\n> "]],
  ["score", ["Someone, level 1\r\n  Health 20/20\r\n> "]],
]);

let filling: Socket[] = [];

const server = createServer({ noDelay: true }, (socket) => {
  if (filling.length === PER_ROOM) filling = [];
  const room = filling;
  room.push(socket);
  // The benchmark's players send one whole line and wait for its answer.
  socket.setEncoding("utf8").on("data", (line: string) => {
    const reply = REPLIES.get(line.slice(0, line.search(/\s/)));
    socket.write(reply?.[0] ?? VIEW);
    if (reply?.[1]) for (const other of room) if (other !== socket) other.write(reply[1]);
  });
});

server.listen(0, "127.0.0.1", () => console.log(`telnet 127.0.0.1 ${(server.address() as AddressInfo).port}\n`));
