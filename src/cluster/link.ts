// A stream of frames to one other node, whole and in order, over packets that may be lost or repeated.

import { Queue } from "../runtime/queue.ts";

export interface Packet {
  /** The last of the other's packets that has arrived with none missing before it. */
  readonly ack: number;
  /** Counts from 1. A packet that only acknowledges has 0. */
  readonly n: number;
  readonly endsFrame: boolean;
  readonly bytes: Uint8Array;
}

const NOTHING = new Uint8Array(0);
const BEATS_TO_RESEND = 4;
const BEATS_TO_PROBE = 16;
/** The most that is kept for a node which has stopped answering. */
const MOST_BYTES_KEPT = 8 * 2 ** 20;

export class Link {
  private readonly transmit: (packet: Packet) => void;
  private readonly deliver: (frame: Uint8Array) => void;
  private unacknowledged = new Queue<Packet>();
  private bytesKept = 0;
  private parts: Uint8Array[] = [];
  private sent = 0;
  private received = 0;
  private ackPending = false;
  /** Beats for which the other has acknowledged nothing. */
  private silence = 0;

  constructor(transmit: (packet: Packet) => void, deliver: (frame: Uint8Array) => void) {
    this.transmit = transmit;
    this.deliver = deliver;
  }

  /** Whether all that was sent is known to have arrived. */
  get settled(): boolean {
    return this.unacknowledged.length === 0;
  }

  /** Whether the other has been silent for so long that nothing more should be kept for it. */
  get overflowing(): boolean {
    return this.silence >= BEATS_TO_PROBE && this.bytesKept > MOST_BYTES_KEPT;
  }

  send(frame: Uint8Array, mostBytes: number): void {
    this.bytesKept += frame.length;
    for (let from = 0; from < frame.length; from += mostBytes) {
      const endsFrame = from + mostBytes >= frame.length;
      const packet = { ack: this.received, n: ++this.sent, endsFrame, bytes: frame.subarray(from, from + mostBytes) };
      this.unacknowledged.push(packet);
      this.ackPending = false;
      this.transmit(packet);
    }
  }

  receive({ ack, n, endsFrame, bytes }: Packet): void {
    while (!this.settled && this.sent - this.unacknowledged.length < ack) {
      this.bytesKept -= this.unacknowledged.shift()?.bytes.length ?? 0;
      this.silence = 0;
    }
    this.ackPending ||= n > 0;
    if (n !== this.received + 1) return;
    this.received = n;
    this.parts.push(bytes);
    if (endsFrame) this.deliver(Buffer.concat(this.parts.splice(0)));
  }

  /** Call it regularly. It acknowledges, and sends again what has gone unanswered: all of it once, then only the first. */
  beat(): void {
    if (this.ackPending) this.transmit({ ack: this.received, n: 0, endsFrame: false, bytes: NOTHING });
    this.ackPending = false;
    this.silence = this.settled ? 0 : this.silence + 1;
    const first = this.unacknowledged.peek();
    if (this.silence === BEATS_TO_RESEND) this.resend();
    else if (first && this.silence % BEATS_TO_PROBE === 0) this.transmit({ ...first, ack: this.received });
  }

  resend(): void {
    const old = this.unacknowledged;
    this.unacknowledged = new Queue();
    for (let packet = old.shift(); packet; packet = old.shift()) {
      this.unacknowledged.push(packet);
      this.transmit({ ...packet, ack: this.received });
    }
  }
}
