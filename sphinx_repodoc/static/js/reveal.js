/* Bring the reader to the right place: a link's target, even inside folds, or after Back, the
   place that was left. A browser keeps no page in memory that was opened as a file. */

(() => {
  const { page, rests } = repodoc;
  const PAUSE = 250; // milliseconds; browsers limit how often the history may be written
  const folds = [...(page?.querySelectorAll("details:not(.rd-menu)") ?? [])];
  let timer;
  let isRestored = false;

  /** Not every browser opens the folds around a target by itself. */
  function reveal() {
    let id;
    try {
      id = decodeURIComponent(location.hash.slice(1));
    } catch {
      return;
    }
    const target = document.getElementById(id);
    const closed = () => target?.closest(".repodoc details:not([open])");
    if (!closed()) return;
    while (closed()) closed().open = true;
    target.scrollIntoView({ behavior: "instant" });
  }

  function save() {
    clearTimeout(timer);
    if (!isRestored) return;
    const open = folds.flatMap((fold, number) => (fold.open ? [number] : []));
    const view = { folds: open, rests: rests.shown(), top: scrollY };
    history.replaceState({ ...history.state, view }, "");
  }

  function saveSoon() {
    clearTimeout(timer);
    timer = setTimeout(save, PAUSE);
  }

  async function restore(view) {
    for (const number of view.folds) folds[number]?.setAttribute("open", "");
    await rests.show(view.rests);
    const scroll = () => scrollTo({ top: view.top, behavior: "instant" });
    scroll();
    // Until then images may move it, and the browser may scroll to the address's anchor.
    if (document.readyState !== "complete") {
      await new Promise((loaded) => addEventListener("load", loaded));
      scroll();
    }
  }

  addEventListener("hashchange", reveal);
  const view = page && history.state?.view;
  if (!view) reveal();
  if (!page) return;
  Promise.resolve(view && restore(view)).finally(() => (isRestored = true));
  // A click may leave the page at once, and any other may open something.
  addEventListener("click", ({ target }) => (target.closest?.("a") ? save() : saveSoon()), true);
  for (const type of ["scroll", "hashchange"]) addEventListener(type, saveSoon, { passive: true });
  page.addEventListener("toggle", saveSoon, true);
})();
