// On a click, posts the open problem or its whole round to `judge listen`, and shows the outcome on
// the button.

import { findListener, post } from "./judge.js";
import { roundOf } from "./sites.js";

export async function importPage(tab) {
  try {
    await show(tab, "…", "gray", "Sending");
    const judge = await findListener();
    const [{ result }] = await chrome.scripting.executeScript({
      target: { tabId: tab.id },
      func: readPages,
      args: [roundOf(tab.url)],
    });
    if (result.trouble) {
      throw new Error(result.trouble);
    }
    await show(tab, "✓", "green", `Imported as ${await post(judge, result)}`);
  } catch (error) {
    await show(tab, "!", "firebrick", `Not imported: ${error.message}`);
  }
}

// This runs in the page, and so asks the site as the user. It leaves out scripts and form fields,
// which may hold a session's tokens, but keeps the scripts in which MathJax has a formula's TeX.
async function readPages(round) {
  const cleaned = (page) => {
    const inert = document.implementation.createHTMLDocument();
    const copy = inert.importNode(page.documentElement, true);
    const unwanted = 'script:not([type^="math/tex"]), style, svg, input, textarea, iframe';
    for (const element of copy.querySelectorAll(unwanted)) {
      element.remove();
    }
    // A parser drops the first line break of a <pre>, so a sample's blank first line needs one more.
    return copy.outerHTML.replace(/<pre\b[^>]*>\n/g, "$&\n");
  };
  const load = async (url) => {
    const { pathname } = new URL(url);
    // The open list may be from before the start, but statements do not come and go.
    if (url === round.url && location.pathname === pathname) {
      return cleaned(document);
    }
    const response = await fetch(url);
    if (!response.ok || new URL(response.url).pathname !== pathname) {
      throw new Error("the site did not give it");
    }
    return cleaned(new DOMParser().parseFromString(await response.text(), "text/html"));
  };
  if (!round) {
    return { url: location.href, html: cleaned(document) };
  }
  try {
    const [html, list] = await Promise.all([load(round.url), round.list && load(round.list)]);
    return { url: round.url, html, list };
  } catch {
    return {
      trouble: `${round.url} did not load; once the round has begun, open it and click there`,
    };
  }
}

async function show({ id: tabId }, text, color, title) {
  await chrome.action.setBadgeBackgroundColor({ tabId, color });
  await chrome.action.setTitle({ tabId, title });
  await chrome.action.setBadgeText({ tabId, text });
}
