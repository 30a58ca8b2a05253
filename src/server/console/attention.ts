// What waits for the owner: alerts, failures, strangers, and chats to link.

import type { FastifyInstance } from "fastify";
import { z } from "zod";
import { MINUTE } from "../../clock.js";
import { alertText } from "../../delivery/alerts.js";
import { UserError } from "../../errors.js";
import { allClaims } from "../../people/chats.js";
import { markFalseAlarm } from "../../people/false-alarm.js";
import { setEveryonePaused } from "../../people/in-person.js";
import { chatQuestions } from "../../people/likely-chats.js";
import { answerQuestion } from "../../people/questions.js";
import { answerAgain, dismissMessage, dismissTurn, sendAgain } from "../../people/retry.js";
import { decideOnPicture, strangersAmong } from "../../people/standing.js";
import type { Service } from "../../service.js";
import { publish } from "../../setup/publish.js";
import type { ListedFriend } from "../../store/records.js";
import type { Alert } from "../../store/tables.js";
import { viewBudget } from "../phone.js";
import { pictureUrl } from "../thread.js";
import { viewChatQuestions } from "./chats.js";
import { failureOfMessage, failureOfTurn } from "./conversation.js";
import { summarise, viewRows } from "./friend-list.js";
import { filledLine, idIn, read } from "./input.js";
import { viewToday } from "./spending.js";
import type { AlertView, AttentionView, Overview } from "./views.js";

const SHOWN = 20;
/** Longer than a slow model takes over a reply. */
const SLOW_AFTER = 5 * MINUTE;

export function attentionRoutes(app: FastifyInstance, service: Service): void {
  app.get("/overview", () => viewOverview(service));
  app.get("/attention", () => viewAttention(service));

  app.put("/paused", async ({ body }) => {
    await setEveryonePaused(service, read(z.object({ paused: z.boolean() }), body).paused);
    return {};
  });

  app.post("/alerts/:id/answer", async (request) => {
    const { text, asFact } = read(
      z.object({ text: filledLine("An answer", 300), asFact: z.boolean().default(false) }),
      request.body,
    );
    const whyUnsent = await answerQuestion(service, idIn(request), text);
    if (asFact) publish(service.settings.personaDir, { kind: "fact", text });
    if (whyUnsent) throw new UserError(`It will remember that, but could not text it to them. ${whyUnsent}`);
    return {};
  });

  app.post("/alarms/:id/false", async (request) => ({ say: await markFalseAlarm(service, idIn(request)) }));

  const actions: Record<string, (service: Service, id: number) => Promise<void>> = {
    "/alerts/:id/dismiss": ({ store, clock }, id) => store.alerts.update(id, { seenAt: clock() }),
    "/alerts/:id/restore": ({ store }, id) => store.alerts.update(id, { seenAt: null }),
    "/turns/:id/restore": ({ store }, id) => store.failures.restoreTurn(id),
    "/messages/:id/restore": ({ store }, id) => store.failures.restoreMessages(id),
    "/pictures/:id/allow": (parts, id) => decideOnPicture(parts, id, true),
    "/pictures/:id/delete": (parts, id) => decideOnPicture(parts, id, false),
    "/turns/:id/retry": answerAgain,
    "/turns/:id/dismiss": dismissTurn,
    "/messages/:id/retry": sendAgain,
    "/messages/:id/dismiss": dismissMessage,
  };
  for (const [path, act] of Object.entries(actions)) {
    app.post(path, (request) => act(service, idIn(request)).then(() => ({})));
  }
}

export async function countWaiting(service: Service, friends: ListedFriend[]): Promise<AttentionView["counts"]> {
  const { alerts, failures } = service.store;
  const claims = await allClaims(service, service.store);
  return {
    links: claims ? chatQuestions(service, claims).length : 0,
    alerts: await alerts.countUnseen(),
    failures: await failures.count(),
    delays: (await failures.delays(service.clock() - SLOW_AFTER)).length,
    strangers: strangersAmong(service, friends).length,
    pictures: (await service.store.inbox.heldPictures()).length,
  };
}

async function viewOverview(service: Service): Promise<Overview> {
  const { store } = service;
  await noteMended(service);
  const counts = await countWaiting(service, await store.records.friends());
  const [first] = await store.alerts.unseen(1);
  return {
    personaName: service.persona().profile.name,
    paused: Boolean(await store.keyValues.get("paused")),
    waiting: Object.values(counts).reduce((sum, count) => sum + count),
    urgent: first?.kind === "trouble" ? viewAlert(first) : null,
    budget: await viewBudget(service),
  };
}

async function viewAttention(service: Service): Promise<AttentionView> {
  const { store } = service;
  await noteMended(service);
  const [turns, messages] = [await store.failures.turns(SHOWN), await store.failures.messages(SHOWN)];
  const texts = await store.inbox.ofTurns(turns.map(({ id }) => id));
  const friends = await store.records.friends();
  /** Gives nothing for a friend who was added after the list was read. */
  const withFriend = <Item extends { friendId: number }>({ friendId, ...item }: Item) =>
    friends.filter(({ id }) => id === friendId).map((friend) => ({ ...item, friend: summarise(service, friend) }));
  const failures = [
    ...turns.map((turn) => ({
      ...failureOfTurn(turn),
      friendId: turn.friendId,
      text: texts.flatMap(({ turnId, text }) => (turnId === turn.id ? text || "Attachment" : [])).join(" · "),
      at: turn.finishedAt ?? turn.startedAt,
    })),
    ...messages.map((row) => ({
      ...failureOfMessage(row),
      friendId: row.friendId,
      text: row.text || "Photo",
      at: row.changedAt,
    })),
  ];
  return {
    alerts: (await store.alerts.unseen(SHOWN)).map(viewAlert),
    failures: failures
      .sort((a, b) => b.at - a.at)
      .slice(0, SHOWN)
      .flatMap(withFriend),
    delays: (await store.failures.delays(service.clock() - SLOW_AFTER))
      .slice(0, SHOWN)
      .flatMap((delay) => withFriend({ ...delay, problem: delay.problem ?? "It is taking longer than it should." })),
    isOutOfBudget: (await viewToday(service)).hasStopped,
    strangers: await viewRows(service, strangersAmong(service, friends).slice(0, SHOWN)),
    pictures: (await store.inbox.heldPictures())
      .slice(0, SHOWN)
      .flatMap(({ id, pictureId, friendId, receivedAt: at }) =>
        withFriend({ id, url: pictureUrl(Number(pictureId)), friendId, at }),
      ),
    links: await viewChatQuestions(service, SHOWN),
    counts: await countWaiting(service, friends),
  };
}

/** The faults that can be seen to be over without waiting for a friend to write. */
async function noteMended({ alerts, models, encoder, persona, budget }: Service): Promise<void> {
  if (!(await budget.isRunningLow())) await alerts.ofWorking("budget");
  if (models.persona) await alerts.ofWorking("no-model");
  if (!persona().isSample) await alerts.ofWorking("sample");
  if (!encoder.isOn) await alerts.ofWorking("encoder");
}

function viewAlert(alert: Alert): AlertView {
  const { id, kind, friendId, createdAt, alarmId } = alert;
  return { id, kind, text: alertText(alert), friendId, at: createdAt, ...(alarmId && { alarmId }) };
}
