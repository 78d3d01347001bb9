// The forms for logging in, signing up and changing a password, which are what a password manager understands.

import type { PromptForm } from "../protocol/session-messages.ts";
import { byId, onSubmit } from "./dom.ts";
import { phrase, words } from "./phrases.ts";
import { MASK } from "./secrets.ts";
import { focusUnlessTouch } from "./touch.ts";

export class AccountForms {
  private readonly logIn = byId<HTMLFormElement>("log-in");
  private readonly signUp = byId<HTMLFormElement>("sign-up");
  private readonly change = byId<HTMLFormElement>("change-password");
  private readonly focusInput: () => void;
  private kind: PromptForm["kind"] | undefined;

  constructor(send: (lines: string, shown: string) => boolean, focusInput: () => void) {
    const { logIn, signUp, change } = this;
    this.focusInput = focusInput;
    const enter = (verb: string, form: HTMLFormElement, password: string, code = ""): void => {
      const name = field(form, "username").value.trim();
      send(
        `${verb} ${name}${code && `:${code}`} ${field(form, password).value}`,
        `${words(`words-login-${verb}`)[0]} ${name} ${MASK}`,
      );
    };
    onSubmit(logIn, () => enter("connect", logIn, "password"));
    onSubmit(signUp, () => enter("create", signUp, "new", field(signUp, "invitation").value.replace(/[\s:]/g, "")));
    onSubmit(change, () => {
      const lines = ["password", "new", "again"].map((name) => field(change, name).value);
      if (send(lines.join("\n"), MASK)) this.hide(change);
    });
    for (const form of [signUp, change]) {
      form.addEventListener("input", () => {
        const again = field(form, "again");
        again.setCustomValidity(again.value === field(form, "new").value ? "" : phrase("page-passwords-differ"));
      });
    }
    byId("to-sign-up").addEventListener("click", () => swap(logIn, signUp));
    byId("to-log-in").addEventListener("click", () => swap(signUp, logIn));
  }

  /** A password manager takes a form's going away as success, so it stays through a refusal. */
  show(form: PromptForm | undefined, player: string | undefined): void {
    if (form?.kind === "login") {
      byId("to-sign-up").hidden = form.signUps === "closed";
      byId("invitation").hidden = field(this.signUp, "invitation").disabled = form.signUps !== "invitation";
    }
    const kind = form?.kind;
    if (kind === this.kind) return;
    this.kind = kind;
    for (const each of [this.logIn, this.signUp, this.change]) this.hide(each);
    this.logIn.hidden = kind !== "login";
    this.change.hidden = kind !== "password";
    field(this.change, "username").value = player ?? "";
  }

  private hide(form: HTMLFormElement): void {
    if (form.contains(document.activeElement)) this.focusInput();
    form.hidden = true;
    form.reset();
  }
}

function field(form: HTMLFormElement, name: string): HTMLInputElement {
  return form.elements.namedItem(name) as HTMLInputElement;
}

function swap(from: HTMLFormElement, to: HTMLFormElement): void {
  field(to, "username").value = field(from, "username").value;
  from.hidden = true;
  from.reset();
  to.hidden = false;
  focusUnlessTouch(field(to, "username"));
}
