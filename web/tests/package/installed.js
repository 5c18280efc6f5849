// Packs the package, and installs it in an empty folder.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

export const WEB = fileURLToPath(new URL("../..", import.meta.url));

export const app = mkdtempSync(join(tmpdir(), "gridlint-app-"));
after(() => rmSync(app, { recursive: true }));

const npm = (args, cwd) =>
  execFileSync("npm", [...args, "--silent"], { cwd, encoding: "utf8" }).trim();

// Other tests are using what has been built, so it is not built again.
const tarball = npm(["pack", "--ignore-scripts", "--pack-destination", app], WEB);
writeFileSync(join(app, "package.json"), '{ "type": "module" }');
npm(["install", "--offline", "--no-audit", `./${tarball}`], app);

/** Writes a file of the app, and returns its path. */
export function appFile(name, text) {
  writeFileSync(join(app, name), text);
  return join(app, name);
}

/** What `import "gridlint"` gives in that folder. */
export const library = await import(
  pathToFileURL(appFile("library.js", 'export * from "gridlint";'))
);
