import type { PhoneView } from "../../src/server/phone-view.js";

export type Limits = PhoneView["limits"];

/** Adds the files that fit, and says why any were left out. The server judges what kind of file each one is. */
export function addPhotos(held: File[], offered: File[], limits: Limits): { photos: File[]; refusal: string } {
  const megabytes = Number((limits.attachmentBytes / 2 ** 20).toFixed(1));
  const photos = [...held];
  const reasons = new Set<string>();
  for (const file of offered) {
    if (file.size === 0) reasons.add(`${file.name} is empty.`);
    else if (file.size > limits.attachmentBytes) reasons.add(`${file.name} is over the limit of ${megabytes} MB.`);
    else if (photos.length >= limits.attachments) reasons.add(`A message holds up to ${limits.attachments} photos.`);
    else if (!photos.includes(file)) photos.push(file);
  }
  return { photos, refusal: [...reasons].join(" ") };
}

/** Empty when the text fits. */
export function lengthRefusal(text: string, limits: Limits): string {
  const { length } = text.trim();
  return length > limits.textLength ? `That is ${length} characters, and the limit is ${limits.textLength}.` : "";
}
