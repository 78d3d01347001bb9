// `find`, `match`, `gmatch` and `gsub`. Each can pause between two places in its subject.

import { lua, lvm } from "../c-api.ts";
import { charsSlot, integerSlot, isFunction, isTruthy, NIL, type Slot, slot, Tag } from "../fengari.ts";
import { work } from "../meter.ts";
import { named } from "../natives.ts";
import { raise } from "../raise.ts";
import { step } from "../run.ts";
import { typeName } from "../show.ts";
import type { Chars } from "../strings.ts";
import { type Continuation, NativeClosure, type Thread, upvalue } from "../thread.ts";
import { add, type Builder, builder, built, resumed } from "./buffer.ts";
import { Matcher, NO_MATCH, ZERO } from "./pattern.ts";
import { badArgument, charsOf, fromEnd, integerArgument, type Members, pushAll, stringArgument } from "./support.ts";

const SPECIALS = /[\^$*+?.([%-]/;

/** Plain text is looked for in one step, if trying it at every place would compare no more bytes than this. */
const QUICK_SEARCH = 16 * 1024;

function isPlain(pattern: Chars): boolean {
  work(pattern.length >> 2);
  return !SPECIALS.test(pattern);
}

function findAtOnce(thread: Thread, subject: Chars, wanted: Chars, from: number): number {
  work((wanted.length * subject.length) >> 4);
  const start = from > subject.length ? -1 : subject.indexOf(wanted, from);
  return start < 0 ? thread.give(NIL) : pushAll(thread, [integerSlot(start + 1), integerSlot(start + wanted.length)]);
}

interface Search {
  readonly kind: "literal" | "find" | "match";
  at: number;
}

const search: Continuation<Search> = named("string:search", (thread: Thread, _: number, state: Search): number => {
  const pattern = stringArgument(thread, 2);
  const matcher = new Matcher(thread, stringArgument(thread, 1), pattern);
  const isAnchored = state.kind !== "literal" && pattern[0] === "^";
  for (; state.at <= matcher.subject.length; state.at++) {
    step(thread, search, state);
    if (state.kind !== "literal" && !isAnchored) state.at = matcher.skip(state.at);
    const start = state.at;
    const end = state.kind === "literal" ? matcher.literalAt(start) : matcher.matchAt(start, isAnchored ? 1 : 0);
    if (end !== NO_MATCH) {
      if (state.kind === "match") return pushAll(thread, matcher.captures(start, end, 1));
      return pushAll(thread, [integerSlot(start + 1), integerSlot(end), ...matcher.captures(start, end, 0)]);
    }
    if (isAnchored) break;
  }
  return thread.give(NIL);
});

function searchStart(thread: Thread): number {
  const { length } = stringArgument(thread, 1);
  return Math.max(fromEnd(integerArgument(thread, 3, 1), length), 1) - 1;
}

/** Its upvalues are the subject, the pattern, where to look next and where the last match ended. */
const nextMatch = named("string:gmatch", (thread: Thread): number => {
  const matcher = new Matcher(thread, charsOf(upvalue(thread, 0)) ?? "", charsOf(upvalue(thread, 1)) ?? "");
  const at = upvalue(thread, 2);
  const lastEnd = upvalue(thread, 3);
  thread.l_G.changes?.cellWritten(at);
  thread.l_G.changes?.cellWritten(lastEnd);
  for (let start = Number(at.value); start <= matcher.subject.length; at.value = ++start) {
    step(thread, nextMatch, null);
    start = matcher.skip(start);
    const end = matcher.matchAt(start, 0);
    if (end === NO_MATCH || end === lastEnd.value) continue;
    at.value = end;
    lastEnd.value = end;
    return pushAll(thread, matcher.captures(start, end, 1));
  }
  return 0;
});

interface Substitution {
  out: Builder;
  readonly most: number;
  count: number;
  /** How much of the subject is accounted for in `out`. */
  copied: number;
  at: number;
  lastEnd: number;
  /** Whether the replacement function has been called, and its result is on the stack. */
  called: boolean;
  done: boolean;
}

function expand(thread: Thread, out: Builder, template: Chars, matcher: Matcher, start: number, end: number): void {
  let from = 0;
  for (let at = template.indexOf("%"); at >= 0; at = template.indexOf("%", from)) {
    add(thread, out, template.slice(from, at));
    from = at + 2;
    const index = template.charCodeAt(at + 1) - ZERO;
    if (template[at + 1] === "%") add(thread, out, "%");
    else if (!(index >= 0 && index <= 9)) raise(thread, "invalid use of '%' in replacement string");
    else if (index === 0) add(thread, out, matcher.subject.slice(start, end));
    else addReplacement(thread, out, matcher.capture(index - 1, start, end));
  }
  add(thread, out, template.slice(from));
}

function addReplacement(thread: Thread, out: Builder, value: Slot): void {
  add(thread, out, charsOf(value) ?? raise(thread, `invalid replacement value (a ${typeName(value)})`));
}

/** Takes what the function or table gave for the last match. False or nil leaves the match to be copied. */
function takeReplacement(thread: Thread, state: Substitution): void {
  const value = thread.pop();
  state.called = false;
  if (!isTruthy(value)) return;
  addReplacement(thread, state.out, value);
  state.copied = state.lastEnd;
}

const substitute: Continuation<Substitution> = named(
  "string:gsub",
  (thread: Thread, _: number, state: Substitution) => {
    const pattern = stringArgument(thread, 2);
    const matcher = new Matcher(thread, stringArgument(thread, 1), pattern);
    const { subject } = matcher;
    const replacement = thread.argument(3);
    const template = charsOf(replacement);
    const isAnchored = pattern[0] === "^";
    state.out = resumed(state.out);
    if (state.called) takeReplacement(thread, state);
    while (!state.done && state.count < state.most && state.at <= subject.length) {
      step(thread, substitute, state);
      if (!isAnchored) state.at = matcher.skip(state.at);
      const start = state.at;
      const end = matcher.matchAt(start, isAnchored ? 1 : 0);
      state.done = isAnchored;
      if (end === NO_MATCH || end === state.lastEnd) {
        state.at++;
        continue;
      }
      add(thread, state.out, subject.slice(state.copied, start));
      state.count++;
      state.at = end;
      state.lastEnd = end;
      state.copied = template === undefined ? start : end;
      if (template !== undefined) {
        expand(thread, state.out, template, matcher, start, end);
        continue;
      }
      if (isFunction(replacement)) {
        state.called = true;
        const args = pushAll(thread, [replacement, ...matcher.captures(start, end, 1)]) - 1;
        lua.lua_callk(thread, args, 1, state, substitute);
      } else {
        thread.push(NIL);
        lvm.luaV_gettable(thread, replacement, matcher.capture(0, start, end), thread.top - 1);
      }
      takeReplacement(thread, state);
    }
    if (state.count === 0) return pushAll(thread, [stringValue(thread, 1), integerSlot(0)]);
    add(thread, state.out, subject.slice(state.copied));
    return pushAll(thread, [built(state.out), integerSlot(state.count)]);
  },
);

/** A string argument as a value. */
function stringValue(thread: Thread, position: number): Slot {
  const value = thread.argument(position);
  return value.type === Tag.string ? value : charsSlot(stringArgument(thread, position));
}

const REPLACEMENTS = [Tag.string, Tag.table, Tag.integer, Tag.float];

export const SEARCH: Members = {
  find(thread) {
    const at = searchStart(thread);
    const [subject, pattern] = [stringArgument(thread, 1), stringArgument(thread, 2)];
    const isLiteral = isTruthy(thread.argument(4)) || isPlain(pattern);
    if (isLiteral && subject.length * pattern.length <= QUICK_SEARCH) return findAtOnce(thread, subject, pattern, at);
    return search(thread, 0, { kind: isLiteral ? "literal" : "find", at });
  },
  gmatch(thread) {
    const upvalues = [stringValue(thread, 1), stringValue(thread, 2), integerSlot(0), integerSlot(NO_MATCH)];
    return thread.give(slot(Tag.nativeClosure, new NativeClosure(nextMatch, upvalues)));
  },
  gsub(thread) {
    const most = integerArgument(thread, 4, stringArgument(thread, 1).length + 1);
    stringArgument(thread, 2);
    const replacement = thread.argument(3);
    if (!REPLACEMENTS.includes(replacement.type) && !isFunction(replacement)) {
      badArgument(thread, 3, "string/function/table expected");
    }
    const out = builder();
    return substitute(thread, 0, {
      out,
      most,
      count: 0,
      copied: 0,
      at: 0,
      lastEnd: NO_MATCH,
      called: false,
      done: false,
    });
  },
  match: (thread) => search(thread, 0, { kind: "match", at: searchStart(thread) }),
};
