import fc from "fast-check";
import { expect, test } from "vitest";
import { Accounts } from "../../src/accounts/accounts.ts";
import { firstPage } from "../../src/session/pager.ts";
import { stripMarkup } from "../../src/text/markup.ts";
import { DONT, EOR, GA, NAWS, rawSocket, SB, SE, WILL } from "../net/raw.ts";
import { Client } from "../support/client.ts";
import { serveWorld } from "../support/stage.ts";
import { openStage } from "./stage.ts";

async function playing(opening = "") {
  const stage = await openStage();
  const socket = await rawSocket(stage.telnetPort);
  await socket.through("Welcome to Test Stage.");
  await socket.ask(`${DONT}${EOR}${opening}create ann secret1\r\n`, "Exits: none");
  await socket.through(GA);
  const type = async (line: string) => (await socket.ask(`${line}\r\n`, GA)).slice(0, -2).replaceAll("\r", "");
  return { ...socket, stage, type, player: stage.player("ann") };
}

const WINDOW = `${WILL}${NAWS}${SB}${NAWS}\0\x1e\0\x06${SE}`;
const numbered = (from: number, to: number) =>
  Array.from({ length: to - from + 1 }, (_, n) => `${from + n}\n`).join("");

test("colour, width and prompt change what is sent, and go back to auto", async () => {
  const { type, player } = await playing(WINDOW);
  await type("display color off");
  expect(await type("show #r1 ## #e2")).toBe("1 # 2\n> ");
  const long = "word ".repeat(7).trim();
  await type("Display Width 20");
  expect(await type(`show ${long}`)).toBe("word word word word\nword word word\n> ");
  await type("display width off");
  expect(await type(`show ${long}`)).toBe(`${long}\n> `);
  player.show({ shows: "vitals", vitals: { hp: 5 } });
  await type("display prompt #r{hp}/{constructor}>");
  expect(await type("show x")).toBe("x\n#r5/?> ");
  expect(await type("display")).toContain("width: off.");
  for (const name of ["colour", "width", "prompt"]) await type(`display ${name} auto`);
  expect(await type(`show #r${long}`)).toBe("\x1b[31mword word word word word word\nword\x1b[0m\n> ");
  expect(player.log.join()).not.toMatch(/display/i);
});

test.each([
  ["display width 3", "from 20 to 500"],
  ["display colour", "on, off or auto"],
  ["display paging 1e2", "from 5 to 200"],
  [`display prompt ${"x".repeat(81)}`, "up to 80"],
  ["display sword", "colour, width, prompt, paging and reader"],
])("%s is refused with what would fit", async (line, why) => {
  const { type, stage } = await playing();
  expect(await type(line)).toContain(why);
  expect(stage.accounts.displayOf("ann")).toEqual({});
});

test("what is chosen before login is saved, and laid over what the account had", async () => {
  const { type, stage, player } = await playing(`${WINDOW}display screen reader on\r\n`);
  player.tell(`+------+\n#r${"word ".repeat(7)}end\n...`);
  expect(await type("")).toContain(`${"word ".repeat(7)}end\n...\n`);
  const again = await stage.connect();
  await again.ask("display prompt $", "Name: ");
  await again.ask("connect ann secret1", "Exits: none\n$ ");
  expect(await again.ask("show -=-=-", "$ ")).toBe("$ ");
  await stage.journal.saved();
  expect((await Accounts.open(stage.journal)).displayOf("ann")).toEqual({ reader: true, prompt: "$" });
});

test("a password, a line of a script or an answer is not taken for the command", async () => {
  const { type, player, through } = await playing();
  for (const line of ["password", "display width 30", "write", "display width 31", "."]) await type(line);
  player.prompt({ text: "[your answer] > ", mode: "command" });
  await through(GA);
  await type("display width 32");
  await type("/display width 33");
  expect(player.log.filter((line) => line.includes("display"))).toEqual([30, 31, 32].map((n) => `display width ${n}`));
});

test("long output waits at the foot of the window, and news comes through", async () => {
  const { type, player, through } = await playing(WINDOW);
  await type("display paging on");
  const MORE = "More (Enter, or q to stop) ";
  const tell = async (text: string) => {
    player.tell(text);
    return (await through(GA)).slice(0, -2).replaceAll("\r", "");
  };
  expect(await tell(numbered(1, 12).trim())).toBe(`\n${numbered(1, 5)}${MORE}`);
  expect(await tell("news")).toBe(`\nnews\n${MORE}`);
  expect(await type("")).toBe(numbered(6, 10) + MORE);
  expect(await type("")).toBe(`${numbered(11, 12)}> `);
  await tell(numbered(1, 12));
  expect(await type("q")).toBe("> ");
  await tell(numbered(1, 12));
  expect(await type("look")).toBe("Heard [look]\n> ");
  expect(player.log).toEqual(["<attach>", "look"]);
});

test("a page keeps its colour and loses no text", () => {
  expect(firstPage(["#r#ea\nb"], 1, 0)).toEqual([["#r#ea"], ["#r#eb"]]);
  const message = fc.string({ unit: fc.constantFrom("word", " ", "\n", "#r", "#e", "#", "漢") });
  const check = fc.property(fc.array(message), fc.integer({ min: 1, max: 5 }), (messages, rows) => {
    const [page, rest] = firstPage(messages, rows, 10);
    expect(page.length > 0).toBe(messages.length > 0);
    expect([...page, ...rest].map(stripMarkup).join("\n")).toBe(messages.map(stripMarkup).join("\n"));
  });
  fc.assert(check, { seed: 24 });
});

test("a real command's output is paged, and help knows the command", async () => {
  const ann = await Client.telnet((await serveWorld()).telnetPort);
  await ann.signUp("ann");
  await ann.ask("help display", "saved with your account");
  await ann.ask("display paging 5", "now 5.\n> ");
  expect((await ann.ask("help", "More (")).split("\n")).toHaveLength(6);
  await ann.ask("", "> ");
});

test("output that comes before its prompt is paged as one, and neither a paste nor quit loses any", async () => {
  const count = 'add_action("count", nil, function(ob) for n = 1, 8 do tell(ob, "Sheep " .. n) yield() end end)';
  const ann = await Client.telnet((await serveWorld({ "/start": count })).telnetPort);
  const sheep = async (line: string, end: string) => (await ann.ask(line, end)).match(/\d+/g).join("");
  await ann.signUp("ann");
  await ann.ask("display paging 5", "now 5.\n> ");
  expect(await sheep("count", "More (")).toBe("12345");
  expect(await sheep("", "> ")).toBe("678");
  expect(await sheep("count\r\ncount", "More (")).toBe("12345");
  expect(await sheep("", "More (")).toBe("67812");
  expect(await sheep("count\r\nquit", "Goodbye.")).toBe("12345678");
});
