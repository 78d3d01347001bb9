// Opening, closing, locking and unlocking, of doors and containers alike.

import type { ActorId, Path } from "../../protocol/ids.ts";
import { cardField, type DoorState, type Exit } from "../../protocol/world.ts";
import type { Steps } from "../../runtime/steps.ts";
import { askOnce } from "../../world/agent.ts";
import { yieldsName } from "../../world/authority.ts";
import { announceDoor } from "../../world/doorways.ts";
import { grammarOf } from "../../world/grammar.ts";
import { FIT } from "../../world/likeness.ts";
import { isOneName, likeness, pick, pickOne, withoutArticle, wordsOf } from "../../world/matching.ts";
import type { Place } from "../../world/places.ts";
import { sentence } from "../../world/speech.ts";
import { carried, titleOf } from "../../world/things.ts";
import { defineWorkflow, runWorkflow } from "../../world/workflows.ts";
import type { Command } from "../command.ts";
import type { CommandContext } from "../context.ts";
import { find, needs, notHere } from "../targets.ts";
import { exitsNamed, sceneryNamed } from "./looking.ts";
import { exitsOf } from "./showing.ts";

interface Latch {
  readonly title: string;
  readonly state: DoorState;
  readonly key: Path | undefined;
  /** A container's id, or the exit that a door is in. */
  readonly of: ActorId | Exit;
}

interface Verb {
  readonly name: string;
  readonly from: DoorState;
  readonly to: DoorState;
  /** The key of what the far side of a door notices. */
  readonly heard: string;
  /** The key of why not, from each of the other states. */
  readonly otherwise: Partial<Record<DoorState, string>>;
}

const VERBS: readonly Verb[] = [
  {
    name: "open",
    from: "closed",
    to: "open",
    heard: "door-opens",
    otherwise: { open: "door-already-open", locked: "door-locked" },
  },
  {
    name: "close",
    from: "open",
    to: "closed",
    heard: "door-closes",
    otherwise: { closed: "door-already-closed", locked: "door-already-closed" },
  },
  {
    name: "lock",
    from: "closed",
    to: "locked",
    heard: "doorway-clicks",
    otherwise: { open: "door-close-first", locked: "door-already-locked" },
  },
  {
    name: "unlock",
    from: "locked",
    to: "closed",
    heard: "doorway-clicks",
    otherwise: { open: "door-not-locked", closed: "door-not-locked" },
  },
];

function checkState(context: CommandContext, thing: string, state: DoorState, verb: Verb): void {
  const why = verb.otherwise[state];
  if (why) throw context.refusal(why, { thing });
}

function doorLatch(context: CommandContext, exit: Exit): Latch | undefined {
  const { door } = exit;
  if (!door) return undefined;
  const title = context.phrase("door-title", { door: door.name });
  return { title, state: context.world.doors.state(door), key: door.key, of: exit };
}

function containerLatch(context: CommandContext, { id, card }: Place): Latch | undefined {
  const [closed, locked, key] = ["closed", "locked", "key"].map((field) => cardField(card, field));
  // A container that says nothing of being closed, such as a basket, has no lid.
  if (closed === null && locked === null && key === null) return undefined;
  return {
    title: titleOf(context.world, id),
    state: locked ? "locked" : closed ? "closed" : "open",
    key: typeof key === "string" ? key : undefined,
    of: id,
  };
}

function checkLatch(context: CommandContext, { title: thing, state, key }: Latch, verb: Verb): void {
  checkState(context, thing, state, verb);
  if (!verb.name.endsWith("lock")) return;
  if (!key) throw context.refusal("door-no-keyhole", { thing });
  if (carried(context.world, context.id, { path: key }).length === 0) throw context.refusal("door-no-key");
}

async function workDoor(context: CommandContext, latch: Latch, exit: Exit, verb: Verb): Promise<void> {
  const { world, room, name } = context;
  const { door } = exit;
  const thing = latch.title;
  checkLatch(context, latch, verb);
  if (!door) return;
  await world.journal.exclusive(() => {
    checkState(context, thing, world.doors.state(door), verb);
    world.doors.set(room, exit, verb.to);
    const seen = context.phrase(`${verb.name}-seen`, { player: name, thing });
    announceDoor(context, room, exit, seen, sentence(context.phrase(verb.heard, { door: door.name })));
  });
  context.tell(context.phrase(`${verb.name}-done`, { thing }));
}

const workingLids = defineWorkflow(
  "work lids",
  async (context: CommandContext, steps: Steps, lids: readonly Latch[], verb: Verb) => {
    const fields = Object.entries({ closed: verb.to !== "open", locked: verb.to === "locked" });
    for (const lid of lids) {
      await steps.part("lid", async (inner) => {
        inner.once("check", () => checkLatch(context, lid, verb));
        await Promise.all(
          fields.map(([key, value]) =>
            askOnce(context, inner, lid.of as ActorId, { type: "write", tier: "field", key, value }),
          ),
        );
        context.tellOthers(context.phrase(`${verb.name}-seen`, { player: context.name, thing: lid.title }));
        context.tell(context.phrase(`${verb.name}-done`, { thing: lid.title }));
      });
    }
  },
);

/** `unlock gate with key` needs no more than `unlock gate`, unless `box with a lid` is all one name. */
function withoutKey(context: CommandContext, text: string): string {
  const grammar = grammarOf(context.world.text);
  const cuts = grammar.cuts(text, "with");
  if (cuts.length === 0 || isOneName(find(context, text), cuts, grammar)) return text;
  return (cuts.find(([name]) => find(context, name).fit >= FIT.words) ?? cuts.at(-1))?.[0] ?? text;
}

/** A door, or any number of containers. Of several by one name, those that the verb can work come first. */
async function latchesNamed(context: CommandContext, text: string, verb: Verb): Promise<Latch[]> {
  const { room, world } = context;
  const exits = (await exitsOf(context)).filter(({ door }) => door && context.room === room);
  const doors = exitsNamed(context, text, exits).flatMap((exit) => doorLatch(context, exit) ?? []);
  const door = doors.find(({ state }) => state === verb.from) ?? doors[0];
  const found = find(context, text);
  const isReady = (thing: Place): boolean => containerLatch(context, thing)?.state === verb.from;
  const hasLid = (thing: Place): boolean => containerLatch(context, thing) !== undefined;
  const things = pick(found, isReady).filter(isReady);
  const thing = things[0] ?? pickOne(found, hasLid);
  const containers = (things.length > 0 ? things : thing ? [thing] : []).flatMap(
    (each) => containerLatch(context, each) ?? [],
  );
  const words = withoutArticle(wordsOf(text), grammarOf(world.text));
  const isNamed =
    thing && !yieldsName(thing) && (found.fit >= FIT.name || likeness(words, thing.card.keywords) >= FIT.words);
  if (containers.length > 0 && (isNamed || !door)) return containers;
  if (door) return [door];
  throw thing || (await sceneryNamed(context, text)) ? context.refusal(`${verb.name}-cannot`) : notHere(context, text);
}

async function work(context: CommandContext, rest: string, verb: Verb): Promise<void> {
  needs(rest, context.phrase(`${verb.name}-what`));
  const latches = await latchesNamed(context, withoutKey(context, rest), verb);
  const [first] = latches;
  if (typeof first?.of === "object") await workDoor(context, first, first.of, verb);
  else await runWorkflow(context, workingLids(latches, verb));
}

export const DOOR_COMMANDS: readonly Command[] = VERBS.map((verb) => ({
  name: verb.name,
  group: "Things",
  run: (context, rest) => work(context, rest, verb),
}));
