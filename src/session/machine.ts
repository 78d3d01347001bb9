// A session's life, from the first prompt to the last line. Once it is playing, lines go past the machine.

import { assign, enqueueActions, fromPromise, raise, setup } from "xstate";
import type { Accounts } from "../accounts/accounts.ts";
import type { Admission } from "../accounts/admission.ts";
import { passwordFault, samePassword } from "../accounts/passwords.ts";
import type { Outcome } from "../accounts/visits.ts";
import { Refusal } from "../protocol/errors.ts";
import type { Prompt, PromptForm } from "../protocol/session-messages.ts";
import type { Catalogue } from "../text/catalogue.ts";
import { plain, stripMarkup } from "../text/markup.ts";
import { accountBanNotice } from "./ban-notices.ts";
import { isOneLineLogin, type Opening, readOpening } from "./opening.ts";

/** What the machine acts through. */
export interface SessionEffects {
  readonly accounts: Accounts;
  readonly admission: Admission | undefined;
  readonly text: Catalogue;
  /** What to say if this name may not be used from this address. */
  addressBan(name: string): string | undefined;
  noteVisit(name: string, outcome: Outcome): void;
  say(markup: string): void;
  setPrompt(prompt: Prompt): void;
  /** Throws a Refusal if this address has made too many attempts. */
  countAttempt(): void;
  attach(name: string): Promise<void>;
  detach(): void;
  close(): void;
  fault(error: unknown): void;
}

interface Context {
  readonly effects: SessionEffects;
  readonly name: string;
  /** Held only until it has been hashed. */
  readonly password: string;
  /** The code, as typed. */
  readonly invitation: string;
}

/** A prompt, by the catalogue's keys. A button types the first of its words, or an empty line if it has none. */
interface Question extends Pick<Prompt, "mode" | "form"> {
  readonly key: string;
  readonly buttons?: readonly { readonly label: string; readonly words?: string }[];
}

type SessionEvent =
  | Opening
  | { readonly type: "line"; readonly line: string }
  /** Begins as an account that needs no password. */
  | { readonly type: "admit"; readonly name: string }
  | { readonly type: "close"; readonly text: string | undefined };

const machine = setup({
  types: {
    input: {} as SessionEffects,
    context: {} as Context,
    events: {} as SessionEvent,
    /** Whether a state waits for a hash or for the player, rather than for a line. */
    tags: {} as "hashing" | "attaching",
  },
  actors: {
    verify: fromPromise<void, Context>(async ({ input: { effects, name, password } }) => {
      effects.countAttempt();
      if (await effects.accounts.verify(name, password)) return;
      effects.noteVisit(name, "wrong password");
      throw refusal(effects, "login-password-wrong", name);
    }),
    create: fromPromise<void, Context>(async ({ input: { effects, name, password, invitation } }) => {
      const { accounts, admission } = effects;
      effects.countAttempt();
      await accounts.create(name, password, "player", () => {
        if (admission && admission.signUps !== "open" && !admission.redeem(invitation, name))
          throw refusal(effects, "login-invitation-wrong", name);
      });
      effects.noteVisit(name, "signed up");
    }),
    checkInvitation: fromPromise<void, Context>(async ({ input: { effects, name, invitation } }) => {
      if (effects.admission?.isInvitation(invitation)) return;
      effects.countAttempt();
      throw refusal(effects, "login-invitation-wrong", name);
    }),
    attach: fromPromise<void, Context>(({ input: { effects, name } }) => effects.attach(name)),
  },
  actions: {
    say: ({ context }, text: string) => context.effects.say(text),
    phrase: ({ context: { effects } }, key: string) => effects.say(effects.text.phrase(key)),
    prompt: ({ context: { effects, name } }, { key, buttons, ...rest }: Question) => {
      const { text } = effects;
      const choices = buttons?.map(({ label, words }) => ({
        label: text.phrase(label),
        line: (words && text.words(words)[0]) ?? "",
      }));
      effects.setPrompt({ text: `${text.phrase(key, { name })} `, ...rest, ...(choices && { choices }) });
    },
    explain: ({ context: { effects } }, error: unknown) => {
      if (!(error instanceof Refusal)) effects.fault(error);
      effects.say(error instanceof Refusal ? plain(error.message) : effects.text.phrase("login-fault"));
    },
    keepName: assign({
      name: ({ context, event }) => ("name" in event ? event.name : context.name),
      invitation: ({ event }) => ("invitation" in event && event.invitation) || "",
    }),
    keepInvitation: assign({ invitation: ({ event }) => ("line" in event ? event.line : "") }),
    turnAway: ({ context: { effects, name } }) => {
      effects.noteVisit(name, "banned");
      effects.say(effects.addressBan(name) ?? accountBanNotice(effects.text, name, effects.accounts.banOf(name)));
    },
    keepPassword: assign({
      password: ({ event }) => ("password" in event ? event.password : "line" in event ? event.line : ""),
    }),
    forgetPassword: assign({ password: "" }),
  },
  guards: {
    blank: ({ event }) => event.type === "line" && event.line.trim() === "",
    typed: ({ context, event }, key: string) =>
      event.type === "line" && context.effects.text.isWord(key, event.line.trim()),
    banned: ({ context }) => context.effects.accounts.banOf(context.name) !== undefined,
    addressBanned: ({ context, event }) => "name" in event && context.effects.addressBan(event.name) !== undefined,
    uninvited: ({ context }) => context.effects.admission?.signUps === "invitation" && context.invitation === "",
  },
});

const BACK = [{ label: "login-button-back" }];
const YES_OR_NO = [
  { label: "login-button-yes", words: "words-question-yes" },
  { label: "login-button-no", words: "words-question-no" },
];

/** From a banned address, only the password of a wizard or an admin is so much as asked for. */
const UNLESS_BANNED = { guard: "addressBanned", target: ".closed", actions: ["keepName", "turnAway"] } as const;
const EXPLAIN = { type: "explain", params: ({ event }: { event: { error: unknown } }) => event.error } as const;
const WITH_CONTEXT = ({ context }: { context: Context }): Context => context;

export const sessionMachine = machine.createMachine({
  id: "session",
  context: ({ input }) => ({ effects: input, name: "", password: "", invitation: "" }),
  initial: "askingName",
  on: {
    advise: { target: ".askingName", actions: { type: "say", params: ({ event }) => event.text } },
    offer_sign_up: [UNLESS_BANNED, { target: ".confirmingName", actions: "keepName" }],
    ask_password: [UNLESS_BANNED, { target: ".askingPassword", actions: "keepName" }],
    ask_new_password: [UNLESS_BANNED, { target: ".choosingPassword", actions: "keepName" }],
    connect: [UNLESS_BANNED, { target: ".verifyingLine", actions: ["keepName", "keepPassword"] }],
    create: [UNLESS_BANNED, { target: ".admitting", actions: ["keepName", "keepPassword"] }],
    admit: [UNLESS_BANNED, { target: ".attaching", actions: "keepName" }],
    close: {
      target: ".closed",
      actions: enqueueActions(({ event, enqueue }) => {
        if (event.text) enqueue({ type: "say", params: event.text });
      }),
    },
  },
  states: {
    askingName: {
      entry: [
        "forgetPassword",
        {
          type: "prompt",
          params: ({ context }) => ({ key: "login-ask-name", mode: "command", form: loginForm(context) }),
        },
      ],
      on: { line: { actions: raise(({ context, event }) => readOpening(event.line, context.effects)) } },
    },
    askingPassword: {
      entry: [
        "forgetPassword",
        { type: "prompt", params: { key: "login-ask-password", mode: "secret", buttons: BACK } },
      ],
      on: {
        line: [
          { guard: "blank", target: "askingName" },
          { target: "verifyingPassword", actions: "keepPassword" },
        ],
      },
    },
    verifyingPassword: {
      tags: "hashing",
      invoke: {
        src: "verify",
        input: WITH_CONTEXT,
        onDone: "verified",
        onError: {
          target: "askingPassword",
          actions: [EXPLAIN, { type: "phrase", params: "login-password-retry" }],
        },
      },
    },
    verifyingLine: {
      tags: "hashing",
      invoke: {
        src: "verify",
        input: WITH_CONTEXT,
        onDone: "verified",
        onError: { target: "askingName", actions: EXPLAIN },
      },
    },
    verified: {
      always: [{ guard: "banned", target: "closed", actions: "turnAway" }, { target: "attaching" }],
    },
    confirmingName: {
      entry: { type: "prompt", params: { key: "login-ask-sign-up", mode: "command", buttons: YES_OR_NO } },
      on: {
        line: [
          { guard: { type: "typed", params: "words-question-yes" }, target: "choosingPassword" },
          { guard: { type: "typed", params: "words-question-no" }, target: "askingName" },
          {
            guard: ({ context, event }) => isOneLineLogin(event.line, context.effects.text),
            actions: raise(({ context, event }) => readOpening(event.line, context.effects)),
          },
          { actions: { type: "phrase", params: "login-yes-or-no" } },
        ],
      },
    },
    choosingPassword: {
      entry: [
        "forgetPassword",
        { type: "prompt", params: { key: "login-ask-new-password", mode: "secret", buttons: BACK } },
      ],
      on: {
        line: [
          { guard: "blank", target: "askingName" },
          {
            guard: ({ context, event }) => passwordFault(event.line, context.effects.text) === undefined,
            target: "confirmingPassword",
            actions: "keepPassword",
          },
          {
            actions: {
              type: "say",
              params: ({ context, event }) => passwordFault(event.line, context.effects.text) ?? "",
            },
          },
        ],
      },
    },
    confirmingPassword: {
      entry: { type: "prompt", params: { key: "login-ask-password-again", mode: "secret" } },
      on: {
        line: [
          { guard: ({ context, event }) => samePassword(context.password, event.line), target: "admitting" },
          { target: "choosingPassword", actions: { type: "phrase", params: "login-passwords-differ" } },
        ],
      },
    },
    admitting: { always: [{ guard: "uninvited", target: "askingInvitation" }, { target: "creating" }] },
    askingInvitation: {
      entry: { type: "prompt", params: { key: "login-ask-invitation", mode: "command", buttons: BACK } },
      on: {
        line: [
          { guard: "blank", target: "askingName" },
          { target: "checkingInvitation", actions: "keepInvitation" },
        ],
      },
    },
    checkingInvitation: {
      tags: "hashing",
      invoke: {
        src: "checkInvitation",
        input: WITH_CONTEXT,
        onDone: "creating",
        onError: { target: "askingInvitation", actions: EXPLAIN },
      },
    },
    creating: {
      tags: "hashing",
      invoke: {
        src: "create",
        input: WITH_CONTEXT,
        onDone: "attaching",
        onError: { target: "askingName", actions: EXPLAIN },
      },
    },
    attaching: {
      tags: "attaching",
      entry: "forgetPassword",
      invoke: {
        src: "attach",
        input: WITH_CONTEXT,
        onDone: "playing",
        onError: {
          target: "askingName",
          actions: [
            ({ context }) => context.effects.detach(),
            EXPLAIN,
            { type: "phrase", params: "login-not-attached" },
          ],
        },
      },
    },
    playing: {},
    closed: { type: "final", entry: ["forgetPassword", ({ context }) => context.effects.close()] },
  },
});

function loginForm({ effects }: Context): PromptForm {
  const signUps = effects.admission?.signUps ?? "open";
  return signUps === "open" ? { kind: "login" } : { kind: "login", signUps };
}

function refusal({ text }: SessionEffects, key: string, name: string): Refusal {
  return new Refusal(stripMarkup(text.phrase(key, { name })));
}
