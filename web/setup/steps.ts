import type { StepKey } from "../../src/server/setup/views.js";

export const STEPS: Record<StepKey, { title: string; about: string }> = {
  name: { title: "Your name", about: "Friends are told that they are texting your AI stand-in, by this name." },
  model: { title: "A model", about: "It writes the replies. Without one, friends get only your written examples." },
  archive: {
    title: "Your chats",
    about: "It learns how you write, and what you share with each friend. Importing sends them nowhere.",
  },
  learned: { title: "What it learned", about: "Look it over, and choose what every friend may hear." },
  chat: { title: "A first chat", about: "Text it as a friend would. Here it uses none of your friends’ chats." },
  bot: { title: "Telegram", about: "The quickest way to a friend’s phone." },
  invite: { title: "Invite a friend", about: "Pick their chat, and it goes on from your real past with them." },
};
