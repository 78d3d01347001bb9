// A stage for transcripts that is three processes, on real PostgreSQL and NATS, whose virtual clocks move together.

import { type ChildProcess, fork } from "node:child_process";
import { expect } from "vitest";
import { Refusal } from "../../src/protocol/errors.ts";
import { VirtualClock } from "../../src/runtime/virtual-clock.ts";
import type { Settings } from "../../src/server/settings.ts";

/** When three nodes join one after another, each ends up with one of these. */
const SLOTS = [0, 64, 127];

export class StagedNode {
  private readonly child: ChildProcess = fork(new URL("staged-node.js", import.meta.url), {
    execArgv: [],
    serialization: "advanced",
  });
  private readonly pending = new Map();
  private last = 0;
  readonly exited = new Promise((resolve) => this.child.on("exit", (_, signal) => resolve(signal)));

  constructor() {
    this.child.on("message", ({ id, result, error }) => {
      const { resolve, reject } = this.pending.get(id);
      this.pending.delete(id);
      if (error === undefined) resolve(result);
      else reject(new Refusal(error));
    });
  }

  order(order: string, ...args: unknown[]) {
    const id = ++this.last;
    this.child.send({ id, order, args });
    return new Promise((resolve, reject) => this.pending.set(id, { resolve, reject }));
  }

  kill(): void {
    this.child.kill("SIGKILL");
  }
}

export class ClusterStage {
  readonly errors: string[] = [];
  readonly seats = new Map();
  private readonly nodes: readonly StagedNode[];
  private readonly settings: Settings;
  private readonly slots: Record<string, number>;
  private time = new VirtualClock().now();
  private nextDue = Number.POSITIVE_INFINITY;
  private connections = 0;

  /** Each of the groups is on another node than the one before it. */
  constructor(nodes: readonly StagedNode[], settings: Settings, groups: readonly string[]) {
    this.nodes = nodes;
    this.settings = { ...settings, limits: { ...settings.limits, commands_per_second: 0 } };
    this.slots = Object.fromEntries(groups.map((group, n) => [group, SLOTS[n % SLOTS.length]]));
  }

  async boot() {
    for (const [n, node] of this.nodes.entries()) {
      await node.order("open", { ...this.settings, node_name: `node${n + 1}` }, this.time, this.slots);
      await this.settle(this.nodes.slice(0, n + 1));
    }
    const { owners } = await this.nodes[0].order("report");
    if (owners) expect(new Set(SLOTS.map((slot) => owners[slot])).size).toBe(3);
    await this.wait(0);
    return this;
  }

  async join(name, casting) {
    const account = await this.nodes[0].order("cast", name, casting);
    await this.settle();
    return this.connect(name, account);
  }

  /** Each connection is to another node than the one before it. */
  async connect(name, account?) {
    const key = ++this.connections;
    const node = this.nodes[(key + 1) % this.nodes.length];
    const seat = {
      key,
      seen: "",
      prompt: "",
      connected: true,
      send: (...lines) => void node.order("send", key, lines),
      drop: () => node.order("drop", key).then(() => this.settle()),
      take() {
        const { seen } = seat;
        seat.seen = "";
        return seen;
      },
    };
    this.seats.set(name.toLowerCase(), seat);
    await node.order("connect", key, account);
    await this.settle();
    return seat;
  }

  async save(path, text) {
    const result = await this.nodes[this.connections % this.nodes.length].order("save", path, text);
    if (result.status === "refused") throw new Refusal(result.message);
    await this.settle();
  }

  async wait(seconds) {
    const end = this.time + seconds * 1000;
    while (this.nextDue <= end) {
      await this.all("setTime", this.nextDue);
      await this.all("ring");
      await this.settle();
    }
    this.time = end;
    await this.all("setTime", end);
  }

  async restart(downSeconds = 0) {
    await this.all("stop");
    await this.settle();
    this.time += downSeconds * 1000;
    await this.boot();
  }

  /** Until two looks in a row find every node idle, at the same commit, with nothing on its way. */
  async settle(nodes = this.nodes) {
    for (let before = ""; ; ) {
      const reports = await Promise.all(nodes.map((node) => node.order("report")));
      for (const report of reports) this.note(report);
      this.nextDue = Math.min(...reports.map(({ nextDue }) => nextDue));
      const unread = reports.reduce((sum, { sent = 0, received = 0 }) => sum + sent - received, 0);
      const isQuiet = unread === 0 && reports.every(({ idle, applied }) => idle && applied === reports[0].applied);
      const now = isQuiet ? JSON.stringify(reports.map(({ applied, sent }) => [applied, sent])) : "";
      if (now && now === before) return;
      before = now;
    }
  }

  async close() {
    await this.all("abandon");
  }

  private note({ errors, seats }) {
    this.errors.push(...errors);
    for (const { key, seen, prompt, connected } of seats) {
      const seat = [...this.seats.values()].find((other) => other.key === key);
      if (seat) Object.assign(seat, { seen: seat.seen + seen, prompt, connected });
    }
  }

  private all(order: string, ...args: unknown[]) {
    return Promise.all(this.nodes.map((node) => node.order(order, ...args)));
  }
}
