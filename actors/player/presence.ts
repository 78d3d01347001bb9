// Entering and leaving the game, and what happens when a link drops.

import { warnAtLogin } from "../../src/commands/building/faults.ts";
import type { CommandContext, Typist } from "../../src/commands/context.ts";
import { showParty } from "../../src/commands/playing/party.ts";
import { showRoom } from "../../src/commands/playing/showing.ts";
import { type ActorId, NOWHERE } from "../../src/protocol/ids.ts";
import { type Cause, inBackground, typedBy } from "../../src/protocol/messages.ts";
import type { Prompt, ToSession } from "../../src/protocol/session-messages.ts";
import { CallFailure } from "../../src/runtime/calls.ts";
import type { Cancel } from "../../src/runtime/clock.ts";
import type { Steps } from "../../src/runtime/steps.ts";
import type { Agent } from "../../src/world/agent.ts";
import { arrived, departed } from "../../src/world/arrivals.ts";
import { fire, isHeeded } from "../../src/world/events.ts";
import { awaken, ignoreCallFailure } from "../../src/world/hooks.ts";
import type { Login } from "../../src/world/logins.ts";
import { isLost } from "../../src/world/lost-rooms.ts";
import { announceParting } from "../../src/world/party-upkeep.ts";
import { tellRoom } from "../../src/world/speech.ts";
import { relocate } from "../../src/world/things.ts";
import { defineWorkflow, runWorkflow } from "../../src/world/workflows.ts";
import type { Absence } from "./absence.ts";
import type { Activity } from "./activity.ts";
import { showMissed } from "./catching-up.ts";
import type { Conversation } from "./conversation.ts";
import { endNewness, hasFirstLogin, type Newcomer, runFirstLogin } from "./first-login.ts";
import { Interrupted } from "./interrupted.ts";
import type { Screens } from "./screens.ts";
import type { Status } from "./status.ts";

interface PresenceHost extends Newcomer, Pick<Typist, "account" | "tell" | "interact"> {
  readonly absence: Absence;
  readonly activity: Activity;
  readonly conversation: Conversation;
  readonly status: Status;
  readonly screens: Screens;
  readonly lifeCycle: { readonly suspended: boolean; readonly settling: Promise<void> | undefined };
  readonly prompt: Prompt;
  updatePrompt(): void;
  noteUnderWay(): void;
  /** Runs work of the player's own as a command would be run. */
  act(cause: Cause, work: (context: CommandContext) => Promise<void>): Promise<void>;
  resumeLink(): void;
  sessionEnded(): void;
  toSession(message: ToSession, cause: Cause): void;
}

const LOGOUT_PATIENCE_MS = 250;
/** How long players stay in the game after a crash, so that what was under way finishes with them there. */
const AFTER_CRASH_MS = 3000;

const loggedIn = defineWorkflow("logged in", async (by: Agent, steps: Steps, room: ActorId): Promise<void> => {
  await arrived(by, steps, by.id, NOWHERE, room);
  await fire(by, by.id, { name: "login" }, undefined, steps);
});

const leaving = defineWorkflow(
  "leaving",
  (by: Agent & { readonly player: { readonly presence: Presence } }, steps: Steps, farewell: string): Promise<void> =>
    by.player.presence.leaveAfterPlugins(by, steps, farewell),
);

const loggedOut = defineWorkflow("logged out", (by: Agent, steps: Steps, room: ActorId) =>
  departed(by, steps, by.id, room, NOWHERE),
);

export class Presence {
  /** Undefined while logged out, and in the grace period after a dropped link. */
  session: ActorId | undefined;
  private readonly player: PresenceHost;
  private cancelGrace: Cancel | undefined;
  private outlastsCrash = false;

  constructor(player: PresenceHost) {
    this.player = player;
  }

  /** Whether they are logged in, though their link may have dropped. */
  get online(): boolean {
    return this.player.world.logins.get(this.player.id) !== undefined;
  }

  /** Whether their link is up, or was until a crash a moment ago. */
  get isAtKeyboard(): boolean {
    return this.session !== undefined || (this.outlastsCrash && this.online);
  }

  /** Whether `on_first_login` has yet to let them into a room. */
  get isArriving(): boolean {
    return this.player.world.logins.get(this.player.id)?.arriving === true;
  }

  async attach(session: ActorId, context: CommandContext): Promise<void> {
    const { player } = this;
    const { world, id } = player;
    // Its node has gone, and nobody would ever say that it had closed.
    if (!world.nodes.homeOf(session)) return;
    this.disconnect(context.phrase("login-elsewhere"), context.cause);
    this.session = session;
    player.status.start();
    if (this.online) {
      this.note("command");
      context.tell(context.phrase("login-resumed"));
      if (this.isArriving) player.conversation.askAgain(context.cause);
      else await this.welcome(context);
    } else if (hasFirstLogin(player)) {
      world.logins.set(id, { session, awaits: "command", arriving: true });
      await this.greet(context);
    } else await this.enter(context);
  }

  /** The hook begins afresh, as nothing would let the player in after one that a restart had saved. */
  private async greet(context: CommandContext): Promise<void> {
    const { player } = this;
    player.absence.end();
    player.conversation.end(context.cause);
    await player.lifeCycle.settling;
    const isDone = !player.record.newcomer || (await runFirstLogin(player, context));
    if (!this.isArriving || player.lifeCycle.suspended) return;
    if (!isDone) return this.leave(context.phrase("first-login-later"), context.cause);
    // The page asks for its panels again when it is told who is playing.
    player.status.start();
    await this.enter(context);
  }

  private async enter(context: CommandContext): Promise<void> {
    const { player } = this;
    const { world, id } = player;
    endNewness(player);
    if (isLost(world, context.room)) {
      await world.journal.exclusive(() => relocate(world, id, world.settings.start));
      context.tell(context.phrase("move-room-lost"));
    }
    world.logins.set(id, {
      session: this.session ?? null,
      awaits: "command",
      ...(this.isArriving && { arriving: false }),
    });
    const { room } = context;
    context.tellOthers(context.phrase("login-seen", { name: context.name }));
    const hooks = loggedIn(room);
    // The hooks are due from this step on. After a crash only they are left, since the next login shows the room.
    const run = async (by: Agent, steps: Steps): Promise<void> => {
      await Promise.all([player.lifeCycle.settling, awaken(context, room)]);
      await this.welcome(context);
      await hooks.run(by, steps);
    };
    await runWorkflow(context, { ...hooks, run });
  }

  private async welcome(context: CommandContext): Promise<void> {
    await showRoom(context);
    if (context.world.parties.of(context.id).length > 1) showParty(context);
    warnAtLogin(context);
    await showMissed(context, this.player.record);
    this.player.absence.welcomeBack(context.cause);
    this.player.conversation.askAgain(context.cause);
    await this.player.screens.refreshPrompt(context.cause);
  }

  /** A player who was in the game on another node carries on with the same session. */
  resume(cause: Cause): void {
    const { player } = this;
    const { world, id } = player;
    const { session, awaits, crashed } = world.logins.get(id) ?? {};
    if (crashed) this.outlastCrash();
    else if (session === null) this.awaitLink();
    if (this.isArriving) {
      this.session = session ?? undefined;
      player.act(typedBy(id), (context) => this.greet(context)).catch(world.scheduler.onFault);
      return;
    }
    if (!session) return;
    this.session = session;
    player.resumeLink();
    player.absence.carryOn(awaits === "answer" && !player.conversation.underWay, cause);
    if (player.conversation.mayBeUnseen) player.conversation.askAgain(cause);
    if (awaits === "editor" || awaits === "secret") {
      const interrupted = new Interrupted(world.text, awaits);
      player.tell(interrupted.notice, cause);
      player.interact(interrupted);
    }
    player.updatePrompt();
    // The session may have closed when there was nobody to tell.
    world.router.ask(id, session, { type: "prompt", prompt: player.prompt }, cause).catch((error: unknown) => {
      if (error instanceof CallFailure && error.reason === "gone") this.detach(session);
    });
  }

  note(awaits: Login["awaits"]): void {
    const { world, id } = this.player;
    if (this.session && this.online) world.logins.set(id, { session: this.session, awaits });
  }

  detach(session: ActorId): void {
    if (session === this.session) this.awaitLink();
  }

  /** Afterwards they are away, as after a clean stop. */
  private outlastCrash(): void {
    const { world, id, absence } = this.player;
    absence.begin(absence.cutShort);
    this.outlastsCrash = true;
    this.cancelGrace = world.clock.after(AFTER_CRASH_MS, () => world.logins.set(id, undefined));
  }

  private awaitLink(): void {
    const { world, id } = this.player;
    const { clock, settings } = world;
    this.session = undefined;
    this.player.sessionEnded();
    if (this.online) world.logins.set(id, { session: null, awaits: "command" });
    this.cancelGrace = clock.after(settings.link_grace_seconds * 1000, () => void this.leave("", inBackground()));
  }

  /** Waits only briefly for plugins, and for no other script, so that none can keep a player in the game. */
  async leave(farewell: string, cause: Cause): Promise<void> {
    const { player } = this;
    const { world, id } = player;
    const by = { world, id, cause, player: { presence: this } };
    if (world.places.online.has(id) && isHeeded(by, "logout")) await runWorkflow(by, leaving(farewell));
    else this.logOut(farewell, cause);
  }

  async leaveAfterPlugins(by: Agent, steps: Steps, farewell: string): Promise<void> {
    const { player, session } = this;
    await new Promise<void>((resolve) => {
      const cancel = by.world.clock.after(LOGOUT_PATIENCE_MS, resolve);
      void fire(by, by.id, { name: "logout" }, undefined, steps).catch(ignoreCallFailure).then(cancel).then(resolve);
    });
    // They have logged in again meanwhile.
    if (this.session !== undefined && this.session !== session) return;
    if (!player.lifeCycle.suspended) this.logOut(farewell, by.cause);
  }

  private logOut(farewell: string, cause: Cause): void {
    const { player } = this;
    const { world, id } = player;
    const agent = { world, id, cause };
    const room = world.places.roomOf(id);
    this.disconnect(farewell, cause);
    if (!this.online) return;
    player.conversation.end(cause);
    world.logins.set(id, undefined);
    world.attributes.delete(id);
    player.noteUnderWay();
    void player.activity.interrupt(cause);
    if (!room) return;
    void world.journal.exclusive(() => announceParting(agent, world.parties.forget(id)));
    tellRoom(agent, room, world.text.phrase("logout-seen", { name: player.account.name }));
    runWorkflow(agent, loggedOut(room)).catch(ignoreCallFailure);
  }

  /** The player is suspended, and neither leaves the game nor closes the session. */
  letGo(): void {
    this.cancelGrace?.();
    this.session = undefined;
    this.player.sessionEnded();
  }

  private disconnect(text: string, cause: Cause): void {
    this.cancelGrace?.();
    this.outlastsCrash = false;
    this.player.toSession({ type: "close", text }, cause);
    this.session = undefined;
    this.player.sessionEnded();
  }
}
