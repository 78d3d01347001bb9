// Plays the transcripts under a catalogue whose text is all marked. Whatever reaches a player unmarked must be the
// world's own: a whole string of one of its scripts outside /std, a name, or something that was typed.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { play } from "../../src/cli/play/play.ts";
import { Stage } from "../../src/cli/play/stage.ts";
import { meaningOf } from "../../src/commands/verbs.ts";
import { fileOf, homeOwnerOf, playerId } from "../../src/protocol/ids.ts";
import { packageCatalogue } from "../../src/scripts/catalogue-files.ts";
import { PACKAGE_FOLDER, STARTER_WORLD } from "../../src/scripts/package-files.ts";
import { Sessions } from "../../src/session/sessions.ts";
import { Catalogue } from "../../src/text/catalogue.ts";
import { outlineOf } from "../../src/text/entries.ts";
import { everyNth } from "../support/full-run.ts";
import { settingsFor, worldFolder } from "../support/stage.ts";
import { markedParts, OwnText, withMarks, withoutMarks } from "./marking.ts";

vi.mock("../../src/scripts/catalogue-files.ts", async (original) => {
  const files = await original<typeof import("../../src/scripts/catalogue-files.ts")>();
  const { withMarks } = await import("./marking.ts");
  const text = withMarks(files.packageCatalogue("en").text);
  const catalogueFiles = (...given: Parameters<typeof files.catalogueFiles>) =>
    files.catalogueFiles(...given).map((file, at) => (at === 0 ? { ...file, text } : file));
  return { ...files, catalogueFiles };
});

afterEach(() => vi.restoreAllMocks());

const { accept } = Sessions.prototype;

const WORD_LISTS = outlineOf(packageCatalogue("en").text)
  .entries.map(({ key }) => key)
  .filter((key) => key.startsWith("words-"));

/** An error or a printed line, on its way to the script's owner. */
const REPORT = /^#[rd]\[(error|\/\S*|@\S*|player:\S+)\]#k /;

/** What the debugger tells its user, who may have typed a player's command to reach the breakpoint. */
const DEBUGGER = /^(#eStopped at|A task went past) \//;

/** The room in which wizards read players' reports. */
const OFFICE = "/std/reports";

function isPackages(path: string, text: string) {
  const file = join(STARTER_WORLD, fileOf(path));
  return path.startsWith("/std/") && existsSync(file) && readFileSync(file, "utf8") === text;
}

/** Gives what players were shown, with its marks, and what of it the world could have written. */
async function watch(name: string, transcript: string, world: string) {
  const own = new OwnText();
  const shown: string[] = [];
  let stage: Stage;
  const learn = (paths: Iterable<string>) => {
    for (const path of paths) {
      const text = stage.world.library.source(path)?.text ?? "";
      if (isPackages(path, text)) continue;
      own.add(homeOwnerOf(path));
      // A thing with no name of its own goes by its file's.
      own.add(path.replace(/.*\//, ""));
      if (path.endsWith(".ftl")) for (const piece of text.split(/\{.*?\}|[=\n]/)) own.add(piece);
      else own.addScript(text);
    }
  };
  vi.spyOn(Sessions.prototype, "accept").mockImplementation(function (this: Sessions, connection, account) {
    const { library, accounts, places } = stage.world;
    library.onChange(learn);
    let loggedInAs: string | undefined;
    const roleNow = () =>
      account ? accounts.find(account.name)?.role : (accounts.find(loggedInAs ?? "")?.role ?? "player");
    const isStaff = () => roleNow() !== "player";
    // Staff count as players from when they type a player's command until anything else happens.
    let mode = "command";
    let isPlaying = false;
    // The answer to a staff command's question is part of that command.
    let [isStaffCommand, isAsked] = [false, false];
    const write = (output) => {
      const { messages, prompt } = output;
      const texts = [...messages, prompt?.text ?? "", ...(prompt?.choices ?? []).map(({ label }) => label)];
      mode = prompt?.mode ?? mode;
      if (!isStaff()) shown.push(...texts);
      else if (isPlaying && mode !== "editor" && places.roomOf(playerId(account.name)) !== OFFICE)
        shown.push(...texts.filter((text) => !REPORT.test(text) && !DEBUGGER.test(text)));
      if (prompt) [isPlaying, isAsked] = [false, prompt.mode === "secret" || prompt.choices !== undefined];
      const bare = prompt && { ...prompt, text: withoutMarks(prompt.text) };
      connection.write({ ...output, messages: messages.map(withoutMarks), prompt: bare });
    };
    const input = accept.call(this, { ...connection, write }, account);
    const line = (typed: string) => {
      const verb = /[^\s/]+/.exec(typed)?.[0].toLowerCase() ?? "";
      const command = meaningOf(stage.world, verb, "admin").exact;
      isStaffCommand = command?.role !== undefined || (isStaffCommand && isAsked);
      loggedInAs ??= /^create (\S+)/.exec(typed)?.[1];
      // Their help has the staff's pages in it.
      isPlaying = mode !== "editor" && !isStaffCommand && command?.name !== "help";
      own.addTyped(typed);
      if (command?.role) own.addScript(typed);
      input.line(typed);
    };
    return Object.assign(Object.create(input), { line });
  });
  const { failure } = await play(name, transcript, { settings: settingsFor(world) }, async (options) => {
    stage = await Stage.open(options);
    const { library, text } = stage.world;
    for (const title of ["Mummer", options.settings.name]) own.add(title);
    learn(library.paths());
    library.onChange(learn);
    for (const key of WORD_LISTS) for (const word of text.words(key)) own.commandWords.add(word);
    return stage;
  });
  for (const [, player, fields] of transcript.matchAll(/^\s*@(?:player|connect) (\S+)(?:.* with (.*))?/gm)) {
    own.add(player);
    own.addTyped(fields ?? "");
  }
  return { failure, own, shown: [...new Set(shown)] };
}

function transcriptsIn(folder: string, world?: string) {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".play"));
  return names.sort().map((name) => [name, readFileSync(join(folder, name), "utf8"), world]);
}

const TRANSCRIPTS = [
  ...transcriptsIn(join(PACKAGE_FOLDER, "test", "gameplay")),
  ...transcriptsIn(join(STARTER_WORLD, "tests"), STARTER_WORLD),
];

test.each(everyNth(8, TRANSCRIPTS))("%s", async (name, transcript, world) => {
  const { failure, own, shown } = await watch(name, transcript, world ?? worldFolder());
  expect.soft(failure).toBeUndefined();
  const unmarked = shown.flatMap((text) => own.strangersIn(text).map((words) => `${words} <= ${text}`));
  expect(unmarked).toEqual([]);
});

test("it finds a message that is not marked, also one inside another", async () => {
  const { phrase } = Catalogue.prototype;
  vi.spyOn(Catalogue.prototype, "phrase").mockImplementation(function (this: Catalogue, key, variables) {
    const text = phrase.call(this, key, variables);
    return ["move-no-exit", "question-range-min", "question-button-leave"].includes(key) ? withoutMarks(text) : text;
  });
  const world = worldFolder({ "/start": 'add_action("ask", "me", function() self.askNumber("You?", nil, 1) end)' });
  const { own, shown } = await watch("unmarked", "@player Ann\nAnn> go up\nAnn> ask me", world);
  expect(shown.flatMap((text) => own.strangersIn(text))).toEqual(["cannot go that way", "at least", "leave"]);
});

test("the starter world's many strings could stand for few of the catalogue's", async () => {
  const { own } = await watch("starter", "@player Ann", STARTER_WORLD);
  const parts = markedParts(withMarks(packageCatalogue("en").text)).filter((part) => /^[^{]* /.test(part));
  const missed = parts.filter((part) => own.strangerIn(part) === undefined);
  expect(missed.length / parts.length).toBeLessThan(0.1);
});
