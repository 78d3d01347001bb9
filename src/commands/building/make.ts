// `make`: writes the script of a new NPC or item, and has this room keep one.

import { Refusal } from "../../protocol/errors.ts";
import { type ActorId, areaOf, pathOf } from "../../protocol/ids.ts";
import type { Steps } from "../../runtime/steps.ts";
import { textOf } from "../../scripts/lines.ts";
import { luaString } from "../../text/lua-string.ts";
import { plain } from "../../text/markup.ts";
import { grammarOf } from "../../world/grammar.ts";
import { awaken } from "../../world/hooks.ts";
import { withoutArticle } from "../../world/matching.ts";
import { defineWorkflow, runWorkflow } from "../../world/workflows.ts";
import type { Command } from "../command.ts";
import type { CommandContext } from "../context.ts";
import { declaring, freePath, gameText, liveDraft, roomToChange, UNDESCRIBED } from "./digging.ts";
import { saveOrRefuse } from "./saving.ts";

const LONGEST_NAME = 80;
const RESPAWN_SECONDS = 300;

/** `old guard` is listed as `an old guard`. `Bob`, and a name that has its article, are listed as they are. */
function namesFor({ world }: CommandContext, typed: string): { name: string; short: string } {
  const words = typed.split(/\s+/);
  const name = withoutArticle(words, grammarOf(world.text)).join(" ");
  const needsArticle = name === words.join(" ") && /^[a-z]/.test(name) && /^en\b/.test(world.settings.language);
  return { name, short: needsArticle ? `${/^[aeiou]/.test(name) ? "an" : "a"} ${name}` : words.join(" ") };
}

const stocking = defineWorkflow(
  "stock a room",
  async (context: CommandContext, steps: Steps, room: ActorId, keeping: string, done: string) => {
    await steps.part("save", async (inner) => {
      const draft = liveDraft(context, room);
      // The save may have been committed just before a crash.
      if (inner.once("version", () => draft.basedOn) === draft.basedOn)
        await saveOrRefuse(context, declaring(draft, keeping));
    });
    await awaken(context, context.room);
    context.tell(done);
  },
);

export const make: Command = {
  name: "make",
  usage: "make npc NAME | make item NAME",
  help: "Writes the script of a new NPC or item, and adds a line to this room's script that keeps one here. Change it with set or edit.",
  group: "Building",
  role: "builder",
  yields: true,
  async run(context, rest): Promise<void> {
    const [, word = "", typed = ""] = /^(?:an?\s+)?(npc|item)\s+["“]?(.+?)["”]?$/is.exec(rest) ?? [];
    if (!/[\p{L}\p{N}]/u.test(typed)) throw new Refusal("Make what? Try: make npc old guard, or: make item brass lamp");
    if (typed.length > LONGEST_NAME) throw new Refusal(`A name may have at most ${LONGEST_NAME} characters.`);
    const isNpc = word.toLowerCase() === "npc";
    const room = roomToChange(context);
    const area = areaOf(pathOf(room));
    const { name, short } = namesFor(context, typed.trim());
    const path = freePath(context, `${area}/${isNpc ? "npcs" : "items"}`, name);
    const text = textOf([
      ...(isNpc ? ['inherit("/std/lib/creature")'] : []),
      `set_name(${gameText(name)})`,
      `set_short(${gameText(short)})`,
      `set_long("${UNDESCRIBED}")`,
    ]);
    const keeping = `add_object(${luaString(`~${path.slice(area.length)}`)}${isNpc ? `, {respawn = ${RESPAWN_SECONDS}}` : ""})`;
    const done = plain(`You make ${short}, from ${path}. To describe it, type: set ${name} long = TEXT`);
    await saveOrRefuse(context, { path, text, basedOn: 0 });
    await runWorkflow(context, stocking(room, keeping, done));
  },
};
