// The small things that the panel is made of.

import type { ComponentChildren } from "preact";

import { type Verdict, isFailure } from "../src/protocol";

export function Badge({ verdict, isDoubtful }: { verdict?: Verdict; isDoubtful?: boolean }) {
  if (!verdict) {
    return <span class="badge none">–</span>;
  }
  if (isDoubtful) {
    return <span class="badge open">{verdict}?</span>;
  }
  const tone = verdict === "AC" ? "good" : isFailure(verdict) ? "bad" : "open";
  return <span class={`badge ${tone}`}>{verdict}</span>;
}

export function Icon({ name }: { name: string }) {
  return <span class={`codicon codicon-${name}`} aria-hidden="true" />;
}

interface ButtonProps {
  onClick: () => void;
  icon?: string;
  /** The tooltip, which is also the name of a button with no words. */
  title?: string;
  look?: "primary" | "secondary" | "plain";
  children?: ComponentChildren;
}

export function Button({ onClick, icon, title, look = "plain", children }: ButtonProps) {
  return (
    <button
      type="button"
      class={look}
      title={title}
      aria-label={children ? undefined : title}
      onClick={onClick}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function showTime(milliseconds: number): string {
  return milliseconds < 1000
    ? `${Math.round(milliseconds)} ms`
    : `${(milliseconds / 1000).toFixed(2)} s`;
}

export function showSize(bytes: number): string {
  const megabytes = bytes / 2 ** 20;
  return megabytes < 1
    ? `${Math.round(bytes / 1024)} KB`
    : `${megabytes.toFixed(megabytes < 10 ? 1 : 0)} MB`;
}
