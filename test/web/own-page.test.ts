import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Message, parse, serialize, TextElement } from "@fluent/syntax";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { packageCatalogue } from "../../src/scripts/catalogue-files.ts";
import { PASSWORD } from "../support/client.ts";
import { type Scripts, serveFolder, worldFolder } from "../support/stage.ts";
import { DESKTOP, eventually, flakyNetwork, useChromium } from "./browser.ts";
import { reverseProxy } from "./proxy.ts";

const visit = useChromium();

/** The world's own names are in Cyrillic, so that any Latin letter on the page is the page's. */
const WORLD = {
  "/start": `set_short("Двор") set_long("Пусто.") add_exit("north", "/track") add_exit("east", "/track")
    add_action("order", nil, function(ob) dialog(ob).askNumber("Сколько?", 2, 1, 400) end)`,
  "/track": 'set_short("Тропа") add_exit("south", "/start")',
};

function write(folder: string, files: Record<string, string | Buffer>) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

async function serve(files: Record<string, string | Buffer>, toml = "", scripts: Scripts = WORLD) {
  const folder = worldFolder(scripts, `name = "Мир"\n${toml}`);
  write(folder, files);
  const server = await serveFolder(folder);
  return { ...server, folder, get: (path = "") => fetch(`http://127.0.0.1:${server.httpPort}/${path}`) };
}

function markedCatalogue(): string {
  const resource = parse(packageCatalogue("en")?.text ?? "", {});
  for (const entry of resource.body) {
    if (!(entry instanceof Message) || entry.id.name.startsWith("words-")) continue;
    entry.value?.elements.unshift(new TextElement("⟦"));
    entry.value?.elements.push(new TextElement("⟧"));
  }
  return serialize(resource, {});
}

/** Hidden parts count too. The editor is for staff, and the rest that is left out is the server's text or the player's. */
function unmarked(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const others = "#editor, #editor-toggle, #log > :not(.note), #vitals, #menu button, .panel li, kbd, #choices *";
    const texts = [...document.querySelectorAll("title, body *")]
      .filter((one) => !one.closest(others))
      .flatMap((one) => [
        ...[...one.childNodes].filter((node) => node instanceof Text).map((node) => node.data),
        ...["aria-label", "title", "placeholder", "alt", "data-new"].map((name) => one.getAttribute(name) ?? ""),
        one instanceof HTMLInputElement && one.validity.customError ? one.validationMessage : "",
      ]);
    const outside = (text: string): string => (/⟦[^⟦⟧]*⟧/.test(text) ? outside(text.replace(/⟦[^⟦⟧]*⟧/g, "")) : text);
    return texts.filter((text) => /[a-z]/i.test(outside(text).replace(/Ann|Bob/g, "")));
  });
}

test("under a catalogue whose entries are all marked, the page has no unmarked words of its own", async () => {
  const server = await serve({ "text/en.ftl": markedCatalogue() });
  const network = await flakyNetwork(server.httpPort);
  const [ann, bob] = [await visit(network.port), await visit(server.httpPort)];
  const { page } = ann;
  const check = async (selector: string, text: string) => {
    await eventually(() => page.locator(selector).allTextContents().then(String)).toContain(text);
    expect(await unmarked(page), text).toEqual([]);
  };
  await check("#log-in", "⟦Log in⟧");
  await ann.button("⟦New character⟧").click();
  await page.locator("#sign-up [name=new]").fill(PASSWORD);
  await check("#sign-up", "⟦Create⟧");
  await ann.type(`create Ann ${PASSWORD}`);
  await bob.type(`create Bob ${PASSWORD}`);
  await check("#things", "Bob");
  await check("#exits", "⟦north⟧");
  expect(await page.locator("#map").getAttribute("aria-label")).toContain("⟦⟦north⟧: unexplored⟧");

  await bob.type("tell Ann Привет");
  await bob.type("party invite Ann");
  await ann.button("⟦⟦Chat⟧, 1 unread⟧").click();
  await check(".panel", "⟦Reply to Bob…⟧");
  await ann.button("⟦⟦Party⟧, 1 invited⟧").click();
  await check(".panel", "⟦You are on your own.");
  await ann.button("⟦Join Bob⟧").click();
  await check(".panel", "⟦leads⟧");
  await ann.button("⟦This room⟧").click();
  await check("#menu h2", "⟦This room⟧");
  await ann.type("order");
  await ann.button("⟦OK⟧").waitFor();
  await check("#prompt", "1 to 400");
  await ann.button("⟦OK⟧").click();
  await ann.button("⟦north⟧").click();
  await check("#place", "Тропа");

  network.cut();
  await check("#link-state", "⟦Reconnecting…⟧");
  await ann.type("look");
  await check("#hint", "⟦Not sent. ⟦There is no connection");
});

test("in Spanish, buttons go on working, rooms have headings, and typed passwords are masked", async () => {
  const tab = await visit((await serve({}, 'language = "es"')).httpPort, DESKTOP, "/", "nombre");
  const { page } = tab;
  expect(await page.locator("html").getAttribute("lang")).toBe("es");
  await tab.button("Nuevo personaje").click();
  await page.keyboard.type("José");
  for (const box of await page.locator("#sign-up [type=password]").all()) await box.fill("hunter22");
  await tab.button("Crear").click();
  await tab.button("norte").click();
  await eventually(() => tab.log.getByRole("heading").allTextContents()).toEqual(["Двор", "Тропа"]);
  expect(await tab.log.locator(".typed").last().textContent()).toBe("norte");
  expect(await tab.log.locator(".lists").first().textContent()).toMatch(/^Salidas: /);
  for (const command of ["contraseña", "CONTRASENA"]) {
    await tab.type(`${command} hunter22 hunter33`);
    await tab.sees(`${command} ••••••`);
    await tab.button("Cancelar").click();
    await tab.page.locator("#change-password").waitFor({ state: "hidden" });
  }
  await tab.type("contr hunter22 hunter33");
  await tab.sees("contr ••••••");
  await tab.sees("«contr»");
  await tab.type("conectar jose hunter22");
  await tab.sees("conectar jose ••••••");
  await page.evaluate("dispatchEvent(new Event('pagehide'))");
  expect(await page.evaluate("document.body.textContent + JSON.stringify(sessionStorage)")).not.toContain("hunter");
});

test("the page gets only the entries that it needs, as text, and a broken one falls back", async () => {
  const server = await serve({
    "text/en.ftl": `
-ship = Heron
riddle = swordfish
page-torn = swordfish
direction-swordfish = swordfish
# swordfish
page-log-in = Board the { -ship }
page-send = "><img src=x> {"{{nonce}}"}
page-exit-closed = { $way } is shut
page-pack = <i>{ -ship }</i>
page-map-around = Near { $place }
`,
  });
  expect(await (await server.get()).text()).not.toContain("swordfish");
  expect(server.logged.join()).toContain("page-exit-closed");
  const tab = await visit(server.httpPort);
  await tab.button("Board the Heron").waitFor();
  expect(await tab.page.locator("#send").textContent()).toBe('"><img src=x> {{nonce}}');
  await tab.enter("create", "Ann");
  await tab.button("<i>Heron</i>").waitFor();
  expect(await tab.page.locator("#map").getAttribute("aria-label")).toContain("Map around Двор");
});

test("a world's style sheet and icon show behind a proxy's path, and change at a refresh", async () => {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"><script>window.ran = true</script></svg>`;
  const server = await serve({ "web/style.css": ":root { --page: rgb(1, 2, 3) }", "web/icon.svg": svg });
  const { page } = await visit(await reverseProxy({ mud: server.httpPort }), DESKTOP, "/mud/");
  const look = () =>
    page.evaluate(() => [
      getComputedStyle(document.body).backgroundColor,
      ...[...document.images].map((one) => one.naturalWidth),
    ]);
  expect(await look()).toEqual(["rgb(1, 2, 3)", 7, 7]);
  expect(await page.locator("[rel=icon]").getAttribute("href")).toBe("assets/web/icon.svg");

  write(server.folder, {
    "web/style.css": ":root { --page: rgb(4, 5, 6) }",
    "web/icon.svg": svg.replaceAll('"7"', '"9"'),
  });
  await page.reload();
  expect(await look()).toEqual(["rgb(4, 5, 6)", 9, 9]);

  // A page of its own, since the refusal to run the script is logged as a breach of policy.
  const alone = await page.context().newPage();
  await alone.goto(new URL("assets/web/icon.svg", page.url()).href);
  expect(await alone.evaluate("[document.documentElement.tagName, window.ran]")).toEqual(["svg", undefined]);
});

test("a PNG is listed with its size, a file that is too large is left out, and no other file is served", async () => {
  const server = await serve({
    "web/icon.png": readFileSync("src/web/icon-192.png"),
    "web/style.css": " ".repeat(512 * 1024 + 1),
    "web/notes.css": "secret",
  });
  const { icons } = await (await server.get("assets/manifest.json")).json();
  expect(icons).toEqual([{ src: "web/icon.png", sizes: "192x192", type: "image/png" }]);
  expect((await server.get("assets/web/icon.png")).headers.get("content-type")).toBe("image/png");
  expect(await (await server.get()).text()).toContain('<img src="assets/web/icon.png"');
  for (let visits = 0; visits < 2; visits++) expect(await (await server.get("assets/web/style.css")).text()).toBe("");
  expect(server.logged.filter((line) => line.includes("larger than 512 KB"))).toHaveLength(1);
  for (const name of ["notes.css", "icon.svg"]) expect((await server.get(`assets/web/${name}`)).status).toBe(404);
});

test("the prompt in the input box follows a field that changes while nothing is said", async () => {
  const server = await serve({
    "std/lib/player.lua": `set_fields{air = 9} function render_prompt() return "air " .. this():get("air") .. "> " end
      function leak() this():set("air", 8) end function on_moved() after(0.5, "leak") end`,
  });
  const tab = await visit(server.httpPort);
  await tab.type(`create Ann ${PASSWORD}`);
  await eventually(() => tab.page.locator("#prompt").textContent()).toContain("air 8");
});
