// BINARY (RFC 856): without it, plain telnet takes some bytes of UTF-8 for control keys, and damages letters like я.

import type { TelnetOption } from "../option.ts";

export const binary: TelnetOption = { code: 0, ours: "accept", theirs: "accept" };
