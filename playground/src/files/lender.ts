// Answers a loader that asks for files by their paths, and keeps account of what it asked for.

export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

/** As Windows and macOS compare paths. */
const keyOf = (path: string): string =>
  path
    .normalize()
    .toLowerCase()
    .replace(/^(\.\.\/|\/)*/, "/");

export class Lender {
  /** For each file that was lent, the path that it was asked for by. */
  readonly used = new Map<string, string>();
  /** For each path that got no file, why not, if there is more to say than that it is absent. */
  readonly missing = new Map<string, string>();
  readonly #byName = new Map<string, string[]>();

  constructor(private readonly files: ReadonlyMap<string, Uint8Array>) {
    for (const path of files.keys()) {
      const name = nameOf(keyOf(path));
      if (!this.#byName.get(name)?.push(path)) this.#byName.set(name, [path]);
    }
  }

  /** Those that may be at this path. A file can come without its outer folders, but never from another folder. */
  matches(path: string): string[] {
    if (this.files.has(path)) return [path];
    const wanted = keyOf(path),
      named = this.#byName.get(nameOf(wanted)) ?? [];
    const outer = named.filter((file) => wanted.endsWith(keyOf(file))),
      longest = outer.reduce((most, file) => Math.max(most, keyOf(file).length), 0);
    if (outer.length > 0) return outer.filter((file) => keyOf(file).length === longest);
    return named.filter((file) => keyOf(file).endsWith(wanted));
  }

  readonly read = Object.assign((path: string) => this.#lend(path), {
    list: (folder: string) =>
      [...this.files.keys()].filter((path) => folderOf(path) === (folder && `${folder}/`)).map(nameOf),
  });

  #lend(path: string): Uint8Array | undefined {
    const [file, other] = this.matches(path),
      rival = this.used.get(file) ?? path;
    if (!file) this.missing.set(path, "");
    else if (other) this.missing.set(path, `it could be ${file} or ${other}`);
    else if (keyOf(rival) !== keyOf(path)) this.missing.set(path, `${file} could be this or ${rival}`);
    else return this.used.set(file, path) && this.files.get(file);
    return undefined;
  }

  get missingList(): string[] {
    return Array.from(this.missing, ([path, why]) => (why ? `${path}: ${why}` : path));
  }

  get advice(): string {
    const isAmbiguous = [...this.missing.values()].some(Boolean);
    return isAmbiguous
      ? "Drop the folder that holds them all, or a zip of it, so that their paths tell them apart."
      : "Drop them too, or the folder that holds them all. What you have dropped is kept.";
  }
}
