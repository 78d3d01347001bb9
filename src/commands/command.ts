// Declares a command, with its help.

import type { Role } from "../protocol/accounts.ts";
import type { CommandContext } from "./context.ts";

export interface Command {
  readonly name: string;
  readonly aliases?: readonly string[];
  /** Only staff commands declare these. A player's command has `usage-NAME` and `help-NAME` in the catalogue. */
  readonly usage?: string;
  readonly help?: string;
  /** The heading under which `help` lists it. */
  readonly group: "Moving" | "Things" | "People" | "Account" | "Building" | "Debugging" | "Running the game";
  /** The least role that has it. To anyone else the word means nothing. */
  readonly role?: Role;
  /** It is looked for before any script's action, so that none can stand in for it. Those with a role are, unless they yield. */
  readonly first?: true;
  /** A staff command whose word a world may be using: exits, actions, plugins and aliases come before it. */
  readonly yields?: true;
  /** For one that yields: whether the line can only be meant for it, so that no script need hear it or can take it. */
  isMeant?(context: CommandContext, rest: string): boolean;
  /** An abbreviation will not do. Nor will it for those with a role. */
  readonly inFull?: true;
  /** It is refused if words follow it. One that is `first` lets one word pass. */
  readonly takesNoWords?: true;
  /** How many letters an abbreviation needs, if one is not enough. */
  readonly shortest?: number;
  /** A wizard's use of it goes in the audit log. */
  readonly audited?: true;
  /** Throws a Refusal to tell the player why not. `rest` is trimmed and as typed: pass it through `plain` to show it. */
  run(context: CommandContext, rest: string): Promise<void> | void;
}
