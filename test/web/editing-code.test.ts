// Typing, pasting, making scripts, and reading their history and log.

import { expect, test } from "vitest";
import { callAt, ownNames } from "../../src/web/editor/lua-text.ts";
import { eventually, useChromium } from "./browser.ts";
import { editorIn, openEditor, room, serveYard } from "./editing.ts";

/** A list that is out of date still shows, but takes no keys. */
const OPTIONS = ".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled) li";

const visit = useChromium();
const edit = async (port: number, name: string) => openEditor(await visit(port), name);

test("Enter is a new line, unless an arrow key has chosen a completion", async () => {
  const { page, write, text } = await edit((await serveYard()).httpPort, "Ann");
  const { keyboard } = page;
  const offers = (name: RegExp) => page.locator(OPTIONS, { hasText: name }).waitFor();
  await write("");
  await keyboard.type("for i = 1, 3 do");
  await keyboard.press("Control+Space");
  await offers(/^door/);
  await keyboard.press("Enter");
  await keyboard.type("return p");
  await offers(/^players/);
  await keyboard.press("Enter");
  await keyboard.type("end\n");
  expect(await text()).toBe("for i = 1, 3 do\n  return p\nend\n");

  await write("x = ");
  await keyboard.type("play");
  await offers(/^players/);
  await keyboard.press("ArrowDown");
  await keyboard.press("Enter");
  expect(await text()).toBe("x = players");
});

test("hooks, paths and the script's own names are offered, and Tab takes the first", async () => {
  const { httpPort } = await serveYard({ "/lane": "", "/npcs/lamplighter": "" });
  const { page, write, text } = await edit(httpPort, "Ann");
  const own = "local rope_length = state.rung -- rope_ladder\nfunction ring_bell(ob, times) end\n";
  for (const [typed, offered, completed] of [
    ["function on_ta", ["on_talk(player)"], "function on_talk(player)"],
    ["can_en", ["can_enter(ob)"], "function can_enter(ob)"],
    ["x = 'a' .. rop", ["rope_length"], "x = 'a' .. rope_length"],
    ["x = state.r", ["rung"], "x = state.rung"],
    ["ring", ["ring_bell(ob, times)"], "ring_bell"],
    ["self.askY", ["askYesNo(text)"], "self.askYesNo"],
    ['every(5, "ri', ["ring_bell(ob, times)"], 'every(5, "ring_bell")'],
    ['add_exit("north", "la', ["lane"], 'add_exit("north", "lane")'],
    ['add_object("~/n', ["~/npcs/lamplighter"], 'add_object("~/npcs/lamplighter")'],
    ['inherit("/std/lib/playe', ["/std/lib/player"], 'inherit("/std/lib/player")'],
  ] as const) {
    await write(own);
    await page.keyboard.type(typed);
    const options = page.locator(OPTIONS);
    await eventually(async () => (await options.allTextContents()).slice(0, 1)).toEqual(offered);
    await page.keyboard.press("Tab");
    expect(await text()).toBe(own + completed);
  }
});

test("a call's signature shows which argument is being typed", async () => {
  const { page, typeAt } = await edit((await serveYard()).httpPort, "Ann");
  const signature = page.locator(".signature");
  await typeAt("End", 'add_exit("a, b", ');
  await eventually(() => signature.innerText()).toBe("add_exit(direction, path, options?)");
  expect(await signature.locator("b").innerText()).toBe("path");
  await typeAt("End", "\nlocal function ring(ob, times) end ring(1, ");
  await eventually(() => signature.innerText()).toBe("ring(ob, times)");
  await page.keyboard.press("Home");
  await signature.waitFor({ state: "detached" });
});

test.each([
  ['tell(ob, "a (b, c', { callee: "tell", argument: 1 }],
  ["f(g(1, 2), {3, 4", { callee: "f", argument: 1 }],
  ['x = "a"..ob:get(', { callee: "ob:get", argument: 0 }],
  ["f([[ ) ]], -- )\n function() if a then b() end end, ", { callee: "f", argument: 2 }],
  ["f(1, function() local a, ", undefined],
  ["function f(a, ", undefined],
  ["f(1) ", undefined],
])("the call at the end of %j", (text, call) => expect(callAt(text)).toEqual(call));

test("a script's own names leave out comments, strings and fields", () => {
  const text = 'local a = b.c --[[ d ]] .. "e" .. f\nlocal g = function(h) end';
  expect(ownNames(text).map(({ name, params = "" }) => name + params)).toEqual(["a", "b", "f", "g(h)", "h"]);
});

test("600 KB pasted is too long to send, and stays in the tab with the link up", async () => {
  const { httpPort, live } = await serveYard();
  const { tab, page, code, write, save, reports, shows } = await edit(httpPort, "Ann");
  let links = 0;
  page.on("websocket", () => links++);
  page.on("dialog", (dialog) => dialog.accept());
  await code.evaluate((target) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", `${`-- ${"é".repeat(48)}\n`.repeat(6144)}-- the last pasted line\n`);
    target.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  });
  await reports("only in this tab so far. The script is too long");
  await page.keyboard.press("Control+s");
  await reports("Not saved.");
  await reports("too long");
  await tab.type("say still here");
  await tab.sees('You say, "still here');
  expect(links).toBe(0);

  await page.reload();
  await reports("too long");
  await code.press("Control+End");
  await shows(`-- the last pasted line\n${room("Mud.")}`);
  await write(room("Short."));
  await save("Saved as version 2");
  expect([live(), links]).toEqual([room("Short."), 1]);
});

test("a builder is offered new scripts in their own area, however it is written, and no others", async () => {
  const { httpPort, live } = await serveYard();
  const tab = await visit(httpPort);
  const { page, pane, write, save, stands } = editorIn(tab);
  const search = pane.getByRole("searchbox");
  await tab.enter("connect", "Bea");
  await tab.button("Editor").click();
  for (const [typed, reason] of [
    ["/home/ann/attic", "is not yours"],
    ["/std/lib/mine", "only what is under /home/bea"],
    ["~/plugins/mine", "plugins cannot be kept"],
    ["/home/bea/no way", "is not a path"],
  ]) {
    await search.fill(typed);
    await eventually(() => pane.locator(".scripts").innerText()).toContain(reason);
    expect(await pane.locator(".scripts button").count()).toBe(0);
  }
  for (const [typed, path] of [
    ["/home/Bea/attic", "/home/bea/attic"],
    ["~/npcs/dog", "/home/bea/npcs/dog"],
  ]) {
    await search.clear();
    await search.pressSequentially(typed);
    await page.keyboard.press("Enter");
    await pane.getByRole("heading", { name: path }).waitFor();
    await stands("new");
    await write("-- made");
    await save("Saved as version 1");
    expect(live(path)).toBe("-- made");
  }
});

test("the history compares any two versions, and marks a rollback", async () => {
  const { httpPort, saveAsWiz } = await serveYard();
  for (const long of ["Sand.", "Gravel.", "Cobbles."]) await saveAsWiz(room(long));
  const { tab, page, pane, reports } = await edit(httpPort, "Ann");
  const side = (name: string) => page.getByRole("textbox", { name }).innerText();
  await tab.button("History").click();
  await pane.getByRole("combobox", { name: "Compare" }).selectOption("2");
  await pane.getByRole("combobox", { name: "with" }).selectOption("1");
  await eventually(() => side("Version 1")).toContain("Mud.");
  expect(await side("Version 2")).toContain("Sand.");
  await tab.button("Roll back to version 2").click();
  await reports("Rolled back");
  await tab.button("History").click();
  await pane.getByRole("button", { name: /^Version 5 Ann .* live rollback to version 2$/ }).waitFor();
  await saveAsWiz(room("Straw."));
  await pane.getByRole("button", { name: /^Version 6 Wiz/ }).waitFor();
});

test("the log names the version that failed, and each frame leads to where its line is now", async () => {
  const dig = 'add_action("poke", nil, function() require("lib/spade").dig() end)';
  const { httpPort, saveAsWiz } = await serveYard({
    "/start": `${room("Mud.")}${dig}\n`,
    "/lib/spade": '-- A spade.\nreturn {dig = function() error("rock") end}\n',
  });
  const { tab, pane, shows, reports } = await edit(httpPort, "Ann");
  const cursorLine = () => pane.locator(".cm-lineNumbers .cm-activeLineGutter").textContent();
  await tab.type("poke");
  await tab.sees("Something went wrong.");
  await saveAsWiz(`-- one\n-- two\n${room("Mud.")}${dig}\n`);
  await saveAsWiz("-- A spade.\nreturn {}\n", "/lib/spade");
  await shows("-- two");

  await tab.button("Log").click();
  await pane.getByText("Error in version 1").waitFor();
  await tab.button("Line 3").click();
  await eventually(cursorLine).toBe("5");
  await tab.button("Log").click();
  await tab.button("/lib/spade:2").last().click();
  await reports("Line 2 of version 1 stood here, and has changed since.");
  await shows("A spade.");
  expect(await cursorLine()).toBe("2");
});

test("a save that takes out an add_object says what becomes of the thing", async () => {
  const { httpPort } = await serveYard({ "/start": `${room("Mud.")}add_object("npcs/dog")\n`, "/npcs/dog": "" });
  const { write, save } = await edit(httpPort, "Ann");
  await write(room("Mud."));
  await save("no longer keeps /npcs/dog. The one that it made stays where it is");
});
