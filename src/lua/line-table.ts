// Which instructions begin a line, and so where a task can stop.

import type { Code } from "./api.ts";
import { Compiled } from "./compile.ts";
import { Op, type Proto } from "./fengari.ts";

const tables = new WeakMap<Proto, Uint8Array>();

/** 1 at the first instruction of each line. A statement over several lines goes back to its first, which is no new start. */
export function lineStarts(proto: Proto): Uint8Array {
  let starts = tables.get(proto);
  if (!starts) {
    let furthest = 0;
    starts = Uint8Array.from(proto.lineinfo, (line, pc) => {
      // A function is made on the line of its `end`, where a step would seem to have skipped its body.
      if (proto.code[pc]?.opcode === Op.OP_CLOSURE) return 0;
      const isNew = line > furthest;
      furthest = Math.max(furthest, line);
      return Number(isNew);
    });
    tables.set(proto, starts);
  }
  return starts;
}

function firstLineFrom(line: number, proto: Proto): number {
  const own =
    proto.lineinfo[lineStarts(proto).findIndex((isStart, pc) => isStart === 1 && (proto.lineinfo[pc] ?? 0) >= line)];
  const inner = proto.p.find(({ lastlinedefined }) => lastlinedefined >= line);
  return Math.min(own ?? Number.POSITIVE_INFINITY, inner ? firstLineFrom(line, inner) : Number.POSITIVE_INFINITY);
}

/** The first line of a function's code from this one on. Undefined if the top level's code comes first, or none does. */
export function stoppingLine(chunk: Code, line: number): number | undefined {
  if (!(chunk instanceof Compiled)) return undefined;
  const { p: functions, lineinfo: topLevel } = chunk.proto;
  const next = functions.find(({ lastlinedefined }) => lastlinedefined >= line);
  if (!next || topLevel.some((other) => other >= line && other < next.linedefined)) return undefined;
  return firstLineFrom(line, next);
}
