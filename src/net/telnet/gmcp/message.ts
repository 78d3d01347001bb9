// Reads and writes one GMCP message.

export interface Message {
  /** In lower case. */
  readonly name: string;
  readonly data: unknown;
}

/** Undefined if its JSON is bad. */
export function readMessage(text: string): Message | undefined {
  const [, name = "", json = ""] = /^\s*([\w.-]*)(.*)$/s.exec(text) ?? [];
  try {
    return { name: name.toLowerCase(), data: json.trim() === "" ? undefined : JSON.parse(withEscapes(json)) };
  } catch {
    return undefined;
  }
}

export function message(name: string, data: unknown): string {
  return `${name} ${JSON.stringify(data)}`;
}

/** Mudlet leaves the tabs in a string as they are, which JSON does not allow. */
function withEscapes(json: string): string {
  let inString = false;
  return json.replace(/\\.|["\t\r\n]/g, (found) => {
    if (found === '"') inString = !inString;
    return inString && found < " " ? JSON.stringify(found).slice(1, -1) : found;
  });
}
