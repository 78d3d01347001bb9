// Agrees on options as RFC 1143 says, which is what keeps two ends from answering each other for ever.

import { DO, DONT, GO_AHEAD, IAC, type Verb, WILL, WONT } from "./codes.ts";
import type { Stance, TelnetOption, Terminal } from "./option.ts";
import { binary } from "./options/binary.ts";
import { echo } from "./options/echo.ts";
import { endOfRecord } from "./options/end-of-record.ts";
import { naws } from "./options/naws.ts";
import { timingMark } from "./options/timing-mark.ts";

/** Any other is refused. That includes SGA, with which clients send each key and lose their line editing. */
const OPTIONS = new Map<number, TelnetOption>(
  [naws, endOfRecord, binary, echo, timingMark].map((option) => [option.code, option]),
);

const SIDES = {
  ours: { yes: WILL, no: WONT },
  theirs: { yes: DO, no: DONT },
} as const;

type Side = keyof typeof SIDES;

export class Negotiation {
  readonly terminal: Terminal = { width: 0, promptMark: GO_AHEAD, hidingInput: false };
  /** Whether the client has sent a telnet command. Until it has, it may be a plain socket that would print ours. */
  speaksTelnet = false;
  // An absent option is off. The server never asks to turn one off, so the RFC's other states do not arise.
  private readonly states = { ours: new Map<number, "asked" | "on">(), theirs: new Map<number, "asked" | "on">() };
  private outgoing: number[] = [];

  constructor() {
    this.ask("open");
  }

  /** The commands that are due to the client. */
  take(): number[] {
    const bytes = this.outgoing;
    this.outgoing = [];
    return bytes;
  }

  negotiate(verb: Verb, code: number): void {
    const option = OPTIONS.get(code);
    const side = verb === DO || verb === DONT ? "ours" : "theirs";
    const answer = option?.answer
      ? option.answer(verb, this.terminal)
      : this.settle(side, code, verb === DO || verb === WILL);
    if (answer) this.outgoing.push(IAC, answer, code);
    if (!this.speaksTelnet) this.ask("follow_up");
    this.speaksTelnet = true;
  }

  subnegotiate(code: number, payload: Uint8Array): void {
    if (this.states.ours.has(code) || this.states.theirs.has(code)) {
      OPTIONS.get(code)?.subnegotiated?.(payload, this.terminal);
    }
  }

  private ask(stance: Stance): void {
    for (const option of OPTIONS.values()) {
      for (const side of ["ours", "theirs"] as const) {
        if (option[side] !== stance || this.states[side].has(option.code)) continue;
        this.states[side].set(option.code, "asked");
        this.outgoing.push(IAC, SIDES[side].yes, option.code);
      }
    }
  }

  /** Only a request for a change is answered, never an answer or a restatement. */
  private settle(side: Side, code: number, wanted: boolean): Verb | undefined {
    const option = OPTIONS.get(code);
    const { yes, no } = SIDES[side];
    if (!option?.[side]) return wanted ? no : undefined;
    const before = this.states[side].get(code);
    if (wanted) this.states[side].set(code, "on");
    else this.states[side].delete(code);
    if (wanted === (before === "on")) return undefined;
    option.changed?.(wanted, this.terminal);
    if (before === "asked") return undefined;
    return wanted ? yes : no;
  }
}
