import { expect, test } from "vitest";
import { openStage } from "../support/stage.ts";

test("a handle shows class, job, level and the fields of the setting public_fields, and no others", async () => {
  const room = `add_action("peek", nil, function(ob)
    tell(ob, ("%s %s %s %s"):format(ob.level, ob.guild, ob.secret, ob:get("secret")))
  end)`;
  const stage = await openStage({ "/start": room }, {}, 'public_fields = ["guild"]');
  const ann = await stage.join("Ann", { fields: Object.entries({ level: 3, guild: "masons", secret: "x" }) });
  expect(await ann.type("peek")).toBe("3 masons nil x\n");
});
