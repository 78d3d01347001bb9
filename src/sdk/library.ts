// Everything that scripts can call, by the headings under which the reference lists it.

import type { HostLibrary, LuaValue } from "../lua/api.ts";
import { AREAS } from "./functions/areas.ts";
import { CELLS } from "./functions/cells.ts";
import { CHECKS } from "./functions/checks.ts";
import { COLLECTION, COLLECTION_METHODS } from "./functions/collections.ts";
import { DECLARING } from "./functions/declaring.ts";
import { DIALOG, DIALOG_METHODS, dialogWith } from "./functions/dialog.ts";
import { EXITS } from "./functions/exits.ts";
import { FIELD_SETS } from "./functions/field-sets.ts";
import { GMCP } from "./functions/gmcp.ts";
import { indexHandle, METHODS } from "./functions/handles.ts";
import { JSON_FUNCTIONS } from "./functions/json.ts";
import { MENUS } from "./functions/menus.ts";
import { NAMING } from "./functions/naming.ts";
import { PHRASES } from "./functions/phrases.ts";
import { PLACES } from "./functions/places.ts";
import { HANDOFFS, PLAYERS } from "./functions/players.ts";
import { PLUGINS } from "./functions/plugins.ts";
import { FIND_ALL, PLAYER_QUERIES } from "./functions/queries.ts";
import { ROUTE } from "./functions/routes.ts";
import { SCRIPTS } from "./functions/scripts.ts";
import { SPEAKING } from "./functions/speaking.ts";
import { SWAP } from "./functions/swap.ts";
import { LOCK, TASKS } from "./functions/tasks.ts";
import { TICKS } from "./functions/ticks.ts";
import { TIMERS } from "./functions/timers.ts";
import { WEB_FUNCTIONS } from "./functions/web.ts";
import type { Scope } from "./scope.ts";

export const GLOBAL_FUNCTIONS = {
  Declaring: DECLARING,
  Speaking: [...SPEAKING, ...PHRASES, DIALOG, GMCP],
  "Things and places": [...PLACES, SWAP, FIND_ALL, ...NAMING, ...SCRIPTS],
  Players: [...PLAYERS, ...PLAYER_QUERIES],
  "Exits and doors": [...EXITS, ROUTE],
  "Virtual rooms": CELLS,
  "Calls and tasks": [...TASKS, LOCK],
  "Timers and ticks": [...TIMERS, ...TICKS],
  Plugins: [...PLUGINS, ...HANDOFFS, ...CHECKS],
  "Menus and panels": MENUS,
  "Field sets and scenarios": FIELD_SETS,
  "The web": [...WEB_FUNCTIONS, ...JSON_FUNCTIONS],
  Areas: AREAS,
  Collections: [COLLECTION],
} as const;

function self({ task }: Scope): LuaValue<Scope> {
  return task?.cause.player ? dialogWith(task.cause.player) : null;
}

export const SDK: HostLibrary<Scope> = {
  functions: Object.values(GLOBAL_FUNCTIONS).flat(),
  computed: new Map([["self", self]]),
  methods: { dialog: DIALOG_METHODS, handle: METHODS, collection: COLLECTION_METHODS },
  indexHandle,
};
