import { demand } from "./refusal.js";

const UNSUPPORTED_KEYWORDS = ["oneOf", "allOf", "not", "if", "patternProperties", "dependentRequired"];

/** Strict mode wants an object at the root, every object closed, and every property required. */
export function checkSchema({ name, schema, strict } = {}) {
  demand(/^[\w-]{1,64}$/.test(name ?? ""), "response_format.json_schema.name");
  // OpenAI would take this one, and promise nothing about the answer's shape.
  demand(strict === true, "response_format.json_schema.strict");
  demand(schema?.type === "object", "response_format", "Invalid schema: the root must be an object.", null);
  checkNode(schema);
}

function checkNode(node) {
  const need = (condition, why) => demand(condition, "response_format", `Invalid schema: ${why}.`, null);
  need(node.type || node.anyOf || node.$ref || node.enum, "a schema must have a 'type' key");
  for (const keyword of UNSUPPORTED_KEYWORDS) need(!(keyword in node), `'${keyword}' is not permitted`);
  const types = [node.type].flat();
  if (types.includes("object")) {
    need(node.additionalProperties === false, "'additionalProperties' is required to be supplied and to be false");
    for (const key of Object.keys(node.properties ?? {}))
      need(node.required?.includes(key), `'required' is missing '${key}'`);
  }
  if (types.includes("array")) need(node.items, "an array schema is missing 'items'");
  const children = [
    ...Object.values(node.properties ?? {}),
    ...Object.values(node.$defs ?? {}),
    ...(node.anyOf ?? []),
    node.items,
  ];
  for (const child of children) if (child) checkNode(child);
}

/** The emptiest value that fits a schema. */
export function emptiest(node) {
  const types = [node.type].flat();
  if ("const" in node) return node.const;
  if (node.enum) return node.enum[0];
  if (node.anyOf) return node.anyOf.some(({ type }) => type === "null") ? null : emptiest(node.anyOf[0]);
  if (types.includes("null")) return null;
  if (types[0] === "object")
    return Object.fromEntries(Object.entries(node.properties ?? {}).map(([key, child]) => [key, emptiest(child)]));
  if (types[0] === "array") return Array.from({ length: node.minItems ?? 0 }, () => emptiest(node.items));
  return (
    { string: "", boolean: false, number: Math.max(0, node.minimum ?? 0), integer: Math.max(0, node.minimum ?? 0) }[
      types[0]
    ] ?? null
  );
}
