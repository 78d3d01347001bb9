// Renames the handles and strings that a VM holds, in place, so that its waiting tasks go on with the new names.

import { LONGEST_ID, type Rename } from "../protocol/renaming.ts";
import type { Vm } from "./api.ts";
import { type Slot, Tag, textSlot } from "./fengari.ts";
import { Walk } from "./memory.ts";
import { withAccount } from "./meter.ts";
import { LuaString } from "./strings.ts";
import { Table } from "./table.ts";
import { Thread } from "./thread.ts";
import { addRoots, sandboxOf } from "./vm.ts";

/** The constants of its code stay as they are. */
export function renameInVm<C>(vm: Vm<C>, rename: Rename): void {
  const sandbox = sandboxOf(vm);
  // The walk passes no barrier, and the scripts that the log names may have moved too.
  sandbox.forgetChanges();
  const change = (slot: Slot | undefined): boolean => {
    const value = slot?.value;
    const mayBeId = value instanceof LuaString && value.chars.startsWith("/") && value.chars.length <= 4 * LONGEST_ID;
    const text = slot?.type === Tag.handle ? String(value) : mayBeId ? value.exactText : undefined;
    const now = text && rename(text);
    if (!slot || !now || now === text) return false;
    slot.value = slot.type === Tag.handle ? now : textSlot(now).value;
    return true;
  };
  const walk = new Walk(undefined, (container) => {
    if (container instanceof Table) container.changeInPlace(change);
    else (container instanceof Thread ? container.stack.slice(0, container.top) : container.upvals).forEach(change);
  });
  withAccount(sandbox, () => {
    addRoots(walk, sandbox.host);
    walk.total();
  });
}
