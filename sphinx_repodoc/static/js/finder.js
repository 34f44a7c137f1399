/* The "Go to file or symbol" dialog: a combobox over the results of lookup.js. */

repodoc.finder = (() => {
  const { page, path = "", address = "", matching, lookup, paths, tree } = repodoc;
  const { load, pageUrl, searchUrl, make, paint, dialog } = repodoc;
  if (!page) return null;
  const TITLE = "Go to file or symbol";
  const SHOWN = 50; // for each round
  const folderOf = (text) => text.slice(0, text.lastIndexOf("/") + 1);
  let element, answering;
  let active = 0;
  let latest = 0;

  const input = make("input", {
    type: "text",
    role: "combobox",
    placeholder: TITLE,
    "aria-label": TITLE,
    "aria-controls": "rd-results",
    "aria-expanded": false,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
    maxlength: 1000,
    input: () => ask(),
  });
  const folders = [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1));
  const scope = make(
    "select",
    { "aria-label": "Folder to look in", change: () => ask() },
    make("option", { value: "" }, "Everywhere"),
    ...folders.map((folder) => make("option", { value: folder }, `In ${folder}`)),
  );
  const results = make("div", { id: "rd-results", role: "listbox", "aria-label": "Results" });
  const status = make("span", { role: "status" });

  function open() {
    const keys = make("span", {}, "\u2191\u2193 choose \u00b7 Enter opens \u00b7 Esc closes");
    element ??= dialog(
      "rd-finder",
      TITLE,
      make("div", { class: "rd-query" }, input, folders.length ? scope : ""),
      results,
      make("div", { class: "rd-status" }, status, keys),
    );
    element.onkeydown = onKey;
    paint(element);
    paint(scope);
    element.showModal();
    input.select();
    load("finder/shards").catch(() => {});
    ask();
  }

  function ask(rounds = 1) {
    const turn = ++latest;
    const query = input.value.trim();
    results.setAttribute("aria-busy", true);
    const failed = () => [[], "The index did not load. Reload the page."];
    answering = (query ? answer(query, rounds) : neighbours()).catch(failed).then(([options, text]) => {
      if (turn !== latest) return;
      if (query && repodoc.hasTextSearch) options.push(textSearch(query));
      options.forEach((option, index) => (option.id = `rd-result-${index}`));
      results.replaceChildren(...options);
      results.removeAttribute("aria-busy");
      input.setAttribute("aria-expanded", options.length > 0);
      status.textContent = text;
      activate(rounds > 1 ? Math.min(active, options.length - 1) : 0);
    });
  }

  async function answer(text, rounds) {
    const query = repodoc.query.parse(text);
    const { hits, isComplete } = await lookup.search(query, scope.value, rounds);
    const options = hits.slice(0, SHOWN * rounds).map(({ row, parts }) => option(row, parts, query.lines));
    if (!isComplete || hits.length > options.length) {
      const more = { role: "option", class: "rd-more", click: () => ask(rounds * 2) };
      options.push(make("div", more, isComplete ? "Show more" : "Search further"));
    }
    const number = `${hits.length.toLocaleString("en")} ${hits.length === 1 ? "match" : "matches"}`;
    return [options, isComplete ? number : `${number} so far`];
  }

  /** Before anything is typed, offer what is beside this page. */
  async function neighbours() {
    const children = (await tree.children(folderOf(address))).slice(0, SHOWN);
    const options = children.map((child) => option(paths.rowOf(child, folderOf(path))));
    return [options, "Type part of a name, its initials, or folder/name"];
  }

  function option(row, parts = [], lines = []) {
    const isPage = row.kind === "file" || row.kind === "folder";
    const anchor = lines.map((line) => `L${Number(line)}`).join("-") || encodeURIComponent(row.anchor);
    const href = pageUrl(row.address, row.kind === "folder") + (anchor && `#${anchor}`);
    const name = matching.pieces(row.name, parts).map((text, i) => (i % 2 ? make("b", {}, text) : text));
    if (lines.length) name.push(make("span", { class: "rd-aside" }, `:${lines.join("-")}`));
    const outer = make("span", { class: "rd-aside rd-outer", title: row.outer }, make("bdi", {}, row.outer));
    const place = isPage ? folderOf(row.path) : row.path;
    return make(
      "a",
      { role: "option", href, tabindex: -1, click: leave },
      make("span", { class: row.classes }, row.kind),
      make("code", {}, row.outer && outer, make("span", { class: "rd-name" }, ...name)),
      make("span", { class: "rd-place", title: place }, make("bdi", {}, place)),
    );
  }

  function textSearch(q) {
    // The search page reads its `path` as gitignore does.
    const folder = scope.value && { path: `/${scope.value.replace(/[\\*?[\] ]/g, "\\$&")}` };
    const href = searchUrl({ q, ...folder });
    const attributes = { role: "option", class: "rd-more", href, tabindex: -1, click: leave };
    return make("a", attributes, `Search the text for \u201c${q}\u201d`);
  }

  function leave(event) {
    if (!event.ctrlKey && !event.metaKey) element.close();
  }

  function activate(index) {
    results.children[active]?.removeAttribute("aria-selected");
    const option = results.children[(active = index)];
    if (!option) return input.removeAttribute("aria-activedescendant");
    option.setAttribute("aria-selected", true);
    option.scrollIntoView({ block: "nearest", behavior: "instant" });
    input.setAttribute("aria-activedescendant", option.id);
  }

  async function onKey(event) {
    // In the menu of folders, the arrows choose a folder.
    const step = event.target !== scope && { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing || !(step || event.key === "Enter")) return;
    event.preventDefault();
    // A fast typist means the answer to what is typed, and not the one on show.
    await answering;
    const { length } = results.children;
    if (!length) return;
    const { href } = results.children[active];
    if (step) activate((active + step + length) % length);
    else if (href && (event.ctrlKey || event.metaKey)) window.open(href);
    else results.children[active].click();
  }

  return { TITLE, open };
})();
