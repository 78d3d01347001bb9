// `write`: replaces a script with the lines that follow.

import { Refusal } from "../../protocol/errors.ts";
import type { SaveOutcome } from "../../protocol/workshop.ts";
import { mostBytesOf } from "../../scripts/catalogue-files.ts";
import { linesOf } from "../../scripts/lines.ts";
import { demand, denyEdit } from "../../world/authority.ts";
import { sentence } from "../../world/speech.ts";
import type { Command } from "../command.ts";
import type { CommandContext, Interaction, Typist } from "../context.ts";
import { needs } from "../targets.ts";
import { checkRoomForDraft, type Draft, dropDraft, keepDraft } from "./drafts.ts";
import { authorityOf, typedPath } from "./paths.ts";
import { describeSave, liveVersion, trySave } from "./saving.ts";

export const write: Command = {
  name: "write",
  usage: "write PATH",
  help: "Replaces a script with the lines that follow, up to a line that holds only a full stop.",
  group: "Building",
  role: "builder",
  async run(context, rest): Promise<void> {
    needs(rest, "Write which script? For this room's, type: write here");
    const target = await targetOf(context, rest);
    // Even with a bad path the lines are taken, or a paste would run as commands.
    context.player.interact(new Writing(context.player, target));
    const opening = target instanceof Refusal ? sentence(target.message) : `Writing ${target.path}.`;
    context.tell(`${opening}\nEnd with a line that holds only a full stop.`);
  },
};

async function targetOf(context: CommandContext, typed: string): Promise<Draft | Refusal> {
  try {
    const path = typedPath(context, typed);
    demand(denyEdit(context.world, authorityOf(context, path), path));
    await checkRoomForDraft(context.player, path);
    return { path, text: "", basedOn: liveVersion(context, path) };
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

class Writing implements Interaction {
  readonly prompt = { text: "] ", mode: "editor" } as const;
  private readonly player: Typist;
  private target: Draft | Refusal;
  private flaw: string | undefined;

  constructor(player: Typist, target: Draft | Refusal) {
    this.player = player;
    this.target = target;
  }

  async take(context: CommandContext, line: string): Promise<void> {
    const { player, target } = this;
    if (line.trim() !== ".") {
      if (target instanceof Refusal || target.text.length > mostBytesOf(target.path, context.world.limits)) return;
      this.target = { ...target, text: `${target.text}${line}\n` };
      keepDraft(player, this.target);
      return;
    }
    player.interact(undefined);
    if (target instanceof Refusal) throw new Refusal(`Not saved: ${target.message}`);
    const outcome: SaveOutcome = this.flaw
      ? { status: "refused", problem: { message: this.flaw, line: null } }
      : await trySave(context, target);
    context.tell(describeSave(target, outcome));
    if (outcome.status === "saved") dropDraft(player, target.path);
    else if (target.text) context.tell(`Your text is kept. To go on with it, type: edit ${target.path}`);
  }

  lineLost(): void {
    if (this.target instanceof Refusal) return;
    this.flaw ??= `line ${linesOf(this.target.text).length + 1} was longer than limits.line_bytes`;
  }
}
