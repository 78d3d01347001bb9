// The ways in which a run with a crash may differ from the run without. What a crash loses by design, and the test
// gives back so as to go on comparing, is in `given-back.ts`. Nothing else is excused anywhere.

import type { StoredObject } from "../../actors/object/record.ts";
import { WorldObject } from "../../actors/object/world-object.ts";
import type { Step } from "../../src/cli/play/transcript.ts";
import { type ActorId, accountKey, isCell } from "../../src/protocol/ids.ts";
import type { Collection } from "../../src/protocol/store.ts";
import { isLasting } from "../../src/runtime/calls.ts";
import type { StoredWork } from "../../src/runtime/work.ts";
import type { World } from "../../src/world/world.ts";

/** Something that is not carried over a crash, nor over a clean restart. */
export interface Loss {
  readonly what: string;
  /** The comparison ends before the first step that would miss it. */
  readonly isMissedBy: (step: Step) => boolean;
}

export interface Sitter {
  /** As the transcript calls them, in lower case. */
  readonly name: string;
  /** Undefined until they have logged in. */
  readonly player: ActorId | undefined;
  readonly hasTyped: boolean;
}

export function lossesIn(world: World, sitters: readonly Sitter[], underWay: Step | undefined): Loss[] {
  const losses: Loss[] = [];
  const lose = (what: string, isMissedBy: Loss["isMissedBy"] = () => true): void =>
    void losses.push({ what, isMissedBy });
  for (const { name, player, hasTyped } of sitters) {
    const isTheirs = (step: Step): boolean => "name" in step && accountKey(step.name) === name;
    if (!player && hasTyped) lose("a half-typed login", isTheirs);
    if (player && Reflect.get(world.router.recipientOf(player) ?? {}, "interaction"))
      lose("an editor, or a command's own prompt", isTheirs);
  }
  for (const player of world.logins.players()) {
    const login = world.logins.get(player);
    if (login?.arriving) lose("on_first_login");
    if (login?.session === null && !sitters.some((sitter) => sitter.player === player))
      lose("the grace after a dropped link", ({ does }) => does === "wait");
  }
  lose("the last line, for `!`", (step) => step.does === "type" && step.text.startsWith("!"));
  // These show each reconnection, and each line that was typed again.
  lose("the logs of logins and commands", (step) => step.does === "type" && /^(logins|audit)\b/.test(step.text));
  if (world.logins.debuggers.size > 0) lose("a breakpoint or a trace");
  const lifeCycles = [...world.router.awake()].flatMap(({ recipient }) =>
    recipient instanceof WorldObject ? [recipient.lifeCycle] : [],
  );
  if (lifeCycles.some((lifeCycle) => Reflect.get(lifeCycle, "supervisor"))) lose("a script's strikes");
  const isEvaluating = lifeCycles.some(({ script }) => script?.tasks().some(({ spec }) => spec.typed));
  if (isEvaluating || (underWay?.does === "type" && /^\/?eval(in)? /.test(underWay.text))) lose("a builder's eval");
  // The test starts a server again before the downtime, only to stop it, and that start times the empty instances.
  if (underWay?.does === "restart" && underWay.seconds > 0 && [...world.instances.all()].length > 0)
    lose("the test's own extra start, in a stop with instances");
  if (isOfferingPerformedLine(world)) lose("a line of `perform` that was still being offered");
  return losses;
}

function isOfferingPerformedLine({ router }: World): boolean {
  const items: Map<number, { record: StoredWork }> = Reflect.get(router.work, "items");
  return [...items.values()].some(({ record: { letter } }) => {
    if (!("to" in letter) || letter.envelope.message.type !== "perform") return false;
    return router.calls.madeBy(letter.to).some(({ call, parked }) => !isLasting(call) && !parked);
  });
}

/** Whether a line may be said more or less often. `isReshown` is whether a reconnection showed that very text. */
export function mayDiffer(
  line: { text: string; speaker: string | undefined; isOfLoading?: boolean },
  isReshown: boolean,
): boolean {
  // A script's top level runs whenever its object wakes, and logs again what it has to log.
  if (line.isOfLoading) return true;
  // The globals of an object with no waiting task are lost, and with them std's note that it has logged this once.
  if (line.text.includes("patrol: no room at")) return true;
  // A reconnection shows the room and the open question, and no script says those.
  return isReshown && line.speaker === undefined;
}

export function isCompared(collection: Collection, key: string): boolean {
  // It marks a page of the ledger, and those end wherever commits do.
  if (collection === "world" && key.startsWith("ledger move ")) return false;
  // What is under way is compared as it runs, and not as it is stored.
  if (["tasks", "pieces", "work"].includes(collection)) return false;
  // These are compared as parts of their objects.
  if (collection === "states") return false;
  // A reconnection is a visit, and shows the room, which is then drawn on the player's map.
  if (collection === "visits" || (collection === "objects" && / saw /.test(key))) return false;
  // The earlier values of `state` are thinned and filed at a pace that each process keeps for itself.
  return collection !== "past_states";
}

/** A virtual room with nothing in its `state` is cleared away some time after its last use, counted from a start. */
export function mayBeInOnlyOne(collection: Collection, key: string, record: Partial<StoredObject>): boolean {
  return isCell(key) && (collection === "places" || (collection === "objects" && record.state?.table.length === 0));
}

/** Leaves out of a record what is random, is counted over the whole world, or is worked out from ids. */
export function comparedPart(collection: Collection, record: Record<string, unknown>, now: number): unknown {
  const { password, token, session, card } = record;
  // A virtual room that its script now rejects keeps its exits only for as long as it stays awake.
  const exits = isCell(`${record.id}`) && { exits: 0 };
  if (collection === "places")
    return { ...record, version: 0, area: 0, card: { ...(card as object), exitsDigest: 0, ...exits } };
  if (collection === "accounts") return { ...record, password: Boolean(password), token: Boolean(token) };
  if (collection === "logins") return { ...record, session: Boolean(session), since: 0 };
  if (collection === "rows") return { ...record, stamp: 0 };
  if (collection !== "objects") return record;
  // What has expired stays in a record until that is next looked at.
  const cache = (record as Partial<StoredObject>).cache?.filter(([, { expires }]) => (expires ?? now + 1) > now) ?? [];
  return { ...record, seal: 0, recent: 0, cache };
}

/**
 * Each process numbers its tasks from a random place, and the keys of mail and of the audit log are random. A typed line
 * that nobody waits for any more is not put back in its mailbox, though its task goes on.
 */
export function comparedText(text: string): string {
  return text
    .replace(/\b[1-9]\d{8}\b/g, "TASK")
    .replace(/00000000-0000-4000-8000-\w{12}/g, "UUID")
    .replace(/Mailbox: \d+ unfinished/, "Mailbox: N unfinished")
    .replace(/^audit .*/, "audit");
}

/** A line that is typed again is rightly in the audit log twice. */
export function mayRepeat(
  collection: Collection,
  record: Record<string, unknown>,
  retyped: readonly string[],
): boolean {
  const words = (text: string): string => text.toLowerCase().replace(/\s+/g, " ");
  return collection === "audit" && retyped.some((line) => words(`${record.act}`) === words(`typed ${line}`));
}
