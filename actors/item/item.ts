// An item: an object that can be carried. What a container does is set by its fields.

import { WorldObject } from "../object/world-object.ts";

export class Item extends WorldObject {}
