// The frame of the page, and the choice of view.

import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { BLANK, link, type View } from "./address";
import type { Form } from "./engine/library";
import { useAddress } from "./history";
import { recall, remember } from "./storage";
import { Practise } from "./views/practise";
import { See } from "./views/see";
import { Solve } from "./views/solve";

/** Solve and See share one puzzle. Practise has its own, and each waits where it was left. */
const VIEWS = {
  solve: { name: "Solve", place: "puzzle", Body: Solve },
  see: { name: "See", place: "puzzle", Body: See },
  practise: { name: "Practise", place: "practice", Body: Practise },
};

export function App(): JSX.Element {
  const { view, form, edit } = useAddress();
  const { name, place, Body } = VIEWS[view];

  const title = [form.numbers, name, "numgame"].filter(Boolean).join(" · ");
  useLayoutEffect(() => {
    document.title = title;
  }, [title]);

  useLayoutEffect(() => remember(place, form));
  const linkTo = (to: View): string => {
    const there = VIEWS[to].place;
    return link(to, there === place ? form : recall<Form>(there, { ...BLANK, rules: form.rules }));
  };

  return (
    <>
      <header>
        <h1>
          <img src="icon.svg" alt="" width="28" height="28" />
          <span>numgame</span>
        </h1>
        <nav aria-label="Views" class="segments">
          {(Object.keys(VIEWS) as View[]).map((to) => (
            <a key={to} href={linkTo(to)} aria-current={to === view ? "page" : undefined}>
              {VIEWS[to].name}
            </a>
          ))}
        </nav>
      </header>
      <main>
        <Body form={form} edit={edit} />
      </main>
      <footer>Exact arithmetic, on your device. Nothing that you type leaves it.</footer>
    </>
  );
}
