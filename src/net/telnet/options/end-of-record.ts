// EOR (RFC 885): a mark at the end of a prompt, for clients that prefer it to GA.

import { END_OF_RECORD, GO_AHEAD } from "../codes.ts";
import type { TelnetOption } from "../option.ts";

export const endOfRecord: TelnetOption = {
  code: 25,
  ours: "open",
  settled(enabled, { terminal }): void {
    terminal.promptMark = enabled ? END_OF_RECORD : GO_AHEAD;
  },
};
