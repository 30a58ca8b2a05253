import { listen } from "../http.js";

/** Friends' attachments. The API redirects to a second origin which, like Twilio's storage, refuses credentials. */
export async function startMedia() {
  const files = new Map();
  const requests = [];
  const storage = await listen(({ url, headers }, response) => {
    requests.push({ url, headers });
    const file = files.get(url.pathname);
    if (headers.authorization) return response.writeHead(400).end("Only one auth mechanism allowed");
    if (!file || !url.searchParams.has("Signature")) return response.writeHead(403).end("Access denied");
    response.writeHead(200, { "content-type": file.type, "content-length": file.bytes.length }).end(file.bytes);
  });

  return {
    requests,
    close: storage.close,
    add(path, { bytes, type = "application/octet-stream", notFoundTimes = 0 }) {
      files.set(path, { bytes, type, notFoundTimes });
      return path;
    },
    /** Redirects to the file at this path of the API, if it is there and ready, and tells whether it did. */
    redirect(path, response) {
      const file = files.get(path);
      if (!file || file.notFoundTimes-- > 0) return false;
      response.writeHead(307, { location: `${storage.url}${path}?Signature=signed` }).end();
      return true;
    },
  };
}
