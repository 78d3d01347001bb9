// Virtual rooms: one script that runs many rooms.

import { Refusal } from "../../protocol/errors.ts";
import { cellKeyOf, isRoom, scriptKind } from "../../protocol/ids.ts";
import { define, type SdkFunction } from "../define.ts";

export const CELLS: readonly SdkFunction[] = [
  define({
    name: "set_virtual",
    kind: "declares",
    params: {},
    help: "Makes this room's script also run every room `PATH@KEY`, such as `/wild/cell@5,7`. A key for which the top level raises an error is not a room. Nothing is stored for such a room once it is empty and unchanged.",
    builders: "Each room counts as an object for as long as it has a record.",
    run({ id, declared }): void {
      if (!isRoom(id) && scriptKind(id) !== "lib") throw new Refusal("only a room can be virtual");
      declared.virtual = true;
    },
  }),
  define({
    name: "room_key",
    kind: "reads",
    params: {},
    returns: "string?",
    help: 'In a virtual room, what follows the `@` in its id, such as `"5,7"`. Nil for the bare path, and in any other object.',
    run: ({ id }) => [cellKeyOf(id) ?? null],
  }),
];
