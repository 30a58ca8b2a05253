import sharp from "sharp";

/** A photo that is known by its `width`, with a place in it and perhaps the time when it was taken. */
export function datedPhoto(width, taken, { offset, format = "jpeg" } = {}) {
  const dates = { ...(taken && { DateTimeOriginal: taken }), ...(offset && { OffsetTimeOriginal: offset }) };
  return sharp({ create: { width, height: 40, channels: 3, background: "teal" } })
    .withExif({ IFD0: { DateTime: "2026:06:10 08:00:00" }, IFD2: dates, IFD3: { GPSLatitudeRef: "N" } })
    [format]()
    .toBuffer();
}

export async function upload(owner, ...files) {
  const body = new FormData();
  for (const [index, bytes] of files.entries()) body.append("photo", new Blob([bytes]), `${index}.jpg`);
  const response = await owner.fetch("/api/console/photos", { method: "POST", body });
  return { status: response.status, ...(await response.json()) };
}
