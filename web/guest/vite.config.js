// A build of its own, so that the public listener's folder holds nothing of the console.
import { join } from "node:path";
import ownerPages from "../vite.config.js";

const input = ["index.html", "quiz.html"].map((page) => join(import.meta.dirname, page));

export default { ...ownerPages, build: { outDir: "../../dist/guest", emptyOutDir: true, rolldownOptions: { input } } };
