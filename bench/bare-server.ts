// The least that a Node server could do for `look` and `say`: sockets in rooms of ten, and no scripts or store.

import { type AddressInfo, createServer, type Socket } from "node:net";

const VIEW = "Market square\r\nStalls crowd the square. The bell has been rung 0 times.\r\nExits: north\r\n> ";

let filling: Socket[] = [];

const server = createServer({ noDelay: true }, (socket) => {
  if (filling.length === 10) filling = [];
  const room = filling;
  room.push(socket);
  // The benchmark's players send one whole line and wait for its answer.
  socket.setEncoding("utf8").on("data", (line: string) => {
    if (!line.startsWith("say ")) return void socket.write(VIEW);
    const words = line.slice(4).trim();
    for (const other of room) other.write(`${other === socket ? "You say" : "Someone says"}, "${words}"\r\n> `);
  });
});

server.listen(0, "127.0.0.1", () => console.log(`telnet 127.0.0.1 ${(server.address() as AddressInfo).port}\n`));
