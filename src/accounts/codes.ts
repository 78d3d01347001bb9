// The secret codes that people read out or copy: the first admin's, and invitations.

import { randomInt } from "node:crypto";

/** Without the characters that are mistaken for one another. */
const ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789";
const LENGTH = 10;

export function newCode(): string {
  return Array.from({ length: LENGTH }, () => ALPHABET[randomInt(ALPHABET.length)]).join("");
}

/** Without the case, spaces, dashes and quotes that it may have picked up on its way. */
export function typedCode(typed: string): string {
  return typed.toUpperCase().replace(/[^\p{L}\p{N}]/gu, "");
}
