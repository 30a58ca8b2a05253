// The owner's commands that are about no one friend.
import { z } from "zod";
import { approveStory, proposeStory } from "../../life/stories.js";
import { setEveryonePaused } from "../../people/in-person.js";
import { invite } from "../../people/invitations.js";
import { LONGEST } from "../../people/naming.js";
import { oneLine } from "../../text/subjects.js";
import { type OwnerCommand, phrasing } from "./command.js";

const STAND_IN = "(?: (?:the )?(?:bot|stand-?in|replies|replying|it))?";
const EVERYONE = `${STAND_IN}(?: (?:for |to )?(?:every(?:one|body|thing)|all(?: friends| chats)?))?`;
const SHOW = "(?:(?:show|open|view|see|list|edit|go to)(?: me)? )?(?:the |my )?";

/** Each page, by the words that people have for it. */
const PAGES = {
  conversations: "conversations?|chats?|messages|inbox",
  attention: "needs you|what needs me|alerts?|failures?|errors?|problems?|strangers?",
  friends: "friends|people|contacts|guests|guest links",
  journal: "journal|diary|today",
  photos: "photos",
  persona: "persona|profile",
  quiz: "scoreboard|scores|quiz scores",
};

const none = z.object({});

/** In no registry, since only the code or button that came with a story's picture may stand for it. */
export const POST_STORY: OwnerCommand = {
  key: "post-story",
  about: "Post that story.",
  examples: [],
  variables: z.object({ id: z.string() }),
  run: (service, { id }, { addressId }) =>
    approveStory(service, Number(id), addressId).then(() => ({ say: "Posting it." })),
};

export const GENERAL_COMMANDS: OwnerCommand[] = [
  {
    key: "story",
    isHarmless: true,
    about: "Propose a photo of the day as an Instagram story. Nothing is posted until it is approved.",
    examples: ["story", "make me a story for instagram"],
    variables: z.object({ another: z.string().optional().describe('"another", if they turn down the one that waits') }),
    slash: {
      ...phrasing(
        "story",
        "(?:(?:make|propose|post) )?(?:an? |my )?(?:(?<first>another|new) )?(?:instagram )?story(?: (?<last>another|again|new))?",
      ),
      read: ({ first, last }) => ({ another: first ?? last }),
    },
    async run(service, { another }, { addressId }) {
      await service.store.transaction(async (tx) => {
        const [last] = another ? await tx.stories.latest(1) : [];
        if (last) await tx.stories.move(last.id, ["proposed"], { state: "dropped", jpeg: null });
        await proposeStory(service, tx, addressId);
      });
      return { say: "A story is on its way for you to look at. “/story another” turns it down.", page: "journal" };
    },
  },
  {
    key: "pause-everyone",
    isHarmless: true,
    about: "Stop the stand-in from answering anybody.",
    examples: ["pause everyone", "go quiet for now"],
    variables: none,
    slash: phrasing("pause everyone", `(?:pause|mute|stop)${EVERYONE}`),
    run: (service) => setEveryonePaused(service, true).then(() => ({ say: "Paused for everyone." })),
  },
  {
    key: "resume-everyone",
    ask: () => "Resume for everyone?",
    about: "Let the stand-in answer again after it was paused for everyone.",
    examples: ["resume everyone", "carry on"],
    variables: none,
    slash: phrasing("resume everyone", `(?:resume|unpause|unmute|start)${EVERYONE}`),
    run: (service) =>
      setEveryonePaused(service, false).then(() => ({
        say: "Resumed, except for friends whom you paused one by one.",
      })),
  },
  {
    key: "theme",
    isHarmless: true,
    about: "Change the console's colours.",
    examples: ["dark mode", "this is too bright"],
    variables: z.object({ theme: z.enum(["light", "dark", "system"]).describe("light, dark or system") }),
    slash: {
      ...phrasing(
        "dark mode",
        "(?:(?:switch|change) to |turn (?<first>on|off) |use |enable |go )?(?:the )?(?<theme>dark|light|system)(?: ?(?:mode|theme))?(?: (?<last>on|off))?",
      ),
      read: ({ theme = "", first, last }) => {
        const named = theme.toLowerCase();
        return { theme: /off/i.test(`${first} ${last}`) ? (named === "dark" ? "light" : "dark") : named };
      },
    },
    async run(_service, variables) {
      const theme = variables.theme as "light" | "dark" | "system";
      return { say: { light: "Light mode.", dark: "Dark mode.", system: "Following the system." }[theme], theme };
    },
  },
  {
    key: "spending",
    isHarmless: true,
    about: "Show what has been spent, against the budget.",
    examples: ["show spending", "what is this costing me?"],
    variables: none,
    slash: phrasing(
      "show spending",
      `${SHOW}(?:spend(?:ing)?|budget|costs?)(?: today)?|how much .*(?:spen[dt]|cost).*`,
    ),
    async run(service) {
      const micros = [await service.budget.spentToday(), service.settings.dailyBudget];
      const [spent, budget] = micros.map((amount) => (amount / 1e6).toFixed(2));
      return { say: `$${spent} of today’s $${budget} is spent.`, page: "spending" };
    },
  },
  {
    key: "page",
    ask: (_name, { page }) => `Text you ${page === "attention" ? "what needs you" : `the ${page} page`}?`,
    about: "Show a page of the console. Alerts, failures and strangers are on the page attention.",
    examples: ["open the journal", "did anything go wrong?"],
    variables: z.object({ page: z.enum(Object.keys(PAGES)).describe(Object.keys(PAGES).join(", ")) }),
    slash: {
      ...phrasing("open the journal", `${SHOW}(?<words>${Object.values(PAGES).join("|")})(?: page)?`),
      read: ({ words = "" }) => ({
        page: Object.entries(PAGES).find(([, names]) => new RegExp(`^(${names})$`, "i").test(words))?.[0],
      }),
    },
    run: async (_service, { page }) => ({ say: "Here it is.", page, isToShow: true }),
  },
  {
    key: "invite",
    about:
      "Make a link by which a new friend can get in: to the app that is set up, or else a guest link for their browser.",
    examples: ["invite Sam", "make a guest link for my aunt Jo"],
    variables: z.object({
      name: z.string().min(1).max(LONGEST.name).describe("The new friend's name"),
      guest: z.string().optional().describe('"guest", if they asked for a guest link'),
    }),
    slash: phrasing(
      "invite Sam",
      "(?:invite|(?:(?:make|create) )?(?:an? )?(?:new )?(?:(?<guest>guest) )?link for) (?<name>.+?)",
    ),
    ask: (_name, { name }) => `Make a link that lets in ${name}?`,
    async run(service, { name = "", guest }) {
      const { words, url, friendId } = await invite(service, oneLine(name), { guest: Boolean(guest) });
      return { say: words, link: url, page: friendId ? `friends/${friendId}` : "friends" };
    },
  },
];
