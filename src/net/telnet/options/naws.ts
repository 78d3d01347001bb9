// NAWS (RFC 1073): the client tells the size of its window, and again when that changes.

import type { TelnetOption } from "../option.ts";

export const naws: TelnetOption = {
  code: 31,
  theirs: "open",
  settled(enabled, { terminal }): void {
    if (!enabled) terminal.width = terminal.height = 0;
  },
  subnegotiated(payload, { terminal }): void {
    if (payload.length !== 4) return;
    terminal.width = payload.readUInt16BE(0);
    terminal.height = payload.readUInt16BE(2);
  },
};
