import { stat } from "node:fs/promises";
import type { Archive, ReadOptions } from "./archive.js";
import { assemble } from "./assemble.js";
import { Collector } from "./collector.js";
import { plainCsvHeader, readPlainCsv } from "./plain-csv.js";
import { explainFileError, problem } from "./problems.js";
import { fileSource, headOf } from "./source.js";

/** Reads a message archive, telling its format by its content. Close the result when done. */
export async function openArchive(path: string, options: ReadOptions): Promise<Archive> {
  const collector = new Collector(path);
  try {
    const source = fileSource(path, (await stat(path)).size);
    const header = plainCsvHeader(await headOf(source));
    if (!header) throw problem(path, "is not a message archive that Understudy can read.");
    return assemble(collector, await readPlainCsv(source, header, collector), options);
  } catch (error) {
    collector.sorter.close();
    throw explainFileError(path, error);
  }
}
