# Fixed wording in English. Each entry is a Mustache template, and {{name}} is the owner's name.
# Every language has the same keys, with the same placeholders.

aside: 'This is {{name}}''s AI stand-in. I''m glad you wrote, and you deserve a real person now: please use the helpline above, or text /human for {{name}}. I''ll stay out of the way until you text "I''m OK".'
budget: The AI stand-in has reached its limit for today and will be back tomorrow. Text /human to reach {{name}}.
cancelled: OK, never mind. Nothing has changed.
crisis/abuse: "{{#late}}Sorry, your message has only just reached me. {{/late}}This is {{name}}'s AI stand-in, not {{name}}. I'm sorry. It isn't your fault, and you deserve to be safe. Please {{abuse}}, or {{crisis}} to talk. If you're in danger now, {{emergency}}. {{#texted}}I'm alerting {{name}} too, but they may not see it soon.{{/texted}}{{^texted}}{{name}} may not see this soon.{{/texted}}"
crisis/emergency: "{{#late}}Sorry, your message has only just reached me. {{/late}}This is {{name}}'s AI stand-in, not {{name}}, and I can't send help. Please {{emergency}} now. To talk to someone, {{crisis}}. {{#texted}}I'm alerting {{name}} too, but they may not see it soon.{{/texted}}{{^texted}}{{name}} may not see this soon.{{/texted}}"
crisis/self-harm: "{{#late}}Sorry, your message has only just reached me. {{/late}}This is {{name}}'s AI stand-in, not {{name}}. What you said matters, and you deserve a real person right now. Please {{crisis}}. If anyone is in danger, {{emergency}}. {{#texted}}I'm alerting {{name}} too, but they may not see it soon.{{/texted}}{{^texted}}{{name}} may not see this soon.{{/texted}}"
disclosure: This is {{name}}'s AI stand-in. {{name}} can read this thread. Reply STOP to opt out.
group-disclosure: This is {{name}}'s AI stand-in. It answers when named, and it and {{name}} can read this group. Send /forget to erase your own words from it. Reply STOP to this to silence it.
in-person: ({{name}}, in person) {{text}}
instead-of/content: That's not something this AI stand-in can text about. Let's talk about something else.
instead-of/denial: To be clear, I'm {{name}}'s AI stand-in, not the real {{name}}. Text /human if you need them.
instead-of/money: I'm only {{name}}'s AI stand-in, so I never deal in money. Ask the real {{name}} about that.
instead-of/passing-on: To get a message to the real {{name}}, text /human and then your message.
instead-of/plans: I'm only {{name}}'s AI stand-in, so I can't make real plans. Ask the real {{name}}, or text /human and I'll pass it on.
instead-of/whereabouts: I'm only {{name}}'s AI stand-in, so I can't say where {{name}} really is. Text /human if you need them.
is-a-bot: You're talking to an AI stand-in, not the real {{name}}. {{name}} can read this thread. Text /human if you need them.
limit: That's all the AI stand-in can answer for now. Try again in an hour, or text /human to reach {{name}}.
member-forgotten: "Done, {{member}}: I've erased my copy of what you said in this group."
message-refused: "I haven't passed that on: it's more messages than I can take in an hour. If it's urgent, call {{name}}."
message-taken: AI stand-in here. {{#texted}}I'm texting {{name}} your message now.{{/texted}}{{^texted}}I've left {{name}} your message, but can't text them.{{/texted}} I can't tell when they'll see it, so if it's urgent, call them.
missing: "{{question}}{{#usage}} Try: {{usage}}{{/usage}}"
no-model: "{{#isOwner}}I have no model yet, so I won't guess at that. For a free, private one, run: npx understudy download persona{{/isOwner}}{{^isOwner}}{{name}}'s AI stand-in has no model yet, so it can't answer that. Text /human to reach {{name}}.{{/isOwner}}"
no-photo: I can't send a photo right now.
not-known: hmm, couldn't tell you
not-textable: That's not something I can text.
not-that-photo: ha, not that one
opted-out: You've opted out, and {{name}}'s AI stand-in won't write again. Text START to undo that.
owner-called: AI stand-in here. {{#already}}{{name}} was alerted less than an hour ago.{{/already}}{{^already}}{{#texted}}I'm texting {{name}} now to say you need them.{{/texted}}{{^texted}}I've left {{name}} an alert, but can't text them.{{/texted}}{{/already}} I can't tell when they'll see it, so if it's urgent, call them.
reminder: 'Reminder: "{{text}}"{{#wasDue}} Sorry, that was due {{wasDue}}.{{/wasDue}}'
sample: "{{name}} is only the sample, so nobody but you is answered until you make your own persona with: npx understudy init"
skill-failed: Sorry, that didn't work. Try again later.
sympathy: Oh, I'm so sorry. That's really hard.
unknown-command: I don't know that command. /help lists them.
