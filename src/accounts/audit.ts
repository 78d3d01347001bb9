// Writes the record of privileged acts.

import { randomBytes } from "node:crypto";
import type { Clock } from "../runtime/clock.ts";
import type { Journal } from "../runtime/journal.ts";

export interface AuditRecord {
  readonly time: number;
  readonly who: string;
  readonly act: string;
}

let count = 0;

export function writeAudit({ journal, clock }: { journal: Journal; clock: Clock }, who: string, act: string): void {
  const time = clock.now();
  // Keys sort by time and then by order, and no two nodes make the same one.
  const key = `${new Date(time).toISOString()} ${String(count++).padStart(10, "0")} ${randomBytes(4).toString("hex")}`;
  journal.put("audit", key, { time, who, act } satisfies AuditRecord);
}
