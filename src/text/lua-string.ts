// Text as Lua source that gives exactly that text.

const ESCAPES: Record<string, string> = { "\\": "\\\\", '"': '\\"', "\n": "\\n", "\t": "\\t" };

export function luaString(text: string): string {
  const escaped = text.replace(
    /[\\"\p{Cc}]/gu,
    (found) => ESCAPES[found] ?? `\\u{${found.charCodeAt(0).toString(16)}}`,
  );
  return `"${escaped}"`;
}
