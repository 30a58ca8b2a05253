// persona.yaml's text as a document. People write sentences in it, without knowing which characters YAML keeps for itself.
import { type Document, isPair, isScalar, parseDocument, Scalar, visit } from "yaml";

/** The keys whose values are not sentences, so that any # after one starts a comment. */
const NOT_SENTENCES = /^(?:name|city|timezone|file|photo.faces|real.photos)$/i;
/** "#1 fan", "#blessed" or "# 5", up to a real comment: a # that is set apart by two spaces or followed by one. */
const HASH_IN_SENTENCE = /^ ?(#(?!todo|fixme)(?:[^\s#]| \d).*?)(?:[ \t]+#(?! \d)(\s.*)?)?[ \t]*$/i;

/** The failsafe schema reads every value as text, so that `me: no` and `me: 100` stay what they were typed as. */
export function parseProfileYaml(typed: string): Document {
  // Neither an old Mac's line ending nor a web page's no-break space after a key is YAML. Every offset stays the same.
  const text = typed.replace(/\r(?!\n)/g, "\n").replace(/^([ -]*\w+:)\u00A0/gm, "$1 ");
  const document = parseDocument(text, { schema: "failsafe" });
  visit(document, {
    Scalar(role, node, path) {
      if (role === "key" || node.type !== Scalar.PLAIN || !node.range) return;
      const pair = path.findLast(isPair);
      const key = isScalar(pair?.key) ? String(pair.key.value) : "";
      // A key that is left blank may have a note after it, but an example is never blank.
      if (NOT_SENTENCES.test(key) || (!node.value && !/^(?:me|friend)$/i.test(key))) return;
      const [restOfLine = ""] = text.slice(node.range[1]).split(/[\r\n]/, 1);
      const [, words, comment] = HASH_IN_SENTENCE.exec(restOfLine) ?? [];
      if (words) Object.assign(node, { value: `${node.value ?? ""} ${words}`.trim(), comment });
    },
  });
  return document;
}
