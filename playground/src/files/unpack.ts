// Reads what was dropped or chosen, with its paths: files, folders and zips.
import { unzipSync } from "fflate";

export const MOST_BYTES = 256 * 2 ** 20;
const MOST_FILES = 20_000;

export type Arrival = [path: string, bytes: Uint8Array];

/** What systems and tools leave in a folder. */
const isClutter = (path: string): boolean =>
  /(^|\/)(\.[^./][^/]*|__MACOSX|node_modules|Thumbs\.db|desktop\.ini)(\/|$)/.test(path);

export function checkLimits(count: number, bytes: number): void {
  if (count > MOST_FILES) throw new Error("That is more than 20,000 files. Drop a smaller folder.");
  if (bytes > MOST_BYTES) throw new Error("The files pass the limit of 256 MiB. Drop only those that are needed.");
}

function unzipped(path: string, zip: Uint8Array, note: (bytes: number) => void): Arrival[] {
  const folder = path.slice(0, path.lastIndexOf("/") + 1),
    pathOf = (name: string): string => folder + name.replaceAll("\\", "/").replace(/^(\.?\/)+/, "");
  try {
    const entries = unzipSync(zip, {
      filter({ name, originalSize }) {
        const isWanted = !/[\\/]$/.test(name) && !isClutter(pathOf(name));
        if (isWanted) note(originalSize);
        return isWanted;
      },
    });
    return Object.entries(entries).map(([name, bytes]) => [pathOf(name), bytes]);
  } catch (error) {
    throw new Error(`${path} cannot be unpacked: ${(error as Error).message}`);
  }
}

export async function arrivalsOf(given: [path: string, file: File][]): Promise<Arrival[]> {
  const files = given.filter(([path]) => !isClutter(path));
  let count = 0,
    total = 0;
  const note = (bytes: number): void => checkLimits(++count, (total += bytes));
  for (const [, { size }] of files) note(size);
  const read = async ([path, file]: [string, File]): Promise<Arrival[]> => {
    const bytes = new Uint8Array(
      await file.arrayBuffer().catch(() => {
        throw new Error(`${path} cannot be read. If it is a folder, use “Choose a folder”, or zip it.`);
      }),
    );
    return /\.zip$/i.test(path) ? unzipped(path, bytes, note) : [[path, bytes]];
  };
  const arrivals = (await Promise.all(files.map(read))).flat();
  if (arrivals.length === 0) throw new Error("There are no files in that.");
  return arrivals;
}

/** Call it within the event, after which a browser takes the items away. */
export async function arrivalsOfDrop({ items }: DataTransfer): Promise<Arrival[]> {
  const tops = [...items].filter(({ kind }) => kind === "file").map((it) => it.webkitGetAsEntry() ?? it.getAsFile()!);
  const files: [string, File][] = [];
  const gather = async (entry: FileSystemEntry): Promise<void> => {
    const path = entry.fullPath.slice(1);
    if (isClutter(path)) return;
    const asked = <T>(ask: (give: (it: T) => void, fail: () => void) => void): Promise<T> =>
      new Promise((give, fail) => ask(give, () => fail(new Error(`${path} cannot be read. Try it in a zip.`))));
    if (entry.isFile) {
      return checkLimits(
        files.push([path, await asked<File>((...to) => (entry as FileSystemFileEntry).file(...to))]),
        0,
      );
    }
    // A folder gives its entries a hundred at a time.
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    for (let some; (some = await asked<FileSystemEntry[]>((...to) => reader.readEntries(...to))).length > 0;) {
      await Promise.all(some.map(gather));
    }
  };
  for (const top of tops) {
    if (top instanceof File) files.push([top.name, top]);
    else await gather(top);
  }
  return arrivalsOf(files);
}
