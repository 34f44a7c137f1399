/* A list of results that fills as they are found, by section and file, and can be stopped. */

repodocSearch.results = (() => {
  const { make, searchUrl } = repodoc;
  const { placeUrl, count, Refusal } = repodocSearch;
  const FIRST = 50;
  const MORE = 500;
  const BYTES_UNASKED = 10e6; // a phone may be paying for them
  const [LEAD, WIDTH] = [60, 240]; // of a long line: the characters before the match, and in all

  /** The line's text around its first match, with the matches marked. */
  function excerpt({ text, spans }) {
    const [first = 0] = spans[0] ?? [];
    const indent = Math.min(text.length - text.trimStart().length, spans.length ? first : Infinity);
    const from = text.length - indent > WIDTH ? Math.max(indent, first - LEAD) : indent;
    const to = from + WIDTH;
    const parts = [from > indent ? "\u2026" : ""];
    let at = from;
    for (const [start, end] of spans.filter(([start, end]) => start < Math.min(end, to))) {
      parts.push(text.slice(at, start), make("mark", {}, text.slice(start, (at = Math.min(end, to)))));
    }
    return make("code", {}, ...parts, text.slice(at, to), text.length > to ? "\u2026" : "");
  }

  function enclosing({ path, inside: [qualname, kind, line] }) {
    const title = `${/function|method/.test(kind) ? "Callers" : "Uses"} of ${qualname}`;
    const href = searchUrl({ uses: `${path}::${qualname}`, line });
    const short = /(?:[^.:]+(?:\.|::))?[^.:]+$/.exec(qualname)?.[0] ?? qualname;
    return make("a", { class: "rd-inside", href, title }, `in ${short}`);
  }

  function row(hit) {
    const number = make("span", { class: "rd-number" }, hit.line);
    const link = make("a", { class: "rd-hit", href: placeUrl(hit, `L${hit.line}`) }, number, excerpt(hit));
    return make("div", { role: "listitem" }, link, hit.inside ? enclosing(hit) : "");
  }

  /** A titled part of the list. It is hidden until it has a result. */
  function section(title, level) {
    const tally = make("span", { class: "rd-count" });
    const heading = title && make(`h${level}`, {}, `${title} `, tally);
    const element = make("div", { class: "rd-found", hidden: "" }, heading);
    const lists = new Map();
    let size = 0;
    return {
      element,
      add(hit) {
        if (!lists.has(hit.path)) {
          const group = hit.group && hit.group !== "code" ? make("span", { class: "rd-aside" }, hit.group) : "";
          const name = make("div", { class: "rd-name" }, make("a", { href: placeUrl(hit) }, hit.path), group);
          lists.set(hit.path, make("div", { role: "list" }));
          element.append(make("div", { class: "rd-holder" }, name, lists.get(hit.path)));
        }
        // A large file is in several blocks, which are not always read in order.
        const [list, added] = [lists.get(hit.path), Object.assign(row(hit), { line: hit.line })];
        let before = list.lastChild;
        while (before && before.line > hit.line) before = before.previousSibling;
        if (before) before.after(added);
        else list.prepend(added);
        size++;
        element.hidden = false;
        return added;
      },
      settle(isComplete) {
        tally.textContent = size.toLocaleString("en") + (isComplete ? "" : "+");
      },
    };
  }

  /**
   * Show what `hits(progress)` yields. `titles` are those of its sections, by key; `describe` words
   * the numbers; `onLimit` hears how many the reader has asked for. Returns the element and a
   * promise of the first results.
   */
  return ({ hits, titles, level, describe, limit = FIRST, onLimit, signal }) => {
    const sections = new Map(Object.entries(titles).map(([key, title]) => [key, section(title, level)]));
    const progress = { bytes: 0, share: 0 };
    const source = hits(progress);
    const paths = new Set();
    let [queue, shown, isRead, isRunning, isStopped, problem] = [[], 0, false, false, false, ""];
    let reading; // outlives a stop, so that going on loses nothing

    const status = make("span", { role: "status" });
    const meter = make("progress", { "aria-label": "Share searched", value: 0 });
    const button = (title, click) => make("button", { type: "button", click }, title);
    const stop = button("Stop", () => (isStopped = true));
    const stopped = () => new Promise((resolve) => (stop.onclick = () => resolve()));
    const more = button("Show more", () => go(shown < limit ? limit : shown + MORE));
    const all = button("Show all", () => go(Infinity));
    const footer = make("div", { class: "rd-actions" }, more, all);
    const header = make("div", { class: "rd-actions rd-summary" }, status, meter, stop);
    const parts = [...sections.values()].map((part) => part.element);
    const element = make("div", { class: "rd-results" }, header, ...parts, footer);

    function update() {
      const isComplete = isRead && !queue.length && !problem;
      const numbers = { shown, files: paths.size, isComplete, total: isRead && !problem && shown + queue.length };
      const percent = `${Math.floor(progress.share * 100)}% searched`;
      const isPaused = !isRunning && !isRead && shown < limit;
      const note = isPaused ? `. Stopped at ${percent}, after loading ${(progress.bytes / 1e6).toFixed(1)} MB.` : "";
      const searching = isRunning && !shown ? "Searching\u2026" : describe(numbers) + note;
      status.textContent = problem ? `${problem}${shown ? " The results are incomplete." : ""}` : searching;
      status.classList.toggle("rd-problem", Boolean(problem));
      element.setAttribute("aria-busy", isRunning);
      meter.value = progress.share;
      meter.hidden = stop.hidden = !isRunning;
      footer.hidden = isRunning || isComplete || Boolean(problem);
      more.textContent = isPaused ? "Go on" : "Show more";
      sections.forEach((part) => part.settle(isComplete));
    }

    async function read() {
      const next = await Promise.race([(reading ??= source.next()), stopped()]);
      if (next) [queue, isRead, reading] = [next.value ?? [], next.done, null];
    }

    async function fill() {
      const budget = limit === Infinity ? Infinity : progress.bytes + BYTES_UNASKED;
      let first;
      while (!signal.aborted) {
        for (const hit of queue.splice(0, Math.min(limit - shown, MORE))) {
          const added = sections.get(hit.section).add(hit);
          first ??= added;
          paths.add(hit.path);
          shown++;
        }
        update();
        if (isStopped || (queue.length ? shown >= limit : isRead || progress.bytes > budget)) break;
        // With much to show, let the browser draw, and hear the Stop button.
        if (queue.length) await new Promise((resolve) => setTimeout(resolve));
        else await read();
      }
      return first;
    }

    async function go(wanted) {
      const hadFocus = footer.contains(document.activeElement);
      [limit, isRunning, isStopped] = [wanted, true, false];
      onLimit(limit);
      const first = await fill().catch((error) => {
        problem = error instanceof Refusal ? error.message : "Some of the data did not load. Reload the page.";
      });
      const wasOnStop = document.activeElement === stop;
      isRunning = false;
      update();
      if (wasOnStop) more.focus({ preventScroll: true });
      else if (hadFocus) first?.firstChild.focus({ preventScroll: true });
    }

    return { element, ready: go(limit) };
  };
})();
