// Gathers a session's output into one write for each pass of the event loop, behind the output gate.

import type { Prompt } from "../protocol/session-messages.ts";
import type { View } from "../protocol/views.ts";
import { Queue } from "../runtime/queue.ts";
import type { Output } from "./connection.ts";
import type { Courier, Sender } from "./courier.ts";

export interface Outlet {
  /** The prompt, or nothing while the session is busy. */
  duePrompt(): Prompt | undefined;
  write(output: Output): void;
  close(): void;
}

const NO_MESSAGES: readonly string[] = [];

export class Outbox implements Sender {
  private readonly outlet: Outlet;
  private readonly courier: Courier;
  private messages: string[] | undefined;
  private views: View[] | undefined;
  private promptIsDue = false;
  private isDue = false;
  private readonly atGate = new Queue<Output>();
  private released: Output | undefined;
  private stage: "open" | "closing" | "sealed" = "open";

  constructor(outlet: Outlet, courier: Courier) {
    this.outlet = outlet;
    this.courier = courier;
  }

  get idle(): boolean {
    return !this.isDue && this.atGate.length === 0 && !this.released;
  }

  say(text: string): void {
    if (this.stage !== "open") return;
    if (this.messages) this.messages.push(text);
    else this.messages = [text];
    this.prompt();
  }

  /** Shows the prompt, unless the session is busy by the end of this pass. */
  prompt(): void {
    this.promptIsDue = true;
    this.sendSoon();
  }

  /** A view by itself brings no prompt, since a plain client shows nothing for it. */
  show(view: View): void {
    if (this.stage !== "open") return;
    if (this.views) this.views.push(view);
    else this.views = [view];
    this.sendSoon();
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
    this.messages = this.views = undefined;
    this.promptIsDue = this.isDue = false;
    if (stage === "closing") this.stage = "sealed";
    else if (isEmpty(output)) return false;
    this.atGate.push(output);
    return true;
  }

  release(): boolean {
    const { released } = this;
    const output = this.atGate.shift();
    this.released = released && output ? joined(released, output) : output;
    return !released;
  }

  write(): void {
    const { released } = this;
    this.released = undefined;
    if (released && !isEmpty(released)) this.outlet.write(released);
    if (this.stage === "sealed" && this.atGate.length === 0 && !this.released) this.outlet.close();
  }

  private sendSoon(): void {
    if (this.isDue || this.stage !== "open") return;
    this.isDue = true;
    this.courier.collectSoon(this);
  }
}

function isEmpty({ messages, views, prompt }: Output): boolean {
  return messages.length === 0 && !views && !prompt;
}

function joined(earlier: Output, later: Output): Output {
  const views = later.views ? (earlier.views ?? []).concat(later.views) : earlier.views;
  const prompt = later.prompt ?? (later.messages.length === 0 ? earlier.prompt : undefined);
  return { messages: earlier.messages.concat(later.messages), views, prompt };
}
