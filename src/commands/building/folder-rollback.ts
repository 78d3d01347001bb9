// `rollback FOLDER to TIME`: shows what it would do, asks, and then does all of it or none.

import { hasRole } from "../../protocol/accounts.ts";
import { Refusal } from "../../protocol/errors.ts";
import { folderOf, isRoom, type Path, pathOf, WORLD } from "../../protocol/ids.ts";
import type { Edit } from "../../scripts/library.ts";
import { pacer } from "../../scripts/pacer.ts";
import type { Fault } from "../../scripts/source.ts";
import { plain } from "../../text/markup.ts";
import { demand, denyControl, denyEdit } from "../../world/authority.ts";
import { looseEnds } from "../../world/loose-ends.ts";
import type { CommandContext } from "../context.ts";
import { recordAct } from "../staff/audit.ts";
import { justBefore, pastTime, timeText } from "../times.ts";
import { authorityOf, typedPath } from "./paths.ts";
import { breakages, liveVersion } from "./saving.ts";

interface Plan {
  /** A folder, a script, or both. The top folder is the empty path. */
  readonly folder: Path;
  readonly time: number;
  readonly edits: readonly Edit[];
  /** What is to happen to each script. */
  readonly lines: readonly string[];
}

const MOST_LISTED = 100;
const MOST_WARNINGS = 10;

export function rollbackNote(version: number): string {
  return `rollback to version ${version}`;
}

function scripts(count: number): string {
  return `${count} ${count === 1 ? "script" : "scripts"}`;
}

async function planFor(context: CommandContext, folder: Path, time: number): Promise<Plan> {
  const { library, places, settings } = context.world;
  const paths = library.pathsEverIn(folder).sort();
  if (paths.length === 0) throw new Refusal(`There is no script, live or removed, under ${folder}.`);
  const [edits, lines]: [Edit[], string[]] = [[], []];
  const pace = pacer();
  for (const path of paths) {
    await pace();
    const [live, basedOn] = [library.source(path), liveVersion(context, path)];
    const old = await library.versionAt(path, time);
    if (old === "unknown") lines.push(`${path}: is left alone, since the time of its removal is not known`);
    if (old === "unknown" || old?.text === live?.text) continue;
    if (!old && path === settings.start)
      throw new Refusal(
        `The start room was not there then, and cannot be removed. To see when it was, type: history ${path}`,
      );
    edits.push({ path, basedOn, text: old?.text, note: old && rollbackNote(old.version) });
    const made = isRoom(path) ? 0 : places.instancesOf(path).size;
    const staying = made > 0 ? `. What was made from it stays (${made}): see instances` : "";
    if (!old) lines.push(`${path}: is removed, as it was made since${staying}`);
    else
      lines.push(`${path}: ${live ? `goes from version ${basedOn} back to` : "comes back as version"} ${old.version}`);
  }
  return { folder, time, edits, lines };
}

/** Gives the other scripts that it breaks. Throws a Refusal if any part cannot be done. */
async function carryOut(context: CommandContext, { edits }: Plan, isRehearsal: boolean): Promise<readonly Fault[]> {
  const { world, name } = context;
  for (const { path } of edits) demand(denyEdit(world, authorityOf(context, path), path));
  const result = await world.library.saveTogether(edits, name, isRehearsal);
  if (result.status === "refused") throw new Refusal(`Nothing was rolled back: ${plain(result.message)}`);
  return result.broke;
}

async function confirmed(context: CommandContext, plan: Plan): Promise<void> {
  const { world } = context;
  const [folder, started] = [plan.folder || "/", world.clock.now()];
  const warnings = breakages(await carryOut(context, plan, false));
  const done = `${scripts(plan.edits.length)} of ${folder} to ${timeText(plan.time)}`;
  if (authorityOf(context) === WORLD) recordAct(context, `rolled back ${done}`);
  const pace = pacer();
  for (const { path } of plan.edits) {
    if (warnings.length < MOST_WARNINGS) warnings.push(...looseEnds(world, path).slice(0, MOST_WARNINGS));
    await pace();
  }
  const undoing = `To undo this, type: rollback ${folder} to ${justBefore(started)}`;
  context.tell(plain([`Rolled back ${done}.`, ...warnings.map((text) => `Warning: ${text}`), undoing].join("\n")));
}

function askToConfirm(asking: CommandContext, plan: Plan): void {
  const { player } = asking;
  const choices = ["Yes", "No"].map((label) => ({ label, line: label.toLowerCase() }));
  player.interact({
    prompt: { text: "Roll back? (yes/no) ", mode: "command", choices },
    take(context, line): Promise<void> | void {
      if (line.trim() === "") return;
      player.interact(undefined);
      if (!/^y(es)?[.!]?$/i.test(line.trim())) throw new Refusal("Nothing was rolled back.");
      if (!hasRole(player.account.role, "builder")) throw new Refusal("You are no longer a builder.");
      return confirmed(context, plan);
    },
  });
}

export async function rollBackFolder(context: CommandContext, typed: string, when: string): Promise<void> {
  const { world } = context;
  const bare = typed.replace(/^"(.+)"$/s, "$1");
  const named = /^here$/i.test(bare) ? pathOf(context.room) : folderOf(typedPath(context, `${bare}/_`));
  const folder = world.library.moves.folder(named);
  demand(denyControl(world, authorityOf(context, `${folder}/`), `${folder}/`));
  const plan = await planFor(context, folder, pastTime(when, world.clock.now()));
  const { edits, lines, time } = plan;
  const listed = lines.slice(0, MOST_LISTED).map((line) => `  ${line}`);
  if (lines.length > MOST_LISTED) listed.push(`... and ${lines.length - MOST_LISTED} more.`);
  if (edits.length === 0)
    return context.tell(plain([`${folder || "/"} is already as it was at ${timeText(time)}.`, ...listed].join("\n")));
  const warnings = breakages(await carryOut(context, plan, true)).map((text) => `Warning: ${text}`);
  const heading = `Rolling ${folder || "/"} back to ${timeText(time)} would change ${scripts(edits.length)}:`;
  context.tell(plain([heading, ...listed, ...warnings].join("\n")));
  askToConfirm(context, plan);
}
