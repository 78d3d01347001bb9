// A script that has been opened: its text here, the version that came from, and the draft that the server holds.

import { EditorState } from "@codemirror/state";
import type { Path } from "../../protocol/ids.ts";
import type { Link } from "../link.ts";

const DRAFT_DELAY_MS = 800;

export class OpenScript {
  readonly path: Path;
  state = EditorState.create();
  editable = false;
  basedOn = 0;
  /** The text of the live version, when last heard of. */
  live = "";
  /** What the server holds as a draft. Undefined if that is not known. */
  draft: string | null | undefined = null;
  /** Someone else's newer version, while it is being compared with this text. */
  conflict: { readonly version: number; readonly text: string; readonly author: string } | undefined;
  private readonly link: Link;
  private draftTimer: number | undefined;

  constructor(path: Path, link: Link) {
    this.path = path;
    this.link = link;
  }

  get text(): string {
    return this.state.doc.toString();
  }

  get unsaved(): boolean {
    return !this.state.doc.eq(this.state.toText(this.live));
  }

  /** Closing the page now would lose something. */
  get atRisk(): boolean {
    return this.unsaved && this.draft !== this.text;
  }

  keepDraftSoon(onFailure: (error: Error) => void): void {
    clearTimeout(this.draftTimer);
    this.draftTimer = setTimeout(() => this.keepDraft().catch(onFailure), DRAFT_DELAY_MS);
  }

  async keepDraft(): Promise<void> {
    this.stop();
    const text = this.unsaved ? this.text : null;
    if (text === this.draft) return;
    this.draft = undefined;
    await this.link.request({ ask: "draft", path: this.path, text, basedOn: this.basedOn });
    this.draft = text;
  }

  stop(): void {
    clearTimeout(this.draftTimer);
  }
}
