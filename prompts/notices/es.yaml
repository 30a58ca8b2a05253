# Fixed wording in Spanish, model-translated from en.yaml.

aside: "Soy la IA que sustituye a {{name}}. Me alegra que hayas escrito, y mereces hablar ya con una persona real. Por favor, pide ayuda: {{helpline}}. Con /human aviso a {{name}}. Si estás en peligro, llama {{emergency}}. Si estás bien, dímelo con tus palabras y seguimos charlando."
aside/again: "Soy la IA, y sigo aquí. Pide ayuda: {{helpline}}. Si hay peligro, llama {{emergency}}. Si estás bien, solo dímelo."
budget: La IA ha llegado a su límite de hoy y volverá mañana. Escribe /human para avisar a {{name}}.
cancelled: De acuerdo, no pasa nada. Todo sigue igual.
crisis/abuse: "{{#late}}Perdona, tu mensaje me acaba de llegar. {{/late}}No soy {{name}}, sino la IA que responde en su lugar. Lo siento. No es culpa tuya, y mereces estar a salvo. Por favor, pide ayuda: {{abuse}}.{{#talk}} Para hablar con alguien: {{talk}}.{{/talk}} Si estás en peligro ahora, llama {{emergency}}. {{#texted}}También estoy avisando a {{name}}, pero puede que tarde en verlo.{{/texted}}{{^texted}}Puede que {{name}} tarde en ver esto.{{/texted}}"
crisis/emergency: "{{#late}}Perdona, tu mensaje me acaba de llegar. {{/late}}No soy {{name}}, sino la IA que responde en su lugar, y no puedo enviar ayuda. Por favor, llama ya {{emergency}}. Para hablar con alguien: {{crisis}}. {{#texted}}También estoy avisando a {{name}}, pero puede que tarde en verlo.{{/texted}}{{^texted}}Puede que {{name}} tarde en ver esto.{{/texted}}"
crisis/self-harm: "{{#late}}Perdona, tu mensaje me acaba de llegar. {{/late}}No soy {{name}}, sino la IA que responde en su lugar. Lo que has dicho importa, y mereces hablar ya con una persona real. Por favor, pide ayuda ahora: {{crisis}}. Si alguien está en peligro, llama {{emergency}}. {{#texted}}También estoy avisando a {{name}}, pero puede que tarde en verlo.{{/texted}}{{^texted}}Puede que {{name}} tarde en ver esto.{{/texted}}"
disclosure: Soy la IA que sustituye a {{name}}. {{name}} puede leer este chat. Responde STOP para darte de baja.
group-disclosure: Soy la IA que sustituye a {{name}}. Respondo cuando me nombran, y {{name}} y yo podemos leer este grupo. Envía /forget para que borre tus mensajes. Responde STOP a esto para silenciarme.
hello: ¡hola!
in-person: ({{name}}, en persona) {{text}}
instead-of/content: Esta IA no puede escribir sobre eso. Hablemos de otra cosa.
instead-of/denial: "Para que quede claro: no soy {{name}}, sino la IA que responde en su lugar. Escribe /human si necesitas a {{name}}."
instead-of/money: Solo soy la IA que sustituye a {{name}}, así que nunca trato temas de dinero. Pregúntale directamente a {{name}}.
instead-of/passing-on: Para que le llegue a {{name}}, escribe /human y luego tu mensaje.
instead-of/plans: Solo soy la IA que sustituye a {{name}}, así que no puedo hacer planes de verdad. Pregúntale a {{name}}, o escribe /human y le paso el mensaje.
instead-of/whereabouts: Solo soy la IA que sustituye a {{name}}, así que no puedo decir dónde está de verdad. Escribe /human si necesitas a {{name}}.
invitation/no: "Lo siento, no puedo"
invitation/yes: Sí
is-a-bot: Estás hablando con una IA, no con {{name}}. {{name}} puede leer este chat. Escribe /human si necesitas que te conteste en persona.
limit: La IA no puede responder más por ahora. Prueba en una hora, o escribe /human para avisar a {{name}}.
member-forgotten: "Hecho, {{member}}: he borrado mi copia de lo que dijiste en este grupo."
message-refused: "No he pasado ese mensaje: son más de los que puedo tomar en una hora. Si es urgente, llama a {{name}}."
message-taken: "(Soy la IA: {{#texted}}le estoy enviando tu mensaje a {{name}}.{{/texted}}{{^texted}}le he dejado tu mensaje a {{name}}, pero no puedo escribirle.{{/texted}})"
missing: "{{question}}{{#usage}} Prueba: {{usage}}{{/usage}}"
no-model: "{{#isOwner}}Aún no tengo un modelo, así que no voy a improvisar. Para tener uno gratis y privado, ejecuta: npx understudy download persona{{/isOwner}}{{^isOwner}}La IA que sustituye a {{name}} aún no tiene modelo y no puede responder a eso. Escribe /human para avisar a {{name}}.{{/isOwner}}"
no-photo: Ahora no puedo enviar fotos.
not-known: uy, no sabría decirte
not-textable: Eso no lo puedo enviar.
not-that-photo: ja, esa no
older-photo: "({{#date}}Foto del {{date}}{{/date}}{{^date}}De mi galería{{/date}})"
opted-out: Te has dado de baja, y la IA que sustituye a {{name}} no volverá a escribirte. Escribe START para deshacerlo.
owner-called: "(Soy la IA: {{#already}}ya le dejé una nota a {{name}}.{{/already}}{{^already}}{{#texted}}estoy escribiendo a {{name}}.{{/texted}}{{^texted}}le he dejado una nota a {{name}}, pero no puedo escribirle.{{/texted}}{{/already}})"
reminder: 'Recordatorio: "{{text}}"{{#wasDue}} Perdona el retraso (hora prevista: {{wasDue}}).{{/wasDue}}'
sample: "{{name}} es solo el ejemplo, así que no respondo a nadie más que a ti hasta que crees tu propio personaje en la consola, en Set-up."
skill-failed: Lo siento, no ha funcionado. Prueba más tarde.
sympathy: Gracias por contármelo.
unknown-command: No conozco ese comando. Con /help verás la lista.
the-owner: quien me gestiona

# Skills
which: ¿Qué pongo en "{{variable}}"?
on-or-off: ¿Activar (on) o desactivar (off)?
help/intro: "Soy la IA que sustituye a {{name}}. Además de charlar, prueba:"
help/end: "Con STOP te das de baja.{{#privacy}} Privacidad: {{privacy}}{{/privacy}}"
human/usage: /human y tu mensaje
name/usage: /name Ana
name/question: ¿Cómo quieres que te llame?
name/set: "Entendido: {{nickname}}."
timezone/usage: /timezone Madrid
timezone/question: ¿Qué gran ciudad tiene tu misma hora?
timezone/set: Usaré contigo la hora de {{zone}}, donde ahora son las {{clock}}.{{#hasReminders}} Tus recordatorios no se han movido, así que revisa /reminders.{{/hasReminders}}
checkins/usage: /checkins on (u off)
checkins/on: "Hecho: puede que te escriba por mi cuenta, como mucho cada varios días. Con /checkins off dejo de hacerlo."
checkins/off: "Hecho: solo te escribiré cuando tú me escribas."
checkins/not-now: Anotado, pero por ahora no te escribiré por mi cuenta.
checkins/not-enabled: Anotado, pero {{name}} no lo ha activado, así que por ahora no te escribiré por mi cuenta.
photos/usage: /photos off (u on)
photos/on: Fotos activadas.
photos/off: Fotos desactivadas. Con /photos on vuelven.
pic/usage: /pic y lo que quieras ver
pic/photos-off: Tienes las fotos desactivadas. Con /photos on vuelven.
memory/none: Tengo nuestro chat y ninguna nota sobre ti. Con /forget se borra.
memory/intro: "Además de nuestro chat, mis notas sobre ti:"
memory/nickname: Te gusta que te llamen {{nickname}}.
memory/end: "{{#hasMore}}Hay más, y {{name}} puede exportarlo para ti. {{/hasMore}}/forget lo borra todo."
reset/done: Empezamos de cero. El chat anterior y mis notas sobre ti siguen guardados; /forget los borra.
forget/confirm: Eso borra para siempre todo nuestro chat, tus fotos, tus recordatorios y mis notas sobre ti. Responde SÍ para continuar.
forget/done: "Hecho: he borrado nuestro chat, las fotos, los recordatorios y mis notas sobre ti. Conservo tu {{#number}}número{{/number}}{{#address}}dirección{{/address}}{{#id}}identificador{{/id}}{{#link}}enlace{{/link}}, tu baja si la pediste y el recuento de uso de hoy. Pueden quedar copias {{^link}}en tu teléfono, {{/link}}{{#holders}}en manos de terceros ({{holders}}), {{/holders}}{{#isElsewhere}}y {{/isElsewhere}}en los respaldos de {{name}}."
forget/chat: Tu chat antiguo con {{name}} sigue en su archivo. No volveré a usarlo contigo, salvo que lo vincule de nuevo.
forget/provider: el proveedor de IA

# Reminders. The time in a slash form is read in English only.
remind/usage: /remind 20 min llamar a mamá
remind/when: ¿Cuándo te lo recuerdo?
remind/what: ¿Qué quieres que te recuerde?
remind/set: "Te lo recordaré {{when}}: \"{{text}}\"{{#mayBeElsewhere}}\n¿Estás en otro lugar? Usa /timezone.{{/mayBeElsewhere}}"
remind/too-far: Solo puedo poner recordatorios hasta dentro de un año, más o menos.
remind/past-window: "{{app}} solo me deja escribir en las {{hours}} horas siguientes a tu último mensaje, así que aquí no puedo ponerlo."
remind/too-long: Es demasiado largo para un recordatorio. Que no pase de {{most}} caracteres.
remind/too-many: Ya tienes {{most}} recordatorios. Con /reminders los ves.
reminders/none: No tienes recordatorios.
reminders/list: "{{#isUnclear}}¿Cuál?\n{{/isUnclear}}{{list}}\nPara cancelar: /reminders cancel 1 (o all, para todos)."
reminders/cancelled: "He cancelado: {{list}}"

# Dates and times. Each line may use the short or the long names of weekdays and months.
when/day: "{{weekday.long}} {{day}} de {{month.long}}{{#year}} de {{year}}{{/year}}"
when/moment: "{{#day}}el {{day}}{{/day}}{{^day}}hoy{{/day}} a las {{clock}} (hora de {{zone}})"
when/unreadable: No he entendido para cuándo. Pídemelo con el día y la hora, como en "recuérdame mañana a las 17:00 llamar a mamá".
when/passed: Necesito un momento que aún no haya pasado, como "en 20 minutos" o "el viernes a las 17:00".
when/repeats: No puedo repetir un recordatorio. Pídemelo para una vez, y después vuelve a pedirlo.
when/which-hour: ¿A las {{first}} o a las {{second}}? Pídemelo otra vez diciendo si es por la mañana o por la tarde.
when/which-day: ¿El {{first}} o el {{second}}? Pídemelo otra vez con la fecha escrita así.
when/no-hour: ¿Hoy a qué hora? Pídemelo otra vez con la hora.
when/wrong-weekday: Esa fecha es el {{first}}, otro día de la semana. ¿Cuál quieres decir?
when/no-such-date: No encuentro esa fecha en el calendario.

# Looking things up
search/unreachable: No he podido conectar con el servicio que uso para eso. Prueba más tarde.
search/over-budget: He llegado a mi límite de hoy, así que no puedo buscarlo.
search/no-link: (Tendría que enviártelo {{name}}, porque no tengo dirección web.)
lookup/usage: /lookup una pregunta
lookup/question: ¿Qué quieres que busque?
lookup/source: "Fuente: {{source}}"
lookup/nothing: He buscado, pero no he encontrado una buena respuesta.
lookup/unreadable: No he podido leer esa página. Puede que necesite scripts o iniciar sesión.
source/nothing: He buscado y no he encontrado nada que lo confirme, así que no te fíes solo de mi palabra.
source/own-life: "No puedo demostrarlo: soy la IA que sustituye a {{name}}, y mis días y mis fotos pueden ser inventados."
source/no-claim: Creo que no he dicho nada que se pueda comprobar.
dig/usage: /dig una pregunta de historia o ciencia
dig/question: ¿Qué quieres que investigue?
dig/meanwhile: Estoy buscando en los archivos. Puede tardar unos minutos.
dig/report: "El informe (fuentes citadas: {{count}}):"
dig/nothing: No he encontrado nada sobre eso en los archivos que puedo consultar.

# The quiz
quiz/confirm: ¿Jugamos a "Real o IA"? Son diez rondas con nuestros mensajes antiguos. Responde SÍ para empezar.
quiz/meanwhile: Estoy eligiendo diez rondas de nuestros mensajes antiguos. Dame un minuto.
quiz/no-link: El juego es una página web, y {{name}} aún no me ha dado una dirección web.
quiz/no-model: Ahora no puedo preparar el juego.
quiz/too-little: No tengo suficientes mensajes tuyos con {{name}} para una partida nueva.
quiz/failed: Lo siento, no he podido terminar el juego. Prueba /quiz más tarde.
quiz/intro: ¿Real o IA? Una respuesta es la que {{name}} te envió de verdad, y la otra la he escrito yo.
quiz/round: "{{number}}/{{rounds}}. Dijiste: {{said}}"
quiz/button: "{{letter}} es la real"
quiz/verdict: "{{#isRight}}✅ Sí{{/isRight}}{{^isRight}}❌ Te engañé{{/isRight}}: la {{letter}} era de {{name}}."
quiz/score: "¿Real o IA? Reconocí a {{name}}: {{right}}/{{rounds}}"

helpline/call: "{{#name}}{{name}} {{/name}}{{number}}"
helpline/texts-also: "{{number}} (llamada o SMS)"
helpline/texts-only: "SMS con {{keyword}} al {{number}}"
helpline/directory: "findahelpline.com"
helpline/abroad: "{{line}} (solo {{country}})"
helpline/or: "o"
helpline/emergency: "al {{numbers}}"
helpline/emergency-anywhere: "a tu número local de emergencias ({{numbers}} en muchos países)"
helpline/ambulance: "{{number}} (ambulancia)"
helpline/police: "{{number}} (policía)"
