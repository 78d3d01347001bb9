// A player: the object in which typed commands run, and the other end of a session.

import { offerDrafts } from "../../src/commands/building/drafts.ts";
import type { Interaction, Typist } from "../../src/commands/context.ts";
import { CommandContext } from "../../src/commands/context.ts";
import { dispatch, dispatchScripted } from "../../src/commands/dispatch.ts";
import { showChangeOfVeil, showRoom } from "../../src/commands/playing/showing.ts";
import type { Account } from "../../src/protocol/accounts.ts";
import { Refusal } from "../../src/protocol/errors.ts";
import { type ActorId, accountOf } from "../../src/protocol/ids.ts";
import type { Source } from "../../src/protocol/ledger.ts";
import { type Cause, type Envelope, inBackground, type MessageOf } from "../../src/protocol/messages.ts";
import type { Rename } from "../../src/protocol/renaming.ts";
import type { SavedLink, SavedPlayer } from "../../src/protocol/saved-player.ts";
import { COMMAND_PROMPT, type Prompt, type ToSession } from "../../src/protocol/session-messages.ts";
import type { Value } from "../../src/protocol/values.ts";
import type { View } from "../../src/protocol/views.ts";
import type { Card } from "../../src/protocol/world.ts";
import { isLasting } from "../../src/runtime/calls.ts";
import { sentence } from "../../src/world/speech.ts";
import { titleOf } from "../../src/world/things.ts";
import type { World } from "../../src/world/world.ts";
import { credit } from "../object/data.ts";
import type { StoredObject } from "../object/record.ts";
import { about, WorldObject } from "../object/world-object.ts";
import { Absence } from "./absence.ts";
import { Activity } from "./activity.ts";
import { checkGuards, checkVeil } from "./checks.ts";
import { Conversation } from "./conversation.ts";
import { Debugger } from "./debugger.ts";
import { exchange } from "./exchange.ts";
import { endNewness } from "./first-login.ts";
import { resumeLink } from "./link.ts";
import { Presence } from "./presence.ts";
import { answerRequest } from "./requests.ts";
import { ResumedCommands } from "./resumed-commands.ts";
import { restorePlayer, savePlayer } from "./saving.ts";
import { Screens } from "./screens.ts";
import { Sight } from "./sight/sight.ts";
import { Status } from "./status.ts";

export class Player extends WorldObject implements Typist {
  readonly presence: Presence = new Presence(this);
  readonly absence: Absence = new Absence(this);
  readonly conversation: Conversation = new Conversation(this);
  readonly activity: Activity = new Activity(this);
  readonly status: Status = new Status(this);
  readonly screens: Screens = new Screens(this);
  readonly sight: Sight = new Sight(this);
  readonly debugger: Debugger = new Debugger(this);
  /** Whether the client that sent the last line has an editor of its own. */
  hasEditor = false;
  /** Whether that client has no use for views. */
  textOnly = false;
  followsLog = true;
  lastLine: string | undefined;
  private knownAccount: Account | undefined;
  private accountsRevision = 0;
  private isHalted = false;
  private interaction: Interaction | undefined;
  /** The login or line for which the session is waiting. */
  private awaited: CommandContext | undefined;
  /** Undefined unless a restart has interrupted a command. */
  private resumed: ResumedCommands | undefined;
  /** All the work that one line sets off shares its `usage`. */
  private latestCommand: Cause["usage"] | undefined;
  /** From when it has been restored until the player has their session again. */
  private savedLink: SavedLink | undefined;
  private shownPrompt: Prompt = COMMAND_PROMPT;

  constructor(world: World, id: ActorId, stored: StoredObject | undefined) {
    super(world, id, stored);
    this.record.onAttribute = () => this.noteUnderWay();
  }

  static hasAccount(world: World, id: ActorId): boolean {
    return world.accounts.of(id) !== undefined;
  }

  /** Read afresh after any change, so that a change of role takes effect at once. */
  get account(): Account {
    const { accounts, places } = this.world;
    if (!this.knownAccount || this.accountsRevision !== accounts.revision) {
      const key = accountOf(this.id);
      // A deleted account's player still has to leave the game, perhaps after a crash.
      const name = this.knownAccount?.name ?? places.get(this.id)?.card.name ?? key;
      this.knownAccount = accounts.of(this.id) ?? { name, key, role: "player" };
      this.accountsRevision = accounts.revision;
    }
    return this.knownAccount;
  }

  override get needsSource(): boolean {
    return false;
  }

  tell(text: string, cause: Cause, view?: View): void {
    this.toSession({ type: "output", text, view: this.textOnly ? undefined : view }, cause);
  }

  toSession(message: ToSession, cause: Cause): void {
    const { session } = this.presence;
    if (session) this.world.router.send(this.id, session, message, cause);
  }

  /** The player has typed a new command, or been moved, and so is no longer using any builder's thing. */
  turnTo(command: Cause | undefined): void {
    const earlier = this.latestCommand;
    this.latestCommand = command?.usage;
    if (earlier && earlier !== command?.usage) {
      earlier.isSuperseded = true;
      this.world.router.work.noteUsage(this.id, earlier);
    }
    this.world.logins.endUse(this.id);
  }

  /** False for a command that is still going on, such as a slow `get all`, after the player has turned to another. */
  isLatest({ usage }: Cause): boolean {
    return usage === this.latestCommand;
  }

  /** From now on lines go to the interaction, or with none are commands again. */
  interact(interaction: Interaction | undefined): void {
    this.interaction = interaction;
    this.updatePrompt();
  }

  resumeLink(): void {
    resumeLink(this, this.savedLink);
    this.savedLink = undefined;
  }

  /** The connection has gone, or been replaced by one that knows nothing of what was under way. */
  sessionEnded(): void {
    this.interaction = this.lastLine = undefined;
    this.shownPrompt = COMMAND_PROMPT;
    this.textOnly = false;
    this.sight.close();
    this.debugger.letGo();
  }

  get prompt(): Prompt {
    const prompt = this.interaction?.prompt ?? this.conversation.prompt ?? this.screens.prompt;
    if (!this.presence.isArriving || !prompt.choices) return prompt;
    const quit = { label: this.world.text.phrase("first-login-quit"), line: "/q" };
    return { ...prompt, choices: prompt.choices.map((choice) => (choice.line === "/q" ? quit : choice)) };
  }

  /** `ifUnknown` is said in place of the usual answer to a word that nobody knows. */
  runCommand(context: CommandContext, line: string, ifUnknown?: string): Promise<void> {
    if (!this.presence.isArriving) return dispatch(context, line, ifUnknown);
    context.tell(context.phrase("first-login-unfinished"));
    if (ifUnknown !== undefined) context.tell(ifUnknown);
    this.conversation.askAgain(context.cause);
    return Promise.resolve();
  }

  checkVeil(cause: Cause): Promise<string | undefined> | undefined {
    return checkVeil(this, cause);
  }

  checkGuards(verb: () => string, cause: Cause): Promise<string | undefined> | undefined {
    return checkGuards(this, verb, cause);
  }

  updatePrompt(): void {
    const { prompt } = this;
    if (prompt === this.shownPrompt) return;
    this.presence.note(this.conversation.asking && !this.interaction ? "answer" : prompt.mode);
    if (this.presence.session) this.shownPrompt = prompt;
    this.toSession({ type: "prompt", prompt }, inBackground());
  }

  act(cause: Cause, work: (context: CommandContext) => Promise<void>): Promise<void> {
    return CommandContext.run(this, cause, work);
  }

  protected override rename(rename: Rename): void {
    super.rename(rename);
    this.conversation.rename(rename);
    this.activity.rename(rename);
  }

  abandonWork(): void {
    this.conversation.end(inBackground());
    void this.activity.interrupt(inBackground());
    this.world.attributes.delete(this.id);
    this.noteUnderWay();
  }

  override setFields(fields: readonly (readonly [string, Value])[], source: Source): void {
    super.setFields(fields, source);
    this.sight.noteFields(fields);
    if (this.presence.session) this.screens.refreshPromptSoon();
    this.status.noteVitals();
  }

  override refreshCard(): void {
    super.refreshCard();
    this.status.noteVitals();
  }

  override get isSettled(): boolean {
    const { presence } = this;
    // The wait for a dropped link would begin again on another node.
    const isBetween = presence.isArriving || (presence.online && !presence.session);
    return !(isBetween || this.interaction || this.debugger.stop || this.resumed?.underWay) && super.isSettled;
  }

  override trySleep(): boolean {
    return !this.presence.online && !this.absence.isAwaited && super.trySleep();
  }

  override halting(): void {
    this.isHalted = true;
    this.noteUnderWay();
    this.debugger.letGo();
  }

  override leaveOff(): void {
    const { awaited, world, id } = this;
    // Its calls are about to be dropped, so it will never end.
    if (awaited && world.router.calls.madeBy(id).some(({ call }) => !isLasting(call)))
      awaited.tell(awaited.phrase("command-cut-short"));
    awaited?.release();
    this.presence.letGo();
    this.absence.end();
    this.conversation.letGo();
    world.attributes.delete(id);
  }

  override savedPlayer(): SavedPlayer | null {
    return savePlayer(this, this.isHalted);
  }

  /** Something that `savedPlayer` gives has changed. It is committed with the tasks that it concerns. */
  noteUnderWay(): void {
    this.checkpoint.notePlayer(false);
  }

  override pickUp(saved: SavedPlayer | undefined, cause: Cause): void {
    this.savedLink = saved?.link;
    restorePlayer(this, saved, cause);
  }

  override handleLostActors(wasLost: (id: ActorId) => boolean): void {
    const { session } = this.presence;
    if (session && wasLost(session)) this.presence.detach(session);
    this.conversation.handleLostActors(wasLost);
    this.debugger.handleLostActors(wasLost);
    super.handleLostActors(wasLost);
  }

  protected override names(): Pick<Card, "name" | "short" | "keywords"> {
    const { name } = this.account;
    return { name, short: name, keywords: [name.toLowerCase()] };
  }

  protected override handle(envelope: Envelope): unknown {
    const { message, from, cause } = envelope;
    switch (message.type) {
      case "hear":
        // Whoever changes a role tells the player of it.
        if (!message.view) this.status.noteRole();
        return this.tell(message.text, cause, message.view);
      case "show":
        return this.status.show(message.view, cause);
      case "exits_changed":
        return this.sight.noteChange("room");
      case "party_changed":
        return this.sight.noteChange("party");
      case "refresh":
        return this.sight.refresh(cause);
      case "check_veil":
        return showChangeOfVeil(new CommandContext(this, cause, () => {}));
      case "perform":
        return this.perform(about(envelope, message));
      case "report":
        return this.followsLog ? this.tell(message.text, cause) : undefined;
      case "workshop":
        if (from !== this.presence.session) throw new Refusal(this.world.text.phrase("login-needed"));
        return answerRequest(this, new CommandContext(this, cause, () => {}), message.request, message.hasEditor);
      case "input":
        this.hasEditor = message.hasEditor ?? false;
        if (from === this.presence.session) this.textOnly = message.textOnly ?? false;
        if (from === this.presence.session) return this.act(cause, (context) => this.take(context, message.line));
        // It was told so before, unless that was lost with a node.
        return void this.world.router.send(this.id, from, { type: "close", text: "" }, cause);
      case "input_lost":
        return this.interaction ? this.interaction.lineLost?.() : this.conversation.lineLost(cause);
      case "attach":
        if (!Player.hasAccount(this.world, this.id)) throw new Refusal(this.world.text.phrase("login-deleted"));
        this.hasEditor = message.hasEditor ?? false;
        return this.act(cause, async (context) => {
          this.awaited = context;
          await this.presence.attach(from, context);
          await offerDrafts(context);
          if (this.awaited === context) this.awaited = undefined;
        });
      case "skip_first_login":
        return endNewness(this);
      case "detach":
        return this.presence.detach(from);
      case "boot":
        this.world.accounts.revokeToken(this.id);
        return this.presence.leave(message.text, cause);
      case "renamed":
        this.refreshCard();
        this.status.noteRole();
        this.screens.refreshPromptSoon();
        return this.tell(this.world.text.phrase("account-renamed", { name: this.account.name }), cause);
      case "destroyed":
        this.absence.end();
        return super.handle(envelope);
      case "moved":
        this.turnTo(undefined);
        this.conversation.leftRoom(message.thread, cause);
        return this.act(cause, async (context) => {
          await this.activity.interrupt(cause, message.thread);
          await showRoom(context);
          await this.screens.refreshPrompt(cause);
        });
      case "converse":
        return this.conversation.join(about(envelope, message));
      case "follow":
        return this.conversation.follow(from, message);
      case "resting":
        return this.conversation.resting(message.thread);
      case "conversed":
        return this.conversation.taskEnded(from, message);
      case "rejoin":
        return this.rejoinConversation(about(envelope, message));
      case "debug_stopped":
        return this.debugger.stopped(message.stop, cause);
      case "debug_released":
        return this.debugger.released(message, cause);
      case "debug_forbidden":
        return this.debugger.letGo();
      case "debug_moved":
        return this.debugger.moved(message.lost, cause);
      case "busy":
        return this.activity.begin(about(envelope, message));
      case "interrupt":
        return this.activity.interrupt(cause, message.thread);
      case "exchange":
        return exchange(this, about(envelope, message));
      case "credit":
        return this.paid(message, cause);
      default:
        return super.handle(envelope);
    }
  }

  private async take(context: CommandContext, line: string): Promise<void> {
    this.awaited = context;
    try {
      if (this.resumed?.underWay) await this.resumed.underWay;
      if (this.lifeCycle.suspended) return;
      if (this.interaction) await this.interaction.take(context, line);
      else if (this.presence.isArriving && this.isQuit(line)) await dispatch(context, "quit");
      else if (this.conversation.asking) await this.conversation.take(context, line);
      else await this.runCommand(context, line);
    } finally {
      if (this.awaited === context) this.awaited = undefined;
    }
    this.status.noteRole();
    const rendering = this.screens.refreshPrompt(context.cause);
    if (rendering) await rendering;
    this.updatePrompt();
  }

  /** A node that has died may have sent word of this very conversation, which must be read first. */
  private rejoinConversation(envelope: Envelope<MessageOf<"rejoin">>): Promise<void> | void {
    const recovery = this.world.router.recoveries.of(this.id);
    if (!recovery) return this.conversation.rejoin(envelope);
    void recovery.then(() => this.world.router.relay(this.id, envelope));
  }

  /** A command's own work needs a command's context. */
  protected override resumeWork(envelope: Envelope<MessageOf<"workflow">>): Promise<unknown> {
    const { message, cause } = envelope;
    if (message.task !== undefined || message.by !== this.id) return super.resumeWork(envelope);
    if (!cause.usage.isSuperseded) this.latestCommand ??= cause.usage;
    this.resumed ??= new ResumedCommands(this);
    return this.resumed.resume(envelope);
  }

  /** A line is not read twice, since its words may by then name other things. What it began goes on by itself. */
  private async perform(envelope: Envelope<MessageOf<"perform">>): Promise<boolean> {
    const { presence, interaction, conversation, world } = this;
    const {
      message: { line },
      cause,
    } = envelope;
    const steps = world.router.work.stepsOf(envelope);
    if (steps.recall("read")) {
      // The letters of what it began are opened just after this one.
      await Promise.resolve();
      await this.resumed?.underWay;
      return true;
    }
    if (!presence.isAtKeyboard || presence.isArriving || interaction || conversation.asking) return false;
    steps.once("read", () => {});
    await this.act(cause, (context) => dispatchScripted(context, line));
    return true;
  }

  /** Every question offers `/q`, and a newcomer has nothing to go back to. */
  private isQuit(line: string): boolean {
    const typed = line.trim();
    return /^\/\s*q$/i.test(typed) || this.world.text.isWord("words-command-quit", typed.replace(/^\//, ""));
  }

  private paid(message: MessageOf<"credit">, cause: Cause): void {
    if (!credit(this, message)) return;
    const payer = sentence(titleOf(this.world, message.payer));
    const key = message.returned ? "gold-returned" : "gold-received";
    this.tell(this.world.text.phrase(key, { payer, gold: message.gold }), cause);
  }
}
