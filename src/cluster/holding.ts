// Holds back new work for actors that are leaving this node, so that they come to rest however busy the world is.

import { type ActorId, nodeIn } from "../protocol/ids.ts";
import { type Cause, ENGINE, type Envelope } from "../protocol/messages.ts";
import type { Calls } from "../runtime/calls.ts";
import type { Letter } from "../runtime/letter.ts";
import { holdIn } from "./letter.ts";

export interface HoldingOptions {
  readonly includes: (id: ActorId) => boolean;
  readonly calls: Calls;
  /** Whether any node can take the actors, and with them what is held. */
  readonly hasTaker: () => boolean;
  /** Puts the letter in its mailbox, without asking again whether it must wait. */
  readonly deliver: (letter: Letter) => void;
}

export class Holding {
  held: Letter[] = [];
  private readonly options: HoldingOptions;
  private sealed = false;
  /** The senders and receivers between whom a message is held, which no later one may overtake. */
  private readonly blocked = new Set<string>();

  constructor(options: HoldingOptions) {
    this.options = options;
  }

  includes(id: ActorId): boolean {
    return id !== ENGINE && this.options.includes(id);
  }

  /** For a message to one of the actors, or a reply that one may be saved without. Gives true if it must wait. */
  take(letter: Letter): boolean {
    if (!this.mustWait(letter)) return false;
    // Ticks that were missed are not made up.
    if ("to" in letter && letter.envelope.message.type === "tick") return true;
    if ("to" in letter) this.blocked.add(pairOf(letter));
    holdIn(this.held, letter);
    return true;
  }

  /** Lines and timers stay held, since no actor's work waits for them. */
  unblock(): void {
    if (this.sealed) return;
    this.release((letter) => "reply" in letter || isActor(letter.envelope.from));
  }

  seal(): void {
    this.sealed = true;
  }

  isSealedOff(id: ActorId): boolean {
    return this.sealed && this.includes(id);
  }

  private mustWait(letter: Letter): boolean {
    if ("reply" in letter) return this.sealed || !this.isAwaited(letter.caller.cause);
    const { envelope } = letter;
    const { type } = envelope.message;
    if (type === "halt" || type === "suspend") return false;
    if (this.sealed) return true;
    const pair = pairOf(letter);
    const startsWork = envelope.cause.depth === 0 || type === "call" || type === "hook";
    if (!startsWork && !this.blocked.has(pair)) return false;
    if (!this.isNeeded(envelope)) return true;
    if (this.blocked.has(pair)) this.release((earlier) => "to" in earlier && pairOf(earlier) === pair);
    return false;
  }

  private isNeeded({ from, cause, pressing }: Envelope): boolean {
    return pressing || this.includes(from) || (cause.depth > 0 && this.isAwaited(cause));
  }

  /** Whether a script's work for this player, or for none, may be what one of the actors is waiting for. */
  private isAwaited({ player }: Cause): boolean {
    const { calls, hasTaker } = this.options;
    if (!hasTaker() || (player !== undefined && this.includes(player))) return true;
    return calls.isWaitingFor(player, (id) => this.includes(id));
  }

  private release(which: (letter: Letter) => boolean): void {
    const released = this.held.filter(which);
    this.held = this.held.filter((letter) => !which(letter));
    for (const letter of released) {
      if ("to" in letter) this.blocked.delete(pairOf(letter));
      this.options.deliver(letter);
    }
  }
}

function pairOf({ to, envelope }: Extract<Letter, { to: ActorId }>): string {
  return `${envelope.from} ${to}`;
}

function isActor(id: ActorId): boolean {
  return id !== ENGINE && nodeIn(id) === undefined;
}
