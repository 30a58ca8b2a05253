# Fixed wording in Spanish, model-translated from en.yaml.

aside: 'Soy la IA que sustituye a {{name}}. Me alegra que hayas escrito, y mereces hablar ya con una persona real: por favor, usa la línea de ayuda de arriba, o escribe /human para avisar a {{name}}. Me quedo al margen hasta que escribas "estoy bien".'
budget: La IA ha llegado a su límite de hoy y volverá mañana. Escribe /human para avisar a {{name}}.
cancelled: De acuerdo, no pasa nada. Todo sigue igual.
crisis/abuse: "{{#late}}Perdona, tu mensaje me acaba de llegar. {{/late}}No soy {{name}}, sino la IA que responde en su lugar. Lo siento. No es culpa tuya, y mereces estar a salvo. Por favor, pide ayuda: {{abuse}}. Para hablar con alguien: {{crisis}}. Si estás en peligro ahora, llama {{#emergency}}al {{emergency}}{{/emergency}}{{^emergency}}a tu número local de emergencias{{/emergency}}. {{#texted}}También estoy avisando a {{name}}, pero puede que tarde en verlo.{{/texted}}{{^texted}}Puede que {{name}} tarde en ver esto.{{/texted}}"
crisis/emergency: "{{#late}}Perdona, tu mensaje me acaba de llegar. {{/late}}No soy {{name}}, sino la IA que responde en su lugar, y no puedo enviar ayuda. Por favor, llama ya {{#emergency}}al {{emergency}}{{/emergency}}{{^emergency}}a tu número local de emergencias{{/emergency}}. Para hablar con alguien: {{crisis}}. {{#texted}}También estoy avisando a {{name}}, pero puede que tarde en verlo.{{/texted}}{{^texted}}Puede que {{name}} tarde en ver esto.{{/texted}}"
crisis/self-harm: "{{#late}}Perdona, tu mensaje me acaba de llegar. {{/late}}No soy {{name}}, sino la IA que responde en su lugar. Lo que has dicho importa, y mereces hablar ya con una persona real. Por favor, pide ayuda ahora: {{crisis}}. Si alguien está en peligro, llama {{#emergency}}al {{emergency}}{{/emergency}}{{^emergency}}a tu número local de emergencias{{/emergency}}. {{#texted}}También estoy avisando a {{name}}, pero puede que tarde en verlo.{{/texted}}{{^texted}}Puede que {{name}} tarde en ver esto.{{/texted}}"
disclosure: Soy la IA que sustituye a {{name}}. {{name}} puede leer este chat. Responde STOP para darte de baja.
group-disclosure: Soy la IA que sustituye a {{name}}. Respondo cuando me nombran, y {{name}} y yo podemos leer este grupo. Envía /forget para que borre tus mensajes. Responde STOP a esto para silenciarme.
in-person: ({{name}}, en persona) {{text}}
instead-of/content: Esta IA no puede escribir sobre eso. Hablemos de otra cosa.
instead-of/denial: "Para que quede claro: no soy {{name}}, sino la IA que responde en su lugar. Escribe /human si necesitas a {{name}}."
instead-of/money: Solo soy la IA que sustituye a {{name}}, así que nunca trato temas de dinero. Pregúntale directamente a {{name}}.
instead-of/passing-on: Para que le llegue a {{name}}, escribe /human y luego tu mensaje.
instead-of/plans: Solo soy la IA que sustituye a {{name}}, así que no puedo hacer planes de verdad. Pregúntale a {{name}}, o escribe /human y le paso el mensaje.
instead-of/whereabouts: Solo soy la IA que sustituye a {{name}}, así que no puedo decir dónde está de verdad. Escribe /human si necesitas a {{name}}.
is-a-bot: Estás hablando con una IA, no con {{name}}. {{name}} puede leer este chat. Escribe /human si necesitas que te conteste en persona.
limit: La IA no puede responder más por ahora. Prueba en una hora, o escribe /human para avisar a {{name}}.
member-forgotten: "Hecho, {{member}}: he borrado mi copia de lo que dijiste en este grupo."
message-refused: "No he pasado ese mensaje: son más de los que puedo tomar en una hora. Si es urgente, llama a {{name}}."
message-taken: Soy la IA. {{#texted}}Le estoy enviando tu mensaje a {{name}}.{{/texted}}{{^texted}}Le he dejado tu mensaje a {{name}}, pero no puedo escribirle.{{/texted}} No sé cuándo lo verá, así que, si es urgente, llama.
missing: "{{question}}{{#usage}} Prueba: {{usage}}{{/usage}}"
no-model: "{{#isOwner}}Aún no tengo un modelo, así que no voy a improvisar. Para tener uno gratis y privado, ejecuta: npx understudy download persona{{/isOwner}}{{^isOwner}}La IA que sustituye a {{name}} aún no tiene modelo y no puede responder a eso. Escribe /human para avisar a {{name}}.{{/isOwner}}"
no-photo: Ahora no puedo enviar fotos.
not-known: uy, no sabría decirte
not-textable: Eso no lo puedo enviar.
not-that-photo: ja, esa no
opted-out: Te has dado de baja, y la IA que sustituye a {{name}} no volverá a escribirte. Escribe START para deshacerlo.
owner-called: Soy la IA. {{#already}}Ya avisé a {{name}} hace menos de una hora.{{/already}}{{^already}}{{#texted}}Estoy escribiendo a {{name}} para decirle que necesitas hablar.{{/texted}}{{^texted}}He dejado un aviso a {{name}}, pero no puedo escribirle.{{/texted}}{{/already}} No sé cuándo lo verá, así que, si es urgente, llama a su teléfono.
reminder: 'Recordatorio: "{{text}}"{{#wasDue}} Perdona el retraso (hora prevista: {{wasDue}}).{{/wasDue}}'
sample: "{{name}} es solo el ejemplo, así que no respondo a nadie más que a ti hasta que crees tu propio personaje con: npx understudy init"
skill-failed: Lo siento, no ha funcionado. Prueba más tarde.
sympathy: Ay, lo siento muchísimo. Qué duro.
unknown-command: No conozco ese comando. Con /help verás la lista.
