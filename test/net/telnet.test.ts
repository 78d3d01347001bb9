import { once } from "node:events";
import { expect, test } from "vitest";
import { openStage, until } from "../session/stage.ts";
import * as raw from "./raw.ts";

const {
  BINARY,
  CHARSET,
  GMCP,
  MCCP2,
  MSSP,
  TTYPE,
  DO,
  DONT,
  ECHO,
  EOR,
  EOR_MARK,
  GA,
  IAC,
  NAWS,
  SB,
  SE,
  SGA,
  TIMING_MARK,
  WILL,
  WONT,
  rawSocket,
} = raw;

async function playing(opening: string) {
  const stage = await openStage();
  const ann = await rawSocket(stage.telnetPort);
  await ann.ask(`${opening}create ann secret1\r\n`, "Exits: none\r\n> ");
  await ann.ask("sync\r\n", "Heard [sync]\r\n> ");
  return ann;
}

test("a peer that sends no telnet commands gets none after the opening", async () => {
  const ann = await rawSocket((await openStage()).telnetPort);
  expect(await ann.through(WILL + GMCP)).toBe(
    DO + TTYPE + DO + NAWS + [EOR, CHARSET, MSSP, MCCP2, GMCP].map((option) => WILL + option).join(""),
  );
  const rest = (await ann.ask("create ann\n", "password: ")) + (await ann.ask("secret1\nsecret1\nquit\n", "Farewell."));
  expect(rest).not.toContain(IAC);
});

test("the first answer brings the mark for the prompt already shown", async () => {
  const ann = await rawSocket((await openStage()).telnetPort);
  await ann.through("Name: ");
  expect(await ann.ask(DO + EOR, EOR_MARK)).toBe(EOR_MARK);
});

test.each([
  ["EOR", DO + EOR, EOR_MARK],
  ["GA", DONT + EOR, GA],
])("prompts, and only prompts, end with %s", async (_, opening, mark) => {
  const ann = await playing(opening);
  await ann.through(mark);
  expect(await ann.ask("a\r\nb\r\n", mark)).toBe(`Heard [a]\r\nHeard [b]\r\n> ${mark}`);
  expect(await ann.ask("quit\r\n", "\r\n")).toBe("Farewell.\r\n");
});

test.each([
  ["an unknown option is refused once", `${DO}c${DONT}c${WILL}d${WONT}d`, `${WONT}c${DONT}d`],
  ["PuTTY's character mode is refused", DO + SGA + DO + ECHO + WILL + SGA, WONT + SGA + WONT + ECHO + DONT + SGA],
  [
    "answers and restatements are not answered",
    DO + EOR + WILL + NAWS + WILL + NAWS + WONT + TTYPE + WONT + BINARY,
    "",
  ],
  ["a change of mind is acknowledged", DONT + EOR + DONT + EOR + DO + EOR, WONT + EOR + WILL + EOR],
  ["every timing mark is answered", `\xff\xf4${DO}${TIMING_MARK}`.repeat(3), (WILL + TIMING_MARK).repeat(3)],
])("%s", async (_, sent, answers) => {
  const ann = await playing(DO + EOR);
  await ann.through(EOR_MARK);
  expect(await ann.ask(`${sent}end\r\n`, "Heard")).toBe(`${answers}Heard`);
});

test("one ECHO span covers a password and its retries, and needs no acknowledgement", async () => {
  const ann = await rawSocket((await openStage()).telnetPort);
  await ann.ask(DONT + EOR, GA);
  expect(await ann.ask("create ann\r\n", GA)).toBe(`${WILL}${ECHO}Choose a password: ${GA}`);
  expect(await ann.ask(`${DO}${ECHO}abc\r\n`, GA)).not.toContain(ECHO);
  expect(await ann.ask("secret1\r\n", GA)).toBe(`\r\nRepeat the password: ${GA}`);
  expect(await ann.ask("secret1\r\n", GA)).toContain(WONT + ECHO);
  expect(await ann.ask("password\r\n", GA)).toBe(`${WILL}${ECHO}New password: ${GA}`);
  expect(await ann.ask("secret2\r\n", GA)).toBe(`${WONT}${ECHO}\r\n> ${GA}`);
});

test("echo is given back when the connection closes at a password", async () => {
  const ann = await rawSocket((await openStage()).telnetPort);
  await ann.ask(`${DONT}${EOR}create ann\r\n`, "password: ");
  await ann.ask("quit\r\n", `Goodbye.\r\n${WONT}${ECHO}`);
});

test("lines are wrapped only while the client has told a width", async () => {
  const ann = await playing(WILL + NAWS);
  const width = (columns: number) => `${SB}${NAWS}\0${String.fromCharCode(columns)}\0\x18${SE}`;
  const long = "word ".repeat(40).trim();
  await ann.ask(`show ${long}\r\n`, `${long}\r\n`);
  await ann.ask(`${width(10)}show one two three\r\n`, "one two\r\nthree\r\n");
  await ann.ask(`${width(0)}show ${long}\r\n`, `${long}\r\n`);
});

test("markup is colour that ends with its message, and typed text is only text", async () => {
  const ann = await playing("");
  expect(await ann.ask("show #rred\r\n", "> ")).toBe("\x1b[31mred\x1b[0m\r\n> ");
  expect(await ann.ask("#r <b> \x1b[2J\x07\r\n", "\r\n> ")).toBe("Heard [#r <b> [2J]\r\n> ");
});

test("a client that closes its side still has every line run and answered", async () => {
  const stage = await openStage({ commands_per_second: 2 });
  const ann = await rawSocket(stage.telnetPort);
  const ended = once(ann.socket, "end");
  ann.socket.end("create ann secret1\none\ntwo\nthree");
  await ann.through("Heard [one]");
  await until(async () => stage.advance(100).then(() => ann.socket.readableEnded));
  await ended;
  await ann.through("Heard [two]\r\nHeard [three]\r\n");
  expect(stage.player("ann").log).toEqual(["<attach>", "one", "two", "three", "<detach>"]);
});

test("a client that ignores the server's close is cut off", async () => {
  const stage = await openStage();
  const ann = await rawSocket(stage.telnetPort);
  await ann.ask("quit\n", "Goodbye.");
  await stage.advance(5000);
  await until(() => ann.socket.destroyed || void ann.send("still here\n"));
  expect(ann.socket.errored).toMatchObject({ code: expect.stringMatching(/EPIPE|ECONNRESET/) });
});
