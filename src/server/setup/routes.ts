// Set-up, the long commands and the settings, under /api/console.
import type { FastifyPluginAsync } from "fastify";
import { z } from "zod";
import { Fault, UserError } from "../../errors.js";
import type { Service } from "../../service.js";
import { type Installation, SHARED } from "../../setup/installation.js";
import { checkChanges, inOwnersWords, LABELS, viewSettings } from "../../setup/settings-page.js";
import { read } from "../console/input.js";
import { Refusal } from "../listener.js";
import { guideRoutes } from "./guide.js";
import type { ReloadView, SettingsView } from "./views.js";
import { voiceRoutes } from "./voice.js";

const IN_A_PROGRAM = "Another program runs this Understudy and gives it its settings, so this cannot be done here.";

const changes = z.object({ values: z.record(z.string(), z.string().trim().max(4000)) });

/** `installation` is absent under the library. */
export function setupRoutes(service: Service, installation?: Installation): FastifyPluginAsync {
  const worded = (message: string): string => inOwnersWords(message, installation?.values ?? {});
  function need(): Installation {
    if (!installation) throw new Refusal(409, IN_A_PROGRAM);
    return installation;
  }
  const viewReload = (): ReloadView => ({
    isApplying: Boolean(installation?.isApplying),
    problem: installation?.problem ? worded(installation.problem) : null,
  });

  return async (app) => {
    app.setErrorHandler((error) => {
      throw error instanceof UserError || error instanceof Fault ? new Refusal(400, worded(error.message)) : error;
    });
    guideRoutes(app, service, need);
    voiceRoutes(app, service, need, installation ? null : IN_A_PROGRAM);

    app.get("/settings", (): SettingsView => {
      const unavailable = installation ? (installation.host.isShared ? SHARED : null) : IN_A_PROGRAM;
      return { groups: installation ? viewSettings(installation) : [], unavailable, ...viewReload() };
    });
    app.get("/setting-labels", () => LABELS);
    app.get("/settings/reload", viewReload);
    app.put("/settings", ({ body }) => {
      need().save(checkChanges(need().values, read(changes, body).values));
      return {};
    });
  };
}
