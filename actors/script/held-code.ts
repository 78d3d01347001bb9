// The compiled code of a builder's that one VM holds. Each chunk is charged once, however many VMs hold it.

import type { Code } from "../../src/lua/api.ts";
import type { Owner } from "../../src/protocol/ids.ts";
import type { Quotas } from "../../src/runtime/quotas.ts";

const holders = new WeakMap<Code, number>();
/** What each chunk has grown by since it was first held. */
const growth = new WeakMap<Code, number>();

export function isHeld(chunk: Code): boolean {
  return (holders.get(chunk) ?? 0) > 0;
}

export class HeldCode {
  private readonly quotas: Quotas;
  private readonly owner: Owner;
  private readonly chunks = new Set<Code>();

  constructor(quotas: Quotas, owner: Owner) {
    this.quotas = quotas;
    this.owner = owner;
  }

  add(chunk: Code): void {
    if (this.chunks.has(chunk)) return;
    if (!isHeld(chunk)) this.quotas.add(this.owner, "memory", chunk.bytes);
    holders.set(chunk, (holders.get(chunk) ?? 0) + 1);
    this.chunks.add(chunk);
  }

  /** Gives false for a chunk that it does not hold. */
  grow(chunk: Code, bytes: number): boolean {
    if (!this.chunks.has(chunk)) return false;
    growth.set(chunk, (growth.get(chunk) ?? 0) + bytes);
    this.quotas.add(this.owner, "memory", bytes);
    return true;
  }

  keepOnly(reached: ReadonlySet<Code>): void {
    for (const chunk of this.chunks) {
      if (reached.has(chunk)) continue;
      this.chunks.delete(chunk);
      holders.set(chunk, (holders.get(chunk) ?? 1) - 1);
      if (!isHeld(chunk)) this.release(chunk);
    }
  }

  private release(chunk: Code): void {
    this.quotas.add(this.owner, "memory", -chunk.bytes - (growth.get(chunk) ?? 0));
    if (growth.delete(chunk)) chunk.shrink();
  }
}
