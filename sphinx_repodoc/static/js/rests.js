/* The end of a long list. The page holds it compressed, and "and 67 more" shows it in place. */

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

  async function unpack(holder) {
    const template = make("template");
    // It is markup of our own, escaped like the page around it.
    template.innerHTML = await inflate(holder.dataset.rest).text();
    const found = [...template.content.querySelectorAll("a"), holder.parentElement];
    template.content.querySelectorAll("[data-rest]").forEach(offer);
    holder.replaceWith(template.content);
    return found;
  }

  holders.forEach(offer);
  return {
    /** The numbers of those that are shown, which `show` takes. */
    shown: () => holders.flatMap((holder, number) => (started.has(holder) ? [number] : [])),
    show: (numbers) => Promise.all(holders.filter((_, n) => numbers.includes(n)).map(expand)),
  };
})();
