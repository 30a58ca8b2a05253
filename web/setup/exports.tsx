const EXPORTS = {
  WhatsApp: [
    "On your phone, open the chat with a friend.",
    "On an iPhone, tap their name, then Export chat. On Android, tap ⋮, More, Export chat.",
    "Choose Without media, and send the file to yourself.",
    "Do the same for each friend, and drop the files here together.",
  ],
  Telegram: [
    "Install Telegram Desktop. The phone apps cannot export.",
    "Open Settings, Advanced, Export Telegram data.",
    "Tick Personal chats, untick the media, and choose Machine-readable JSON.",
    "Drop result.json here.",
    "Telegram’s terms, as others report them, bar training a model on its data. Read them before you train one.",
  ],
  "Messages, on a Mac": [
    "In System Settings, Privacy & Security, give Full Disk Access to the app in which you started Understudy, and reopen that app.",
    "A button for this Mac’s messages then appears here.",
    "From another Mac, copy chat.db and chat.db-wal out of ~/Library/Messages, and drop both.",
    "If you have imessage-exporter’s text files (-f txt), drop those instead.",
  ],
  "Messages, on an iPhone": [
    "If they also reach a Mac, use that.",
    "Otherwise export them as CSV with iMazing, and drop that here.",
    "Or make an unencrypted backup in Finder or iTunes, and drop the file in its folder 3d whose name starts with 3d0d7e5f.",
  ],
  "Texts, on Android": [
    "Install SMS Backup & Restore.",
    "Back up Messages, without media, to your phone.",
    "Send the XML file to yourself, and drop it here.",
  ],
  "Messenger and Instagram": [
    "In Accounts Centre, open Your information and permissions, and download or export your information.",
    "Choose only Messages, all time, and JSON as the format, with low media quality.",
    "Drop the zip here when Meta says that it is ready. Messenger’s encrypted chats are a separate download.",
  ],
  Discord: [
    "Export your direct messages with DiscordChatExporter, and choose JSON. Its guide warns that Discord’s terms bar automating your account.",
    "Drop the files here together. Discord’s own data package has only your side, and is not read.",
  ],
  "Anything else": [
    "Make a CSV file with the columns conversation, timestamp, sender and text.",
    "Call yourself “me” in it.",
  ],
};

export function Exports() {
  return (
    <section class="exports" aria-label="How to export your chats">
      <h3>How to export your chats</h3>
      {Object.entries(EXPORTS).map(([app, steps]) => (
        <details key={app} name="export">
          <summary>{app}</summary>
          <ol class="numbered">
            {steps.map((step) => (
              <li key={step}>{step}</li>
            ))}
          </ol>
        </details>
      ))}
    </section>
  );
}
