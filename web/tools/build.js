// `node tools/build.js [package] [site]` builds them into dist/. With neither, it builds both.

import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

import { TARGET, rustEnvironment } from "./toolchain.js";

/** @import { BuildOptions, Plugin } from "esbuild" */

const PAGE = "../crates/gridlint-lab/page";

/** @type {Record<string, string[]>} */
const BINDINGS = { package: ["package", "full"], site: ["site"] };

/**
 * What a binding has no use for, and no room.
 * @type {Record<string, NodeJS.ProcessEnv | undefined>}
 */
const LEFT_OUT = {
  package: { GRIDLINT_BUILD_WITHOUT_VARIANTS: "1" },
  site: { GRIDLINT_BUILD_WITHOUT_UTF16: "1" },
};

/** Its licence asks that this goes wherever its code does. */
const fflateNotice = () => `/*! Includes fflate.\n\n${textOf("node_modules/fflate/LICENSE")}\n*/`;

/** @param {string} path */
const textOf = (path) => readFileSync(path, "utf8");

/**
 * @param {string} program
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env]
 */
function run(program, args, env) {
  const { status } = spawnSync(program, args, { env, stdio: ["ignore", 2, 2] });
  if (status !== 0) throw new Error(`${program} ${args[0]} failed`);
}

/**
 * A `.wasm` file becomes its deflated bytes, and a `.worker.js` file the text of its own bundle. So
 * nothing is left to fetch, and no host or bundler has to know about either kind.
 * @type {Plugin}
 */
const embedding = {
  name: "embedding",
  setup(bundler) {
    bundler.onLoad({ filter: /\.wasm$/ }, ({ path }) => ({
      contents: readFileSync(`${path}.deflate`),
      loader: "binary",
    }));
    bundler.onLoad({ filter: /\.worker\.js$/ }, async ({ path }) => ({
      contents: await bundled(path, { format: "iife", minify: true, plugins: [] }),
      loader: "text",
    }));
  },
};

/**
 * @param {string} entry
 * @param {BuildOptions} options
 */
async function bundled(entry, options) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    format: "esm",
    target: "es2022",
    charset: "utf8",
    plugins: [embedding],
    ...options,
    write: false,
  });
  return outputFiles[0].text;
}

/**
 * Each has a cargo command to itself, or the package would get the features of the site.
 * @param {string} name
 */
function compileBinding(name) {
  const [env, shared] = [rustEnvironment(), ["--locked", "--target-dir", "target"]];
  run(
    "cargo",
    ["build", ...shared, "--release", "--target", TARGET, "--package", `gridlint-${name}`],
    { ...env, ...LEFT_OUT[name] },
  );
  const wasm = `target/${TARGET}/release/gridlint_${name}.wasm`;
  run("cargo", ["run", ...shared, "--package", "bindgen", "--", wasm, `build/${name}`], env);
  // It describes the module's exports, and scripts here import its bytes.
  rmSync(`build/${name}/binding_bg.wasm.d.ts`);
}

async function writePackage() {
  run(process.execPath, ["node_modules/typescript/bin/tsc", "--project", "package"]);
  for (const entry of BINDINGS.package) {
    const script = await bundled(`${entry}/index.js`, { banner: { js: fflateNotice() } });
    writeFileSync(`dist/${entry}/index.js`, script);
    copyFileSync(`build/types/${entry}/index.d.ts`, `dist/${entry}/index.d.ts`);
  }
  for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) {
    copyFileSync(`../${licence}`, `dist/package/${licence}`);
  }
}

async function writeSite() {
  const script = await bundled("site/script/main.js", {
    minify: true,
    banner: { js: fflateNotice() },
  });
  const style = await bundled("site/style/main.css", {});
  /** @type {Record<string, string>} */
  const parts = {
    "<!-- settings -->": textOf(`${PAGE}/settings.html`),
    "<!-- view -->": textOf(`${PAGE}/view.html`),
    "<!-- style -->": `<style>${style}</style>`,
    "<!-- script -->": `<script type="module">${script}</script>`,
    SCRIPT_HASH: createHash("sha256").update(script).digest("base64"),
  };
  const placeholder = new RegExp(Object.keys(parts).join("|"), "g");
  writeFileSync(
    "dist/site/index.html",
    textOf("site/index.html").replace(placeholder, (name) => parts[name]),
  );
}

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const wanted = process.argv.slice(2);
for (const [name, write] of Object.entries({ package: writePackage, site: writeSite })) {
  if (wanted.length > 0 && !wanted.includes(name)) continue;
  for (const binding of BINDINGS[name]) {
    compileBinding(binding);
    rmSync(`dist/${binding}`, { recursive: true, force: true });
    mkdirSync(`dist/${binding}`, { recursive: true });
  }
  await write();
}
