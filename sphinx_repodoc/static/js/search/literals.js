/* The texts that every match of a regular expression holds, so that the index can be asked.
   What is not understood is taken to match anything: that costs time, and never a result. */

repodocSearch.literalsOf = (() => {
  const MOST = 12;
  const TOKEN =
    /\[(?:\\.|[^\]\\])*\]|\((?:\?(?:<[^=!>]+>|<?[=!]|[a-z-]*:))?|\\(?:x\w{0,2}|u\w{0,4}|c[A-Za-z]?|k<\w*>|\d+|.)|(?:[*+?]|\{\d+,?\d*\})\??|./gs;
  const IS_REPEAT = /^(?:[*+?]|\{\d+,?\d*\})/;
  const ANYTHING = [[]];

  /** Both needs hold. A need is a list of alternatives, each a list of texts. */
  function both(one, other) {
    if (one.length * other.length > MOST) return one;
    return one.flatMap((texts) => other.map((more) => [...texts, ...more]));
  }

  function alternatives(tokens) {
    const found = [...sequence(tokens)];
    while (tokens.shift() === "|") found.push(...sequence(tokens));
    return found.length > MOST ? ANYTHING : found;
  }

  function sequence(tokens) {
    let need = ANYTHING;
    let run = "";
    const endRun = () => {
      if (run) need = both(need, [[run]]);
      run = "";
    };
    while (tokens.length && tokens[0] !== "|" && tokens[0] !== ")") {
      const token = tokens.shift();
      const inner = token[0] === "(" && alternatives(tokens);
      const repeat = IS_REPEAT.test(tokens[0] ?? "") ? tokens.shift() : "";
      const isOptional = /^(?:[*?]|\{0+\D)/.test(repeat);
      const letter = /^\\([^a-z0-9])$|^([^.^$([\\])$/is.exec(token);
      if (letter && !isOptional) run += letter[1] ?? letter[2];
      if (!letter || repeat) endRun();
      // A look ahead or behind may be negative, and a group may have flags of its own.
      if (inner && !isOptional && /^\((?:\?:|\?<[^=!].*)?$/.test(token)) need = both(need, inner);
    }
    endRun();
    return need;
  }

  /** Return alternatives, each a list of texts. The expression must be valid. */
  return (source) => alternatives(source.match(TOKEN) ?? []);
})();
