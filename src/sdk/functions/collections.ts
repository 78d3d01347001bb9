// `collection` and its methods. The rest of the engine calls one a row set.

import type { LuaFunction } from "../../lua/api.ts";
import { overLimit } from "../../protocol/errors.ts";
import { NOWHERE, WORLD } from "../../protocol/ids.ts";
import { DURABLE, type ReplyTo } from "../../protocol/messages.ts";
import { keeperId, type ListedRow, NO_STAMP, type ToKeeper } from "../../protocol/row-messages.ts";
import { list, numberOf, type Table, tableOf, type Value } from "../../protocol/values.ts";
import { UNSAVED } from "../../runtime/steps.ts";
import { BUILDERS_BRACE } from "../../text/stand-ins.ts";
import { askOnce } from "../../world/agent.ts";
import { type Documented, define, type SdkFunction } from "../define.ts";
import * as p from "../params.ts";
import type { Results, Scope, Task, Waiter } from "../scope.ts";
import { defineWait } from "../waits.ts";

const LONGEST = 200;
/** In units of `call_seconds`. A call may have thousands ahead of it, each of which takes a commit. */
const PATIENCE = 6;

/** A builder's braces are changed on their way out by what follows them, so a prefix might not match its keys. */
function asWritten(text: string, { context }: p.SdkCall): string {
  return context.world.ownerOf(context.id) === WORLD ? text : text.replaceAll(BUILDERS_BRACE, "{");
}

function keyText(shortest: number): p.Check<string> {
  const expected = `a string of ${shortest} to ${LONGEST} characters or a whole number`;
  return p.data("string|integer", expected, (value, call) => {
    if (Number.isSafeInteger(numberOf(value))) return String(numberOf(value));
    const fits = typeof value === "string" && value.length >= shortest && value.length <= LONGEST;
    return fits ? asWritten(value, call) : undefined;
  });
}

const key = keyText(1);
const rank = p.optional(p.number);

const name = p.data("string", `a string of 1 to ${LONGEST} characters with no spaces`, (value, call) =>
  typeof value === "string" && value.length <= LONGEST && /^\S+$/.test(value) ? asWritten(value, call) : undefined,
);

const howMany = p.data("integer", "a whole number, 0 or more", (value, { context }) => {
  const count = numberOf(value) ?? -1;
  const { page_rows } = context.world.limits;
  if (count > page_rows) throw overLimit("too many rows at once", "page_rows", page_rows);
  return Number.isInteger(count) && count >= 0 ? count : undefined;
});

function nameOf(call: p.SdkCall): string {
  return call.subject ?? NOWHERE;
}

type Request<T> = Extract<ToKeeper, { type: T }>;

/** Gives a function that sends one type of message to the collection's keeper, and waits. */
function asking<T extends ToKeeper["type"]>(
  type: T,
  give: (reply: ReplyTo<Request<T>>, by: Waiter, message: Request<T>) => Results,
): (task: Task, message: Request<T>) => ReturnType<Task["wait"]> {
  const workflow = defineWait(type, async (by, steps, message: Request<T>) => {
    const { world, id } = by;
    const keeper = keeperId(world.areas.storedAs(world.ownerOf(id)), message.name);
    const options = { deadlineMs: PATIENCE * world.limits.call_seconds * 1000 };
    return give(await askOnce(by, DURABLE.has(type) ? steps : UNSAVED, keeper, message, options), by, message);
  });
  return (task, message) => task.wait(`the collection ${message.name}`, workflow(message));
}

function rowTables(rows: readonly ListedRow[]): [Table] {
  const fieldsOf = (row: ListedRow): [string, Value][] => Object.entries(row).filter(([, value]) => value !== null);
  return [list(rows.map((row) => tableOf(fieldsOf(row))))];
}

const getRow = asking("get_row", (row) => [row?.value ?? null]);
const setRow = asking("set_row", () => []);
const countRows = asking("count_rows", (count) => [count]);
const topRows = asking("top_rows", rowTables);
const listRows = asking("list_rows", rowTables);
const claimRow = asking("claim_row", (row, { task }) => {
  if (task) task.waitRefusal = "cannot wait inside the function of an update; do it before or after";
  return [row?.stamp ?? NO_STAMP, row?.value ?? null, row?.rank ?? null];
});
const replaceRow = asking("replace_row", (done, _, { value }) => [done, value]);

const ROW_LIST = "{ key: string, value: any, rank: number? }[]";

const METHODS: readonly SdkFunction[] = [
  define({
    name: "get",
    kind: "waits",
    params: { key },
    returns: "any",
    help: "A copy of the value under the key, or nil. A number as a key stands for its digits.",
    run: (task, { key }, call) => getRow(task, { type: "get_row", name: nameOf(call), key }),
  }),
  define({
    name: "set",
    kind: "waits",
    params: { key, value: p.value, rank },
    help: "Saves a copy of the value under the key; nil deletes the row. With a rank, the row is in `top`. Without one it is not, even if it was before.",
    run: (task, { key, value, rank = null }, call) =>
      setRow(task, { type: "set_row", name: nameOf(call), key, value, rank }),
  }),
  define({
    name: "count",
    kind: "waits",
    params: {},
    returns: "integer",
    help: "How many rows the collection has.",
    run: (task, _, call) => countRows(task, { type: "count_rows", name: nameOf(call) }),
  }),
  define({
    name: "top",
    kind: "waits",
    params: { n: howMany },
    returns: ROW_LIST,
    help: "The `n` rows of highest rank, highest first, with ties in the order of their keys. Rows with no rank are left out. `n` is at most `limits.page_rows`.",
    run: (task, { n }, call) => topRows(task, { type: "top_rows", name: nameOf(call), limit: n }),
  }),
  define({
    name: "list",
    kind: "waits",
    params: { page: p.options({ prefix: keyText(0), after: keyText(0), limit: howMany }) },
    returns: ROW_LIST,
    help: "Rows in the order of their keys: those that start with `prefix` and come after the key `after`. `limit` is at most `limits.page_rows`, which is also its default. For the next page, give the last key as `after`.",
    run(task, { page: { prefix = "", after, limit = task.world.limits.page_rows } }, call) {
      return listRows(task, { type: "list_rows", name: nameOf(call), prefix, after, limit });
    },
  }),
];

/** `update` is not among these, since it is written in Lua so that its function can be paused like any other. */
export const COLLECTION_METHODS: ReadonlyMap<string, SdkFunction> = new Map(METHODS.map((fn) => [fn.name, fn]));

const update = {
  name: "update",
  kind: "waits",
  params: { key, fn: p.fn },
  returns: "any",
  help: "Changes a row without losing anyone else's change, and returns the new value. `fn(value, rank)` gets what is there, or nil, and returns the new value and rank as for `set`. It cannot wait, and may be run again, so it should do nothing else.",
} as const;

export const COLLECTION_FUNCTIONS: readonly Documented[] = [...METHODS, update];

const collection = {
  name: "collection",
  kind: "reads",
  params: { name },
  returns: "Collection",
  help: "A keyed store of any size, shared by all scripts of one owner. Its rows stay in the database, so its methods wait. It needs no setting up, and may be named at the top level.",
  builders: "Their collections are their own, and count towards `builder_stored_bytes`.",
} as const;

export const COLLECTION: Documented & LuaFunction<Scope> = {
  ...collection,
  helpers: [
    define({ ...collection, run: (_, { name }) => [{ bound: COLLECTION_METHODS, subject: name }] }),
    define({
      ...update,
      params: { name, ...update.params },
      run: (task, { name, key }) => claimRow(task, { type: "claim_row", name, key, task: task.number }),
    }),
    define({
      ...update,
      name: "update's result",
      params: { name, key, stamp: p.number, value: p.value, rank },
      run(task, { name, key, stamp, value, rank = null }) {
        task.waitRefusal = undefined;
        const row = { value, rank, stamp: Number(stamp) };
        return replaceRow(task, { type: "replace_row", name, key, task: task.number, ...row });
      },
    }),
    define({
      ...update,
      name: "update's failure",
      kind: "acts",
      params: { name, key },
      run(task, { name, key }): void {
        const { world, id, cause, number } = task;
        task.waitRefusal = undefined;
        world.router.send(
          id,
          keeperId(world.areas.storedAs(world.ownerOf(id)), name),
          { type: "release_row", name, key, task: number },
          cause,
        );
      },
    }),
  ],
  source: `
    local open, claim, replace, release = ...
    local error, pcall, rawequal = error, pcall, rawequal
    local function attempt(name, key, fn, stamp, value, rank)
      return replace(name, key, stamp, fn(value, rank))
    end
    return function(name)
      local rows = open(name)
      rows.update = rows.update or function(first, key, fn)
        if not rawequal(first, rows) then key, fn = first, key end
        while true do
          local ok, done, value = pcall(attempt, name, key, fn, claim(name, key, fn))
          if not ok then
            release(name, key)
            error(done, 0)
          end
          if done then return value end
        end
      end
      return rows
    end`,
};
