// Lets the player's script draw the room and the prompt. A hook that fails or is slow gives the default.

import type { Values } from "../../src/lua/api.ts";
import { Refusal } from "../../src/protocol/errors.ts";
import { type Cause, inBackground } from "../../src/protocol/messages.ts";
import { COMMAND_PROMPT, type Prompt } from "../../src/protocol/session-messages.ts";
import type { Value } from "../../src/protocol/values.ts";
import { untilParked } from "../object/plugins.ts";
import type { TaskStarter } from "../object/roles.ts";

interface ScreensHost extends TaskStarter {
  updatePrompt(): void;
}

const PATIENCE_MS = 250;
const LONGEST_PROMPT = 500;

export class Screens {
  /** What asks for a command. */
  prompt: Prompt = COMMAND_PROMPT;
  private readonly player: ScreensHost;
  /** The hooks whose last run has outlasted its time and has yet to end. Another would only queue behind it. */
  private overdue: Set<string> | undefined;
  private promptIsDue = false;

  constructor(player: ScreensHost) {
    this.player = player;
  }

  /** Undefined, at once if the script has no such hook, stands for the default. */
  renderRoom(describe: () => Value, cause: Cause): Promise<string | undefined> | undefined {
    return this.run("render_room", () => [describe()], cause);
  }

  refreshPrompt(cause: Cause): Promise<void> | undefined {
    const rendering = this.run("render_prompt", () => [], cause);
    if (!rendering) this.prompt = COMMAND_PROMPT;
    return rendering?.then((whole) => {
      const text = whole?.slice(0, LONGEST_PROMPT);
      if (text === undefined) this.prompt = COMMAND_PROMPT;
      else if (text !== this.prompt.text) this.prompt = { text, mode: "command", rendered: true };
      this.player.updatePrompt();
    });
  }

  /** For a change that no command of the player's made. Several in one step bring one run. */
  refreshPromptSoon(): void {
    if (this.promptIsDue || !this.player.program?.function("render_prompt")) return;
    this.promptIsDue = true;
    const { scheduler } = this.player.world;
    const cause = inBackground();
    // What the hook itself writes does not bring it on again.
    scheduler
      .inTurn(cause, () => this.refreshPrompt(cause))
      .catch(scheduler.onFault)
      .finally(() => {
        this.promptIsDue = false;
      });
  }

  private run(label: string, args: () => Value[], cause: Cause): Promise<string | undefined> | undefined {
    const { player } = this;
    const fn = player.program?.function(label);
    if (!fn || this.overdue?.has(label)) return undefined;
    const spec = {
      label,
      fn,
      args: args(),
      cause: { ...cause, player: player.id },
      quiet: true,
      cannotAsk: true,
      result: textOf,
    };
    return new Promise((resolve, reject) => {
      const cancel = player.world.clock.after(PATIENCE_MS, () => {
        this.overdue = (this.overdue ?? new Set<string>()).add(label);
        resolve(undefined);
      });
      untilParked(player, spec, undefined)
        .then(resolve, reject)
        .finally(() => {
          cancel();
          this.overdue?.delete(label);
        });
    });
  }
}

export function textOf(results: Values): string | undefined {
  const type = results.count === 0 ? "nil" : results.type(0);
  if (type === "string") return results.text(0);
  if (type === "nil" || (type === "boolean" && results.value(0) === false)) return undefined;
  throw new Refusal(`it should return text or nil, not a ${type}`);
}
