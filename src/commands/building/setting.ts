// `set`: changes what a script declares, without any Lua.

import { Refusal } from "../../protocol/errors.ts";
import {
  type ActorId,
  blueprintIdOf,
  isPlayer,
  isRoom,
  type Path,
  pathOf,
  resolvePlace,
  scriptKind,
} from "../../protocol/ids.ts";
import { numberOf } from "../../protocol/values.ts";
import type { Steps } from "../../runtime/steps.ts";
import { fieldEntry, withArgument, withField, withoutField } from "../../scripts/declarations.ts";
import { luaString } from "../../text/lua-string.ts";
import { luaValue } from "../../text/lua-value.ts";
import { plain } from "../../text/markup.ts";
import { demand, denyEdit, isHiddenField, mayDeclareField } from "../../world/authority.ts";
import type { Declarations } from "../../world/blueprint.ts";
import { ignoreCallFailure } from "../../world/hooks.ts";
import { defineWorkflow, runWorkflow } from "../../world/workflows.ts";
import type { Command } from "../command.ts";
import type { CommandContext } from "../context.ts";
import { needs, quoted } from "../targets.ts";
import { declaring, gameText, liveDraft } from "./digging.ts";
import { liveOrRefuse } from "./history.ts";
import { authorityOf, forwardedPlace, typedObject } from "./paths.ts";
import { saveOrRefuse } from "./saving.ts";

const EXAMPLE = "Try: set guard level = 3";
const DICE = /^\d*d\d+\s*([+-]\s*\d+)?$/i;

/** What is set by a function of its own, and so is no field, by the words for it. */
const PARTS = new Map([
  ["name", "name"],
  ["alias", "aliases"],
  ["aliases", "aliases"],
  ["short", "short"],
  ["title", "short"],
  ["long", "long"],
  ["desc", "long"],
  ["description", "long"],
]);

function unquoted(typed: string): string {
  return /^(?:"(.*)"|'(.*)'|“(.*)”)$/s.exec(typed)?.slice(1).join("") ?? typed;
}

function itemsIn(typed: string): string[] {
  const items = typed.replace(/^\{(.*)\}$/s, "$1").match(/\s*("[^"]*"|[^,])+/g) ?? [];
  return items.map((item) => item.trim()).filter(Boolean);
}

/** Lua for a number, true or false, a list in braces, or else text. Nothing that is typed becomes code. */
function literalOf(typed: string): string {
  if (/^(true|false|nil)$/i.test(typed)) return typed.toLowerCase();
  // In Lua the text "no" is true.
  if (/^(yes|on|no|off)$/i.test(typed)) return String(/^(yes|on)$/i.test(typed));
  if (/^[+-]?(\d+|[1-9]\d{0,2}(,\d{3})+)(\.\d+)?$/.test(typed)) return typed.replace(/[+,]/g, "");
  if (!/^\{.*\}$/s.test(typed)) return gameText(unquoted(typed));
  if (/[={}]/.test(typed.slice(1, -1).replace(/"[^"]*"/g, "")))
    throw new Refusal("A list is written like {sword, shield}. For any other table, use edit.");
  return `{${itemsIn(typed).map(literalOf).join(", ")}}`;
}

/** An object, or a script of which nothing need have been made. */
function targetOf(context: CommandContext, typed: string): ActorId | Path {
  const isPath = typed.includes("/") && resolvePlace(typed, "/") !== undefined;
  const target = isPath ? forwardedPlace(context, typed) : typedObject(context, unquoted(typed));
  if (isPlayer(target))
    throw new Refusal("A player has no script of their own. To change a field of theirs, use eval.");
  const path = pathOf(target);
  demand(denyEdit(context.world, authorityOf(context, path), path));
  if (["data", "plugin"].includes(scriptKind(path))) throw new Refusal(`${path} has no fields.`);
  liveOrRefuse(context, path);
  return target;
}

/** The call that sets a part, up to the argument that is to change. */
function callFor(part: string, typed: string, name: string): [name: string, args: string[]] {
  if (part !== "aliases") return [`set_${part}`, [gameText(unquoted(typed))]];
  const aliases = itemsIn(typed).map((alias) => luaString(unquoted(alias)));
  return ["set_name", [luaString(name), `{${aliases.join(", ")}}`]];
}

async function setPart(context: CommandContext, script: Path | ActorId, part: string, typed: string): Promise<void> {
  const draft = liveDraft(context, script);
  const blueprint = context.world.blueprint(script);
  if (new RegExp(`^\\s*function\\s+${part}\\s*\\(`, "m").test(draft.text) && ["short", "long"].includes(part))
    throw new Refusal(`That comes from the function ${part}() in its script. To change it, type: edit ${draft.path}`);
  const [name, args] = callFor(part, typed, blueprint?.declared.name ?? blueprint?.card.keywords[0] ?? "room");
  await saveOrRefuse(
    context,
    draft.key === undefined
      ? { ...draft, text: withArgument(draft.text, name, args) }
      : declaring(draft, `${name}(${args.join(", ")})`, new RegExp(`^${name}\\(.*\\)$`)),
  );
}

async function setField(context: CommandContext, script: Path | ActorId, key: string, typed: string): Promise<void> {
  const draft = liveDraft(context, script);
  if (!mayDeclareField(context.world, script, key))
    throw new Refusal(`denied: the field ${key} is hidden on your things`);
  const value = literalOf(typed);
  const present = context.world.blueprint(script)?.declared.fields.get(key) ?? null;
  const isBareText = value.startsWith('"') && unquoted(typed) === typed;
  if (numberOf(present) !== undefined && isBareText && !DICE.test(typed))
    throw new Refusal(`The field ${key} is a number, such as ${luaValue(present)}. To make it text, put it in quotes.`);
  if (draft.key !== undefined) {
    const opening = `set_fields{${fieldEntry(key, "")}`;
    const same = new RegExp(`^${opening.replace(/[[\]{]/g, "\\$&")}`);
    return saveOrRefuse(context, declaring(draft, `${opening}${value}}`, same));
  }
  const text = value === "nil" ? withoutField(draft.text, key) : withField(draft.text, key, value);
  if (text === draft.text && value === "nil") throw new Refusal(`${draft.path} does not itself set ${key}.`);
  await saveOrRefuse(context, { ...draft, text });
}

/** A field that the script has already keeps its letter case. */
function keyIn(declared: Declarations | undefined, typed: string): string {
  const keys = [...(declared?.fields.keys() ?? [])];
  const lower = typed.toLowerCase();
  return keys.includes(typed) ? typed : (keys.find((key) => key.toLowerCase() === lower) ?? lower);
}

/** Says what the field came to, since other lines of the script, or play, may have the last word. */
const reporting = defineWorkflow(
  "report a field",
  async (context: CommandContext, _: Steps, target: ActorId | Path, key: string) => {
    const { world } = context;
    const starting = luaValue(world.blueprint(blueprintIdOf(target))?.declared.fields.get(key) ?? null);
    const lines = [`${key} now starts as ${starting}.`];
    const isObject = isRoom(target) || world.places.get(target) !== undefined;
    // A hidden field cannot be written in play, and a read of it gives only what the budget has paid for.
    const own =
      isObject && !isHiddenField(world, target, key)
        ? await context.ask(target, { type: "read", tier: "field", key }).catch(ignoreCallFailure)
        : undefined;
    if (own !== undefined && luaValue(own) !== starting)
      lines.push(`This one keeps ${luaValue(own)}, which it was given in play. To change that, use evalin.`);
    context.tell(plain(lines.join("\n")));
  },
);

export const set: Command = {
  name: "set",
  usage: "set TARGET FIELD = VALUE",
  help: "Changes the script of a thing or a room, and so all that are made from it. FIELD is name, aliases, short, long or any field, such as level. VALUE is a number, true or yes, false or no, text or a {list}; nil takes a field out.",
  group: "Building",
  role: "builder",
  yields: true,
  async run(context, rest): Promise<void> {
    const [, left = "", value = ""] = /^([^=]*)=(.*)$/s.exec(rest)?.map((side) => side.trim()) ?? [];
    const [, typed = "", field = ""] = /^(.+)\s(\S+)$/s.exec(left) ?? [];
    needs(typed, `Name a thing and its field, then = and the value. ${EXAMPLE}`);
    needs(value, `Set it to what? ${EXAMPLE}`);
    if (!/^[\p{L}\p{N}_:-]{1,80}$/u.test(field)) throw new Refusal(`${quoted(field)} cannot be the name of a field.`);
    const target = targetOf(context, typed.trim());
    const script = blueprintIdOf(target);
    const part = PARTS.get(field.toLowerCase());
    if (part) return setPart(context, script, part, value);
    const key = keyIn(context.world.blueprint(script)?.declared, field);
    await setField(context, script, key, value);
    await runWorkflow(context, reporting(target, key));
  },
};
