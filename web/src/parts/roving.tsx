// Many buttons that are one stop for Tab, and are moved among with the arrow keys.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  label: string;
  class: string;
  children: ComponentChildren;
}

export function Roving({ label, class: className, children }: Props): JSX.Element {
  const group = useRef<HTMLDivElement>(null);
  const buttons = (): HTMLButtonElement[] => [...(group.current?.querySelectorAll("button") ?? [])];

  const chooseStop = (): void => {
    const all = buttons();
    const stop =
      all.find((button) => button === document.activeElement) ??
      all.find((button) => button.getAttribute("aria-pressed") === "true") ??
      all[0];
    for (const button of all) button.tabIndex = button === stop ? 0 : -1;
  };
  useLayoutEffect(chooseStop);

  const move = (event: KeyboardEvent): void => {
    const all = buttons();
    const at = all.indexOf(event.target as HTMLButtonElement);
    const columns = all.filter((button) => button.offsetTop === all[0]?.offsetTop).length;
    const last = all.length - 1;
    const places: Record<string, number> = {
      ArrowLeft: at - 1,
      ArrowRight: at + 1,
      ArrowUp: at - columns,
      ArrowDown: Math.min(at + columns, last),
      Home: 0,
      End: last,
    };
    const place = places[event.key];
    if (place === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    all[place]?.focus();
  };

  return (
    <div
      ref={group}
      role="toolbar"
      aria-label={label}
      class={className}
      onKeyDown={move}
      onFocusIn={chooseStop}
    >
      {children}
    </div>
  );
}
