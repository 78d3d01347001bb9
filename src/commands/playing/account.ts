// One's own account, and leaving the game.

import type { Prompt } from "../../protocol/session-messages.ts";
import type { Command } from "../command.ts";
import type { CommandContext } from "../context.ts";
import { recordAct } from "../staff/audit.ts";

export const quit: Command = {
  name: "quit",
  takesNoWords: true,
  group: "Account",
  first: true,
  inFull: true,
  run({ world, name, player, cause }): Promise<void> {
    world.accounts.revokeToken(name);
    return player.presence.leave(world.text.phrase("quit-done"), cause);
  },
};

export const claim: Command = {
  name: "claim",
  group: "Account",
  first: true,
  inFull: true,
  run(context, rest): void {
    const { accounts } = context.world;
    if (accounts.claimCode === undefined) throw context.refusal("claim-needless");
    if (rest === "") throw context.refusal("claim-no-code");
    if (!accounts.claim(context.name, rest)) throw context.refusal("claim-wrong-code");
    recordAct(context, "became the first admin");
    context.tell(context.phrase("claim-done"));
  },
};

/** The next line goes to `take`, unseen. */
export function askSecretly(
  { player, world }: CommandContext,
  { key, ...asked }: { readonly key: string } & Pick<Prompt, "form">,
  take: (context: CommandContext, line: string) => Promise<void> | void,
): void {
  player.interact({
    prompt: {
      text: `${world.text.phrase(key)} `,
      ...asked,
      mode: "secret",
      choices: [{ label: world.text.phrase("password-change-cancel"), line: "" }],
    },
    async take(context, line): Promise<void> {
      try {
        if (line.trim() === "") throw context.refusal("password-change-cancelled");
        await take(context, line);
      } catch (error) {
        player.interact(undefined);
        throw error;
      }
    },
  });
}

export const password: Command = {
  name: "password",
  group: "Account",
  first: true,
  run(start, rest): void {
    const { accounts } = start.world;
    const { name, player } = start;
    if (rest !== "") start.tell(start.phrase("password-change-ignored"));
    // Each step is asked for before any is checked, so that lines typed ahead never run as commands.
    askSecretly(start, { key: "password-change-old", form: { kind: "password" } }, (second, old) =>
      askSecretly(second, { key: "password-change-new" }, (third, chosen) =>
        askSecretly(third, { key: "password-change-again" }, async (last, repeated) => {
          if (!(await accounts.verify(name, old))) throw last.refusal("password-change-wrong");
          if (chosen.trim() !== repeated.trim()) throw last.refusal("password-change-differ");
          await accounts.setPassword(name, chosen);
          player.interact(undefined);
          last.tell(last.phrase("password-change-done"));
        }),
      ),
    );
  },
};
