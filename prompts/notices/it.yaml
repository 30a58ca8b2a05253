# Fixed wording in Italian, model-translated from en.yaml.

aside: "Sono l'IA che sostituisce {{name}}. Hai fatto bene a scrivere, e ora meriti una persona vera. Per favore, chiedi aiuto: {{helpline}}. Con /human avviso {{name}}. Se sei in pericolo, chiama il {{emergency}}. Se stai bene, dimmelo con parole tue e riprendiamo."
aside/again: "Sono l'IA, e sono ancora qui. Chiedi aiuto: {{helpline}}. In pericolo, chiama il {{emergency}}. Se stai bene, basta dirmelo."
budget: L'IA ha raggiunto il limite di oggi e torna domani. Scrivi /human per contattare {{name}}.
cancelled: OK, lasciamo stare. Non è cambiato nulla.
crisis/abuse: "{{#late}}Scusa, il tuo messaggio mi è arrivato solo ora. {{/late}}Sono l'IA che sostituisce {{name}}, non {{name}}. Mi dispiace. Non è colpa tua, e meriti di essere al sicuro. Per favore, chiedi aiuto: {{abuse}}.{{#talk}} Per parlare: {{talk}}.{{/talk}} Se ora sei in pericolo, chiama il {{emergency}}. {{#texted}}Sto avvisando anche {{name}}, ma potrebbe non vederlo subito.{{/texted}}{{^texted}}{{name}} potrebbe non vedere subito questo messaggio.{{/texted}}"
crisis/emergency: "{{#late}}Scusa, il tuo messaggio mi è arrivato solo ora. {{/late}}Sono l'IA che sostituisce {{name}}, non {{name}}, e non posso mandare soccorsi. Per favore, chiama subito il {{emergency}}. Per parlare con qualcuno: {{crisis}}. {{#texted}}Sto avvisando anche {{name}}, ma potrebbe non vederlo subito.{{/texted}}{{^texted}}{{name}} potrebbe non vedere subito questo messaggio.{{/texted}}"
crisis/self-harm: "{{#late}}Scusa, il tuo messaggio mi è arrivato solo ora. {{/late}}Sono l'IA che sostituisce {{name}}, non {{name}}. Quello che hai detto conta, e meriti subito una persona vera. Per favore, chiedi aiuto ora: {{crisis}}. Se qualcuno è in pericolo, chiama il {{emergency}}. {{#texted}}Sto avvisando anche {{name}}, ma potrebbe non vederlo subito.{{/texted}}{{^texted}}{{name}} potrebbe non vedere subito questo messaggio.{{/texted}}"
disclosure: Sono l'IA che sostituisce {{name}}. {{name}} può leggere questa chat. Rispondi STOP per non ricevere più messaggi.
group-disclosure: Sono l'IA che sostituisce {{name}}. Rispondo quando mi nominate, e io e {{name}} possiamo leggere questo gruppo. Invia /forget per farmi cancellare i tuoi messaggi. Rispondi STOP a questo per silenziarmi.
hello: ciao!
in-person: ({{name}}, di persona) {{text}}
instead-of/content: Questa IA non può scrivere di questo argomento. Parliamo d'altro.
instead-of/denial: "Per chiarezza: sono l'IA che sostituisce {{name}}, non {{name}} in persona. Scrivi /human se hai bisogno di {{name}}."
instead-of/money: Sono solo l'IA che sostituisce {{name}}, quindi non mi occupo mai di soldi. Chiedi direttamente a {{name}}.
instead-of/passing-on: Per farlo arrivare a {{name}}, scrivi /human e poi il tuo messaggio.
instead-of/plans: Sono solo l'IA che sostituisce {{name}}, quindi non posso prendere impegni veri. Chiedi a {{name}}, o scrivi /human e riferisco io.
instead-of/whereabouts: Sono solo l'IA che sostituisce {{name}}, quindi non posso dire dove si trova davvero. Scrivi /human se hai bisogno di {{name}}.
invitation/no: "Mi dispiace, non posso"
invitation/yes: Sì
is-a-bot: Stai parlando con un'IA, non con {{name}}. {{name}} può leggere questa chat. Scrivi /human se ti serve che risponda di persona.
limit: Per ora l'IA non può rispondere ad altro. Riprova tra un'ora, o scrivi /human per contattare {{name}}.
member-forgotten: "Fatto, {{member}}: ho cancellato la mia copia di ciò che hai scritto in questo gruppo."
message-refused: "Questo non l'ho inoltrato: sono più messaggi di quanti posso prenderne in un'ora. Se è urgente, chiama {{name}}."
message-taken: "(Sono l'IA: {{#texted}}sto mandando il tuo messaggio a {{name}}.{{/texted}}{{^texted}}ho lasciato il tuo messaggio a {{name}}, ma non posso mandarlo.{{/texted}})"
missing: "{{question}}{{#usage}} Prova: {{usage}}{{/usage}}"
no-model: "{{#isOwner}}Non ho ancora un modello, quindi non improvviso. Per averne uno gratuito e privato, esegui: npx understudy download persona{{/isOwner}}{{^isOwner}}L'IA che sostituisce {{name}} non ha ancora un modello e non può rispondere. Scrivi /human per avvisare {{name}}.{{/isOwner}}"
no-photo: Ora non posso mandare foto.
not-known: mah, non saprei dirti
not-textable: Questo non posso mandarlo.
not-that-photo: ah, quella no
older-photo: "({{#date}}Foto del {{date}}{{/date}}{{^date}}Dalla mia galleria{{/date}})"
opted-out: Hai annullato l'iscrizione, e l'IA che sostituisce {{name}} non ti scriverà più. Scrivi START per riattivarla.
owner-called: "(Sono l'IA: {{#already}}ho già lasciato una nota a {{name}}.{{/already}}{{^already}}{{#texted}}sto scrivendo a {{name}}.{{/texted}}{{^texted}}ho lasciato una nota a {{name}}, ma non posso mandarla.{{/texted}}{{/already}})"
reminder: 'Promemoria: "{{text}}"{{#wasDue}} Scusa il ritardo (previsto: {{wasDue}}).{{/wasDue}}'
sample: "{{name}} è solo l'esempio, quindi rispondo solo a te finché non crei il tuo personaggio nella console, alla voce Set-up."
skill-failed: Scusa, non ha funzionato. Riprova più tardi.
sympathy: Grazie per avermelo detto.
unknown-command: Non conosco questo comando. Con /help vedi l'elenco.
the-owner: chi mi gestisce

# Skills
which: Che cosa metto per "{{variable}}"?
on-or-off: Attivare (on) o disattivare (off)?
help/intro: "Sono l'IA che sostituisce {{name}}. Oltre a chiacchierare, prova:"
help/end: "Con STOP non ricevi più messaggi.{{#privacy}} Privacy: {{privacy}}{{/privacy}}"
human/usage: /human e il tuo messaggio
name/usage: /name Anna
name/question: Come vuoi che ti chiami?
name/set: "Va bene: {{nickname}}."
timezone/usage: /timezone Rome
timezone/question: Quale grande città ha la tua stessa ora?
timezone/set: Per te userò l'ora di {{zone}}, dove adesso sono le {{clock}}.{{#hasReminders}} I tuoi promemoria non sono stati spostati, quindi controlla /reminders.{{/hasReminders}}
checkins/usage: /checkins on (oppure off)
checkins/on: "Fatto: potrei scriverti di mia iniziativa, al massimo ogni qualche giorno. Con /checkins off smetto."
checkins/off: "Fatto: ti scriverò solo quando mi scrivi tu."
checkins/not-now: Ho preso nota, ma per ora non scriverò di mia iniziativa.
checkins/not-enabled: Ho preso nota, ma {{name}} non ha attivato questa opzione, quindi per ora non scriverò di mia iniziativa.
photos/usage: /photos off (oppure on)
photos/on: Foto attivate.
photos/off: Foto disattivate. Con /photos on le riattivi.
pic/usage: /pic e un soggetto
pic/photos-off: Hai disattivato le foto. Con /photos on le riattivi.
memory/none: Ho la nostra chat e nessuna nota su di te. Con /forget la cancelli.
memory/intro: "Oltre alla nostra chat, le mie note su di te:"
memory/nickname: Ti piace farti chiamare {{nickname}}.
memory/end: "{{#hasMore}}C'è dell'altro, che {{name}} può esportare per te. {{/hasMore}}/forget cancella tutto."
reset/done: Ricominciamo da capo. La vecchia chat e le mie note su di te restano salvate; /forget le cancella.
forget/confirm: Questo cancella per sempre tutta la nostra chat, le tue foto, i tuoi promemoria e le mie note su di te. Rispondi SÌ per procedere.
forget/done: "Fatto: ho cancellato la nostra chat, le foto, i promemoria e le mie note su di te. Conservo il tuo {{#number}}numero{{/number}}{{#address}}indirizzo{{/address}}{{#id}}identificativo{{/id}}{{#link}}link{{/link}}, l'eventuale disiscrizione e i conteggi d'uso di oggi. Possono restare copie {{^link}}sul tuo telefono, {{/link}}{{#holders}}presso {{holders}}, {{/holders}}{{#isElsewhere}}e {{/isElsewhere}}nei backup di {{name}}."
forget/chat: La tua vecchia chat con {{name}} resta nel suo archivio. Non la userò più con te, a meno che non la ricolleghi {{name}}.
forget/provider: il fornitore di IA

# Reminders. The time in a slash form is read in English only.
remind/usage: /remind 20 min chiamare la mamma
remind/when: Quando te lo ricordo?
remind/what: Che cosa devo ricordarti?
remind/set: "Te lo ricorderò {{when}}: \"{{text}}\"{{#mayBeElsewhere}}\nSei altrove? Usa /timezone.{{/mayBeElsewhere}}"
remind/too-far: Posso impostare promemoria solo fino a circa un anno da oggi.
remind/past-window: "{{app}} mi lascia scrivere solo entro {{hours}} ore dal tuo ultimo messaggio, quindi qui non posso impostarlo."
remind/too-long: È troppo lungo per un promemoria. Resta sotto i {{most}} caratteri.
remind/too-many: Hai già {{most}} promemoria. Con /reminders vedi l'elenco.
reminders/none: Non hai promemoria.
reminders/list: "{{#isUnclear}}Quale?\n{{/isUnclear}}{{list}}\nPer annullare: /reminders cancel 1 (o all, per tutti)."
reminders/cancelled: "Ho annullato: {{list}}"

# Dates and times. Each line may use the short or the long names of weekdays and months.
when/day: "{{weekday.long}} {{day}} {{month.long}}{{#year}} {{year}}{{/year}}"
when/moment: "{{#day}}{{day}}{{/day}}{{^day}}oggi{{/day}} alle {{clock}} (ora di {{zone}})"
when/unreadable: Non ho capito per quando. Indica giorno e ora, come in "ricordami domani alle 17:00 di chiamare la mamma".
when/passed: Mi serve un momento non ancora passato, come "tra 20 minuti" o "venerdì alle 17:00".
when/repeats: Non posso ripetere un promemoria. Chiedimelo per una volta, e poi di nuovo.
when/which-hour: Alle {{first}} o alle {{second}}? Chiedimelo di nuovo precisando se di mattina o di sera.
when/which-day: Intendi {{first}} o {{second}}? Chiedimelo di nuovo con la data scritta così.
when/no-hour: Oggi a che ora? Chiedimelo di nuovo con l'orario.
when/wrong-weekday: Quella data è {{first}}, un altro giorno della settimana. Quale intendi?
when/no-such-date: Non trovo quella data nel calendario.

# Looking things up
search/unreachable: Il servizio che uso per questo non risponde. Riprova più tardi.
search/over-budget: Ho raggiunto il limite di oggi, quindi non posso cercarlo.
search/no-link: (Dovrebbe mandartelo {{name}}, perché non ho un indirizzo web.)
lookup/usage: /lookup una domanda
lookup/question: Che cosa devo cercare?
lookup/source: "Fonte: {{source}}"
lookup/nothing: Ho cercato, ma non ho trovato una buona risposta.
lookup/unreadable: Non riesco a leggere quella pagina. Forse richiede script o un accesso.
source/nothing: Ho cercato e non ho trovato conferme, quindi non prendermi in parola.
source/own-life: "Non posso dimostrarlo: sono l'IA che sostituisce {{name}}, e le mie giornate e le mie foto possono essere inventate."
source/no-claim: Non credo di aver detto nulla che si possa verificare.
dig/usage: /dig una domanda di storia o di scienza
dig/question: Su che cosa devo indagare?
dig/meanwhile: Sto cercando negli archivi. Può volerci qualche minuto.
dig/report: "Il resoconto (fonti citate: {{count}}):"
dig/nothing: Non ho trovato nulla in proposito negli archivi che posso consultare.

# The quiz
quiz/confirm: Giochiamo a "Vero o IA"? Sono dieci turni dai nostri vecchi messaggi. Rispondi SÌ per iniziare.
quiz/meanwhile: Sto scegliendo dieci turni dai nostri vecchi messaggi. Dammi un minuto.
quiz/no-link: Il quiz è una pagina web, e {{name}} non mi ha ancora dato un indirizzo web.
quiz/no-model: Ora non posso preparare un quiz.
quiz/too-little: Non ho abbastanza messaggi tra te e {{name}} per un nuovo quiz.
quiz/failed: Scusa, non ho potuto finire il quiz. Riprova /quiz più tardi.
quiz/intro: Vero o IA? Una risposta è quella che {{name}} ti ha mandato davvero, l'altra l'ho scritta io.
quiz/round: "{{number}}/{{rounds}}. Hai scritto: {{said}}"
quiz/button: "{{letter}} è quella vera"
quiz/verdict: "{{#isRight}}✅ Sì{{/isRight}}{{^isRight}}❌ Te l'ho fatta{{/isRight}}: la {{letter}} era di {{name}}."
quiz/score: "Vero o IA? Ho riconosciuto {{name}}: {{right}}/{{rounds}}"

helpline/call: "{{#name}}{{name}} {{/name}}{{number}}"
helpline/texts-also: "{{number}} (chiamata o SMS)"
helpline/texts-only: "SMS con {{keyword}} al {{number}}"
helpline/directory: "findahelpline.com"
helpline/abroad: "{{line}} (solo {{country}})"
helpline/or: "o"
helpline/emergency: "{{numbers}}"
helpline/emergency-anywhere: "numero di emergenza locale ({{numbers}} in molti paesi)"
helpline/ambulance: "{{number}} (ambulanza)"
helpline/police: "{{number}} (polizia)"
