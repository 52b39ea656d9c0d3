// A Worker's side of opening a dbt project: it lends Go the user's files, a piece at a time.
import type { Payload, Request } from "./client.js";
import { decodeText, orNothing } from "./text.js";

export interface PickedFile {
  path: string;
  file: Blob;
  /** The file's content, if it has been read ahead. */
  bytes?: ArrayBuffer;
}

/** With `files`, the Worker takes that project first, and keeps it. */
export interface ProjectRequest<Input extends Payload = Payload> extends Request<Input> {
  files?: Picked;
}

/** `root` is the path of the project's folder or manifest. */
export interface Picked {
  root: string;
  files: PickedFile[];
}

/** Set by wasm/tools. */
declare function increlabTakeFiles(disk: object): void;
declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

export function lendFiles({ files }: ProjectRequest): void {
  if (files) increlabTakeFiles(disk(files));
}

function disk({ root, files }: Picked): object {
  return {
    root,
    pathsJSON: JSON.stringify(files.map(({ path }) => path)),
    size: (index: number) => files[index]?.file.size,
    read: (index: number, start: number, end: number) =>
      orNothing(() => {
        const { file, bytes } = files[index] ?? {};
        if (bytes) return new Uint8Array(bytes).subarray(start, end);
        const piece = file?.slice(start, end);
        return piece && new Uint8Array(new FileReaderSync().readAsArrayBuffer(piece));
      }),
    decode: decodeText,
  };
}
