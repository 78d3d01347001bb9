// Changes to `state` as they are kept and stored: encoded one by one, so that more can be added without decoding any.

import type { ActorId } from "../../src/protocol/ids.ts";
import { decodeEach, encodeRecord } from "../../src/runtime/records.ts";
import type { Replaced, StateChange } from "../../src/world/past-states.ts";

export type PackedChange = readonly [time: number, span: number, replaced: readonly Replaced[], continues: boolean];

export class PackedChanges {
  size: number;
  private buffer: Uint8Array;

  constructor(earlier: Uint8Array = new Uint8Array()) {
    this.buffer = earlier;
    this.size = earlier.length;
  }

  /** What is added later does not change it. */
  get bytes(): Uint8Array {
    return this.buffer.subarray(0, this.size);
  }

  add(changes: readonly StateChange[]): this {
    for (const change of changes) {
      const more = encodeRecord(packed(change));
      if (this.size + more.length > this.buffer.length) this.grow(this.size + Math.max(more.length, this.size));
      this.buffer.set(more, this.size);
      this.size += more.length;
    }
    return this;
  }

  private grow(length: number): void {
    const { bytes } = this;
    this.buffer = new Uint8Array(length);
    this.buffer.set(bytes);
  }
}

export function packed({ time, until, replaced, continues = false }: StateChange): PackedChange {
  return [time, until - time, replaced, continues];
}

/** `id` names the record, should it be damaged. */
export function unpack(id: ActorId, bytes: Uint8Array, last?: PackedChange): StateChange[] {
  const all = bytes.length > 0 ? decodeEach<PackedChange>("past_states", id, bytes) : [];
  if (last) all.push(last);
  return all.map(([time, span, replaced, continues]) => ({ time, until: time + span, replaced, continues }));
}
