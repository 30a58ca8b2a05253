import type { Agent } from "node:http";
import type { Socket } from "node:net";
import { SECOND } from "../clock.js";

/** For each of a host's addresses but the last. Node's own 250 ms is less than a handshake takes on a slow line. */
export const TIME_FOR_AN_ADDRESS = 1.5 * SECOND;
const TIME_TO_CONNECT = 7 * SECOND;

/** Makes a connection that hangs fail as one, before the request's own deadline would leave the send in doubt. */
export function withConnectTimeout<Given extends Agent>(agent: Given): Given {
  const create = agent.createConnection.bind(agent);
  agent.createConnection = (options, done) => {
    const patient = { ...options, autoSelectFamilyAttemptTimeout: TIME_FOR_AN_ADDRESS };
    const socket = create(patient, done) as Socket | undefined;
    // Through a proxy, it comes later.
    if (!socket) return socket;
    const giveUp = () => socket.destroy(Object.assign(new Error("connect ETIMEDOUT"), { code: "ETIMEDOUT" }));
    const timer = setTimeout(giveUp, TIME_TO_CONNECT);
    const settled = () => clearTimeout(timer);
    return socket.once("encrypted" in socket ? "secureConnect" : "connect", settled).once("close", settled);
  };
  return agent;
}
