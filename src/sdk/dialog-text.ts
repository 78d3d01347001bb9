// The markup that only conversations have: names, and the choices of a menu.

import { type ActorId, pathOf, type ScriptKind } from "../protocol/ids.ts";
import type { Choice } from "../protocol/player-messages.ts";
import { cardOf } from "../world/things.ts";
import type { World } from "../world/world.ts";

const KIND_BY_CODE: Record<string, ScriptKind> = { t: "item", p: "npc", m: "room" };

// `##` is matched so that its second half never starts a code.
const NAME_CODES = /##|#h ?#|#([tpm])([^#\s]{1,200})#/g;
const MENU_CODES = /##|#L(-?\d{1,9})#|#l/g;

/** Fills in `#h #`, `#tID#`, `#pID#` and `#mID#`. An ID is a number or a path; an unknown one prints as it is. */
export function withNames(
  world: World,
  text: string,
  player: ActorId,
  resolve: (path: string) => string | undefined,
): string {
  return text.replace(NAME_CODES, (code: string, letter: string | undefined, id: string | undefined): string => {
    if (code === "##") return code;
    const kind = KIND_BY_CODE[letter ?? ""];
    if (!kind || id === undefined) return cardOf(world, player).name;
    const path = /^\d+$/.test(id) ? world.library.byNumber(kind, Number(id)) : resolve(id);
    return path && world.library.source(pathOf(path)) ? cardOf(world, path).name : code;
  });
}

/** Takes the `#Ln#label#l` choices out of a menu's text. */
export function splitMenu(markup: string): { text: string; choices: Choice[] } {
  const choices: { label: string; value: number }[] = [];
  let text = "";
  let open: { label: string } | undefined;
  let at = 0;
  const take = (end: number): void => {
    if (open) open.label += markup.slice(at, end);
    else text += markup.slice(at, end);
  };
  for (const code of markup.matchAll(MENU_CODES)) {
    if (code[0] === "##") continue;
    take(code.index);
    at = code.index + code[0].length;
    open = code[1] === undefined ? undefined : choices[choices.push({ label: "", value: Number(code[1]) }) - 1];
  }
  take(markup.length);
  return { text: text.trim(), choices: choices.map(({ label, value }) => ({ label: label.trim(), value })) };
}
