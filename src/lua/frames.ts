// Where a script stands: positions for messages, and tracebacks.

import type { LimitName } from "../protocol/limits.ts";
import { ScriptError } from "./api.ts";
import type { Origin, Proto } from "./fengari.ts";
import type { Frame, Thread } from "./thread.ts";

const TRACEBACK_LINES = 20;

export interface Place {
  readonly name: string;
  readonly line: number;
}

function placeOf(frame: Frame, proto: Proto): Place {
  return { name: proto.origin.name, line: proto.lineinfo[frame.l_savedpc - 1] ?? proto.linedefined };
}

/** Visits Lua frames from the innermost out, through the coroutines that resumed this one, until `visit` says stop. */
function search(thread: Thread, visit: (frame: Frame, proto: Proto) => boolean): void {
  for (let owner: Thread | undefined = thread; owner; owner = owner.parent) {
    for (let frame: Frame | null = owner.ci; frame; frame = frame.previous) {
      const { proto } = frame;
      if (proto && visit(frame, proto)) return;
    }
  }
}

export function nearestPlace(
  thread: Thread,
  kinds: readonly Origin["kind"][],
  wanted?: (name: string) => boolean,
): Place | undefined {
  let place: Place | undefined;
  search(thread, (frame, proto) => {
    if (kinds.includes(proto.origin.kind) && (!wanted || wanted(proto.origin.name))) place = placeOf(frame, proto);
    return place !== undefined;
  });
  return place;
}

function prefix(place: Place | undefined): string {
  return place ? `${place.name}:${place.line}: ` : "";
}

/** `name:line: ` of the nearest code that the script's author wrote. */
export function position(thread: Thread): string {
  return prefix(nearestPlace(thread, ["script", "loaded"]));
}

/** `name:line: ` of the function `level` calls out from the running one; empty if that is native, as in Lua. */
export function positionAt(thread: Thread, level: number): string {
  let frame: Frame | null = thread.ci;
  for (let i = 0; i < level && frame; i++) {
    if (frame.proto?.origin.kind === "builtin") return position(thread);
    frame = frame.previous;
  }
  const proto = frame?.proto;
  if (!frame || !proto) return "";
  return proto.origin.kind === "builtin" ? position(thread) : prefix(placeOf(frame, proto));
}

export function traceback(thread: Thread): string[] {
  const lines: string[] = [];
  let skipped = 0;
  search(thread, (frame, proto) => {
    if (proto.origin.kind === "builtin") return false;
    if (lines.length < TRACEBACK_LINES) lines.push(`${prefix(placeOf(frame, proto))}in ${proto.label}`);
    else skipped++;
    return false;
  });
  return skipped > 0 ? [...lines, `... and ${skipped} more`] : lines;
}

/** An error that says where the thread stands, and in which versions: a task that waited may be running old code. */
export function errorIn(thread: Thread, message: string, limit?: LimitName): ScriptError {
  const versions: Record<string, number> = {};
  search(thread, (_, { origin }) => {
    if (origin.version !== undefined) versions[origin.name] ??= origin.version;
    return false;
  });
  return new ScriptError(message, traceback(thread), limit, versions);
}
