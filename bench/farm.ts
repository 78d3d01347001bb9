// A cluster of one gateway and some world nodes, for the benchmarks of what more nodes add.

import { setTimeout as delay } from "node:timers/promises";
import { withJournal } from "../src/cli/with-journal.ts";
import type { Journal } from "../src/runtime/journal.ts";
import { openPostgresStore } from "../src/store/postgres-store.ts";
import { range } from "./benchmark.ts";
import { Folder, type Scripts } from "./folder.ts";
import type { Player } from "./player.ts";
import { Server } from "./server.ts";
import { type Services, startServices } from "./services.ts";

export class Farm {
  readonly worlds: Server[] = [];
  readonly services: Services;
  readonly gateway: Server;
  private readonly folder: Folder;
  private readonly env: NodeJS.ProcessEnv;
  private admin: Promise<Player> | undefined;

  /** It has no world node yet. `env` is for those that are added. */
  static async start(scripts: Scripts, players: number, env: NodeJS.ProcessEnv = {}): Promise<Farm> {
    const folder = await Folder.make(scripts, { players });
    const services = await startServices(folder);
    return new Farm(folder, services, await Server.on(folder, { ...services.env, MUMMER_ROLE: "gateway" }), env);
  }

  private constructor(folder: Folder, services: Services, gateway: Server, env: NodeJS.ProcessEnv) {
    this.folder = folder;
    this.services = services;
    this.gateway = gateway;
    this.env = env;
  }

  /** Resolves once each has its share of the slots. */
  async grow(count: number): Promise<Player> {
    for (const _ of range(count)) {
      const name = { MUMMER_ROLE: "world", MUMMER_NODE_NAME: `w${this.worlds.length}` };
      this.worlds.push(await Server.on(this.folder, { ...this.services.env, ...this.env, ...name }));
    }
    this.admin ??= this.gateway.joinAsAdmin();
    const admin = await this.admin;
    const even = new RegExp(`( ${Math.round(100 / this.worlds.length)}%.*){${this.worlds.length}}`, "s");
    while (!even.test((await admin.ask("nodes", /^.*connected.*> /s))[0])) await delay(100);
    return admin;
  }

  /** Stops the world nodes, changes the store, and starts one. */
  async replaceWorlds(change: (journal: Journal) => Promise<void>): Promise<void> {
    await Promise.all(this.worlds.splice(0).map((node) => node.stop("SIGTERM")));
    await withJournal(await openPostgresStore(String(this.services.env.MUMMER_DATABASE_URL)), change);
    await this.grow(1);
  }

  /** The number of the world node that runs each of these. */
  async homesOf(targets: readonly string[]): Promise<number[]> {
    const admin = await this.admin;
    const homes: number[] = [];
    for (const target of targets)
      homes.push(Number((await admin?.ask(`where ${target}`, /runs on (?:w(\d+)|no)/))?.[1]));
    return homes;
  }

  async stop(): Promise<void> {
    await Promise.all([this.gateway, ...this.worlds].map((server) => server.stop()));
    await this.services.stop();
    this.folder.discard();
  }
}
