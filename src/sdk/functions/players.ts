// Players anywhere in the game, and the lines that they type.

import { playerOf } from "../../protocol/accounts.ts";
import { Refusal } from "../../protocol/errors.ts";
import { type ActorId, isPlayer, WORLD } from "../../protocol/ids.ts";
import { type Cause, typedBy } from "../../protocol/messages.ts";
import { entriesOf, isTable, list } from "../../protocol/values.ts";
import { asTyped, plain } from "../../text/markup.ts";
import { askOnce } from "../../world/agent.ts";
import { demand, denyAddressing, playersInReach } from "../../world/authority.ts";
import { sentence, tell } from "../../world/speech.ts";
import { define, type SdkFunction } from "../define.ts";
import * as p from "../params.ts";
import type { Task } from "../scope.ts";
import { defineQuery, defineWait } from "../waits.ts";
import { handleOf } from "./places.ts";

/** What a plugin's command leaves for the dispatcher. */
export interface Handoff {
  reason?: string;
  line?: string;
  /** Gives the line before this one, and forgets this one. */
  readonly takeLastLine?: () => string | undefined;
}

/** By the line that is being offered to plugins. All the work that one line sets off shares its `usage`. */
export const handoffs: WeakMap<Cause["usage"], Handoff> = new WeakMap();

const WORLD_ONLY = "Denied.";
const IN_PLUGINS = "Denied: plugins belong to the world.";

const playerSet: p.Param<Set<ActorId>> = {
  type: "table<Handle, true>",
  read(call: p.SdkCall, index: number, name: string): Set<ActorId> {
    const given = call.value(index);
    if (!isTable(given)) throw p.wrong(name, "a table with players for keys", p.kindOf(given));
    return new Set(entriesOf(given).map(([key]) => p.player.check(key, `each key of ${name}`, call)));
  },
};

function demandWorld(task: Task): void {
  if (task.world.ownerOf(task.id) !== WORLD) throw new Refusal("denied: only the world's scripts may do this");
}

/** Undefined if a crash has come since the command began, so that nothing is left to offer the line to others. */
function handoffOf(task: Task): Handoff | undefined {
  const isOwn = task.program.plugin && task.id === task.cause.player;
  const handoff = isOwn ? handoffs.get(task.cause.usage) : undefined;
  if (handoff || (isOwn && task.wasResumed)) return handoff;
  throw new Refusal("only a plugin's command can do this, and only before it sleeps or asks");
}

const listingOnline = defineQuery("players", (by) => [list(playersInReach(by).sort().map(handleOf))]);

const findingPlayer = defineQuery("find_player", (by, name: string) => {
  const account = by.world.accounts.findTyped(name);
  const id = account && playerOf(account);
  return [id && denyAddressing(by, id) === undefined ? handleOf(id) : null];
});

const askingIfMuted = defineQuery("is_muted", ({ world }, player: ActorId) => [world.accounts.isMuted(player)]);

const askingRole = defineQuery("role_of", ({ world }, player: ActorId) => [world.accounts.of(player)?.role ?? null]);

const performing = defineWait("perform", async (by, steps, line: string) => [
  await askOnce(by, steps, by.id, { type: "perform", line }),
]);

export const PLAYERS: readonly SdkFunction[] = [
  define({
    name: "players",
    kind: "waits",
    params: {},
    returns: "Handle[]",
    help: "Everyone who is in the game, by name.",
    builders: "Only players in their rooms or using their things.",
    run: (task) => task.wait("players", listingOnline()),
  }),
  define({
    name: "find_player",
    kind: "waits",
    params: { name: p.text },
    returns: "Handle?",
    help: "The player with that whole name, in any case, whether in the game or not. `environment()` of one who is not is nil.",
    builders: "Only players in their rooms or using their things.",
    run: (task, { name }) => task.wait("find_player", findingPlayer(name)),
  }),
  define({
    name: "is_muted",
    kind: "waits",
    params: { player: p.player },
    returns: "boolean",
    help: "Whether a wizard has muted the player. Whatever passes on a player's words should ask.",
    builders: "Only players in their rooms or using their things.",
    run(task, { player }) {
      demand(denyAddressing(task, player));
      return task.wait("is_muted", askingIfMuted(player));
    },
  }),
  define({
    name: "role_of",
    kind: "waits",
    params: { player: p.player },
    returns: '"player"|"builder"|"wizard"|"admin"|nil',
    help: "The role of the player's account, or nil if that has been deleted.",
    builders: "Only players in their rooms or using their things.",
    run(task, { player }) {
      demand(denyAddressing(task, player));
      return task.wait("role_of", askingRole(player));
    },
  }),
  define({
    name: "start_room",
    kind: "reads",
    params: {},
    returns: "Handle",
    help: "Where new players begin, and `recall` leads.",
    run: ({ world }) => [handleOf(world.settings.start)],
  }),
  define({
    name: "announce",
    kind: "acts",
    params: { channel: p.name, talker: p.name, text: p.text, except: p.optional(playerSet) },
    help: "Shows the text to everyone in the game but those in `except`, a table with players for keys. Clients that gather speech in a window of its own are given the names of the channel and the talker.",
    builders: WORLD_ONLY,
    run(task, { channel, talker, text, except }): void {
      demandWorld(task);
      const { world, id, cause } = task;
      const listeners = [...world.places.online].filter((player) => !except?.has(player));
      const message = { type: "show", view: { shows: "speech", channel, talker, text } } as const;
      task.speak(listeners, text);
      task.defer(() => {
        for (const listener of listeners) world.router.send(id, listener, message, cause);
      });
    },
  }),
];

export const HANDOFFS: readonly SdkFunction[] = [
  define({
    name: "decline",
    kind: "acts",
    params: { reason: p.text },
    returns: "false",
    help: "In a plugin's command: `return decline(reason)` passes the line on, to other plugins, a core command or a builder's action. The player is told the reason only if none takes it.",
    builders: IN_PLUGINS,
    run(task, { reason }) {
      const handoff = handoffOf(task);
      if (handoff) handoff.reason ??= reason;
      else task.defer(() => tell(task, task.id, sentence(reason)));
      return [false];
    },
  }),
  define({
    name: "instead",
    kind: "acts",
    params: { line: p.text },
    help: "In a plugin's command: once it has ended, runs this line as if the player had typed it. Account, building and wizard commands are refused, and so is a second `instead` by the command that the line runs.",
    builders: IN_PLUGINS,
    run(task, { line }): void {
      const { world, id } = task;
      const handoff = handoffOf(task);
      if (handoff) handoff.line = asTyped(line);
      else task.defer(() => world.router.send(id, id, { type: "perform", line: asTyped(line) }, typedBy(id)));
    },
  }),
  define({
    name: "last_line",
    kind: "acts",
    params: {},
    returns: "string?",
    help: "In a plugin's command: the command that the player typed before this one, which from now on is their last again. Nil if that was an account, building or wizard command.",
    builders: IN_PLUGINS,
    run(task) {
      const line = handoffOf(task)?.takeLastLine?.();
      return [line === undefined ? null : plain(line)];
    },
  }),
  define({
    name: "perform",
    kind: "waits",
    params: { line: p.text },
    returns: "boolean",
    help: "In a player: runs this line now, as `instead` would, and waits until it ends, sleeps or asks. Returns false, and runs nothing, if the player is away, in an editor or being asked a question.",
    builders: IN_PLUGINS,
    run(task, { line }) {
      const { id } = task;
      if (!isPlayer(id)) throw new Refusal("only a player has commands, so call this in a player's script or plugin");
      // The line has a budget of its own, as a typed one does, but keeps the depth that stops a circle of them.
      const cause = { ...typedBy(id), depth: task.cause.depth };
      return task.wait("perform", performing(asTyped(line)), cause);
    },
  }),
];
