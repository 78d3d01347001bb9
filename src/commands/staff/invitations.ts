// Invitations to sign up: `invite`, `invitations` and `uninvite`.

import { newCode, typedCode } from "../../accounts/codes.ts";
import { overLimit, Refusal } from "../../protocol/errors.ts";
import { DAY_MS } from "../../runtime/clock.ts";
import { plain } from "../../text/markup.ts";
import type { Command } from "../command.ts";
import type { CommandContext } from "../context.ts";
import { needs } from "../targets.ts";
import { recordAct } from "./audit.ts";
import { entryLine, entryOf } from "./register-entries.ts";

const FOR_WIZARDS = { group: "Running the game", role: "wizard", yields: true } as const;
const WEEK_MS = 7 * DAY_MS;

function settingNote({ world }: CommandContext): string[] {
  const { sign_ups } = world.settings;
  return sign_ups === "invitation"
    ? []
    : [`Sign-ups are ${sign_ups}. Invitations count only with sign_ups = "invitation".`];
}

// No code goes into the audit, which outlasts it.
async function invite(context: CommandContext, rest: string): Promise<void> {
  const { admission, journal, limits } = context.world;
  const [code, entry] = [newCode(), entryOf(context, rest, WEEK_MS)];
  await journal.exclusive(() => {
    if (admission.invitations.all().length >= limits.invitations)
      throw overLimit("too many invitations are open", "invitations", limits.invitations);
    admission.invitations.set(code, entry);
    recordAct(context, `made an invitation ${entry.note}`.trim());
  });
  const lines = ["This code lets one person sign up:", entryLine([code, entry]), ...settingNote(context)];
  context.tell(plain(lines.join("\n")));
}

export const INVITATIONS: readonly Command[] = [
  {
    ...FOR_WIZARDS,
    name: "invite",
    usage: "invite [SPAN] [NOTE]",
    help: "Makes a code with which one person can sign up, within a week or a span such as 2d. The note is for the staff.",
    run: invite,
  },
  {
    ...FOR_WIZARDS,
    name: "invitations",
    usage: "invitations [new [SPAN] [NOTE]]",
    help: "Lists the invitations that have not been used or run out. Times are in UTC. With new it does as invite does, for a world that has its own use for that word.",
    run(context, rest): Promise<void> | void {
      if (/^new\b/i.test(rest)) return invite(context, rest.slice("new".length).trim());
      const list = context.world.admission.invitations.all().map(entryLine).join("\n");
      context.tell(plain([list || "No invitations are open.", ...settingNote(context)].join("\n")));
    },
  },
  {
    ...FOR_WIZARDS,
    name: "uninvite",
    usage: "uninvite CODE",
    help: "Withdraws an invitation.",
    async run(context, rest): Promise<void> {
      needs(rest, "Withdraw which code? Type invitations for a list.");
      const { admission, journal } = context.world;
      await journal.exclusive(() => {
        const entry = admission.invitations.get(typedCode(rest));
        if (!entry) throw new Refusal("No open invitation has that code. Type invitations for a list.");
        admission.invitations.delete(typedCode(rest));
        recordAct(context, `withdrew an invitation from ${entry.by} ${entry.note}`.trim());
      });
      context.tell("You withdraw the invitation.");
    },
  },
];
