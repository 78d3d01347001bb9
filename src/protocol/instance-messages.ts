// What a running field set answers, and what it asks of its rooms.

import type { ActorId } from "./ids.ts";

export type EntryResult = "entered" | "not_leader" | "party_size" | "level" | "absent" | "busy";

/** A thread is the sender's conversation, which the moves that it asks for do not end. */
export type ToInstance =
  /** Sets the instance up and takes the party in. */
  | { readonly type: "open"; readonly thread: string }
  /** Someone has left it, or has logged in or out inside. */
  | { readonly type: "recount"; readonly left: ActorId | undefined }
  | { readonly type: "reset_time_limit"; readonly seconds: number }
  | { readonly type: "transfer_all"; readonly room: ActorId; readonly thread: string }
  /** Answered once everyone is out. */
  | { readonly type: "close_instance"; readonly thread: string };

export interface InstanceReplies {
  open: EntryResult;
}
