// Real `mummer serve` processes that share a test's PostgreSQL and NATS.

import { unpack } from "msgpackr";
import { expect } from "vitest";
import { hashedSlot, type Roster, surplusOf } from "../../src/cluster/roster.ts";
import { Client } from "../support/client.ts";
import { type ServerProcess, spawnServer } from "../support/process.ts";
import { query, type Services } from "../support/services.ts";
import { zoneOf } from "./zone-of.ts";

export const SLOWLY = { timeout: 40_000, interval: 100 };
export const LEASE_MS = 3000;
/** For a test in which no lease is to run out, and no zone is to be moved by load, which is measured once in a lease. */
export const LONG_LEASE = { MUMMER_LEASE_SECONDS: "30" };

/** The path of some area whose zone is in that slot. */
export function areaInSlot(slot: number): string {
  for (let n = 0; ; n++) if (hashedSlot(`/area${n}`) === slot) return `/area${n}`;
}

/** Of two nodes that start one after the other, each runs one of these. */
export const [ON_N1, ON_N2] = [0, 127].map(areaInSlot);

export class Nodes {
  /** The latest process of each name. */
  readonly named = new Map<string, ServerProcess>();
  readonly all: ServerProcess[] = [];
  private readonly services: Services;
  private readonly world: string;

  constructor(services: Services, world: string) {
    this.services = services;
    this.world = world;
  }

  async start(name: string, role = "all", env = {}) {
    const node = await spawnServer({
      world: this.world,
      args: ["--role", role],
      env: { ...this.services.env, MUMMER_NODE_NAME: name, MUMMER_LEASE_SECONDS: String(LEASE_MS / 1000), ...env },
    });
    this.named.set(name, node);
    this.all.push(node);
    return node;
  }

  /** Resolves once each has its share. */
  async startThree() {
    await Promise.all(["n1", "n2", "n3"].map((name) => this.start(name)));
    await this.balanced(3);
    return this;
  }

  async roster(): Promise<Roster> {
    const [row] = await query(
      this.services.postgres.url,
      "SELECT value FROM mummer.records WHERE collection = 'cluster'",
    );
    return unpack(row.value);
  }

  async balanced(members: number) {
    const state = async () => {
      const roster = await this.roster();
      return {
        members: roster.members.length,
        toMove: roster.members.flatMap(({ id }) => surplusOf(roster, id)).length,
      };
    };
    await expect.poll(state, SLOWLY).toEqual({ members, toMove: 0 });
  }

  /** The name of the node that runs the actor. */
  async homeOf(actor: string) {
    const { members, slots } = await this.roster();
    const zone = zoneOf(await this.places(), actor);
    return members.find(({ id }) => id === slots[hashedSlot(zone)]).name;
  }

  async places() {
    const rows = await query(
      this.services.postgres.url,
      "SELECT value FROM mummer.records WHERE collection = 'places'",
    );
    return Object.fromEntries(rows.map(({ value }) => unpack(value)).map((place) => [place.id, place]));
  }

  /** Resolves once every actor has followed its place. */
  async atHome() {
    await expect
      .poll(async () => Object.values(await this.places()).filter(({ pin }) => pin !== undefined), SLOWLY)
      .toEqual([]);
  }

  telnet(name: string) {
    return Client.telnet(this.named.get(name).telnetPort);
  }

  async ready(name: string) {
    return (await fetch(`http://127.0.0.1:${this.named.get(name).httpPort}/readyz`)).ok;
  }

  /** What they have logged of faults in scripts or in the engine. */
  faults() {
    return this.all.flatMap(({ output }) =>
      output.stderr.split("\n").filter((line) => /fault"|"script error"|^[^{]/.test(line)),
    );
  }
}
