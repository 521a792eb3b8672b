// A search that follows a component: it starts when its job changes, and ends with the component.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Job, Method, Report, Result } from "./protocol";
import { start, type Task } from "./queue";

export interface Searching<T> {
  /** While `isStale`, for a moment, this is still the last job's; that spares a flicker at each key. */
  report: Report<T> | undefined;
  /** What the report holds, once the search is done. */
  result: T | undefined;
  isStale: boolean;
  stop(): void;
  retry(): void;
}

export function useSearch<M extends Method>(
  job: Job<M> | undefined,
  onDone?: (result: Result<M>) => void,
): Searching<Result<M>> {
  const [attempt, setAttempt] = useState(0);
  const [heard, setHeard] = useState<{ key: string; report: Report<Result<M>> }>();
  const task = useRef<Task | undefined>(undefined);
  const latest = useRef({ job, onDone });
  latest.current = { job, onDone };

  const key = JSON.stringify([job, attempt]);
  useLayoutEffect(() => {
    if (!latest.current.job) return setHeard(undefined);
    task.current = start(latest.current.job, (untyped) => {
      const report = untyped as Report<Result<M>>;
      setHeard({ key, report });
      if (report.state === "done") latest.current.onDone?.(report.result);
    });
    return task.current.cancel;
  }, [key]);

  const report = job && heard?.report;
  return {
    report,
    result: report?.state === "done" ? report.result : undefined,
    isStale: job !== undefined && heard?.key !== key,
    stop: () => task.current?.stop(),
    retry: () => setAttempt(attempt + 1),
  };
}
