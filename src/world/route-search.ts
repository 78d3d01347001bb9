// A breadth-first search for a shortest way between two rooms, in slices of its payer's time.

import { performance } from "node:perf_hooks";
import { type ActorId, instanceKeyOf, isCell } from "../protocol/ids.ts";
import { derive } from "../protocol/messages.ts";
import type { DoorState, Exit } from "../protocol/world.ts";
import type { Agent } from "./agent.ts";
import { fetchExits, peekExits } from "./peek-exits.ts";
import { exists } from "./things.ts";

export interface Searcher extends Agent {
  /** Once this is set, nobody wants the answer. */
  readonly ended: boolean;
}

export interface RouteTerms {
  /** The most rooms whose exits are read. */
  readonly limit: number;
  /** The states in which a door lets the way through. */
  readonly doors: readonly DoorState[];
}

/** A room that has been reached, and how. */
interface Step {
  readonly room: ActorId;
  readonly direction: string;
  readonly previous: Step | undefined;
}

/** What a step takes in memory, besides its text. */
const STEP_BYTES = 150;

/** Gives the directions, or undefined if it finds no way. Throws a Refusal if the owner has no memory for the search. */
export async function findRoute(
  by: Searcher,
  from: ActorId,
  to: ActorId,
  terms: RouteTerms,
): Promise<string[] | undefined> {
  if (!exists(by.world, from) || !exists(by.world, to)) return undefined;
  if (from === to) return [];
  const search = new Search(by, from, to, terms);
  try {
    return await search.run();
  } finally {
    search.release();
  }
}

class Search {
  private readonly by: Searcher;
  private readonly goal: ActorId;
  private readonly terms: RouteTerms;
  /** The originals of a field set's rooms are no part of the world, but one who is among them can walk about. */
  private readonly amongTemplates: boolean;
  private readonly reached: Set<ActorId>;
  /** In order of distance. Those before `searched` have had their exits read. */
  private readonly steps: Step[];
  private searched = 0;
  private arrival: Step | undefined;
  private bytes = 0;
  private chargedBytes = 0;

  constructor(by: Searcher, from: ActorId, goal: ActorId, terms: RouteTerms) {
    this.by = by;
    this.goal = goal;
    this.terms = terms;
    this.amongTemplates = by.world.index.isTemplate(from);
    this.reached = new Set([from]);
    this.steps = [{ room: from, direction: "", previous: undefined }];
  }

  async run(): Promise<string[] | undefined> {
    const { world, cause } = this.by;
    for (let step = this.next; step; step = this.next) {
      // Reading a builder's rooms may run their top levels, and that time is theirs to pay.
      const unknown = await world.scheduler.inTurn(derive(cause, world.ownerOf(step.room)), (ms) => this.runSlice(ms));
      if (unknown) this.follow(unknown, await fetchExits(this.by, unknown.room));
      this.charge();
    }
    const directions: string[] = [];
    for (let step = this.arrival; step?.previous; step = step.previous) directions.push(step.direction);
    return this.arrival && directions.reverse();
  }

  release(): void {
    this.by.world.quotas.add(this.by.world.ownerOf(this.by.id), "memory", -this.chargedBytes);
  }

  private get next(): Step | undefined {
    return this.arrival || this.by.ended ? undefined : this.steps[this.searched];
  }

  /** Searches rooms of one owner for that long. Stops early at a room whose exits must be fetched, and gives it. */
  private runSlice(ms: number): Step | undefined {
    const end = performance.now() + ms;
    const owner = this.by.world.ownerOf(this.next?.room ?? "");
    for (let step = this.next; step && this.by.world.ownerOf(step.room) === owner; step = this.next) {
      if (this.by.world.cells.isOutOfTime(owner)) break;
      const exits = peekExits(this.by.world, step.room);
      if (!exits) return step;
      this.follow(step, exits);
      if (performance.now() >= end) break;
    }
    return undefined;
  }

  private follow(previous: Step, exits: readonly Exit[]): void {
    this.searched++;
    for (const exit of exits) {
      const { to: room, direction } = exit;
      const isWanted = room === this.goal || (this.steps.length < this.terms.limit && !this.reached.has(room));
      if (!isWanted || !this.canTake(previous.room, exit)) continue;
      const step = { room, direction, previous };
      if (room === this.goal) {
        this.arrival = step;
        return;
      }
      this.reached.add(room);
      this.steps.push(step);
      this.bytes += STEP_BYTES + 2 * (room.length + direction.length);
    }
  }

  private canTake(room: ActorId, { to, hidden, door }: Exit): boolean {
    const { world } = this.by;
    if (hidden || (door && !this.terms.doors.includes(world.doors.state(door)))) return false;
    const instance = instanceKeyOf(to);
    if (instance !== undefined && instance !== instanceKeyOf(room)) return false;
    // To know whether a cell exists its top level must run, so that is left to its own step. If it does not, it has no exits.
    if (isCell(to)) return true;
    return exists(world, to) && (this.amongTemplates || !world.index.isTemplate(to));
  }

  private charge(): void {
    const { quotas } = this.by.world;
    const owner = this.by.world.ownerOf(this.by.id);
    quotas.check(owner, "memory", this.bytes - this.chargedBytes);
    quotas.add(owner, "memory", this.bytes - this.chargedBytes);
    this.chargedBytes = this.bytes;
  }
}
