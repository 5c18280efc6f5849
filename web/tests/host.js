// The plainest of static hosts.

import { once } from "node:events";
import { createServer } from "node:http";

/** Serves these contents by their paths, as HTML or as JavaScript. */
export async function host(files) {
  const server = createServer((request, response) => {
    const [url] = request.url.split("?");
    const type = url.endsWith(".js") ? "text/javascript" : "text/html";
    response.writeHead(url in files ? 200 : 404, { "content-type": type }).end(files[url]);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { origin: `http://127.0.0.1:${server.address().port}`, close };
}
