# Fixed wording in German, model-translated from en.yaml.

aside: "Hier ist die KI-Vertretung von {{name}}. Gut, dass du geschrieben hast. Du verdienst jetzt einen echten Menschen. Bitte hol dir Hilfe: {{helpline}}. Mit /human erreichst du {{name}}. Wenn du in Gefahr bist, wähle {{emergency}}. Wenn es dir gut geht, sag es mir in deinen Worten, dann schreiben wir weiter."
aside/again: "Die KI ist noch da. Hilfe: {{helpline}}. Bei Gefahr wähle {{emergency}}. Wenn es dir gut geht, sag es einfach."
budget: Die KI-Vertretung hat ihr Limit für heute erreicht und ist morgen wieder da. Schreib /human, um {{name}} zu erreichen.
cancelled: OK, schon gut. Es bleibt alles, wie es war.
crisis/abuse: "{{#late}}Entschuldige, deine Nachricht kam gerade erst an. {{/late}}Hier ist die KI-Vertretung von {{name}}, nicht {{name}} selbst. Es tut mir leid. Du bist nicht schuld, und du verdienst es, sicher zu sein. Bitte hol dir Hilfe: {{abuse}}.{{#talk}} Zum Reden: {{talk}}.{{/talk}} Wenn du jetzt in Gefahr bist, wähle {{emergency}}. {{#texted}}Ich gebe auch {{name}} Bescheid, aber {{name}} sieht es vielleicht nicht gleich.{{/texted}}{{^texted}}{{name}} sieht das vielleicht nicht gleich.{{/texted}}"
crisis/emergency: "{{#late}}Entschuldige, deine Nachricht kam gerade erst an. {{/late}}Hier ist die KI-Vertretung von {{name}}, nicht {{name}} selbst, und ich kann keine Hilfe schicken. Bitte wähle sofort {{emergency}}. Zum Reden: {{crisis}}. {{#texted}}Ich gebe auch {{name}} Bescheid, aber {{name}} sieht es vielleicht nicht gleich.{{/texted}}{{^texted}}{{name}} sieht das vielleicht nicht gleich.{{/texted}}"
crisis/self-harm: "{{#late}}Entschuldige, deine Nachricht kam gerade erst an. {{/late}}Hier ist die KI-Vertretung von {{name}}, nicht {{name}} selbst. Was du sagst, ist wichtig, und du verdienst jetzt einen echten Menschen. Bitte hol dir gleich Hilfe: {{crisis}}. Wenn jemand in Gefahr ist, wähle {{emergency}}. {{#texted}}Ich gebe auch {{name}} Bescheid, aber {{name}} sieht es vielleicht nicht gleich.{{/texted}}{{^texted}}{{name}} sieht das vielleicht nicht gleich.{{/texted}}"
disclosure: Hier ist die KI-Vertretung von {{name}}. {{name}} kann diesen Chat lesen. Antworte STOP, um dich abzumelden.
group-disclosure: Hier ist die KI-Vertretung von {{name}}. Sie antwortet, wenn ihr sie ansprecht, und sie und {{name}} können diese Gruppe lesen. /forget löscht dort deine eigenen Nachrichten. Antworte hierauf mit STOP, damit sie schweigt.
hello: hallo!
in-person: ({{name}}, persönlich) {{text}}
instead-of/content: Darüber kann diese KI-Vertretung nicht schreiben. Lass uns über etwas anderes reden.
instead-of/denial: "Zur Klarheit: Ich bin die KI-Vertretung von {{name}}, nicht {{name}} selbst. Schreib /human, wenn du {{name}} brauchst."
instead-of/money: Ich bin nur die KI-Vertretung von {{name}} und regle nie etwas mit Geld. Frag dazu {{name}} selbst.
instead-of/passing-on: Damit es {{name}} erreicht, schreib /human und dann deine Nachricht.
instead-of/plans: Ich bin nur die KI-Vertretung von {{name}} und kann nichts fest ausmachen. Frag {{name}} selbst, oder schreib /human, dann gebe ich es weiter.
instead-of/whereabouts: Ich bin nur die KI-Vertretung von {{name}} und kann nicht sagen, wo {{name}} wirklich ist. Schreib /human, wenn du {{name}} brauchst.
invitation/no: Leider nein
invitation/yes: Ja
is-a-bot: Du schreibst mit einer KI-Vertretung, nicht mit {{name}} selbst. {{name}} kann diesen Chat lesen. Schreib /human, wenn du {{name}} brauchst.
limit: Mehr kann die KI-Vertretung gerade nicht beantworten. Versuch es in einer Stunde wieder, oder schreib /human, um {{name}} zu erreichen.
member-forgotten: "Erledigt, {{member}}: Ich habe meine Kopie deiner Nachrichten aus dieser Gruppe gelöscht."
message-refused: "Das habe ich nicht weitergegeben: mehr Nachrichten kann ich in einer Stunde nicht annehmen. Wenn es eilt, ruf {{name}} an."
message-taken: "(KI-Vertretung: {{#texted}}Ich schicke {{name}} jetzt deine Nachricht.{{/texted}}{{^texted}}Ich habe sie für {{name}} notiert, kann sie aber nicht schicken.{{/texted}})"
missing: "{{question}}{{#usage}} Versuch es so: {{usage}}{{/usage}}"
no-model: "{{#isOwner}}Ich habe noch kein Modell und will nicht raten. Ein kostenloses, privates bekommst du mit: npx understudy download persona{{/isOwner}}{{^isOwner}}Die KI-Vertretung von {{name}} hat noch kein Modell und kann darauf nicht antworten. Schreib /human, um {{name}} zu erreichen.{{/isOwner}}"
no-photo: Ich kann gerade kein Foto schicken.
not-known: hm, das kann ich dir nicht sagen
not-textable: So etwas kann ich nicht schicken.
not-that-photo: ha, das lieber nicht
older-photo: "({{#date}}Aufgenommen am {{date}}{{/date}}{{^date}}Aus meiner Galerie{{/date}})"
opted-out: Du bist abgemeldet, die KI-Vertretung von {{name}} schreibt dir nicht mehr. Mit START machst du das rückgängig.
owner-called: "(KI-Vertretung: {{#already}}Ich habe es schon für {{name}} notiert.{{/already}}{{^already}}{{#texted}}Ich schreibe {{name}} jetzt.{{/texted}}{{^texted}}Ich habe es für {{name}} notiert, kann aber nichts schicken.{{/texted}}{{/already}})"
reminder: 'Erinnerung: "{{text}}"{{#wasDue}} Entschuldige die Verspätung (fällig: {{wasDue}}).{{/wasDue}}'
sample: "{{name}} ist nur das Beispiel. Außer dir bekommt niemand eine Antwort, bis du deine eigene Persona anlegst: in der Konsole unter Set-up."
skill-failed: Das hat leider nicht geklappt. Versuch es später noch mal.
sympathy: Danke, dass du es mir sagst.
unknown-command: Den Befehl kenne ich nicht. /help zeigt alle.
the-owner: Admin

# Skills
which: Was soll ich für "{{variable}}" nehmen?
on-or-off: An (on) oder aus (off)?
help/intro: "Ich bin die KI-Vertretung von {{name}}. Außer plaudern geht auch:"
help/end: "Mit STOP meldest du dich ab.{{#privacy}} Datenschutz: {{privacy}}{{/privacy}}"
human/usage: /human und deine Nachricht
name/usage: /name Anna
name/question: Wie soll ich dich nennen?
name/set: "Alles klar: {{nickname}}."
timezone/usage: /timezone Berlin
timezone/question: Welche Großstadt hat dieselbe Uhrzeit wie du?
timezone/set: Ich nehme für dich die Ortszeit {{zone}}, dort ist es jetzt {{clock}}.{{#hasReminders}} Deine Erinnerungen wurden nicht verschoben, schau also unter /reminders nach.{{/hasReminders}}
checkins/usage: /checkins on (oder off)
checkins/on: "Gut: Ich melde mich vielleicht von selbst, höchstens alle paar Tage. /checkins off beendet das."
checkins/off: "Gut: Ich schreibe nur noch, wenn du schreibst."
checkins/not-now: Notiert, aber vorerst melde ich mich nicht von selbst.
checkins/not-enabled: Notiert, aber {{name}} hat das nicht eingeschaltet, also melde ich mich vorerst nicht von selbst.
photos/usage: /photos off (oder on)
photos/on: Fotos sind an.
photos/off: Fotos sind aus. /photos on schaltet sie wieder ein.
pic/usage: /pic und ein Motiv
pic/photos-off: Du hast Fotos ausgeschaltet. /photos on schaltet sie wieder ein.
memory/none: Ich habe unseren Chat und keine Notizen über dich. /forget löscht ihn.
memory/intro: "Außer unserem Chat habe ich diese Notizen über dich:"
memory/nickname: Du möchtest {{nickname}} genannt werden.
memory/end: "{{#hasMore}}Es gibt mehr, und {{name}} kann es für dich exportieren. {{/hasMore}}/forget löscht alles."
reset/done: Neuer Anfang. Der alte Chat und meine Notizen über dich sind noch gespeichert; /forget löscht sie.
forget/confirm: Das löscht unseren ganzen Chat, deine Fotos, deine Erinnerungen und meine Notizen über dich, für immer. Antworte JA, um fortzufahren.
forget/done: "Erledigt: Unser Chat, die Fotos, die Erinnerungen und meine Notizen über dich sind gelöscht. Ich behalte {{#number}}deine Nummer{{/number}}{{#address}}deine Adresse{{/address}}{{#id}}deine Kennung{{/id}}{{#link}}deinen Link{{/link}}, eine etwaige Abmeldung und die heutigen Nutzungszahlen. Kopien können {{^link}}auf deinem Handy, {{/link}}{{#holders}}bei {{holders}} {{/holders}}{{#isElsewhere}}und {{/isElsewhere}}in den Backups von {{name}} bleiben."
forget/chat: Dein alter Chat mit {{name}} bleibt im Archiv. Ich nutze ihn mit dir nur wieder, wenn {{name}} ihn neu verknüpft.
forget/provider: dem KI-Anbieter

# Reminders. The time in a slash form is read in English only.
remind/usage: /remind 20 min Mama anrufen
remind/when: Wann soll ich dich erinnern?
remind/what: Woran soll ich dich erinnern?
remind/set: "Ich erinnere dich {{when}}: \"{{text}}\"{{#mayBeElsewhere}}\nBist du woanders? Nutze /timezone.{{/mayBeElsewhere}}"
remind/too-far: Ich kann dich nur etwa ein Jahr im Voraus erinnern.
remind/past-window: "{{app}} lässt mich nur bis {{hours}} Stunden nach deiner letzten Nachricht schreiben, also geht diese Erinnerung hier nicht."
remind/too-long: Das ist zu lang für eine Erinnerung. Bleib unter {{most}} Zeichen.
remind/too-many: Du hast schon {{most}} Erinnerungen. /reminders zeigt sie.
reminders/none: Du hast keine Erinnerungen.
reminders/list: "{{#isUnclear}}Welche?\n{{/isUnclear}}{{list}}\nZum Löschen: /reminders cancel 1 (oder all für alle)."
reminders/cancelled: "Gelöscht: {{list}}"

# Dates and times. Each line may use the short or the long names of weekdays and months.
when/day: "{{weekday.long}}, {{day}}. {{month.long}}{{#year}} {{year}}{{/year}}"
when/moment: "{{#day}}am {{day}}{{/day}}{{^day}}heute{{/day}} um {{clock}} (Ortszeit {{zone}})"
when/unreadable: Ich habe nicht verstanden, wann du meinst. Nenn Tag und Uhrzeit, etwa "erinnere mich morgen um 17:00 daran, Mama anzurufen".
when/passed: Ich brauche einen Zeitpunkt in der Zukunft, etwa "in 20 Minuten" oder "Freitag um 17:00".
when/repeats: Ich kann eine Erinnerung nicht wiederholen. Frag mich für ein Mal, und danach wieder.
when/which-hour: Um {{first}} oder um {{second}}? Frag noch mal und sag dazu, ob morgens oder abends.
when/which-day: Am {{first}} oder am {{second}}? Frag noch mal und schreib das Datum so.
when/no-hour: Wann heute? Frag noch mal mit der Uhrzeit.
when/wrong-weekday: Das Datum ist {{first}}, also ein anderer Wochentag. Welchen Tag meinst du?
when/no-such-date: Dieses Datum finde ich im Kalender nicht.

# Looking things up
search/unreachable: Ich konnte den Dienst dafür nicht erreichen. Versuch es später noch mal.
search/over-budget: Ich habe mein Limit für heute erreicht und kann das nicht nachschlagen.
search/no-link: (Das müsste dir {{name}} schicken, denn ich habe keine Webadresse.)
lookup/usage: /lookup eine Frage
lookup/question: Was soll ich nachschlagen?
lookup/source: "Quelle: {{source}}"
lookup/nothing: Ich habe gesucht, aber keine gute Antwort gefunden.
lookup/unreadable: Ich konnte die Seite nicht lesen. Vielleicht braucht sie Skripte oder eine Anmeldung.
source/nothing: Ich habe gesucht und keinen Beleg gefunden, also verlass dich nicht darauf.
source/own-life: "Das kann ich nicht belegen: Ich bin die KI-Vertretung von {{name}}, und meine Tage und Fotos können erfunden sein."
source/no-claim: Ich glaube, ich habe nichts gesagt, was sich prüfen ließe.
dig/usage: /dig eine Frage zu Geschichte oder Wissenschaft
dig/question: Was soll ich recherchieren?
dig/meanwhile: Ich stöbere in den Archiven. Das kann ein paar Minuten dauern.
dig/report: "Der Bericht (zitierte Quellen: {{count}}):"
dig/nothing: Dazu habe ich in den Archiven, die ich durchsuchen kann, nichts gefunden.

# The quiz
quiz/confirm: Lust auf "Echt oder KI"? Das sind zehn Runden aus unseren alten Nachrichten. Antworte JA, um zu starten.
quiz/meanwhile: Ich suche zehn Runden aus unseren alten Nachrichten aus. Einen Moment.
quiz/no-link: Das Quiz ist eine Webseite, und {{name}} hat mir noch keine Webadresse gegeben.
quiz/no-model: Ich kann gerade kein Quiz machen.
quiz/too-little: Für ein neues Quiz habe ich nicht genug alte Nachrichten von dir und {{name}}.
quiz/failed: Ich konnte das Quiz leider nicht fertigstellen. Versuch /quiz später noch mal.
quiz/intro: Echt oder KI? Eine Antwort hat dir {{name}} wirklich geschickt, die andere ist von mir.
quiz/round: "{{number}}/{{rounds}}. Du hast geschrieben: {{said}}"
quiz/button: "{{letter}} ist echt"
quiz/verdict: "{{#isRight}}✅ Ja{{/isRight}}{{^isRight}}❌ Reingelegt{{/isRight}}: {{letter}} war wirklich von {{name}}."
quiz/score: "Echt oder KI? Ich habe {{name}} erkannt: {{right}}/{{rounds}}"

helpline/call: "{{#name}}{{name}} {{/name}}{{number}}"
helpline/texts-also: "{{number}} (Anruf oder SMS)"
helpline/texts-only: "SMS mit {{keyword}} an {{number}}"
helpline/directory: "findahelpline.com"
helpline/abroad: "{{line}} (nur {{country}})"
helpline/or: "oder"
helpline/emergency: "die {{numbers}}"
helpline/emergency-anywhere: "den örtlichen Notruf (in vielen Ländern {{numbers}})"
helpline/ambulance: "{{number}} (Rettungsdienst)"
helpline/police: "{{number}} (Polizei)"
