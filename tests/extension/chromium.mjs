// Headless Chromium with the browser's extension, in which every host is the stand-in of the sites.

import { createRequire } from "node:module";

import { PATIENCE_MS, repository, scratch, until } from "./common.mjs";

const { chromium } = createRequire(repository("editor/package.json"))("playwright-core");

export async function openChromium(extension, sitesPort) {
  const context = await chromium.launchPersistentContext(scratch("chromium"), {
    executablePath: process.env.CHROMIUM,
    ignoreDefaultArgs: ["--disable-extensions", "--hide-scrollbars"],
    viewport: { width: 1280, height: 800 },
    deviceScaleFactor: Number(process.env.SCALE ?? 1),
    args: [
      "--disable-quic",
      "--no-proxy-server",
      "--ignore-certificate-errors",
      "--enable-unsafe-extension-debugging",
      `--host-resolver-rules=MAP * 127.0.0.1:${sitesPort}, EXCLUDE 127.0.0.1`,
    ],
  });
  context.setDefaultTimeout(PATIENCE_MS);
  const session = await context.browser().newBrowserCDPSession();
  const { id } = await session.send("Extensions.loadUnpacked", { path: extension });
  const worker = () =>
    until("the extension runs", () => context.serviceWorkers().find((it) => it.url().includes(id)));
  await until("the extension is ready", async () =>
    (await worker()).evaluate(() => chrome.action.onClicked.hasListeners()),
  );

  async function open(url) {
    const page = await context.newPage();
    await page.goto(url);
    return page;
  }

  /** Gives what the button says afterwards. */
  async function click(page) {
    await page.bringToFront();
    const { targetInfos } = await session.send("Target.getTargets", { filter: [{ type: "tab" }] });
    await session.send("Extensions.triggerAction", {
      id,
      targetId: targetInfos.find((it) => it.url === page.url()).targetId,
    });
    const outcome = async () => {
      const [{ id: tabId }] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
      return (
        "✓!".includes((await chrome.action.getBadgeText({ tabId })) || "?") &&
        chrome.action.getTitle({ tabId })
      );
    };
    return until("the button has an outcome", async () => (await worker()).evaluate(outcome));
  }

  /** No test can press a button in the browser's own dialog, so this answers it beforehand. */
  async function agreeInAdvance(host) {
    const settings = await open("chrome://extensions");
    await settings.evaluate(
      (given) => chrome.developerPrivate.addHostPermission(...given),
      [id, `https://${host}/*`],
    );
    await settings.close();
  }

  return { context, worker, open, click, agreeInAdvance };
}
