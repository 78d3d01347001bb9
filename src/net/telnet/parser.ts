// Separates telnet commands from the data around them, however the stream is split.

import { IAC, isVerb, SB, SE, type Verb, WILL } from "./codes.ts";

export interface TelnetEvents {
  data(bytes: Uint8Array): void;
  negotiate(verb: Verb, option: number): void;
  subnegotiate(option: number, payload: Buffer): void;
}

type State = "data" | "command" | "option" | "payload" | "payload_command";

export const PAYLOAD_BYTES = 8192;

export class TelnetParser {
  private readonly events: TelnetEvents;
  private readonly payloadBytes: () => number;
  private limit = 0;
  private state: State = "data";
  private verb: Verb = WILL;
  /** The option, and then its payload. */
  private payload: number[] = [];

  /** A subnegotiation longer than `payloadBytes` gives at its start is passed over whole. */
  constructor(events: TelnetEvents, payloadBytes = (): number => PAYLOAD_BYTES) {
    this.payloadBytes = payloadBytes;
    this.events = events;
  }

  read(chunk: Uint8Array): void {
    for (let at = 0; at < chunk.length; at++) {
      if (this.state !== "data") {
        this.state = this.step(this.state, chunk[at] ?? 0);
        continue;
      }
      let end = at;
      while (end < chunk.length && chunk[end] !== IAC) end++;
      if (end > at) this.events.data(end - at === chunk.length ? chunk : chunk.subarray(at, end));
      if (end < chunk.length) this.state = "command";
      at = end;
    }
  }

  private step(state: Exclude<State, "data">, byte: number): State {
    switch (state) {
      case "command":
        return this.command(byte);
      case "option":
        this.events.negotiate(this.verb, byte);
        return "data";
      case "payload":
        return byte === IAC ? "payload_command" : this.collect(byte);
      case "payload_command":
        if (byte === IAC) return this.collect(byte);
        this.endPayload(byte === SE);
        return this.command(byte);
    }
  }

  private command(byte: number): State {
    if (byte === SB) {
      this.limit = this.payloadBytes();
      return "payload";
    }
    if (byte === IAC) this.events.data(Uint8Array.of(IAC));
    if (!isVerb(byte)) return "data";
    this.verb = byte;
    return "option";
  }

  private collect(byte: number): State {
    if (this.payload.length <= this.limit) this.payload.push(byte);
    return "payload";
  }

  private endPayload(complete: boolean): void {
    const [option] = this.payload;
    if (complete && option !== undefined && this.payload.length <= this.limit) {
      this.events.subnegotiate(option, Buffer.from(this.payload.slice(1)));
    }
    this.payload = [];
  }
}
