// What a task says to players: what that costs its owner, and its delivery when the turn ends.

import { overLimit } from "../../src/protocol/errors.ts";
import { type ActorId, WORLD } from "../../src/protocol/ids.ts";
import type { Agent } from "../../src/world/agent.ts";
import { marked } from "../../src/world/marking.ts";
import type { MemoryAccount } from "./memory.ts";
import type { Turn } from "./turn.ts";

export interface Speaker extends Agent {
  readonly turn: Turn;
  /** Whether it has been reported that some of its text was refused. */
  lostText: boolean;
}

export interface OutputAccount {
  readonly memory: MemoryAccount;
  spendOutput(bytes: number): void;
}

/** What delivering a message costs besides its text. */
const MESSAGE_BYTES = 50;

/** Throws a Refusal if the output would pass a limit. */
export function addOutput(
  { world, id, turn }: Speaker,
  script: OutputAccount,
  length: number,
  listeners: number,
  effect: () => void,
): void {
  const bytes = length + MESSAGE_BYTES;
  const owner = world.ownerOf(id);
  const rate = "builder_output_bytes_per_second";
  if (owner !== WORLD && !world.quotas.spend(owner, rate, bytes * listeners)) {
    throw overLimit("too much output from one owner", rate, world.limits[rate]);
  }
  script.spendOutput(bytes * Math.ceil(listeners / 10));
  script.memory.countUnsent(length);
  turn.add(effect, bytes);
}

export function addSpeech(task: Speaker, script: OutputAccount, players: readonly ActorId[], text: string): void {
  // The mark on a builder's text counts as output too. All listeners are in one place, so the first stands for all.
  addOutput(task, script, marked(task.world, task.id, players[0] ?? "", text).length, players.length, () => {
    for (const player of players) deliver(task, player, text);
  });
}

function deliver(task: Speaker, player: ActorId, text: string): void {
  const { world, id, cause } = task;
  const { logins, router, reports } = world;
  // The player may have walked off during a long turn, so this is where the mark is decided.
  const refusal =
    logins.get(player) && router.send(id, player, { type: "hear", text: marked(world, id, player, text) }, cause);
  if (refusal && !task.lostText) reports.error(id, `${id}: some text was not shown: ${refusal.message}`);
  task.lostText ||= Boolean(refusal);
}
