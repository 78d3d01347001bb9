import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder, writeFiles } from "./support/folders.ts";
import { runMummer } from "./support/process.ts";
import { expectPlay } from "./support/stage.ts";

const top = new URL("..", import.meta.url);
const pagesIn = (folder: string) =>
  readdirSync(new URL(folder, top))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `${folder}/${name}`);
const manual = pagesIn("docs");
const prose = (page: URL) => readFileSync(page, "utf8").replace(/^```.*?^```/gms, "");
const anchorOf = (heading: string) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");

test("every link in the manual leads to a file, and to a heading if it names one", () => {
  const broken = ["README.md", ...manual, ...pagesIn("docs/std")].flatMap((name) => {
    const page = new URL(name, top);
    const links = [
      ...prose(page)
        .replace(/`[^`\n]*`/g, "")
        .matchAll(/\]\((?!https?:)([^)]+)\)/g),
    ].map(([, link]) => link);
    const leadsNowhere = (link: string) => {
      const target = new URL(link, page);
      const anchors = () => [...prose(target).matchAll(/^#+ (.+)/gm)].map(([, heading]) => `#${anchorOf(heading)}`);
      return !existsSync(target) || (target.hash !== "" && !anchors().includes(target.hash));
    };
    return links.filter(leadsNowhere).map((link) => `${name}: ${link}`);
  });
  expect(broken).toEqual([]);
});

test("the README lists every page", () => {
  const readme = readFileSync(new URL("README.md", top), "utf8");
  expect(manual.filter((name) => !readme.includes(`(${name})`))).toEqual([]);
});

test("the game that the manual makes has no fault, and passes its transcript", async () => {
  const page = readFileSync(new URL("docs/your-game.md", top), "utf8");
  const files = [...page.matchAll(/^```\w*\n(?:#|--) ([\w/]+\.\w+)\n(.*?)^```/gms)].map(([, name, text]) => [
    name,
    text,
  ]);
  expect(files).toHaveLength(6);
  const cwd = tempFolder();
  await runMummer(["init", "."], { cwd });
  writeFiles(cwd, Object.fromEntries(files));
  expect(await runMummer(["check"], { cwd })).toMatchObject({ code: 0, stderr: "" });
  const played = await runMummer(["test"], { cwd });
  expect(played).toMatchObject({ code: 0, stdout: expect.stringContaining("2 passed") });
});

test("a staff's week goes as the manual says", async () => {
  const page = readFileSync(new URL("docs/staff.md", top), "utf8");
  const blocks = (language: string) =>
    [...page.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(([, text]) => text);
  const cwd = tempFolder();
  await runMummer(["init", "."], { cwd });
  writeFiles(cwd, { "mummer.toml": blocks("toml") + readFileSync(join(cwd, "mummer.toml"), "utf8") });

  const cast = ["Ada as admin", "Wim", "Bea", "Tom"].map((who) => `@player ${who}\n`);
  // The page's script is saved a day after the world began, so that a rollback has an earlier version to go to.
  const saves = blocks("lua").map((script) => `${script.replace("--", "@wait 86400\n@script")}@end\n`);
  await expectPlay("staff.md", [...saves, ...cast, ...blocks("play")].join(""), cwd);

  const commands = blocks("sh").join("").trim().split("\n");
  await runMummer(["account", "add", "Ada", "--password-stdin"], { cwd, input: "starlight7" });
  for (const command of commands)
    expect(await runMummer(command.split(" ").slice(1), { cwd })).toMatchObject({ code: 0, stderr: "" });
});
