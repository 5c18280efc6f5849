// Serves the site to this computer alone, on the port in `PORT` or else 8036.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";

const SITE = new URL("../dist/site/index.html", import.meta.url);
const port = Number(process.env.PORT ?? 8036);

const server = createServer(async (request, response) => {
  if (request.url?.split("?")[0] !== "/") return response.writeHead(404).end();
  response.writeHead(200, { "content-type": "text/html" }).end(await readFile(SITE));
});
server.on("error", ({ message }) => {
  process.exitCode = 1;
  console.error(`cannot serve the site: ${message}; set PORT to choose another port`);
});
server.listen(port, "127.0.0.1", () => console.log(`gridlint is at http://localhost:${port}/`));
