// What the panel deletes or replaces goes to a folder of the workspace, as not every system has a trash.

import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";

/** A new folder below .judge/, which Git passes over. */
export async function newFolder(root: string, kind: "deleted" | "typed"): Promise<string> {
  const own = join(root, ".judge");
  await mkdir(join(own, kind), { recursive: true });
  await writeFile(join(own, ".gitignore"), "*\n");
  return mkdtemp(join(own, kind, `${new Date().toISOString().slice(0, 19).replaceAll(":", ".")}-`));
}

/** Passes over the paths that do not exist. Gives the way to put the others back. */
export async function moveToTrash(root: string, paths: string[]): Promise<() => Promise<void>> {
  const folder = await newFolder(root, "deleted");
  // A case's two files may have one name, in two folders.
  const moves = paths
    .filter(existsSync)
    .map((path, at) => [path, join(folder, `${at}-${basename(path)}`)] as const);
  for (const [path, kept] of moves) {
    await rename(path, kept);
  }
  return async () => {
    const taken = paths.find(existsSync);
    if (taken) {
      throw new Error(`There is a new ${basename(taken)}, so the old files stay in ${folder}.`);
    }
    for (const [path, kept] of moves.toReversed()) {
      await rename(kept, path);
    }
  };
}
