// Gathers a session's output into one write for each pass of the event loop, behind the output gate.

import type { Prompt } from "../protocol/session-messages.ts";
import type { View } from "../protocol/views.ts";
import { Queue } from "../runtime/queue.ts";
import type { Output } from "./connection.ts";
import type { Courier, Sender, Urgency } from "./courier.ts";

export interface Outlet {
  /** The prompt, or nothing while the session is busy. */
  duePrompt(): Prompt | undefined;
  write(output: Output): void;
  /** Follows the last write. */
  hangUp(): void;
}

interface Parcel {
  readonly output: Output;
  readonly urgency: Urgency;
}

const NO_MESSAGES: readonly string[] = [];

export class Outbox implements Sender {
  private readonly outlet: Outlet;
  private readonly courier: Courier;
  private messages: string[] | undefined;
  private views: View[] | undefined;
  private promptIsDue = false;
  private urgency: Urgency | undefined;
  private readonly atGate = new Queue<Parcel>();
  private released: Parcel | undefined;
  private stage: "open" | "closing" | "sealed" = "open";

  constructor(outlet: Outlet, courier: Courier) {
    this.outlet = outlet;
    this.courier = courier;
  }

  get idle(): boolean {
    return !this.urgency && this.atGate.length === 0 && !this.released;
  }

  say(text: string): void {
    if (this.stage !== "open") return;
    if (this.messages) this.messages.push(text);
    else this.messages = [text];
    this.promptIsDue = true;
    this.send("unasked");
  }

  /** Sends what has been said without delay, and the prompt unless the session is busy by the end of this pass. */
  prompt(): void {
    this.promptIsDue = true;
    this.send("awaited");
  }

  /** A view by itself brings no prompt, since a plain client shows nothing for it. */
  show(view: View): void {
    if (this.stage !== "open") return;
    if (this.views) this.views.push(view);
    else this.views = [view];
    this.send("unasked");
  }

  /** Closes the connection once everything said has been written. */
  close(): void {
    if (this.stage !== "open") return;
    this.stage = "closing";
    this.courier.collect([this]);
  }

  seal(): boolean {
    const { stage, messages = NO_MESSAGES, views } = this;
    const prompt = stage === "open" && this.promptIsDue ? this.outlet.duePrompt() : undefined;
    const output = { messages, views, prompt };
    const urgency = stage === "open" ? (this.urgency ?? "unasked") : "awaited";
    this.messages = this.views = undefined;
    this.promptIsDue = false;
    this.urgency = undefined;
    if (stage === "closing") this.stage = "sealed";
    else if (isEmpty(output)) return false;
    this.atGate.push({ output, urgency });
    return true;
  }

  release(): Urgency | undefined {
    const { released } = this;
    const parcel = this.atGate.shift();
    this.released = released && parcel ? joined(released, parcel) : parcel;
    return this.released?.urgency === released?.urgency ? undefined : this.released?.urgency;
  }

  write(): void {
    const { released } = this;
    if (!released) return;
    this.released = undefined;
    if (!isEmpty(released.output)) this.outlet.write(released.output);
    if (this.stage === "sealed" && this.atGate.length === 0 && !this.released) this.outlet.hangUp();
  }

  private send(urgency: Urgency): void {
    if (this.urgency === urgency || this.urgency === "awaited" || this.stage !== "open") return;
    this.urgency = urgency;
    this.courier.collectSoon(this, urgency);
  }
}

function isEmpty({ messages, views, prompt }: Output): boolean {
  return messages.length === 0 && !views && !prompt;
}

function joined(first: Parcel, second: Parcel): Parcel {
  const [earlier, later] = [first.output, second.output];
  const views = later.views ? (earlier.views ?? []).concat(later.views) : earlier.views;
  const prompt = later.prompt ?? (later.messages.length === 0 ? earlier.prompt : undefined);
  const output = { messages: earlier.messages.concat(later.messages), views, prompt };
  return { output, urgency: first.urgency === "awaited" ? first.urgency : second.urgency };
}
