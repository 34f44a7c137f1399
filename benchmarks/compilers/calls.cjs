// Prints each call's place, and then those where tsc finds the callee declared.
// Usage: node calls.cjs FILE_THAT_LISTS_SOURCES, with typescript on NODE_PATH. Nothing is emitted.
const fs = require("node:fs");
const path = require("node:path");
const ts = require("typescript");

const sources = fs.readFileSync(process.argv[2], "utf8").split("\n").filter(Boolean);
const config = ts.findConfigFile(path.dirname(path.resolve(sources[0])), ts.sys.fileExists);
const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic() {} };
const own = config ? ts.getParsedCommandLineOfConfigFile(config, {}, host).options : {};
const program = ts.createProgram(sources, { target: ts.ScriptTarget.ESNext, ...own, noEmit: true });
const checker = program.getTypeChecker();

function place(node) {
  const file = node.getSourceFile();
  const { line, character } = file.getLineAndCharacterOfPosition(node.getStart());
  return `${path.relative(".", file.fileName)}:${line + 1}:${character + 1}`;
}

/** A parameter or a function's variable is no definition, unless it is a function itself. */
function isLocal(node) {
  if (ts.isParameter(node)) return !ts.isParameterPropertyDeclaration(node, node.parent);
  const isVariable = ts.isVariableDeclaration(node) || ts.isBindingElement(node);
  const isFunction = node.initializer && ts.isFunctionLike(node.initializer);
  return isVariable && !isFunction && Boolean(ts.findAncestor(node, ts.isFunctionLike));
}

function declarations(name) {
  let symbol = checker.getSymbolAtLocation(name);
  if (symbol && symbol.flags & ts.SymbolFlags.Alias) symbol = checker.getAliasedSymbol(symbol);
  // `{ open }` declares a property, but what is called is the function that it names.
  return (symbol?.declarations ?? []).flatMap((one) => {
    const named = ts.isShorthandPropertyAssignment(one) && checker.getShorthandAssignmentValueSymbol(one);
    const meant = named && named.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(named) : named;
    return [one, ...(meant?.declarations ?? [])];
  });
}

function visit(node) {
  if (ts.isCallExpression(node)) {
    const callee = node.expression;
    const name = ts.isPropertyAccessExpression(callee) ? callee.name : callee;
    const found = ts.isMemberName(name) ? declarations(name) : [];
    if (found.length) {
      const places = found.filter((one) => !isLocal(one)).map((one) => place(one.name ?? one));
      console.log([place(name), ...places].join("\t"));
    }
  }
  ts.forEachChild(node, visit);
}

for (const source of sources) visit(program.getSourceFile(source));
