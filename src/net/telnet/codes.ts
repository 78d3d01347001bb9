// The command bytes of RFC 854 and RFC 885.

import { Buffer } from "node:buffer";

export const END_OF_RECORD = 239;
export const SE = 240;
export const GO_AHEAD = 249;
export const SB = 250;
export const WILL = 251;
export const WONT = 252;
export const DO = 253;
export const DONT = 254;
export const IAC = 255;

export type Verb = typeof WILL | typeof WONT | typeof DO | typeof DONT;

export function isVerb(byte: number): byte is Verb {
  return byte >= WILL && byte <= DONT;
}

// Bytes on their way out are held in strings, one to a character. The backlog is then counted exactly, and holds on
// to none of Node's shared buffers.

export function command(...bytes: number[]): string {
  return String.fromCharCode(IAC, ...bytes);
}

/** UTF-8 never holds the byte 255, so text needs no escaping. */
export function utf8Bytes(text: string): string {
  return Buffer.byteLength(text) === text.length ? text : Buffer.from(text).toString("latin1");
}

export function subnegotiation(option: number, payload: string): string {
  return command(SB, option) + utf8Bytes(payload) + command(SE);
}
