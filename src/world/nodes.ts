// The processes that run a world, as its actors see them.

import { type ActorId, overseerId } from "../protocol/ids.ts";
import type { NodeRole } from "../protocol/nodes.ts";

export interface NodeReport {
  /** New each time that its process joins. */
  readonly id: string;
  readonly name: string;
  readonly role: NodeRole;
  readonly draining: boolean;
  /** Its part of the world, from 0 to 1. */
  readonly share: number;
}

export interface Nodes {
  /** That of this process. */
  readonly id: string;
  list(): readonly NodeReport[];
  /** Undefined for a session whose node has gone, and for an actor while no node runs the world. */
  homeOf(id: ActorId): NodeReport | undefined;
}

export function loneNode(name: string): Nodes {
  const node: NodeReport = { id: "here", name, role: "all", draining: false, share: 1 };
  return { id: node.id, list: () => [node], homeOf: () => node };
}

/** The actor on each node that tells of what is awake there. */
export function overseers(nodes: Nodes): ActorId[] {
  return nodes.list().map(({ id }) => overseerId(id));
}
