// The calls of a stopped fiber: where each stands, its variables, and code that is run among them.

import { type ChunkVersion, type Fiber, type Ref, ScriptError } from "./api.ts";
import { Compiled, parse } from "./compile.ts";
import { finishRun, prepare } from "./execute.ts";
import { copy, isTruthy, NIL, type Proto, type Slot, slot, Tag } from "./fengari.ts";
import { runOfFiber } from "./fiber.ts";
import { search } from "./frames.ts";
import { refSlot } from "./host.ts";
import { withAccount } from "./meter.ts";
import type { Run } from "./run.ts";
import { show } from "./show.ts";
import { encode } from "./strings.ts";
import { tableSlot } from "./table.ts";
import { Closure, type Frame, type Thread } from "./thread.ts";

const MOST_VARIABLES = 60;
const VALUE_LENGTH = 200;

interface Variable {
  readonly cell: Slot;
  readonly isUpvalue: boolean;
}

/** Typed code, as a function that sees a frame's variables. */
export interface FrameCode {
  readonly fn: Ref;
  /** Gives the frame what the code has assigned. Call it only while the fiber is still at the same stop. */
  keep(): void;
}

/** Valid only until its fiber next runs. */
export class StackFrame implements ChunkVersion {
  readonly name: string;
  readonly version: number;
  readonly line: number;
  readonly label: string;
  private readonly run: Run;
  private readonly thread: Thread;
  private readonly findVariables: () => Map<string, Variable>;

  private constructor(run: Run, thread: Thread, frame: Frame, proto: Proto, pc: number) {
    this.run = run;
    this.thread = thread;
    this.name = proto.origin.name;
    this.version = proto.origin.version ?? 0;
    this.line = proto.lineinfo[pc] ?? proto.linedefined;
    this.label = proto.label;
    this.findVariables = () => variablesOf(thread, frame, proto, pc);
  }

  /** The calls of saved scripts that `shows` accepts, innermost first, through the coroutines that resumed this one. */
  static of(fiber: Fiber<unknown>, most: number, shows: (path: string) => boolean): StackFrame[] {
    const run = runOfFiber(fiber);
    const frames: StackFrame[] = [];
    search(run.thread, (frame, proto, pc, thread) => {
      const { name, version } = proto.origin;
      if (version !== undefined && shows(name)) frames.push(new StackFrame(run, thread, frame, proto, pc));
      return frames.length >= most;
    });
    return frames;
  }

  /** Locals first. No Lua is run to show them. */
  variables(): { name: string; value: string; isUpvalue: boolean }[] {
    return [...this.findVariables()]
      .filter(([name]) => name !== "_ENV")
      .sort(([, a], [, b]) => Number(a.isUpvalue) - Number(b.isUpvalue))
      .slice(0, MOST_VARIABLES)
      .map(([name, { cell, isUpvalue }]) => ({ name, value: show(cell, VALUE_LENGTH), isUpvalue }));
  }

  /** Takes an expression or statements. `me` is that player's handle, unless the frame has its own. Throws a ScriptError. */
  compile(code: string, me: string): FrameCode {
    const cells = new Map([
      ["_ENV", tableSlot(this.run.globals.table)],
      ["me", slot(Tag.handle, me)],
    ]);
    const words = new Set(["_ENV", ...(code.match(/\w+/g) ?? [])]);
    for (const [name, { cell }] of this.findVariables()) if (words.has(name)) cells.set(name, cell);
    return withAccount(this.run.sandbox, () => {
      const proto = functionAmong([...cells.keys()], code);
      const closure = new Closure(undefined, proto.upvalues.length);
      closure.p = proto;
      // The code gets copies, since a function that it leaves behind must not keep a hold on the stack.
      const keepers = proto.upvalues.map(({ name }, index) => {
        const cell = cells.get(name?.text ?? "") ?? copy(NIL);
        const [before, own] = [copy(cell), copy(cell)];
        closure.upvals[index] = own;
        return (): void => {
          if (own.type === before.type && Object.is(own.value, before.value)) return;
          this.run.sandbox.changes?.threadTouched(this.thread);
          this.run.sandbox.changes?.cellWritten(cell);
          Object.assign(cell, own);
        };
      });
      return { fn: { ref: closure, type: "function" }, keep: () => keepers.forEach((keep) => void keep()) };
    });
  }

  /** Runs a condition at once, on clocks of its own, so that one which loops cannot end the task. Throws a ScriptError. */
  holds(condition: string, me: string): boolean {
    const { globals, context, overlay, sandbox } = this.run;
    const fn = refSlot(this.compile(condition, me).fn);
    const test = withAccount(sandbox, () => prepare(globals, context, fn, [], false));
    test.overlay = overlay;
    const ending = finishRun(test, test.enter(0, 0));
    if (ending instanceof ScriptError) throw ending;
    return isTruthy(ending[0] ?? NIL);
  }
}

/** An inner variable hides an outer one of the same name, as it does in the script. */
function variablesOf(thread: Thread, frame: Frame, proto: Proto, pc: number): Map<string, Variable> {
  const variables = new Map<string, Variable>();
  const { upvals } = frame.func.value as Closure;
  proto.upvalues.forEach(({ name }, index) => {
    const cell = upvals[index];
    if (name && cell) variables.set(name.text, { cell, isUpvalue: true });
  });
  const active = proto.locvars.filter(({ startpc, endpc }) => startpc <= pc && pc < endpc);
  active.forEach(({ varname: { text } }, register) => {
    const cell = thread.stack[frame.l_base + register];
    // A loop's own variables have names such as `(for index)`.
    if (cell && !text.startsWith("(")) variables.set(text, { cell, isUpvalue: false });
  });
  return variables;
}

/** Compiles the code as the body of a function whose upvalues are these names. */
function functionAmong(names: readonly string[], code: string): Proto {
  const parseAs = (body: string): ReturnType<typeof parse> =>
    parse("eval", encode(`local ${names.join(", ")}; return function() ${body}\nend`), "loaded");
  const asExpression = parseAs(`return ${code}`);
  const chunk = asExpression instanceof Compiled ? asExpression : parseAs(code);
  const proto = chunk instanceof Compiled ? chunk.proto.p[0] : undefined;
  if (proto) return proto;
  // The line that closes the function is not one that was typed.
  throw new ScriptError(String(chunk).replace(/^eval:2: (.*) near 'end'$/, "eval:1: $1 near <eof>"));
}
