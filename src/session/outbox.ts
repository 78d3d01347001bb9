// Gathers a session's output into one write for each pass of the event loop, behind the output gate.

import type { Prompt } from "../protocol/session-messages.ts";
import type { View } from "../protocol/views.ts";
import type { Journal } from "../runtime/journal.ts";
import type { Connection, Output } from "./connection.ts";

export class Outbox {
  private readonly connection: Pick<Connection, "write" | "close">;
  private readonly journal: Journal;
  private readonly duePrompt: () => Prompt | undefined;
  private messages: string[] = [];
  private views: View[] | undefined;
  private promptIsDue = false;
  private flushing: NodeJS.Immediate | undefined;
  /** Flushes that have not been written yet. */
  private unwritten = 0;
  /** What the gate has let through. One commit may release several flushes. */
  private released: Output[] = [];
  private closing = false;

  /** `duePrompt` gives the prompt, or nothing while the session is busy. */
  constructor(connection: Pick<Connection, "write" | "close">, journal: Journal, duePrompt: () => Prompt | undefined) {
    this.connection = connection;
    this.journal = journal;
    this.duePrompt = duePrompt;
  }

  get idle(): boolean {
    return !this.flushing && this.unwritten === 0;
  }

  say(text: string): void {
    if (this.closing) return;
    this.messages.push(text);
    this.prompt();
  }

  /** Shows the prompt, unless the session is busy by the end of this pass. */
  prompt(): void {
    this.promptIsDue = true;
    if (!this.closing) this.flushing ??= setImmediate(this.flush);
  }

  /** A view by itself brings no prompt, since a plain client shows nothing for it. */
  show(view: View): void {
    if (this.closing) return;
    this.views ??= [];
    this.views.push(view);
    this.flushing ??= setImmediate(this.flush);
  }

  /** Closes the connection once everything said has been written. */
  close(): void {
    this.closing = true;
    clearImmediate(this.flushing);
    this.flush();
  }

  private readonly flush = (): void => {
    this.flushing = undefined;
    const prompt = this.closing || !this.promptIsDue ? undefined : this.duePrompt();
    const output = { messages: this.messages, views: this.views, prompt };
    this.views = undefined;
    this.promptIsDue = false;
    if (isEmpty(output) && !this.closing) return;
    this.messages = [];
    this.unwritten++;
    this.journal.afterSaved(() => {
      if (this.released.push(output) === 1) void RESOLVED.then(this.write);
    });
  };

  private readonly write = (): void => {
    const output = this.released.reduce(joined);
    this.unwritten -= this.released.length;
    this.released = [];
    if (!isEmpty(output)) this.connection.write(output);
    if (this.closing && this.unwritten === 0) this.connection.close();
  };
}

const RESOLVED = Promise.resolve();

function isEmpty({ messages, views, prompt }: Output): boolean {
  return messages.length === 0 && !views && !prompt;
}

function joined(earlier: Output, later: Output): Output {
  const views = later.views ? (earlier.views ?? []).concat(later.views) : earlier.views;
  const prompt = later.prompt ?? (later.messages.length === 0 ? earlier.prompt : undefined);
  return { messages: earlier.messages.concat(later.messages), views, prompt };
}
