// Worlds for tests, in this process: on a virtual clock, or behind real sockets.

import pino from "pino";
import { expect, onTestFinished } from "vitest";
import { play } from "../../src/cli/play/play.ts";
import { Stage, type StageOptions } from "../../src/cli/play/stage.ts";
import type { Limits } from "../../src/protocol/limits.ts";
import { type Clock, systemClock } from "../../src/runtime/clock.ts";
import { VirtualClock } from "../../src/runtime/virtual-clock.ts";
import { STARTER_WORLD } from "../../src/scripts/package-files.ts";
import { startServer } from "../../src/server/server.ts";
import { loadSettings } from "../../src/server/settings.ts";
import { startingGold } from "../../src/world/ledger-books.ts";
import { tempFolder } from "./folders.ts";
import { expectBalanced } from "./ledger.ts";

/** Sources by script path, such as `/town/square`. The start room is `/start`, and is bare unless given. */
export type Scripts = Record<string, string>;

export function worldFolder(scripts: Scripts = {}, toml = "") {
  const all = { "/start": 'set_short("The start")', ...scripts };
  const files = Object.fromEntries(Object.entries(all).map(([path, text]) => [`${path.slice(1)}.lua`, text]));
  return tempFolder({ "mummer.toml": `start = "/start"\n${toml}`, ...files });
}

export function settingsFor(world: string, limits: Partial<Limits> = {}) {
  const settings = loadSettings({ world }, {});
  return { ...settings, limits: { ...settings.limits, ...limits } };
}

export async function openStage(scripts: Scripts = {}, limits: Partial<Limits> = {}, toml = "") {
  const stage = await Stage.open({ settings: settingsFor(worldFolder(scripts, toml), limits) });
  onTestFinished(() => stage.close());
  return stage;
}

/** As it closes, the ledger's sum must be the gold that the store's records hold. */
async function openBalancing(options: StageOptions) {
  const stage = await Stage.open(options);
  const close = stage.close.bind(stage);
  stage.close = async () => {
    try {
      const { world } = stage;
      await world.journal.saved();
      if (world.ledger.isOn) await expectBalanced(stage.store, (id) => startingGold(world, id));
    } finally {
      await close();
    }
  };
  return stage;
}

/** Plays a transcript twice, once with every actor put to sleep after each step. Both must give the same text. */
export async function expectPlay(name: string, text: string, world = worldFolder(), limits: Partial<Limits> = {}) {
  const settings = settingsFor(world, limits);
  const awake = await play(name, text, { settings }, openBalancing);
  if (awake.failure) expect.fail(awake.failure);
  const sleepy = await play(`${name} (with actors put to sleep)`, text, { settings, sleepy: true }, openBalancing);
  if (sleepy.failure) expect.fail(sleepy.failure);
  const withoutIds = (log: string) =>
    log
      .replace(/#[0-9a-f]{12}/g, "#id")
      .replace(/\b(task |abort )\d+/g, "$1N")
      .replace(/\b[A-Z\d]{10}(?= {2}until)/g, "CODE");
  expect(withoutIds(sleepy.log)).toBe(withoutIds(awake.log));
}

/** Listens on free ports, on the real clock, with no limits on rates. `logged` collects warnings and errors. */
export function serveWorld(scripts: Scripts = {}, limits: Partial<Limits> = {}, toml = "", overrides = {}) {
  return serveFolder(worldFolder(scripts, toml), limits, overrides);
}

/** Real time, from where a transcript begins. The starter world's sky then has nothing to say for six minutes. */
function morningClock(): Clock {
  const shift = new VirtualClock().now() - Date.now();
  return { ...systemClock, now: () => Date.now() + shift };
}

export async function serveFolder(world: string, limits: Partial<Limits> = {}, overrides = {}) {
  const unlimited = { commands_per_second: 0, connections_per_address: 0, logins_per_minute: 0, ...limits };
  const settings = {
    ...settingsFor(world, unlimited),
    data: tempFolder(),
    telnet_port: 0,
    http_port: 0,
  };
  const logged: string[] = [];
  const log = pino({ level: "warn" }, { write: (line) => void logged.push(line) });
  const clock = world === STARTER_WORLD ? morningClock() : systemClock;
  const server = await startServer(settings, log, { passwordCost: 16, clock, ...overrides });
  onTestFinished(() => server.stop());
  return { ...server, logged };
}
