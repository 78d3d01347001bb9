// One connection's stay: logging in, then lines to its player and output from it.

import { performance } from "node:perf_hooks";
import { setImmediate as nextPass } from "node:timers/promises";
import { type Actor, createActor } from "xstate";
import type { Accounts } from "../accounts/accounts.ts";
import type { Admission } from "../accounts/admission.ts";
import { passwordFault } from "../accounts/passwords.ts";
import type { Outcome } from "../accounts/visits.ts";
import { type Account, playerOf } from "../protocol/accounts.ts";
import { Refusal, withoutSetting } from "../protocol/errors.ts";
import type { ActorId } from "../protocol/ids.ts";
import type { Limits } from "../protocol/limits.ts";
import { type Envelope, typedBy } from "../protocol/messages.ts";
import type { ClientReply, ClientRequest } from "../protocol/requests.ts";
import { COMMAND_PROMPT, type FromSession, type Prompt } from "../protocol/session-messages.ts";
import type { CallFailure, CallOptions } from "../runtime/calls.ts";
import type { Cancel, Clock } from "../runtime/clock.ts";
import type { Journal } from "../runtime/journal.ts";
import type { Post, Recipient } from "../runtime/mailbox.ts";
import type { Router } from "../runtime/router.ts";
import type { Ticker } from "../runtime/ticker.ts";
import type { Catalogue, Variables } from "../text/catalogue.ts";
import { dropControls } from "../text/controls.ts";
import { plain, stripMarkup } from "../text/markup.ts";
import { addressBanNotice } from "./ban-notices.ts";
import type { Connection, Input, Output } from "./connection.ts";
import type { Courier } from "./courier.ts";
import { describeChange, describeDisplay, displayArguments, readChange } from "./display-command.ts";
import { InputQueue, type Line } from "./input-queue.ts";
import type { LoginThrottle } from "./login-throttle.ts";
import { type SessionEffects, sessionMachine } from "./machine.ts";
import { loginHelp } from "./opening.ts";
import { Outbox, type Outlet } from "./outbox.ts";
import { isOrdinary, Screen } from "./screen.ts";

export interface SessionServices {
  /** The id of the node, if it is not alone. */
  readonly node?: string;
  readonly router: Router;
  readonly journal: Journal;
  readonly accounts: Accounts;
  /** Without it, anyone may sign up from anywhere, and no login is logged. */
  readonly admission?: Admission;
  readonly text: Catalogue;
  readonly clock: Clock;
  readonly limits: Limits;
  /** Given if commands are to wait for the game tick. */
  readonly lockstep?: Ticker;
  /** Hears that a line has run, and the `performance.now()` at which it began. */
  readonly onCommand?: (began: number) => void;
  readonly onFault: (error: unknown) => void;
}

/** What it has from being one of a node's sessions. */
interface Lodging {
  readonly throttle: LoginThrottle;
  readonly courier: Courier;
  /** Closes the connection, and gives up its place. */
  readonly disconnect: () => void;
}

/** A command may make several calls in a row, each with a deadline of its own. */
const CALLS_PER_COMMAND = 6;

export class Session implements Recipient, Input, Outlet {
  private readonly id: ActorId;
  private readonly connection: Connection;
  private readonly disconnect: () => void;
  private readonly services: SessionServices;
  private readonly machine: Actor<typeof sessionMachine>;
  private readonly queue: InputQueue;
  private readonly outbox: Outbox;
  private readonly screen: Screen;
  private readonly callOptions: CallOptions;
  private prompt: Prompt = COMMAND_PROMPT;
  /** Set from the request to attach until the player has been told to detach, or has let go itself. */
  private player: ActorId | undefined;
  private playing = false;
  private cancelLoginDeadline: Cancel | undefined;
  private onSettled: (() => void) | undefined;

  constructor(
    id: ActorId,
    connection: Connection,
    services: SessionServices,
    { throttle, courier, disconnect }: Lodging,
  ) {
    const { clock, limits, text } = services;
    this.id = id;
    this.connection = connection;
    this.services = services;
    this.callOptions = { deadlineMs: CALLS_PER_COMMAND * limits.call_seconds * 1000 };
    this.screen = new Screen(text, connection.terminal);
    this.disconnect = disconnect;
    this.outbox = new Outbox(this, courier);
    this.queue = new InputQueue({
      clock,
      limits,
      text,
      lockstep: services.lockstep,
      mode: () => (this.playing ? this.prompt.mode : undefined),
      run: (line) => this.run(line),
      onFull: (full) => (full ? connection.pause() : connection.resume()),
      onEmpty: () => this.outbox.prompt(),
      onEnd: () => this.close(),
    });
    const effects: SessionEffects = {
      accounts: services.accounts,
      admission: services.admission,
      addressBan: (name) => this.addressBan(services.accounts.find(name)),
      noteVisit: (name, outcome) => this.noteVisit(name, outcome),
      text,
      say: (markup) => this.outbox.say(markup),
      setPrompt: (prompt) => this.setPrompt(prompt),
      countAttempt: () => throttle.attempt(connection),
      attach: (name) => this.attach(name),
      detach: () => this.detach(),
      close: () => this.finish(),
      fault: services.onFault,
    };
    this.machine = createActor(sessionMachine, { input: effects });
  }

  get idle(): boolean {
    return this.queue.idle && this.outbox.idle && !this.machine.getSnapshot().hasTag("hashing");
  }

  start(admitted: Account | undefined): void {
    const { router, clock, limits, onFault, accounts, text } = this.services;
    const account = admitted ?? accounts.holderOf(this.connection.token ?? "", clock.now());
    router.attach(this.id, this);
    this.cancelLoginDeadline = clock.after(limits.login_seconds * 1000, () => {
      this.connection.reachedLimit?.("login_seconds");
      this.close(text.phrase("login-too-slow"));
    });
    this.machine.subscribe({
      next: () => this.noteState(),
      error: (error) => {
        onFault(error);
        this.finish();
      },
    });
    this.machine.start();
    if (account) {
      this.machine.send({ type: "admit", name: account.name });
      this.queue.waitFor(this.settled());
    } else {
      const banner = text.phrase("banner", { world: plain(this.connection.worldName ?? "Mummer") });
      this.outbox.say(`${banner}\n${this.addressBan(undefined) ?? loginHelp(this.services)}`);
    }
  }

  plays(player: ActorId): boolean {
    return this.player === player;
  }

  /** Call it when its account has changed, or its address has been banned. */
  review(): void {
    const { accounts, router, text } = this.services;
    const { player } = this;
    const account = player === undefined ? undefined : accounts.of(player);
    const farewell = player && !account ? text.phrase("login-deleted") : this.addressBan(account);
    if (farewell === undefined) {
      if (player) accounts.noteAddress(player, this.connection.address);
      return;
    }
    // Or the character would linger, as after a dropped link.
    if (player && account) router.send(this.id, player, { type: "boot", text: "" }, typedBy(player));
    this.close(farewell);
  }

  line(text: string): void {
    this.queue.push(dropControls(text));
  }

  async logIn(typedName: string, password: string): Promise<void> {
    if (this.player || this.queue.busy) throw this.refusal("login-gmcp-busy");
    const name = this.services.accounts.find(typedName)?.name;
    if (!name) throw this.refusal("login-gmcp-no-account");
    this.machine.send({ type: "connect", name, password });
    const settled = this.settled();
    this.queue.waitFor(settled);
    await settled;
    if (!this.playing) throw this.refusal("login-gmcp-failed", { name });
  }

  tell(markup: string): void {
    this.outbox.say(markup);
  }

  async request(request: ClientRequest): Promise<ClientReply> {
    const { router, journal } = this.services;
    if (!this.player) throw this.refusal("login-needed");
    try {
      return await router.ask(
        this.id,
        this.player,
        { type: "workshop", request, hasEditor: this.connection.hasEditor },
        typedBy(this.player),
        this.callOptions,
      );
    } catch (error) {
      throw new Refusal(stripMarkup((error as CallFailure).message));
    } finally {
      await journal.saved();
    }
  }

  overlong(): void {
    this.queue.push(null);
  }

  end(): void {
    this.queue.end();
  }

  drop(): void {
    this.close();
  }

  close(text?: string): void {
    if (this.machine.getSnapshot().status === "active") this.machine.send({ type: "close", text });
  }

  takesAtOnce(letter: Post): boolean {
    return "reply" in letter || letter.message.type !== "close";
  }

  receive({ message }: Envelope): void {
    // What a player says after an attach has been given up is not for whoever logs in next.
    if (!this.player) return;
    if (message.type === "output") {
      this.outbox.say(message.text);
      if (message.view) this.outbox.show(message.view);
    } else if (message.type === "view") {
      if (message.view.shows === "vitals") this.screen.vitals = message.view.vitals;
      this.outbox.show(message.view);
    } else if (message.type === "prompt") this.setPrompt(message.prompt);
    else if (message.type === "close") {
      this.player = undefined;
      this.close(message.text);
    } else throw new Refusal(`a session does not answer ${message.type}`);
  }

  duePrompt(): Prompt | undefined {
    return this.queue.busy ? undefined : this.prompt;
  }

  write(output: Output): void {
    this.connection.write(this.screen.fit(output));
  }

  hangUp(): void {
    const messages = this.screen.release();
    const { width, colour } = this.screen.inEffect;
    if (messages.length > 0) this.connection.write({ messages, prompt: undefined, width, unstyled: !colour });
    this.disconnect();
  }

  trySleep(): boolean {
    return false;
  }

  private run(line: Line): Promise<void> {
    if (line === null) {
      this.connection.reachedLimit?.("line_bytes");
      this.outbox.say(this.services.text.phrase("connection-line-too-long"));
    }
    const page = this.screen.turnPage(line);
    for (const text of page ?? []) this.outbox.say(text);
    // These lines do not pass through the scheduler either: see `takeAtLogin`.
    if (page || (line !== null && this.takeDisplay(line)))
      return this.queue.length > 0 ? nextPass() : Promise.resolve();
    if (!this.player) return this.takeAtLogin(line);
    const { hasEditor, textOnly } = this.connection;
    const message: FromSession = line === null ? { type: "input_lost" } : { type: "input", line, hasEditor, textOnly };
    const began = performance.now();
    const end = (failure?: unknown): void => {
      if (failure) this.explain(failure as CallFailure);
      this.services.onCommand?.(began);
    };
    return this.ask(this.player, message).then(() => end(), end);
  }

  /** Gives whether the line was the `display` command. Where it might be an answer, it needs a slash. */
  private takeDisplay(line: string): boolean {
    const { accounts, text } = this.services;
    const rest = displayArguments(line, text);
    if (rest === undefined || this.prompt.mode !== "command" || this.namesAccount(line)) return false;
    if (this.player && !isOrdinary(this.prompt) && !line.trimStart().startsWith("/")) return false;
    const { screen, outbox } = this;
    if (rest === "") {
      outbox.say(describeDisplay(screen.chosen, screen.inEffect, text));
      return true;
    }
    const change = readChange(rest, text);
    if (typeof change === "string") outbox.say(change);
    else {
      screen.choose({ [change.name]: change.value });
      if (this.player) accounts.setDisplay(this.player, screen.chosen);
      outbox.say(describeChange(change, text));
    }
    return true;
  }

  /** An account may be older than the world's language, and be called by one of that language's commands. */
  private namesAccount(line: string): boolean {
    return this.prompt.form?.kind === "login" && this.services.accounts.find(line) !== undefined;
  }

  /** Where a password is asked for, only a word that is too short to be one can mean quit. */
  private quitsLogin(line: string): boolean {
    const { text } = this.services;
    if (!text.isWord("words-command-quit", line.trim())) return false;
    return this.prompt.mode === "secret" ? passwordFault(line, text) !== undefined : !this.namesAccount(line);
  }

  private refusal(key: string, variables?: Variables): Refusal {
    return new Refusal(stripMarkup(this.services.text.phrase(key, variables)));
  }

  private async takeAtLogin(line: Line): Promise<void> {
    if (line !== null && this.quitsLogin(line)) this.close(this.services.text.phrase("login-goodbye"));
    else if (line !== null) this.machine.send({ type: "line", line });
    await this.settled();
    // These lines do not pass through the scheduler, which is what lets other sockets be served during a flood.
    if (!this.playing && this.queue.length > 0) await nextPass();
  }

  /** Resolves when the machine is ready for another line. */
  private settled(): Promise<void> {
    return new Promise((resolve) => {
      this.onSettled = resolve;
      this.noteState();
    });
  }

  private noteState(): void {
    const state = this.machine.getSnapshot();
    this.playing = state.matches("playing");
    if (this.playing) this.cancelLoginDeadline?.();
    if (!state.hasTag("hashing") && !state.hasTag("attaching")) this.onSettled?.();
  }

  private setPrompt(prompt: Prompt): void {
    const isNew = prompt.text !== this.prompt.text || prompt.mode !== this.prompt.mode;
    // A new figure in the prompt waits for the next output, or it would break into what the player is typing.
    const waits = isOrdinary(prompt) && isOrdinary(this.prompt) && !this.connection.hasPromptBox;
    if (isNew && !waits) this.outbox.prompt();
    this.prompt = prompt;
  }

  private ask(player: ActorId, message: FromSession): Promise<void> {
    return this.services.router.ask(this.id, player, message, typedBy(player), this.callOptions);
  }

  private readonly explain = ({ reason, message }: CallFailure): void => {
    if (reason === "ended") return;
    this.outbox.say(this.services.text.phrase("connection-unfinished", { reason: plain(withoutSetting(message)) }));
  };

  private addressBan(account: Account | undefined): string | undefined {
    const ban = this.services.admission?.banOn(this.connection.address, account);
    return ban && addressBanNotice(this.services.text, ban);
  }

  private noteVisit(name: string, outcome: Outcome): void {
    const account = this.services.accounts.find(name);
    if (account) this.services.admission?.visits.note(playerOf(account), this.connection.address, outcome);
  }

  private attach(name: string): Promise<void> {
    const { accounts, journal, clock } = this.services;
    const { connection } = this;
    const account = accounts.find(name);
    if (!account) return Promise.reject(this.refusal("login-gmcp-no-account"));
    this.noteVisit(name, "logged in");
    accounts.noteAddress(name, connection.address);
    if (connection.remember && accounts.holderOf(connection.token ?? "", clock.now())?.name !== name) {
      const issued = accounts.issueToken(name, clock.now());
      journal.afterSaved(() => connection.remember?.(issued));
    }
    // What was chosen before logging in is newer than what was saved.
    const { chosen } = this.screen;
    this.screen.choose({ ...accounts.displayOf(name), ...chosen });
    if (Object.keys(chosen).length > 0) accounts.setDisplay(name, this.screen.chosen);
    this.player = playerOf(account);
    this.setPrompt(COMMAND_PROMPT);
    return this.ask(this.player, { type: "attach", hasEditor: connection.hasEditor });
  }

  private detach(): void {
    if (this.player) this.services.router.send(this.id, this.player, { type: "detach" }, typedBy(this.player));
    this.player = undefined;
  }

  private finish(): void {
    this.cancelLoginDeadline?.();
    this.queue.stop();
    this.detach();
    this.services.router.detach(this.id);
    this.outbox.close();
  }
}
