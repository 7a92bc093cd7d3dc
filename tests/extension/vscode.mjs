// Real VS Code, as code-server has it, with the packaged extension installed.

import { execFileSync } from "node:child_process";
import { dirname } from "node:path";

import { freePort, repository, scratch, start, until, write } from "./common.mjs";

const QUIET = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.tips.enabled": false,
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "extensions.autoCheckUpdates": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "remote.autoForwardPorts": false,
  "terminal.integrated.gpuAcceleration": "off",
  "workbench.colorTheme": "Default Dark Modern",
  "security.workspace.trust.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
};

export async function startVsCode(settings) {
  const folders = ["--user-data-dir", scratch("code"), "--extensions-dir", scratch("installed")];
  // It has no gallery to ask, and no settings of the user's.
  const env = {
    ...process.env,
    EXTENSIONS_GALLERY: "{}",
    XDG_CONFIG_HOME: scratch("config"),
    XDG_DATA_HOME: scratch("data"),
  };
  // conda-forge's takes the first Node that it finds, and needs the one beside it.
  env.PATH = `${dirname(process.env.CODE_SERVER)}:${env.PATH}`;
  const vsix = process.env.VSIX ?? scratch("judge.vsix");
  if (!process.env.VSIX) {
    execFileSync("node", [repository("editor/package.mjs"), process.env.JUDGE, vsix], {
      stdio: "pipe",
    });
  }
  execFileSync(process.env.CODE_SERVER, [...folders, "--install-extension", vsix], {
    env,
    stdio: "pipe",
  });
  const configure = (more) => {
    write("code/User/settings.json", JSON.stringify({ ...QUIET, ...settings, ...more }));
    // An open window follows only these.
    write("code/Machine/settings.json", JSON.stringify({ ...more }));
  };
  configure();

  const port = await freePort();
  const flags = [
    "--auth=none",
    "--disable-telemetry",
    "--disable-update-check",
    `--bind-addr=127.0.0.1:${port}`,
  ];
  const server = start(process.env.CODE_SERVER, [...folders, ...flags], { env });
  await server.said(/HTTP server listening/);
  return {
    configure,
    open: (browser, folder) =>
      openWindow(browser, `http://127.0.0.1:${port}/?folder=${scratch(folder)}`),
  };
}

async function openWindow(browser, url) {
  await browser.context.grantPermissions(["clipboard-read", "clipboard-write"], {
    origin: new URL(url).origin,
  });
  const page = await browser.open(url);
  await page.locator(".activitybar").waitFor();
  const webview = (purpose) =>
    page
      .frameLocator(`iframe.webview[src*="cp-judge.judge"]${purpose}`)
      .frameLocator("#active-frame");
  const panel = webview('[src*="purpose=webviewView"]');
  const says = (locator, pattern) =>
    until(`it says ${pattern}`, async () =>
      (await locator.allInnerTexts()).join("\n").match(pattern),
    );

  async function pick(key, text) {
    await page
      .locator(".part.titlebar, .part.statusbar")
      .first()
      .click({ position: { x: 300, y: 5 } });
    await page.keyboard.press(key);
    await page.locator(".quick-input-box input").pressSequentially(text);
    await page
      .locator(".quick-input-list .monaco-list-row.focused", { hasText: text.split("/").pop() })
      .waitFor();
    await page.keyboard.press("Enter");
  }

  /** Pastes over the open source, and does not save it. */
  async function type(source) {
    await page.bringToFront();
    await page.locator(".editor-group-container .view-lines").first().click();
    await page.evaluate((text) => navigator.clipboard.writeText(text), source);
    await page.keyboard.press("Control+A");
    await page.keyboard.press("Control+V");
    await page.locator(".tab.dirty").waitFor();
  }

  /** The lines that have a mark of this kind, from 1. */
  const marks = (kind) =>
    page.evaluate((selector) => {
      const lineOf = ({ parentElement: { offsetTop, offsetHeight } }) =>
        1 + Math.round(offsetTop / offsetHeight);
      return [...document.querySelectorAll(selector)].map(lineOf);
    }, `.view-overlays .squiggly-${kind}`);

  return {
    page,
    panel,
    statement: webview(':not([src*="purpose=webviewView"])'),
    says,
    type,
    press: (key) => page.keyboard.press(key),
    command: (title) => pick("F1", title),
    openFile: (path) => pick("Control+P", path),
    icon: page.locator('.activitybar a[aria-label^="Judge"]'),
    button: (name) => panel.getByRole("button", { name }),
    /** Waits until the run has ended with these words. */
    async ends(pattern) {
      await says(panel.getByRole("status"), pattern);
      await panel.locator(".activity").waitFor({ state: "detached" });
    },
    row: (name) => panel.locator(".row", { hasText: name }),
    text: (label) => panel.getByRole("region", { name: label, exact: true }).locator("pre"),
    isMarked: (kind, line) =>
      until(`line ${line} is marked`, async () => (await marks(kind)).includes(line)),
    marks,
    shoot: (name) =>
      process.env.SHOTS && page.screenshot({ path: `${process.env.SHOTS}/${name}.png` }),
  };
}
