// The frame of the page, and the choice of view.

import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { link, useAddress, type View } from "./address";
import { Practise } from "./views/practise";
import { See } from "./views/see";
import { Solve } from "./views/solve";

const VIEWS = {
  solve: { name: "Solve", Body: Solve },
  see: { name: "See", Body: See },
  practise: { name: "Practise", Body: Practise },
};

export function App(): JSX.Element {
  const { view, form, edit } = useAddress();
  const { name, Body } = VIEWS[view];

  const title = [form.numbers, name, "numgame"].filter(Boolean).join(" · ");
  useLayoutEffect(() => {
    document.title = title;
  }, [title]);

  // A hand that has just been solved is no use for practice.
  const linkTo = (to: View): string =>
    link(to, to === "practise" && view !== to ? { ...form, numbers: "", target: "" } : form);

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
