import { Router } from "../../src/runtime/router.ts";

/** The router of a server that runs alone, and whose scripts have never been moved. */
export function loneRouter(options) {
  return new Router({ node: "here", moves: () => ({ latest: 0 }), ...options });
}
