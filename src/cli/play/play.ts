// Plays a transcript on a stage, and says where it first went otherwise.

import { Refusal } from "../../protocol/errors.ts";
import { accountKey } from "../../protocol/ids.ts";
import type { Settings } from "../../server/settings.ts";
import type { Seat } from "./seat.ts";
import { Stage, type StageOptions } from "./stage.ts";
import { parseTranscript, type Step } from "./transcript.ts";

export interface Performance {
  /** Begins `name:line:`. Undefined if all went as written. */
  readonly failure: string | undefined;
  /** All that was typed and seen. */
  readonly log: string;
}

/** What a transcript needs of a stage. */
export type Venue = Pick<
  Stage,
  "errors" | "seats" | "join" | "connect" | "settle" | "wait" | "restart" | "save" | "close"
>;

export async function play(
  name: string,
  text: string,
  options: StageOptions,
  open: (options: StageOptions) => Promise<Venue> = Stage.open,
): Promise<Performance> {
  let steps: Step[];
  try {
    steps = parseTranscript(name, text);
  } catch (error) {
    if (error instanceof Refusal) return { failure: error.message, log: "" };
    throw error;
  }
  const stage = await open(options);
  const run = new Run(stage, options.settings);
  try {
    for (const step of steps) await run.take(step);
    run.checkErrors();
    return { failure: undefined, log: run.log };
  } catch (error) {
    if (error instanceof Refusal) return { failure: `${name}:${run.line}: ${error.message}`, log: run.log };
    throw error;
  } finally {
    await stage.close();
  }
}

/** What a player has seen since the checks last moved on, and how much of it has been matched. */
interface View {
  text: string;
  matched: number;
}

/** Takes a transcript's steps one at a time. A step that goes otherwise throws a Refusal. */
export class Run {
  log = "";
  line = 1;
  private readonly stage: Venue;
  private readonly settings: Settings;
  private readonly views = new Map<string, View>();
  private checking = false;
  private actionLine = 1;

  constructor(stage: Venue, settings: Settings) {
    this.settings = settings;
    this.stage = stage;
  }

  async take(step: Step): Promise<void> {
    const isCheck = step.does === "see" || step.does === "not_see" || step.does === "error";
    if (!isCheck) {
      this.checkErrors();
      // So that no check can be satisfied by what an earlier command brought.
      if (this.checking) this.views.clear();
      this.actionLine = step.line;
    }
    this.checking = isCheck;
    this.line = step.line;
    await this.perform(step);
    for (const [name, seat] of this.stage.seats) this.collect(name, seat.take());
  }

  checkErrors(): void {
    const { errors } = this.stage;
    if (errors.length === 0) return;
    this.line = this.actionLine;
    throw new Refusal(
      `a script failed; if it is meant to, follow this line with @error\n${indented(errors.join("\n"))}`,
    );
  }

  private async perform(step: Step): Promise<void> {
    const { stage } = this;
    switch (step.does) {
      case "join":
        await stage.join(step.name, step.casting);
        return;
      case "connect":
        await stage.connect(step.name);
        return;
      case "type": {
        const seat = this.seatOf(step.name);
        if (!seat.connected)
          throw new Refusal(`${step.name} is no longer connected; log in again with @player ${step.name}`);
        this.views.delete(accountKey(step.name));
        this.log += `${step.name}> ${step.text}\n`;
        seat.send(step.text);
        await stage.settle();
        const { input_on_tick, tick_ms } = this.settings;
        return input_on_tick ? stage.wait(tick_ms / 1000) : undefined;
      }
      case "see":
      case "not_see":
        return this.look(step.name, step.text, step.does === "see");
      case "wait":
        return stage.wait(step.seconds);
      case "restart":
        return stage.restart(step.seconds);
      case "drop":
        return this.seatOf(step.name).drop();
      case "script":
        return stage.save(step.path, step.text);
      case "error": {
        const others = stage.errors.filter((error) => !error.includes(step.text));
        if (others.length === stage.errors.length)
          throw new Refusal(difference("an error", step.text, others.join("\n")));
        stage.errors.splice(0, stage.errors.length, ...others);
        return;
      }
    }
  }

  private look(name: string, text: string, wanted: boolean): void {
    const { prompt } = this.seatOf(name);
    const view = this.views.get(accountKey(name)) ?? { text: "", matched: 0 };
    const shown = `${view.text}${prompt}`;
    const found = squeezed(shown).indexOf(squeezed(text), wanted ? view.matched : 0);
    if (wanted === found < 0) {
      const errors =
        this.stage.errors.length > 0 ? `\n  and a script failed:\n${indented(this.stage.errors.join("\n"))}` : "";
      const order = wanted && squeezed(shown).includes(squeezed(text)) ? ", after the line before," : "";
      throw new Refusal(difference(`${name}${wanted ? "" : " not"} to see${order}`, text, shown) + errors);
    }
    if (wanted) view.matched = found + squeezed(text).length;
  }

  private collect(name: string, text: string): void {
    if (text === "") return;
    const view = this.views.get(name) ?? { text: "", matched: 0 };
    view.text += text;
    this.views.set(name, view);
    this.log += text.replace(/^(?=.*\n)/gm, `${name}: `);
  }

  private seatOf(name: string): Seat {
    const seat = this.stage.seats.get(accountKey(name));
    if (!seat) throw new Refusal(`${name} is not in this transcript yet; begin with @player ${name}`);
    return seat;
  }
}

function squeezed(text: string): string {
  return text.normalize().replace(/\s+/g, " ");
}

function indented(text: string, mark = " "): string {
  return text.trimEnd().replace(/^/gm, `  ${mark} `);
}

function difference(what: string, expected: string, actual: string): string {
  return `expected ${what}\n${indented(expected, "-")}\n  but there was\n${indented(actual.trim() || "(nothing)", "+")}`;
}
