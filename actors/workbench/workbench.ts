// The VM in which one person's `eval` runs. It has no script and no place, and nothing of it is saved.

import { WorldObject } from "../object/world-object.ts";

export class Workbench extends WorldObject {
  override get needsSource(): boolean {
    return false;
  }
}
