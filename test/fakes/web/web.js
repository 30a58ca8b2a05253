import { startChroniclingAmerica, startOpenContext } from "./archives.js";
import { startOpenAlex } from "./openalex.js";
import { startSearxng, startSite, startWikipedia } from "./search.js";

export { html } from "./service.js";

/**
 * Every outside service of looking things up, each on its own port, closed when the test ends. `env` points all of the
 * settings at them, trusts `site`, and lifts the rate limits. With SEARXNG_URL blank, searches go to `wikipedia`.
 */
export async function startWeb(context) {
  const fakes = {
    site: await startSite(),
    searxng: await startSearxng(),
    wikipedia: await startWikipedia(),
    newspapers: await startChroniclingAmerica(),
    openContext: await startOpenContext(),
    openAlex: await startOpenAlex(),
  };
  context.onTestFinished(() => Promise.all(Object.values(fakes).map((fake) => fake.close())));
  const services = {
    SEARXNG: fakes.searxng,
    WIKIPEDIA: fakes.wikipedia,
    CHRONICLING_AMERICA: fakes.newspapers,
    OPEN_CONTEXT: fakes.openContext,
    OPENALEX: fakes.openAlex,
  };
  const env = { TRUSTED_PAGE_ORIGINS: fakes.site.url };
  for (const [name, { url }] of Object.entries(services)) {
    Object.assign(env, { [`${name}_URL`]: url, [`${name}_PER_MINUTE`]: "60000" });
  }
  return { ...fakes, env };
}
