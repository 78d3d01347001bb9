// Answers an editor outside the game, under the rules that the typed commands follow.

import { hasRole } from "../../protocol/accounts.ts";
import { overLimit, Refusal } from "../../protocol/errors.ts";
import { type Path, pathOf, WORLD } from "../../protocol/ids.ts";
import type { WorkshopReplies, WorkshopReply, WorkshopRequest } from "../../protocol/workshop.ts";
import { mostBytesOf } from "../../scripts/catalogue-files.ts";
import { explanationOf, REFERENCE, signatureOf } from "../../sdk/reference.ts";
import { demand, denyEdit, denyReading } from "../../world/authority.ts";
import type { CommandContext } from "../context.ts";
import { readableScripts } from "./browsing.ts";
import { checkRoomForDraft, type Draft, draftOf, dropDraft, keepDraft, takeDraft } from "./drafts.ts";
import { rollbackNote } from "./folder-rollback.ts";
import { versionText } from "./history.ts";
import { authorityOf, readablePath } from "./paths.ts";
import { liveVersion, problemIn, trySave } from "./saving.ts";
import { listed, watchScripts } from "./watching.ts";

/** Room in a frame for all of a request but its text. */
const REQUEST_BYTES = 1024;

export async function answerWorkshop(
  context: CommandContext,
  request: WorkshopRequest,
  hasEditor = false,
): Promise<WorkshopReply> {
  const { player, world } = context;
  if (!hasRole(player.account.role, "builder")) throw new Refusal("Only builders can use the editor.");
  if (request.ask === "list") {
    if (hasEditor) watchScripts(player);
    return readableScripts(context).map((path) => listed(world, player.account, path));
  }
  if (request.ask === "sdk") {
    return REFERENCE.map((entry) => ({
      name: entry.name,
      on: entry.on,
      signature: signatureOf(entry),
      help: explanationOf(entry),
    }));
  }
  const path = readablePath(context, request.path);
  switch (request.ask) {
    case "read":
      return read(context, path, request);
    case "save": {
      const draft = { ...request, path };
      const outcome = await trySave(context, draft);
      if (outcome.status === "saved") dropDraft(player, path, request.tab);
      else await setDraft(context, draft).catch(() => {});
      return outcome;
    }
    case "draft":
      if (request.text === null) dropDraft(player, path, request.tab);
      else await setDraft(context, { ...request, path, text: request.text });
      return null;
    case "history":
      return world.library.history(path);
    case "rollback": {
      const text = await versionText(context, path, request.version);
      return trySave(context, { path, text, basedOn: liveVersion(context, path) }, rollbackNote(request.version));
    }
    case "log":
      return logOf(context, path);
  }
}

async function read(
  context: CommandContext,
  path: Path,
  request: Extract<WorkshopRequest, { ask: "read" }>,
): Promise<WorkshopReplies["read"]> {
  const { player, world } = context;
  const draft = await (request.version === undefined ? takeDraft : draftOf)(player, path, request.tab);
  const version = request.version ?? liveVersion(context, path);
  const denial = denyEdit(world, authorityOf(context, path), path);
  return {
    path,
    version,
    text: version === 0 ? "" : await versionText(context, path, version),
    author: version === 0 ? undefined : await world.library.authorOf(path, version),
    editable: !denial,
    denial,
    draft: draft ? { text: draft.text, basedOn: draft.basedOn, origin: draft.origin } : null,
    mostBytes: Math.min(2 * mostBytesOf(path, world.limits), world.limits.frame_bytes - REQUEST_BYTES),
  };
}

async function setDraft(context: CommandContext, draft: Draft): Promise<void> {
  const { limits } = context.world;
  demand(denyEdit(context.world, authorityOf(context, draft.path), draft.path));
  if (draft.text.length > 2 * mostBytesOf(draft.path, limits))
    throw overLimit("That is too long to keep", "script_bytes", limits.script_bytes);
  await checkRoomForDraft(context.player, draft.path, draft.tab);
  keepDraft(context.player, draft);
}

function logOf(context: CommandContext, path: Path): WorkshopReplies["log"] {
  const authority = authorityOf(context, path);
  const owner = authority === WORLD ? context.world.ownerOf(path) : authority;
  const { reports } = context.world;
  const readable = (versions: Readonly<Record<Path, number>>): Record<Path, number> =>
    Object.fromEntries(Object.entries(versions).filter(([named]) => !denyReading(context.world, authority, named)));
  return reports
    .of(owner)
    .filter(
      ({ actor, text, traceback }) =>
        pathOf(actor) === path || [text, ...traceback].some((line) => line.startsWith(`${path}:`)),
    )
    .map(({ kind, time, text, traceback, versions }) => ({
      ...problemIn(path, text),
      kind,
      time,
      traceback,
      versions: versions && readable(versions),
    }));
}
