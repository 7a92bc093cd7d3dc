// Takes a source from `judge bundle --submit`, and keeps it until its tab shows the site's form.

import { fillForm } from "./forms.js";
import { post } from "./judge.js";
import { siteOf } from "./sites.js";

// Time enough to log in. An older source must not turn up in a form by surprise.
const LONGEST_WAIT_MS = 5 * 60 * 1000;
const NO_FORM =
  "its page shows no form yet; it is filled in once you are logged in and have it open";

// `judge` is the address of the judge's page, with its secret. Says whether that may go on.
export async function takeOffer(judge, page, tabId) {
  if (!siteOf(page)) {
    await report(judge, "the extension knows only the forms of Codeforces, AtCoder and CSES");
    return true;
  }
  const offer = JSON.parse(await post(`${judge}/source`, {}));
  await chrome.storage.session.set({
    [tabId]: { judge, offer, until: Date.now() + LONGEST_WAIT_MS },
  });
  if (await chrome.permissions.contains({ origins: [`${new URL(page).origin}/*`] })) {
    // The judge's page may have gone on by itself already.
    await fillIfWaiting(tabId);
    return true;
  }
  // A browser asks for a permission only on a click in the extension's own page.
  const url = chrome.runtime.getURL(`permission.html?${new URLSearchParams({ page })}`);
  await chrome.tabs.update(tabId, { url });
  return false;
}

export async function fillIfWaiting(tabId) {
  const { [tabId]: waiting } = await chrome.storage.session.get(`${tabId}`);
  if (!waiting) {
    return;
  }
  const { judge, offer, until } = waiting;
  if (Date.now() > until) {
    return forget(tabId);
  }
  // Without the site's permission, a tab's address is not to be seen.
  const { url, status } = await chrome.tabs.get(tabId);
  if (status !== "complete" || url?.startsWith(chrome.runtime.getURL("")) || url === judge) {
    return;
  }
  if (!url || new URL(url).origin !== new URL(offer.page).origin) {
    return report(judge, url ? NO_FORM : "the extension is not allowed on that site");
  }
  const [{ result }] = await chrome.scripting.executeScript({
    target: { tabId },
    func: fillForm,
    args: [siteOf(offer.page), offer],
  });
  if (result) {
    await forget(tabId);
  }
  await report(judge, result ? result.trouble : NO_FORM);
}

export function forget(tabId) {
  return chrome.storage.session.remove(`${tabId}`);
}

// The judge waits for the first report only.
function report(judge, trouble) {
  return post(`${judge}/report`, { trouble }).catch(() => {});
}
