// What the address does not hold, kept for as long as the tab is open.

/** A browser may refuse storage; values then last until a reload. */
const held = new Map<string, unknown>();

export function recall<T>(name: string, fallback: T): T {
  if (held.has(name)) return held.get(name) as T;
  try {
    return JSON.parse(sessionStorage.getItem(`numgame-${name}-1`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

export function remember(name: string, value: unknown): void {
  held.set(name, value);
  try {
    sessionStorage.setItem(`numgame-${name}-1`, JSON.stringify(value));
  } catch {}
}
