// A self-signed certificate for 127.0.0.1.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type TestContext } from "vitest";
import { tempFolder } from "./folders.ts";

const INSTALL = "needs openssl: apt-get install openssl";

export function certificate({ skip }: TestContext) {
  const folder = tempFolder();
  const [certFile, keyFile] = [join(folder, "cert.pem"), join(folder, "key.pem")];
  const how =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1";
  const { error, status } = spawnSync("openssl", [...how.split(" "), "-out", certFile, "-keyout", keyFile]);
  if (!process.env.CI) skip(error !== undefined, INSTALL);
  expect(status, INSTALL).toBe(0);
  return { certFile, keyFile, telnetPort: 0, ca: readFileSync(certFile) };
}
