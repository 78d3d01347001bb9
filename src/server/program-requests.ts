// Takes changes to accounts from `mummer account` while a lone server has the data folder to itself.
// They come as files in that folder, so only someone who could change the database can ask, and no port is opened.

import { readdir, readFile, rename, rm, unlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { type AccountChange, applyChange, PROGRAM, type Registry } from "../accounts/changes.ts";
import { Refusal } from "../protocol/errors.ts";
import { decodeRecord, encodeRecord } from "../runtime/records.ts";

/** A request's file and its reply's have the same name but for these. Whichever side deletes a request has taken it. */
export const [REQUEST, REPLY] = [".mummer-request", ".mummer-reply"];

export interface ProgramRequest {
  readonly change: AccountChange;
  /** After this, the program that asked has given up or been killed. */
  readonly expires: number;
}

export interface ProgramReply {
  readonly isDone: boolean;
  readonly text: string;
}

const POLL_MS = 250;

/** Gives what stops it. */
export function answerProgram(folder: string, registry: Registry, onFault: (error: unknown) => void): () => void {
  let isStopped = false;
  const poll = async (): Promise<void> => {
    while (!isStopped) {
      // It is the store's job to complain of a folder that has gone.
      for (const name of await readdir(folder).catch(() => []))
        if (name.endsWith(REQUEST) && !isStopped) await answer(join(folder, name), registry).catch(onFault);
      await delay(POLL_MS, undefined, { ref: false });
    }
  };
  void poll();
  return () => {
    isStopped = true;
  };
}

async function answer(file: string, registry: Registry): Promise<void> {
  const bytes = await takeFile(file);
  const request = bytes && decodeRecord<ProgramRequest>("the data folder", file, bytes);
  if (!request || request.expires < Date.now()) return;
  const reply = await applyChange(registry, PROGRAM, request.change).then(
    (text): ProgramReply => ({ isDone: true, text }),
    (error: unknown) => (error instanceof Refusal ? { isDone: false, text: error.message } : Promise.reject(error)),
  );
  await registry.journal.saved();
  await putFile(file.slice(0, -REQUEST.length) + REPLY, reply);
}

/** Undefined unless the file was there, and it was this call that deleted it. */
export async function takeFile(file: string): Promise<Uint8Array | undefined> {
  try {
    const bytes = await readFile(file);
    await unlink(file);
    return bytes;
  } catch {
    return undefined;
  }
}

/** The file appears whole, and after `prepare` has had it. */
export async function putFile(file: string, record: object, prepare?: (partial: string) => void): Promise<void> {
  const partial = `${file}.partial`;
  try {
    await writeFile(partial, encodeRecord(record), { flag: "wx", mode: 0o600 });
    prepare?.(partial);
    await rename(partial, file);
  } finally {
    await rm(partial, { force: true });
  }
}
