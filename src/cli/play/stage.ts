// A throwaway copy of a world on a virtual clock, played from inside the process.

import pino, { type Logger } from "pino";
import { type Account, playerOf, type Role } from "../../protocol/accounts.ts";
import { Refusal } from "../../protocol/errors.ts";
import { accountKey, isRoom, type Path } from "../../protocol/ids.ts";
import { ENGINE, inBackground } from "../../protocol/messages.ts";
import type { Store } from "../../protocol/store.ts";
import type { Value } from "../../protocol/values.ts";
import type { Random } from "../../runtime/clock.ts";
import { seededRandom } from "../../runtime/seeded-random.ts";
import { VirtualClock } from "../../runtime/virtual-clock.ts";
import { Engine } from "../../server/engine.ts";
import type { Settings } from "../../server/settings.ts";
import { exists, relocate } from "../../world/things.ts";
import type { World } from "../../world/world.ts";
import { Seat } from "./seat.ts";
import { openThrowawayStore } from "./throwaway-store.ts";

export interface StageOptions {
  readonly settings: Settings;
  readonly seed?: number;
  /** Puts every actor to sleep after each step, which should change nothing that a player sees. */
  readonly sleepy?: boolean;
  /** By default an empty one in memory. The stage closes it. */
  readonly store?: Store;
  /** For a store that has been played on before, whose world must not go back in time. */
  readonly clock?: VirtualClock;
}

export interface Casting {
  readonly at?: Path;
  readonly role?: Role;
  readonly fields?: readonly (readonly [string, Value])[];
}

/** How long, in real time, one step may keep the world busy. */
const PATIENCE_MS = 30_000;

export class Stage {
  readonly clock: VirtualClock;
  /** Scripts' errors and the engine's faults, oldest first. Whoever checks them may remove them. */
  readonly errors: string[] = [];
  readonly seats = new Map<string, Seat>();
  private readonly options: StageOptions;
  private readonly store: Store;
  private readonly random: Random;
  private running: Engine | undefined;

  private constructor(options: StageOptions, store: Store) {
    this.options = options;
    this.store = store;
    this.clock = options.clock ?? new VirtualClock();
    this.random = seededRandom(options.seed ?? 1);
  }

  static async open(options: StageOptions): Promise<Stage> {
    const stage = new Stage(options, options.store ?? openThrowawayStore());
    try {
      await stage.boot();
    } catch (error) {
      await stage.close();
      throw error;
    }
    return stage;
  }

  get engine(): Engine {
    if (!this.running) throw new Refusal("the world is not running");
    return this.running;
  }

  get world(): World {
    return this.engine.world;
  }

  /** Logs a player in, with a new account if need be. */
  async join(name: string, casting: Casting = {}): Promise<Seat> {
    return this.connect(name, await cast(this.world, name, casting));
  }

  /** Opens a connection under that name. Without an account, it has yet to sign up or log in. */
  async connect(name: string, account?: Account): Promise<Seat> {
    const seat = new Seat(this, account);
    this.seats.set(accountKey(name), seat);
    await this.settle();
    return seat;
  }

  /** Throws a Refusal if the script does not load. */
  async save(path: Path, text: string): Promise<void> {
    const result = await this.world.library.save({ path, text, author: "(transcript)" });
    if (result.status === "refused") throw new Refusal(result.message);
    await this.settle();
  }

  async wait(seconds: number): Promise<void> {
    await this.clock.advance(seconds * 1000, () => this.settle());
  }

  /** Stops the server cleanly and starts it again, that many seconds later. Nobody is logged in afterwards. */
  async restart(downSeconds = 0): Promise<void> {
    await this.engine.stop();
    this.running = undefined;
    await this.clock.advance(downSeconds * 1000);
    await this.boot();
  }

  /** Like `restart`, but the server is gone with no warning. */
  async crash(downSeconds = 0): Promise<void> {
    await this.engine.abandon();
    this.running = undefined;
    await this.clock.advance(downSeconds * 1000);
    await this.boot();
  }

  /** Resolves once nothing more will happen until someone types or time passes. */
  async settle(): Promise<void> {
    const { engine } = this;
    if (!(await engine.settle(PATIENCE_MS)))
      throw new Refusal(`the world was still busy after ${PATIENCE_MS / 1000} s`);
    if (this.options.sleepy) engine.world.router.sweep(0);
  }

  async close(): Promise<void> {
    await this.running?.stop();
    await this.store.close();
  }

  private async boot(): Promise<void> {
    const { clock, random, store, options } = this;
    // Typing takes no time on this clock, so no rate of commands could be kept to.
    const settings = {
      ...options.settings,
      watch: false,
      limits: { ...options.settings.limits, commands_per_second: 0 },
    };
    const borrowed: Store = {
      get: (collection, key) => store.get(collection, key),
      scan: (collection, prefix, page) => store.scan(collection, prefix, page),
      commit: (writes) => store.commit(writes),
      close: async () => {},
    };
    this.running = (
      await Engine.open({ settings, store: borrowed, clock, random, log: errorLog(this.errors), steady: true })
    ).engine;
    await this.running.start();
    await this.clock.advance(0, () => this.settle());
    await this.settle();
  }
}

/** Gets a player ready to log in, with a new account if need be. */
export async function cast(world: World, name: string, casting: Casting): Promise<Account> {
  const { accounts, library, router } = world;
  const { role, fields = [] } = casting;
  const at = casting.at && library.moves.path(casting.at);
  const account = accounts.find(name) ?? accounts.createWithoutPassword(name, "player");
  const id = playerOf(account);
  if (role) accounts.setRole(name, role);
  if (at !== undefined && !(isRoom(at) && exists(world, at))) throw new Refusal(`there is no room at ${at}`);
  await router.ask(ENGINE, id, { type: "wake" }, inBackground());
  await router.ask(ENGINE, id, { type: "skip_first_login" }, inBackground());
  for (const [key, value] of fields)
    await router.ask(ENGINE, id, { type: "write", tier: "field", key, value }, inBackground());
  if (at !== undefined) await world.journal.exclusive(() => relocate(world, id, at));
  return account;
}

/** A log that adds its warnings and errors to the list. */
export function errorLog(errors: string[]): Logger {
  const write = (line: string): void => {
    const { msg, error, err } = JSON.parse(line) as { msg: string; error?: string; err?: { stack?: string } };
    errors.push(error ?? (err ? `${msg}: ${err.stack}` : msg));
  };
  return pino({ level: "warn" }, { write });
}
