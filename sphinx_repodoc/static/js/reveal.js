/* Open the folds around the target of a link, which not every browser does by itself. */

(() => {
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

  addEventListener("hashchange", reveal);
  reveal();
})();
