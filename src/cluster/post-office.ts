// Sends letters to the nodes of their actors, and holds those whose actors are between nodes.

import type { ActorId } from "../protocol/ids.ts";
import { ENGINE, type Envelope } from "../protocol/messages.ts";
import { isLasting, type Reply } from "../runtime/calls.ts";
import type { Journal } from "../runtime/journal.ts";
import { Queue } from "../runtime/queue.ts";
import type { Caller, Router, Routes } from "../runtime/router.ts";
import type { Placement } from "./placement.ts";

export type Letter =
  { readonly to: ActorId; readonly envelope: Envelope } | { readonly caller: Caller; readonly reply: Reply };

/** A letter is not opened before its reader has applied all the commits that its sender had. */
export interface Parcel {
  readonly letter: Letter;
  readonly seq: number;
}

export interface PostOfficeOptions {
  readonly placement: Placement;
  readonly local: () => { readonly router: Router; readonly journal: Journal };
  readonly log: { readonly applied: number; need(seq: number): void };
  readonly send: (node: string, parcel: Parcel) => void;
}

/** Actors that are on their way to another node. */
interface Holding {
  readonly includes: (id: ActorId) => boolean;
  /** Until then, work that is under way may finish. */
  sealed: boolean;
  /** The senders and receivers between whom a letter is held, which no later one may overtake. */
  readonly blocked: Set<string>;
}

const MOST_HELD = 100_000;

export class PostOffice implements Routes {
  private readonly options: PostOfficeOptions;
  private readonly arrived = new Queue<Parcel>();
  private waiting: Parcel | undefined;
  private held: Letter[] = [];
  private departure: Holding | undefined;

  constructor(options: PostOfficeOptions) {
    this.options = options;
  }

  get idle(): boolean {
    return !this.waiting && !this.departure;
  }

  hosts(id: ActorId): boolean {
    const { placement } = this.options;
    return placement.nodeOf(id) === placement.id;
  }

  takeMessage(to: ActorId, envelope: Envelope): boolean {
    const isHere = this.hosts(to);
    if (isHere && !this.mustWait(to, envelope)) return false;
    const { id } = this.options.placement;
    const letter = {
      to,
      envelope: envelope.call === undefined || envelope.origin ? envelope : { ...envelope, origin: id },
    };
    if (!isHere)
      this.dispatch(
        this.isDeparting(envelope.from) ? { to, envelope: { ...letter.envelope, pressing: true } } : letter,
      );
    // Ticks that were missed are not made up.
    else if (envelope.message.type !== "tick") this.hold(letter);
    return true;
  }

  takeReply({ from, cause, origin }: Caller, reply: Reply): boolean {
    const letter = { caller: { from, cause, origin }, reply };
    if (this.nodeFor(letter) !== this.options.placement.id) this.dispatch(letter);
    else if (isLasting(reply.call) && this.departure?.sealed && this.departure.includes(from)) this.hold(letter);
    else return false;
    return true;
  }

  receive(parcel: Parcel): void {
    this.arrived.push(parcel);
    this.options.log.need(parcel.seq);
    this.openArrived();
  }

  openArrived(): void {
    this.waiting ??= this.arrived.shift();
    while (this.waiting && this.waiting.seq <= this.options.log.applied) {
      const { letter } = this.waiting;
      this.waiting = this.arrived.shift();
      this.open(letter);
    }
  }

  /** New work for these actors is held from now on. Gives the function after which everything for them is. */
  beginDeparture(includes: (id: ActorId) => boolean): () => void {
    const departure: Holding = { includes, sealed: false, blocked: new Set() };
    this.departure = departure;
    return () => {
      departure.sealed = true;
    };
  }

  endDeparture(): void {
    this.departure = undefined;
    this.retry();
  }

  /** Call it when the roster has changed. */
  retry(): void {
    if (!this.departure) for (const letter of this.held.splice(0)) this.open(letter);
  }

  /** This node is stopping, so another is to hold what no node can take yet. */
  bequeath(node: string): void {
    const { log, send } = this.options;
    for (const letter of this.held.splice(0)) send(node, { letter, seq: log.applied });
  }

  private isDeparting(id: ActorId): boolean {
    return id !== ENGINE && (this.departure?.includes(id) ?? false);
  }

  private mustWait(to: ActorId, { from, message, cause, pressing }: Envelope): boolean {
    const { departure } = this;
    if (!departure?.includes(to) || message.type === "halt" || message.type === "suspend") return false;
    const pair = `${from} ${to}`;
    // What a script has set off may be what one of these actors is waiting for.
    const isNewWork = cause.depth === 0 && !pressing && !this.isDeparting(from);
    if (isNewWork) departure.blocked.add(pair);
    return departure.sealed || departure.blocked.has(pair);
  }

  /** A script's call is answered wherever the script then is, and any other where it was made. */
  private nodeFor(letter: Letter): string | null {
    const { placement } = this.options;
    if ("to" in letter) return placement.nodeOf(letter.to);
    return isLasting(letter.reply.call) ? placement.nodeOf(letter.caller.from) : (letter.caller.origin ?? placement.id);
  }

  /** What leaves the node passes the output gate. */
  private dispatch(letter: Letter): void {
    const { placement, log, send, local } = this.options;
    const { journal, router } = local();
    journal.hurry();
    journal.afterSaved(() => {
      const node = this.nodeFor(letter);
      if (node === null) this.hold(letter);
      else if (node === placement.id) this.open(letter);
      else if (placement.includes(node)) send(node, { letter, seq: log.applied });
      else if ("to" in letter && letter.envelope.call !== undefined) {
        const { to, envelope } = letter;
        router.reply(envelope, {
          call: letter.envelope.call,
          status: "failed",
          reason: "gone",
          message: `${to} does not exist`,
        });
      }
    });
  }

  /** The sender of one too many learns of it by its deadline. */
  private hold(letter: Letter): void {
    if (this.held.length < MOST_HELD) this.held.push(letter);
  }

  private open(letter: Letter): void {
    const { router } = this.options.local();
    if ("to" in letter) router.relay(letter.to, letter.envelope);
    else router.reply(letter.caller, letter.reply);
  }
}
