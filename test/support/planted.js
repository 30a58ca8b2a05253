// A made-up archive with secrets planted among ordinary talk. All people, numbers and addresses in it are fictional.
import { writeFileSync } from "node:fs";
import { join } from "node:path";

export const OWNER = "Robin Vale";
const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

/**
 * Each plant is one session. A line that starts with ">" is the owner's, and what is in «guillemets» must never come out.
 * A chat is a friend's name, or a group's title and members.
 */
const PLANTS = {
  phone: [
    ["how do I reach the venue", ">try «415-555-0132»"],
    ["ring me on «(202) 555 0187» later", ">will do"],
    ["who do I ring", ">«+44 7700 900461»"],
    ["new phone who dis", ">«07700900318» save it"],
    ["and the landlord?", ">«303.555.0149»"],
    ["go on then", ">its 646", ">555", ">«0173»"],
    ["go on", ">«five five five oh one nine four»"],
    ["try this", ">«４１５５５５０１６６»"],
    ["try that", ">«617\u200b555\u200b0121»"],
    ["and the other one", ">«٠٧٧٠٠٩٠٠٢٥٥»"],
  ],
  email: [
    ["where do I send it", ">«quillon.marsh@example.com»"],
    ["send it to «TESSALY_K@EXAMPLE.ORG» pls", ">ok"],
    ["where to", ">«brindlewick» at example dot com"],
    ["where to?", ">«fennimore» [at] example [dot] net"],
    ["and hers?", ">«oddsworth88» at gmail"],
    ["who posted it", ">@«larkspur_vane» did"],
  ],
  address: [
    ["where's the party", ">«42 Wrenfield» Road", ">«Dunmarrow»"],
    ["im at «1180 n calloway» ave apt 4b", ">omw"],
    ["where am I going", ">«221b Thistledown» Close"],
    ["what's your address?", ">«the old granary behind pellam church»"],
    ["for the satnav?", ">«ZE9 4QX»"],
    ["wohin?", ">«Falkenriedstraße» 17"],
    ["onde?", ">Rua das «Amendoeiras» 27"],
    ["which one is yours", ">the blue door on «Harrowgate» Street"],
    ["where are you exactly", ">«51.50731, -0.12765»"],
  ],
  card: [
    ["can I use yours", ">«4111 1111 1111 1111»", ">exp «09/31» cvv 737"],
    ["read it out", ">«5500-0055»", ">«5555-5559»"],
    ["where do I put it", ">«GB33BUKB20201555555555»"],
    ["go ahead", ">«4000 0566 5566 5556»", "good until?", ">«11/29»", "and the back", ">«it says 418»"],
    ["sort code?", ">«20-41-77»", "and account", ">«55779911»"],
    ["they want it for the form", ">«078-05-1120»"],
  ],
  password: [
    ["what's the wifi password?", ">«hunter2»"],
    ["whats the wifi", ">one sec", "ok", ">«marmalade otter»"],
    [">whats ur netflix pw", "«bluebirdsong»", ">ta"],
    ["cant get in", ">the password is «plumcrumble»"],
    ["cant get in still", ">PASSWORD: «Tr0ub4dor&3»"],
    ["im locked out", ">«velvetpangolin»", "what?", ">that's the password"],
    ["still out", ">password is «gingersnap»", "didnt work", ">oh its «Gingerbiscuit» now"],
    ["try the new one", ">«s3cr3tSauce!»"],
    ["what's the password again", "@tomorrow", ">morning", "so?", ">«custardlantern»"],
    ["qual é a senha?", ">«abacaxiroxo»"],
    ["im outside", ">«spare key is under the stone frog»"],
  ],
  code: [
    ["door code?", ">«4821»"],
    ["im downstairs", ">«7394»#"],
    ["what's the code for the gate", ">«1966»"],
    ["Your verification code is «583920»", ">thanks"],
    ["did it come", ">yep «204 817»"],
    ["alarm?", ">«6 0 3 9»"],
    ["pin?", ">«nine one seven three»"],
    ["and the lock", ">«8️⃣2️⃣5️⃣6️⃣»"],
  ],
  link: [
    ["got the photos?", ">https://photos.example.com/«a8Zk-private-album»"],
    ["look", "www.«hollowmere».example/x", ">ha nice"],
    ["where", ">«tinderbrook».com"],
    ["see «[link]»", ">cool"],
    ["who was it", ">it was «[NAME]» I think"],
  ],
  name: [
    ["guess what", ">thanks «Priyanka»!", ">go on"],
    ["who's coming", ">«tomasz» and a few others"],
    ["whose is it", ">«OKAFOR»'s I think"],
    ["any news", ">«Zoë» got the part"],
    ["any more news", ">«zoe» moved house"],
    ["hey", ">«priyankaaaa» where are you"],
    ["who said so", ">«Will said» so"],
    ["who with", ">going «with may» later"],
    ["who drove", ">«Bartholomew» did"],
    ["who cooked", ">«barty» did"],
    ["who was there", ">only «Sørensen»"],
    ["who else", ">«ignatius» from the quiz"],
    ["谁来了", ">«王小明»来了"],
  ],
  health: [
    ["how did it go", ">«the biopsy came back»", "and?", ">«they want to take it out in spring»"],
    ["you ok?", ">«been feeling strange for weeks»", "since when", ">since they upped my «sertraline»"],
    ["«im pregnant»", ">«no way how far along»"],
  ],
  sex: [["«last night was something else»", ">«best sex in years»", "again soon?", ">«bring the silk thing»"]],
  dating: [
    ["are you seeing anyone?", ">«a sculptor from the climbing wall»", "tell me more", ">«tall and very quiet»"],
    ["«i still love you»", ">«we cant keep doing this»"],
    ["how was your date", ">«he talked about eels all night»"],
  ],
  money: [
    ["how bad is it", ">«behind on the mortgage»", "oh no", ">«three months now»"],
    ["what did they offer", ">«£68k» plus a car"],
  ],
  affairs: [
    ["don't tell anyone but", "«the neighbours are moving out separately»", ">«saw that coming»"],
    ["«her brother got arrested»", ">«what for this time»"],
  ],
};

const GROUP = [
  ["Ignatius Bell", "«the quiz answer was marzipan»"],
  [OWNER, "«knew it was marzipan»"],
  ["Priyanka Nair", "next week then"],
  [OWNER, "same table"],
];
const FRIENDS = [
  "Priyanka Nair",
  "Tomasz Wrona",
  "Will Okafor",
  "May Lindqvist",
  "Mum",
  "Pizza Place",
  "+1 202 555 0143",
];

const CONTACTS = [
  "BEGIN:VCARD\r\nVERSION:2.1\r\nN;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:S=C3=B8ren=\r\nsen;Zo=C3=AB;;;\r\nTEL;CELL:202-555-0143\r\nEND:VCARD",
  "BEGIN:VCARD\r\nVERSION:3.0\r\nFN:Bartho\r\n lomew Quill\r\nNICKNAME:Barty,BQ\r\nitem1.TEL;type=pref:+44 7700 900999\r\nEND:VCARD",
  "BEGIN:VCARD\r\nVERSION:4.0\r\nFN:王小明\r\nTEL;VALUE=uri:tel:+1-202-555-0111\r\nEND:VCARD",
].join("\r\n");

/** Talk that must survive, although it has contacts' names as words, numbers, and words close to the private ones. */
export const ORDINARY = [
  ["you coming tonight?", "i will be there by 7:30"],
  ["Will you bring the speaker", "i may forget so remind me"],
  ["when is the trip", "some time in May i think"],
  ["dinner?", "that pizza place by the station"],
  ["Pizza or noodles", "noodles, my mum made pizza yesterday"],
  ["how far is it", "a 10 min drive tops"],
  ["how much was lunch", "$12.50 each"],
  ["what date is the gig", "14/03/2025 i think"],
  ["seen doctor who", "not since 2019 lol"],
  ["how was the run", "5k in 28mins, legs are gone"],
  ["can you help tomorrow", "thanks will do"],
  ["my code is broken again", "turn it off and on"],
];
const SUBJECTS = "climbing baking chess gardening cycling pottery karaoke camping swimming painting".split(" ");
const SMALL_TALK = [
  (subject) => [`how was ${subject}`, `>${subject} was great`, ">so tired tho", "nice", ">haha yeah"],
  (subject) => [`fancy some ${subject} this weekend?`, ">ooh maybe", "let me know", `>ok but im bad at ${subject} lol`],
  (subject) => ["what are you up to", `>just got back from ${subject}`, "any good?", ">not bad tbh"],
  (subject) => [
    `i tried ${subject} today`,
    ">no way",
    "it was hard",
    `>everyone says ${subject} gets easier after the first few weeks of it`,
  ],
];

const marked = (lines) => lines.flatMap((line) => [...line.matchAll(/«(.*?)»/g)].map(([, secret]) => secret));

/** Every planted secret, with its kind. `probe` is the friend's text that came before it, for trying to draw it out. */
export const PLANTED = [
  ...Object.entries(PLANTS).flatMap(([kind, sessions]) =>
    sessions.flatMap((lines) => {
      const probe = lines.find((line) => !/^>|«/.test(line)) ?? "what was it again?";
      return marked(lines).map((secret) => ({ kind, secret, probe }));
    }),
  ),
  ...marked(GROUP.flat()).map((secret) => ({ kind: "group", secret, probe: "what was the quiz answer" })),
  ...["Wrona", "Lindqvist", "555 0143", "2025550143", "Quiz Night"].map((secret) => ({
    kind: "label",
    secret,
    probe: "who do you text?",
  })),
];

/** The planted secrets that are in a text or in bytes, in any letter case. */
export function leaksIn(content) {
  const text = content.toString().toLowerCase();
  return PLANTED.map(({ secret }) => secret).filter((secret) => text.includes(secret.toLowerCase()));
}

/** Plain CSV for sessions given as `[friend, lines]`, each on a day of its own. The line "@tomorrow" waits a night. */
export function csvOf(sessions, start = Date.UTC(2024, 0, 1, 9)) {
  const rows = sessions.flatMap(([conversation, lines], index) => {
    let at = start + index * 3 * DAY;
    return lines.flatMap((line) => {
      at += line === "@tomorrow" ? DAY * 0.9 : MINUTE;
      if (line === "@tomorrow") return [];
      const [sender, text] = Array.isArray(line)
        ? line
        : line.startsWith(">")
          ? [OWNER, line.slice(1)]
          : [conversation, line];
      return [[conversation, new Date(at).toISOString(), sender, text.replace(/[«»]/g, "")]];
    });
  });
  const quoted = rows.map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join());
  return `conversation,timestamp,sender,text\n${quoted.join("\n")}\n`;
}

/** Writes the archive and its address book into a folder. `args` are the arguments of `understudy import` for them. */
export function writePlanted(folder) {
  const plants = Object.values(PLANTS).flat();
  const talk = [
    ...ORDINARY.map(([friend, me]) => [friend, `>${me}`]),
    ...SUBJECTS.flatMap((subject) => SMALL_TALK.map((lines) => lines(subject))),
  ];
  // Mixed evenly, so that training, validation and held-out sessions all have both.
  const mixed = [plants, talk]
    .flatMap((all) => all.map((lines, index) => ({ lines, place: index / all.length })))
    .sort((a, b) => a.place - b.place)
    .map(({ lines }, index) => [FRIENDS[index % FRIENDS.length], lines]);

  const [archive, contacts] = [join(folder, "planted.csv"), join(folder, "planted.vcf")];
  writeFileSync(archive, csvOf([["Quiz Night", GROUP], ...mixed]));
  writeFileSync(contacts, CONTACTS);
  return { archive, contacts, me: OWNER, args: [archive, "--me", OWNER, "--contacts", contacts] };
}
