// The browser's extension in Firefox, which is driven by its own protocol, Marionette.

import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";

import {
  browserExtension,
  freePort,
  judge,
  play,
  read,
  scratch,
  start,
  until,
  write,
} from "./common.mjs";
import { serveSites } from "./sites.mjs";

const TWICE = "print(2 * int(input()))\n";

write("w/judge.toml", '[defaults]\nlanguage = "py"');
write("w/cases/.keep", "");
write("w/solutions/.keep", "");
const [, port] = await judge("w", "listen", "--port=0").said(/127\.0\.0\.1:(\d+)/);
const [sites, marionettePort] = [await serveSites(), await freePort()];

const preferences = {
  "marionette.port": marionettePort,
  // Every host is the stand-in of the sites.
  "network.dns.forceResolve": "127.0.0.1",
  "network.socket.forcePort": `80=${sites.port};443=${sites.port}`,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "extensions.webextOptionalPermissionPrompts": false,
};
const lines = Object.entries(preferences).map(
  ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`,
);
write("firefox/user.js", lines.join("\n"));
const flags = [
  "--headless",
  "--no-remote",
  "--marionette",
  "--remote-allow-system-access",
  "--profile",
  scratch("firefox"),
];
start(process.env.FIREFOX, flags, { env: { ...process.env, HOME: scratch("firefox") } });

const socket = await until("Firefox answers", async () => {
  const attempt = connect(marionettePort, "127.0.0.1");
  await once(attempt, "data");
  return attempt;
});

/** Each message is its length in bytes, a colon, and JSON. */
async function call(command, parameters = {}) {
  const request = JSON.stringify([0, 1, command, parameters]);
  socket.write(`${Buffer.byteLength(request)}:${request}`);
  let received = Buffer.alloc(0);
  const body = () => received.subarray(received.indexOf(":") + 1);
  while (!(body().length >= parseInt(received))) {
    received = Buffer.concat([received, ...(await once(socket, "data"))]);
  }
  const [, , error, result] = JSON.parse(body());
  assert.equal(error, null);
  return result?.value;
}

async function evaluate(context, script, ...args) {
  await call("Marionette:SetContext", { value: context });
  return call("WebDriver:ExecuteScript", { script, args });
}

async function open(url) {
  await call("Marionette:SetContext", { value: "content" });
  await call("WebDriver:Navigate", { url });
}

await call("WebDriver:NewSession", { acceptInsecureCerts: true });
const id = await call("Addon:Install", { path: browserExtension([Number(port)]), temporary: true });

await play({
  async "a click imports a round"() {
    await open("https://atcoder.jp/contests/abc902");
    await evaluate(
      "chrome",
      `const { ExtensionParent } = ChromeUtils.importESModule("resource://gre/modules/ExtensionParent.sys.mjs");
      ExtensionParent.apiManager.global.browserActionFor(WebExtensionPolicy.getByID(arguments[0]).extension).triggerAction(window);`,
      id,
    );
    assert.match(
      await until("it is imported", () => read("w/cases/abc902-b/problem.toml")),
      /tasks\/arc904_c/,
    );
  },

  async "a submission fills in the form"() {
    await until("its solution is started", () => read("w/solutions/abc902-b/main.py"));
    write("w/solutions/abc902-b/main.py", TWICE);
    const bundling = judge("w", "bundle", "abc902-b", "--submit", "--no-open");
    await open((await bundling.said(/http:\S+/))[0]);
    const allow = await until("it asks", () =>
      call("WebDriver:FindElement", { using: "css selector", value: "#allow" }),
    );
    await until("its script has run", () =>
      evaluate("content", "return document.getElementById('host').textContent"),
    );
    await call("WebDriver:ElementClick", { id: Object.values(allow)[0] });
    await bundling.said(/filled the form/);
    assert.equal(
      await evaluate("content", "return document.getElementById('editor').textContent"),
      TWICE,
    );
  },
});
