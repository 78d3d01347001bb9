// What the world's rules need in order to deal with an area.

import { isArea, WORLD } from "../../protocol/ids.ts";
import { isHandle } from "../../protocol/values.ts";
import { REWARDS, type Reward } from "../../world/areas.ts";
import { demand, denySpending } from "../../world/authority.ts";
import { affordable, spend } from "../../world/budget.ts";
import { define, type SdkFunction } from "../define.ts";
import * as p from "../params.ts";
import { defineWait } from "../waits.ts";

const handleOrPath = p.data("Handle|string", "a handle or a path", (value, call) =>
  isHandle(value) ? value.handle : typeof value === "string" ? (p.pathIn(call, value) ?? value) : undefined,
);

const spending = defineWait(
  "spend_budget",
  async ({ world }, steps, ob: string, reward: Reward, amount: number, whole: boolean) => {
    const charge = (): number => {
      const owner = world.ownerOf(ob);
      const covered = owner === WORLD ? amount : affordable(world, owner, reward, amount);
      if (whole && covered < amount) return 0;
      spend(world, owner, reward, covered);
      return covered;
    };
    return [await world.journal.exclusive(() => steps.once("charge", charge))];
  },
);

export const AREAS: readonly SdkFunction[] = [
  define({
    name: "granted_area",
    kind: "reads",
    params: { ob: handleOrPath },
    returns: "string?",
    help: "The area, such as `/forest`, to which an object or a path belongs, if that area has been granted to builders.",
    run({ world }, { ob }) {
      const owner = world.ownerOf(ob);
      return [isArea(owner) ? owner : null];
    },
  }),
  define({
    name: "spend_budget",
    kind: "waits",
    params: { ob: handleOrPath, reward: p.oneOf(...REWARDS), amount: p.integer, whole: p.optional(p.boolean) },
    returns: "integer",
    help: "Charges a reward that comes from `ob` to its area's daily budget, and returns how much of the amount you may pay. With `whole` it charges all or nothing. It returns the full amount for the world's objects, and 0 for a home's.",
    builders: "Denied.",
    run(task, { ob, reward, amount, whole }) {
      const { world, id } = task;
      demand(denySpending(world.ownerOf(id)));
      if (amount < 0) throw p.wrong("amount", "0 or more", String(amount));
      return task.wait("spend_budget", spending(ob, reward, amount, whole ?? false));
    },
  }),
];
