// Finds a dbt project among picked or dropped files.
import type { Picked, PickedFile } from "../../wasm/js/project.js";

const projectFile = "dbt_project.yml";
const relevant = /(\.(sql(\.(j2|jinja2?))?|ya?ml|csv|py|md)|(^|\/)((manifest|catalog)\.json|\.env|\.dbtignore))$/i;
/** Other hidden folders are entered, as dbt finds models in them. */
const neverEntered = /^(\.git|node_modules|__pycache__|site-packages)$/;
/** Beside a project's file these are dbt's output; anywhere else they may be folders of models. */
const output = ["target", "logs"];
const deepest = 40;
/** Bytes that are read ahead: of one file, and in all. */
const ahead = { each: 256 << 10, all: 64 << 20 };

const isManifest = ({ name }: File): boolean => /^manifest\b.*\.json$/i.test(name) && !name.endsWith(".increlab.json");
const isCatalog = ({ name }: File): boolean => /^catalog\b.*\.json$/i.test(name) && !name.endsWith(".increlab.json");

/** Gives nothing for files that hold no manifest, unless `anyName` lets any file but a catalog be one. */
export function fromArtifacts(files: File[], anyName: boolean, earlier?: Picked): Picked | undefined {
  const catalog = files.find(isCatalog);
  const manifest =
    files.find(isManifest) ??
    files.find((file) => anyName && file !== catalog) ??
    (catalog && (earlier?.files.find(({ path }) => path === earlier.root)?.file ?? catalog));
  if (!manifest) return undefined;
  const root = manifest instanceof File ? manifest.name : "manifest.json";
  return {
    root,
    files: [{ path: root, file: manifest }, ...(catalog ? [{ path: "catalog.json", file: catalog }] : [])],
  };
}

export function fromFolderInput(files: File[]): Picked {
  const all = files.map((file) => ({ path: file.webkitRelativePath, file }));
  const isWanted = (path: string): boolean =>
    relevant.test(path) && !path.split("/").some((step, depth) => depth > 0 && neverEntered.test(step));
  return rooted(all.filter(({ path }) => isWanted(path)));
}

export async function fromDroppedFolder(folder: FileSystemDirectoryEntry): Promise<Picked> {
  return rooted(await filesUnder(folder, 0));
}

/** Reads the project's small texts all at once, which is several times as fast as the Worker's reading each in turn. */
export async function readAhead({ root, files }: Picked): Promise<Picked> {
  let room = ahead.all;
  const read = files.map(async ({ path, file }): Promise<PickedFile> => {
    const isOwn = path.startsWith(`${root}/`) && !output.some((name) => path.startsWith(`${root}/${name}/`));
    if (!isOwn || !/\.(sql|ya?ml)$/i.test(path) || file.size > Math.min(ahead.each, room)) return { path, file };
    room -= file.size;
    // The Worker tries again, and reports it.
    return { path, file, bytes: await file.arrayBuffer().catch(() => undefined) };
  });
  return { root, files: await Promise.all(read) };
}

/** The project may lie below the folder that was chosen, as in a repository that holds other things too. */
function rooted(files: PickedFile[]): Picked {
  const folderOf = (name: string): string | undefined =>
    files
      .map(({ path }) => path.split("/"))
      .filter((steps) => steps.at(-1) === name && !steps.slice(1).some((step) => step.startsWith(".")))
      .sort((a, b) => a.length - b.length)[0]
      ?.slice(0, -1)
      .join("/");
  return { root: folderOf(projectFile) ?? folderOf("manifest.json") ?? ".", files };
}

async function filesUnder(folder: FileSystemDirectoryEntry, depth: number): Promise<PickedFile[]> {
  const entries = await entriesOf(folder);
  const has = (name: string): boolean => entries.some((entry) => entry.name === name);
  if (has("pyvenv.cfg") && !has(projectFile)) return [];
  const skipped = has(projectFile) ? output : [];
  const found = entries.map(async (entry): Promise<PickedFile[]> => {
    if (neverEntered.test(entry.name) || skipped.includes(entry.name) || depth > deepest) return [];
    if (entry.isDirectory) return filesUnder(entry as FileSystemDirectoryEntry, depth + 1);
    if (!relevant.test(entry.name)) return [];
    return new Promise((resolve) =>
      (entry as FileSystemFileEntry).file(
        (file) => resolve([{ path: entry.fullPath.slice(1), file }]),
        () => resolve([]),
      ),
    );
  });
  return (await Promise.all(found)).flat();
}

/** A reader gives a folder's entries a batch at a time. */
async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve) => reader.readEntries(resolve, () => resolve([])));
    if (batch.length === 0) return entries;
    entries.push(...batch);
  }
}
