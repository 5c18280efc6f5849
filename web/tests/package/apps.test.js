// The installed package in the places where apps use it.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import { build, createServer, preview } from "vite";

import { CASES, EXAMPLE } from "../browser.js";
import { visit } from "../harness.js";
import { WEB, app, appFile } from "./installed.js";

function node(...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd: app,
    encoding: "utf8",
  });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

test("it is under 200 KB gzipped, WebAssembly and all", () => {
  const { length } = gzipSync(
    readFileSync(join(app, "node_modules/gridlint/dist/package/index.js")),
  );
  assert.ok(length < 200_000, `${length} bytes`);
});

test("the examples of its README print what they say", () => {
  const readme = readFileSync(join(app, "node_modules/gridlint/README.md"), "utf8");
  const examples = [...readme.matchAll(/```js\n(.*?)```/gs)];
  assert.equal(examples.length, 2);
  const example = examples.map(([, code]) => code).join("");
  const promised = [...example.matchAll(/^console\.log.*\s+\/\/ (.*)$/gm)].map(
    ([, line]) => `${line}\n`,
  );
  assert.equal(node(appFile("readme.js", example)), promised.join(""));
});

test("CommonJS can require it", () => {
  const script = `console.log(require("gridlint").isValid("${EXAMPLE}"))`;
  assert.equal(node(appFile("old.cjs", script)), "false\n");
});

test("its types take right calls, and refuse wrong ones", () => {
  const source = `
    import { isValid, conflicts, solve, trace, type Board, type Conflict } from "gridlint";
    const boards: Board[] = ["", [""], [["."]], [[0, null]], [1, "2"], new Uint8Array(81), [[1]] as const];
    const found: Conflict[] = conflicts(boards[0], { box: [2, 3], diagonal: true });
    const solved = solve("", { workLimit: 9 });
    const cells: string = solved.status === "unique" ? solved.solution : found[0].cells[0];
    const mask: number = trace(cells).frames[0].rows[0];
    // @ts-expect-error
    isValid(mask);
    // @ts-expect-error
    isValid("", { diagonals: true });
  `;
  const tsc = join(WEB, "node_modules/typescript/bin/tsc");
  assert.equal(
    node(tsc, "--strict", "--noEmit", "--module", "nodenext", appFile("typed.ts", source)),
    "",
  );
});

const VITE = { root: app, configFile: false, logLevel: "error" };
const LOCAL = { host: "127.0.0.1", port: 0 };

const SERVERS = {
  "as it is developed": async () =>
    (await createServer({ ...VITE, server: { ...LOCAL, hmr: false } })).listen(),
  "as it is built": async () => {
    await build({ ...VITE, base: "./" });
    return preview({ ...VITE, base: "/folder/", preview: LOCAL });
  },
};

// They outlive the pages, which would complain of losing them.
const servers = [];
after(() => Promise.all(servers.map((server) => server.close())));

for (const [name, start] of Object.entries(SERVERS)) {
  test(`it runs in a Vite app with no settings, ${name}`, async (t) => {
    appFile(
      "index.html",
      '<link rel="icon" href="data:,"><script type="module" src="/main.js"></script>',
    );
    appFile(
      "main.js",
      `import { isValid, conflicts, solve, trace } from "gridlint";
       const [good, bad] = ["${CASES[0]}", "${EXAMPLE}"];
       document.title = [isValid(good), conflicts(bad)[0].cells, solve(good).status, trace(bad).frames.length].join(" ");`,
    );
    const server = await start();
    servers.push(server);
    const [address] = server.resolvedUrls.local;
    const page = await visit(t, address, { allows: (asked) => asked.startsWith(address) });
    await page.waitForFunction(() => document.title);
    assert.equal(await page.title(), "true r1c1,r3c3 unique 10");
  });
}

test("a git URL gives the same version and entries", () => {
  const manifest = (path) => JSON.parse(readFileSync(join(WEB, path), "utf8"));
  const [own, root] = [manifest("package.json"), manifest("../package.json")];
  const entries = Object.entries(own.exports).map(([name, entry]) => [
    name,
    `./${join("web", entry.default)}`,
  ]);
  assert.equal(root.version, own.version);
  assert.deepEqual(Object.entries(root.exports), entries);
  for (const folder of own.files) assert.ok(root.files.includes(`web/${folder}`), folder);
});
