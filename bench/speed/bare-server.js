// The least that a webhook can do: check the signature and sync one row. `node bare-server.js FILE PORT TOKEN`
import { parse } from "node:querystring";
import Database from "better-sqlite3";
import Fastify from "fastify";
import twilio from "twilio";

const [file, port, token] = process.argv.slice(2);
const db = new Database(file);
db.pragma("journal_mode = WAL");
db.pragma("synchronous = FULL");
db.exec("create table texts (sid text primary key, sender text, body text)");
const insert = db.prepare("insert into texts values (?, ?, ?)");

const app = Fastify();
app.addContentTypeParser("application/x-www-form-urlencoded", { parseAs: "string" }, async (_, body) => parse(body));
app.post("/twilio/messages", async ({ headers, url, body }, reply) => {
  const isSigned = twilio.validateRequest(token, headers["x-twilio-signature"], `http://127.0.0.1:${port}${url}`, body);
  if (!isSigned) return reply.code(403).send();
  insert.run(body.MessageSid, body.From, body.Body);
  return reply.type("text/xml").send("<Response/>");
});
await app.listen({ host: "127.0.0.1", port: Number(port) });
process.send("ready");
