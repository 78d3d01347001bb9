// Getting back what one has left with a builder.

import type { ActorId } from "../../protocol/ids.ts";
import type { Steps } from "../../runtime/steps.ts";
import { pick } from "../../world/matching.ts";
import { move } from "../../world/moving.ts";
import { quotation } from "../../world/patterns.ts";
import { hasRoomFor, shedStrangers, titleOf } from "../../world/things.ts";
import { defineWorkflow, runWorkflow } from "../../world/workflows.ts";
import type { Command } from "../command.ts";
import type { CommandContext } from "../context.ts";
import { find } from "../targets.ts";

export const reclaim: Command = {
  name: "reclaim",
  group: "Things",
  // `rec` is recall.
  shortest: 4,
  async run(context, rest): Promise<void> {
    const { world, id } = context;
    const left = [...world.places.leftBy(id)];
    const wanted = rest ? pick(find(context, rest, left)) : left;
    if (wanted.length === 0)
      throw rest ? context.refusal("reclaim-none", { words: quotation(rest) }) : context.refusal("reclaim-nothing");
    await runWorkflow(context, reclaiming(wanted.map((thing) => thing.id)));
  },
};

const reclaiming = defineWorkflow("reclaim", async (context: CommandContext, steps: Steps, things: ActorId[]) => {
  const { world, id } = context;
  await world.journal.exclusive(() =>
    steps.once("shed", () => {
      for (const thing of things) shedStrangers(world, thing);
    }),
  );
  const check = (): string | undefined => (hasRoomFor(world, id, 1) ? undefined : context.phrase("get-full"));
  // The moves are made together, so that no builder's hook can make the later ones wait.
  const moves = things.map((thing) => {
    const onMoved = (): void => context.tell(context.phrase("reclaim-done", { thing: titleOf(world, thing) }));
    const options = { forced: true, fromAnywhere: true, check, onMoved };
    return steps.part("thing", (inner) => move(context, thing, id, options, inner));
  });
  for (const refusal of new Set(await Promise.all(moves))) if (refusal !== undefined) context.tell(refusal);
});
