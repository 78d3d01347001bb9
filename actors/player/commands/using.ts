// `use`, which does whatever a plugin makes of it.

import { Refusal } from "../../../src/protocol/errors.ts";
import { fire } from "../../../src/world/events.ts";
import { titleOf } from "../../../src/world/things.ts";
import type { Command } from "../command.ts";
import { needs, withinReach } from "../targets.ts";

export const use: Command = {
  name: "use",
  usage: "use THING [on TARGET]",
  help: "Uses something, by itself or on something else.",
  group: "Things",
  async run(doing, rest): Promise<void> {
    needs(rest, "Use what?");
    const [, what = rest, whom] = /^(.+?)\s+(?:on|with)\s+(.+)$/is.exec(rest) ?? [];
    const item = withinReach(doing, what).id;
    const onSelf = /^(me|myself|self)$/i.test(whom ?? "");
    const target = whom === undefined ? item : onSelf ? doing.id : withinReach(doing, whom).id;
    await fire(doing, doing.id, { name: whom === undefined ? "use" : "use_on", target, item }, () => {
      if (whom !== undefined) throw new Refusal("Nothing happens.");
      throw new Refusal(`You cannot think how to use ${titleOf(doing.world, item)}.`);
    });
  },
};
