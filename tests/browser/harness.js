// A tavern on loopback, Chromium, and the real `ssh`. Every wait is for a condition.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { chromium } from "playwright-core";

/**
 * @typedef {import("node:test").TestContext} Test
 * @typedef {import("playwright-core").Page} Page
 * @typedef {Record<string, any>} Line
 */

const PATIENCE = 90_000;
const BINARY = process.env.TAVERN_BINARY ?? join(import.meta.dirname, "../../target/debug/tavern");

/**
 * @template T
 * @param {() => T | Promise<T>} probe
 * @param {() => unknown} [explain]
 * @returns {Promise<NonNullable<T>>}
 */
export async function eventually(probe, explain = () => probe.toString()) {
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; await pause(20)) {
    const found = await probe();
    if (found) return found;
  }
  throw new Error(`It never came to pass: ${await explain()}`);
}

export class Tavern {
  home = mkdtempSync(join(tmpdir(), "tavern-"));
  sshPort = "0";
  webPort = "0";
  log = "";
  /** @type {import("node:child_process").ChildProcess | undefined} */
  #child;

  /**
   * @param {Test} test
   * @param {string} settings Lines of `tavern.toml`.
   * @param {Record<string, string | Buffer>} files
   */
  static async open(test, settings = "", files = {}) {
    const tavern = new Tavern();
    const toml = `seed = 1\n${settings.includes("pace =") ? "" : "pace = 0\n"}${settings}`;
    for (const [name, text] of Object.entries({ "tavern.toml": toml, ...files })) {
      mkdirSync(dirname(join(tavern.home, name)), { recursive: true });
      writeFileSync(join(tavern.home, name), text);
    }
    test.after(async () => {
      await tavern.stop("SIGKILL");
      rmSync(tavern.home, { recursive: true });
    });
    await tavern.start();
    return tavern;
  }

  get url() {
    return `http://127.0.0.1:${this.webPort}`;
  }

  /** On the ports that it had before, if any. */
  async start() {
    const ports = ["--listen", `127.0.0.1:${this.sshPort}`, "--web", `127.0.0.1:${this.webPort}`];
    const child = spawn(BINARY, ["--home", this.home, ...ports], { env: { HF_HUB_OFFLINE: "1" } });
    this.#child = child;
    child.stderr.on("data", (text) => {
      this.log += text;
    });
    for await (const line of createInterface(child.stdout)) {
      const port = line.split(":").at(-1) ?? "";
      if (line.startsWith("listening on ")) this.sshPort = port;
      if (line.startsWith("web on ")) {
        this.webPort = port;
        return;
      }
    }
    assert.fail(this.log);
  }

  /**
   * Runs a command such as `export` on its home.
   * @param {string[]} words
   */
  command(words) {
    const options = { env: { HF_HUB_OFFLINE: "1" }, stdio: /** @type {const} */ ("pipe") };
    return execFileSync(BINARY, ["--home", this.home, ...words], options).toString();
  }

  /** @param {NodeJS.Signals} signal */
  async stop(signal) {
    if (this.#child?.kill(signal)) await once(this.#child, "exit");
  }
}

/** `ssh HOST json`, with a key of its own. */
export class Program {
  /** @type {Line[]} */
  heard = [];
  /** @type {(line: Line) => void} */
  onLine = () => {};
  #child;
  #read = 0;

  /**
   * @param {Tavern} tavern
   * @param {string} name
   */
  constructor(tavern, name) {
    const key = join(tavern.home, `${name}.key`);
    execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", key]);
    const options = [
      "StrictHostKeyChecking=no",
      "UserKnownHostsFile=/dev/null",
      "IdentityAgent=none",
    ];
    const to = ["-F", "none", "-i", key, "-p", tavern.sshPort, `${name}@127.0.0.1`, "json"];
    this.#child = spawn("ssh", [...options.map((option) => `-o${option}`), ...to]);
    this.#child.stdin.on("error", () => {});
    createInterface(this.#child.stdout).on("line", (text) => {
      this.heard.push(JSON.parse(text));
      this.onLine(JSON.parse(text));
    });
  }

  /**
   * @param {string} words
   * @param {number} [prompt]
   */
  send(words, prompt) {
    this.#child.stdin.write(`${JSON.stringify({ do: words, prompt })}\n`);
    return this;
  }

  /**
   * Reads on to the next line of this type that is wanted.
   * @param {string} type
   * @param {(line: Line) => unknown} wanted
   */
  expect(type, wanted = () => true) {
    const next = () => {
      while (this.#read < this.heard.length) {
        const line = this.heard[this.#read++];
        if (line.type === type && wanted(line)) return line;
      }
    };
    return eventually(next, () => `${type}, after ${JSON.stringify(this.heard.slice(-3))}`);
  }

  /**
   * @param {string} words
   * @returns {Promise<string>} The table's code.
   */
  async host(words) {
    return (await this.send(`host ${words}`).expect("table")).code;
  }

  /** @param {string} handle */
  async dealTo(handle) {
    await this.expect("table", (table) => table.seats.includes(handle));
    this.send("start");
  }
}

/** A name that is not `localhost`, which browsers would trust as they do HTTPS. */
export const HOME_NETWORK = "tavern.test";

const CHROMIUM = {
  executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--no-proxy-server", `--host-resolver-rules=MAP *.test 127.0.0.1`],
};
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
const browser = await chromium.launch(CHROMIUM);
after(() => browser.close());

/**
 * A phone with nothing stored. An error in its scripts, or a breach of the page's policy, fails the test.
 * @param {Test} test
 * @param {import("playwright-core").BrowserContextOptions} options
 */
export async function phone(test, options = {}) {
  const context = await browser.newContext({ ...PHONE, ...options });
  context.setDefaultTimeout(PATIENCE);
  /** @type {string[]} */
  const faults = [];
  context.on("weberror", (fault) => faults.push(`${fault.error().stack}`));
  await context.addInitScript(() =>
    addEventListener("securitypolicyviolation", ({ violatedDirective, blockedURI }) =>
      reportError(new Error(`${violatedDirective} stopped ${blockedURI}`)),
    ),
  );
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context.newPage();
}

/** @param {Test} test */
export async function phoneWithoutCookies(test) {
  const profile = mkdtempSync(join(tmpdir(), "chromium-"));
  const blocked = { profile: { default_content_setting_values: { cookies: 2 } } };
  mkdirSync(join(profile, "Default"));
  writeFileSync(join(profile, "Default/Preferences"), JSON.stringify(blocked));
  const context = await chromium.launchPersistentContext(profile, { ...CHROMIUM, ...PHONE });
  context.setDefaultTimeout(PATIENCE);
  test.after(async () => {
    await context.close();
    rmSync(profile, { recursive: true, maxRetries: 9 });
  });
  return context.newPage();
}

/**
 * @param {Page} page
 * @returns {Promise<string>} All the text in sight, on one line.
 */
export async function textOf(page) {
  return (await page.locator("body").innerText()).replace(/\s+/g, " ");
}

/**
 * @param {Page} page
 * @param {string} text
 */
export function see(page, text) {
  const shown = async () => (await textOf(page)).includes(text);
  return eventually(shown, async () => `${text}, in ${await textOf(page)}`);
}

/**
 * @param {Page} page
 * @param {string | RegExp} name
 */
export function tap(page, name) {
  return page.getByRole("button", { name }).last().tap();
}

/** @param {Page} page */
export async function isMyTurn(page) {
  return (await page.title()).includes("Your turn");
}

/**
 * From a table's link to a seat: a name and one tap.
 * @param {Page} page
 * @param {string} link
 * @param {string} name
 */
export async function sitDown(page, link, name) {
  await page.goto(link);
  await page.getByLabel("Your name").fill(name);
  await tap(page, "Sit down");
}
