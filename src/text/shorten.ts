// Bounds a message of a script's.

const HEAD = 1800;
const TAIL = 197;
const GAP = "...";

/** Cuts from the middle: an error that was raised again and again has its cause at the end. */
export function shorten(message: string): string {
  return message.length > HEAD + GAP.length + TAIL ? message.slice(0, HEAD) + GAP + message.slice(-TAIL) : message;
}
