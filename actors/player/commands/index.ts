// Every command, in the order in which they claim abbreviations.

import { evalCommand } from "../building/eval.ts";
import { goto } from "../building/goto.ts";
import { grant } from "../building/grant.ts";
import { scenario } from "../building/scenario.ts";
import { write } from "../building/write.ts";
import type { Command } from "../command.ts";
import { claim, password, quit } from "./account.ts";
import { drop, get, put } from "./carrying.ts";
import { DOOR_COMMANDS } from "./doors.ts";
import { give } from "./giving.ts";
import { help } from "./help.ts";
import { inventory, look } from "./looking.ts";
import { DIRECTION_COMMANDS, exits, go, recall } from "./moving.ts";
import { party } from "./party.ts";
import { emote, say, talk, tell, who } from "./speaking.ts";
import { use } from "./using.ts";

export const COMMANDS: readonly Command[] = [
  ...DIRECTION_COMMANDS,
  look,
  inventory,
  get,
  drop,
  put,
  give,
  ...DOOR_COMMANDS,
  say,
  tell,
  talk,
  exits,
  emote,
  who,
  use,
  party,
  go,
  recall,
  help,
  password,
  quit,
  claim,
  write,
  evalCommand,
  goto,
  grant,
  scenario,
];
