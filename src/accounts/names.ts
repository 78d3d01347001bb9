// What an account may be called.

/** Each of these would mean something else at the login prompt or in a command. */
const RESERVED = new Set(["create", "connect", "quit", "help", "display", "me", "self", "all", "here", "nowhere"]);

/** Why nobody can have this name, if that is so. */
export function nameFault(name: string): string | undefined {
  if (!/^[A-Za-z]{2,20}$/.test(name)) return "A name is 2 to 20 letters from A to Z, with no spaces or digits.";
  if (RESERVED.has(name.toLowerCase())) return `"${name}" has a meaning in the game. Choose another name.`;
  return undefined;
}

export function shownName(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}
