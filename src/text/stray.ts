// Names a character that looks right in an editor, but that a parser will not take.

const LOOK_ALIKES: readonly (readonly [RegExp, string])[] = [
  [/[‘’“”„]/u, "a curly quote; type a straight one"],
  [/[–—−]/u, "a dash; type a minus sign"],
  [/\p{Z}/u, "a no-break or other special space; type a plain one"],
  [/\p{C}/u, "invisible; delete it"],
];

export function describeStray(character: string): string {
  const code = `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
  const known = LOOK_ALIKES.find(([pattern]) => pattern.test(character));
  return known ? `${code} is ${known[1]}` : `${code}, ${character}, can stand only in a string or a comment`;
}
