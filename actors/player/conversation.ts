// A player's side of their one conversation: the open question, earlier pages, and the tasks that take part.

import type { CommandContext } from "../../src/commands/context.ts";
import { meaningOf } from "../../src/commands/verbs.ts";
import { Refusal } from "../../src/protocol/errors.ts";
import { type ActorId, WORLD } from "../../src/protocol/ids.ts";
import { type Cause, type Envelope, inBackground, type MessageOf } from "../../src/protocol/messages.ts";
import type { Question } from "../../src/protocol/player-messages.ts";
import { type Rename, renamed } from "../../src/protocol/renaming.ts";
import type { AnswerText } from "../../src/protocol/requests.ts";
import type { Participant, SavedConversation, TypedLines } from "../../src/protocol/saved-player.ts";
import type { Prompt } from "../../src/protocol/session-messages.ts";
import type { Value } from "../../src/protocol/values.ts";
import { CallFailure } from "../../src/runtime/calls.ts";
import type { Cancel } from "../../src/runtime/clock.ts";
import { denyEngaging, isHostOf } from "../../src/world/authority.ts";
import { ignoreCallFailure } from "../../src/world/hooks.ts";
import { FIT } from "../../src/world/likeness.ts";
import type { Absence } from "./absence.ts";
import type { Host } from "./host.ts";
import { LongAnswer, type Outcome } from "./long-answer.ts";
import { beatsAbbreviation, choiceNamed } from "./menu-words.ts";
import {
  choicesFor,
  formFor,
  hintFor,
  IDLE_MS,
  IDLE_WRITING_MS,
  meansBack,
  type OneLineQuestion,
  promptText,
  questionText,
  readAnswer,
} from "./questions.ts";

interface ConversationHost extends Host {
  readonly presence: Host["presence"] & { readonly isArriving: boolean };
  readonly absence: Absence;
  readonly hasEditor: boolean;
  updatePrompt(): void;
  runCommand(context: CommandContext, line: string, ifUnknown?: string): Promise<void>;
}

interface OpenQuestion extends Participant {
  readonly question: Question;
  readonly cancelIdle: Cancel;
  /** Given if the question wants several lines. */
  readonly long: LongAnswer | undefined;
}

const MOST_PAGES = 50;
/** Earlier pages are kept by the player, where no script's quota counts them. */
const MOST_PAGE_CHARACTERS = 64 * 1024;

export class Conversation {
  /** It was restored after a crash, which may have lost the text of its question or the line that answered it. */
  mayBeUnseen = false;
  private readonly player: ConversationHost;
  private thread: string | undefined;
  private participants: Participant[] = [];
  private open: OpenQuestion | undefined;
  /** The `sayNext` pages so far, and how many the player has gone back. */
  private pages: string[] = [];
  private pagesBack = 0;
  /** Changes whenever a question is asked or answered. */
  private questions = 0;
  /** Lets the line that gave an answer finish. */
  private onSettled: (() => void) | undefined;

  constructor(player: ConversationHost) {
    this.player = player;
  }

  get asking(): boolean {
    return this.open !== undefined;
  }

  get underWay(): boolean {
    return this.thread !== undefined;
  }

  get prompt(): Prompt | undefined {
    if (!this.open) return undefined;
    const { question, long } = this.open;
    const { text } = this.player.world;
    const hasEarlierPage = this.pagesBack + 1 < this.pages.length;
    return {
      text: promptText(text, question, hasEarlierPage),
      mode: long?.mode ?? "command",
      choices: choicesFor(text, question, hasEarlierPage),
      form: long ? { kind: "lines", key: long.key } : formFor(question),
    };
  }

  rename(rename: Rename): void {
    this.participants = renamed(this.participants, rename);
    if (this.open) Object.assign(this.open, { actor: rename(this.open.actor) });
  }

  join({ from, message: { thread, task, question }, cause }: Envelope<MessageOf<"converse">>): void {
    const { world, id, presence } = this.player;
    // A builder's question may have been on its way when the player left, or typed something else.
    const isWelcome = presence.online
      ? denyEngaging({ world, id: from, cause }, id) === undefined
      : this.player.absence.isAwaited && (thread === this.thread || (!this.underWay && world.ownerOf(from) === WORLD));
    if (!isWelcome) {
      world.router.send(id, from, { type: "abort", task }, cause);
      return;
    }
    if (thread !== this.thread) this.end(cause);
    this.thread = thread;
    this.follow(from, { thread, task });
    if (question) this.pose({ actor: from, task }, question, cause);
  }

  private pose(asker: Participant, question: Question, cause: Cause): void {
    const { world, id } = this.player;
    // A call that timed out can leave two tasks of one thread asking.
    if (this.open) world.router.send(id, this.open.actor, { type: "abort", task: this.open.task }, cause);
    this.openQuestion(asker, question);
    if (question.kind === "next") this.addPage(question.text);
    this.askAgain(cause);
    this.settled();
  }

  follow(actor: ActorId, { thread, task }: { thread: string; task: number }): void {
    if (thread !== this.thread || this.includes({ actor, task })) return;
    this.participants.push({ actor, task });
    this.player.noteUnderWay();
  }

  /** For a suspension. It goes on in another process. */
  letGo(): void {
    this.participants = [];
    this.thread = undefined;
    this.closeQuestion();
    this.settled();
  }

  save(): SavedConversation | null {
    const { thread, participants, open, pages, pagesBack } = this;
    if (thread === undefined) return null;
    const asked = open
      ? { actor: open.actor, task: open.task, question: open.question, ...(open.long && { typed: open.long.typed }) }
      : null;
    return { thread, participants, open: asked, pages, pagesBack };
  }

  restore({ thread, participants, open, pages, pagesBack }: SavedConversation, cause: Cause): void {
    this.thread = thread;
    this.participants = [...participants];
    if (open) this.openQuestion(open, open.question, open.typed);
    this.pages = [...pages];
    this.pagesBack = pagesBack;
    for (const participant of participants) void this.confirm(participant, cause);
  }

  rejoin({ from, message, cause }: Envelope<MessageOf<"rejoin">>): void {
    const { world, id } = this.player;
    const { thread, task } = message;
    const isKnown = this.includes({ actor: from, task });
    this.follow(from, message);
    if (thread === this.thread) void this.confirm({ actor: from, task }, cause, isKnown);
    else world.router.send(id, from, { type: "abort", task }, cause);
  }

  handleLostActors(wasLost: (id: ActorId) => boolean): void {
    for (const participant of this.participants)
      if (wasLost(participant.actor)) void this.confirm(participant, inBackground());
  }

  /** Ends it, because some part of it could not be carried over a restart. */
  cutShort(cause: Cause): void {
    if (this.thread === undefined) return;
    this.player.absence.tellCutShort(cause);
    this.end(cause);
  }

  /**
   * Either side may have been lost, or have sent its last word when the other could no longer hear. A task that is not
   * `isKnown` may simply have finished while its `rejoin` was waiting.
   */
  private async confirm(participant: Participant, cause: Cause, isKnown = true): Promise<void> {
    const { world, id } = this.player;
    const { actor, task } = participant;
    const { questions } = this;
    const held = await world.router
      .ask(id, actor, { type: "holds", task }, cause)
      .catch((error: unknown) =>
        error instanceof CallFailure && error.reason === "gone" ? null : ignoreCallFailure(error),
      );
    if (held === undefined || !this.includes(participant)) return;
    if (held === null) this.taskEnded(actor, { type: "conversed", task, cutShort: isKnown });
    else if (held.question && !this.open && questions === this.questions) {
      // A page whose answer was lost is not a new page.
      if (held.question.kind === "next" && this.pages.at(-1) === held.question.text) this.pages.pop();
      this.pose(participant, held.question, cause);
    }
  }

  private includes({ actor, task }: Participant): boolean {
    return this.participants.some((other) => other.actor === actor && other.task === task);
  }

  resting(thread: string): void {
    if (thread === this.thread) this.settled();
  }

  taskEnded(actor: ActorId, { task, cutShort }: MessageOf<"conversed">): void {
    if (cutShort && this.includes({ actor, task })) this.cutShort(inBackground());
    this.participants = this.participants.filter((other) => other.actor !== actor || other.task !== task);
    this.player.noteUnderWay();
    if (this.open?.actor === actor && this.open.task === task) {
      this.closeQuestion();
      this.player.tell(this.player.world.text.phrase("conversation-over"), inBackground());
    }
    if (this.participants.length === 0) this.end(inBackground());
    this.player.updatePrompt();
  }

  leftRoom(movedBy: string | undefined, cause: Cause): void {
    const { world, id } = this.player;
    const mayFollow = !this.open || isHostOf(world, world.ownerOf(this.open.actor), id);
    if (this.thread !== undefined && (movedBy !== this.thread || !mayFollow)) this.end(cause);
  }

  /** `recall` gets a player away from a builder's question, even where it does not move them. */
  leaveBuilder(cause: Cause): void {
    if (this.open && this.player.world.ownerOf(this.open.actor) !== WORLD) this.end(cause);
  }

  /** `/q`. Gives false if there was no conversation. */
  breakOff(text: string, cause: Cause): boolean {
    if (this.thread === undefined) return false;
    this.player.tell(text, cause);
    this.end(cause);
    return true;
  }

  end(cause: Cause): void {
    const { world, id } = this.player;
    for (const { actor, task } of this.participants) world.router.send(id, actor, { type: "abort", task }, cause);
    this.participants = [];
    this.thread = undefined;
    this.pages = [];
    this.closeQuestion();
    this.player.updatePrompt();
    this.settled();
  }

  askAgain(cause: Cause): void {
    if (!this.open) return;
    const text = this.pagesBack > 0 ? this.pages.at(-1 - this.pagesBack) : questionText(this.open.question);
    if (text) this.player.tell(text, cause);
    if (this.open.long && !this.player.hasEditor) {
      const help = [this.player.world.text.phrase("lines-help"), this.open.long.soFar];
      this.player.tell(help.filter(Boolean).join("\n"), cause);
    }
    this.player.updatePrompt();
  }

  /** Deals with a line typed while a question is open. */
  async take(context: CommandContext, typed: string): Promise<void> {
    const { open } = this;
    const line = typed.trim();
    this.player.noteUnderWay();
    if (open?.long) return this.carryOut(context, open, open.long.take(typed));
    if (!open || open.question.kind === "lines" || line.startsWith("/")) return this.player.runCommand(context, line);
    if (open.question.kind === "next" && !open.question.back && this.turnPage(context, line)) return;
    const reading = readAnswer(context.world.text, open.question, line);
    if (reading.is === "answer") return this.answer(context, open, reading.value);
    if (reading.is === "command") return this.takeWords(context, open, open.question, line);
    context.tell(reading.hint);
    this.askAgain(context.cause);
  }

  /** A line that works as a command is one. If it does not, it may name a menu's choice. */
  private async takeWords(
    context: CommandContext,
    open: OpenQuestion,
    question: OneLineQuestion,
    line: string,
  ): Promise<void> {
    const { world, player } = context;
    const hint = hintFor(world.text, question);
    const named = question.kind === "menu" ? choiceNamed(world.text, question.choices, line) : undefined;
    if (!named) return this.player.runCommand(context, line, hint);
    const { isShortened } = meaningOf(world, line.toLowerCase(), player.account.role);
    const comesFirst = this.player.presence.isArriving || (isShortened && beatsAbbreviation(world.text, line, named));
    try {
      if (!comesFirst) return await this.player.runCommand(context, line, hint);
    } catch (error) {
      if (!(error instanceof Refusal) || this.open !== open) throw error;
      // `e` into a wall is not short for an elixir.
      if (named.fit < FIT.words && error.message !== hint) throw error;
    }
    if (named.choice) return this.answer(context, open, named.choice.value);
    context.tell(`${context.phrase("question-several")} ${hint}`);
  }

  /** A line was refused at the edge for its length. */
  lineLost(cause: Cause): void {
    const outcome = this.open?.long?.cut();
    if (outcome?.is === "unfinished" && outcome.remark) this.player.tell(outcome.remark, cause);
  }

  /** For a client's editor. Throws a Refusal if that question is no longer open. */
  textFor(context: CommandContext, key: string): AnswerText {
    if (this.open?.long?.key !== key) throw context.refusal("lines-over");
    return this.open.long.forEditor;
  }

  /** From a client's editor. Throws a Refusal, and the client keeps the text, if it is not taken. */
  async takeWhole(context: CommandContext, key: string, text: string): Promise<void> {
    const { open } = this;
    if (open?.long?.key !== key) throw context.refusal("lines-over");
    const outcome = open.long.takeWhole(text);
    if (outcome.is === "unfinished") throw new Refusal(outcome.remark ?? "");
    const done = this.carryOut(context, open, outcome);
    // Nothing more is read from a client until its request is answered, so that does not wait for the script.
    if (outcome.is === "command") await done;
  }

  private async carryOut(context: CommandContext, open: OpenQuestion, outcome: Outcome): Promise<void> {
    if (outcome.is === "command") return this.player.runCommand(context, outcome.line);
    if (outcome.is === "unfinished") return outcome.remark ? context.tell(outcome.remark) : undefined;
    const settled = this.answer(context, open, outcome.value);
    // At once, since `quit` and `recall` overtake a slow script only where commands are being read.
    this.player.updatePrompt();
    return settled;
  }

  private turnPage(context: CommandContext, line: string): boolean {
    if (meansBack(context.world.text, line)) this.pagesBack = Math.min(this.pagesBack + 1, this.pages.length - 1);
    else if (line === "" && this.pagesBack > 0) this.pagesBack--;
    else return false;
    this.askAgain(context.cause);
    return true;
  }

  private addPage(text: string): void {
    const { pages } = this;
    pages.push(text);
    const isTooLong = (): boolean => pages.reduce((sum, { length }) => sum + length, 0) > MOST_PAGE_CHARACTERS;
    while (pages.length > MOST_PAGES || (pages.length > 1 && isTooLong())) pages.shift();
  }

  /** The next line may be the next answer, so this one lasts until the script asks again, sleeps or ends. */
  private answer({ world, id, cause }: CommandContext, { actor, task }: OpenQuestion, value: Value): Promise<void> {
    this.closeQuestion();
    world.logins.beginUse(id, world.ownerOf(actor), world.clock.now());
    world.router.send(id, actor, { type: "answer", task, value }, cause);
    return new Promise((resolve) => {
      const cancel = world.clock.after(world.limits.call_seconds * 1000, () => this.settled());
      this.onSettled = (): void => {
        cancel();
        resolve();
      };
    });
  }

  private openQuestion({ actor, task }: Participant, question: Question, typed?: TypedLines): void {
    const { clock, text } = this.player.world;
    this.closeQuestion();
    const long = question.kind === "lines" ? new LongAnswer(this.player, actor, question, typed) : undefined;
    const cancelIdle = clock.after(long ? IDLE_WRITING_MS : IDLE_MS, () =>
      this.breakOff(text.phrase("conversation-lapsed"), inBackground()),
    );
    this.open = { actor, task, question, cancelIdle, long };
  }

  private closeQuestion(): void {
    this.questions++;
    this.player.noteUnderWay();
    this.open?.cancelIdle();
    this.open = undefined;
    this.pagesBack = 0;
  }

  private settled(): void {
    this.onSettled?.();
    this.onSettled = undefined;
  }
}
