import { setTimeout as sleep } from "node:timers/promises";
import { openDatabase } from "../../dist/src/store/store.js";
import { phonePhoto } from "../../test/support/pictures.js";
import { endsReply, friend, ordinaryText, startLine } from "./line.js";

const TURNS = 20;
/** Memories are drawn ten seconds after a reply, so a pause this long ends a batch of turns. */
const PAUSE_MS = 11_000;

/** What the ledger holds after 20 turns by SMS, with one photo in and one out, in four stretches. */
export async function cost(context) {
  const line = await startLine(context, { largeVoice: true });
  const from = friend(0);
  for (let turn = 1; turn <= TURNS; turn++) {
    const before = line.replies().length;
    const media = turn === 7 ? [{ bytes: await phonePhoto(), type: "image/jpeg" }] : [];
    await line.text(turn === 3 ? "what did you do today?" : ordinaryText(), { from, media });
    const isLast = ({ body, mediaUrls }) => (turn === 3 ? mediaUrls.length > 0 : endsReply(body));
    await line.until(() => line.replies().slice(before).some(isLast));
    if (turn % 5 === 0) await sleep(PAUSE_MS);
  }
  const { db } = await openDatabase({ dataDir: line.env.DATA_DIR });
  const charges = await db.selectFrom("charges").selectAll().execute();
  await db.destroy();

  const describe = (label, some) => {
    const dollars = some.reduce((sum, { amount }) => sum + amount, 0) / 1e6;
    return { text: `${label}: ${some.length} charges, $${dollars.toFixed(4)}` };
  };
  const kinds = [...new Set(charges.map(({ kind }) => kind))];
  return [
    ...kinds.map((kind) =>
      describe(
        kind,
        charges.filter((each) => each.kind === kind),
      ),
    ),
    describe("in all", charges),
  ];
}
