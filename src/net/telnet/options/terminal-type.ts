// TTYPE (RFC 1091) and MTTS: asked three times, a MUD client tells its name, its terminal, and what it can show.

import type { TelnetOption } from "../option.ts";

const IS = 0;
const SEND = "\x01";
const ROUNDS = 3;

// Bits of MTTS.
const ANSI = 1;
const SCREEN_READER = 64;

export const terminalType: TelnetOption = {
  code: 24,
  theirs: "open",
  settled(enabled, peer): void {
    peer.terminal.typesTold = 0;
    if (enabled) peer.send(terminalType, SEND);
  },
  subnegotiated(payload, peer): void {
    if (payload[0] !== IS) return;
    const { terminal } = peer;
    const type = payload.toString("latin1", 1).trim();
    const bits = /^MTTS (\d{1,9})$/i.exec(type)?.[1];
    if (bits) {
      terminal.colour = (Number(bits) & ANSI) !== 0;
      terminal.screenReader = (Number(bits) & SCREEN_READER) !== 0;
    } else if (/^dumb$/i.test(type)) terminal.colour = false;
    if (++terminal.typesTold < ROUNDS && !bits) peer.send(terminalType, SEND);
  },
};
