// Finds the passwords in lines that are typed where none was asked for.

import { fold, isAmong } from "../text/fold.ts";
import { words } from "./phrases.ts";

export const MASK = "••••••";

const SHORTEST_ABBREVIATION = 3;
/** A word that begins with this many letters of the command is taken for a misspelling of it. */
const TELLING_LETTERS = 7;
/** The usual ways to misspell the English command, which works in every world. */
const MISSPELT = /^pas+w/;
/** A wizard's `account passwd NAME`, also with the last two words swapped. */
const ACCOUNT_PASSWD = /^\s*\/?\s*ac+ount\s+(pas+w\S*(\s+\S+)?|\S+\s+pas+w\S*)/i;

export function isPasswordCommand(line: string): boolean {
  return passwordCommandOf(line) !== undefined;
}

/** `connect NAME PASSWORD` is typed at a prompt that is not secret, and its first word may be mistyped. */
export function maskedAtLogin(line: string): string {
  return maskedAfter(loginNameOf(line) === undefined ? 1 : 2, line);
}

/** The page logs in by itself, so a player may type their login when they are already in the game. */
export function maskedInPlay(line: string, player: string): string {
  const command = passwordCommandOf(line);
  if (command) return line.trim() === command.trim() ? line : `${command} ${MASK}`;
  return isAmong(loginNameOf(line) ?? "", [player]) ? maskedAfter(2, line) : line;
}

/** The start of the line, if it is the command that changes a password, whole, abbreviated or misspelt. */
function passwordCommandOf(line: string): string | undefined {
  const staffs = ACCOUNT_PASSWD.exec(line)?.[0];
  if (staffs) return staffs;
  const [start, verb = ""] = /^\s*\/?\s*(\S+)/.exec(line) ?? [];
  const typed = fold(verb);
  const means = (word: string): boolean =>
    typed === word ||
    (typed.length >= SHORTEST_ABBREVIATION && word.startsWith(typed)) ||
    (word.length >= TELLING_LETTERS && typed.startsWith(word.slice(0, TELLING_LETTERS)));
  return MISSPELT.test(typed) || words("words-command-password").map(fold).some(means) ? start : undefined;
}

function loginNameOf(line: string): string | undefined {
  const [verb = "", name] = line.trim().split(/\s+/);
  return isAmong(verb, [...words("words-login-connect"), ...words("words-login-create")]) ? name : undefined;
}

function maskedAfter(count: number, line: string): string {
  const typed = line.trim().split(/\s+/);
  return typed.length > count ? [...typed.slice(0, count), MASK].join(" ") : line;
}
