/* A card for the name that has the pointer or the focus: its signature, its summary, and the way
   to its uses. */

(async () => {
  const { page, make, inflate, paint, onKey, addressOf, usesUrl } = repodoc;
  // In milliseconds. Crossing a listing shows nothing, and there is time to reach the card.
  const [DELAY, GRACE] = [180, 300];
  const [MARGIN, GAP] = [8, 2];
  const listings = [...document.querySelectorAll(".rd-listing")];
  const unpacked = await Promise.all(listings.map(({ dataset }) => inflate(dataset.hints).json()));
  const tables = new Map();
  const card = make("div", { class: "rd-hint", hidden: "" });
  let described, timer;
  let latest; // the name that the pointer or the focus came to last

  /** `data-hints` has one entry for each distinct link, in the order of first use. */
  function hintOf(link) {
    const listing = link.closest(".rd-listing");
    const key = (a) => `${a.getAttribute("href")} ${a.dataset.hint}`;
    if (!tables.has(listing)) {
      const hints = unpacked[listings.indexOf(listing)];
      const keys = new Set([...listing.querySelectorAll("pre a:not(.rd-defined)")].map(key));
      tables.set(listing, new Map([...keys].map((one, index) => [one, hints[index]])));
    }
    const [signature, summary, hasUses = true] = tables.get(listing).get(key(link));
    return { signature, summary, hasUses };
  }

  /** The URL of the uses of a name, if it leads to a definition in the repository. */
  function usesOf(link) {
    if (link.matches(".rd-defined")) return link.href;
    const line = /^#L(\d+)$/.exec(link.hash)?.[1];
    const address = page && line && hintOf(link).hasUses && addressOf(link.href);
    return address ? usesUrl(address, link.textContent, line) : "";
  }

  function show(link) {
    hide();
    const { signature, summary } = hintOf(link);
    // A summary with code in it is a list of words and code in turn.
    const pieces = [summary].flat().map((text, at) => (at % 2 ? make("code", {}, text) : text));
    const words = [make("code", {}, signature), summary && make("div", {}, ...pieces)];
    const href = usesOf(link);
    const key = make("kbd", { "aria-hidden": true }, "u");
    card.replaceChildren(
      make("div", { id: "rd-hint", role: "tooltip" }, ...words),
      href && make("a", { href, tabindex: -1, "aria-keyshortcuts": "u" }, "Uses", key),
    );
    link.closest(".rd-listing").after(card);
    paint(card);
    card.style.left = 0;
    card.hidden = false;
    const name = link.getBoundingClientRect();
    const { width, height } = card.getBoundingClientRect();
    const room = document.documentElement.clientWidth - width - MARGIN;
    const fitsBelow = name.bottom + height + 2 * MARGIN < innerHeight;
    card.style.left = `${Math.max(MARGIN, Math.min(name.left, room))}px`;
    card.style.top = `${fitsBelow ? name.bottom + GAP : name.top - height - GAP}px`;
    (described = link).setAttribute("aria-describedby", "rd-hint");
  }

  function hide() {
    clearTimeout(timer);
    if (!described) return;
    card.hidden = true;
    described.removeAttribute("aria-describedby");
    described = null;
  }

  function enter({ target }) {
    clearTimeout(timer);
    latest = target.closest("pre a");
    if (!latest || latest.matches(".rd-defined")) timer = setTimeout(hide, GRACE);
    else if (latest !== described) timer = setTimeout(show, DELAY, latest);
  }

  function leave() {
    clearTimeout(timer);
    timer = setTimeout(() => card.matches(":hover") || hide(), GRACE);
  }

  for (const listing of listings) {
    for (const type of ["mouseover", "focusin"]) listing.addEventListener(type, enter);
    for (const type of ["mouseleave", "focusout"]) listing.addEventListener(type, leave);
    listing.addEventListener("click", hide);
  }
  // The reader may have come to a name while the hints were being unpacked.
  const reached = document.querySelector(".rd-listing pre a:is(:hover, :focus)");
  if (reached) enter({ target: reached });
  card.addEventListener("mouseenter", () => clearTimeout(timer));
  card.addEventListener("mouseleave", leave);
  addEventListener("scroll", () => described && hide(), { capture: true, passive: true });
  addEventListener("keydown", (event) => event.key === "Escape" && hide());

  if (!page) return;
  onKey("u", () => {
    const focused = page.querySelector(".rd-listing a:focus");
    const pointed = card.matches(":hover") ? described : latest?.matches(":hover, :focus") && latest;
    const href = (pointed || focused) && usesOf(pointed || focused);
    if (!href) return;
    // A click in the page, because reveal.js then keeps the place for Back.
    const link = page.appendChild(make("a", { href }));
    link.click();
    link.remove();
  });
})();
