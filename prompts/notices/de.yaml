# Fixed wording in German, model-translated from en.yaml.

aside: 'Hier ist die KI-Vertretung von {{name}}. Gut, dass du geschrieben hast. Du verdienst jetzt einen echten Menschen: Bitte nutze das Hilfsangebot oben oder schreib /human für {{name}}. Ich halte mich zurück, bis du "mir geht es gut" schreibst.'
budget: Die KI-Vertretung hat ihr Limit für heute erreicht und ist morgen wieder da. Schreib /human, um {{name}} zu erreichen.
cancelled: OK, schon gut. Es bleibt alles, wie es war.
crisis/abuse: "{{#late}}Entschuldige, deine Nachricht kam gerade erst an. {{/late}}Hier ist die KI-Vertretung von {{name}}, nicht {{name}} selbst. Es tut mir leid. Du bist nicht schuld, und du verdienst es, sicher zu sein. Bitte hol dir Hilfe: {{abuse}}. Zum Reden: {{crisis}}. Wenn du jetzt in Gefahr bist, wähle {{#emergency}}die {{emergency}}{{/emergency}}{{^emergency}}den örtlichen Notruf{{/emergency}}. {{#texted}}Ich gebe auch {{name}} Bescheid, aber {{name}} sieht es vielleicht nicht gleich.{{/texted}}{{^texted}}{{name}} sieht das vielleicht nicht gleich.{{/texted}}"
crisis/emergency: "{{#late}}Entschuldige, deine Nachricht kam gerade erst an. {{/late}}Hier ist die KI-Vertretung von {{name}}, nicht {{name}} selbst, und ich kann keine Hilfe schicken. Bitte wähle sofort {{#emergency}}die {{emergency}}{{/emergency}}{{^emergency}}den örtlichen Notruf{{/emergency}}. Zum Reden: {{crisis}}. {{#texted}}Ich gebe auch {{name}} Bescheid, aber {{name}} sieht es vielleicht nicht gleich.{{/texted}}{{^texted}}{{name}} sieht das vielleicht nicht gleich.{{/texted}}"
crisis/self-harm: "{{#late}}Entschuldige, deine Nachricht kam gerade erst an. {{/late}}Hier ist die KI-Vertretung von {{name}}, nicht {{name}} selbst. Was du sagst, ist wichtig, und du verdienst jetzt einen echten Menschen. Bitte hol dir gleich Hilfe: {{crisis}}. Wenn jemand in Gefahr ist, wähle {{#emergency}}die {{emergency}}{{/emergency}}{{^emergency}}den örtlichen Notruf{{/emergency}}. {{#texted}}Ich gebe auch {{name}} Bescheid, aber {{name}} sieht es vielleicht nicht gleich.{{/texted}}{{^texted}}{{name}} sieht das vielleicht nicht gleich.{{/texted}}"
disclosure: Hier ist die KI-Vertretung von {{name}}. {{name}} kann diesen Chat lesen. Antworte STOP, um dich abzumelden.
group-disclosure: Hier ist die KI-Vertretung von {{name}}. Sie antwortet, wenn ihr sie ansprecht, und sie und {{name}} können diese Gruppe lesen. /forget löscht dort deine eigenen Nachrichten. Antworte hierauf mit STOP, damit sie schweigt.
in-person: ({{name}}, persönlich) {{text}}
instead-of/content: Darüber kann diese KI-Vertretung nicht schreiben. Lass uns über etwas anderes reden.
instead-of/denial: "Zur Klarheit: Ich bin die KI-Vertretung von {{name}}, nicht {{name}} selbst. Schreib /human, wenn du {{name}} brauchst."
instead-of/money: Ich bin nur die KI-Vertretung von {{name}} und regle nie etwas mit Geld. Frag dazu {{name}} selbst.
instead-of/passing-on: Damit es {{name}} erreicht, schreib /human und dann deine Nachricht.
instead-of/plans: Ich bin nur die KI-Vertretung von {{name}} und kann nichts fest ausmachen. Frag {{name}} selbst, oder schreib /human, dann gebe ich es weiter.
instead-of/whereabouts: Ich bin nur die KI-Vertretung von {{name}} und kann nicht sagen, wo {{name}} wirklich ist. Schreib /human, wenn du {{name}} brauchst.
is-a-bot: Du schreibst mit einer KI-Vertretung, nicht mit {{name}} selbst. {{name}} kann diesen Chat lesen. Schreib /human, wenn du {{name}} brauchst.
limit: Mehr kann die KI-Vertretung gerade nicht beantworten. Versuch es in einer Stunde wieder, oder schreib /human, um {{name}} zu erreichen.
member-forgotten: "Erledigt, {{member}}: Ich habe meine Kopie deiner Nachrichten aus dieser Gruppe gelöscht."
message-refused: "Das habe ich nicht weitergegeben: mehr Nachrichten kann ich in einer Stunde nicht annehmen. Wenn es eilt, ruf {{name}} an."
message-taken: Hier ist die KI-Vertretung. {{#texted}}Ich schicke {{name}} jetzt deine Nachricht.{{/texted}}{{^texted}}Ich habe {{name}} deine Nachricht hinterlassen, kann sie aber nicht schicken.{{/texted}} Ich weiß nicht, wann sie gelesen wird. Wenn es eilt, ruf an.
missing: "{{question}}{{#usage}} Versuch es so: {{usage}}{{/usage}}"
no-model: "{{#isOwner}}Ich habe noch kein Modell und will nicht raten. Ein kostenloses, privates bekommst du mit: npx understudy download persona{{/isOwner}}{{^isOwner}}Die KI-Vertretung von {{name}} hat noch kein Modell und kann darauf nicht antworten. Schreib /human, um {{name}} zu erreichen.{{/isOwner}}"
no-photo: Ich kann gerade kein Foto schicken.
not-known: hm, das kann ich dir nicht sagen
not-textable: So etwas kann ich nicht schicken.
not-that-photo: ha, das lieber nicht
opted-out: Du bist abgemeldet, die KI-Vertretung von {{name}} schreibt dir nicht mehr. Mit START machst du das rückgängig.
owner-called: Hier ist die KI-Vertretung. {{#already}}{{name}} wurde vor weniger als einer Stunde benachrichtigt.{{/already}}{{^already}}{{#texted}}Ich schreibe {{name}} jetzt, dass du eine persönliche Antwort brauchst.{{/texted}}{{^texted}}Ich habe {{name}} einen Hinweis hinterlassen, kann aber keine Nachricht schicken.{{/texted}}{{/already}} Ich weiß nicht, wann {{name}} es sieht. Wenn es eilt, ruf an.
reminder: 'Erinnerung: "{{text}}"{{#wasDue}} Entschuldige die Verspätung (fällig: {{wasDue}}).{{/wasDue}}'
sample: "{{name}} ist nur das Beispiel. Außer dir bekommt niemand eine Antwort, bis du deine eigene Persona anlegst: npx understudy init"
skill-failed: Das hat leider nicht geklappt. Versuch es später noch mal.
sympathy: Oh, das tut mir so leid. Das ist wirklich schwer.
unknown-command: Den Befehl kenne ich nicht. /help zeigt alle.
