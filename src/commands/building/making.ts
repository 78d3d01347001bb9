// `clone` and `destroy`.

import { type ActorId, NOWHERE, scriptKind } from "../../protocol/ids.ts";
import { cardField } from "../../protocol/world.ts";
import type { Steps } from "../../runtime/steps.ts";
import { reasonOf } from "../../world/agent.ts";
import { arrived } from "../../world/arrivals.ts";
import { demand, denyControl, denyDestroying, denyPlacing } from "../../world/authority.ts";
import { awaken } from "../../world/hooks.ts";
import { cardOf, destroy, make, titleOf } from "../../world/things.ts";
import { defineWorkflow, runWorkflow } from "../../world/workflows.ts";
import type { Command } from "../command.ts";
import type { CommandContext } from "../context.ts";
import { needs } from "../targets.ts";
import { authorityOf, benchOf, forwardedPath, typedObject } from "./paths.ts";

export const clone: Command = {
  name: "clone",
  usage: "clone PATH",
  help: "Makes an item in your hands, or an NPC in this room.",
  group: "Building",
  role: "builder",
  audited: true,
  async run(context, rest): Promise<void> {
    needs(rest, "Clone which script? One looks like ~/items/lamp.");
    const { world } = context;
    const path = forwardedPath(context, rest);
    demand(denyControl(world, authorityOf(context, path), path));
    const portable = scriptKind(path) === "item" && cardField(cardOf(world, path), "fixed") !== true;
    const holder = portable ? context.id : context.room;
    demand(denyPlacing(benchOf(context, authorityOf(context, path)), path, holder));
    await runWorkflow(context, cloned(make(world, path, holder, reasonOf(context)), holder));
  },
};

const cloned = defineWorkflow("cloned", async (context: CommandContext, steps: Steps, id: ActorId, holder: ActorId) => {
  await awaken(context, id);
  steps.once("announce", () => {
    const thing = titleOf(context.world, id);
    context.tell(`You make ${thing}.`);
    context.tellOthers(context.phrase("staff-makes", { name: context.name, thing }));
  });
  await arrived(context, steps, id, NOWHERE, holder);
});

export const destroyCommand: Command = {
  name: "destroy",
  usage: "destroy THING",
  help: "Removes an NPC or item for good. What was inside is left where it stood.",
  group: "Building",
  role: "builder",
  audited: true,
  run(context, rest): void {
    needs(rest, "Destroy what?");
    const id = typedObject(context, rest);
    const title = titleOf(context.world, id);
    demand(denyDestroying(context.world, authorityOf(context, id), id));
    destroy(context, id);
    context.tell(`You destroy ${title}.`);
  },
};
