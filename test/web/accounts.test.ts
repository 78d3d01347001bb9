import { expect, test } from "vitest";
import { type Clock, systemClock } from "../../src/runtime/clock.ts";
import { PASSWORD } from "../support/client.ts";
import { tempFolder } from "../support/folders.ts";
import { spawnServer } from "../support/process.ts";
import { serveWorld, worldFolder } from "../support/stage.ts";
import { eventually, flakyNetwork, type Tab, useChromium } from "./browser.ts";

const visit = useChromium();

const asked = (tab: Tab) => eventually(() => tab.input.getAttribute("aria-label"));

/** Fills the form on show as a password manager would, by each field's `autocomplete`. */
async function fillIn({ page }: Tab, values: Record<string, string>) {
  for (const [purpose, value] of Object.entries(values)) {
    const fields = page.locator(`input[autocomplete="${purpose}"]:visible`);
    await fields.first().waitFor();
    for (const field of await fields.all()) await field.fill(value);
  }
}

async function expectNowhere({ page, input }: Tab, secret: string) {
  await page.evaluate("dispatchEvent(new Event('pagehide'))");
  expect(await page.evaluate("JSON.stringify(sessionStorage)")).not.toContain(secret);
  expect(await page.content()).not.toContain(secret);
  expect(await page.evaluate("[...document.querySelectorAll('input')].map((i) => i.value).join()")).not.toContain(
    secret,
  );
  expect(await input.getAttribute("type")).toBe("text");
}

test("the forms sign up, change the password and log in, and the next player gets a clean story", async () => {
  const server = await serveWorld();
  await server.engine.world.accounts.create("Bob", PASSWORD, "player");
  const tab = await visit(server.httpPort);
  await tab.button("New character").click();
  await tab.page.keyboard.type("Ann");
  await fillIn(tab, { "new-password": "hunter 22" });
  await tab.page.locator("#sign-up [name=again]").fill("hunter 23");
  await tab.button("Create").click();
  expect(await tab.page.locator("#sign-up input:invalid").getAttribute("name")).toBe("again");
  await fillIn(tab, { "new-password": "hunter 22" });
  await tab.page.keyboard.press("Enter");
  await asked(tab).toBe("Command");

  await tab.page.keyboard.type("say my diary\npassword\n");
  await fillIn(tab, { "current-password": "hunter 22", "new-password": "hunter 33" });
  expect(await tab.page.locator("#change-password [autocomplete=username]").inputValue()).toBe("Ann");
  await tab.button("Change password").dblclick();
  await tab.sees("Your password has been changed.");
  await expectNowhere(tab, "hunter");
  expect(await server.engine.world.accounts.verify("Ann", "hunter 33")).toBe(true);

  await tab.type("quit");
  await tab.button("Connect again").waitFor();
  expect(await tab.input.isDisabled()).toBe(true);
  await tab.button("Connect again").click();
  await fillIn(tab, { username: "Bob", "current-password": "hunter 33" });
  await expectNowhere(tab, "diary");
  await tab.button("Log in").click();
  await tab.sees("Wrong password for Bob.");
  await fillIn(tab, { "current-password": PASSWORD });
  await tab.button("Log in").click();
  await asked(tab).toBe("Command");
  await expectNowhere(tab, PASSWORD);
});

test("a password typed on a command's line is neither shown nor stored", async () => {
  const tab = await visit((await serveWorld()).httpPort);
  await tab.enter("create", "Ann");
  for (const command of ["password", "/PASSWORD", "passw"]) {
    await tab.page.keyboard.type(`${command} hunter22 hunter33\n`);
    await tab.button("Cancel").click();
    await asked(tab).toBe("Command");
  }
  await tab.sees("The rest of that line was ignored.");
  for (const verb of ["passwd", "connect"]) {
    await tab.page.keyboard.type(`${verb} ann hunter22\n`);
    await tab.sees(`You cannot "${verb}"`);
  }
  await expectNowhere(tab, "hunter");
});

test.each([
  ["New password", [`create Ann ${PASSWORD}`, "password", PASSWORD], "Command"],
  ["Choose a password", ["create Ann"], "Name:"],
])("a restart at %s does not show what is still being typed", async (prompt, lines, afterwards) => {
  const folders = { world: worldFolder(), data: tempFolder() };
  const first = await spawnServer(folders);
  const network = await flakyNetwork(first.httpPort);
  const tab = await visit(network.port);
  const state = () => eventually(() => tab.page.locator("#link-state").textContent());
  await tab.paste(`${lines.join("\n")}\n`);
  await asked(tab).toContain(prompt);
  await tab.page.keyboard.type("hun");
  await first.kill("SIGTERM");
  await state().toBe("Reconnecting…");
  network.mend((await spawnServer(folders)).httpPort);
  await state().toBe("");
  await tab.page.keyboard.type("terhunter\nhunterhunter\n");
  await asked(tab).toContain("cut off");
  await tab.page.keyboard.press("Enter");
  await asked(tab).toBe(afterwards);
  await expectNowhere(tab, "hunter");
});

test("after the login's time-out, typing connects again and loses nothing", async () => {
  const deadlines: (() => void)[] = [];
  const clock: Clock = {
    now: () => systemClock.now(),
    after(ms, action) {
      if (ms === 777_000) deadlines.push(action);
      return systemClock.after(ms, action);
    },
  };
  const tab = await visit((await serveWorld({}, { login_seconds: 777 }, "", { clock })).httpPort);
  const timeOut = async () => {
    deadlines.at(-1)?.();
    await tab.button("Connect again").waitFor();
  };
  await timeOut();
  await tab.page.keyboard.type("Ann\n");
  await asked(tab).toContain("Nobody is called Ann");

  await tab.button("No").click();
  await tab.button("New character").click();
  await fillIn(tab, { username: "Ann", "new-password": PASSWORD });
  await timeOut();
  await tab.button("Create").click();
  await asked(tab).toBe("Command");
});

test("the sign-up form takes an invitation, and a wizard's blurted password is hidden", async () => {
  const server = await serveWorld({}, {}, 'sign_ups = "closed"');
  await server.engine.world.accounts.create("Bob", PASSWORD, "player");
  const tab = await visit(server.httpPort);
  await tab.button("New character").click();
  await fillIn(tab, { username: "Ann", "new-password": PASSWORD });
  await tab.page.getByLabel("Invitation code").fill(` ${server.claimCode} `);
  await tab.button("Create").click();
  await asked(tab).toBe("Command");
  await tab.type(`claim ${server.claimCode}`);
  await tab.sees("now an admin");
  await tab.page.keyboard.type("account passwd bob hunter11\nhunter22\nhunter22\n");
  await tab.sees("Changed the password of Bob.");
  await asked(tab).toBe("Command");
  await expectNowhere(tab, "hunter");
  await tab.type("quit");
  await tab.button("Connect again").click();
  await tab.sees("Sign-ups are closed.");
  expect(await tab.page.locator("#to-sign-up").isHidden()).toBe(true);
});
