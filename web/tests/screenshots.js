// Draws docs/site.png and docs/trace.png again.

import { fileURLToPath } from "node:url";

import { CASES, EXAMPLE, SITE, gridlint, launch } from "./browser.js";

const browser = await launch();
const page = await browser.newPage({ locale: "en-US", viewport: { width: 1280, height: 1000 } });

async function save(name, panels) {
  const { y, height } = await page.locator(panels).boundingBox();
  const path = fileURLToPath(new URL(`../../docs/${name}`, import.meta.url));
  const { width } = page.viewportSize();
  await page.screenshot({ path, clip: { x: 0, y: 0, width, height: y + height + 6 } });
}

await page.setContent(gridlint(["trace", EXAMPLE, "--output", "html"]));
await page.keyboard.press("End");
await save("trace.png", ".panels");

await page.setViewportSize({ width: 1090, height: 1000 });
await page.goto(`${SITE}#givens=${CASES[0]}`);
for (const [cell, key] of Object.entries({ r1c3: "4", r5c5: "5", r1c4: "2" })) {
  await page.click(`#grid [data-cell=${cell}]`);
  await page.keyboard.press(key);
}
await page.click("#why");
await page.waitForSelector("#grid .marks");
await save("site.png", "#grid-panel");
await browser.close();
