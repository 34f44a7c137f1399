/* What a query of the finder means, be it typed or pasted from code or an error message. */

repodoc.query = (() => {
  const { reading } = repodoc.matching;
  const NAME = String.raw`[\p{L}_$][\p{L}\p{N}_$]*`;
  const CHAIN = String.raw`${NAME}(?:(?:\??\.|::|->)${NAME})*`;
  const KEYWORD = "def|class|fn|func|function|struct|enum|union|trait|interface|type|const|let|var";
  const ACCESS = String.raw`export|default|pub(?:\(\w+\))?|public|private|protected`;
  const MODIFIER = `${ACCESS}|async|static|final|abstract|unsafe`;

  /** Each gives a path, a line, and perhaps the last line of a range. */
  const PLACES = [
    /File "(.+?)", line (\d+)/, // Python
    /^(.*?[^\s:])(?::|#L)(\d+)(?:C\d+)?(?:-L?(\d+))?(?:C\d+)?(?![\w/.])/, // most tools, and forges
    /^(.+?\.\w+)\((\d+)(?:,\d+)?\) ?:/, // MSVC and TypeScript
  ];
  /** Each gives a name, or its parts. */
  const CODE = [
    String.raw`^func \([^()]*?(${NAME})(?:\[.*?\])?\) (${NAME})`, // a method in Go
    String.raw`^(?:[\w:*&]+\s+)+[*&]*(${CHAIN})\(`, // a function after its type or keyword
    String.raw`^(?:(?:${MODIFIER}|${KEYWORD})\s+)*(?:${KEYWORD}|#define)\*?\s+(${CHAIN})`,
    String.raw`(?:super\(\)\.)?(${CHAIN})!?\(`, // a call
    String.raw`^[@&*]?(${NAME}(?:\??\.|->)${CHAIN})[,;]?$`, // a member
    String.raw`^@(${NAME})$`, // a decorator
  ].map((pattern) => new RegExp(pattern, "u"));

  const firstMatch = (patterns, text) => patterns.map((one) => one.exec(text)).find(Boolean);

  /** Part a path from its lines, and from what tools print around it. */
  function place(text) {
    const [, path, first, last] = firstMatch(PLACES, text) ?? [];
    if (!path) return [text.replace(/^(["'`])(.+)\1$/, "$2").replace(/(\.\w+)(:|#L?)$/, "$1"), []];
    return [path.replace(/^.*\((?![^(]*\))|^(at|-->) /, ""), last ? [first, last] : [first]];
  }

  /** `Pool.get` may be one name, as `pool.py` is, or `get` in `Pool`. So may `net/pool.py`. */
  function cut(text) {
    const cuts = [/^()(.*)$/s, /^(.*\/)(.+)$/s, /^(.*[/\s])(.+)$/s, /^(.*[/\s.:#])(.+)$/s];
    const found = new Map();
    for (const [, before, name] of cuts.map((one) => one.exec(text)).filter(Boolean)) {
      found.set(name, reading(name, before));
    }
    return [...found.values()];
  }

  /** The readings of a definition or a use as code spells it, if the text is one. */
  function inCode(text) {
    const [, ...names] = (!/^[^(]*\//.test(text) && firstMatch(CODE, text)) || [];
    if (!names.length) return null;
    const chain = names.join(".").replace(/\?\.|->/g, ".");
    const [, before, name] = /^(.*[.:]|)(.+)$/.exec(chain);
    // Before a dot there may be any variable, which says nothing of the name's class.
    const member = { ...reading(name, before), mayBeVariable: before.endsWith(".") };
    // `type check` and `pool.py` look like code, and may still be names as they stand.
    return [reading(text, ""), { ...member, isExtract: chain !== text }];
  }

  /**
   * Return the `readings` of a query as a name, its `segments` as a path, the `lines` that it
   * names, and the `ending` of file names that `.toml` or `*.toml` asks for.
   */
  function parse(typed) {
    const [path, lines] = place(typed.trim());
    const slashed = path.replaceAll("\\", "/");
    const text = slashed.replace(/\/+$/, "");
    const segments = text.split("/").filter((segment) => !/^\.{0,2}$/.test(segment));
    const [, star, ending] = /^(\*?)((?:\.[^.\s]+)+)$/.exec(segments.at(-1)?.toLowerCase() ?? "") ?? [];
    const ways = star ? [] : (!lines.length && inCode(text)) || cut(text);
    const readings = ways.filter((one) => one.letters);
    const isPath = slashed.includes("/") || lines.length > 0;
    return { readings, segments, lines, ending, isPath, isFolder: text !== slashed };
  }

  return { parse };
})();
