// Every command, in the order in which they claim abbreviations.

import { cat, grep, ls } from "./building/browsing.ts";
import { describe, dig, home } from "./building/digging.ts";
import { drafts } from "./building/drafts.ts";
import { edit } from "./building/edit.ts";
import { evalCommand } from "./building/eval.ts";
import { goto } from "./building/goto.ts";
import { diff, history, remove, rollback } from "./building/history.ts";
import { instances } from "./building/instances.ts";
import { errors, log } from "./building/logs.ts";
import { make } from "./building/make.ts";
import { clone, destroyCommand } from "./building/making.ts";
import { mv } from "./building/mv.ts";
import { abort, evalin, inspect, tasks, top } from "./building/probes.ts";
import { changes, rewind } from "./building/rewinding.ts";
import { set } from "./building/setting.ts";
import { write } from "./building/write.ts";
import type { Command } from "./command.ts";
import { breakCommand, unbreak } from "./debugging/breakpoints.ts";
import { STEPPING } from "./debugging/stepping.ts";
import { traceCommand } from "./debugging/trace.ts";
import { claim, password, quit } from "./playing/account.ts";
import { drop, get, put } from "./playing/carrying.ts";
import { display } from "./playing/display.ts";
import { DOOR_COMMANDS } from "./playing/doors.ts";
import { give } from "./playing/giving.ts";
import { helpOn } from "./playing/help.ts";
import { inventory, look } from "./playing/looking.ts";
import { DIRECTION_COMMANDS, exits, go, recall } from "./playing/moving.ts";
import { party } from "./playing/party.ts";
import { reclaim } from "./playing/reclaiming.ts";
import { emote, say, talk, tell, who } from "./playing/speaking.ts";
import { use } from "./playing/using.ts";
import { account } from "./staff/account.ts";
import { bans, logins } from "./staff/addresses.ts";
import { areas } from "./staff/areas.ts";
import { audit, withAudit } from "./staff/audit.ts";
import { collections } from "./staff/collections.ts";
import { grant } from "./staff/grant.ts";
import { revoke } from "./staff/granting.ts";
import { INVITATIONS } from "./staff/invitations.ts";
import { ledger } from "./staff/ledger.ts";
import { MODERATION } from "./staff/moderation.ts";
import { nodes, where } from "./staff/nodes.ts";
import { scenario } from "./staff/scenario.ts";

export const COMMANDS: readonly Command[] = [
  ...DIRECTION_COMMANDS,
  look,
  inventory,
  get,
  drop,
  put,
  give,
  reclaim,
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
  helpOn(() => COMMANDS),
  password,
  display,
  quit,
  claim,
  home,
  goto,
  dig,
  describe,
  make,
  set,
  edit,
  write,
  drafts,
  cat,
  ls,
  grep,
  history,
  diff,
  rollback,
  remove,
  mv,
  clone,
  destroyCommand,
  instances,
  evalCommand,
  evalin,
  errors,
  log,
  inspect,
  changes,
  rewind,
  tasks,
  abort,
  breakCommand,
  unbreak,
  ...STEPPING,
  traceCommand,
  top,
  collections,
  grant,
  revoke,
  areas,
  ...MODERATION,
  bans,
  logins,
  account,
  ...INVITATIONS,
  audit,
  ledger,
  scenario,
  nodes,
  where,
].map(withAudit);
