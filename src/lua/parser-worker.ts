// The thread that parses long scripts. It answers each request, in order, with what `preparse` gives.

import { parentPort } from "node:worker_threads";
import { preparse } from "./compile.ts";

parentPort?.on("message", ([name, source]: [string, string]) => parentPort?.postMessage(preparse(name, source)));
