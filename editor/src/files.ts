// Looks at files, any of which may be gone.

import { closeSync, openSync, readSync, statSync } from "node:fs";

import type { Snippet } from "./protocol";

/** So much of a stored file is shown. */
const HEAD_BYTES = 8192;

/** It changes when the file does. */
export function stampOf(path: string | null): string {
  try {
    const { mtimeMs, size, ino } = statSync(path ?? "");
    return `${mtimeMs} ${size} ${ino}`;
  } catch {
    return "";
  }
}

export function headOf(path: string | null): Snippet | undefined {
  try {
    const bytes = statSync(path ?? "").size;
    const [file, head] = [openSync(path ?? "", "r"), Buffer.alloc(HEAD_BYTES)];
    const length = readSync(file, head);
    closeSync(file);
    return { text: asShown(head.subarray(0, length)), bytes, whole: bytes <= HEAD_BYTES };
  } catch {
    return undefined;
  }
}

export function asShown(bytes: Buffer): string {
  return new TextDecoder().decode(bytes).replaceAll("\r\n", "\n");
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}
