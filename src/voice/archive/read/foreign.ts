// Exports that are not read, so that a refusal can say what the file is and what to do instead.

const CONVERT = "Convert it to CSV with the columns conversation, timestamp, sender and text.";
const USE_JSON = "Export the chat with DiscordChatExporter, and choose JSON as the format.";

type Format = [name: string, signs: RegExp[], fix?: string];

const keys = (...names: string[]): RegExp[] => [/^\s*[[{]/, ...names.map((name) => new RegExp(`"${name}"\\s*:`))];

const FORMATS: Format[] = [
  ["Discord's own data package", keys("ID", "Timestamp", "Contents"), `It holds only your side. ${USE_JSON}`],
  ["Discord's own data package", [/^ID,Timestamp,Contents/], `It holds only your side. ${USE_JSON}`],
  ["DiscordChatExporter's CSV", [/^"?AuthorID"?,"?Author"?,"?Date/], USE_JSON],
  ["DiscordChatExporter's text", [/^={20,}\s+Guild: /], USE_JSON],
  ["DiscordChatExporter's HTML", [/^\s*</, /chatlog__/], USE_JSON],
  [
    "imessage-exporter's HTML",
    [/^\s*</, /class="(?:sent iMessage|sent SMS|message_part)"/],
    "Export again with -f txt.",
  ],
  ["a Slack export", keys("ts", "(?:user|client_msg_id)", "text")],
  ["a Google Chat export", keys("creator", "created_date")],
  ["a Google Hangouts export", keys("conversation_id", "gaia_id")],
  ["a Snapchat export", keys("From", "Media Type", "Created")],
  ["a Skype or Teams export", keys("MessageList")],
  ["an Element (Matrix) export", keys("origin_server_ts")],
  ["a GroupMe export", keys("favorited_by", "sender_id")],
  ["a Signal export", keys("conversationId", "sent_at")],
  ["a ChatGPT export", keys("mapping", "create_time")],
  ["an X (Twitter) export", [/^window\.YTD\./]],
  ["a LINE export", [/^\[LINE\] /]],
  ["a KakaoTalk export", [/^.{0,200}(?:카카오톡 대화|KakaoTalk Chats? with)/]],
  ["a mailbox", [/^From \S+ +\w{3} \w{3} /]],
];

/** Finishes a sentence that starts with the file's name, if the way that it starts is known. */
export function whyForeign(head: string): string | undefined {
  const [name, , fix = CONVERT] = FORMATS.find(([, signs]) => signs.every((sign) => sign.test(head))) ?? [];
  return name && `is ${name}, which Understudy does not read. ${fix}`;
}
