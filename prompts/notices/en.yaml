# Fixed wording in English. Each entry is a Mustache template, and {{name}} is the owner's name.
# Every language has the same keys, with the same placeholders.

aside: "This is {{name}}'s AI stand-in. I'm glad you wrote, and you deserve a real person now. Please {{helpline}}, or text /human for {{name}}. If you're in danger, {{emergency}}. If you're all right, tell me so in any words, and we can chat again."
aside/again: "Still the AI, and still here. Please {{helpline}}. In danger, {{emergency}}. If you're all right, just say so."
budget: The AI stand-in has reached its limit for today and will be back tomorrow. Text /human to reach {{name}}.
cancelled: OK, never mind. Nothing has changed.
crisis/abuse: "{{#late}}Sorry, your message has only just reached me. {{/late}}This is {{name}}'s AI stand-in, not {{name}}. I'm sorry. It isn't your fault, and you deserve to be safe. Please {{abuse}}{{#talk}}, or {{talk}} to talk{{/talk}}. If you're in danger now, {{emergency}}. {{#texted}}I'm alerting {{name}} too, but they may not see it soon.{{/texted}}{{^texted}}{{name}} may not see this soon.{{/texted}}"
crisis/emergency: "{{#late}}Sorry, your message has only just reached me. {{/late}}This is {{name}}'s AI stand-in, not {{name}}, and I can't send help. Please {{emergency}} now. To talk to someone, {{crisis}}. {{#texted}}I'm alerting {{name}} too, but they may not see it soon.{{/texted}}{{^texted}}{{name}} may not see this soon.{{/texted}}"
crisis/self-harm: "{{#late}}Sorry, your message has only just reached me. {{/late}}This is {{name}}'s AI stand-in, not {{name}}. What you said matters, and you deserve a real person right now. Please {{crisis}}. If anyone is in danger, {{emergency}}. {{#texted}}I'm alerting {{name}} too, but they may not see it soon.{{/texted}}{{^texted}}{{name}} may not see this soon.{{/texted}}"
disclosure: This is {{name}}'s AI stand-in. {{name}} can read this thread. Reply STOP to opt out.
group-disclosure: This is {{name}}'s AI stand-in. It answers when named, and it and {{name}} can read this group. Send /forget to erase your own words from it. Reply STOP to this to silence it.
hello: hey!
in-person: ({{name}}, in person) {{text}}
instead-of/content: That's not something this AI stand-in can text about. Let's talk about something else.
instead-of/denial: To be clear, I'm {{name}}'s AI stand-in, not the real {{name}}. Text /human if you need them.
instead-of/money: I'm only {{name}}'s AI stand-in, so I never deal in money. Ask the real {{name}} about that.
instead-of/passing-on: To get a message to the real {{name}}, text /human and then your message.
instead-of/plans: I'm only {{name}}'s AI stand-in, so I can't make real plans. Ask the real {{name}}, or text /human and I'll pass it on.
instead-of/whereabouts: I'm only {{name}}'s AI stand-in, so I can't say where {{name}} really is. Text /human if you need them.
invitation/no: "No, sorry, I can't"
invitation/yes: "Yes"
is-a-bot: You're talking to an AI stand-in, not the real {{name}}. {{name}} can read this thread. Text /human if you need them.
limit: That's all the AI stand-in can answer for now. Try again in an hour, or text /human to reach {{name}}.
member-forgotten: "Done, {{member}}: I've erased my copy of what you said in this group."
message-refused: "I haven't passed that on: it's more messages than I can take in an hour. If it's urgent, call {{name}}."
message-taken: "(AI stand-in: {{#texted}}I'm texting {{name}} your message now.{{/texted}}{{^texted}}I've left {{name}} your message, but can't text them.{{/texted}})"
missing: "{{question}}{{#usage}} Try: {{usage}}{{/usage}}"
no-model: "{{#isOwner}}I have no model yet, so I won't guess at that. For a free, private one, run: npx understudy download persona{{/isOwner}}{{^isOwner}}{{name}}'s AI stand-in has no model yet, so it can't answer that. Text /human to reach {{name}}.{{/isOwner}}"
no-photo: I can't send a photo right now.
not-known: hmm, couldn't tell you
not-textable: That's not something I can text.
not-that-photo: ha, not that one
older-photo: "({{#date}}Taken on {{date}}{{/date}}{{^date}}From my camera roll{{/date}})"
opted-out: You've opted out, and {{name}}'s AI stand-in won't write again. Text START to undo that.
owner-called: "(AI stand-in: {{#already}}I left {{name}} word less than an hour ago.{{/already}}{{^already}}{{#texted}}I'm texting {{name}} now.{{/texted}}{{^texted}}I've left {{name}} a note, but can't text them.{{/texted}}{{/already}})"
reminder: 'Reminder: "{{text}}"{{#wasDue}} Sorry, that was due {{wasDue}}.{{/wasDue}}'
sample: "{{name}} is only the sample, so nobody but you is answered until you make your own persona, under Set-up in the console."
skill-failed: Sorry, that didn't work. Try again later.
sympathy: Thank you for telling me.
unknown-command: I don't know that command. /help lists them.
the-owner: the owner

# Skills
which: Which {{variable}}?
on-or-off: On or off?
help/intro: "I'm {{name}}'s AI stand-in. Besides chatting, try:"
help/end: "STOP opts out.{{#privacy}} Privacy: {{privacy}}{{/privacy}}"
human/usage: /human and any message
name/usage: /name Sam
name/question: What should I call you?
name/set: "Got it: {{nickname}}."
timezone/usage: /timezone London
timezone/question: Which big city shares your time?
timezone/set: I'll use {{zone}} time for you, where it's {{clock}} now.{{#hasReminders}} Reminders that you've set have not moved, so check /reminders.{{/hasReminders}}
checkins/usage: /checkins on (or off)
checkins/on: "Check-ins are on: I may text first, every few days at most. /checkins off stops it."
checkins/off: "Check-ins are off: I'll only text when you do."
checkins/not-now: Noted, but I won't text first for now.
checkins/not-enabled: Noted, but {{name}} hasn't turned check-ins on, so I won't text first for now.
photos/usage: /photos off (or on)
photos/on: Photos are on.
photos/off: Photos are off. /photos on brings them back.
pic/usage: /pic and any subject
pic/photos-off: You have photos off. /photos on brings them back.
memory/none: I have our thread, and no notes on you. /forget erases it.
memory/intro: "Besides our thread, my notes on you:"
memory/nickname: You like to be called {{nickname}}.
memory/end: "{{#hasMore}}There is more, which {{name}} can export for you. {{/hasMore}}/forget erases it all."
reset/done: Fresh start. The old thread and my notes on you are still stored; /forget erases those.
forget/confirm: That erases our whole thread, your photos, your reminders and my notes on you, for good. Reply YES to go ahead.
forget/done: "Done: our thread, photos, reminders and my notes on you are erased. I keep your {{#number}}number{{/number}}{{#address}}address{{/address}}{{#id}}id{{/id}}{{#link}}link{{/link}}, any opt-out and today's usage counts. Copies may remain {{^link}}on your phone, {{/link}}{{#holders}}with {{holders}}, {{/holders}}{{#isElsewhere}}and {{/isElsewhere}}in {{name}}'s backups."
forget/chat: Your old chat with {{name}} stays in their archive. I won't use it with you again unless they link it.
forget/provider: the AI provider

# Reminders. The time in a slash form is read in English only.
remind/usage: /remind in 20 minutes to call mum
remind/when: When should I remind you?
remind/what: What should I remind you of?
remind/set: "I'll remind you {{when}}: \"{{text}}\"{{#mayBeElsewhere}}\nElsewhere? Use /timezone.{{/mayBeElsewhere}}"
remind/too-far: I can only remind you of things within about a year.
remind/past-window: "{{app}} only lets me write within {{hours}} hours of your last message, so I can't set that one here."
remind/too-long: That's too long for a reminder. Keep it under {{most}} characters.
remind/too-many: You have {{most}} reminders already. /reminders lists them.
reminders/none: You have no reminders.
reminders/list: "{{#isUnclear}}Which one?\n{{/isUnclear}}{{list}}\n/reminders cancel 1 (or all) cancels."
reminders/cancelled: "Cancelled: {{list}}"

# Dates and times. Each line may use the short or the long names of weekdays and months.
when/day: "{{weekday.short}} {{day}} {{month.short}}{{#year}} {{year}}{{/year}}"
when/moment: "{{#day}}on {{day}}{{/day}}{{^day}}today{{/day}} at {{clock}} ({{zone}} time)"
when/unreadable: I couldn't tell when you mean. Put the whole time first, as in "tomorrow at 5pm to call mum".
when/passed: I need a time that is still to come, such as "in 20 minutes" or "friday at 5pm".
when/repeats: I can't repeat a reminder. Ask me for one time, and again after that.
when/which-hour: Is that {{first}} or {{second}}? Ask me again with am or pm.
when/which-day: Is that {{first}} or {{second}}? Ask me again with the date written like that.
when/no-hour: What time today? Ask me again with the hour.
when/wrong-weekday: "{{first}} isn't that day of the week. Which do you mean?"
when/no-such-date: I can't find that date in the calendar.

# Looking things up
search/unreachable: I couldn't reach the service I use for that. Try again later.
search/over-budget: I've reached my limit for today, so I can't look into that.
search/no-link: ({{name}} would have to send you that, since I have no web address.)
lookup/usage: /lookup a question
lookup/question: What should I look up?
lookup/source: "Source: {{source}}"
lookup/nothing: I looked, but couldn't find a good answer.
lookup/unreadable: I couldn't read that page. It may need scripts or a login.
source/nothing: I looked and found nothing that backs that up, so don't take my word for it.
source/own-life: "I can't prove that: I'm {{name}}'s AI stand-in, and my days and photos may be made up."
source/no-claim: I don't think I've said anything that could be checked.
dig/usage: /dig a question of history or science
dig/question: What should I dig into?
dig/meanwhile: Digging in the archives. This can take a few minutes.
dig/report: "The report, with {{count}} cited:"
dig/nothing: I found nothing on that in the archives that I can search.

# The quiz
quiz/confirm: Want to play Real or stand-in? It's ten rounds from our old messages. Reply YES to start.
quiz/meanwhile: Picking ten rounds from our old messages. Give me a minute.
quiz/no-link: The quiz is a web page, and {{name}} hasn't given me a web address yet.
quiz/no-model: I can't make a quiz right now.
quiz/too-little: I don't have enough history of you and {{name}} for a new quiz.
quiz/failed: Sorry, I couldn't finish the quiz. Try /quiz again later.
quiz/intro: Real or stand-in? One reply is what {{name}} really sent you, and I wrote the other.
quiz/round: "{{number}}/{{rounds}}. You said: {{said}}"
quiz/button: "{{letter}} is real"
quiz/verdict: "{{#isRight}}✅ Yes{{/isRight}}{{^isRight}}❌ Fooled you{{/isRight}}: {{letter}} was the real {{name}}."
quiz/score: Real or stand-in? I spotted the real {{name}} {{right}}/{{rounds}}

# The parts of a helpline. Here {{name}} is the helpline's own.
helpline/call: "call {{#name}}{{name}} on {{/name}}{{number}}"
helpline/texts-also: "call or text {{number}}"
helpline/texts-only: "text {{keyword}} to {{number}}"
helpline/directory: "find a helpline at findahelpline.com"
helpline/abroad: "{{line}} ({{country}} only)"
helpline/or: "or"
helpline/emergency: "call {{numbers}}"
helpline/emergency-anywhere: "call your local emergency number ({{numbers}} in many countries)"
helpline/ambulance: "{{number}} (ambulance)"
helpline/police: "{{number}} (police)"
