// A game over HTTPS, through nginx as the manual sets it up.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { eventually, HOME_NETWORK, Program, phone, sitDown, Tavern } from "./harness.js";
import { playOut } from "./playing.js";

/** nginx connects from here, so that its address can be told from the phone's. */
const PROXY = "127.0.0.2";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

/**
 * @param {import("node:test").TestContext} t
 * @param {Tavern} tavern
 * @param {number} port
 */
function startNginx(t, { home, webPort }, port) {
  const certificate =
    "req -x509 -newkey rsa:2048 -nodes -subj /CN=tavern -keyout privkey.pem -out fullchain.pem";
  execFileSync("openssl", certificate.split(" "), { cwd: home, stdio: "ignore" });
  const manual = readFileSync(join(import.meta.dirname, "../../docs/web.md"), "utf8");
  const server = (manual.match(/```nginx([^`]*)/)?.[1] ?? "")
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replace(":8222", `:${webPort}`)
    .replaceAll("/etc/ssl/tavern", home);
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (it) => `${it}_temp_path ${it};`,
  );
  const http = `access_log off; proxy_bind ${PROXY}; ${folders.join(" ")} ${server}`;
  const settings = `daemon off; master_process off; pid nginx.pid; events {} http { ${http} }`;
  writeFileSync(join(home, "nginx.conf"), settings);
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const nginx = spawn("nginx", ["-p", home, "-c", "nginx.conf", "-e", "stderr"], {
    env,
    stdio: ["ignore", "ignore", "inherit"],
  });
  t.after(() => nginx.kill("SIGKILL"));
}

test("a phone plays through nginx, under its own address and not one that it claims", async (t) => {
  const port = await freePort();
  const site = `https://${HOME_NETWORK}:${port}`;
  const tavern = await Tavern.open(t, `public_url = "${site}"\ntrusted_proxies = ["${PROXY}"]`);
  startNginx(t, tavern, port);
  const extraHTTPHeaders = { "X-Forwarded-For": "192.0.2.1" };
  const page = await phone(t, { ignoreHTTPSErrors: true, extraHTTPHeaders });
  await eventually(() => page.goto(`${site}/nothing`).catch(() => null));

  const ann = new Program(tavern, "ann");
  const { url } = await ann.send("host swindlestones dice=1").expect("table");
  assert.ok(url.startsWith(site));
  await sitDown(page, url, "Wren");
  await playOut(ann, page);

  const [cookie] = await page.context().cookies();
  assert.deepEqual([cookie.secure, cookie.httpOnly], [true, true]);
  assert.match(tavern.log, /address=127\.0\.0\.1 traveler="Wren"/);
});
