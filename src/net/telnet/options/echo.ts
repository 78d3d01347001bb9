// ECHO (RFC 857): the server offers to echo and then does not, which hides a password.

import { command, DO, DONT, type Verb, WILL, WONT } from "../codes.ts";
import type { TelnetOption, Terminal } from "../option.ts";

// No answer is waited for: TinTin++ never acknowledges WONT ECHO, and would then be shown its next password.
export const echo: TelnetOption = {
  code: 1,
  answer(verb, terminal): Verb | undefined {
    if (verb === DO && !terminal.hidingInput) return WONT;
    return verb === WILL ? DONT : undefined;
  },
};

/** The bytes that start or stop the hiding, or none if nothing changes. */
export function hideInput(hiding: boolean, terminal: Terminal): string {
  if (hiding === terminal.hidingInput) return "";
  terminal.hidingInput = hiding;
  return command(hiding ? WILL : WONT, echo.code);
}
