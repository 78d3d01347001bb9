// Two people, or two tabs, at one script.

import { expect, test } from "vitest";
import { Client } from "../support/client.ts";
import { eventually, flakyNetwork, useChromium } from "./browser.ts";
import { openEditor, room, serveYard } from "./editing.ts";

const visit = useChromium();
const edit = async (port: number, name: string) => openEditor(await visit(port), name);

const YARD = room("Mud.");

test("lines that two builders add in different places merge by themselves", async () => {
  const { httpPort, live } = await serveYard();
  const [ann, wiz] = [await edit(httpPort, "Ann"), await edit(httpPort, "Wiz")];
  await ann.typeAt("End", "-- Ann was");
  await wiz.typeAt("Home", "-- Wiz was here\n");
  await wiz.save("Saved as version 2");
  await ann.reports("Wiz saved version 2, which is merged with your unsaved changes.");
  await ann.page.keyboard.type(" here");
  await ann.save("Saved as version 3");
  expect(live()).toBe(`-- Wiz was here\n${YARD}-- Ann was here\n`);
  await wiz.shows("-- Ann was here");
  await wiz.stands("version 3");
});

test("undoing a merge does not undo the other's work", async () => {
  const { httpPort, live, saveAsWiz } = await serveYard();
  const ann = await edit(httpPort, "Ann");
  await ann.typeAt("End", "-- Ann");
  await saveAsWiz(`-- Wiz\n${YARD}`);
  await ann.shows("-- Wiz");
  await ann.page.keyboard.press("Control+z");
  await ann.stands("version 1 · unsaved · version 2 is live");
  await ann.save("Wiz saved version 2 meanwhile, and that is merged in.");
  expect(live()).toBe(`-- Wiz\n${YARD}-- Ann\n`);
});

test("lines added in the same place are clashes, which are counted, jumped to and settled", async () => {
  const { httpPort, live, saveAsWiz } = await serveYard();
  const { tab, page, pane, typeAt, save, reports, shows } = await edit(httpPort, "Ann");
  const cursorLine = () => pane.locator(".cm-lineNumbers .cm-activeLineGutter").textContent();
  await typeAt("Home", "-- Ann's top\n");
  await typeAt("End", "-- Ann's foot");
  await saveAsWiz(`-- Wiz's top\n${YARD}-- Wiz's foot\n`);
  await reports("clashes with your unsaved changes");
  await save("Not saved: Wiz saved version 2 first.");
  expect(await pane.locator(".clashes").innerText()).toContain("2 clashes");
  for (const [way, line] of [
    ["Next", "8"],
    ["Next", "1"],
    ["Previous", "8"],
  ]) {
    await tab.button(`${way} clash`).click();
    await eventually(cursorLine).toBe(line);
  }
  await save("2 clashes to settle first");

  await page.reload();
  await shows("Wiz's foot");
  await page.getByRole("group", { name: "Clash 2 of 2" }).getByRole("button", { name: "Keep both" }).click();
  expect(await pane.locator(".clashes").innerText()).toContain("1 clash");
  await tab.button("Use theirs").click();
  await save("Saved as version 3");
  expect(live()).toBe(`-- Wiz's top\n${YARD}-- Ann's foot\n-- Wiz's foot\n`);
  expect(await pane.locator(".report").innerText()).not.toContain("drops");
});

test("a save that leaves out another's line says which", async () => {
  const { httpPort, saveAsWiz } = await serveYard();
  const { write, save, reports, shows } = await edit(httpPort, "Ann");
  await saveAsWiz(`${YARD}-- <b>Wiz's</b>\n`);
  await shows("Wiz's");
  await write(room("Pasted from elsewhere."));
  await save("This drops or changes 1 line");
  await reports("-- <b>Wiz's</b>");
});

test("a double click on Merge now only merges, and a line dropped after a reload is still named", async () => {
  const { httpPort, live, saveAsWiz, engine } = await serveYard();
  const { tab, page, typeAt, save, reports } = await edit(httpPort, "Ann");
  const theirs = `${YARD}-- Wiz's\n`;
  await typeAt("End", "-- Ann's");
  await eventually(() => engine.world.journal.scan("drafts")).toHaveLength(1);
  await saveAsWiz(theirs);
  await tab.doubleClick(tab.button("Merge now"));
  await tab.button("Keep mine").waitFor();
  await save("1 clash to settle first");
  expect(live()).toBe(theirs);
  await page.reload();
  await tab.button("Keep mine").click();
  await save("This drops or changes 1 line");
  await reports("-- Wiz's");
});

test("Discard, Ctrl-Z and a save meet the conflict again", async () => {
  const { httpPort, live, saveAsWiz } = await serveYard();
  const { tab, page, write, save, reports, stands } = await edit(httpPort, "Ann");
  const discardAndUndo = async () => {
    await tab.button("Discard").click();
    await stands("version 2");
    await page.keyboard.press("Control+z");
  };
  await write(room("Straw."));
  await saveAsWiz(room("Gravel."));
  await reports("clashes with");
  await discardAndUndo();
  await save("Not saved: Wiz saved version 2 first.");
  await discardAndUndo();
  await save("Not saved: 1 clash to settle first.");
  await page.keyboard.press("Control+z");
  await save("Not saved: Wiz saved version 2 first.");
  expect(live()).toBe(room("Gravel."));
});

test("the editor and the tree follow dig, describe, home, rm and rollback", async () => {
  const { httpPort, live } = await serveYard();
  const { tab, pane, typeAt, save, reports, shows, stands } = await edit(httpPort, "Ann");
  const tree = pane.getByRole("navigation");
  await tab.type("dig north Well");
  await shows('add_exit("north", "well")');
  await stands("version 2");
  await tab.button("well").waitFor();

  await typeAt("Home", "-- mine\n");
  await tab.type("describe Cobbles.");
  await shows("Cobbles.");
  await save("Saved as version 4");
  expect(live()).toBe(`-- mine\n${room("Cobbles.")}add_exit("north", "well")\n`);

  await tab.type("home");
  await tree.getByText("home", { exact: true }).waitFor();

  await tab.button("well").click();
  await shows("Well");
  await tab.type("rm /well");
  await stands("removed");
  await tab.button("well").waitFor({ state: "detached" });
  await typeAt("Home", "-- deep\n");
  await save("This script has been removed.");
  expect(live("/well")).toBeUndefined();
  await tab.type("rollback /well");
  await stands("version 2 · unsaved");
  await tab.type("rm /well");
  await tab.button("Bring it back").click();
  await reports("Saved as version 3");
  expect(live("/well")).toContain("-- deep");
});

test("an editor catches up with what was saved while its link was down, and goes on following", async () => {
  const { httpPort, saveAsWiz } = await serveYard();
  const network = await flakyNetwork(httpPort);
  const { tab, shows } = await edit(network.port, "Ann");
  network.cut();
  await tab.sees("The connection was lost.");
  await saveAsWiz(room("Gravel."));
  await saveAsWiz("", "/shed");
  network.mend();
  await shows("Gravel.");
  await tab.button("shed").waitFor();
  await saveAsWiz(room("Sand."));
  await shows("Sand.");
});

test("one account's two tabs each keep their draft", async () => {
  const server = await serveYard();
  const onServer = async () => JSON.stringify(await server.engine.world.journal.scan("drafts"));
  const one = await edit(server.httpPort, "Ann");
  await one.typeAt("Home", "-- first tab\n");
  await eventually(onServer).toContain("first tab");

  // The second login ends the first tab's, whose editor can still be typed in.
  const two = await edit(server.httpPort, "Ann");
  await two.shows("first tab");
  await two.write(`${YARD}-- second tab\n`);
  await one.typeAt("Home", "-- and more\n");
  await two.save("Saved as version 2");

  one.page.on("dialog", (dialog) => dialog.accept());
  await one.page.reload();
  await one.tab.enter("connect", "Ann");
  await one.shows(`-- and more\n-- first tab\n${YARD}-- second tab`);
  await eventually(onServer).toContain("and more");

  // The first tab's draft outlasts the tab, and a draft and a save in the second.
  await one.page.close();
  await two.typeAt("End", "-- last");
  await two.tab.button("Connect again").click();
  await two.tab.enter("connect", "Ann");
  await eventually(onServer).toContain("-- last");
  await two.save("Saved as version 3");
  await two.tab.type("edit here");
  await two.shows("-- and more");
  const telnet = await Client.telnet(server.telnetPort);
  await telnet.logIn("Ann");
  await telnet.ask("edit here", "-- and more");
});
