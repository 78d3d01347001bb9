// `edit`: the line editor. Every change is kept as a draft until it is saved.

import { Refusal } from "../../protocol/errors.ts";
import type { Path } from "../../protocol/ids.ts";
import type { Prompt } from "../../protocol/session-messages.ts";
import { mostBytesOf } from "../../scripts/catalogue-files.ts";
import { type Choice, clashesIn, describeDropped, droppedLines, merge, settle } from "../../scripts/merge.ts";
import { plain } from "../../text/markup.ts";
import { demand, denyEdit } from "../../world/authority.ts";
import type { Command } from "../command.ts";
import type { CommandContext, Interaction, Typist } from "../context.ts";
import { needs } from "../targets.ts";
import { chosenClashes, listClashes } from "./clashes.ts";
import { checkRoomForDraft, type Draft, dropDraft, keepDraft, takeDraft } from "./drafts.ts";
import { LineBuffer } from "./line-buffer.ts";
import { ORDERS } from "./line-orders.ts";
import { numbered } from "./listing.ts";
import { authorityOf, forwardedPath } from "./paths.ts";
import { describeSave, liveVersion, trySave } from "./saving.ts";

export const edit: Command = {
  name: "edit",
  usage: "edit PATH | edit here",
  help: "Opens a script, or starts a new one, in your client's editor if it has one and otherwise in the line editor. `edit lines PATH` always uses the line editor.",
  group: "Building",
  role: "builder",
  async run(context, rest): Promise<void> {
    needs(rest, "Edit which script? For this room's, type: edit here");
    const { player, world } = context;
    const [, byLines, typed = ""] = /^(lines\s+)?(.*)$/is.exec(rest) ?? [];
    const path = forwardedPath(context, typed);
    demand(denyEdit(world, authorityOf(context, path), path));
    if (player.hasEditor && !byLines) {
      context.tell(`Opening ${path} in your editor.`);
      player.status.show({ shows: "editor", path }, context.cause);
      return;
    }
    const draft = await takeDraft(player, path);
    await checkRoomForDraft(player, path);
    const live = world.library.source(path);
    const editor = new LineEditor(
      player,
      draft ?? { path, text: live?.text ?? "", basedOn: live?.version ?? 0 },
      !!draft,
    );
    const what = draft ? "your unsaved draft" : live ? `version ${live.version}` : "a new script";
    player.interact(editor);
    context.tell([`Editing ${path}: ${what}.`, ...numbered(editor.buffer.lines), ADVICE].join("\n"));
  },
};

const ADVICE =
  "Type or paste lines to add them. A lone #e.#n saves and leaves, #e.q#n leaves, and #e.h#n lists the rest.";

class LineEditor implements Interaction {
  readonly path: Path;
  readonly buffer: LineBuffer;
  unsaved: boolean;
  private readonly player: Typist;
  /** Set when a line could not be taken, so that the `.` at the end of a paste does not save it with a hole in it. */
  private gap = false;
  /** The version that the work began from or last saved. What others have saved since is not to be dropped in silence. */
  private origin: number;

  constructor(player: Typist, { path, text, basedOn, origin = basedOn }: Draft, unsaved: boolean) {
    this.player = player;
    this.path = path;
    this.buffer = new LineBuffer(text, basedOn, mostBytesOf(path, player.world.limits));
    this.origin = origin;
    this.unsaved = unsaved;
  }

  get prompt(): Prompt {
    return { text: `${this.buffer.cursor + 1}] `, mode: "editor" };
  }

  private get draft(): Draft {
    return { path: this.path, text: this.buffer.text, basedOn: this.buffer.basedOn, origin: this.origin };
  }

  async take(context: CommandContext, line: string): Promise<void> {
    for (const { pattern, run } of line.trimStart().startsWith(".") ? ORDERS : []) {
      const parts = pattern.exec(line.trim() === "." ? "." : line);
      if (parts) return void (await run(this, context, ...parts.slice(1)));
    }
    this.add(line);
    if (/^\.[a-z]/i.test(line)) context.tell("That went in as text. Type .u to undo it, or .h for help.");
  }

  lineLost(): void {
    this.gap = true;
  }

  add(line: string): void {
    const { gap } = this;
    this.gap = true;
    this.buffer.type(line);
    this.gap = gap;
    this.keep();
  }

  changed(context: CommandContext, shown: readonly number[] = []): void {
    const { lines } = this.buffer;
    this.keep();
    context.tell(shown.flatMap((n) => numbered(lines, n, n)).join("\n") || `Lines now: ${lines.length}.`);
  }

  leave(): void {
    this.player.interact(undefined);
  }

  async save(context: CommandContext): Promise<boolean> {
    const { draft, gap } = this;
    this.gap = false;
    if (gap) throw new Refusal("Not saved: a line was too long and is missing. Check with .l, then save again.");
    if (!this.unsaved) {
      context.tell("There are no changes to save.");
      return true;
    }
    const outcome = await trySave(context, draft);
    context.tell(describeSave(draft, outcome));
    if (outcome.status === "conflict")
      context.tell("Type .merge to take their changes in, or .force to save over them.");
    if (outcome.status === "refused") context.tell("You are still in the editor. Mend it, or type .q to leave.");
    if (outcome.status !== "saved") return false;
    const { origin } = this;
    this.origin = this.buffer.basedOn = outcome.version;
    this.unsaved = false;
    dropDraft(this.player, this.path);
    if (origin === draft.basedOn) return true;
    const dropped = droppedLines(await this.textOf(origin), await this.textOf(draft.basedOn), draft.text);
    if (dropped.length > 0) context.tell(plain(describeDropped(dropped)));
    return true;
  }

  async merge(context: CommandContext): Promise<void> {
    const { buffer } = this;
    const live = context.world.library.source(this.path);
    if (clashesIn(buffer.text).length > 0) throw new Refusal("First settle the clashes that there are. Type: .clash");
    if (!live || live.version === buffer.basedOn) throw new Refusal("Nobody else has saved it meanwhile.");
    buffer.rebase(merge(await this.textOf(buffer.basedOn), buffer.text, live.text), live.version);
    this.keep();
    const clashed = clashesIn(buffer.text).length > 0;
    context.tell(
      clashed
        ? `You both changed the same lines. The rest of version ${live.version} is merged.\n${listClashes(buffer)}`
        : `Your draft now holds the changes of version ${live.version} too.`,
    );
  }

  settle(context: CommandContext, choice: Choice, number: string | undefined): void {
    const { buffer } = this;
    buffer.setText(settle(buffer.text, chosenClashes(buffer, number), choice));
    this.keep();
    context.tell(clashesIn(buffer.text).length > 0 ? listClashes(buffer) : "No clashes are left. A lone #e.#n saves.");
  }

  force(context: CommandContext): Promise<boolean> {
    const { buffer } = this;
    buffer.rebase(settle(buffer.text, clashesIn(buffer.text), "mine"), liveVersion(context, this.path));
    return this.save(context);
  }

  private async textOf(version: number): Promise<string> {
    return (await this.player.world.library.version(this.path, version)) ?? "";
  }

  private keep(): void {
    this.unsaved = true;
    keepDraft(this.player, this.draft);
  }
}
