// Getting about.

import type { ActorId } from "../../protocol/ids.ts";
import { type Steps, UNSAVED } from "../../runtime/steps.ts";
import { isAmong } from "../../text/fold.ts";
import { DIRECTIONS, directionName, shortNameOf, typedDirection } from "../../world/directions.ts";
import { fire } from "../../world/events.ts";
import { move, walk } from "../../world/moving.ts";
import { exists, titleOf } from "../../world/things.ts";
import { defineWorkflow, runWorkflow } from "../../world/workflows.ts";
import type { Command } from "../command.ts";
import type { CommandContext } from "../context.ts";
import { exitsLine, exitsOf, showRoom } from "./showing.ts";

export function takeExit(context: CommandContext, direction: string): Promise<void> {
  return runWorkflow(context, walking(context.room, direction));
}

const walking = defineWorkflow("walk", async (context: CommandContext, steps: Steps, room: ActorId, way: string) => {
  const exits = await exitsOf(context, room);
  const exit = steps.once("exit", () => {
    const found = exits.find(({ direction }) => direction === way);
    return found?.hidden && found.door && context.world.doors.state(found.door) !== "open" ? undefined : found;
  });
  if (!exit) throw context.refusal("move-no-exit");
  const refusal = await walk(context, steps, context.id, room, exit);
  if (refusal !== undefined) context.tell(refusal);
  else if (exit.to === room) await showRoom(context);
});

const recalling = defineWorkflow("recall", (context: CommandContext, steps: Steps) => {
  const goHome = async (inner: Steps): Promise<boolean> => {
    await teleport(context, context.world.settings.start, inner);
    return true;
  };
  return fire(context, context.id, { name: "recall" }, goHome, steps);
});

export const DIRECTION_COMMANDS: readonly Command[] = DIRECTIONS.map((direction) => ({
  name: direction,
  aliases: shortNameOf(direction) === direction ? [] : [shortNameOf(direction)],
  group: "Moving",
  takesNoWords: true,
  run: (context) => takeExit(context, direction),
}));

export const go: Command = {
  name: "go",
  group: "Moving",
  run(context, rest): Promise<void> {
    if (rest === "") throw context.refusal("move-where");
    const { places, text } = context.world;
    const named = places.get(context.room)?.card.exits ?? [];
    const exit = named.find((name) => name === rest.toLowerCase()) ?? named.find((name) => isAmong(rest, [name]));
    return takeExit(context, exit ?? typedDirection(text, rest));
  },
};

export const exits: Command = {
  name: "exits",
  takesNoWords: true,
  group: "Moving",
  async run(context): Promise<void> {
    const { world } = context;
    const all = await exitsOf(context);
    const lines = all
      .filter((exit) => !exit.hidden)
      .map(({ direction: way, door, to }) => {
        const direction = directionName(world.text, way);
        if (door && world.doors.state(door) !== "open")
          return context.phrase("exits-closed", { direction, door: door.name });
        if (!exists(world, to)) return context.phrase("exits-unbuilt", { direction });
        return context.phrase("exits-open", { direction, room: `${titleOf(world, to)}#n#k` });
      })
      .map((line) => `  ${line}`);
    context.tell([exitsLine(world, all), ...lines].join("\n"));
  },
};

export const recall: Command = {
  name: "recall",
  takesNoWords: true,
  group: "Moving",
  first: true,
  // `r` and `re` are meant as reply or rest, and a recall cannot be undone.
  shortest: 3,
  async run(context): Promise<void> {
    context.player.conversation.leaveBuilder(context.cause);
    await runWorkflow(context, recalling());
  },
};

/** Asks no script for consent. */
export async function teleport(context: CommandContext, room: string, steps: Steps = UNSAVED): Promise<void> {
  if (steps.once("is there", () => room === context.room)) return showRoom(context);
  const refusal = await move(context, context.id, room, { forced: true, fromAnywhere: true }, steps);
  if (refusal !== undefined) context.tell(refusal);
}
