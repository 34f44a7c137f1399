/* In Sphinx's search, list the repository's pages after the site's own prose. */
"use strict";

(() => {
  // A theme or an extension may have replaced Sphinx's search.
  if (typeof Scorer === "undefined") return;
  const { prefix } = document.currentScript.dataset;
  const scoreOf = Scorer.score?.bind(Scorer) ?? ((result) => result[4]);
  Scorer.score = (result) => scoreOf(result) - (result[0].startsWith(prefix) ? 1e6 : 0);
})();
