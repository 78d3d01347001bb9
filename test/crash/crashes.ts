// Plays a transcript once with no crash, and then from a crash after any of that run's commits.

import { parseTranscript, type Step } from "../../src/cli/play/transcript.ts";
import { Refusal } from "../../src/protocol/errors.ts";
import { seededRandom } from "../../src/runtime/seeded-random.ts";
import { loadSettings, type Settings } from "../../src/server/settings.ts";
import { Chances, type Cut, Life, STARTING } from "./life.ts";
import { differences, type Rest } from "./rest.ts";
import { spyOnEngine } from "./spies.ts";

export interface Transcript {
  readonly name: string;
  readonly text: string;
  /** The folder of the world in which it is played. */
  readonly world: string;
}

export interface Outcome {
  /** The number of the commit after which the server crashed. */
  readonly point: number;
  readonly failure?: string;
  /** Set if nothing could be compared, since the step that was under way needs this, and it is not carried over. */
  readonly lost?: string;
  readonly tookAgain?: boolean;
  readonly crashedTwice?: boolean;
  readonly reachedEnd?: boolean;
}

/** A point is played on for so many steps, or until it has cost so many pieces of work. */
const STEPS_AHEAD = 6;
const WORK_AHEAD = 600;
const SHARE_TO_END = 0.03;
const SHARE_TWICE = 0.15;
/** A long wait is compared on the way, in up to so many parts. */
const PARTS_OF_WAIT = 20;

function isCheck({ does }: Step): boolean {
  return does === "see" || does === "not_see" || does === "error";
}

function inParts(step: Step): Step[] {
  if (step.does !== "wait") return [step];
  const part = Math.max(2, Math.ceil(step.seconds / PARTS_OF_WAIT));
  const whole = Math.floor(step.seconds / part);
  const rest = Math.round((step.seconds - whole * part) * 1000) / 1000;
  return [...new Array<number>(whole).fill(part), ...(rest > 0 || whole === 0 ? [rest] : [])].map((seconds) => ({
    ...step,
    seconds,
  }));
}

/** Only one may be open at a time. */
export class Crashes {
  readonly close: () => void = spyOnEngine(() => Life.current);
  private readonly name: string;
  private readonly steps: readonly Step[];
  private readonly settings: Settings;
  private readonly seed: number;
  private readonly chances = new Chances();
  private readonly rests = new Map<number, Rest>();
  private cuts: readonly Cut[] = [];

  private constructor({ name, text, world }: Transcript, seed: number) {
    this.name = name;
    this.steps = parseTranscript(name, text).flatMap(inParts);
    this.settings = loadSettings({ world }, {});
    this.seed = [...name].reduce((sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) | 0, seed);
  }

  /** Throws if the transcript does not go as written, even with no crash. */
  static async open(transcript: Transcript, seed: number): Promise<Crashes> {
    const crashes = new Crashes(transcript, seed);
    try {
      await crashes.playWithoutCrash();
    } catch (error) {
      crashes.close();
      throw error;
    }
    return crashes;
  }

  /** Every point, in the seed's order. Those of a step with many commits come later, or long waits would be most of a sample. */
  points(): number[] {
    const random = seededRandom(this.seed);
    const inStep = new Map<number, number>();
    for (const { step } of this.cuts) inStep.set(step, (inStep.get(step) ?? 0) + 1);
    return this.cuts
      .map(({ step }, point) => ({ point, key: -Math.log(1 - random()) * Math.sqrt(inStep.get(step) ?? 1) }))
      .sort((a, b) => a.key - b.key)
      .map(({ point }) => point);
  }

  /** The same seed and point always give the same run. */
  async crashAfter(point: number): Promise<Outcome> {
    const cut = this.cuts[point];
    if (!cut) throw new Error(`${this.name} has only ${this.cuts.length} commits`);
    const random = seededRandom(this.seed + Math.imul(point + 1, 0x2545f491));
    const toEnd = random() < SHARE_TO_END;
    const lost = this.lossAt(cut, cut.step);
    if (lost) return { point, lost };
    const { cuts, ...first } = await this.recover([cut], toEnd);
    const during = cuts.filter((later) => later.step === cut.step && !this.lossAt(later, cut.step));
    const second = random() < SHARE_TWICE ? during[Math.floor(random() ** 2 * during.length)] : undefined;
    if (first.failure || !second) return { point, ...first };
    const { failure } = await this.recover([cut, second], false);
    const where = `after a second crash, at commit ${cuts.indexOf(second)} of the recovery`;
    return { point, ...first, crashedTwice: true, failure: failure && `${where}: ${failure}` };
  }

  private async playWithoutCrash(): Promise<void> {
    const life = new Life(this.settings, this.chances);
    let line = 0;
    try {
      await life.begin();
      this.rests.set(STARTING, life.rest());
      for (const [index, step] of this.steps.entries()) {
        line = step.line;
        if (!isCheck(step)) life.beginStep(index);
        await life.take(step);
        if (!isCheck(step)) this.rests.set(index, life.rest());
      }
      this.cuts = life.cuts;
    } catch (error) {
      throw error instanceof Refusal ? new Error(`${this.name}:${line}: with no crash, ${error.message}`) : error;
    } finally {
      await life.end();
    }
  }

  private lossAt({ losses }: Cut, index: number): string | undefined {
    const step = this.steps[index];
    return step && losses.find(({ isMissedBy }) => isMissedBy(step))?.what;
  }

  /**
   * What a player or the transcript asked for is not stored until the engine has taken it up. So the step that was
   * under way is taken again if the run fails without that. A step that had any effect then has it twice, and fails.
   */
  private async recover(crashes: Cut[], toEnd: boolean): Promise<Omit<Outcome, "point"> & { cuts: Cut[] }> {
    const first = await this.playOn(crashes, false, toEnd);
    const does = this.steps[crashes[0]?.step ?? STARTING]?.does;
    if (!first.failure || does === undefined || does === "wait" || does === "restart") return first;
    const again = await this.playOn(crashes, true, toEnd);
    if (!again.failure) return { ...again, tookAgain: true };
    const failures = [first.failure, `with the step taken again, ${again.failure}`];
    return { ...first, failure: failures.sort((a, b) => a.length - b.length).join("\nor ") };
  }

  private async playOn(
    crashes: Cut[],
    again: boolean,
    toEnd: boolean,
  ): Promise<{ failure?: string; reachedEnd: boolean; cuts: Cut[] }> {
    const cut = crashes.at(-1) as Cut;
    const life = new Life(this.settings, this.chances, cut);
    const { cuts } = life;
    const ahead = [...this.rests].filter(([index]) => index >= cut.step);
    const workBefore = ahead[0]?.[1].work ?? 0;
    let at = cut.step;
    const failed = (what: string) => ({
      failure: `crashed in ${this.describe(cut.step)}; after ${at === cut.step ? "it" : this.describe(at)}:\n${what}`,
      reachedEnd: false,
      cuts,
    });
    try {
      await life.begin();
      for (const [count, [index, expected]] of ahead.entries()) {
        const isFar = !toEnd && (count > STEPS_AHEAD || (count > 1 && expected.work - workBefore > WORK_AHEAD));
        if (isFar || crashes.some((crash) => this.lossAt(crash, index))) return { reachedEnd: false, cuts };
        at = index;
        if (count > 0) life.beginStep(index);
        const step = count > 0 ? this.steps[index] : this.restOfStep(cut, again);
        if (step) await life.take(step);
        const found = differences(expected, life.rest(), (move) => life.world.library.moves.since(move));
        if (found.length > 0) return failed(found.join(""));
      }
      return { reachedEnd: true, cuts };
    } catch (error) {
      return failed(error instanceof Refusal ? error.message : String((error as Error).stack));
    } finally {
      await life.end();
    }
  }

  private restOfStep({ step: index, stepBegan, now, hasStopped }: Cut, again: boolean): Step | undefined {
    const step = this.steps[index];
    if (step?.does === "wait") return { ...step, seconds: (Math.round(step.seconds * 1000) - now + stepBegan) / 1000 };
    // A server that crashed as it was stopping is stopped again.
    if (step?.does === "restart") return hasStopped ? undefined : step;
    return again ? step : undefined;
  }

  private describe(index: number): string {
    const step = this.steps[index];
    if (!step) return "the first start";
    return `line ${step.line} (${step.does === "type" ? `${step.name}> ${step.text}` : `@${step.does}`})`;
  }
}
