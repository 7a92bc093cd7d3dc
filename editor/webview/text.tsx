// A program's texts. They only ever become text nodes.

import Anser from "anser";
import { type ComponentChildren, createContext } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";

import type { CaseResult, Excerpt, Snippet } from "../src/protocol";
import { showSize } from "./parts";

/** On each side of the first difference. */
const LINES_SHOWN = 300;
/** So much of a long line is kept before the difference, and of any other line. */
const COLUMNS_BEFORE = 16;
const COLUMNS = 200;
/** Only the end of a long stderr is drawn, as each colour takes an element. */
const STDERR_SHOWN = 16_000;

/** Spells out what would be invisible, or would turn the text around. */
export function visible(text: string): string {
  return text.replace(/[^\P{C}\n\t]|[^\P{Z} ]/gu, (letter) => {
    const code = letter.codePointAt(0) ?? 0;
    return letter === "\r"
      ? "\\r"
      : code < 128
        ? `\\x${code.toString(16).padStart(2, "0")}`
        : `\\u{${code.toString(16)}}`;
  });
}

/** The panel is narrow, so messages and stack traces go without these. */
export const Folders = createContext<string[]>([]);

export function useShort(text: string): string {
  return useContext(Folders).reduce((shorter, folder) => shorter.replaceAll(folder, ""), text);
}

/** The judge's sentences have commands and names between backticks. */
export function Words({ text }: { text: string }) {
  const parts = visible(useShort(text)).split(/`([^`]*)`/);
  return <>{parts.map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part))}</>;
}

export function Details({ text, wraps }: { text: string; wraps?: boolean }) {
  return <pre class={wraps ? "details wrapped" : "details"}>{visible(useShort(text))}</pre>;
}

export function Section({
  label,
  extra,
  children,
}: {
  label: string;
  extra?: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <section class="text" aria-label={label}>
      <h3>
        {label} {extra}
      </h3>
      {children}
    </section>
  );
}

export function Text({
  label,
  snippet,
  onOpen,
}: {
  label: string;
  snippet?: Snippet;
  onOpen?: () => void;
}) {
  if (!snippet) {
    return null;
  }
  const size = `the start of ${showSize(snippet.bytes)}`;
  const extra = onOpen ? (
    <button type="button" class="link" onClick={onOpen}>
      {size}
    </button>
  ) : (
    <span>{size}</span>
  );
  return (
    <Section label={label} extra={!snippet.whole && extra}>
      <pre>{visible(snippet.text) || <i>empty</i>}</pre>
    </Section>
  );
}

/** It shows its end, where a crash is. */
function Tail({ children }: { children: ComponentChildren }) {
  const box = useRef<HTMLPreElement>(null);
  useLayoutEffect(
    () => box.current?.scrollTo({ top: box.current.scrollHeight }),
    [box.current?.textContent],
  );
  return <pre ref={box}>{children}</pre>;
}

/** The terminal's own, for a name like `ansi-bright-red`. Black or white may be the background. */
function colourOf(name: string | null, rgb: string | null): string | undefined {
  if (/black|white/.test(name ?? "")) {
    return undefined;
  }
  const inTheme = name?.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
  return rgb ? `rgb(${rgb})` : inTheme && `var(--vscode-terminal-${inTheme})`;
}

export function Stderr({ label, snippet }: { label: string; snippet?: Snippet }) {
  const text = useShort(snippet?.text.slice(-STDERR_SHOWN) ?? "");
  if (!snippet?.bytes) {
    return null;
  }
  // Colours stay, and every other code is spelt out.
  const escape = String.fromCharCode(27);
  const tamed = visible(text.replaceAll("\r\n", "\n").replaceAll(`${escape}[K`, "")).replace(
    /\\x1b(?=\[[\d;]*m)/g,
    escape,
  );
  const pieces = Anser.ansiToJson(tamed, { use_classes: true, remove_empty: true });
  const isWhole = snippet.whole && snippet.text.length <= STDERR_SHOWN;
  return (
    <Section label={label} extra={!isWhole && <span>the end of {showSize(snippet.bytes)}</span>}>
      <Tail>
        {pieces.map(({ content, fg, fg_truecolor, decorations }, at) => (
          <span
            key={at}
            class={decorations.includes("bold") ? "bold" : undefined}
            style={{ color: colourOf(fg, fg_truecolor) }}
          >
            {content}
          </span>
        ))}
      </Tail>
    </Section>
  );
}

export function Dialogue({
  dialogue: { earlier, lines },
}: {
  dialogue: NonNullable<CaseResult["dialogue"]>;
}) {
  return (
    <Section label="Dialogue" extra={earlier > 0 && <span>after {earlier} earlier lines</span>}>
      <Tail>
        {lines.length === 0 && <i>nothing was said</i>}
        {lines.map(({ speaker, text }, at) => (
          <div key={at} class={speaker}>
            <span class="margin">{speaker === "solution" ? "  you >" : "judge <"}</span>
            {visible(text.replace(/\n$/, ""))}
          </div>
        ))}
      </Tail>
    </Section>
  );
}

interface SideProps {
  label: string;
  excerpt: Excerpt;
  tone: "wanted" | "printed";
  /** The other lines that differ. */
  laterLines: number[];
}

/** The lines around the first difference, which the judge has found. It is scrolled to that. */
export function Side({ label, excerpt, tone, laterLines }: SideProps) {
  const box = useRef<HTMLPreElement>(null);
  useLayoutEffect(() => {
    const row = box.current?.querySelector("mark")?.parentElement;
    box.current?.scrollTo({ top: row ? row.offsetTop - 3 * row.offsetHeight : 0 });
  }, [excerpt.line, excerpt.before]);
  const before = excerpt.before.split(/\r?\n/);
  const after = excerpt.after.replace(/\n$/, "").split(/\r?\n/);
  const [start, end] = [before.pop() ?? "", after.shift() ?? ""];
  const line = excerpt.line + before.length;
  const isCut = start.length > COLUMNS_BEFORE || (before.length === 0 && excerpt.column > 1);
  const row = (number: number, content: ComponentChildren) => (
    <div key={number} class={number === line || laterLines.includes(number) ? tone : undefined}>
      <span class="margin">
        {`${number}`.padStart(`${line + Math.min(after.length, LINES_SHOWN)}`.length)}
      </span>
      {content}
    </div>
  );
  const clipped = (text: string) =>
    visible(text.slice(0, COLUMNS)) + (text.length > COLUMNS ? "…" : "");
  const nothing = excerpt.after === "" && excerpt.reaches_end ? "end of output" : "end of line";
  const earlier = before.slice(-LINES_SHOWN);
  return (
    <Section label={label}>
      <pre ref={box}>
        {line - earlier.length > 1 && <i>…</i>}
        {earlier.map((text, at) => row(line - earlier.length + at, clipped(text)))}
        {row(line, [
          (isCut ? "…" : "") + visible(start.slice(-COLUMNS_BEFORE)),
          <mark key="differing">
            {clipped(excerpt.differing).replaceAll(" ", "·").replaceAll("\n", "⏎") || (
              <i>{nothing}</i>
            )}
          </mark>,
          clipped(end),
        ])}
        {after.slice(0, LINES_SHOWN).map((text, at) => row(line + 1 + at, clipped(text)))}
        {(after.length > LINES_SHOWN || !excerpt.reaches_end) && <i>…</i>}
      </pre>
    </Section>
  );
}
