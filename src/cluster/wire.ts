// Carries items between nodes over NATS: in batches, in order, and again if an outage lost them.

import { type NatsConnection, PermissionViolationError } from "@nats-io/transport-node";
import { Packr } from "msgpackr";
import { Link, type Packet } from "./link.ts";

export interface WireOptions<Item> {
  readonly nats: NatsConnection;
  readonly node: string;
  readonly onItems: (items: readonly Item[]) => void;
  readonly onOutage: (down: boolean) => void;
  /** NATS has refused a subscription or a message. The connection is then of no more use. */
  readonly onDenied: (error: Error) => void;
  readonly onFault: (error: unknown) => void;
}

const BEAT_MS = 100;
const HEADER_BYTES = 256;

const codec = new Packr({ copyBuffers: true });

export class Wire<Item> {
  /** Counts of frames. When the sums over all nodes agree, no frame is in flight. */
  readonly traffic = { sent: 0, received: 0 };
  private readonly options: WireOptions<Item>;
  private readonly links = new Map<string, Link>();
  private readonly departed = new Set<string>();
  private readonly outgoing = new Map<string, Item[]>();
  private readonly beating = setInterval(() => this.beat(), BEAT_MS);
  private down = false;

  constructor(options: WireOptions<Item>) {
    const { nats, node, onFault } = options;
    this.options = options;
    nats.subscribe(subjectOf(node), {
      callback: (error, message) => {
        // The connection's status reports it.
        if (error) return;
        try {
          const [from, ack, n, endsFrame, bytes] = codec.unpack(message.data);
          this.linkTo(from)?.receive({ ack, n, endsFrame, bytes });
        } catch (fault) {
          onFault(fault);
        }
      },
    });
    this.watch().catch(onFault);
  }

  get idle(): boolean {
    return this.outgoing.size === 0;
  }

  /** Whether all that was sent is known to have arrived. */
  get settled(): boolean {
    return this.idle && [...this.links.values()].every((link) => link.settled);
  }

  send(node: string, item: Item): void {
    if (this.idle) setImmediate(() => this.flush());
    const items = this.outgoing.get(node);
    if (items) items.push(item);
    else this.outgoing.set(node, [item]);
  }

  /** Nothing more goes to that node, and nothing more is taken from it. */
  disconnect(node: string): void {
    this.links.delete(node);
    this.departed.add(node);
  }

  async close(): Promise<void> {
    clearInterval(this.beating);
    this.beat();
    this.down = true;
    await this.options.nats.close();
  }

  private flush(): void {
    const { nats, onFault } = this.options;
    const mostBytes = (nats.info?.max_payload ?? 65_536) - HEADER_BYTES;
    for (const [node, items] of this.outgoing) {
      this.outgoing.delete(node);
      try {
        const link = this.linkTo(node);
        // Commits that are dropped are read from the log, and calls run into their deadlines.
        if (!link || link.overflowing) continue;
        // `pack` gives a view of a buffer that it reuses.
        link.send(Buffer.from(codec.pack(items)), mostBytes);
        this.traffic.sent++;
      } catch (error) {
        onFault(error);
      }
    }
  }

  private linkTo(node: string): Link | undefined {
    if (this.departed.has(node)) return undefined;
    let link = this.links.get(node);
    if (!link) {
      const deliver = (frame: Uint8Array): void => {
        this.traffic.received++;
        this.options.onItems(codec.unpack(frame) as Item[]);
      };
      link = new Link((packet) => this.transmit(node, packet), deliver);
      this.links.set(node, link);
    }
    return link;
  }

  private transmit(to: string, { ack, n, endsFrame, bytes }: Packet): void {
    const { nats, node } = this.options;
    if (!this.down) nats.publish(subjectOf(to), Buffer.from(codec.pack([node, ack, n, endsFrame, bytes])));
  }

  private beat(): void {
    for (const link of this.links.values()) link.beat();
  }

  private async watch(): Promise<void> {
    for await (const status of this.options.nats.status()) {
      const { type } = status;
      if (type === "error" && status.error instanceof PermissionViolationError) this.options.onDenied(status.error);
      if (type !== "disconnect" && type !== "reconnect") continue;
      this.down = type === "disconnect";
      for (const link of this.links.values()) link.resend();
      this.options.onOutage(this.down);
    }
  }
}

function subjectOf(node: string): string {
  return `mummer.${node}`;
}
