// Answers what a client asks for without typing a line.

import { answerWorkshop } from "../../src/commands/building/workshop.ts";
import type { CommandContext } from "../../src/commands/context.ts";
import { answerDebugger } from "../../src/commands/debugging/requests.ts";
import type { ClientReply, ClientRequest } from "../../src/protocol/requests.ts";
import type { WorldObject } from "../object/world-object.ts";
import type { Conversation } from "./conversation.ts";
import { exploredIn } from "./sight/explored.ts";
import { menuOf } from "./sight/menu.ts";
import type { Sight } from "./sight/sight.ts";

export async function answerRequest(
  player: WorldObject & { readonly sight: Sight; readonly conversation: Conversation },
  context: CommandContext,
  request: ClientRequest,
  hasEditor?: boolean,
): Promise<ClientReply> {
  switch (request.ask) {
    case "watch":
      await player.sight.watch(context.cause);
      return null;
    case "menu":
      if (!player.world.places.online.has(player.id)) throw context.refusal("first-login-unfinished");
      return menuOf(player, context, request.key);
    case "map":
      return exploredIn(player, request.area);
    case "question":
      return player.conversation.textFor(context, request.key);
    case "answer":
      await player.conversation.takeWhole(context, request.key, request.text);
      return null;
    case "debugger":
    case "break":
    case "unbreak":
    case "resume":
    case "locals":
    case "eval":
      return answerDebugger(context, request);
    default:
      return answerWorkshop(context, request, hasEditor);
  }
}
