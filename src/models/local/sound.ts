// A recording as Whisper takes it: samples at 16 kHz, in pieces of under 30 seconds that each hold some speech.
import { OpusDecoder } from "opus-decoder";

export const SAMPLE_RATE = 16_000;
/** A header can be wrong about the length, so decoding stops a little past the limit on a voice note. */
const MOST_SAMPLES = 301 * SAMPLE_RATE;
const WAV_HEADER_BYTES = 44;
const FRAME = SAMPLE_RATE / 50;
/** In frames. A piece ends at the quietest moment between these, so that no word is cut. */
const PIECE = { least: 20 * 50, most: 29 * 50 };
/** Speech is louder than this, and than the room around it by this factor, for so many frames. Hum and hiss are even. */
const SPEECH = { loudness: 0.002, overRoom: 2, frames: 6 };

/** Of Opus in Ogg, or of the 16-bit mono WAV that ../../media/audio.ts makes of everything else. */
export async function samplesOf(bytes: Buffer): Promise<Float32Array> {
  if (bytes.toString("latin1", 0, 4) === "OggS") return decodeOpus(packetsIn(bytes));
  const length = Math.floor((bytes.length - WAV_HEADER_BYTES) / 2);
  return Float32Array.from({ length }, (_, at) => bytes.readInt16LE(WAV_HEADER_BYTES + 2 * at) / 2 ** 15);
}

/** A page lists the lengths of its segments, and one of under 255 bytes ends a packet. */
function* packetsIn(ogg: Buffer): Generator<Buffer> {
  let segments: Buffer[] = [];
  for (let page = 0; ogg.toString("latin1", page, page + 4) === "OggS"; ) {
    const lengths = ogg.subarray(page + 27, page + 27 + (ogg[page + 26] ?? 0));
    page += 27 + lengths.length;
    for (const length of lengths) {
      segments.push(ogg.subarray(page, page + length));
      page += length;
      if (length === 255) continue;
      yield Buffer.concat(segments);
      segments = [];
    }
  }
}

/** The first two packets are the header and the tags. Opus mixes stereo down by itself. */
async function decodeOpus([, , ...packets]: Iterable<Buffer>): Promise<Float32Array> {
  const decoder = new OpusDecoder({ sampleRate: SAMPLE_RATE, channels: 1 });
  await decoder.ready;
  const samples = new Float32Array(MOST_SAMPLES);
  let length = 0;
  for (const packet of packets) {
    const [decoded = []] = decoder.decodeFrame(packet).channelData;
    if (length + decoded.length > MOST_SAMPLES) break;
    samples.set(decoded, length);
    length += decoded.length;
  }
  decoder.free();
  return samples.subarray(0, length);
}

/** Silence is judged by the sound, since Whisper makes up words for it. */
export function spokenPieces(samples: Float32Array): Float32Array[] {
  const loudness = Array.from({ length: Math.ceil(samples.length / FRAME) }, (_, frame) => {
    const part = samples.subarray(frame * FRAME, (frame + 1) * FRAME);
    return Math.sqrt(part.reduce((sum, sample) => sum + sample ** 2, 0) / part.length);
  });
  const pieces: Float32Array[] = [];
  for (let start = 0, end = 0; start < loudness.length; start = end) {
    const ends = loudness.slice(start + PIECE.least, start + PIECE.most);
    const isLast = loudness.length - start <= PIECE.most;
    end = isLast ? loudness.length : start + PIECE.least + ends.lastIndexOf(Math.min(...ends));
    if (hasSpeech(loudness.slice(start, end))) pieces.push(samples.slice(start * FRAME, end * FRAME));
  }
  return pieces;
}

function hasSpeech(loudness: number[]): boolean {
  const room = Number(loudness.toSorted((a, b) => a - b)[Math.floor(loudness.length / 10)]);
  return loudness.filter((one) => one > Math.max(SPEECH.loudness, SPEECH.overRoom * room)).length >= SPEECH.frames;
}
