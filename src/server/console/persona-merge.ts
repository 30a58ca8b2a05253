// Approving a draft, or an edit on disk, can change persona.yaml while the owner is typing. A save then keeps both.
import { isDeepStrictEqual } from "node:util";
import { type Document, isMap, isSeq } from "yaml";
import { keyIn } from "../../setup/init/profile-document.js";
import { itemsOf } from "../../setup/publish.js";
import { parseProfileYaml } from "../../voice/profile-yaml.js";

const BY_LINE = /^(bio|routine|facts|lines|examples|shrugs|drawings)$/;

/**
 * A three-way merge, by key. Where both changed one, its lines are merged, or else the typed value stands.
 * Undefined if any of the three cannot be read.
 */
export function mergeProfiles(baseText: string, typedText: string, diskText: string): string | undefined {
  const [base, typed, disk] = [parseProfileYaml(baseText), parseProfileYaml(typedText), parseProfileYaml(diskText)];
  if ([base, typed, disk].some(({ errors, contents }) => errors.length > 0 || !isMap(contents))) return undefined;
  for (const spelled of Object.keys({ ...base.toJS(), ...disk.toJS() })) {
    const name = spelled.toLowerCase().replace(/[ -]/g, "_");
    const valueIn = (document: Document): unknown => document.toJS()[keyIn(document, name)];
    const itemsIn = (document: Document): unknown[] => itemsOf(document, keyIn(document, name));
    const has = (document: Document, item: unknown) => itemsIn(document).some((one) => isDeepStrictEqual(one, item));
    if (isDeepStrictEqual(valueIn(base), valueIn(disk))) continue;

    const key = keyIn(typed, name);
    if (isDeepStrictEqual(valueIn(base), valueIn(typed))) {
      if (valueIn(disk) === undefined) typed.delete(key);
      else typed.set(key, typed.createNode(valueIn(disk)));
    } else if (BY_LINE.test(name)) {
      const items = [
        ...itemsIn(typed).filter((item) => has(disk, item) || !has(base, item)),
        ...itemsIn(disk).filter((item) => !has(base, item) && !has(typed, item)),
      ];
      const isList = [typed, disk].some((document) => isSeq(document.get(keyIn(document, name))));
      typed.set(key, typed.createNode(isList && items.length > 0 ? items : items.join("\n")));
    }
  }
  return typed.toString({ lineWidth: 120 });
}
