import { importPage } from "./importing.js";
import { fillIfWaiting, forget, takeOffer } from "./submitting.js";

chrome.action.onClicked.addListener(importPage);

// Only landing.js sends a message.
chrome.runtime.onMessage.addListener(({ page }, { url, tab }, answer) => {
  takeOffer(url, page, tab.id).then(answer, () => answer(true));
  return true;
});

chrome.tabs.onUpdated.addListener((tabId, { status }) => {
  if (status === "complete") {
    fillIfWaiting(tabId);
  }
});

chrome.tabs.onRemoved.addListener(forget);
