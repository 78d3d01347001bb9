// NAWS (RFC 1073): the client tells the size of its window, and again when that changes.

import type { TelnetOption } from "../option.ts";

export const naws: TelnetOption = {
  code: 31,
  theirs: "open",
  changed(enabled, terminal): void {
    if (!enabled) terminal.width = 0;
  },
  subnegotiated(payload, terminal): void {
    if (payload.length === 4) terminal.width = Buffer.from(payload).readUInt16BE();
  },
};
