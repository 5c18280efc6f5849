// Draws docs/trace.png again.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { EXAMPLE, launch, trace } from "./browser.js";

const folder = mkdtempSync(join(tmpdir(), "gridlint-"));
writeFileSync(join(folder, "board.txt"), EXAMPLE);
const html = trace(["board.txt"], "html", folder);
rmSync(folder, { recursive: true });

const browser = await launch();
const page = await browser.newPage({ locale: "en-US", viewport: { width: 1280, height: 1000 } });
await page.setContent(html);
await page.keyboard.press("End");
const panels = await page.locator(".panels").boundingBox();
await page.screenshot({
  path: fileURLToPath(new URL("../docs/trace.png", import.meta.url)),
  clip: { x: 0, y: 0, width: 1280, height: panels.y + panels.height + 20 },
});
await browser.close();
