// `mv`: another path for a script, a folder or an area.

import { overLimit, Refusal } from "../../protocol/errors.ts";
import { accountOf, folderOf, homeOf, homeOwnerOf, isArea, type Owner, type Path, WORLD } from "../../protocol/ids.ts";
import { isWithin, type Moves } from "../../protocol/renaming.ts";
import type { RowTotals } from "../../protocol/row-messages.ts";
import type { Steps } from "../../runtime/steps.ts";
import { findMentions, foldersOf, type Mention } from "../../scripts/mentions.ts";
import type { Fault } from "../../scripts/source.ts";
import { nameOf } from "../../scripts/transfer.ts";
import { plain } from "../../text/markup.ts";
import { demand, denyManagingAreas, denyReading } from "../../world/authority.ts";
import { scriptsIn } from "../../world/granting.ts";
import { areaCannotBe, areasAmong } from "../../world/moving-areas.ts";
import { checkMoves, moveScripts, movesOf } from "../../world/moving-scripts.ts";
import { defineWorkflow, runWorkflow } from "../../world/workflows.ts";
import type { World } from "../../world/world.ts";
import type { Command } from "../command.ts";
import type { CommandContext } from "../context.ts";
import { readDraftsToMove } from "./drafts.ts";
import { authorityOf, typedPath } from "./paths.ts";
import { breakages } from "./saving.ts";

const MOST_LISTED = 40;

export const mv: Command = {
  name: "mv",
  usage: "mv FROM TO",
  help: "Moves a script, or a folder with all that is in it, to another path. Its objects and history follow, and the old path still leads to it. If TO ends in / it is the folder to move into.",
  group: "Building",
  role: "builder",
  yields: true,
  audited: true,
  async run(context, rest): Promise<void> {
    const { world } = context;
    const [from, to] = typedEnds(context, rest);
    const by = (path: Path): Owner => authorityOf(context, path);
    const payer = by(`${from}/`);
    demand(denyReading(world, payer, `${from}/`));
    const moves = movesOf(world, from, to);
    if (moves.size === 0) throw new Refusal(nothingAt(world, from) + tildeNote(context, rest));
    if (from === to) throw new Refusal(`${from} is there already.${tildeNote(context, rest)}`);
    const folders = foldersOf(moves, from, to);
    if (folders.size > 0 && isWithin(to, from)) throw new Refusal(`${from} cannot be moved into itself.`);
    const areas = areasAmong(world, new Map([[from, to]]));
    if (world.areas.get(from)) demand(denyManagingAreas(context.player.account));
    if (areas.size > 0 && world.ownerOf(`${to}/`) === WORLD && scriptsIn(world, to).length > 0)
      throw areaCannotBe(from, to, "that folder has the world's scripts in it");
    checkMoves(world, moves, { by, areas });
    if (homeOwnerOf(from) !== homeOwnerOf(to)) checkHome(world, to);
    if (payer !== WORLD && !world.quotas.spend(payer, "builder_moves_per_second", 1))
      throw overLimit("too many moves at once", "builder_moves_per_second", world.limits.builder_moves_per_second);

    const objects = [...moves.keys()].reduce((sum, path) => sum + world.places.instancesOf(path).size, 0);
    const handover = areas.size > 0 ? [] : await handoverNotes(world, moves);
    const wereBroken = [...world.library.faults.keys()].map((path) => moves.get(path) ?? path);
    const isStart = moves.has(world.settings.start);
    const counts = `${counted(moves.size, "script")} and ${counted(objects, "object")}`;
    const kept = areas.size > 0 ? " It keeps its builders, budget and links." : "";
    const done = `Moved ${from} to ${to}: ${counts}.${kept}`;
    let reported: Promise<void> | undefined;
    const along = async (): Promise<() => void> => {
      const mentions = await findMentions(world.library, moves, folders, (path) => !denyReading(world, by(path), path));
      const files = payer === WORLD && (isStart || mentions.length > 0) ? [filesNote(from, to)] : [];
      const report = {
        paths: [...moves.values()],
        wereBroken,
        done,
        handover,
        notes: [...mentionLines(mentions), ...files],
      };
      const moveDrafts = await readDraftsToMove(world, moves);
      return () => {
        moveDrafts();
        // The report is due from the step that makes the move.
        const run = (): Promise<void> =>
          moving.then(
            (faults) => tellOfMove(context, report, faults),
            () => {},
          );
        reported = runWorkflow(context, { ...reporting(report), run });
      };
    };
    const moving = moveScripts(world, moves, { by, areas, mover: context.id, along });
    await moving;
    await reported;
  },
};

interface MoveReport {
  /** The new paths, and those of the scripts that did not load before either. */
  readonly paths: readonly Path[];
  readonly wereBroken: readonly Path[];
  readonly done: string;
  readonly handover: readonly string[];
  readonly notes: readonly string[];
}

const reporting = defineWorkflow("report a move", async (context: CommandContext, _: Steps, report: MoveReport) =>
  tellOfMove(context, report, await context.world.library.recheck(report.paths)),
);

function tellOfMove(context: CommandContext, report: MoveReport, faults: readonly Fault[]): void {
  const broke = faults.filter(({ path }) => !report.wereBroken.includes(path));
  const warnings = [...breakages(broke), ...report.handover].map((warning) => `Warning: ${plain(warning)}`);
  context.tell([report.done, ...warnings, ...report.notes].join("\n"));
}

function typedEnds(context: CommandContext, rest: string): [from: Path, to: Path] {
  const words = rest
    .replace(/["'“”‘’]/g, " ")
    .split(/\s+/)
    .filter((word) => word !== "" && !/^-[a-z]+$/i.test(word));
  if (words.length === 3 && /^(to|->|=)$/i.test(words[1] ?? "")) words.splice(1, 1);
  const [source, target] = words;
  if (!source || !target || words.length > 2)
    throw new Refusal("Move what, and to where? For example: mv ~/shed ~/barn");
  if (`${source}${target}`.includes("@"))
    throw new Refusal("Virtual rooms move with their script. Give its path, without the @ and the key.");
  const bare = source.replace(/\/\*?$/, "");
  const from = typedPath(context, bare === "~" ? "~/" : bare || source);
  if (target.endsWith("/") && bare === source) return [from, typedPath(context, target + nameOf(from))];
  const to = typedPath(context, target);
  // As in a shell, one script goes into a folder that exists. With `.lua`, it takes the folder's name.
  const isIntoFolder = !target.endsWith(".lua") && !isFolder(context, from) && isFolder(context, to);
  return [from, isIntoFolder && !context.world.library.source(to) ? `${to}/${nameOf(from)}` : to];
}

function isFolder(context: CommandContext, folder: Path): boolean {
  const { world } = context;
  const isVisible = (path: Path): boolean => !denyReading(world, authorityOf(context), path);
  return [...world.library.paths()].some((path) => path.startsWith(`${folder}/`) && isVisible(path));
}

function nothingAt({ library }: World, path: Path): string {
  const now = library.moves.path(path);
  return now === path ? `There is no script or folder at ${path}.` : `${path} is now ${now}.`;
}

/** A builder who has moved the room around them into an area may still take `~` for their home. */
function tildeNote(context: CommandContext, typed: string): string {
  const owner = authorityOf(context);
  const home = folderOf(homeOf(accountOf(context.id)));
  return typed.includes("~") && isArea(owner) ? ` Here ~ stands for ${owner}. Your home is ${home}.` : "";
}

/** The store remembers a move, and the files do not. */
function filesNote(from: Path, to: Path): string {
  return `After an export, mummer check and mummer test will need the old paths changed, or this under [moved] in mummer.toml: "${from}" = "${to}"`;
}

/** A slip in a home's name would take the scripts' authority away. */
function checkHome({ accounts }: World, path: Path): void {
  const name = homeOwnerOf(path);
  if (name !== WORLD && !accounts.find(name)) throw new Refusal(`/home/${name} is nobody's home.`);
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Collections belong to an owner, and not to a script. */
async function handoverNotes(world: World, moves: Moves): Promise<string[]> {
  const losers = new Set<Owner>();
  for (const [from, to] of moves) {
    const usesRows = world.library.source(from)?.text.includes("collection");
    if (usesRows && world.ownerOf(from) !== world.ownerOf(to)) losers.add(world.ownerOf(from));
  }
  const notes: string[] = [];
  for (const owner of losers) {
    if (owner !== WORLD && !(await world.journal.get<RowTotals>("row_owners", world.areas.storedAs(owner)))) continue;
    const whose = owner === WORLD ? "the world" : owner;
    notes.push(`The collections of ${whose} stay where they are. The scripts now use their new owner's.`);
  }
  return notes;
}

function mentionLines(mentions: readonly Mention[]): string[] {
  const list = (heading: string, some: readonly Mention[]): string[] => {
    const lines = some.slice(0, MOST_LISTED).map(({ path, line, written, meant, misleads }) => {
      const now = misleads ? `now leads to ${misleads}, and not to ${meant}` : `is now ${meant}`;
      return `  #b${path}:${line}:#k ${plain(`${written} ${now}`)}`;
    });
    const others = new Set(some.slice(MOST_LISTED).map(({ path }) => path));
    const more = others.size > 0 ? [`  and more, in ${[...others].slice(0, 10 * MOST_LISTED).join(", ")}`] : [];
    return some.length > 0 ? [heading, ...lines, ...more] : [];
  };
  return [
    ...list(
      "#rThese lines need changing:#k",
      mentions.filter(({ misleads }) => misleads),
    ),
    ...list(
      "These lines name an old path. It still leads to the script, but is not equal to the new one as text:",
      mentions.filter(({ misleads }) => !misleads),
    ),
  ];
}
