// `TRANSLATE=always` or `TRANSLATE=never` holds for every test in this process, and for `npm run crash`.

import { type Policy, translation } from "../../src/lua/jit/policy.ts";

export const USUAL_POLICY = (process.env.TRANSLATE ?? "hot") as Policy;

translation.policy = USUAL_POLICY;
