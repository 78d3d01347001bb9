// Watches one fiber line by line, and stops it at a breakpoint or at the end of a step.

import type { Stride } from "../protocol/debugging.ts";
import type { ChunkVersion, Fiber } from "./api.ts";
import { Op, type Origin, type Proto } from "./fengari.ts";
import { runOfFiber } from "./fiber.ts";
import { search } from "./frames.ts";
import { lineStarts } from "./line-table.ts";
import type { InstructionHook, Run } from "./run.ts";
import type { Frame, Thread } from "./thread.ts";

/** Where in one script a fiber is to stop. */
export interface Marks {
  readonly lines: ReadonlySet<number>;
  /** Whether a step may end in it. */
  readonly takesSteps: boolean;
}

export interface Hit extends ChunkVersion {
  readonly line: number;
  readonly endsStep: boolean;
}

export interface Guide {
  marksIn(chunk: ChunkVersion): Marks;
  /** Hears of a hit where Lua cannot pause. */
  passed(hit: Hit): void;
}

export class Stepper implements InstructionHook {
  /** Why the fiber last gave `stopped`. */
  hit: Hit | undefined;
  private readonly run: Run;
  private guide: Guide | undefined;
  private readonly marks = new Map<Origin, Marks>();
  private stride: Stride | undefined;
  /** The calls in which `next` or `finish` may end. */
  private readonly frames = new Set<Frame>();
  private lastFrame: Frame | undefined;
  private lastPc = 0;
  /** The instruction at which the fiber stopped is offered again when it goes on. */
  private isRepeat = false;

  constructor(fiber: Fiber<unknown>) {
    this.run = runOfFiber(fiber);
  }

  /** With no guide, the fiber runs at full speed again. */
  follow(guide: Guide | undefined): void {
    this.guide = guide;
    this.marks.clear();
    this.run.hook = guide && this;
    if (guide) return;
    this.isRepeat = false;
    this.lastFrame = undefined;
  }

  /** Makes the stop a wait, after which the turn's time is counted afresh. */
  hold(): void {
    this.run.suspension = "waiting";
  }

  /** Call it while the fiber is stopped. */
  step(stride: Stride | undefined): void {
    const { thread } = this.run;
    this.stride = stride;
    this.frames.clear();
    if (stride === "next" || stride === "finish") search(thread, (frame) => !this.frames.add(frame));
    if (stride === "finish") this.frames.delete(thread.ci);
  }

  stopsAt(thread: Thread): boolean {
    const frame = thread.ci;
    const { proto } = frame;
    if (this.isRepeat || !proto) {
      this.isRepeat = false;
      return false;
    }
    const pc = frame.l_savedpc - 1;
    const isNewLine = this.advance(frame, proto, pc);
    if (!isNewLine && this.stride !== "finish") return false;
    const { name, version } = proto.origin;
    if (version === undefined || !this.guide) return false;
    const marks = this.marks.get(proto.origin) ?? this.guide.marksIn({ name, version });
    this.marks.set(proto.origin, marks);
    const line = proto.lineinfo[pc] ?? 0;
    const endsStep = marks.takesSteps && thread.canPause && (this.stride === "step" || this.frames.has(frame));
    if (!endsStep && !(isNewLine && marks.lines.has(line))) return false;
    this.hit = { name, version, line, endsStep };
    if (!thread.canPause) this.guide.passed(this.hit);
    this.isRepeat = thread.canPause;
    return thread.canPause;
  }

  /** Notes that this instruction is next, and gives whether it enters a line. */
  private advance(frame: Frame, proto: Proto, pc: number): boolean {
    const { lastPc } = this;
    const isSameCall = frame === this.lastFrame;
    this.lastFrame = frame;
    this.lastPc = pc;
    // A frame is used again by later calls, which a step must not take for the call that it began in.
    if (pc === 0 && !isSameCall) this.frames.delete(frame);
    if (proto.code[pc]?.opcode === Op.OP_TAILCALL) this.lastFrame = undefined;
    // A jump, as from the first half of an `or`, may land after the start of a line.
    const hasJumped = isSameCall && pc > lastPc + 1 && (proto.lineinfo[pc] ?? 0) > (proto.lineinfo[lastPc] ?? 0);
    return hasJumped || lineStarts(proto)[pc] === 1;
  }
}
