/* The signature and summary of a linked name, shown while it has the pointer or the focus. */

(() => {
  const { make, paint } = repodoc;
  const DELAY = 180; // milliseconds, so that crossing a listing shows nothing
  const MARGIN = 8;
  const tables = new Map();
  const card = make("div", { class: "rd-hint", id: "rd-hint", role: "tooltip", hidden: "" });
  let described, timer;

  /** `data-hints` has one entry for each distinct address, in the order of first use. */
  function hintOf(listing, link) {
    const href = (a) => a.getAttribute("href");
    if (!tables.has(listing)) {
      const hints = JSON.parse(listing.dataset.hints);
      const addresses = new Set([...listing.querySelectorAll("pre a")].map(href));
      tables.set(listing, new Map([...addresses].map((address, i) => [address, hints[i]])));
    }
    return tables.get(listing).get(href(link));
  }

  function show(listing, link) {
    const [signature, summary] = hintOf(listing, link);
    card.replaceChildren(make("code", {}, signature), summary && make("div", {}, summary));
    listing.after(card);
    paint(card);
    card.style.left = 0;
    card.hidden = false;
    const name = link.getBoundingClientRect();
    const { width, height } = card.getBoundingClientRect();
    const room = document.documentElement.clientWidth - width - MARGIN;
    const fitsBelow = name.bottom + height + 2 * MARGIN < innerHeight;
    card.style.left = `${Math.max(MARGIN, Math.min(name.left, room))}px`;
    card.style.top = `${fitsBelow ? name.bottom + MARGIN : name.top - height - MARGIN}px`;
    (described = link).setAttribute("aria-describedby", card.id);
  }

  function hide() {
    clearTimeout(timer);
    if (!described) return;
    card.hidden = true;
    described.removeAttribute("aria-describedby");
    described = null;
  }

  for (const listing of document.querySelectorAll(".rd-listing")) {
    const enter = ({ target }) => {
      hide();
      if (target.matches("a")) timer = setTimeout(show, DELAY, listing, target);
    };
    for (const type of ["mouseover", "focusin"]) listing.addEventListener(type, enter);
    for (const type of ["mouseleave", "focusout", "click"]) listing.addEventListener(type, hide);
  }
  addEventListener("scroll", () => described && hide(), { capture: true, passive: true });
  addEventListener("keydown", (event) => event.key === "Escape" && hide());
})();
