// Writes a VM out as a log of pieces, and builds it again in any process that runs the same version.

import { crc32 } from "node:zlib";
import { Refusal } from "../protocol/errors.ts";
import type { ChunkVersion, HostLibrary, Vm, VmHost } from "./api.ts";
import { TooLong } from "./image/bytes.ts";
import { type ChunkFinder, digestOf } from "./image/code.ts";
import { FIRST_VERSION, readFirstFormat } from "./image/first-format.ts";
import { VERSION } from "./image/format.ts";
import { readPieces } from "./image/piece-reader.ts";
import { PieceWriter } from "./image/piece-writer.ts";
import { type ChunkNamer, Numbering } from "./image/value-writer.ts";
import { withAccount } from "./meter.ts";
import { runOf } from "./run.ts";
import type { Sandbox } from "./sandbox.ts";
import { createVm, sandboxOf } from "./vm.ts";

/** A whole image of a VM, or what has changed since the piece before. */
export interface VmPiece {
  readonly whole: boolean;
  readonly version: string;
  /** The scripts whose code it needs, and which no earlier piece has named. */
  readonly chunks: readonly ChunkVersion[];
  readonly bytes: Uint8Array;
  /** It covers the earlier pieces too, so that a missing one is noticed. Release 0.1.0 wrote text. */
  readonly checksum: number | string;
}

export type HeldKey = string | number;

/** The key of all that the host held in an image of release 0.1.0. */
export const FIRST_FORMAT_KEY = "first format";

/** What a piece costs to store and read, besides its contents, as a number of bytes. */
const PIECE_COST = 256;
/** The later pieces may cost so many times the whole one, and this much more, so that a small VM is not always whole. */
const GROWTH = 2;
const SPARE_COST = 3072;

/** The log would be longer than it may be. */
export class LogTooLong extends Refusal {}

function refusalOf(what: string, error: unknown): Refusal {
  return new Refusal(`${what}: ${error instanceof Error ? error.message : error}`);
}

/** The few fields of a sandbox that change, which are compared and so need no barrier. */
function fieldsOf({ seed, id_counter, environments, stringMetatable, owned }: Sandbox): readonly unknown[] {
  return [seed, id_counter, environments, stringMetatable, owned?.size];
}

/** A VM has one log at a time: writing to another makes the next piece of this one whole. */
export class VmLog {
  private readonly sandbox: Sandbox;
  private readonly nameChunk: ChunkNamer;
  private readonly held = new Map<HeldKey, () => unknown>();
  /** The keys that the pieces so far hold, and those that the next is to write or take out. */
  private readonly written = new Set<HeldKey>();
  private readonly due = new Set<HeldKey>();
  private numbering: Numbering | undefined;
  private fields: readonly unknown[] = [];
  private checksum = 0;
  private bytes = 0;
  /** What later pieces may still cost before a whole one replaces them all. */
  private credit = 0;

  constructor(vm: Vm<never>, nameChunk: ChunkNamer = (_, compiledAs) => compiledAs) {
    this.sandbox = sandboxOf(vm);
    this.nameChunk = nameChunk;
  }

  /** Whether the next piece would hold anything. */
  get changed(): boolean {
    const changes = this.numbering?.changes;
    return !changes || changes.hasLapsed || !changes.isEmpty || this.due.size > 0 || this.haveFieldsChanged();
  }

  /**
   * Has the next piece, and every whole one, hold what `read` then gives: plain objects, arrays, Maps and Sets of plain
   * data, errors, and this VM's refs, environments, saved tables and fibers. Changes to Lua's values are noticed. After
   * any other, and after a fiber has run or been woken, it must be called again.
   */
  hold(key: HeldKey, read: () => unknown): void {
    this.held.set(key, read);
    this.due.add(key);
  }

  release(key: HeldKey): void {
    this.held.delete(key);
    if (this.written.has(key)) this.due.add(key);
    else this.due.delete(key);
  }

  /** Makes the next piece whole. Until then the VM runs as if it had no log. */
  restart(): void {
    if (this.sandbox.changes === this.numbering?.changes) this.sandbox.forgetChanges();
    this.numbering = undefined;
  }

  /** Leaves the VM as it was. Throws a Refusal, or LogTooLong if even a whole piece has more than `mostBytes`. */
  write(mostBytes = Number.POSITIVE_INFINITY): VmPiece {
    try {
      if (runOf(this.sandbox)) throw new Error("it is running");
      return withAccount({ allocated: 0 }, () => this.writeChanges(mostBytes) ?? this.writeWhole(mostBytes));
    } catch (error) {
      this.restart();
      if (error instanceof TooLong) throw new LogTooLong(`the VM cannot be saved in ${mostBytes} bytes`);
      throw refusalOf("the VM cannot be saved", error);
    }
  }

  private haveFieldsChanged(): boolean {
    return fieldsOf(this.sandbox).some((field, i) => field !== this.fields[i]);
  }

  private writeChanges(mostBytes: number): VmPiece | undefined {
    const { numbering } = this;
    const room = Math.min(this.credit - PIECE_COST, mostBytes - this.bytes);
    if (!numbering || numbering.changes.hasLapsed || room <= 0) return undefined;
    try {
      const piece = this.writePiece(numbering, false, room);
      this.credit -= PIECE_COST + piece.bytes.length;
      return piece;
    } catch {
      // It may have been too long, or have failed, only for what is dead and would not be in a whole one.
      return undefined;
    }
  }

  private writeWhole(mostBytes: number): VmPiece {
    const { sandbox } = this;
    sandbox.forgetChanges();
    this.numbering = new Numbering();
    sandbox.changes = this.numbering.changes;
    for (const native of sandbox.labels?.ofNatives.keys() ?? []) sandbox.changes.labelWritten(native);
    this.checksum = this.bytes = 0;
    this.written.clear();
    const piece = this.writePiece(this.numbering, true, mostBytes);
    this.credit = GROWTH * piece.bytes.length + SPARE_COST;
    return piece;
  }

  private writePiece(numbering: Numbering, whole: boolean, mostBytes: number): VmPiece {
    const { sandbox, held, written } = this;
    const writer = new PieceWriter(sandbox, numbering, this.nameChunk, mostBytes);
    for (const key of whole ? held.keys() : this.due) {
      const read = held.get(key);
      if (read) {
        writer.held(key, read());
        written.add(key);
      } else {
        writer.released(key);
        written.delete(key);
      }
    }
    if (whole || this.haveFieldsChanged()) writer.sandboxFields();
    const { bytes, chunks } = writer.finish();
    this.due.clear();
    this.fields = fieldsOf(sandbox);
    numbering.changes.written(sandbox.memory);
    this.checksum = crc32(bytes, this.checksum);
    this.bytes += bytes.length;
    return { whole, version: VERSION, chunks, bytes, checksum: this.checksum };
  }
}

function readInto(sandbox: Sandbox, pieces: readonly VmPiece[], chunkFor: ChunkFinder): Map<unknown, unknown> {
  const [first] = pieces;
  if (first?.version === FIRST_VERSION && first.checksum === digestOf(first.bytes))
    return new Map([[FIRST_FORMAT_KEY, readFirstFormat(sandbox, first.bytes, chunkFor)]]);
  if (pieces.some(({ version }) => version !== VERSION && version !== FIRST_VERSION))
    throw new Error("it was saved by another version of the server");
  let sum = 0;
  const isSound = ({ bytes, checksum }: VmPiece): boolean => {
    sum = crc32(bytes, sum);
    return sum === checksum;
  };
  if (!first?.whole || !pieces.every(isSound)) throw new Error("its record is damaged");
  const contents = pieces.map(({ bytes }) => bytes);
  return readPieces(sandbox, contents, chunkFor);
}

/**
 * Takes a whole piece and those that followed it. Gives a new VM and what was held, by key. Each fiber needs its context
 * again before it runs. Throws a Refusal.
 */
export function readImage<C>(
  library: HostLibrary<C>,
  host: VmHost<C>,
  pieces: readonly VmPiece[],
  chunkFor: ChunkFinder,
): { vm: Vm<C>; held: ReadonlyMap<unknown, unknown> } {
  const vm = createVm(library, host);
  try {
    return { vm, held: withAccount({ allocated: 0 }, () => readInto(sandboxOf(vm), pieces, chunkFor)) };
  } catch (error) {
    throw refusalOf("the VM cannot be restored", error);
  }
}
