/* Fit the repository's pages into Sphinx's search: a file that the query names comes first, then
   the site's own prose, then our other pages, each with its summary. */
"use strict";

(() => {
  // A theme or an extension may have replaced Sphinx's search.
  if (typeof Scorer === "undefined") return;
  const { prefix } = document.currentScript.dataset;
  const isOurs = (docname) => docname.startsWith(prefix);
  const parsed = (html) => new DOMParser().parseFromString(html, "text/html");
  let named = new Map(); // the pages that the query names, each with the depth of its path

  const scoreOf = Scorer.score?.bind(Scorer) ?? ((result) => result[4]);
  Scorer.score = (result) => {
    const [docname] = result;
    if (named.has(docname)) return 1e6 - named.get(docname);
    return scoreOf(result) - (isOurs(docname) ? 1e6 : 0);
  };

  if (typeof Search === "undefined") return;
  const { query, performTermsSearch, makeSearchSummary } = Search;
  if (!query || !performTermsSearch || !makeSearchSummary) return;

  /** A page's title is its path, as HTML. */
  const pathOf = (title) => (/[&<]/.test(title) ? parsed(title).body.textContent : title);

  function pagesNamed(text) {
    const typed = text.trim().replaceAll("\\", "/");
    // A bare word may be prose: `license` does not name LICENSE, nor `net` a folder.
    const fold = (path) => (/[./]/.test(typed) ? path.toLowerCase() : path);
    const end = `/${fold(typed).replace(/^\.?\//, "")}`;
    const ends = typed.includes("/") ? [end, `${end}/`] : [end];
    const { docnames, titles } = Search._index;
    const found = new Map();
    docnames.forEach((docname, number) => {
      const path = isOurs(docname) && end !== "/" ? `/${fold(pathOf(titles[number]))}` : "";
      if (ends.some((one) => path.endsWith(one))) found.set(docname, path.split("/").length);
    });
    return found;
  }

  Search.query = (text, ...rest) => {
    named = pagesNamed(text);
    return query.call(Search, text, ...rest);
  };

  Search.performTermsSearch = (terms, ...rest) => {
    const search = (some) => performTermsSearch.call(Search, some, ...rest);
    // Sphinx lets a word of two letters stand in for any other, and `py` is in most titles.
    const having = [...terms].map((term) => new Set(search(new Set([term])).map(([name]) => name)));
    const stemmer = new Stemmer();
    const isByExtension = (title) => {
      const [, before, extension] = /^(.*[^/])\.(\w+)$/.exec(title.toLowerCase()) ?? [];
      const isAll = extension && terms.size === 1 && terms.has(stemmer.stemWord(extension));
      return isAll && !before.split(/\W/).includes(extension);
    };
    const results = search(terms).filter(
      ([docname, title]) =>
        !isOurs(docname) || (having.every((pages) => pages.has(docname)) && !isByExtension(title)),
    );
    // Sphinx drops numbers and common words from a query, and a file may be called so.
    const { docnames, titles, filenames } = Search._index;
    docnames.forEach((docname, number) => {
      if (named.has(docname)) results.push([docname, titles[number], "", null, 0, filenames[number], "text"]);
    });
    return results;
  };

  Search.makeSearchSummary = (html, ...rest) => {
    const page = html.includes("repodoc/repodoc.js") && parsed(html).querySelector(".repodoc#repodoc");
    if (!page) return makeSearchSummary.call(Search, html, ...rest);
    const summary = document.createElement("p");
    summary.className = "context";
    summary.textContent = page.querySelector(".rd-lead")?.textContent ?? "";
    return summary;
  };
})();
