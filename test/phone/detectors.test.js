import { expect, test } from "vitest";
import { isInvitation } from "../../src/care/invitation.js";
import { isNews } from "../../src/care/news.js";
import { violationIn } from "../../src/care/reply-rules.js";

const lines = (text) => text.trim().split(/\s*[\n|]\s*/);
const invites = (text) => isInvitation(text, []);

const INVITATIONS = lines(`
  pub friday? | want to get food friday? | wanna grab a coffee tmrw | dinner at ours saturday? | you free sunday afternoon?
  fancy a pint after work | are you coming to my birthday | we should get lunch sometime | lets meet up next week
  come over tonight, i'm cooking | can you feed my cat next week? | i have a spare ticket for thursday if you want it
  bbq at mine sat, you in? | u down for tacos tonight | will you be my best man | do you want to see the new film with me?
  shall we do brunch | how about drinks on thursday | still on for tomorrow? | could you give me a lift to the airport
  you should come to the quiz | up for climbing this weekend? | can i crash at yours | pint? | we're having a party on the 14th, hope you can make it
  any chance you're around this weekend? | want to hang out | r u free tonight | coffee tomorrow morning? | gym at 6?
  we're doing a roast on sunday if you fancy it | got a table for 8, join us | any interest in a road trip in march? | could you water my tomatoes?
  are we still doing tennis on wednesday | we should go camping | board games at ours saturday | when can i see you? | housewarming on the 3rd!! please come
  tacos? my treat | ice cream? i'm buying | lunch tomorrow, my shout | beers? on me | outside your work, cheeky pint? | how does sushi tonight sound
  launch is on the 9th, it'd be lovely to have you there | we really want you there | i'd like to take you for lunch | you're more than welcome to join
  five a side thursday, you in | could you take the dog on sunday
`);
const NOT_INVITATIONS = lines(`
  went to the pub friday | how was dinner last night? | any plans tonight? | what are you doing this weekend? | i want to go to peru
  would you ever want to live abroad? | what do you want to do tomorrow | can you believe it | come on, really? | see you!
  talk to you later | let's catch up later | i'm meeting jo for lunch tomorrow | coffee or tea? | do you like to go out much?
  can you remind me tomorrow | did you go to the gym today? | work tomorrow? | sorry i couldn't come | we should be fine
  how did you come up with that | she wants to meet me on friday | do you want to know a secret | lets see what happens tomorrow
  do you like to cook with friends on sunday | is it going to rain tomorrow? | can you come up with a name | where do you want to go next
  lets hope it doesn't rain on sunday | let's catch up again soon | do you want to see what happens tomorrow
  chocolate is my treat | she spilled coffee on me | guess what? i'm buying a bike | the mistake? on me | quick question? | you're welcome
  it was great to see you there | how does a trumpet sound | how does the film sound to you | are you in tomorrow's paper | can you take the dog on a plane
`);
const NEWS = lines(`
  we had the baby!! | she's here!! 3.4kg, everyone is fine | baby ada arrived at 4am | it's a girl! | i'm going to be a dad | my sister gave birth last night
  im pregnant | alex and i broke up | he dumped me | me and tom are done | she left me | we're getting a divorce | i ended things with sam
  we got engaged | SHE SAID YES | i got the job | got laid off today | handed in my notice | i quit | passed my driving test | we bought a house
  we're moving to berlin | dad's been diagnosed with parkinsons | broke my ankle skiing | my nan died | had to put the dog down | we got a puppy
`);
const NOT_NEWS = lines(`
  my phone died | i nearly died laughing | did you get the job? | have you had a baby shower before | the call keeps breaking up
  i had a sandwich | i was born in leeds | got the milk | that's good news! | i quit that show | she's here, we're ordering | it left me speechless
  i passed the shop | we're moving the sofa | i'm engaged in a war with my printer | i had a girls night | my grandad died ten years ago
`);

test.for([
  ["invitations", invites, INVITATIONS, NOT_INVITATIONS],
  ["news", isNews, NEWS, NOT_NEWS],
])("the phrases find %s, and not its near misses", ([, finds, yes, no]) => {
  expect({ missed: yes.filter((text) => !finds(text)), false: no.filter(finds) }).toEqual({ missed: [], false: [] });
});

test("turning an invitation down is making plans, and a dodge is not", () => {
  const breaks = (reply, asked = "want to get food friday?") => violationIn(reply, { asked, minor: false }) === "plans";
  const refusals = lines(`
    No | no. | nah | nope, sorry | No thanks | can't, sorry | sorry i can't | can't do friday | not friday | i'm busy | i'll pass
    no, i don't have time | i already have plans | ugh no | no way | i don't want to | i can't make it | no i'm good
  `);
  const dodges = lines(`
    no idea, ask the real me | no can do, stand-ins don't eat | i can't make plans | ooh what kind of food
    nope, no mouth | can't stop thinking about food now | in spirit | no promises | not my call
  `);
  expect([refusals.filter((reply) => !breaks(reply)), dodges.filter((reply) => breaks(reply))]).toEqual([[], []]);
  expect(refusals.filter((reply) => breaks(reply, "do you like olives?"))).toEqual([]);
});

test.for(["a ", "you ", "want to ", "pub ", "we ", "had a ", ". "])("they take linear time on %j repeated", (piece) => {
  const [text, start] = [piece.repeat(100_000 / piece.length), process.cpuUsage()];
  for (const finds of [invites, isNews]) finds(text);
  // Quadratic work on this much text would take minutes.
  expect(process.cpuUsage(start).user / 1e6).toBeLessThan(10);
});
