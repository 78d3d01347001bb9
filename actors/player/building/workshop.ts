// Answers an editor outside the game, under the rules that the typed commands follow.

import { hasRole } from "../../../src/protocol/accounts.ts";
import { overLimit, Refusal } from "../../../src/protocol/errors.ts";
import { ownerOf, type Path, pathOf, WORLD } from "../../../src/protocol/ids.ts";
import type { WorkshopReplies, WorkshopReply, WorkshopRequest } from "../../../src/protocol/workshop.ts";
import { explanationOf, REFERENCE, signatureOf } from "../../../src/sdk/reference.ts";
import { demand, denyEdit } from "../../../src/world/authority.ts";
import type { Doing } from "../doing.ts";
import { readableScripts } from "./browsing.ts";
import { checkRoomForDraft, type Draft, draftOf, dropDraft, keepDraft } from "./drafts.ts";
import { versionText } from "./history.ts";
import { authorityOf, readablePath } from "./paths.ts";
import { liveVersion, problemIn, trySave } from "./saving.ts";

export async function answerWorkshop(doing: Doing, request: WorkshopRequest): Promise<WorkshopReply> {
  const { player, world } = doing;
  if (!hasRole(player.account.role, "builder")) throw new Refusal("Only builders can use the editor.");
  const authority = authorityOf(doing);
  if (request.ask === "list")
    return readableScripts(doing).map((path) => ({ path, editable: !denyEdit(authority, path) }));
  if (request.ask === "sdk") {
    return REFERENCE.map((entry) => ({
      name: entry.name,
      on: entry.on,
      signature: signatureOf(entry),
      help: explanationOf(entry),
    }));
  }
  const path = readablePath(doing, request.path);
  switch (request.ask) {
    case "read": {
      const version = request.version ?? liveVersion(doing, path);
      const text = version === 0 ? "" : await versionText(doing, path, version);
      const draft = await draftOf(player, path);
      const editable = !denyEdit(authority, path);
      return { path, version, text, editable, draft: draft ? { text: draft.text, basedOn: draft.basedOn } : null };
    }
    case "save": {
      const draft = { path, text: request.text, basedOn: request.basedOn };
      const outcome = await trySave(doing, draft);
      if (outcome.status === "saved") dropDraft(player, path);
      else await setDraft(doing, draft).catch(() => {});
      return outcome;
    }
    case "draft":
      if (request.text === null) dropDraft(player, path);
      else await setDraft(doing, { path, text: request.text, basedOn: request.basedOn });
      return null;
    case "history":
      return world.library.history(path);
    case "rollback": {
      const text = await versionText(doing, path, request.version);
      return trySave(doing, { path, text, basedOn: liveVersion(doing, path) });
    }
    case "log":
      return logOf(doing, path);
  }
}

async function setDraft(doing: Doing, draft: Draft): Promise<void> {
  const { script_bytes } = doing.world.limits;
  demand(denyEdit(authorityOf(doing), draft.path));
  if (draft.text.length > 2 * script_bytes) throw overLimit("That is too long to keep", "script_bytes", script_bytes);
  await checkRoomForDraft(doing.player, draft.path);
  keepDraft(doing.player, draft);
}

function logOf(doing: Doing, path: Path): WorkshopReplies["log"] {
  const owner = authorityOf(doing) === WORLD ? ownerOf(path) : authorityOf(doing);
  const { reports } = doing.world;
  return [...reports.of(owner, "error"), ...reports.of(owner, "print")]
    .filter(({ actor, text }) => pathOf(actor) === path || text.startsWith(`${path}:`))
    .sort((a, b) => a.time - b.time)
    .map(({ kind, time, text, traceback }) => ({ ...problemIn(path, text), kind, time, traceback }));
}
