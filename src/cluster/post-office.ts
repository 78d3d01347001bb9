// Sends letters to the nodes of their actors, and holds those whose actors are between nodes.

import { type ActorId, nodeIn } from "../protocol/ids.ts";
import type { Envelope } from "../protocol/messages.ts";
import { isLasting, type Reply } from "../runtime/calls.ts";
import type { Journal } from "../runtime/journal.ts";
import { addresseeOf, type Caller, idOf, type Letter } from "../runtime/letter.ts";
import { Queue } from "../runtime/queue.ts";
import type { Router, Routes } from "../runtime/router.ts";
import { type Arrival, Arrivals } from "./arrivals.ts";
import { Holding } from "./holding.ts";
import { holdIn, type Parcel } from "./letter.ts";
import type { Placement } from "./placement.ts";
import { takersIn } from "./roster.ts";
import { Signals } from "./signals.ts";

export interface PostOfficeOptions {
  readonly placement: Placement;
  readonly leaseMs: number;
  readonly local: () => { readonly router: Router; readonly journal: Journal };
  readonly log: { readonly applied: number; need(seq: number): void };
  readonly send: (node: string, parcel: Parcel) => void;
  /** Hears of each line for a player of this node's, in time to have it held. */
  readonly onLine: (player: ActorId) => void;
}

export class PostOffice implements Routes {
  readonly signals: Signals;
  readonly arrivals = new Arrivals();
  /** The actors that are about to cross to another node. Their letters are held, so that they stay at rest. */
  readonly leaving = new Set<ActorId>();
  private readonly options: PostOfficeOptions;
  private readonly arrived = new Queue<Parcel>();
  private waiting: Parcel | undefined;
  /** For actors that have no node, or are on their way to this one. Those that were forwarded go first. */
  private readonly forwarded: Letter[] = [];
  private readonly held: Letter[] = [];
  private departure: Holding | undefined;

  constructor(options: PostOfficeOptions) {
    const { placement, local, log, send } = options;
    this.options = options;
    this.signals = new Signals({
      node: placement.id,
      isMember: (node) => placement.includes(node),
      send(node, signal): void {
        local().journal.hurry();
        local().journal.afterSaved(() => send(node, { signal, seq: log.applied }));
      },
      onClear: (node, crossing) => this.arrivals.complete(({ from, number }) => from === node && number === crossing),
    });
  }

  get idle(): boolean {
    return !this.waiting && !this.departure && this.arrivals.idle;
  }

  get isDeparting(): boolean {
    return this.departure !== undefined;
  }

  hosts(id: ActorId): boolean {
    const { placement } = this.options;
    const node = nodeIn(id);
    if (node !== undefined) return node === placement.id;
    return placement.whereabouts.isIn(id, placement.runs) && !this.arrivals.includes(id);
  }

  /**
   * A node that is alive answers at once, and one that has died leaves the roster once its lease has run out. Every node
   * is asked, since a letter goes by way of any that its actor has just left.
   */
  hasDied(id: ActorId): Promise<boolean> | undefined {
    const { placement, leaseMs } = this.options;
    const nodes = placement.roster.members.filter(({ role }) => role !== "gateway").map((member) => member.id);
    if (nodeIn(id) !== undefined || nodes.every((node) => node === placement.id)) return undefined;
    return this.signals.silentFor(2 * leaseMs, nodes).then(() => !nodes.every((node) => placement.includes(node)));
  }

  flush(nodes: readonly string[]): Promise<void> {
    return this.signals.flush(nodes);
  }

  isSealedOff(id: ActorId): boolean {
    return this.departure?.isSealedOff(id) ?? false;
  }

  takeMessage(to: ActorId, envelope: Envelope): boolean {
    const { departure } = this;
    if (envelope.message.type === "input") this.options.onLine(to);
    if (this.isOpenTo(to))
      return departure?.includes(to) ? departure.take({ to, envelope: this.withOrigin(envelope) }) : false;
    const stamped = this.withOrigin(envelope);
    this.dispatch({ to, envelope: departure?.includes(envelope.from) ? { ...stamped, pressing: true } : stamped });
    return true;
  }

  takeReply({ from, cause, origin }: Caller, reply: Reply): boolean {
    const letter = { caller: { from, cause, origin }, reply };
    if (this.isHere(letter))
      return isLasting(reply.call) && !!this.departure?.includes(from) && this.departure.take(letter);
    this.dispatch(letter);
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
      const parcel: Parcel = this.waiting;
      this.waiting = this.arrived.shift();
      if ("signal" in parcel) this.signals.receive(parcel.signal);
      else if (this.options.local().router.work.receive(parcel.letter)) this.open(parcel.letter, parcel.forwarded);
    }
  }

  /** Letters for these actors are held until their last node says that it has no more. */
  expect(arrival: Arrival): void {
    const onArrival = (): void => {
      arrival.onArrival();
      this.retry();
    };
    this.arrivals.expect({ ...arrival, onArrival });
  }

  /** Call it when the roster has changed, before anything is recovered for a node that has gone. */
  followRoster(): void {
    const { placement } = this.options;
    if (takersIn(placement.roster).length === 0) this.departure?.unblock();
    this.signals.dropDeparted();
    this.arrivals.complete(({ from }) => !placement.includes(from));
  }

  /** New work for these actors is held from now on. */
  beginDeparture(includes: (id: ActorId) => boolean): Holding {
    const { placement, local } = this.options;
    const { router } = local();
    this.departure = new Holding({
      includes,
      calls: router.calls,
      hasTaker: () => takersIn(placement.roster).length > 0,
      deliver: (letter) =>
        "to" in letter ? router.relayHere(letter.to, letter.envelope) : router.replyHere(letter.caller, letter.reply),
    });
    return this.departure;
  }

  /** Call it in the step that gives the actors away, so that nothing is sent to them ahead of what was held. */
  endDeparture(): void {
    const held = this.departure?.held ?? [];
    this.departure = undefined;
    for (const letter of held) this.open(letter, true);
  }

  /** Call it whenever an actor may have come to this node, or been given another. */
  retry(): void {
    for (const letter of this.forwarded.splice(0)) this.open(letter, true);
    for (const letter of this.held.splice(0)) this.open(letter);
  }

  /** This node is stopping, so another is to hold what no node can take yet. */
  forwardHeldTo(node: string): void {
    const { log, send, local } = this.options;
    const { router, journal } = local();
    const letters = [...this.forwarded.splice(0), ...this.held.splice(0)];
    for (const letter of letters) router.work.leave(idOf(letter));
    journal.afterSaved(() => {
      for (const letter of letters) send(node, { letter, seq: log.applied, forwarded: true });
    });
  }

  /** Stamps a call with this node's id, so that its reply can find the way back. */
  private withOrigin(envelope: Envelope): Envelope {
    return envelope.call === undefined || envelope.origin
      ? envelope
      : { ...envelope, origin: this.options.placement.id };
  }

  /** A script's call is answered wherever the script then is, and any other where it was made. */
  private nodeFor(letter: Letter): string | null {
    const { placement } = this.options;
    if ("to" in letter) return placement.nodeOf(letter.to);
    return isLasting(letter.reply.call) ? placement.nodeOf(letter.caller.from) : (letter.caller.origin ?? placement.id);
  }

  private isOpenTo(id: ActorId): boolean {
    return this.hosts(id) && !this.leaving.has(id);
  }

  private isHere(letter: Letter): boolean {
    if ("to" in letter || isLasting(letter.reply.call)) return this.isOpenTo(addresseeOf(letter));
    return this.nodeFor(letter) === this.options.placement.id;
  }

  /** What leaves the node passes the output gate, and follows the letters before it even if its actor moves meanwhile. */
  private dispatch(letter: Letter, forwarded = false): void {
    const { placement, log, send, local } = this.options;
    const { journal, router } = local();
    const node = this.nodeFor(letter);
    if (node === null || node === placement.id) {
      holdIn(forwarded ? this.forwarded : this.held, letter);
      return;
    }
    router.work.leave(idOf(letter));
    journal.hurry();
    journal.afterSaved(() => {
      if (placement.includes(node)) send(node, { letter, seq: log.applied, forwarded });
      else if (this.nodeFor(letter) !== node) router.work.receive(letter) && this.open(letter, true);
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

  private open(letter: Letter, forwarded = false): void {
    const { placement, local } = this.options;
    const { router } = local();
    // Two nodes that each remembered its actor on the other would pass the letter to and fro.
    placement.whereabouts.doubt(addresseeOf(letter));
    if (!this.isHere(letter)) {
      const node = this.nodeFor(letter);
      this.dispatch(letter, forwarded || (node !== null && node !== placement.id));
    } else if ("to" in letter) router.relay(letter.to, letter.envelope);
    else router.relayReply(letter.caller, letter.reply);
  }
}
