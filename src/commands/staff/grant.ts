// `grant`: changes someone's role, or gives them an area.

import { playerOf, ROLES } from "../../protocol/accounts.ts";
import { Refusal } from "../../protocol/errors.ts";
import { demand, denyGrant } from "../../world/authority.ts";
import { tell } from "../../world/speech.ts";
import type { Command } from "../command.ts";
import { quoted } from "../targets.ts";
import { endGrants, grantArea } from "./granting.ts";

export const grant: Command = {
  name: "grant",
  usage: "grant NAME ROLE | grant NAME /AREA",
  help: "Makes someone a player, builder, wizard or admin. A wizard can make and unmake only builders. An admin can also let someone build in an area: see `areas`.",
  group: "Running the game",
  role: "wizard",
  audited: true,
  run(context, rest): Promise<void> | void {
    if (rest.includes("/")) return grantArea(context, rest);
    const { accounts } = context.world;
    const [name = "", typedRole = ""] = rest.split(/\s+/);
    const role = ROLES.find((candidate) => candidate === typedRole.toLowerCase());
    if (!role) throw new Refusal(`Type grant, a name and one of: ${ROLES.join(", ")}. An area begins with a /.`);
    const account = accounts.findTyped(name);
    if (!account) throw new Refusal(`There is no player called ${quoted(name)}.`);
    demand(denyGrant(context.player.account, account, role));
    if (
      account.role === "admin" &&
      role !== "admin" &&
      accounts.all().filter((other) => other.role === "admin").length === 1
    ) {
      throw new Refusal("The game needs an admin. Make another first.");
    }
    accounts.setRole(account.name, role);
    const article = role === "admin" ? "an" : "a";
    context.tell(`${account.name} is now ${article} ${role}.`);
    if (playerOf(account) !== context.id)
      tell(context, playerOf(account), context.phrase("staff-granted", { name: context.name, role }));
    if (role === "player") return endGrants(context, account);
  },
};
