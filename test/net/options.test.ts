import { once } from "node:events";
import { constants, inflateSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Compressor } from "../../src/net/telnet/options/mccp2.ts";
import { openStage, until } from "../session/stage.ts";
import * as raw from "./raw.ts";

const { BINARY, CHARSET, DO, DONT, GA, MCCP2, MSSP, SB, SE, TTYPE, WILL, WONT, rawSocket } = raw;

async function connected() {
  const stage = await openStage();
  const ann = await rawSocket(stage.telnetPort);
  await ann.through("Name: ");
  return { stage, ...ann };
}

const SEND_TYPE = `${SB}${TTYPE}\x01${SE}`;
const typeIs = (type: string) => `${SB}${TTYPE}\0${type}${SE}`;

test.each([
  ["MTTS 13", "\x1b[31mred\x1b[0m\r\n> "],
  ["MTTS 4", "red\r\n> "],
  ["MTTS 77", "red\r\n"],
  ["XTERM", "\x1b[31mred\x1b[0m\r\n> "],
])("the type is asked three times, and %s sets the display", async (third, shown) => {
  const ann = await connected();
  await ann.ask(WILL + TTYPE, SEND_TYPE + GA);
  await ann.ask(typeIs("CLIENT"), SEND_TYPE);
  await ann.ask(typeIs("XTERM"), SEND_TYPE);
  expect(await ann.ask(`${typeIs(third)}create ann secret1\r\n`, GA)).not.toContain(SEND_TYPE);
  expect(await ann.ask("show #rred\r\n", GA)).toBe(shown + GA);
});

test("UTF-8 is offered, and a client that will not have it is asked for BINARY", async () => {
  const [ann, bob] = [await connected(), await connected()];
  expect(await ann.ask(DO + CHARSET, GA)).toBe(`${SB}${CHARSET}\x01;UTF-8${SE}${GA}`);
  expect(await ann.ask(`${SB}${CHARSET}\x03${SE}`, BINARY)).toBe(DO + BINARY);
  expect(await bob.ask(DONT + CHARSET, GA)).toBe(DO + BINARY + GA);
});

test("a client's own list of character sets is answered", async () => {
  const ann = await connected();
  await ann.ask(DO + CHARSET, GA);
  expect(await ann.ask(`${SB}${CHARSET}\x01 ascii utf-8${SE}`, SE)).toBe(`${SB}${CHARSET}\x02utf-8${SE}`);
  expect(await ann.ask(`${SB}${CHARSET}\x01;KOI8-R${SE}`, SE)).toBe(`${SB}${CHARSET}\x03${SE}`);
});

test("MSSP tells the name, the players and the start time", async () => {
  const { stage, ask } = await connected();
  const started = Math.floor(stage.clock.now() / 1000);
  await stage.join("bob");
  await stage.advance(5000);
  const pairs = (await ask(DO + MSSP, SE)).slice(4, -2).split("\x01");
  expect(Object.fromEntries(pairs.map((pair) => pair.split("\x02")))).toMatchObject({
    NAME: "Test Stage",
    PLAYERS: "1",
    UPTIME: String(started),
    PORT: String(stage.telnetPort),
  });
});

async function compressed() {
  const ann = await connected();
  let stream = Buffer.alloc(0);
  const marker = Buffer.from(SB + MCCP2 + SE, "latin1");
  ann.socket.on("data", (chunk) => {
    stream = Buffer.concat([stream, chunk]);
  });
  await ann.ask(DO + MCCP2, SB + MCCP2 + SE);
  const bytes = () => stream.subarray(stream.indexOf(marker) + marker.length);
  const text = () => inflateSync(bytes(), { finishFlush: constants.Z_SYNC_FLUSH }).toString("latin1");
  return { ...ann, bytes, text };
}

test("MCCP2 flushes each batch, shrinks what repeats, and ends its stream at the close", async () => {
  const ann = await compressed();
  ann.send("create ann secret1\r\n");
  for (let n = 0; n < 20; n++) {
    ann.send(`the quick brown fox jumps over the lazy dog ${n}\r\n`);
    await until(() => ann.text().endsWith(`dog ${n}]\r\n> ${GA}`));
  }
  expect(ann.bytes().length).toBeLessThan(ann.text().length / 2);
  ann.send("quit\r\n");
  await once(ann.socket, "end");
  expect(String(inflateSync(ann.bytes()))).toMatch(/Farewell\.\r\n$/);
});

test("a client may turn MCCP2 off again", async () => {
  const ann = await compressed();
  await ann.ask(`${DONT}${MCCP2}create ann secret1\r\n`, "Exits: none");
  expect(inflateSync(ann.bytes()).toString("latin1")).toBe(WONT + MCCP2);
});

test("any batches make one zlib stream", () => {
  const batch = fc.tuple(fc.uint8Array({ maxLength: 200 }), fc.nat(60));
  const check = fc.property(fc.array(batch), (parts) => {
    const batches = parts.map(([bytes, times]) => Buffer.from(bytes).toString("latin1").repeat(times));
    const compressor = new Compressor();
    const stream = Compressor.START.slice(5) + batches.map((bytes) => compressor.compress(bytes)).join("");
    expect(inflateSync(Buffer.from(stream + compressor.end(), "latin1")).toString("latin1")).toBe(batches.join(""));
  });
  fc.assert(check, { seed: 86 });
});
