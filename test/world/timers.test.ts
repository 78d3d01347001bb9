import { expect, test } from "vitest";
import { openStage } from "../support/stage.ts";

const clock = (seconds, note = "") => `-- ${note}
  every(${seconds}, "ring")
  function ring() state.n = (state.n or 0) + 1 end
  function long() return "Rung " .. (state.n or 0) .. "." end`;

async function rung(stage) {
  return Number(/Rung (\d+)/.exec(await (await stage.join("Ann")).type("look"))[1]);
}

test("a 60 s timer fires ten times in 600 s, through three reloads", async () => {
  const stage = await openStage({ "/start": clock(60) });
  for (const note of ["a", "b", "c"]) {
    await stage.wait(130);
    await stage.world.library.save({ path: "/start", text: clock(60, note), author: "Ann" });
  }
  await stage.wait(210);
  expect(await rung(stage)).toBe(10);
});

test("an hourly timer keeps its schedule over a restart, and fires once if it fell due meanwhile", async () => {
  const stage = await openStage({ "/start": clock(3600) });
  await stage.wait(1800);
  await stage.restart();
  await stage.wait(1799);
  expect(await rung(stage)).toBe(0);
  await stage.wait(1);
  expect(await rung(stage)).toBe(1);
  await stage.restart(5 * 3600);
  expect(await rung(stage)).toBe(2);
});

test("two NPCs that answer whatever they hear are stopped, and the owner is told", async () => {
  const stage = await openStage({
    "/start": 'add_object("/t/npcs/echo", {count = 2})',
    "/t/npcs/echo": 'function on_hear() emit("What?") end',
  });
  const wizard = await stage.join("Wiz", { role: "wizard" });
  expect(await wizard.type("say hi")).toMatch(/\[error\].*limits\.chain_/);
  expect(await wizard.type("look")).toContain("Exits:");
});
