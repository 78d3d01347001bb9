// CHARSET (RFC 2066): tells the client that the game is in UTF-8, which is all that the server speaks.

import type { TelnetOption } from "../option.ts";
import { binary } from "./binary.ts";

const REQUEST = "\x01";
const ACCEPTED = "\x02";
const REJECTED = "\x03";

export const charset: TelnetOption = {
  code: 42,
  ours: "open",
  settled(enabled, peer): void {
    if (enabled) peer.send(charset, `${REQUEST};UTF-8`);
    else peer.request(binary);
  },
  subnegotiated(payload, peer): void {
    const text = payload.toString("latin1");
    if (text.startsWith(REJECTED)) peer.request(binary);
    if (!text.startsWith(REQUEST)) return;
    // The list begins with the character that separates its names.
    const offered = text.slice(2).split(text.charAt(1));
    const utf8 = offered.find((name) => /^utf-?8$/i.test(name));
    peer.send(charset, utf8 ? ACCEPTED + utf8 : REJECTED);
  },
};
