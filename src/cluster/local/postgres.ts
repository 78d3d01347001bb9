// A private PostgreSQL, on a free loopback port.

import { execFile, spawnSync } from "node:child_process";
import {
  chownSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { Refusal } from "../../protocol/errors.ts";
import type { Launch } from "./child.ts";
import { folderWith, freePort, LOOPBACK, newPassword, type Service, searchPath, startService } from "./service.ts";

interface User {
  readonly uid: number;
  readonly gid: number;
}

const DEBIAN_VERSIONS = "/usr/lib/postgresql";
/** Readiness is read from its log, which must be in English. */
const ENVIRONMENT = { LC_ALL: "C" };

/** The folder of its programs: of this major version if Debian has it, else the newest. Throws a Refusal if none. */
export function findPostgres(version?: string): string {
  const installed = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : [];
  const versions = [...(version ? [version] : []), ...installed.toSorted((a, b) => Number(b) - Number(a))];
  const folder = folderWith("initdb", [...versions.map((each) => join(DEBIAN_VERSIONS, each, "bin")), ...searchPath()]);
  if (folder) return folder;
  throw new Refusal("PostgreSQL is not installed: there is no initdb on PATH. On Debian: apt-get install postgresql");
}

/** The first start makes a database and its password in the folder. Later ones find both there. */
export async function startPostgres(where: string, onDeath?: Launch["onDeath"]): Promise<Service> {
  const folder = resolve(where);
  const data = join(folder, "data");
  if (!existsSync(data)) await initialise(folder);
  const programs = findPostgres(readFileSync(join(data, "PG_VERSION"), "utf8").trim());
  const [port, password] = [await freePort(), readFileSync(join(folder, "password"), "utf8").trim()];
  return startService(`postgres://mummer:${password}@${LOOPBACK}:${port}/postgres`, {
    name: "PostgreSQL",
    file: join(programs, "postgres"),
    args: ["-D", data, "-h", LOOPBACK, "-p", String(port), "-c", "unix_socket_directories="],
    cwd: folder,
    env: ENVIRONMENT,
    ...standIn(),
    ready: ["stderr", /database system is ready to accept connections/],
    // On SIGTERM it would wait for its clients to leave.
    stopSignal: "SIGINT",
    // Its own way to stop at once. SIGKILL would leave its other processes running.
    killSignal: "QUIT",
    onDeath,
  });
}

async function initialise(folder: string): Promise<void> {
  const initdb = join(findPostgres(), "initdb");
  const user = standIn();
  const [unfinished, passwordFile] = [join(folder, "unfinished"), join(folder, "password")];
  mkdirSync(dirname(folder), { recursive: true, mode: 0o711 });
  if (user) checkReach(user, dirname(folder));
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  rmSync(unfinished, { recursive: true, force: true });
  writeFileSync(passwordFile, newPassword(), { mode: 0o600 });
  if (user) for (const path of [folder, passwordFile]) chownSync(path, user.uid, user.gid);
  const args = ["--username=mummer", `--pwfile=${passwordFile}`, "--auth=scram-sha-256", "--encoding=UTF8"];
  try {
    await promisify(execFile)(initdb, [...args, unfinished], { cwd: folder, env: ENVIRONMENT, ...user });
  } catch (error) {
    throw new Refusal(`PostgreSQL could not make a database in ${folder}. ${(error as Error).message.trim()}`);
  }
  renameSync(unfinished, join(folder, "data"));
}

/** PostgreSQL will not run as root. */
function standIn(): User | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const [uid, gid] = ["-u", "-g"].map((flag) => Number(spawnSync("id", [flag, "postgres"]).stdout));
  if (uid && gid) return { uid, gid };
  throw new Refusal("PostgreSQL will not run as root, and there is no user named postgres. Run this as another user.");
}

function checkReach(user: User, folder: string): void {
  if (folder !== dirname(folder)) checkReach(user, dirname(folder));
  if (spawnSync("test", ["-x", folder], user).status === 0) return;
  throw new Refusal(
    `PostgreSQL will not run as root, and the user postgres may not enter ${folder}. ` +
      "Run this as another user, or choose another folder with --data.",
  );
}
