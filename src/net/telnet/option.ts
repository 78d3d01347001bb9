// How a telnet option is declared, and what options find out about a client.

import type { Verb } from "./codes.ts";

export interface Terminal {
  /** Columns, or 0 if unknown. */
  width: number;
  /** The command that ends a prompt. */
  promptMark: number;
  /** Whether the client has been asked not to show what is typed. */
  hidingInput: boolean;
}

/** `open` asks on connecting, `follow_up` asks once the client has shown that it speaks telnet, `accept` never asks. */
export type Stance = "open" | "follow_up" | "accept";

export interface TelnetOption {
  readonly code: number;
  /** Whether the server will perform it. Absent means never. */
  readonly ours?: Stance;
  /** Whether the client may perform it. Absent means never. */
  readonly theirs?: Stance;
  /** Replaces the usual negotiation, for an option that keeps no agreed state. */
  answer?(verb: Verb, terminal: Terminal): Verb | undefined;
  changed?(enabled: boolean, terminal: Terminal): void;
  subnegotiated?(payload: Uint8Array, terminal: Terminal): void;
}
