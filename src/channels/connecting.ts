import type { Agent } from "node:http";
import {
  getDefaultAutoSelectFamilyAttemptTimeout,
  type Socket,
  setDefaultAutoSelectFamilyAttemptTimeout,
} from "node:net";
import { SECOND } from "../clock.js";

/** For each of a host's addresses but the last. Node's own 250 ms is less than a handshake takes on a slow line. */
const TIME_FOR_AN_ADDRESS = 1.5 * SECOND;
const TIME_TO_CONNECT = 7 * SECOND;

/** For the whole process, since `fetch` takes it from nowhere else without losing a proxy that the program has set. */
export function allowSlowHandshakes(): void {
  setDefaultAutoSelectFamilyAttemptTimeout(Math.max(getDefaultAutoSelectFamilyAttemptTimeout(), TIME_FOR_AN_ADDRESS));
}

/** Makes a connection that hangs fail as one, before the request's own deadline would leave the send in doubt. */
export function withConnectTimeout<Given extends Agent>(agent: Given): Given {
  const create = agent.createConnection.bind(agent);
  agent.createConnection = (options, done) => {
    const socket = create(options, done) as Socket | undefined;
    // Through a proxy, it comes later.
    if (!socket) return socket;
    const giveUp = () => socket.destroy(Object.assign(new Error("connect ETIMEDOUT"), { code: "ETIMEDOUT" }));
    const timer = setTimeout(giveUp, TIME_TO_CONNECT);
    const settled = () => clearTimeout(timer);
    return socket.once("encrypted" in socket ? "secureConnect" : "connect", settled).once("close", settled);
  };
  return agent;
}
