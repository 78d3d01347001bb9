// TIMING-MARK (RFC 860): after Ctrl-C, plain telnet hides all output until its request has been answered.

import { DO, DONT, type Verb, WILL } from "../codes.ts";
import type { TelnetOption } from "../option.ts";

export const timingMark: TelnetOption = {
  code: 6,
  answer(verb): Verb | undefined {
    if (verb === DO) return WILL;
    return verb === WILL ? DONT : undefined;
  },
};
