/** Runs `work` with what test/support needs of a test's context, and cleans up after it. */
export async function withContext(work) {
  const cleanUps = [];
  try {
    return await work({
      onTestFinished: (cleanUp) => cleanUps.unshift(cleanUp),
      skip(reason) {
        throw new Error(`This ${reason}.`);
      },
    });
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}
