/** The environment for another program, without the settings that may hold a key or a password. */
export function childEnvironment(): NodeJS.ProcessEnv {
  const ours = /^(OPENAI|TWILIO|TELEGRAM|INSTAGRAM|OPENALEX|HF|CONSOLE|DATABASE|REDIS|POSTGRES)_|_API_KEY$/;
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !ours.test(name)));
}
