// A friend is answered by the skills in the language that they write.
import { expect, test } from "vitest";
import { LANGUAGES } from "../../classifier/language.js";
import { readSettings } from "../../src/settings/settings.js";
import { lacking } from "../../src/skills/api/registry.js";
import { usagesOf } from "../../src/skills/friend/help.js";
import { friendSkills } from "../../src/skills/friend-skills.js";
import { readWhen, showWhen } from "../../src/skills/when/moment.js";
import { ANA } from "../support/setup.js";
import { answerUtility, matcherFor, utilityCalls } from "../support/utility.js";
import { startWorld } from "../support/world.js";

const NOW = Date.parse("2026-06-10T14:00Z");

test.for([
  [
    "es",
    "por favor, borra todo lo que sabes de mí",
    /Responde SÍ/,
    "¡Sí, por favor!",
    /^Hecho: .*tu número.*\(Twilio y el prov/,
  ],
  ["pt", "por favor, apague tudo o que você sabe sobre mim", /Responda SIM/, "SIM", /^Feito: .*com Twilio e o prov/],
  [
    "de",
    "bitte lösche alles, was du über mich weißt",
    /Antworte JA/,
    "Ja, bitte.",
    /^Erledigt: .*bei Twilio und dem KI/,
  ],
  [
    "fr",
    "efface tout ce que tu sais sur moi, je t'en prie",
    /Réponds OUI/,
    "Oui !",
    /^C'est fait : .*chez Twilio et le f/,
  ],
  ["it", "per favore, cancella tutto quello che sai di me", /Rispondi SÌ/, "SÌ", /^Fatto: .*presso Twilio e il f/],
])(
  "in %s a confirmation is asked, and a yes in that language gives it",
  async ([, asked, question, yes, done], context) => {
    const world = await startWorld(context);
    answerUtility(world, { skills: matcherFor({ [asked]: { forget: {} } }) });
    await world.text(asked);
    expect(world.bodies().at(-1)).toMatch(question);
    expect((await world.store.friends.byHandle(ANA)).forgottenAt).toBe(0);
    await world.text(yes);
    await world.pass(15_000);
    expect(world.bodies().at(-1)).toMatch(done);
    expect((await world.store.friends.byHandle(ANA)).forgottenAt).toBeGreaterThan(0);
  },
);

test("a friend who writes Spanish gets reminders, questions and help in Spanish", async (context) => {
  const world = await startWorld(context);
  const asked = "recuérdame el viernes a las cinco de la tarde llamar a mamá";
  answerUtility(world, {
    skills: matcherFor({ [asked]: { remind: { when: "friday at 5pm", what: "llamar a mamá" } } }),
  });
  const answerTo = (text) => world.text(text).then(() => world.bodies().at(-1));
  expect(await answerTo(asked)).toMatch(
    /^Te lo recordaré el viernes 12 de junio a las 17:00 \(hora de .+\): "llamar a mamá"/,
  );
  expect(await answerTo("/reminders")).toMatch(/^1\. "llamar a mamá" el viernes 12 de junio.*\nPara cancelar/);
  expect(await answerTo("/name")).toBe("¿Cómo quieres que te llame? Prueba: /name Ana");
  expect(await answerTo("/remind 3/7 to x")).toMatch(/^¿El viernes 3 de julio o el domingo 7 de marzo\?/);
  expect(await answerTo("/help")).toMatch(/^Soy la IA.*\/pic y lo que quieras ver.*Privacidad: https/s);
});

test.for([
  ["en", "today at 18:30 (Madrid time)", "on Tue 2 Mar 2027 at 09:00 (Madrid time)"],
  ["es", "hoy a las 18:30 (hora de Madrid)", "el martes 2 de marzo de 2027 a las 09:00 (hora de Madrid)"],
  ["pt", "hoje às 18:30 (horário de Madrid)", "terça-feira, 2 de março de 2027, às 09:00 (horário de Madrid)"],
  ["de", "heute um 18:30 (Ortszeit Madrid)", "am Dienstag, 2. März 2027 um 09:00 (Ortszeit Madrid)"],
  ["fr", "aujourd'hui à 18:30 (heure de Madrid)", "le mardi 2 mars 2027 à 09:00 (heure de Madrid)"],
  ["it", "oggi alle 18:30 (ora di Madrid)", "martedì 2 marzo 2027 alle 09:00 (ora di Madrid)"],
])("times are shown in %s", ([language, ...shown]) => {
  const times = ["2026-06-10T16:30Z", "2027-03-02T08:00Z"].map(Date.parse);
  expect(times.map((at) => showWhen(at, NOW, "Europe/Madrid", language))).toEqual(shown);
});

test.for(LANGUAGES)("each usage that /help lists in %s works when it is typed", (language) => {
  const skills = friendSkills({ settings: readSettings({}), models: { utility: {} } });
  const listed = skills.list().filter(({ key }) => key !== "help");
  const calls = usagesOf(skills, language).map((usage) => skills.readSlash(usage.replace(/ \(.*/, "")));
  expect(calls.map(({ skill }) => skill)).toEqual(listed);
  expect(calls.flatMap(lacking)).toEqual([]);
  const { when } = calls.find(({ skill }) => skill.key === "remind").values;
  expect(readWhen(when, NOW, "UTC").at).toBe(NOW + 20 * 60_000);
});

test("the matcher is held to the skills' own variable names, which a small model would make up", async (context) => {
  const world = await startWorld(context);
  answerUtility(world, { skills: matcherFor({ "llámame Jota": { name: { name: "Jota" } } }) });
  await world.text("llámame Jota");
  const [asked] = utilityCalls(world, "skills");
  const { variables } = asked.response_format.json_schema.schema.properties.skills.items.properties;
  expect(variables.items.properties.name.enum).toEqual(expect.arrayContaining(["name", "when", "what"]));
  expect(world.bodies().at(-1)).toContain("Jota");
});
