/* Match paths against one pattern in gitignore's syntax. */

repodocSearch.pathFilter = (() => {
  const { escapeRegExp, Refusal } = repodocSearch;
  const TOKEN = /\\.|\[[!^]?(?:\\.|[^\\])(?:\\.|[^\]\\])*\]|\*+|./gsu;

  /** A test of one name. It keeps the set of places reached, so no pattern takes long. */
  function nameTest(pattern) {
    const tokens = (pattern.match(TOKEN) ?? []).map((token) => {
      if (token[0] === "*") return null;
      if (token === "?") return /./su;
      if (token.length > 2 && token[0] === "[") return characterClass(token);
      return new RegExp(escapeRegExp(token.replace(/^\\(?=.)/s, "")), "u");
    });
    return (name) => matches(tokens, [...name], (token, letter) => token.test(letter));
  }

  function characterClass(token) {
    const [, not, inside] = /^\[([!^]?)(.+)\]$/su.exec(token);
    const quoted = inside.replace(/\\(.)|([^-])/gsu, (_, a, b) => `\\u{${(a ?? b).codePointAt(0).toString(16)}}`);
    try {
      return new RegExp(`[${not && "^"}${quoted}]`, "u");
    } catch {
      throw new Refusal(`The path pattern is not valid: ${token} has a range out of order.`);
    }
  }

  /** Whether `items` fit `tokens`, of which null stands for any number of items. */
  function matches(tokens, items, fits) {
    let reached = [true, ...items.map(() => false)];
    for (const token of tokens) {
      const first = reached.indexOf(true);
      if (first < 0) return false;
      reached = reached.map((_, n, before) =>
        token === null ? n >= first : n > 0 && before[n - 1] && fits(token, items[n - 1]),
      );
    }
    return reached.at(-1);
  }

  /** Return a test of a file's path. After a leading `!`, it passes the files that do not match. */
  return (written) => {
    const isNegated = written.startsWith("!");
    const pattern = written.slice(+isNegated).replace(/(?<!\\) +$/, "");
    const parts = pattern.split("/").filter(Boolean);
    const tests = parts.map((part) => (part === "**" ? null : nameTest(part)));
    // A slash before the end ties it to the root. A folder that matches brings all that is in it.
    const start = /\/./.test(pattern) ? [] : [null];
    const end = /\/(\*\*)?$/.test(pattern) ? [() => true, null] : [null];
    const tokens = [...start, ...tests, ...end];
    return (path) => matches(tokens, path.split("/"), (test, name) => test(name)) !== isNegated;
  };
})();
