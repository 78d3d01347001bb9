// A script's versions. The one chosen is shown beside the live one, and can be brought back.

import { MergeView } from "@codemirror/merge";
import type { Path } from "../../protocol/ids.ts";
import { button, element } from "../dom.ts";
import type { Link } from "../link.ts";
import { READ_ONLY, reading } from "./code.ts";

interface Actions {
  /** Missing if the script may not be changed. */
  readonly rollBack: ((version: number) => void) | undefined;
  fail(error: Error): void;
}

export class History {
  readonly element = element("div", { class: "history" });
  private readonly link: Link;
  private diff: MergeView | undefined;

  constructor(link: Link) {
    this.link = link;
  }

  async show(path: Path, { rollBack, fail }: Actions): Promise<void> {
    this.clear();
    const versions = (await this.link.request({ ask: "history", path })).toReversed();
    const live = versions.find((entry) => entry.live)?.version;
    const comparison = element("div", { class: "comparison" });
    const compare = async (version: number) => {
      const [chosen, current] = await Promise.all([
        this.link.request({ ask: "read", path, version }),
        this.link.request({ ask: "read", path }),
      ]);
      for (const [index, row] of rows.entries()) row.ariaCurrent = String(versions[index]?.version === version);
      const left = element("div", {}, `Version ${version}`);
      if (rollBack && version !== live) left.append(button(`Roll back to version ${version}`, () => rollBack(version)));
      this.diff?.destroy();
      this.diff = new MergeView({
        a: { doc: chosen.text, extensions: [reading(path, `Version ${version}`), READ_ONLY] },
        b: { doc: current.text, extensions: [reading(path, "Live version"), READ_ONLY] },
        collapseUnchanged: {},
      });
      const right = element("div", {}, `Live: version ${current.version}`);
      comparison.replaceChildren(element("div", { class: "sides" }, left, right), this.diff.dom);
    };
    const rows = versions.map(({ version, author, time, live, note }) => {
      const about = [author, new Date(time).toLocaleString(), note, live && "live"].filter(Boolean).join(" · ");
      const label = element("span", {}, element("b", {}, `Version ${version}`), ` ${about}`);
      return button(label, () => compare(version).catch(fail));
    });
    const first = versions.find((entry) => !entry.live) ?? versions[0];
    if (!first) return this.element.replaceChildren(element("p", { class: "empty" }, "It has not been saved yet."));
    this.element.replaceChildren(element("div", { class: "versions" }, ...rows), comparison);
    await compare(first.version);
  }

  clear(): void {
    this.diff?.destroy();
    this.diff = undefined;
    this.element.replaceChildren();
  }
}
