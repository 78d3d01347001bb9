// Has the server that is using a data folder make a change to an account.

import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import type { AccountChange } from "../accounts/changes.ts";
import { Refusal } from "../protocol/errors.ts";
import { decodeRecord } from "../runtime/records.ts";
import {
  type ProgramReply,
  type ProgramRequest,
  putFile,
  REPLY,
  REQUEST,
  takeFile,
} from "../server/program-requests.ts";
import { explain, giveToFolderOwner, isLockedOut } from "../store/sqlite-files.ts";

/** For the server to take the request, and for it to answer. */
const [TAKE_MS, ANSWER_MS] = [3000, 30_000];
const POLL_MS = 25;

/** `failure` is why the folder could not be opened. It is thrown again unless a server is there to take the change. */
export async function askServer(folder: string, change: AccountChange, failure: unknown): Promise<string> {
  if (!isLockedOut(failure, folder)) throw failure;
  const stem = join(folder, randomUUID());
  const start = Date.now();
  const request: ProgramRequest = { change, expires: start + ANSWER_MS };
  await putFile(stem + REQUEST, request, giveToFolderOwner).catch((error: unknown) => {
    throw explain(error, folder);
  });
  while (!existsSync(stem + REPLY) && Date.now() < request.expires) {
    if (Date.now() > start + TAKE_MS && (await takeFile(stem + REQUEST))) throw failure;
    await delay(POLL_MS);
  }
  const bytes = await takeFile(stem + REPLY);
  if (!bytes) throw new Refusal("The server took the change, but has not said that it is saved. Look in its audit.");
  const { isDone, text } = decodeRecord<ProgramReply>("the data folder", stem + REPLY, bytes);
  if (!isDone) throw new Refusal(text);
  return text;
}
