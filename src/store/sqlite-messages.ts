// What passes between the SQLite store and its worker thread, which answers each request once and in order.

import type { Collection } from "../protocol/store.ts";

/** A reader takes no lock, so it can look into the folder of a running server. */
export type Access = "write" | "read";

export type Request =
  | { readonly type: "open"; readonly folder: string; readonly access: Access }
  | { readonly type: "get"; readonly collection: Collection; readonly key: string }
  | { readonly type: "scan"; readonly collection: Collection; readonly prefix: string }
  /** The writes are packed, since a value may be a view, and all that it is a view of would be copied. */
  | { readonly type: "commit"; readonly writes: Uint8Array }
  | { readonly type: "close" };

export type Reply =
  | { readonly type: "done"; readonly result: unknown }
  | { readonly type: "refused"; readonly message: string }
  | { readonly type: "failed"; readonly message: string };
