// Sends letters to the nodes of their actors, and holds those whose actors are between nodes.

import { type ActorId, nodeIn, overseerId } from "../protocol/ids.ts";
import { ENGINE, type Envelope, inBackground } from "../protocol/messages.ts";
import { isLasting, type Reply } from "../runtime/calls.ts";
import { Grace } from "../runtime/grace.ts";
import type { Journal } from "../runtime/journal.ts";
import { type Caller, idOf, type Letter } from "../runtime/letter.ts";
import { Queue } from "../runtime/queue.ts";
import type { Router, Routes } from "../runtime/router.ts";
import { Holding } from "./holding.ts";
import { holdIn, type Parcel } from "./letter.ts";
import type { Placement } from "./placement.ts";
import { takersIn } from "./roster.ts";

export interface PostOfficeOptions {
  readonly placement: Placement;
  readonly leaseMs: number;
  readonly local: () => { readonly router: Router; readonly journal: Journal };
  readonly log: { readonly applied: number; need(seq: number): void };
  readonly send: (node: string, parcel: Parcel) => void;
}

/** A node that takes longer to answer has stalled, and the actors that have moved cannot wait for it. */
const FLUSH_MS = 3000;

export class PostOffice implements Routes {
  private readonly options: PostOfficeOptions;
  private readonly arrived = new Queue<Parcel>();
  private waiting: Parcel | undefined;
  /** For actors that have no node, or are on their way to this one. Those that were forwarded go first. */
  private readonly forwarded: Letter[] = [];
  private readonly held: Letter[] = [];
  private departure: Holding | undefined;
  /** The nodes that owe an answer to `flush`. */
  private readonly unflushed = new Set<string>();

  constructor(options: PostOfficeOptions) {
    this.options = options;
  }

  get idle(): boolean {
    return !this.waiting && !this.departure;
  }

  hosts(id: ActorId): boolean {
    const { placement } = this.options;
    return placement.nodeOf(id) === placement.id && !placement.isInTransit(id);
  }

  /** A node that is alive answers at once. The answer of one that has died is a failure, once its lease has run out. */
  hasDied(id: ActorId): Promise<boolean> | undefined {
    const { placement, local } = this.options;
    const node = placement.nodeOf(id);
    if (node === null || node === placement.id || nodeIn(id) !== undefined) return undefined;
    return local()
      .router.ask(ENGINE, overseerId(node), { type: "wake" }, inBackground(), { deadlineMs: 2 * this.options.leaseMs })
      .catch(() => {})
      .then(() => !placement.includes(node));
  }

  isSealedOff(id: ActorId): boolean {
    return this.departure?.isSealedOff(id) ?? false;
  }

  takeMessage(to: ActorId, envelope: Envelope): boolean {
    const { departure } = this;
    if (this.hosts(to))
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
      const { letter, forwarded } = this.waiting;
      this.waiting = this.arrived.shift();
      if (this.options.local().router.work.receive(letter)) this.open(letter, forwarded);
    }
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

  /** Call it when the roster has changed. */
  retry(): void {
    if (takersIn(this.options.placement.roster).length === 0) this.departure?.unblock();
    for (const letter of this.forwarded.splice(0)) this.open(letter, true);
    for (const letter of this.held.splice(0)) this.open(letter);
  }

  /**
   * Resolves once these nodes have opened all that this one has sent them, and it has opened all that they sent before
   * they heard of its last commit. Any answer from a node shows as much, even a refusal.
   */
  async flush(nodes: readonly string[]): Promise<void> {
    const { placement, local } = this.options;
    const { unflushed } = this;
    // A node that has yet to answer the last time is not waited for again.
    const asked = [...new Set(nodes)].filter((node) => node !== placement.id && !unflushed.has(node));
    for (const node of asked) {
      unflushed.add(node);
      const answered = (): boolean => unflushed.delete(node);
      local().router.ask(ENGINE, overseerId(node), { type: "wake" }, inBackground()).then(answered, answered);
    }
    await new Grace(FLUSH_MS).until(() => !asked.some((node) => unflushed.has(node)));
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

  private isHere(letter: Letter): boolean {
    if ("to" in letter) return this.hosts(letter.to);
    return isLasting(letter.reply.call)
      ? this.hosts(letter.caller.from)
      : this.nodeFor(letter) === this.options.placement.id;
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
    if (!this.isHere(letter)) {
      const node = this.nodeFor(letter);
      this.dispatch(letter, forwarded || (node !== null && node !== placement.id));
    } else if ("to" in letter) router.relay(letter.to, letter.envelope);
    else router.relayReply(letter.caller, letter.reply);
  }
}
