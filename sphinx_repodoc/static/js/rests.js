/* What a page holds compressed: the end of a long list, which "and 67 more" shows in place, and
   on a large page the uses of its symbols. */

repodoc.rests = (() => {
  const { page, make, inflate } = repodoc;
  const holders = [...(page?.querySelectorAll("[data-rest]") ?? [])];
  const started = new Map();

  function offer(holder) {
    const words = holder.textContent;
    const click = async () => {
      const [first] = await expand(holder);
      // The button is gone, so the reader goes on from the first new entry.
      if (first.tabIndex < 0) first.tabIndex = -1;
      first.focus({ preventScroll: true });
    };
    const button = make("button", { type: "button", class: "rd-rest", click }, words.trim());
    holder.replaceChildren(words.startsWith(" ") ? " " : "", button);
  }

  /** Resolve to the new links, followed by the list itself. */
  function expand(holder) {
    if (!started.has(holder)) started.set(holder, unpack(holder));
    return started.get(holder);
  }

  async function markupOf(packed) {
    const template = make("template");
    // It is markup of our own, escaped like the page around it.
    template.innerHTML = await inflate(packed).text();
    return template.content;
  }

  async function unpack(holder) {
    const markup = await markupOf(holder.dataset.rest);
    const found = [...markup.querySelectorAll("a"), holder.parentElement];
    markup.querySelectorAll("[data-rest]").forEach(offer);
    holder.replaceWith(markup);
    return found;
  }

  async function completeUses(holder) {
    const lists = [...(await markupOf(holder.dataset.uses)).children];
    const firstFew = page.querySelectorAll(".rd-uses > ul");
    lists.forEach((list, number) => firstFew[number].replaceWith(...list.childNodes));
  }

  holders.forEach(offer);
  const uses = [...(page?.querySelectorAll("[data-uses]") ?? [])].map(completeUses);
  return {
    /** The numbers of those that are shown, which `show` takes. */
    shown: () => holders.flatMap((holder, number) => (started.has(holder) ? [number] : [])),
    show: (numbers) =>
      Promise.all([...uses, ...holders.filter((_, n) => numbers.includes(n)).map(expand)]),
  };
})();
