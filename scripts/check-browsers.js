// Fails if a style sheet or script uses something that one of the oldest browsers that we serve lacks.
//
// The facts are MDN's. The usual linters would miss a selector inside a script, or a method of an element, so
// this asks TypeScript what each name is. Newer syntax is caught by `target` in tsconfig.json, or listed below.
//
//   node scripts/check-browsers.js [FOLDER]    FOLDER has the tsconfig.json that names the files.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { relative, resolve } from "node:path";
import * as css from "css-tree";
import { SyntaxKind } from "typescript/ast";
import { API } from "typescript/sync";

const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");
const { oldestBrowsers, optionalFeatures } = JSON.parse(
  readFileSync(new URL("oldest-browsers.json", import.meta.url)),
);

const SELECTING = ["querySelector", "querySelectorAll", "matches", "closest"];
const PATTERNS = {
  "javascript.regular_expressions.lookbehind_assertion": /\(\?<[=!]/,
  "javascript.regular_expressions.modifier": /\(\?[ims-]+:/,
};
const faults = new Set();

/** Whether a version such as "16.4" or "≤79" is no later than another. Anything else never came. */
function isBy(version, oldest) {
  return /\d/.test(version) && version.replace("≤", "").localeCompare(oldest, "en", { numeric: true }) <= 0;
}

function lacking({ support }) {
  return Object.entries(oldestBrowsers).filter(([browser, oldest]) =>
    [support[browser]].flat().every((since) => {
      const isDisguised = since.prefix || since.alternative_name || since.flags;
      return isDisguised || !isBy(since.version_added, oldest) || isBy(since.version_removed, oldest);
    }),
  );
}

/** Judges the first of these names that MDN knows. */
function check(place, ...names) {
  const compat = (name) => name.split(".").reduce((data, part) => data?.[part], mdn)?.__compat;
  const name = names.find(compat);
  if (!name || Object.keys(optionalFeatures).some((optional) => `${name}.`.startsWith(`${optional}.`)))
    return;
  const browsers = lacking(compat(name)).map(
    ([browser, oldest]) => `${mdn.browsers[browser].name} ${oldest}`,
  );
  if (browsers.length > 0) faults.add(`${place}: ${name} is not in ${browsers.join(", ")}`);
}

/** MDN files some functions under the type that they give. */
function cssFunctions(name) {
  const within = (path, data) =>
    Object.entries(data)
      .filter(([key]) => key !== "__compat")
      .flatMap(([key, inner]) => (key === name ? [`${path}.${key}`] : within(`${path}.${key}`, inner)));
  return [`css.types.${name}`, ...within("css.types", mdn.css.types)];
}

function checkCss(text, placeOf, context = "stylesheet") {
  css.walk(css.parse(text, { context, positions: true }), function (node) {
    const place = placeOf(node.loc?.start.line);
    const property = this.declaration && `css.properties.${this.declaration.property}`;
    if (node.type === "Declaration") check(place, `css.properties.${node.property}`);
    else if (node.type === "Identifier" && property) check(place, `${property}.${node.name}`);
    else if (node.type === "Function") check(place, `${property}.${node.name}`, ...cssFunctions(node.name));
    else if (node.type === "Dimension") check(place, `css.types.length.${node.unit}`);
    else if (node.type === "Atrule") check(place, `css.at-rules.${node.name}`);
    else if (node.type === "Feature") check(place, `css.at-rules.${this.atrule.name}.${node.name}`);
    else if (node.type === "FeatureRange" && node.kind === "media")
      check(place, "css.at-rules.media.range_syntax");
    else if (node.type.startsWith("Pseudo")) check(place, `css.selectors.${node.name}`);
    // A nested rule that does not start with & is left unread by the parser.
    const isNested = ["Rule", "Atrule", "Raw"].includes(node.type) && this.rule && !this.declaration;
    if (isNested) check(place, "css.selectors.nesting");
  });
}

function checkAttribute(place, tag, name) {
  check(place, `html.elements.${tag}.${name}`, `html.global_attributes.${name}`);
}

function checkHtml(text, file) {
  for (const [, tag, attributes] of text.matchAll(/<(\w+)([^>]*)>/g)) {
    check(file, `html.elements.${tag}`);
    for (const [, name] of attributes.matchAll(/([\w-]+)(?:="[^"]*")?/g)) checkAttribute(file, tag, name);
  }
}

function checkScript(source, checker) {
  /** The names of a value's interfaces, the nearest first. */
  function interfaces(type) {
    if (type.isUnionType() || type.isIntersectionType()) return type.getTypes().flatMap(interfaces);
    const apparent = checker.getApparentType(type);
    const declared = apparent.isTypeReference() ? apparent.getTarget() : apparent;
    const bases = declared.isClassOrInterface() ? checker.getBaseTypes(declared) : [];
    return [declared.getSymbol()?.name.replace(/^Readonly|Object$/, ""), ...bases.flatMap(interfaces)];
  }

  function checkMember(place, owner, member) {
    const names = [owner.text, ...interfaces(checker.getTypeAtLocation(owner))];
    const features = names.flatMap((name) => [
      `api.${name}.${member}`,
      `javascript.builtins.${name}.${member}`,
    ]);
    check(place, `api.${owner.text}.${member}_static`, ...features);
  }

  function checkCall(place, { expression, arguments: [first, second] }) {
    const called = expression.name?.text ?? expression.text;
    if (first?.kind !== SyntaxKind.StringLiteral) return;
    if (SELECTING.includes(called)) checkCss(first.text, () => place, "selectorList");
    else if (called === "addEventListener") {
      const owners = expression.name
        ? interfaces(checker.getTypeAtLocation(expression.expression))
        : ["Window"];
      check(place, ...owners.map((owner) => `api.${owner}.${first.text}_event`));
    } else if (called === "html") {
      check(place, `html.elements.${first.text}`);
      for (const { name } of second?.properties ?? []) checkAttribute(place, first.text, name?.text);
    }
  }

  function visit(node) {
    const line = source.getLineAndCharacterOfPosition(node.getStart()).line + 1;
    const place = `${relative(".", source.fileName)}:${line}`;
    if (node.kind === SyntaxKind.PropertyAccessExpression)
      checkMember(place, node.expression, node.name.text);
    else if (node.kind === SyntaxKind.CallExpression) checkCall(place, node);
    else if (node.kind === SyntaxKind.RegularExpressionLiteral) {
      for (const [name, pattern] of Object.entries(PATTERNS)) if (pattern.test(node.text)) check(place, name);
    } else if (node.kind === SyntaxKind.Identifier && node.parent.name !== node) {
      const isBuiltIn = checker.getSymbolAtLocation(node)?.declarations[0]?.path.includes("/lib.");
      if (isBuiltIn)
        check(place, ...["api", "api.Window", "javascript.builtins"].map((at) => `${at}.${node.text}`));
    }
    node.forEachChild(visit);
  }
  visit(source);
}

const folder = resolve(process.argv[2] ?? ".");
const config = resolve(folder, "tsconfig.json");
const api = new API({ cwd: folder });
const { program, checker } = api.createSnapshot({ openProjects: [config] }).getConfiguredProject(config);
for (const included of JSON.parse(readFileSync(config)).include) {
  for (const name of readdirSync(resolve(folder, included), { recursive: true })) {
    const path = resolve(folder, included, name);
    const file = relative(".", path);
    if (name.endsWith(".js")) checkScript(program.getSourceFile(path), checker);
    else if (name.endsWith(".css")) checkCss(readFileSync(path, "utf8"), (line) => `${file}:${line}`);
    else if (name.endsWith(".html")) checkHtml(readFileSync(path, "utf8"), file);
  }
}
api.close();
for (const fault of faults) console.error(fault);
process.exitCode = faults.size > 0 ? 1 : 0;
