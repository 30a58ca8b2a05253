// A build of its own, so that the public listener's folder holds nothing of the console.
import ownerPages from "../vite.config.js";

export default { ...ownerPages, build: { outDir: "../../dist/guest", emptyOutDir: true } };
