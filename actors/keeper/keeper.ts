// The only writer of a row set. It does one thing at a time, and holds no rows in memory.

import { performance } from "node:perf_hooks";
import { overLimit, Refusal } from "../../src/protocol/errors.ts";
import { type Owner, WORLD } from "../../src/protocol/ids.ts";
import type { Cause, Envelope, MessageOf } from "../../src/protocol/messages.ts";
import type { ListedRow, ToKeeper } from "../../src/protocol/row-messages.ts";
import { type Page, rowKey } from "../../src/protocol/store.ts";
import { sizeOf } from "../../src/protocol/values.ts";
import { heapBytes } from "../../src/runtime/heap.ts";
import type { Recipient } from "../../src/runtime/mailbox.ts";
import type { World } from "../../src/world/world.ts";
import { KeyTurns } from "./key-turns.ts";
import { RowSets } from "./row-sets.ts";

type Keyed = Extract<ToKeeper, { key: string }>;

/** Holds the turn for a plain write, which passes it on as soon as it is queued. */
const SETTER = "";
/** What a waiting message takes up besides its data. */
const MESSAGE_BYTES = 1024;
/** How long a builder's backlog may hold up a restart or a handover, in real time. */
const BACKLOG_MS = 1000;

class Restarting extends Refusal {}

export class Keeper implements Recipient {
  private readonly world: World;
  private readonly storedAs: Owner;
  private readonly sets: RowSets;
  private readonly turns: KeyTurns;
  private last: Promise<unknown> = Promise.resolve();
  private refusesAfter = Number.POSITIVE_INFINITY;

  constructor(world: World, owner: Owner) {
    this.world = world;
    this.storedAs = owner;
    this.sets = new RowSets(world, owner);
    this.turns = new KeyTurns(world.clock, world.limits.turn_ms);
  }

  receive(envelope: Envelope): unknown {
    const { message, from, cause } = envelope;
    switch (message.type) {
      case "halt":
        return undefined;
      case "suspend":
        return this.suspend();
      case "release_row":
        return this.turns.pass(lineOf(message), `${from} ${message.task}`);
      default:
        return this.isCharged(cause) ? this.serveCharged(envelope) : this.serve(envelope);
    }
  }

  /** The next keeper would not know to wait for the commit before it lists rows. */
  trySleep(): boolean {
    return this.sets.saved;
  }

  private get owner(): Owner {
    return this.world.areas.named(this.storedAs)?.path ?? this.storedAs;
  }

  private serve(envelope: Envelope): Promise<unknown> {
    const { message, from, cause } = envelope;
    const { sets, turns } = this;
    switch (message.type) {
      case "get_row":
        return this.paced(cause, () => sets.get(message.name, message.key));
      case "set_row":
        return this.atTurn(message, SETTER, async () => {
          // Passing the turn on at once would recur as deep as the line is long.
          queueMicrotask(() => turns.pass(lineOf(message), SETTER));
          await this.write(envelope, message);
        });
      case "claim_row":
        return this.atTurn(message, `${from} ${message.task}`, () =>
          this.paced(cause, () => sets.get(message.name, message.key)),
        );
      case "replace_row": {
        const written = this.write(envelope, message, message.stamp);
        turns.pass(lineOf(message), `${from} ${message.task}`);
        return written;
      }
      case "count_rows":
        return this.queue(async () => (await sets.totals(message.name)).count);
      case "top_rows":
        return this.readPage(cause, message.name, "", { limit: message.limit, byRank: true });
      case "list_rows":
        return this.readPage(cause, message.name, message.prefix, { limit: message.limit, after: message.after });
      case "clear_rows":
        return this.queue(() => sets.clearSome(message.name));
      default:
        throw new Refusal(`a collection does not answer ${message.type}`);
    }
  }

  /** A write that a stop has no time for is left for the next keeper. */
  private write(
    envelope: Envelope,
    { name, key, value, rank }: MessageOf<"set_row" | "replace_row">,
    stamp?: number,
  ): Promise<boolean> {
    const { work } = this.world.router;
    const job = (): Promise<boolean> =>
      work.stepsOf(envelope).part("write", () => this.sets.set(name, key, value, rank, stamp));
    return this.paced(envelope.cause, job).catch((error: unknown) => {
      if (error instanceof Restarting) work.leave(envelope.id);
      throw error;
    });
  }

  /** A builder's scripts pay, but not the staff who look at their rows. */
  private isCharged({ payer }: Cause): boolean {
    return payer !== WORLD && payer === this.owner;
  }

  /** The message counts as the builder's memory until it has been dealt with. */
  private async serveCharged(envelope: Envelope): Promise<unknown> {
    const { quotas } = this.world;
    const bytes = MESSAGE_BYTES + heapBytes(envelope.message);
    quotas.check(this.owner, "memory", bytes);
    quotas.add(this.owner, "memory", bytes);
    try {
      return await this.serve(envelope);
    } finally {
      quotas.add(this.owner, "memory", -bytes);
    }
  }

  /** Updates that are under way end at the next keeper, which can check their stamps as well as this one. */
  private async suspend(): Promise<void> {
    if (this.owner !== WORLD) this.refusesAfter = performance.now() + BACKLOG_MS;
    this.turns.end();
    await this.last;
  }

  private queue<T>(job: () => Promise<T>): Promise<T> {
    const result = this.last.then(() => {
      if (performance.now() > this.refusesAfter) throw new Restarting("the server is restarting, so this was not done");
      return job();
    });
    this.last = result.then(ignore, ignore);
    return result;
  }

  /** A job that fails gives up the turn. */
  private async atTurn<T>(message: Keyed, who: string, job: () => Promise<T>): Promise<T> {
    try {
      return await new Promise<T>((resolve) => this.turns.take(lineOf(message), who, () => resolve(job())));
    } catch (error) {
      this.turns.pass(lineOf(message), who);
      throw error;
    }
  }

  private paced<T>(cause: Cause, job: () => Promise<T>): Promise<T> {
    return this.queue(async () => {
      const result = await job();
      return this.atExpenseOf(cause, () => result);
    });
  }

  private readPage(cause: Cause, name: string, prefix: string, page: Page): Promise<ListedRow[]> {
    return this.queue(async () => {
      const rows = await this.sets.list(name, prefix, page);
      return this.atExpenseOf(cause, () => wholePage(rows, this.world.limits.page_bytes));
    });
  }

  /**
   * A builder's calls go at the pace of their share of the CPU, which pauses while much of theirs is unsaved. An answer
   * that would not fit in their memory is refused.
   */
  private async atExpenseOf<T>(cause: Cause, answer: () => T): Promise<T> {
    const { scheduler, quotas } = this.world;
    if (!this.isCharged(cause)) return answer();
    return new Promise<T>((resolve, reject) => {
      const runSlice = (): boolean => {
        try {
          const result = answer();
          quotas.check(this.owner, "memory", heapBytes(result));
          resolve(result);
        } catch (error) {
          reject(error);
        }
        return false;
      };
      // One typed line can leave a long backlog here, which must not go ahead of others' work.
      scheduler.deliver({ runSlice }, { ...cause, fresh: false });
    });
  }
}

function wholePage(rows: Iterable<ListedRow>, mostBytes: number): ListedRow[] {
  const page: ListedRow[] = [];
  let bytes = 0;
  for (const row of rows) {
    bytes += sizeOf(row.key) + sizeOf(row.value);
    if (bytes > mostBytes)
      throw overLimit("these rows are too large together, so ask for fewer", "page_bytes", mostBytes);
    page.push(row);
  }
  return page;
}

function lineOf({ name, key }: Keyed): string {
  return rowKey(name, key);
}

function ignore(): void {}
