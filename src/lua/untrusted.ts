// The edge of a builder's VM: a link in any string that leaves it is a builder's from then on, wherever it goes.

import { Buffer } from "node:buffer";
import type { Value } from "../protocol/values.ts";
import { BUILDERS_BRACE, untrusted } from "../text/stand-ins.ts";
import { ScriptError } from "./api.ts";
import { bytesOfChars, charsOfBytes } from "./strings.ts";

type Text = string | Extract<Value, { bytes: unknown }>;

const BRACE_BYTES = Buffer.from(BUILDERS_BRACE).toString("latin1");

export function leaving(text: Text): Text {
  return typeof text === "string" ? untrusted(text) : bytesOf(untrusted(charsOfBytes(text.bytes), BRACE_BYTES));
}

/** Undoes `leaving`, so that a builder's scripts read back just what they stored or sent. */
export function entering(text: Text): Text {
  if (typeof text === "string") return text.replaceAll(BUILDERS_BRACE, "{");
  return bytesOf(charsOfBytes(text.bytes).replaceAll(BRACE_BYTES, "{"));
}

/** A world script may catch a builder's error and show it. */
export function leavingError(error: ScriptError): ScriptError {
  const message = untrusted(error.message);
  if (message === error.message) return error;
  return Object.assign(new ScriptError(message, error.traceback, error.limit), { deliberate: error.deliberate });
}

function bytesOf(characters: string): Text {
  return { bytes: bytesOfChars(characters) };
}
