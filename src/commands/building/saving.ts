// Saves a script from inside the game, and says how it went. Every editor comes through here.

import { Refusal } from "../../protocol/errors.ts";
import { type Path, WORLD } from "../../protocol/ids.ts";
import type { Problem, SaveOutcome } from "../../protocol/workshop.ts";
import { linesOf } from "../../scripts/lines.ts";
import { clashesIn } from "../../scripts/merge.ts";
import type { Fault } from "../../scripts/source.ts";
import { Linter } from "../../sdk/lint.ts";
import { asTyped, plain } from "../../text/markup.ts";
import { denyEdit } from "../../world/authority.ts";
import { looseEnds, noLongerKept } from "../../world/loose-ends.ts";
import type { CommandContext } from "../context.ts";
import { recordAct } from "../staff/audit.ts";
import type { Draft } from "./drafts.ts";
import { difference, numbered } from "./listing.ts";
import { authorityOf } from "./paths.ts";

export async function trySave(
  context: CommandContext,
  { path, text, basedOn }: Draft,
  note?: string,
): Promise<SaveOutcome> {
  const { world } = context;
  const authority = authorityOf(context, path);
  const denial = denyEdit(world, authority, path);
  if (denial) return { status: "refused", problem: problemIn(path, denial) };
  const [clash] = clashesIn(text);
  if (clash)
    return { status: "refused", problem: problemIn(path, `${path}:${clash.first}: this clash is not settled`) };
  const keptBefore = world.blueprint(path)?.declared.objects ?? [];
  const wasRemoved = basedOn > 0 && !world.library.source(path);
  const ledTo = world.library.moves.path(path);
  const result = await world.library.save({ path, text, basedOn, note, author: context.name });
  if (result.status === "refused") return { status: "refused", problem: problemIn(path, result.message) };
  if (result.status === "conflict") {
    return { status: "conflict", version: result.live.version, text: result.live.text, author: result.author };
  }
  if (authority === WORLD) recordAct(context, `saved ${path} version ${result.version}`);
  const warnings = [
    ...(wasRemoved ? ["it had been removed, and this save brings it back"] : []),
    ...(ledTo !== path && world.library.source(ledTo)
      ? [`this path led to ${ledTo} until now. Any script that still names it means this one instead`]
      : []),
    ...looseEnds(world, path),
    ...noLongerKept(world, path, keptBefore),
    ...breakages(result.broke),
    ...(await new Linter(world).warningsOf(path)),
  ];
  return { status: "saved", version: result.version, warnings: warnings.map((text) => problemIn(path, text)) };
}

export function problemIn(path: Path, message: string): Problem {
  const line = message.startsWith(`${path}:`) ? Number.parseInt(message.slice(path.length + 1), 10) : Number.NaN;
  return { message: asTyped(message), line: Number.isNaN(line) ? null : line };
}

const MOST_BREAKAGES = 10;

export function breakages(broke: readonly Fault[]): string[] {
  const more = broke.length > MOST_BREAKAGES ? [`it breaks ${broke.length - MOST_BREAKAGES} more scripts`] : [];
  return [...broke.slice(0, MOST_BREAKAGES).map(({ path, message }) => `it breaks ${path}: ${message}`), ...more];
}

/** Markup. */
export function describeSave({ path, text }: Draft, outcome: SaveOutcome): string {
  switch (outcome.status) {
    case "saved": {
      const warnings = outcome.warnings.map(({ message }) => `Warning: ${plain(message)}`);
      return [`Saved ${path} version ${outcome.version}`, ...warnings].join("\n");
    }
    case "refused": {
      const { message, line } = outcome.problem;
      return [`Not saved: ${plain(message)}`, ...(line === null ? [] : numbered(linesOf(text), line, line))].join("\n");
    }
    case "conflict":
      return [
        `Not saved: ${outcome.author} saved version ${outcome.version} of ${path} while you were working.`,
        "From that to yours:",
        difference(outcome.text, text),
      ].join("\n");
  }
}

/** For text that a command made. Throws a Refusal that says why it was not saved. */
export async function saveOrRefuse(context: CommandContext, draft: Draft, note?: string): Promise<void> {
  const outcome = await trySave(context, draft, note);
  if (outcome.status !== "saved") throw new Refusal(describeSave(draft, outcome));
  context.tell(describeSave(draft, outcome));
}

export function liveVersion({ world }: CommandContext, path: Path): number {
  return world.library.source(path)?.version ?? 0;
}
