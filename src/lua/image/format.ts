// The vocabulary of a piece, which is a list of records. A record names an object and gives what it now holds.

/**
 * Raise it when fengari changes, or the layout of a record, or the meaning of a continuation's state, or what a series of
 * writes does to a table's length and order.
 */
export const VERSION = "2";

export const Record = {
  table: 0,
  /** Some writes to a table, to be made again. */
  writes: 1,
  thread: 2,
  /** An upvalue. */
  cell: 3,
  label: 4,
  sandbox: 5,
  /** Plain data that the host holds under a key. */
  held: 6,
  released: 7,
  /** A saved table with changes that have not been captured. It stands only until the next piece. */
  unsaved: 8,
} as const;

/**
 * How a value begins. An object is described where it is first mentioned, and takes the next number. What a table, a
 * thread or a cell holds comes in a record of its own, so that long chains need no recursion.
 */
export const Kind = {
  undefined: 0,
  nil: 1,
  false: 2,
  true: 3,
  integer: 4,
  float: 5,
  handle: 6,
  /** A place on a stack that closures may share: its cell, and then its value. */
  shared: 7,

  // These take a number.
  string: 8,
  table: 9,
  globals: 10,
  boundTable: 11,
  closure: 12,
  nativeClosure: 13,
  thread: 14,
  cell: 15,
  saved: 16,
  fixture: 17,
  code: 18,
  /** The name of a field of plain data. */
  name: 19,

  // These are plain data, written out wherever they occur.
  text: 20,
  bytes: 21,
  array: 22,
  map: 23,
  set: 24,
  object: 25,
  environment: 26,
  fiber: 27,
  scriptError: 28,
  refusal: 29,
  error: 30,

  /** From here up it is the number of an object that was mentioned before. */
  known: 32,
} as const;

export const LIVES = ["suspended", "active", "dead"] as const;
export const SUSPENSIONS = [undefined, "paused", "waiting", "stopped"] as const;

/** An image puts a bar before the name of each builtin that has been replaced. */
export function barred(names: ReadonlySet<string> | undefined): Set<string> | undefined {
  return names && new Set([...names].map((name) => `|${name}`));
}

export function unbarred(names: ReadonlySet<string> | undefined): Set<string> | undefined {
  return names && new Set([...names].map((name) => name.slice(1)));
}
