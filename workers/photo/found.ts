/** A picture that is ready to be sent. */
export interface Found {
  /** The id of one that friends share, or a new one that will belong to this friend alone. */
  picture: number | { jpeg: Buffer; description: string };
  /** Names it, if other friends may get it too. */
  source?: string;
  /** Where it came from, for "behind the scenes". */
  origin: string;
  caption?: string;
}
