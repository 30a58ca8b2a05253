// What the set-up, voice and settings pages are sent. Types only: web/ imports them.
import type { RunKind, RunView } from "../../setup/run-protocol.js";
import type { SettingView } from "../../setup/settings-page.js";
import type { Offer } from "../phone-view.js";

export type { RunKind, RunView, SettingView };

export type StepKey = "name" | "model" | "archive" | "learned" | "chat" | "bot" | "invite";

export interface GuideView {
  steps: { key: StepKey; state: "done" | "skipped" | "open" }[];
  /** It has been neither finished nor skipped, so the console opens on it. */
  isFirstPage: boolean;
  model: {
    name: string | null;
    /** The hosts that friends' words go to. */
    hosts: string[];
    /** The download that fits this machine, if one does. */
    download: { name: string; size: string } | null;
    /** What can be downloaded, or is being. */
    offers: Offer[];
    /** The model that makes its photos. */
    painter: string | null;
    /** It has another model for its replies, and OpenAI is still sent texts. */
    hasSpareKey: boolean;
  };
  bot: { isOn: boolean; isPaired: boolean };
}

export interface ServersView {
  chat: { name: string; url: string; models: { name: string; sees: boolean }[] }[];
  images: { name: string; url: string }[];
}

export interface VoiceView {
  /** Null until something has been imported. */
  learned: {
    messages: number;
    chats: number;
    since: number;
    until: number;
    largest: { name: string; messages: number }[];
    habits: string[];
  } | null;
  runs: Partial<Record<RunKind, RunView>>;
  /** Why nothing can be run from here, if it cannot. */
  unavailable: string | null;
  limits: { bytes: number; files: number };
  /** This Mac's own messages: whether there are any, and whether they may be read. */
  messagesApp: "readable" | "locked" | null;
  hasLikenessReport: boolean;
}

export interface ReloadView {
  isApplying: boolean;
  /** Why the latest change is not in use. */
  problem: string | null;
}

export interface SettingsView extends ReloadView {
  groups: { title: string; settings: SettingView[] }[];
  /** Why none can be changed here, if none can. */
  unavailable: string | null;
}
