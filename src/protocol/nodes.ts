// What the nodes of a cluster must agree on.

/** A gateway holds connections and runs no objects, and a world node does the reverse. */
export const NODE_ROLES = ["all", "gateway", "world"] as const;

export type NodeRole = (typeof NODE_ROLES)[number];

/** Raise it when a node could misread a message or a shared record from one of the version before. */
export const CLUSTER_PROTOCOL = 3;
