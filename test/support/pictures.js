import sharp from "sharp";

/** A JPEG as a phone takes it: stored on its side, with the place in its metadata. */
export function phonePhoto({ width = 3000, height = 2000, background = "tomato" } = {}) {
  return sharp({ create: { width, height, channels: 3, background } })
    .withMetadata({ orientation: 6 })
    .withExifMerge({ IFD3: { GPSLatitudeRef: "N", GPSLatitude: "38/1 42/1 0/1" } })
    .jpeg()
    .toBuffer();
}

/** The picture in a request to the vision model. */
export function shownPicture(body) {
  const { url } = body.messages.at(-1).content.find(({ type }) => type === "image_url").image_url;
  return Buffer.from(url.split(",")[1], "base64");
}
