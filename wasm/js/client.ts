// The generator's client, shared by the page and the package.

/** A Worker answers in kind: JSON with JSON, and the bytes of core/worker, which hold their language, with bytes. */
export type Payload = string | Uint8Array;

export interface Request<Input extends Payload = Payload> {
  verb: string;
  input: Input;
  language?: string;
}

/** Wordings by their language's tag, and then by their key. Only the page's module needs them. */
export type Words = Record<string, Record<string, string>>;

/** A Worker is sent its compiled code once, and then one request at a time. Words replace those that it has. */
export type ToWorker<Code> = { code: Code } | { words: Words } | Request;
export type Reply = { started: true } | { working: true } | { output: Payload } | { crash: string };

export interface Thread<Code> {
  post(message: ToWorker<Code>): void;
  stop(): void;
}

/** What differs between a browser and Node, and between the page's Workers. */
export interface Host<Code = WebAssembly.Module> {
  compile(signal: AbortSignal): Promise<Code>;
  spawn(onReply: (reply: Reply) => void): Thread<Code>;
  onStarted?(): void;
}

export class GeneratorError extends Error {
  override readonly name = "GeneratorError";

  constructor(
    readonly reason: "load" | "timeout" | "crash" | "cancelled",
    detail: unknown,
  ) {
    super(`increlab: ${reason}: ${detail}`, { cause: detail });
  }
}

export class Client<Code = WebAssembly.Module> {
  private code?: Code;
  private loading?: Promise<Code>;
  private thread?: Thread<Code>;
  private started = false;
  private onReply?: (reply: Reply) => void;
  private queue: Promise<unknown> = Promise.resolve();
  private cancellation = new AbortController();

  constructor(
    private readonly host: Host<Code>,
    private readonly timeoutMs: number,
  ) {}

  /** Compiles the code once; after a failure, the next call tries again. */
  async load(): Promise<Code> {
    if (this.code) return this.code;
    const { signal } = this.cancellation;
    const loading = this.loading ?? unlessAborted(signal, this.host.compile(signal));
    this.loading = loading;
    try {
      this.code = await loading;
      return this.code;
    } catch (cause) {
      throw signal.aborted ? signal.reason : new GeneratorError("load", cause);
    } finally {
      if (this.loading === loading) this.loading = undefined;
    }
  }

  /** Starts the Worker ahead of the first request, once `load` has given its code. */
  prepare(): void {
    if (this.code) this.thread ??= this.start(this.code);
  }

  /** Answers requests in order. It rejects only with a GeneratorError, which does not affect later requests. */
  send<Input extends Payload>(request: Request<Input>): Promise<Input> {
    const { signal } = this.cancellation;
    const answer = this.queue.then(() => this.exchange(request, signal));
    this.queue = answer.catch(() => undefined);
    return answer as Promise<Input>;
  }

  /** Rejects every request sent so far, and stops a download. An idle Worker is kept. */
  cancel(): void {
    this.cancellation.abort(new GeneratorError("cancelled", "on request"));
    this.cancellation = new AbortController();
  }

  /** Cancels, and ends the Worker even if it is idle. */
  stop(): void {
    this.cancel();
    this.discard();
  }

  private async exchange(request: Request, signal: AbortSignal): Promise<Payload> {
    signal.throwIfAborted();
    const code = await this.load();
    signal.throwIfAborted();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const answer = new Promise<Payload>((resolve, reject) => {
      const restartClock = (): void => {
        clearTimeout(timer);
        timer = setTimeout(() => reject(this.failure("timeout", `no answer in ${this.timeoutMs} ms`)), this.timeoutMs);
      };
      restartClock();
      this.onReply = (reply) => {
        if ("started" in reply || "working" in reply) restartClock();
        else if ("output" in reply) resolve(reply.output);
        else reject(this.failure("crash", reply.crash));
      };
      this.thread ??= this.start(code);
      this.thread.post(request);
    });
    try {
      return await unlessAborted(signal, answer);
    } catch (cause) {
      // Go cannot carry on after a stack overflow, and only stopping a Worker interrupts it.
      this.discard();
      throw cause instanceof GeneratorError ? cause : this.failure("crash", cause);
    } finally {
      clearTimeout(timer);
      this.onReply = undefined;
    }
  }

  /** A Worker that never started has most likely lost its script, which is no fault of the request. */
  private failure(reason: "timeout" | "crash", detail: unknown): GeneratorError {
    return new GeneratorError(this.started ? reason : "load", detail);
  }

  private start(code: Code): Thread<Code> {
    this.started = false;
    const thread = this.host.spawn((reply) => {
      if (thread !== this.thread) return;
      if ("crash" in reply) this.discard();
      this.onReply?.(reply);
      if ("started" in reply) {
        this.started = true;
        this.host.onStarted?.();
      }
    });
    thread.post({ code });
    return thread;
  }

  private discard(): void {
    this.thread?.stop();
    this.thread = undefined;
  }
}

function unlessAborted<T>(signal: AbortSignal, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
