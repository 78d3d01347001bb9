// Where a script stands: positions for messages, and tracebacks.

import type { LimitName } from "../protocol/limits.ts";
import { ScriptError } from "./api.ts";
import { type Origin, type Proto, Status } from "./fengari.ts";
import type { Frame, Thread } from "./thread.ts";

const TRACEBACK_LINES = 20;

export interface Place {
  readonly name: string;
  readonly line: number;
}

/** `pc` is the instruction that the frame is at. */
type Visit = (frame: Frame, proto: Proto, pc: number, thread: Thread) => boolean;

function placeOf(proto: Proto, pc: number): Place {
  return { name: proto.origin.name, line: proto.lineinfo[pc] ?? proto.linedefined };
}

/** Visits Lua frames from the innermost out, through the coroutines that resumed this one, until `visit` says stop. */
export function search(thread: Thread, visit: Visit): void {
  for (let owner: Thread | undefined = thread; owner; owner = owner.parent) {
    for (let frame: Frame | null = owner.ci; frame; frame = frame.previous) {
      const { proto } = frame;
      // One that was paused or stopped has yet to begin its instruction.
      const isBefore = frame === owner.ci && owner.status === Status.yielded;
      if (proto && visit(frame, proto, frame.l_savedpc - (isBefore ? 0 : 1), owner)) return;
    }
  }
}

export function nearestPlace(
  thread: Thread,
  kinds: readonly Origin["kind"][],
  wanted?: (name: string) => boolean,
): Place | undefined {
  let place: Place | undefined;
  search(thread, (_, proto, pc) => {
    if (kinds.includes(proto.origin.kind) && (!wanted || wanted(proto.origin.name))) place = placeOf(proto, pc);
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
  return proto.origin.kind === "builtin" ? position(thread) : prefix(placeOf(proto, frame.l_savedpc - 1));
}

export function traceback(thread: Thread): string[] {
  const lines: string[] = [];
  let skipped = 0;
  search(thread, (_, proto, pc) => {
    if (proto.origin.kind === "builtin") return false;
    if (lines.length < TRACEBACK_LINES) lines.push(`${prefix(placeOf(proto, pc))}in ${proto.label}`);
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
