// Finds or installs a Rust that can build WebAssembly.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";

export const TARGET = "wasm32-unknown-unknown";

/** Its output goes to standard error, since `npm pack` prints only a file's name. */
const succeeds = (/** @type {string[]} */ [program, ...args]) =>
  spawnSync(program, args, { stdio: ["ignore", 2, 2] }).status === 0;

/** The environment to run `cargo` in. */
export function rustEnvironment() {
  const print = ["--print", "target-libdir", "--target", TARGET];
  const libraries = spawnSync("rustc", print, { encoding: "utf8" }).stdout?.trim();
  if (libraries && existsSync(libraries)) return process.env;

  // For a Rust that did not come from rustup, or that cannot reach its server.
  const manifest = readFileSync(new URL("../../Cargo.toml", import.meta.url), "utf8");
  const version = `${manifest.match(/^rust-version = "(.*)"/m)?.[1]}.0`;
  const prefix = join(homedir(), ".cache", "gridlint", `rust-${version}`);
  const create = [
    "micromamba",
    "create",
    "--yes",
    "--quiet",
    "--channel",
    "conda-forge",
    "--prefix",
    prefix,
  ];
  if (!existsSync(join(prefix, "lib", "rustlib", TARGET))) {
    if (succeeds(["rustup", "target", "add", TARGET])) return process.env;
    if (!succeeds([...create, `rust=${version}`, `rust-std-${TARGET}=${version}`])) {
      throw new Error(
        `Rust lacks the target ${TARGET}, and neither rustup nor micromamba could add it`,
      );
    }
  }
  return { ...process.env, PATH: join(prefix, "bin") + delimiter + process.env.PATH };
}
