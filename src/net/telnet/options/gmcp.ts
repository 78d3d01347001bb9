// GMCP: messages of a name and some JSON, beside the text. The packages are in ../gmcp.

import type { TelnetOption } from "../option.ts";

export const gmcp: TelnetOption = {
  code: 201,
  ours: "open",
  settled(enabled, { terminal }): void {
    terminal.takesGmcp = enabled;
  },
  subnegotiated(payload, { terminal, host }): void {
    if (terminal.takesGmcp) host.gmcp(payload.toString());
  },
};
