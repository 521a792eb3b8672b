// Runs one search at a time, off the page's thread.

import { type Failure, initSync, type Progress, Search } from "../../wasm/pkg/numgame";
import type { Report, Request } from "./protocol";

const post: (report: Report) => void = postMessage;

self.onmessage = ({ data: { module, memory, permit, job } }: MessageEvent<Request>): void => {
  try {
    initSync({ module });
    if (!job) return;
    let wasPermitted = false;
    const search = new Search(job.form, memory, (progress: Progress) => {
      post({ state: "running", progress });
      // A permit that could never be read, as under a host's strict policy, stops nothing.
      if (!isLive(permit)) return wasPermitted;
      wasPermitted = true;
      return false;
    });
    post({ state: "done", result: Reflect.apply(search[job.method], search, job.args) });
  } catch (thrown) {
    post({ state: "failed", failure: failureOf(thrown) });
  }
};

/**
 * A busy worker gets no messages, and shared memory needs headers that a plain host does not send. But it
 * can see that a URL was revoked, and so end its search with the expression for the best value so far.
 */
function isLive(url: string): boolean {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", url, false);
    request.send();
    return true;
  } catch {
    return false;
  }
}

function failureOf(thrown: unknown): Failure {
  // Panics throw their message, so a trap is an allocation that the browser refused.
  if (thrown instanceof WebAssembly.RuntimeError) return { cause: "out-of-memory", best: undefined };
  return thrown instanceof Error ? { cause: "bug", message: thrown.message } : (thrown as Failure);
}
