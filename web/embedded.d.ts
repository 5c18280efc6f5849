// What tools/build.js makes of a `.wasm` file that a script imports.

declare module "*.wasm" {
  const deflated: Uint8Array;
  export default deflated;
}
