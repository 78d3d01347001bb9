// One process's part in a cluster: its lease, its log, its letters and its place on the roster.

import { randomBytes } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import type { NatsConnection } from "@nats-io/transport-node";
import type pg from "pg";
import type { Logger } from "pino";
import { Refusal } from "../protocol/errors.ts";
import type { NodeRole } from "../protocol/nodes.ts";
import type { Store } from "../protocol/store.ts";
import type { Zone } from "../protocol/zones.ts";
import { Grace } from "../runtime/grace.ts";
import type { Journal } from "../runtime/journal.ts";
import type { Quotas } from "../runtime/quotas.ts";
import { BlockingReader } from "../store/blocking-reader.ts";
import type { LogEntry } from "../store/postgres-records.ts";
import { openPool, poolConfig } from "../store/postgres-store.ts";
import { CommitLog } from "./commit-log.ts";
import { Contact } from "./contact.ts";
import { Heartbeat } from "./heartbeat.ts";
import type { Host } from "./host.ts";
import { type Holder, Lease } from "./lease.ts";
import type { Parcel } from "./letter.ts";
import { Life } from "./life.ts";
import { Membership } from "./membership.ts";
import { connectNats, type NatsSettings } from "./nats.ts";
import { Placement } from "./placement.ts";
import { PostOffice } from "./post-office.ts";
import { Reader } from "./reader.ts";
import type { Member } from "./roster.ts";
import { Wire } from "./wire.ts";
import { ZoneStore } from "./zone-store.ts";
import { Zones } from "./zones.ts";

export interface NodeSettings extends NatsSettings {
  readonly database_url: string;
  readonly node_name: string;
  readonly role: NodeRole;
  readonly lease_seconds: number;
}

export interface NodeOptions {
  readonly settings: NodeSettings;
  readonly log: Logger;
  /** For tests, which choose where zones go. Load then moves none. */
  readonly slotOfZone?: (zone: Zone) => number;
}

interface Parts {
  readonly host: Host;
  readonly zones: Zones;
  readonly membership: Membership;
}

/** Time for a member that has died to lose its lease, or for one that has lost NATS to give it up. */
const LEASES_TO_ANSWER = 3;
const ECHO_MS = 5000;
/** Letters that were sent before others learnt of a move still come here, and are passed on. */
const FORWARDING_MS = 200;
const SHUTDOWN_WAIT_MS = 2000;

function connectionsOf(id: string, { node_name, lease_seconds }: NodeSettings): pg.PoolConfig {
  return {
    application_name: `mummer ${id} ${node_name}`,
    idleTimeoutMillis: 0,
    // Without keep-alives, a query that waits on a vanished server would never learn that it has gone.
    keepAliveInitialDelayMillis: lease_seconds * 1000,
  };
}

export class ClusterNode {
  readonly placement: Placement;
  readonly commits: CommitLog;
  readonly post: PostOffice;
  readonly wire: Wire<Parcel | LogEntry>;
  /** Commits go through `commits`. Closing it closes the node. */
  readonly store: Store;
  /** Resolves if others may have taken over its work, so that it must drop its memory. */
  readonly lost: Promise<void>;
  readonly blockingReader: BlockingReader;
  /** Undefined until the world is divided. */
  zones: Zones | undefined;
  private readonly self: Member;
  private readonly log: Logger;
  private readonly pool: pg.Pool;
  private readonly lease: Lease;
  private readonly reader: Reader;
  private readonly life = new Life();
  private readonly contact: Contact;
  private readonly heartbeat: Heartbeat;
  private denial: Error | undefined;
  private readonly leaseMs: number;
  private readonly balances: boolean;
  private bound: Parts | undefined;
  private snapshotSeq = 0;
  private onLost = (): void => {};
  private closed: Promise<void> | undefined;

  /** Throws a Refusal if either service cannot be used, or the cluster is of another version. */
  static async connect(options: NodeOptions): Promise<ClusterNode> {
    const { database_url, node_name } = options.settings;
    const id = randomBytes(5).toString("hex");
    const pool = await openPool(database_url, { ...connectionsOf(id, options.settings), pipeline: true });
    let node: ClusterNode | undefined;
    try {
      node = new ClusterNode(options, id, pool, await connectNats(options.settings, `mummer ${node_name}`));
      await node.checkEcho();
      await node.lease.take();
      void node.heartbeat.keepUp();
      node.snapshotSeq = await node.reader.beginSnapshot();
      return node;
    } catch (error) {
      await (node ? node.close() : pool.end());
      throw error;
    }
  }

  private constructor({ settings, log, slotOfZone }: NodeOptions, id: string, pool: pg.Pool, nats: NatsConnection) {
    this.self = { id, name: settings.node_name, role: settings.role, draining: false };
    this.log = log;
    this.pool = pool;
    this.leaseMs = settings.lease_seconds * 1000;
    this.lost = new Promise((resolve) => {
      this.onLost = resolve;
    });
    this.placement = new Placement(id, slotOfZone);
    this.balances = !slotOfZone;
    this.blockingReader = new BlockingReader(poolConfig(settings.database_url, connectionsOf(id, settings)), () =>
      this.lose("it could not read another node's zone from PostgreSQL"),
    );
    this.lease = new Lease(pool, id, this.leaseMs);
    this.reader = new Reader(pool);
    this.store = {
      get: (collection, key) => this.reader.get(collection, key),
      scan: (collection, prefix, page) => this.reader.scan(collection, prefix, page),
      commit: () => Promise.reject(new Error("a node commits only through its log")),
      close: () => this.close(),
    };
    this.commits = new CommitLog({
      pool,
      node: id,
      lease: this.lease,
      apply: (writes) => {
        this.forgetFarPlaces();
        this.placement.whereabouts.doubt();
        this.parts.host.journal.apply(writes);
        this.post.retry();
      },
      onCommitted: (entry) => {
        for (const member of this.placement.roster.members) if (member.id !== id) this.wire.send(member.id, entry);
      },
      onAdvanced: () => {
        this.forgetFarPlaces();
        this.post.openArrived();
      },
      onLocked: () => this.forgetFarPlaces(),
      onLost: (reason) => this.lose(reason),
    });
    this.wire = new Wire({
      nats,
      node: id,
      onItems: (items) => {
        this.forgetFarPlaces();
        for (const item of items) "writes" in item ? this.commits.offer(item) : this.post.receive(item);
      },
      onOutage: (down) => this.bound?.host.outage("nats", down),
      onDenied: (error) => {
        this.denial ??= error;
        if (this.life.isMember) this.lose(`NATS denies it a subject (${error.message})`);
      },
      onFault: this.onFault,
    });
    this.contact = new Contact(nats, id);
    this.heartbeat = new Heartbeat({
      lease: this.lease,
      leaseMs: this.leaseMs,
      contact: this.contact,
      placement: this.placement,
      life: this.life,
      log: this.commits,
      load: () => this.bound?.membership.loads.total ?? null,
      onRenewed: (holders) => this.onRenewed(holders),
      onOutage: (down, error) => this.bound?.host.outage("database", down, error),
      onLost: (reason) => this.lose(reason),
    });
    this.post = new PostOffice({
      placement: this.placement,
      leaseMs: this.leaseMs,
      local: () => this.parts.host,
      log: this.commits,
      send: (node, parcel) => this.wire.send(node, parcel),
      onLine: (player) => this.zones?.crossings.hasten(player),
    });
  }

  get idle(): boolean {
    const { membership, zones } = this.parts;
    return this.wire.idle && this.post.idle && !this.commits.behind && membership.idle && zones.crossings.idle;
  }

  /** Gives what stands in for one server's places, and lets timers and the ledger reach other nodes' zones. */
  divide(journal: Journal, quotas: Quotas): Zones {
    const { placement, post, reader, commits: log, onFault } = this;
    const store = new ZoneStore(this.blockingReader);
    this.zones = new Zones({
      journal,
      quotas,
      placement,
      post,
      log,
      reader,
      store,
      host: () => this.parts.host,
      onFault,
    });
    return this.zones;
  }

  /** Call it once the world's shared records have been read. From then on they are kept up to date. */
  async follow(host: Host): Promise<void> {
    const { self, placement, post, zones, onFault } = this;
    if (!zones) throw new Error("the world has not been divided");
    const onDeparted = ({ id, name }: Member): void => {
      this.wire.disconnect(id);
      this.log.info({ node: name }, "a node has gone");
    };
    this.bound = {
      host,
      zones,
      membership: new Membership({ self, host, placement, post, zones, onDeparted, onFault }),
    };
    await this.bound.membership.load();
    this.reader.endSnapshot();
    this.commits.start(this.snapshotSeq);
  }

  /**
   * Waits first until each member has answered or lost its lease, since a restart may be quicker than that.
   * Throws a Refusal if one does neither.
   */
  async join(): Promise<void> {
    const { heartbeat } = this;
    await heartbeat.beat();
    await new Grace(LEASES_TO_ANSWER * this.leaseMs).until(() => heartbeat.silent.length === 0 || this.life.isOver);
    const names = heartbeat.silent.map(({ name }) => name);
    if (names.length > 0 && !this.life.isOver) {
      throw new Refusal(
        `Cannot reach ${names.join(", ")} through NATS, though PostgreSQL shows ${names.length > 1 ? "them" : "it"} running. ` +
          "Every node must use the same NATS server, or servers that are joined in a cluster.",
      );
    }
    await this.parts.membership.join(heartbeat.dead);
    this.life.advance("joined");
  }

  /** Hands its part of the world to the others, and takes itself off the roster. */
  async leave(): Promise<void> {
    if (!this.life.advance("drain")) return;
    const { membership, host } = this.parts;
    await membership.drain();
    const successor = this.placement.roster.members
      .toSorted((a, b) => +a.draining - +b.draining)
      .find(({ id }) => id !== this.self.id);
    if (successor) {
      // A node that has stalled will send here until it hears of the move, which it does within a lease or never.
      await this.delivered(this.leaseMs);
      await delay(FORWARDING_MS);
      await host.journal.saved();
      this.post.forwardHeldTo(successor.id);
      await host.journal.saved();
      await this.delivered(SHUTDOWN_WAIT_MS);
    }
    await membership.quit(this.wire.settled);
    await host.journal.saved();
    // A short wait is enough: a node that misses the last commit reads it from the log.
    await this.delivered(FORWARDING_MS);
  }

  private get parts(): Parts {
    if (!this.bound) throw new Error("the node has no world yet");
    return this.bound;
  }

  private readonly onFault = (error: unknown): void => this.log.error({ err: error }, "cluster fault");

  private forgetFarPlaces(): void {
    this.zones?.places.far.forget();
  }

  private delivered(patienceMs: number): Promise<void> {
    return new Grace(patienceMs).until(() => this.wire.settled);
  }

  private onRenewed(holders: readonly Holder[]): void {
    const { zones, membership } = this.parts;
    const { dead } = this.heartbeat;
    zones.clearRemains();
    if (this.balances) membership.balance(holders, this.leaseMs);
    // The lease must be kept up while this waits for the lock.
    if (dead.length > 0) membership.expel(dead).catch(this.onFault);
  }

  /** A server that takes the connection may still pass on none of its messages. */
  private async checkEcho(): Promise<void> {
    const { contact, self } = this;
    contact.ping([self.id]);
    await new Grace(ECHO_MS).until(() => contact.reaches(self.id) || this.denial !== undefined);
    if (contact.reaches(self.id) && !this.denial) return;
    throw new Refusal(
      `Cannot use the NATS server that nats_url names (${this.denial?.message ?? "it passes on no messages"}). ` +
        "Its user must be allowed to publish and subscribe to mummer.*.",
    );
  }

  private lose(reason: string): void {
    if (!this.life.advance("lose")) return;
    this.commits.stop();
    this.zones?.crossings.stop();
    this.log.warn(`this node drops its memory and joins again, because ${reason}`);
    this.onLost();
  }

  private close(): Promise<void> {
    this.closed ??= (async () => {
      this.life.advance("close");
      this.commits.stop();
      this.zones?.crossings.stop();
      this.reader.endSnapshot();
      await Promise.all([this.wire.close(), this.blockingReader.close()]);
      // If the database cannot be reached, the lease runs out by itself.
      const released = this.lease.release().finally(() => this.pool.end());
      await Promise.race([released.catch(() => {}), delay(SHUTDOWN_WAIT_MS, undefined, { ref: false })]);
    })();
    return this.closed;
  }
}
