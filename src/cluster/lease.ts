// A node's right to commit: a row, timed by the database's clock, that others may delete once it has run out.

import pg from "pg";
import { Refusal } from "../protocol/errors.ts";
import { CLUSTER_PROTOCOL } from "../protocol/nodes.ts";
import { withClient } from "../store/postgres-store.ts";
import { BEGIN, TAKE_LOCK } from "../store/postgres-transaction.ts";

export interface Holder {
  readonly node: string;
  /** In milliseconds, by the database's clock. */
  readonly expires: number;
  /** How many nodes it last said that it could reach through NATS. */
  readonly reach: number;
  /** What its zones cost it, in milliseconds a second. Null while it does not know. */
  readonly load: number | null;
}

export interface Renewal {
  /** A node that is missing can never commit again. */
  readonly holders: readonly Holder[];
  readonly lastSeq: number;
}

const inMs = (time: string): string => `(extract(epoch FROM ${time}) * 1000)::float8`;

export class Lease {
  /** Begins a transaction under a name by which others can find it, whatever name the URL gives the connection. */
  readonly begin: string;
  private readonly pool: pg.Pool;
  private readonly node: string;
  private readonly ms: number;
  /** These two are by the database's clock. */
  private renewedAt = 0;
  private steadySince = 0;

  constructor(pool: pg.Pool, node: string, ms: number) {
    this.pool = pool;
    this.node = node;
    this.ms = ms;
    this.begin = `${BEGIN}; SET LOCAL application_name = ${pg.escapeLiteral(`mummer ${node}`)}`;
  }

  /** Gives the count of the node's commits while the lease stands, and keeps it standing until the transaction ends. */
  get check(): string {
    return `SELECT commits FROM mummer.leases WHERE ${this.isOwn} FOR KEY SHARE`;
  }

  /** The count shows afterwards whether a commit was made, should its answer be lost. */
  get commit(): string {
    return `UPDATE mummer.leases SET commits = commits + 1 WHERE ${this.isOwn}; COMMIT`;
  }

  /** A connection that broke without PostgreSQL's noticing would keep the lock, though its node lives. */
  get endOrphans(): string {
    return `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
      WHERE application_name = current_setting('application_name') AND state = 'idle in transaction'`;
  }

  /** Throws a Refusal if running nodes are of a version that this one cannot work with. */
  take(): Promise<void> {
    return withClient(this.pool, async (client) => {
      await client.query(`${this.begin}; ${TAKE_LOCK}`);
      const others = "FROM mummer.leases WHERE protocol <> $1";
      await client.query(`DELETE ${others} AND expires < clock_timestamp()`, [CLUSTER_PROTOCOL]);
      const [other] = (await client.query<{ protocol: number }>(`SELECT protocol ${others}`, [CLUSTER_PROTOCOL])).rows;
      if (other) {
        throw new Refusal(
          `The cluster's nodes speak protocol ${other.protocol}, and this version of Mummer speaks ${CLUSTER_PROTOCOL}. ` +
            "Run their version, or stop them all before starting this one.",
        );
      }
      const { rows } = await client.query<{ now: number; started: number }>(
        `INSERT INTO mummer.leases (node, protocol, expires, applied) SELECT $1, $2, ${this.nextExpiry}, max(seq) FROM mummer.log
        RETURNING ${inMs("clock_timestamp()")} AS now, ${inMs("pg_postmaster_start_time()")} AS started`,
        [this.node, CLUSTER_PROTOCOL],
      );
      await client.query("COMMIT");
      this.renewedAt = rows[0]?.now ?? 0;
      this.steadySince = rows[0]?.started ?? 0;
    });
  }

  /** Also revokes those that have run out, and trims the log to what some node has yet to apply. */
  async renew(applied: number, reach: number, load: number | null): Promise<Renewal> {
    const rows = await this.transact<Holder & { last: string }>(`
      UPDATE mummer.leases SET expires = ${this.nextExpiry}, applied = greatest(applied, ${applied}), reach = ${reach},
        load = ${load} WHERE ${this.isOwn};
      DELETE FROM mummer.log WHERE seq IN (
        SELECT seq FROM mummer.log WHERE seq < (SELECT min(applied) FROM mummer.leases) FOR UPDATE SKIP LOCKED);
      SELECT node, reach, load, ${inMs("expires")} AS expires, (SELECT max(seq) FROM mummer.log) AS last FROM mummer.leases`);
    const own = rows.find(({ node }) => node === this.node);
    if (!own) return { holders: rows, lastSeq: 0 };
    const now = own.expires - this.ms;
    // Whatever kept this node from renewing may have kept the others from it too.
    if (now - this.renewedAt > this.ms / 2) this.steadySince = now;
    this.renewedAt = now;
    const mayRevoke = now - this.steadySince > this.ms && rows.some(({ expires }) => expires < now);
    const revoked = mayRevoke ? await this.revokeBefore(now) : [];
    return { holders: rows.filter(({ node }) => !revoked.includes(node)), lastSeq: Number(own.last) };
  }

  async release(): Promise<void> {
    await this.transact(`DELETE FROM mummer.leases WHERE ${this.isOwn}`);
  }

  /** The time is given, since the database may stall before it runs this, and by then every lease would be overdue. */
  private async revokeBefore(time: number): Promise<string[]> {
    const overdue = `FROM mummer.leases WHERE expires < to_timestamp(${time / 1000})`;
    // A node that has frozen in a commit holds on to its lease, and to the lock, until its connection is cut.
    const rows = await this.transact<{ node: string }>(`
      SELECT pg_terminate_backend(pid) FROM pg_stat_activity
        WHERE usename = current_user AND application_name IN (SELECT 'mummer ' || node ${overdue});
      DELETE FROM mummer.leases WHERE node IN (SELECT node ${overdue} FOR UPDATE SKIP LOCKED) RETURNING node`);
    return rows.map(({ node }) => node);
  }

  /** Gives the rows of the last statement. */
  private async transact<Row extends object>(statements: string): Promise<Row[]> {
    const query = { text: `${this.begin}; ${statements}; COMMIT`, query_timeout: this.ms };
    const results = (await this.pool.query(query)) as unknown as pg.QueryResult<Row>[];
    return results.at(-2)?.rows ?? [];
  }

  private get isOwn(): string {
    return `node = ${pg.escapeLiteral(this.node)}`;
  }

  private get nextExpiry(): string {
    return `clock_timestamp() + interval '${this.ms} milliseconds'`;
  }
}
