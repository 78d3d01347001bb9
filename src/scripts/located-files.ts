// Finds each script's file when the two have different names, because one of them has been moved.

import { fileOf, type Path } from "../protocol/ids.ts";
import type { Moves } from "../protocol/renaming.ts";
import type { Catalog, ScriptRecord } from "./catalog.ts";
import { type FolderContents, isUnread } from "./folder-contents.ts";
import { hashOf } from "./three-way.ts";
import { declaredMoves, findTwins, twinsNotice, withUnfiled } from "./twins.ts";

export interface LocatedFiles {
  /** Each file is under the path of its script. */
  readonly contents: FolderContents;
  readonly changes: ReadonlyMap<Path, Partial<ScriptRecord>>;
  /** Other names that scripts answer to. */
  readonly aliases: Moves;
  /** What `[moved]` asks for, whether or not it has been done. */
  readonly declared: Moves;
  /** For wizards. */
  readonly notices: readonly string[];
}

const AT_HOME = { filedAt: undefined, isTwin: undefined };

/** Changes nothing. `moved` is the section of mummer.toml. Without it, no renamed file is looked for. */
export function locateFiles(catalog: Catalog, disk: FolderContents, moved: Moves | undefined): LocatedFiles {
  const texts = new Map(disk.texts);
  const faults = new Map(disk.faults);
  const changes = new Map<Path, Partial<ScriptRecord>>();
  const notices: string[] = [];
  const refile = (places: Moves): void => {
    const found = [...places].map(([path, at]) => [path, texts.get(at)] as const);
    for (const at of places.values()) texts.delete(at);
    for (const [path, text] of found) if (text !== undefined) texts.set(path, text);
  };

  const movedInGame = new Map<Path, Path>();
  const twins = new Map<Path, Path>();
  for (const [path, { filedAt, isTwin, live, file }] of catalog.entries()) {
    if (filedAt === undefined) continue;
    const [own, other] = [disk.texts.get(path), disk.texts.get(filedAt)];
    if (other === undefined && isUnread(disk, filedAt)) {
      faults.set(path, `${path} stays as it was, since its file ${fileOf(filedAt)} cannot be read.`);
    } else if (other === undefined || (isTwin && (!live || own !== undefined))) changes.set(path, AT_HOME);
    else if (isTwin) twins.set(path, filedAt);
    else if (own !== undefined && (own === live?.source.text || hashOf(own) === file?.hash)) {
      changes.set(path, AT_HOME);
      // A copy that was left under the old name must not bring the old script back.
      const { live: successor, latest } = catalog.get(filedAt);
      if (!successor && hashOf(other) === file?.hash) changes.set(filedAt, { file: { hash: file.hash, latest } });
    } else {
      movedInGame.set(path, filedAt);
      if (own !== undefined && !catalog.get(path).departures)
        notices.push(`${fileOf(path)} is not read, since ${path} was moved from ${fileOf(filedAt)}. Delete one.`);
    }
  }
  refile(movedInGame);

  const declared = declaredMoves(texts, moved ?? new Map());
  const isFree = (path: Path): boolean => !catalog.get(path).live;
  for (const [from, to] of declared) if (!isFree(from) && isFree(to)) twins.set(from, to);
  if (moved) for (const [from, to] of findTwins(catalog, { texts, faults }, twins)) twins.set(from, to);
  for (const [path, filedAt] of twins)
    if (catalog.get(path).filedAt !== filedAt || !catalog.get(path).isTwin)
      changes.set(path, { filedAt, isTwin: true });
  const undeclared = new Map([...twins].filter(([from]) => !declared.has(from)));
  if (undeclared.size > 0) notices.push(twinsNotice(catalog, undeclared));
  refile(twins);

  const aliases = new Map([...declared, ...[...twins].map(([from, to]) => [to, from] as const)]);
  const all = withUnfiled(catalog, declared, moved ?? new Map());
  return { contents: { texts, faults }, changes, aliases, declared: all, notices };
}
