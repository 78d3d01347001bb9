// Nodes in the test's own process, on real PostgreSQL and NATS, so that their memory can be read and their commits lined up.

import { setImmediate as nextPass } from "node:timers/promises";
import pg from "pg";
import { expect, onTestFinished, vi } from "vitest";
import { Seat } from "../../src/cli/play/seat.ts";
import { cast, errorLog } from "../../src/cli/play/stage.ts";
import { Crossings } from "../../src/cluster/crossings.ts";
import { hashedSlot } from "../../src/cluster/roster.ts";
import { ZonedPlaces } from "../../src/cluster/zoned-places.ts";
import { isCopied, zoneOfId } from "../../src/protocol/zones.ts";
import { systemClock } from "../../src/runtime/clock.ts";
import { Journal } from "../../src/runtime/journal.ts";
import type { Engine } from "../../src/server/engine.ts";
import { openEngine } from "../../src/server/open-engine.ts";
import { openPostgresStore } from "../../src/store/postgres-store.ts";
import { TAKE_LOCK } from "../../src/store/postgres-transaction.ts";
import { query, type Services } from "../support/services.ts";
import { type Scripts, settingsFor, worldFolder } from "../support/stage.ts";
import { zoneOf } from "./zone-of.ts";

/** When three nodes join one after another, each ends up with one of these. */
export const [ON_FIRST, ON_SECOND, ON_THIRD] = [0, 64, 127];
export const BRISKLY = { timeout: 20_000, interval: 20 };

/** Runs the statement in a transaction that stays open until the result is called. */
export async function holding(url: string, statement = TAKE_LOCK) {
  const client = new pg.Client(url).on("error", () => {});
  await client.connect();
  onTestFinished(() => client.end());
  await client.query(`BEGIN; ${statement}`);
  return Object.assign(() => client.query("COMMIT"), { client });
}

/** Resolves once so many connections wait for a lock. */
export async function queued(url: string, count: number) {
  const waiting = async () => (await query(url, "SELECT FROM pg_locks WHERE NOT granted")).length;
  await expect.poll(waiting, BRISKLY).toBeGreaterThanOrEqual(count);
}

/** Acts when the first actors to leave have been suspended, and have yet to be handed over. */
export function onceSuspended(engine: Engine, act: () => Promise<unknown>) {
  const { host } = engine.options.node.bound;
  const { release } = host;
  host.release = async (departure) => {
    host.release = release;
    await release(departure);
    await act();
  };
}

/** Keeps back the calls of a method until `release`, which makes them in order. */
export function delaying(object, method, which = (..._) => true) {
  const original = object[method].bind(object);
  const calls = [];
  object[method] = (...args) => (which(...args) ? calls.push(args) : original(...args));
  return {
    begun: () => expect.poll(() => calls.length, BRISKLY).toBeGreaterThan(0),
    release() {
      object[method] = original;
      for (const args of calls) original(...args);
    },
  };
}

/** Holds up the next call of an async method, before it begins or after it has ended, until the result is called. */
export function stalling(object, method, when: "before" | "after") {
  const original = object[method].bind(object);
  let release: () => void;
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  object[method] = async (...args) => {
    object[method] = original;
    if (when === "before") await released;
    return original(...args).finally(() => released);
  };
  onTestFinished(release);
  return release;
}

/** No actor follows its place until the result is called. */
export function holdCrossings() {
  const spy = vi.spyOn(Crossings.prototype, "destinationOf").mockReturnValue(undefined);
  return () => spy.mockRestore();
}

/** Each player and thing runs in the zone that its id gives, wherever it is, as if it were always in mid-crossing. */
export function keepApart() {
  holdCrossings();
  const { create } = ZonedPlaces.prototype;
  vi.spyOn(ZonedPlaces.prototype, "create").mockImplementation(function (record) {
    if (record.parent && this.whereabouts.of(record.parent) !== zoneOfId(record.id)) record.pin = zoneOfId(record.id);
    create.call(this, record);
  });
}

export class Huddle {
  readonly engines: Engine[] = [];
  readonly errors: string[] = [];
  readonly url: string;
  readonly settings;
  private readonly slots: Record<string, number>;

  /** `slots` chooses where zones go. */
  constructor({ postgres, nats }: Services, scripts: Scripts, slots: Record<string, number> = {}, lease_seconds = 10) {
    this.url = postgres.url;
    this.slots = slots;
    const settings = settingsFor(worldFolder(scripts), { commands_per_second: 0 });
    this.settings = { ...settings, database_url: postgres.url, nats_url: nats.url, lease_seconds };
    onTestFinished(async () => void (await Promise.all(this.engines.map((engine) => engine.abandon()))));
  }

  async add(role = "all") {
    const { engine } = await openEngine({
      settings: { ...this.settings, role },
      slotOfZone: (zone) => this.slots[zone] ?? hashedSlot(zone),
      ...{ clock: systemClock, random: Math.random, log: errorLog(this.errors), passwordCost: 16 },
      // Otherwise a stall of the machine changes which work goes first.
      steady: true,
    });
    this.engines.push(engine);
    return engine;
  }

  async grow(count: number) {
    for (let n = 0; n < count; n++) {
      await this.add();
      await this.settle();
    }
    return this;
  }

  /** `abandon` is as good as a kill, but for giving up the lease. */
  remove(engine: Engine, how: "stop" | "abandon") {
    this.engines.splice(this.engines.indexOf(engine), 1);
    return engine[how]();
  }

  /** Until every other node has heard of the death, since one that has not would still send calls there. */
  async kill(engine: Engine) {
    await this.remove(engine, "abandon");
    const { id } = engine.world.nodes;
    await expect.poll(() => this.engines.some(({ world }) => world.nodes.includes(id)), BRISKLY).toBe(false);
  }

  async join(name: string, engine = this.engines[0], casting = {}) {
    const account = await cast(engine.world, name, casting);
    const seat = new Seat({ engine, settle: () => this.settle() }, account);
    await this.settle();
    seat.take();
    return seat;
  }

  /** Until every node is idle, at the same commit, with nothing on its way. */
  async settle() {
    const isQuiet = () => {
      const nodes = this.engines.map(({ options }) => options.node);
      const agree = nodes.every(({ commits, wire }) => wire.settled && commits.applied === nodes[0].commits.applied);
      return agree && this.engines.every(({ idle }) => idle);
    };
    // Work passes between the parts in steps of its own, so one quiet look is not enough.
    await expect.poll(async () => isQuiet() && nextPass().then(isQuiet), BRISKLY).toBe(true);
  }

  /** No node commits until so many wish to, so none knows what the others are doing. */
  async atOnce<T>(nodes: number, act: () => T) {
    const release = await holding(this.url);
    const result = act();
    await queued(this.url, nodes);
    await release();
    await this.settle();
    return result;
  }

  /** Each node must hold exactly its share of what is stored. Gives the places. */
  async expectCopiesTrue() {
    const store = await openPostgresStore(this.url);
    onTestFinished(() => store.close());
    const journal = new Journal({ store, clock: systemClock });
    const stored = async (collection) => Object.fromEntries(await journal.scan(collection));
    const places = await stored("places");
    for (const { world, options } of this.engines) {
      const runs = (id) => options.node.placement.nodeOfZone(zoneOf(places, id)) === world.nodes.id;
      const share = Object.values(places).filter((it) => isCopied(it) || runs(it.id) || (it.parent && runs(it.parent)));
      expect(Object.fromEntries(world.places.held.records)).toEqual(Object.fromEntries(share.map((it) => [it.id, it])));
      expect(Object.keys(places).filter((id) => world.router.hosts(id))).toEqual(Object.keys(places).filter(runs));
      expect(Object.fromEntries(world.doors.records)).toEqual(await stored("doors"));
      expect(Object.fromEntries(world.instances.byKey)).toEqual(await stored("instances"));
      expect(Object.fromEntries(world.logins.byPlayer)).toEqual(await stored("logins"));
      expect(Object.fromEntries(world.parties.byPlayer)).toEqual(await stored("parties"));
      expect(Object.fromEntries(world.mail.undelivered)).toEqual(await stored("mail"));
      const timers = [...world.timers.byActor.keys()].flatMap((actor) => world.timers.of(actor));
      expect(new Set(timers)).toEqual(
        new Set(Object.values(await stored("timers")).filter(({ actor }) => runs(actor))),
      );
      for (const { id, parent } of Object.values(places)) {
        if (parent && !id.startsWith("player:"))
          expect([...world.places.contents(parent)].map((inner) => inner.id)).toContain(id);
      }
    }
    const parents = Object.values(places).map(({ parent }) => parent);
    const timed = Object.values(await stored("timers")).map(({ actor }) => actor);
    const named = [...parents, ...timed, ...Object.keys(await stored("objects"))];
    expect(
      named.filter((id) => id?.includes("#") && !places[id]),
      "traces of what has gone",
    ).toEqual([]);
    return places;
  }
}
