// Which model on this machine fills each role. A new role is a file like speech.ts, and a line in `FOLDER_ROLES`.
import { existsSync } from "node:fs";
import type { Log } from "../../log.js";
import { cachedPath, defaultModelFor, downloadedModel } from "../gguf/address.js";
import { ChatModels, type LocalChatModel } from "../gguf/chat-models.js";
import type { ChatModel, ChatRole, HubSettings, LocalRole, LocalRoleSettings, SpeechModel } from "../ports.js";
import { cachedFolder } from "./address.js";
import { type FolderRole, folderEngine, folderModel } from "./folder-role.js";
import { ModelHost } from "./host.js";
import type { Hosted } from "./hosted.js";
import { SPEECH } from "./speech.js";
import { VISION } from "./vision.js";

const FOLDER_ROLES: Partial<Record<LocalRole, FolderRole<never, unknown>>> = { vision: VISION, speech: SPEECH };

type ModelOf = Record<ChatRole, LocalChatModel> & { vision: ChatModel; speech: SpeechModel };
type Placed = LocalRoleSettings & { path: string };

/** The model that a role with nothing set takes once it has been downloaded. */
export interface Offer {
  name: string;
  bytes: number;
  hosted: Hosted<unknown>;
}

export class LocalModels {
  readonly host = new ModelHost();
  readonly chat: ChatModels;
  private readonly models = new Map<LocalRole, unknown>();

  constructor(
    private readonly settings: Partial<Record<LocalRole, LocalRoleSettings>>,
    readonly hub: HubSettings,
    log?: Pick<Log, "debug">,
  ) {
    this.chat = new ChatModels(this.host, hub, { cacheBytes: settings.persona?.cacheBytes, log });
  }

  /** A role with nothing set has a model from the moment that one has been downloaded, by any process. */
  of<Role extends LocalRole>(role: Role): ModelOf[Role] | undefined {
    if (this.models.has(role)) return this.models.get(role) as ModelOf[Role];
    const [placed, kind] = [this.placed(role), FOLDER_ROLES[role]];
    if (placed) this.models.set(role, kind ? folderModel(kind, placed, this) : this.chat.modelFor(placed));
    // A photo or a voice note waits for a download that is under way. A text has the written examples meanwhile.
    const coming = !placed && kind && this.isDownloading(role) && this.byDefault(role)?.placed;
    return (coming ? folderModel(kind, coming, this) : this.models.get(role)) as ModelOf[Role] | undefined;
  }

  /** The life cycle of the role's model, if it has one. */
  hosted(role: LocalRole): Hosted<unknown> | undefined {
    const placed = this.placed(role);
    return placed && this.hostedAt(placed);
  }

  /** Whatever the role has set. Undefined if no default fits this machine's memory. */
  defaultFor(role: LocalRole): Offer | undefined {
    const model = this.byDefault(role);
    return model && { name: model.name, bytes: model.bytes, hosted: this.hostedAt(model.placed) };
  }

  /** Only where the role would take it up, and until it is ready. */
  offerFor(role: LocalRole): Offer | undefined {
    const offer = this.settings[role] && !this.settings[role].path ? this.defaultFor(role) : undefined;
    return offer?.hosted.download || !this.placed(role) ? offer : undefined;
  }

  close(): Promise<void> {
    return this.host.close();
  }

  private isDownloading(role: LocalRole): boolean {
    const download = this.offerFor(role)?.hosted.download;
    return download !== undefined && !download.problem;
  }

  private placed(role: LocalRole): Placed | undefined {
    const [settings, kind] = [this.settings[role], FOLDER_ROLES[role]];
    if (!settings) return undefined;
    if (settings.path) return { ...settings, path: settings.path };
    if (kind) return [this.byDefault(role)?.placed].find((placed) => placed && existsSync(placed.path));
    const path = downloadedModel(this.hub.modelDir);
    return path ? { ...settings, path } : undefined;
  }

  private byDefault(role: LocalRole): { name: string; bytes: number; placed: Placed } | undefined {
    const kind = FOLDER_ROLES[role];
    const model = kind?.default ?? defaultModelFor();
    if (!model) return undefined;
    const { address } = model;
    const path = (kind ? cachedFolder : cachedPath)(this.hub.modelDir, address);
    return { ...model, placed: { role, timeoutMs: 0, ...this.settings[role], path, address } };
  }

  private hostedAt(placed: Placed): Hosted<unknown> {
    const kind = FOLDER_ROLES[placed.role];
    return (kind ? this.host.of(folderEngine(kind, placed, this.hub)) : this.chat.hostedAt(placed)) as Hosted<unknown>;
  }
}
