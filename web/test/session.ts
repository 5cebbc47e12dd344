// A server on a copy of some examples, and a headless Chromium that shows its page.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const EXAMPLES = ["Square_Root.fa", "Euclid.fa", "Sorting.fa", "starter"];

async function serve(folder: string, options: string[] = []) {
  const child = spawn("resolvent", ["serve", "--no-cache", folder, ...options], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  process.on("exit", () => child.kill());
  const [line] = await once(createInterface(child.stdout), "line");
  return { child, address: `${line}`.replace("Open ", "") };
}

/** Its project has a copy of each of `names` in `source`. */
export async function startSession(source = "../examples", names = EXAMPLES) {
  const temporary = mkdtempSync(join(tmpdir(), "resolvent-"));
  const folder = join(temporary, "examples");
  for (const name of names) {
    cpSync(join(source, name), join(folder, name), { recursive: true });
  }
  let server = await serve(folder);
  const browser = await chromium.launch({
    executablePath:
      process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  });
  const context = await browser.newContext({ viewport: { width: 1600, height: 960 } });
  const page = await context.newPage();
  /** Uncaught errors, and breaches of the content security policy. */
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => {
    // Chromium itself tries to carry a style over when a selection is typed over.
    if (message.text().startsWith("Applying inline style")) return;
    if (/Content Security Policy|Trusted/i.test(message.text())) faults.push(message.text());
  });
  await page.goto(server.address);
  await page.locator("#status.proved").waitFor();

  return {
    page,
    folder,
    faults,
    sees: (selector: string, hasText: string | RegExp = "") =>
      page.locator(selector, { hasText }).first().waitFor(),
    async open(name: string) {
      await page.keyboard.press("Control+k");
      await page.keyboard.insertText(name);
      await page.locator(".unit:visible").first().waitFor();
      await page.keyboard.press("Enter");
      await page.locator("#file", { hasText: name.replace(/.*\//, "") }).waitFor();
      await page.locator(".cm-content").focus();
    },
    /** Types over the code on the line that has `old`. */
    async retype(old: string, text: string) {
      await page
        .locator(".cm-line", { hasText: old })
        .first()
        .click({ position: { x: 8, y: 8 } });
      for (const key of ["End", "Shift+Home"]) await page.keyboard.press(key);
      await page.keyboard.insertText(text);
    },
    /** Gives the new address. `meanwhile` gives the options for the new server. */
    async restart(meanwhile: () => Promise<string[]>) {
      server.child.kill();
      await once(server.child, "exit");
      server = await serve(folder, await meanwhile());
      return server.address;
    },
    async end() {
      await browser.close();
      server.child.kill();
      rmSync(temporary, { recursive: true });
    },
  };
}
