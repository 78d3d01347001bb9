import { once } from "node:events";
import fc from "fast-check";
import { pack } from "msgpackr";
import { expect, test } from "vitest";
import { decodeFrame } from "../../src/net/frames/codec.ts";
import { Client } from "../support/client.ts";
import { serveWorld } from "../support/stage.ts";
import { frameClient } from "./frame-client.ts";
import * as raw from "./raw.ts";

const { CHARSET, DO, DONT, GMCP, IAC, MCCP2, MSSP, NAWS, SB, SE, TTYPE, WILL, WONT, gmcp, rawSocket } = raw;

const bytes = fc.uint8Array({ maxLength: 40 }).map((array) => Buffer.from(array).toString("latin1"));
const option = fc.constantFrom(TTYPE, NAWS, CHARSET, MSSP, MCCP2, GMCP, "\0", "\x01", "\xff");
const json = fc.oneof(
  fc.json(),
  fc.json().map((text) => text.slice(0, -1)),
  fc.constantFrom("[".repeat(4000), `${"[".repeat(3000)}${"]".repeat(3000)}`, `"${"x".repeat(9000)}"`),
  fc.constantFrom('["__proto__ 1", null, "IRE.Composer 1"]', '{"account":"ann","password":""}', '{"account":{}}'),
);
const name = fc.constantFrom(
  ...["Set", "Add", "Remove"].map((verb) => `Core.Supports.${verb}`),
  ...["Core.Hello", "Core.Ping", "Char.Login.Credentials", "IRE.Composer.SetBuffer", "constructor", ""],
);
const telnetPiece = fc.oneof(
  bytes,
  fc.tuple(fc.constantFrom(DO, DONT, WILL, WONT), option).map((parts) => parts.join("")),
  fc
    .tuple(fc.constant(SB), option, fc.constantFrom("", "\0", "\x01", "\0MTTS "), bytes, fc.constantFrom(SE, IAC, ""))
    .map((parts) => parts.join("")),
  { weight: 3, arbitrary: fc.tuple(name, json).map((parts) => gmcp(parts.join(" "))) },
  fc.constantFrom("look\r\n", "edit /home/ann/den\r\n", "*s\r\n", "*q\r\n", "display paging on\r\n"),
  fc.constant(`${SB}${NAWS}\0\x01\0\x01${SE}`),
);

const field = fc.oneof(fc.anything(), fc.constantFrom("/home/ann/den", "/start", "../..", "", 0, 1, 2 ** 40));
const request = fc.record({
  ask: fc.constantFrom("list", "sdk", "read", "save", "draft", "history", "rollback", "log", "other"),
  path: fc.oneof(field, fc.string(), fc.constant("/home/ann/den")),
  text: fc.oneof(field, fc.string()),
  basedOn: fc.oneof(field, fc.nat(2)),
  version: fc.oneof(field, fc.nat(2)),
});
const packed = fc
  .oneof(
    fc.anything(),
    fc.record({ type: fc.constantFrom("hello", "line", "request"), text: field, token: field, id: field }),
    { weight: 4, arbitrary: fc.record({ type: fc.constant("request"), id: fc.nat(), request }) },
  )
  .map((value) => Buffer.from(pack(value)));
const frame = fc.oneof(
  { weight: 4, arbitrary: packed },
  fc
    .tuple(packed, fc.nat(), fc.nat(255))
    .map(([whole, at, byte]) => whole.fill(byte, at % whole.length, (at % whole.length) + 1)),
  fc.tuple(packed, fc.nat()).map(([whole, at]) => whole.subarray(0, at % whole.length)),
  // Vast or endlessly nested arrays, maps and strings, and extension types.
  fc
    .constantFrom("dd7fffffff", "dc00ff", "df7fffffff", "dbffffffff", "91", "81a0", "d4724091", "c70162")
    .map((hex) => Buffer.from(hex.repeat(20_000), "hex")),
);

async function watched() {
  const server = await serveWorld();
  await server.engine.world.accounts.create("ann", "secret1", "builder");
  const bob = await Client.telnet(server.telnetPort);
  await bob.signUp("bob");
  const expectUnharmed = async () => {
    await bob.ask("say still here", 'You say, "still here"');
    expect(server.logged).toEqual([]);
  };
  return { server, expectUnharmed };
}

test("malformed subnegotiations and GMCP cost at most their connection", async () => {
  const { server, expectUnharmed } = await watched();
  const streams = fc.sample(fc.array(telnetPiece, { minLength: 20, maxLength: 40 }), { seed: 201, numRuns: 80 });
  for (const [n, pieces] of streams.entries()) {
    const client = await rawSocket(server.telnetPort);
    client.send(DO + GMCP + WILL + TTYPE + WILL + NAWS + gmcp('Core.Supports.Set ["IRE.Composer 1"]'));
    if (n % 2) await client.ask("connect ann secret1\r\nedit /home/ann/den\r\n", "IRE.Composer.Edit");
    client.socket.end(pieces.join(""), "latin1");
    await once(client.socket, "close");
    await expectUnharmed();
  }
});

test("malformed frames cost at most their connection", async () => {
  const { server, expectUnharmed } = await watched();
  const codes = new Set<number>();
  for (const [n, bytes] of fc.sample(frame, { seed: 1, numRuns: 200 }).entries()) {
    const client = await frameClient(server.httpPort, n % 8 ? {} : null);
    if (n % 8 > 1) await client.ask("connect ann secret1", "Exits:");
    client.socket.send(bytes);
    client.send({ type: "request", id: -1, request: { ask: "list" } });
    client.socket.on("message", () => {
      if (client.unread.some((seen) => "id" in seen && seen.id === -1)) client.socket.close(1000);
    });
    codes.add(await client.closed);
    await expectUnharmed();
  }
  expect([...codes].sort()).toEqual([1000, 1003]);
});

test("no frame changes how the next is read", () => {
  const line = { type: "line", text: "look" };
  const check = fc.property(frame, (bytes) => {
    decodeFrame(bytes);
    expect(decodeFrame(pack(line))).toEqual(line);
  });
  fc.assert(check, { seed: 2, numRuns: 500 });
});
