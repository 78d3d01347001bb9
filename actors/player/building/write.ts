// `write`: replaces a script with the lines that follow.

import { Refusal } from "../../../src/protocol/errors.ts";
import type { Path } from "../../../src/protocol/ids.ts";
import { plain } from "../../../src/text/markup.ts";
import type { Command } from "../command.ts";
import type { Doing } from "../doing.ts";
import type { Interaction } from "../interaction.ts";
import type { Player } from "../player.ts";
import { needs } from "../targets.ts";
import { dropDraft, keepDraft } from "./drafts.ts";
import { typedPath } from "./paths.ts";
import { saveScript } from "./saving.ts";

export const write: Command = {
  name: "write",
  usage: "write PATH",
  help: "Replaces a script with the lines that follow, up to a line that holds only a full stop.",
  group: "Building",
  role: "builder",
  run(doing, rest): void {
    needs(rest, "Write which script? For this room's, type: write here");
    let target: Path | Refusal;
    try {
      target = typedPath(doing, rest);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      target = error;
    }
    // Even with a bad path the lines are taken, or a paste would run as commands.
    doing.player.interact(new Writing(doing.player, target));
    doing.tell(
      `${target instanceof Refusal ? target.message : `Writing ${target}.`} End with a line that holds only a full stop.`,
    );
  },
};

class Writing implements Interaction {
  readonly prompt = { text: "] ", mode: "editor" } as const;
  private readonly player: Player;
  private readonly target: Path | Refusal;
  private text = "";
  private flaw: string | undefined;

  constructor(player: Player, target: Path | Refusal) {
    this.player = player;
    this.target = target;
  }

  async take(doing: Doing, line: string): Promise<void> {
    const { script_bytes } = doing.world.limits;
    if (line.trim() !== ".") {
      if (this.text.length <= script_bytes) this.text += `${line}\n`;
      return;
    }
    const { player, target } = this;
    player.interact(undefined);
    if (target instanceof Refusal) throw new Refusal(`Not saved: ${target.message}`);
    try {
      if (this.flaw) throw new Refusal(this.flaw);
      await saveScript(doing, target, this.text);
      dropDraft(player, target);
    } catch (error) {
      this.interrupted();
      throw error instanceof Refusal ? new Refusal(`Not saved: ${plain(error.message)}`) : error;
    }
  }

  lineLost(): void {
    this.flaw ??= `line ${this.text.split("\n").length} was longer than limits.line_bytes`;
  }

  interrupted(): void {
    if (typeof this.target === "string" && this.text) keepDraft(this.player, { path: this.target, text: this.text });
  }
}
