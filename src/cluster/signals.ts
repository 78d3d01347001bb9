// What nodes tell one another of the letters between them. A signal travels behind the letters that were sent before it.

import { Grace } from "../runtime/grace.ts";
import type { Signal } from "./letter.ts";

export interface SignalsOptions {
  readonly node: string;
  readonly isMember: (node: string) => boolean;
  readonly send: (node: string, signal: Signal) => void;
  /** That node has passed on all that it had for the actors of its crossing with this number. */
  readonly onClear: (node: string, crossing: number) => void;
}

/** A node that takes longer to answer has stalled, and the actors that have moved cannot wait for it. */
export const FLUSH_MS = 3000;

export class Signals {
  private readonly options: SignalsOptions;
  private readonly pings = new Map<number, { readonly node: string; readonly resolve: () => void }>();
  /** The nodes that are overdue with an answer, and that are not waited for again until it comes. */
  private readonly stalled = new Set<string>();
  private lastPing = 0;

  constructor(options: SignalsOptions) {
    this.options = options;
  }

  /**
   * Resolves once these nodes have opened all that this one has sent them, and it has opened all that they sent before
   * they heard of its last commit.
   */
  async flush(nodes: readonly string[]): Promise<void> {
    const prompt = nodes.filter((node) => !this.stalled.has(node));
    for (const node of await this.silentFor(FLUSH_MS, prompt)) this.stalled.add(node);
  }

  /** Resolves once each of the nodes has answered or left the roster, or after so long. Gives those that did neither. */
  async silentFor(ms: number, nodes: readonly string[]): Promise<Set<string>> {
    const silent = new Set(nodes.filter((node) => node !== this.options.node && this.options.isMember(node)));
    const answers = [...silent].map((node) => this.ping(node).then(() => silent.delete(node)));
    await Promise.race([Promise.all(answers), new Grace(ms).until(() => silent.size === 0)]);
    return silent;
  }

  clear(node: string, crossing: number): void {
    this.send(node, "clear", crossing);
  }

  receive({ type, from, number }: Signal): void {
    if (type === "ping") this.send(from, "pong", number);
    else if (type === "clear") this.options.onClear(from, number);
    else this.endPing(number);
  }

  /** Call it when the roster has changed. */
  dropDeparted(): void {
    for (const [number, { node }] of this.pings) if (!this.options.isMember(node)) this.endPing(number);
  }

  private ping(node: string): Promise<void> {
    return new Promise((resolve) => {
      this.pings.set(++this.lastPing, { node, resolve });
      this.send(node, "ping", this.lastPing);
    });
  }

  private endPing(number: number): void {
    const ping = this.pings.get(number);
    if (!ping) return;
    this.pings.delete(number);
    this.stalled.delete(ping.node);
    ping.resolve();
  }

  private send(node: string, type: Signal["type"], number: number): void {
    this.options.send(node, { type, from: this.options.node, number });
  }
}
