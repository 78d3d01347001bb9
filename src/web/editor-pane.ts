// Shows and hides the editor, whose code is fetched only when it is first wanted.

import type { Path } from "../protocol/ids.ts";
import type { EditorView } from "../protocol/workshop.ts";
import { byId } from "./dom.ts";
import type { Editor } from "./editor/editor.ts";
import type { Link } from "./link.ts";
import { recall, remember } from "./memory.ts";

interface Surroundings {
  readonly link: Link;
  /** The script of the room that the player is in. */
  here(): Path | undefined;
  note(text: string): void;
  focusGame(): void;
}

export class EditorPane {
  private readonly around: Surroundings;
  private readonly pane = byId("editor");
  private readonly toggle = byId("editor-toggle");
  private editor: Editor | undefined;

  constructor(around: Surroundings) {
    this.around = around;
    this.toggle.addEventListener("click", () => {
      if (this.pane.hidden) void this.open();
      else this.close();
    });
  }

  /** After each login and change of role. An editor that was open comes back. */
  allow(mayBuild: boolean): void {
    this.toggle.hidden = !mayBuild;
    const path = recall("editing");
    if (!mayBuild) this.show(false);
    else if (path && this.pane.hidden) void this.open(path);
    if (mayBuild) void this.editor?.resume();
  }

  /** One player's open scripts are not the next one's. */
  forget(): void {
    this.editor?.destroy();
    this.editor = undefined;
    remember("editing", null);
    this.show(false);
  }

  showView(view: EditorView): void {
    if (view.shows === "editor") void this.open(view.path);
    else if (view.shows === "scripts") this.editor?.scriptsChanged(view.scripts);
    else if (view.shows === "debugger" && !this.pane.hidden) this.editor?.debuggerChanged(view);
  }

  private async open(path?: Path): Promise<void> {
    try {
      const { Editor } = await import("./editor/editor.ts");
      this.editor ??= new Editor(this.pane, this.around.link, this.around.focusGame);
    } catch {
      this.around.note("The editor could not be loaded. Refresh the page and try again.");
      return;
    }
    this.show(true);
    await this.editor.start(path, this.around.here());
  }

  private close(): void {
    remember("editing", null);
    this.show(false);
    this.around.focusGame();
  }

  private show(shown: boolean): void {
    this.pane.hidden = !shown;
    this.toggle.ariaExpanded = String(shown);
  }
}
