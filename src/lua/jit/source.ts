// Generated JavaScript. It is made only of our own templates and of integers, so no script's text can get into it.

export class Source {
  readonly text: string;

  private constructor(text: string) {
    this.text = text;
  }

  /** A template tag. A list of sources is written one after another. */
  static js(template: TemplateStringsArray, ...holes: readonly Hole[]): Source {
    let text = template[0] ?? "";
    for (let i = 0; i < holes.length; i++) text += written(holes[i] as Hole) + template[i + 1];
    return new Source(text);
  }
}

type Hole = Source | number | readonly Source[];

function written(hole: Hole): string {
  if (hole instanceof Source) return hole.text;
  if (Array.isArray(hole)) return hole.map(written).join("");
  if (!Number.isInteger(hole)) throw new Error("only integers may be written into generated code");
  return Number(hole) < 0 ? `(${hole})` : String(hole);
}

export const { js } = Source;
