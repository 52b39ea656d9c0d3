// An open dbt project. It lives in a Worker of its own, so that reading it never delays an edit.
import { Client, GeneratorError, type Host, type Payload, type Request } from "../../wasm/js/client.js";
import type { Picked, ProjectRequest } from "../../wasm/js/project.js";
import { fromArtifacts, fromDroppedFolder, fromFolderInput, readAhead } from "./project-files.js";
import { type Ask, asking } from "./requests.js";

/** Taking or closing a project fails the requests for "project" and "survey" with "cancelled". */
export interface ProjectBridge {
  /** Starts the Worker, as a project is about to be picked. */
  expectProject(): void;
  /** Takes an input's files if they are a project, and says whether it did. `kind` is what the user asked to open. */
  takeFiles(files: FileList, kind: "folder" | "manifest" | "any"): boolean;
  /** The same for a drop. Call it during the event. */
  takeDrop(transfer: DataTransfer): boolean;
  /** Ends both Workers, and forgets the files. */
  closeProject(): void;
  /** Ends the Worker "survey", to free its memory. */
  endSurvey(): void;
  /** Gives the text in NFKC. */
  normalize(text: string): string;
}

const timeoutMs = 300_000;

export function projects(host: Host, endSurvey: () => void): { ask: Ask; bridge: ProjectBridge } {
  const client = new Client(host, timeoutMs);
  let current: { picked: Promise<Picked>; sent: boolean } | undefined;
  let artifacts: Picked | undefined;

  function take(picked: Picked | Promise<Picked> | undefined): boolean {
    if (!picked) return false;
    // A download that `expectProject` began must go on.
    if (current) client.cancel();
    endSurvey();
    artifacts = picked instanceof Promise ? undefined : picked;
    current = { picked: Promise.resolve(picked).then(readAhead), sent: false };
    return true;
  }

  async function send<Input extends Payload>(request: Request<Input>): Promise<Input> {
    const project = current;
    const picked = await project?.picked;
    if (!project || project !== current) throw new GeneratorError("cancelled", "the project was closed");
    const withFiles: ProjectRequest<Input> = { ...request, files: project.sent ? undefined : picked };
    project.sent = true;
    return client.send(withFiles).catch((error: unknown) => {
      project.sent = false; // The next Worker is a new one.
      throw error;
    });
  }

  const bridge: ProjectBridge = {
    expectProject: () =>
      void client.load().then(
        () => client.prepare(),
        () => undefined, // The first request tries again, and reports it.
      ),
    takeFiles(list, kind) {
      const files = Array.from(list);
      if (files.length === 0) return false;
      return take(kind === "folder" ? fromFolderInput(files) : fromArtifacts(files, kind === "manifest", artifacts));
    },
    takeDrop(transfer) {
      const folder = Array.from(transfer.items, (item) => item.webkitGetAsEntry()).find((entry) => entry?.isDirectory);
      if (folder) return take(fromDroppedFolder(folder as FileSystemDirectoryEntry));
      return take(fromArtifacts(Array.from(transfer.files), false, artifacts));
    },
    closeProject() {
      current = artifacts = undefined;
      client.stop();
      endSurvey();
    },
    endSurvey,
    normalize: (text) => text.normalize("NFKC"),
  };
  return { ask: asking({ send }), bridge };
}
