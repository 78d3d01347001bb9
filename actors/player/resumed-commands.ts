// Finishes the commands that a restart had interrupted, ahead of the lines that the player types next.

import type { CommandContext } from "../../src/commands/context.ts";
import type { Cause, Envelope, MessageOf } from "../../src/protocol/messages.ts";
import { resumeWorkflow } from "../../src/world/workflows.ts";
import type { InWorld } from "../object/roles.ts";

interface CommandRunner extends InWorld {
  act(cause: Cause, work: (context: CommandContext) => Promise<void>): Promise<void>;
}

/** How long new lines wait, so that no script can keep a player from `quit`. */
const PATIENCE_MS = 2000;

export class ResumedCommands {
  /** Set while any has yet to end or let go. */
  underWay: Promise<unknown> | undefined;
  private readonly player: CommandRunner;

  constructor(player: CommandRunner) {
    this.player = player;
  }

  /** Resolves when the work has finished, however long before that it has let go of the line. */
  resume(envelope: Envelope<MessageOf<"workflow">>): Promise<void> {
    const { player } = this;
    const steps = player.world.router.work.stepsOf(envelope);
    return new Promise((resolve, reject) => {
      const work = async (context: CommandContext): Promise<void> => {
        await resumeWorkflow(context, steps, envelope.message).finally(resolve);
      };
      this.holdLines(player.act(envelope.cause, work).catch(reject));
    });
  }

  private holdLines(command: Promise<void>): void {
    const released = new Promise<void>((resolve) => {
      void command.then(this.player.world.clock.after(PATIENCE_MS, resolve)).then(resolve);
    });
    const all = Promise.all([this.underWay, released]).then(() => {
      if (this.underWay === all) this.underWay = undefined;
    });
    this.underWay = all;
  }
}
