// A past as it is kept and stored: its changes are encoded one by one, so more can be added without decoding any.

import type { ActorId } from "../../src/protocol/ids.ts";
import { decodeEach, encodeRecord } from "../../src/runtime/records.ts";
import type { PastStates, Replaced, StateChange } from "../../src/world/past-states.ts";

export interface PackedPast extends PastStates {
  /** The changes before those in `changes`, oldest first. */
  readonly packed?: Uint8Array;
}

type PackedChange = readonly [time: number, span: number, replaced: readonly Replaced[]];

const NO_BYTES = new Uint8Array();

export class PackedChanges {
  size = 0;
  private buffer = NO_BYTES;

  /** What is added later does not change it. */
  get bytes(): Uint8Array {
    return this.buffer.subarray(0, this.size);
  }

  add({ time, until, replaced }: StateChange): this {
    return this.addBytes(encodeRecord([time, until - time, replaced] satisfies PackedChange));
  }

  addAll({ packed = NO_BYTES, changes }: Pick<PackedPast, "packed" | "changes">): this {
    this.addBytes(packed);
    for (const change of changes) this.add(change);
    return this;
  }

  private addBytes(more: Uint8Array): this {
    const size = this.size + more.length;
    if (size > this.buffer.length) {
      const { bytes } = this;
      this.buffer = new Uint8Array(Math.max(size, 2 * bytes.length));
      this.buffer.set(bytes);
    }
    this.buffer.set(more, this.size);
    this.size = size;
    return this;
  }
}

export function unpack({ packed, changes }: Pick<PackedPast, "packed" | "changes">, id: ActorId): StateChange[] {
  const earlier = packed?.length ? decodeEach<PackedChange>("past_states", id, packed) : [];
  return [...earlier.map(([time, span, replaced]) => ({ time, until: time + span, replaced })), ...changes];
}
