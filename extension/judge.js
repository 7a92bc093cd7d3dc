// Requests to a judge on this computer.

import { PORTS } from "./ports.js";

const GREETING = "judge listen";
const GREETING_PATIENCE_MS = 2000;

// Other tools listen on these ports too, and a page is not for them.
export async function findListener() {
  for (const port of PORTS) {
    const url = `http://127.0.0.1:${port}/judge`;
    const signal = AbortSignal.timeout(GREETING_PATIENCE_MS);
    if ((await ask(url, { signal }).catch(() => null)) === GREETING) {
      return url;
    }
  }
  throw new Error("nothing listens; open your workspace in VS Code, or run `judge listen` there");
}

export function post(url, value) {
  return ask(url, { method: "POST", body: JSON.stringify(value) });
}

async function ask(url, options) {
  const response = await fetch(url, { ...options, credentials: "omit", redirect: "error" });
  const text = (await response.text()).trim();
  if (!response.ok) {
    throw new Error(text);
  }
  return text;
}
