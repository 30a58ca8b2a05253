// The library: docs/library.md.
export { z } from "zod";
export { createUnderstudy, type Started, type Understudy, type UnderstudyOptions } from "./app.js";
export type * from "./channels/channel.js";
export { Fault } from "./errors.js";
export type { GivenModels } from "./models/given.js";
export type { ChatMessage, ChatModel, ChatRequest, ImageModel, Model, SpeechModel } from "./models/ports.js";
export { settingsFromEnvironment } from "./settings/settings.js";
export { SearchError } from "./skills/api/search-error.js";
export type * from "./skills/api/search-session.js";
export type { Change, CommandContext, Finding, FriendInfo, SearchContext, Sender, Skill } from "./skills/api/skill.js";
export { defineSkill } from "./skills/api/skill.js";
