// The front door of PgBouncer, before a real PostgreSQL: it can speak TLS, and refuses start-up parameters.
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { TLSSocket } from "node:tls";

const KNOWN = /^(user|database|application_name|client_encoding|datestyle|timezone|standard_conforming_strings)$/i;

/** Gives the URL of the same database behind it. With `tls`, a `{ key, cert }`, clients must ask for TLS. */
export async function startPooler(context, databaseUrl, tls) {
  const url = new URL(databaseUrl);
  const serverPort = Number(url.port);
  const sockets = [];
  const keep = (socket) => sockets.push(socket.on("error", () => {})) && socket;

  async function admit(client) {
    if (tls) {
      await once(client, "data");
      client.write("S");
      client = keep(new TLSSocket(client, { isServer: true, ...tls }));
    }
    const [startUp] = await once(client, "data");
    const names = startUp.toString("utf8", 8).split("\0");
    const unknown = names.find((name, index) => index % 2 === 0 && name && !KNOWN.test(name));
    if (unknown) return client.end(fatal(`unsupported startup parameter: ${unknown}`));
    const server = keep(connect(serverPort, "127.0.0.1"));
    server.write(startUp);
    client.pipe(server).pipe(client);
  }

  const door = createServer((client) => admit(keep(client)).catch(() => client.destroy())).listen(0, "127.0.0.1");
  await once(door, "listening");
  context.onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    door.close();
  });
  url.port = door.address().port;
  return url.href;
}

function fatal(message) {
  const packet = Buffer.from(`E0000SFATAL\0C08P01\0M${message}\0\0`);
  packet.writeInt32BE(packet.length - 1, 1);
  return packet;
}
