// The command bytes of RFC 854 and RFC 885.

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
