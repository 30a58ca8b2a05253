// `understudy/testing`: fakes to run a stand-in with, and the checks that any channel or chat model must pass.
export { type ChannelRig, channelContract } from "./channel-contract.js";
export type { Check } from "./check.js";
export { type FakeChannel, type FakeModel, fakeChannel, fakeModel } from "./fakes.js";
export { type ChatModelRig, chatModelContract } from "./model-contract.js";
