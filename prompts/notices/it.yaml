# Fixed wording in Italian, model-translated from en.yaml.

aside: 'Sono l''IA che sostituisce {{name}}. Hai fatto bene a scrivere, e ora meriti una persona vera: per favore, usa la linea di aiuto qui sopra, o scrivi /human per {{name}}. Resto in disparte finché non scrivi "sto bene".'
budget: L'IA ha raggiunto il limite di oggi e torna domani. Scrivi /human per contattare {{name}}.
cancelled: OK, lasciamo stare. Non è cambiato nulla.
crisis/abuse: "{{#late}}Scusa, il tuo messaggio mi è arrivato solo ora. {{/late}}Sono l'IA che sostituisce {{name}}, non {{name}}. Mi dispiace. Non è colpa tua, e meriti di essere al sicuro. Per favore, chiedi aiuto: {{abuse}}. Per parlare: {{crisis}}. Se ora sei in pericolo, chiama il {{#emergency}}{{emergency}}{{/emergency}}{{^emergency}}numero di emergenza locale{{/emergency}}. {{#texted}}Sto avvisando anche {{name}}, ma potrebbe non vederlo subito.{{/texted}}{{^texted}}{{name}} potrebbe non vedere subito questo messaggio.{{/texted}}"
crisis/emergency: "{{#late}}Scusa, il tuo messaggio mi è arrivato solo ora. {{/late}}Sono l'IA che sostituisce {{name}}, non {{name}}, e non posso mandare soccorsi. Per favore, chiama subito il {{#emergency}}{{emergency}}{{/emergency}}{{^emergency}}numero di emergenza locale{{/emergency}}. Per parlare con qualcuno: {{crisis}}. {{#texted}}Sto avvisando anche {{name}}, ma potrebbe non vederlo subito.{{/texted}}{{^texted}}{{name}} potrebbe non vedere subito questo messaggio.{{/texted}}"
crisis/self-harm: "{{#late}}Scusa, il tuo messaggio mi è arrivato solo ora. {{/late}}Sono l'IA che sostituisce {{name}}, non {{name}}. Quello che hai detto conta, e meriti subito una persona vera. Per favore, chiedi aiuto ora: {{crisis}}. Se qualcuno è in pericolo, chiama il {{#emergency}}{{emergency}}{{/emergency}}{{^emergency}}numero di emergenza locale{{/emergency}}. {{#texted}}Sto avvisando anche {{name}}, ma potrebbe non vederlo subito.{{/texted}}{{^texted}}{{name}} potrebbe non vedere subito questo messaggio.{{/texted}}"
disclosure: Sono l'IA che sostituisce {{name}}. {{name}} può leggere questa chat. Rispondi STOP per non ricevere più messaggi.
group-disclosure: Sono l'IA che sostituisce {{name}}. Rispondo quando mi nominate, e io e {{name}} possiamo leggere questo gruppo. Invia /forget per farmi cancellare i tuoi messaggi. Rispondi STOP a questo per silenziarmi.
in-person: ({{name}}, di persona) {{text}}
instead-of/content: Questa IA non può scrivere di questo argomento. Parliamo d'altro.
instead-of/denial: "Per chiarezza: sono l'IA che sostituisce {{name}}, non {{name}} in persona. Scrivi /human se hai bisogno di {{name}}."
instead-of/money: Sono solo l'IA che sostituisce {{name}}, quindi non mi occupo mai di soldi. Chiedi direttamente a {{name}}.
instead-of/passing-on: Per farlo arrivare a {{name}}, scrivi /human e poi il tuo messaggio.
instead-of/plans: Sono solo l'IA che sostituisce {{name}}, quindi non posso prendere impegni veri. Chiedi a {{name}}, o scrivi /human e riferisco io.
instead-of/whereabouts: Sono solo l'IA che sostituisce {{name}}, quindi non posso dire dove si trova davvero. Scrivi /human se hai bisogno di {{name}}.
is-a-bot: Stai parlando con un'IA, non con {{name}}. {{name}} può leggere questa chat. Scrivi /human se ti serve che risponda di persona.
limit: Per ora l'IA non può rispondere ad altro. Riprova tra un'ora, o scrivi /human per contattare {{name}}.
member-forgotten: "Fatto, {{member}}: ho cancellato la mia copia di ciò che hai scritto in questo gruppo."
message-refused: "Questo non l'ho inoltrato: sono più messaggi di quanti posso prenderne in un'ora. Se è urgente, chiama {{name}}."
message-taken: Sono l'IA. {{#texted}}Sto mandando il tuo messaggio a {{name}}.{{/texted}}{{^texted}}Ho lasciato il tuo messaggio a {{name}}, ma non posso mandarlo.{{/texted}} Non so quando lo vedrà, quindi se è urgente telefona.
missing: "{{question}}{{#usage}} Prova: {{usage}}{{/usage}}"
no-model: "{{#isOwner}}Non ho ancora un modello, quindi non improvviso. Per averne uno gratuito e privato, esegui: npx understudy download persona{{/isOwner}}{{^isOwner}}L'IA che sostituisce {{name}} non ha ancora un modello e non può rispondere. Scrivi /human per avvisare {{name}}.{{/isOwner}}"
no-photo: Ora non posso mandare foto.
not-known: mah, non saprei dirti
not-textable: Questo non posso mandarlo.
not-that-photo: ah, quella no
opted-out: Hai annullato l'iscrizione, e l'IA che sostituisce {{name}} non ti scriverà più. Scrivi START per riattivarla.
owner-called: Sono l'IA. {{#already}}Ho già avvisato {{name}} meno di un'ora fa.{{/already}}{{^already}}{{#texted}}Sto scrivendo a {{name}} per dire che hai bisogno di parlare.{{/texted}}{{^texted}}Ho lasciato un avviso a {{name}}, ma non posso mandare un messaggio.{{/texted}}{{/already}} Non so quando lo vedrà, quindi se è urgente telefona.
reminder: 'Promemoria: "{{text}}"{{#wasDue}} Scusa il ritardo (previsto: {{wasDue}}).{{/wasDue}}'
sample: "{{name}} è solo l'esempio, quindi rispondo solo a te finché non crei il tuo personaggio con: npx understudy init"
skill-failed: Scusa, non ha funzionato. Riprova più tardi.
sympathy: Oh, mi dispiace tantissimo. È davvero dura.
unknown-command: Non conosco questo comando. Con /help vedi l'elenco.
