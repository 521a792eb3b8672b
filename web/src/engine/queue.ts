// Hands jobs to the worker in order, and replaces a worker that is stuck or spent.

import { module, type Progress } from "./library";
import type { Job, Report, Request } from "./protocol";
import SearchWorker from "./worker?worker&inline";

/** A search is shown as running after this long, whether or not it tells of its progress. */
const SLOW_MS = 150;
/** Waiting this long for an unwanted search to end is cheaper than a new worker. */
const CANCEL_GRACE_MS = 20;
const STOP_GRACE_MS = 2000;

/** A quarter of the device's memory, where the browser tells it, and at most 1 GiB. */
const gigabytes = (navigator as { deviceMemory?: number }).deviceMemory ?? 4;
const memory = Math.floor(Math.min(gigabytes, 4) * 2 ** 28);

export interface Task {
  /** Ends the search, which then reports what it had found. */
  stop(): void;
  /** Ends the search, and reports no more. */
  cancel(): void;
}

interface Entry {
  job: Job;
  listener?: (report: Report) => void;
  progress?: Progress;
  /** The worker will not serve again: its permit is revoked, or it holds memory that it cannot give back. */
  spendsWorker?: boolean;
  timers: number[];
}

/** The first is running. */
const queue: Entry[] = [];
let thread: { worker: Worker; permit: string } | undefined;

export function start(job: Job, listener: (report: Report) => void): Task {
  const entry: Entry = { job, listener, timers: [] };
  if (queue.push(entry) === 1) runFirst();

  const killAfter = (delay: number): void => {
    const kill = (): void =>
      finish({ state: "failed", failure: { cause: "stopped", best: undefined } }, true);
    entry.timers.push(window.setTimeout(kill, delay));
  };
  return {
    stop() {
      if (entry !== queue[0] || !thread) return;
      URL.revokeObjectURL(thread.permit);
      entry.spendsWorker = true;
      killAfter(STOP_GRACE_MS);
    },
    cancel() {
      entry.listener = undefined;
      const place = queue.indexOf(entry);
      if (place === 0) killAfter(entry.progress ? 0 : CANCEL_GRACE_MS);
      if (place > 0) queue.splice(place, 1);
    },
  };
}

function runFirst(): void {
  const [entry] = queue;
  if (!entry) return;
  send(entry.job);
  const progress = { seconds: 0, done: 0, best: undefined };
  const showRunning = (): void => receive({ state: "running", progress: entry.progress ?? progress });
  entry.timers.push(window.setTimeout(showRunning, SLOW_MS));
}

function send(job?: Job): void {
  if (!thread) {
    thread = { worker: new SearchWorker(), permit: URL.createObjectURL(new Blob()) };
    thread.worker.onmessage = ({ data }: MessageEvent<Report>) => receive(data);
    thread.worker.onerror = ({ message = "the search could not start" }) =>
      receive({ state: "failed", failure: { cause: "bug", message } });
  }
  thread.worker.postMessage({ module, memory, permit: thread.permit, job } satisfies Request);
}

function receive(report: Report): void {
  const [entry] = queue;
  if (report.state !== "running") {
    // After a trap, the module's state is unsound.
    const mayBeBroken = report.state === "failed" && report.failure.cause !== "field";
    finish(report, mayBeBroken || entry?.spendsWorker === true);
  } else if (entry) {
    entry.progress = report.progress;
    entry.spendsWorker ||= report.progress.seconds > 1;
    entry.listener?.(report);
  }
}

function finish(report: Report, dropsWorker: boolean): void {
  const entry = queue.shift();
  entry?.timers.forEach(clearTimeout);
  if (dropsWorker && thread) {
    thread.worker.onmessage = null;
    thread.worker.terminate();
    URL.revokeObjectURL(thread.permit);
    thread = undefined;
  }
  runFirst();
  entry?.listener?.(withBest(report, entry.progress?.best));
}

/** A search that was cut off leaves the last value that it told of, without a way to make it. */
function withBest(report: Report, value: string | undefined): Report {
  if (report.state !== "failed" || !("best" in report.failure) || report.failure.best || !value)
    return report;
  return { ...report, failure: { ...report.failure, best: { value, expression: "", steps: [] } } };
}

/** Makes the worker ready before the first key. */
export function warmUp(): void {
  send();
}
