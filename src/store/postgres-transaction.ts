// How a transaction that writes to PostgreSQL begins.

/** A backstop for a process that stalls with the lock. A node's connections are cut sooner, when its lease runs out. */
const STALL_MS = 30_000;

/** It states all that it relies on, since the server's defaults may differ, and a pooler takes no settings at connection. */
export const BEGIN = `BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL synchronous_commit = on;
  SET LOCAL idle_in_transaction_session_timeout = ${STALL_MS}`;

/** "Mumr". */
const LOCK = 1299541362;

/** Whoever changes what every node has a copy of holds this to the end of the transaction, so those have one order. */
export const TAKE_LOCK = `SELECT pg_advisory_xact_lock(${LOCK})`;

/** Other commits run side by side, while nothing that they may have read can change. */
export const SHARE_LOCK = `SELECT pg_advisory_xact_lock_shared(${LOCK})`;
