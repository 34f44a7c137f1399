/* The search page: its form, and the results for the query in its address. */

(() => {
  const { page, make, searchUrl, hasTextSearch } = repodoc;
  const { loadContents, placeUrl, count, Refusal, results, textSearch, uses } = repodocSearch;
  const SYMBOL = /^[^\s:]+\.\w+::\S+$/;
  const siteTitle = document.title;
  const output = make("div", { id: "rd-output" });
  let running = new AbortController();

  const textField = { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: false };
  const field = (name, label, placeholder) => make("input", { ...textField, name, placeholder, "aria-label": label });
  const option = (name, label) =>
    make("label", {}, make("input", { type: "checkbox", name, value: 1, change: () => form.requestSubmit() }), label);
  const form = make(
    "form",
    { class: "rd-form", submit },
    field("q", "Text to find", "Text to find"),
    make("button", {}, "Search"),
    field("path", "Path, in gitignore syntax", "Path, such as src/ or *.py"),
    option("case", "Match case"),
    option("regex", "Regular expression"),
  );
  const notice = (text) => make("p", { class: "rd-notice", role: "alert" }, text);

  function submit(event) {
    event.preventDefault();
    const filled = [...new FormData(form)].filter(([, value]) => value);
    history.pushState(null, "", searchUrl(filled));
    show();
  }

  // Back must find as many results as there were.
  const remembered = () => history.state?.search ?? {};
  const remember = (facts) => history.replaceState({ ...history.state, search: { ...remembered(), ...facts } }, "");
  const list = (name, settings) =>
    results({
      ...settings,
      limit: remembered()[name] ?? settings.limit,
      onLimit: (limit) => remember({ [name]: limit }),
      signal: running.signal,
    });

  /** Word a list's size. `known` is its total, where the data tells that before it is read. */
  const numbers = (noun, known, none) => (now) => {
    if (now.isComplete) return now.shown ? `${count(now.shown, noun)} in ${count(now.files, "file")}` : none;
    const total = now.total || known;
    return total ? `${now.shown.toLocaleString("en")} of ${count(total, noun)}` : `${count(now.shown, noun)} so far`;
  };

  function showText(parameters) {
    const isOn = (name) => !["", "0", "false"].includes(parameters.get(name) ?? "");
    const [text, path] = ["q", "path"].map((name) => parameters.get(name) ?? "");
    const query = { text, path, matchesCase: isOn("case"), isRegex: isOn("regex") };
    [form.q.value, form.path.value, form.case.checked, form.regex.checked] = Object.values(query);
    if (!hasTextSearch) throw new Refusal("This site is built without the search of its text.");
    if (!text) return form.q.focus();
    document.title = `${text} \u2013 ${siteTitle}`;
    const describe = numbers("line", 0, "No line matches.");
    const hits = (progress) => textSearch.hits(query, progress, running.signal);
    const { element, ready } = list("text", { hits, titles: textSearch.SECTIONS, level: 2, describe });
    const asSymbol = make("a", { href: searchUrl({ uses: text }) }, `List the uses of ${text}`);
    output.append(SYMBOL.test(text) ? make("p", { class: "rd-text" }, asSymbol) : "", element);
    return ready;
  }

  function usesHeading(symbols, hasLine) {
    const [{ path, kind, name, qualname }] = symbols;
    const place = (symbol) => make("a", { href: placeUrl(symbol, symbol.anchor) }, `${path}:${symbol.line}`);
    const links = [[" in ", place(symbols[0])], ...symbols.slice(1).map((symbol) => [", ", place(symbol)])];
    const asText = make("a", { href: searchUrl({ q: name, case: 1 }) }, `Search the text for ${name}`);
    if (hasLine) {
      const query = { uses: `${path}::${qualname}`, line: symbols[0].line };
      history.replaceState(history.state, "", searchUrl(query));
    }
    document.title = `Uses of ${qualname} \u2013 ${siteTitle}`;
    return [
      make("h2", {}, "Uses of ", make("code", {}, qualname)),
      make("p", { class: "rd-text" }, kind, ...links.flat(), ...(hasTextSearch ? [" \u00b7 ", asText] : [])),
    ];
  }

  async function showUses(parameters) {
    const { signal } = running;
    form.reset();
    if (!(await loadContents()).directory) throw new Refusal("This site is built without symbols or source.");
    const line = Number(parameters.get("line"));
    const { symbols, bases, resolved, through, unresolved } = await uses.of(parameters.get("uses"), line);
    if (signal.aborted) return;
    const part = (name, title, about, settings) => {
      const { element, ready } = list(name, { level: 3, ...settings });
      const heading = title ? [make("h2", {}, title), make("p", { class: "rd-text rd-aside" }, about)] : [];
      output.append(make("div", { id: `rd-${name}` }, ...heading, element));
      return ready;
    };
    const jump = (name, text) => {
      const click = () => document.getElementById(`rd-${name}`).scrollIntoView();
      return make("button", { type: "button", click }, text);
    };
    const beneath = [
      through ? jump("through", "Calls through a base \u2193") : "",
      unresolved ? jump("unresolved", `${count(unresolved.total, "more line")} with this name \u2193`) : "",
    ];
    output.append(...usesHeading(symbols, line), make("div", { class: "rd-actions" }, ...beneath));
    await Promise.all([
      part("resolved", "", "", {
        hits: resolved.hits,
        titles: uses.SECTIONS,
        limit: 200,
        describe: numbers("resolved use", resolved.total, "No use was resolved."),
      }),
      through &&
        part("through", "Through a base", "These name a method that this one overrides, so they may reach it.", {
          hits: through.hits,
          titles: Object.fromEntries(bases.map((base) => [base, `Through ${base}`])),
          describe: numbers("line", 0, "Only calls that name the base itself, which do not reach this method."),
        }),
      unresolved &&
        part("unresolved", "Same name, not resolved", "We could not tell what the name means on these lines.", {
          hits: unresolved.hits,
          titles: { unresolved: "" },
          describe: numbers("line", unresolved.total, ""),
        }),
    ]);
  }

  async function show() {
    running.abort();
    const { signal } = (running = new AbortController());
    const parameters = new URLSearchParams(location.search);
    // reveal.js has kept it, but could not go there while the page was empty.
    const scroll = history.state?.view?.top;
    shownQuery = location.search;
    document.title = siteTitle;
    output.replaceChildren();
    try {
      await (parameters.has("uses") ? showUses : showText)(parameters);
      if (scroll && !signal.aborted) scrollTo({ top: scroll, behavior: "instant" });
    } catch (error) {
      const message = error instanceof Refusal ? error.message : "The data did not load. Reload the page.";
      if (!signal.aborted) output.append(notice(message));
    }
  }

  // pydata-sphinx-theme loads Sphinx's search on every page, and it would take `?q=` for its own.
  if (typeof Search !== "undefined") {
    const { performSearch } = Search;
    Search.performSearch = () => {};
    addEventListener("load", () => (Search.performSearch = performSearch));
  }

  let shownQuery;
  page.querySelector(".rd-notice").replaceWith(hasTextSearch ? form : "", output);
  addEventListener("popstate", () => location.search !== shownQuery && show());
  show();
})();
