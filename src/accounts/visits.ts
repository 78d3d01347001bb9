// The log of logins. Each is stored three times, under its time, its player and its address, and always latest first.

import { randomBytes } from "node:crypto";
import type { ActorId } from "../protocol/ids.ts";
import type { Limits } from "../protocol/limits.ts";
import { type Clock, DAY_MS, HOUR_MS } from "../runtime/clock.ts";
import type { Journal } from "../runtime/journal.ts";
import { Network } from "./networks.ts";

export type Outcome = "logged in" | "signed up" | "wrong password" | "banned";

export interface Visit {
  /** The end of each of its keys. */
  readonly id: string;
  readonly time: number;
  readonly player: ActorId;
  readonly address: string;
  readonly outcome: Outcome;
  /** How many more like it came within the hour, and have no record of their own. */
  readonly repeats: number;
}

export interface VisitsOptions {
  readonly journal: Journal;
  readonly clock: Clock;
  readonly limits: Limits;
  readonly days: number;
}

const END_OF_TIME = 10 ** 15 - 1;
const BY_TIME = "time ";
const PAGE = 200;
/** In an hour, for one player, address and outcome. */
const MOST_ALIKE = 10;
/** For one question about a network, whose records are in order of address. */
const MOST_READ = 50_000;

export class Visits {
  private readonly options: VisitsOptions;
  private readonly thisHour = new Map<string, { readonly count: number; readonly last: Visit }>();
  private hour = 0;
  private failures = 0;
  private serial = 0;

  constructor(options: VisitsOptions) {
    this.options = options;
  }

  note(player: ActorId, address: string, outcome: Outcome): void {
    const { journal, clock, limits, days } = this.options;
    if (days === 0) return;
    const time = clock.now();
    if (Math.floor(time / HOUR_MS) !== this.hour) {
      this.hour = Math.floor(time / HOUR_MS);
      this.failures = 0;
      this.thisHour.clear();
    }
    const kind = `${player} ${address} ${outcome}`;
    const { count = 0, last } = this.thisHour.get(kind) ?? {};
    const isFailure = outcome === "wrong password" || outcome === "banned";
    const hasRoom = count < MOST_ALIKE && !(isFailure && ++this.failures > limits.logged_failures);
    const visit = hasRoom
      ? { id: this.newId(time), time, player, address: Network.parse(address)?.text ?? address, outcome, repeats: 0 }
      : last && { ...last, repeats: last.repeats + 1 };
    if (!visit) return;
    this.thisHour.set(kind, { count: count + 1, last: visit });
    for (const key of keysOf(visit)) journal.put("visits", key, visit);
  }

  /** Those of one player, or else of everybody. */
  async latest(limit: number, player?: ActorId): Promise<Visit[]> {
    const page = await this.options.journal.scan<Visit>("visits", player ? `${player} ` : BY_TIME, { limit });
    return page.map(([, visit]) => visit).filter(({ time }) => time > this.cutOff);
  }

  /** `isWhole` is false if the network has too many to read. */
  async latestFrom(limit: number, network: Network): Promise<{ visits: Visit[]; isWhole: boolean }> {
    const isWanted = ({ time, address }: Visit): boolean => {
      const from = Network.parse(address);
      return time > this.cutOff && from !== undefined && network.covers(from);
    };
    let visits: Visit[] = [];
    let read = 0;
    for await (const page of this.pages(network.prefix)) {
      visits = [...visits, ...page.filter(isWanted)].sort((a, b) => (a.id < b.id ? -1 : 1)).slice(0, limit);
      read += page.length;
      if (network.isOneAddress && read >= limit) break;
      if (read >= MOST_READ) return { visits, isWhole: false };
    }
    return { visits, isWhole: true };
  }

  /** Deletes those that are older than the setting allows. */
  trim(): Promise<void> {
    return this.deleteAll(BY_TIME, BY_TIME + countdown(this.cutOff));
  }

  forget(player: ActorId): Promise<void> {
    return this.deleteAll(`${player} `);
  }

  private get cutOff(): number {
    return Math.max(this.options.clock.now() - this.options.days * DAY_MS, 0);
  }

  private newId(time: number): string {
    return `${countdown(time)} ${countdown(this.serial++)} ${randomBytes(4).toString("hex")}`;
  }

  private async deleteAll(prefix: string, after?: string): Promise<void> {
    for await (const page of this.pages(prefix, after))
      for (const key of page.flatMap(keysOf)) this.options.journal.delete("visits", key);
  }

  private async *pages(prefix: string, after?: string): AsyncIterable<Visit[]> {
    do {
      const page: [string, Visit][] = await this.options.journal.scan<Visit>("visits", prefix, { after, limit: PAGE });
      yield page.map(([, visit]) => visit);
      after = page[PAGE - 1]?.[0];
    } while (after !== undefined);
  }
}

/** Sorts the greater number first. */
function countdown(number: number): string {
  return String(END_OF_TIME - Math.floor(number)).padStart(15, "0");
}

function keysOf({ id, player, address }: Visit): string[] {
  const from = Network.parse(address);
  return [BY_TIME + id, `${player} ${id}`, ...(from ? [`${from.prefix} ${id}`] : [])];
}
