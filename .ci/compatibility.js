// Names each thing in the given scripts and styles that the oldest browsers lack, by MDN's data.
// A comment with "optional:" and a reason, on a line or the one before, says that the page does
// without. The scripts have no types, so a property read from an unnamed object is not checked.

import mdn from "npm:@mdn/browser-compat-data@8.1.9" with { type: "json" };
import { parse as parseScript } from "npm:acorn@8.19.2";
import { parse as parseStyles, walk } from "npm:css-tree@3.2.1/dist/csstree.esm";

// shared/too-old.js tells readers the same versions.
const PUBLIC = { browsers: { chrome: 76, safari_ios: 14 }, ecmaVersion: 2019 };
const CONSOLE = { browsers: { chrome: 99, safari_ios: 15.4 }, ecmaVersion: 2022 };

/** A browser that skips one of these shows the same words in the same places. */
const COSMETIC = new Set([
  ...["color-scheme", "focus-visible", "print-color-adjust", "text-size-adjust"],
  ...["text-underline-offset", "text-wrap", "cursor"],
]);

const { api, css, javascript } = mdn;
const own = (object, key) => (object && Object.hasOwn(object, key) ? object[key] : undefined);

function lacks(feature, { browsers }, prefix) {
  if (!feature?.__compat) return false;
  return Object.entries(browsers).some(
    ([browser, version]) =>
      ![feature.__compat.support[browser]].flat().some((each) => {
        const [added, removed] = [each.version_added, each.version_removed].map((text) =>
          text ? parseFloat(text.replace("≤", "")) : Infinity,
        );
        const plain = !each.flags && !each.alternative_name && each.prefix === prefix;
        return plain && added <= version && version < removed;
      }),
  );
}

/** `[name, feature]` for all that stands under `tree`, at any depth. */
const under = (tree) =>
  Object.entries(tree)
    .filter(([name]) => name !== "__compat")
    .flatMap((entry) => [entry, ...under(entry[1])]);

function byName(entries) {
  const groups = Map.groupBy(entries, ([name]) => name);
  return (name) => (groups.get(name) ?? []).map(([, feature]) => feature);
}

// An object of a kind that is itself too new is caught where it is made. Counting its methods would
// only forbid their names to the pages' own objects.
const methods = byName(
  [api, javascript.builtins, javascript.builtins.Intl]
    .flatMap(Object.values)
    .filter((kind) => !lacks(kind, CONSOLE) && kind !== javascript.builtins.Iterator)
    .flatMap(Object.entries),
);
const functions = byName([
  ...under(css.types),
  ...Object.entries(css.properties)
    .filter(([name]) => name.startsWith("grid-template"))
    .flatMap(([, each]) => under(each)),
]);

const INSTANCES = {
  ...{ window: "Window", globalThis: "Window", document: "Document", navigator: "Navigator" },
  ...{ crypto: "Crypto", history: "History", location: "Location", screen: "Screen" },
};
const global = (name) => own(javascript.builtins, name) ?? own(api, name) ?? own(api.Window, name);

function* nodesOf(node) {
  if (node?.type) yield node;
  if (node && typeof node === "object")
    for (const child of Object.values(node)) yield* nodesOf(child);
}

function* scriptFaults(text, floor, classic) {
  const syntax = classic ? { ecmaVersion: 5 } : { ...floor, sourceType: "module" };
  const nodes = [...nodesOf(parseScript(text, { ...syntax, locations: true }))];
  const bindings = nodes.flatMap((node) => [...nodesOf([node.id, node.params, node.local])]);
  const declared = new Set(bindings.map((node) => node.name));
  const isGlobal = (node) => node.type === "Identifier" && !declared.has(node.name);
  const isIterator = ({ callee }) =>
    ["keys", "values", "entries", "matchAll"].includes(callee?.property?.name) &&
    callee.object.name !== "Object";

  /** What an expression may stand for. A method of an unknown object may be any of that name. */
  function meanings(node, called) {
    if (isGlobal(node)) return [global(node.name)];
    if (node.type !== "MemberExpression" || node.computed) return [];
    const {
      object,
      property: { name },
    } = node;
    if (isGlobal(object)) {
      const owner = own(api, own(INSTANCES, object.name)) ?? global(object.name);
      const member = own(owner, `${name}_static`) ?? own(owner, name);
      if (member || owner === api.Window) return [member ?? global(name)];
    }
    if (isIterator(object)) return [own(javascript.builtins.Iterator, name)];
    return called && object.type !== "ThisExpression" ? methods(name) : [];
  }

  for (const node of nodes) {
    const line = node.loc.end.line;
    if (node.regex && /\(\?<[=!]/.test(node.regex.pattern)) {
      if (lacks(javascript.regular_expressions.lookbehind_assertion, floor)) yield [line, "(?<"];
    }
    for (const part of [node.callee, node.object, node.type === "MemberExpression" && node]) {
      if (!part) continue;
      const name = part.name ?? part.property?.name;
      const found = meanings(part, part === node.callee);
      if (found.length > 0 && found.every((each) => lacks(each, floor)))
        yield [part.loc.end.line, name];
      if (part !== node.callee) continue;
      // A constructor's options stand under its own name.
      const listed = name === "addEventListener" ? methods(name) : found;
      const options = byName(listed.flatMap((each) => under(own(each, name) ?? each ?? {})));
      for (const { key, loc } of node.arguments.flatMap((each) => each.properties ?? [])) {
        const option = options(`options_${key?.name}_parameter`);
        if (option.some((each) => lacks(each, floor)))
          yield [loc.end.line, `${name}'s ${key.name}`];
      }
    }
    if (node.type === "TemplateElement") {
      for (const [, tag] of node.value.raw.matchAll(/<([a-z]+)\b/g)) {
        if (lacks(own(mdn.html.elements, tag), floor)) yield [line, `<${tag}>`];
      }
    }
  }
}

const UNITS = [
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^sv/, "viewport_percentage_units_small"],
  [/^cq/, "container_query_length_units"],
];

const ALIGNS = /^(align|justify)-/;

/** Some properties came to grids long before other boxes, so their rule must say which it is. */
function needsAnotherDisplay(property, words, block) {
  const said = block.children.toArray().filter((each) => each.type === "Declaration");
  const display = said.find((each) => each.property === "display")?.value.children.first.name ?? "";
  const isGrid =
    display.endsWith("grid") ||
    (!display && said.some((each) => /^grid-(template|auto)/.test(each.property)));
  if (isGrid || words.join() === "0") return false;
  if (/^(row-|column-)?gap$/.test(property))
    return !said.some((each) => /^column(s|-width|-count)$/.test(each.property));
  if (property === "align-content" && !display.endsWith("flex")) return true;
  return ALIGNS.test(property) && words.some((word) => word === "start" || word === "end");
}

function* declarationFaults({ property, value }, block, floor) {
  const [, prefix, name] = property.match(/^(-webkit-)?(.*)/);
  const feature = own(css.properties, name);
  const words = value.children?.toArray().map((each) => each.name ?? each.value) ?? [];
  const prefixed = block.children.some((each) => each.property === `-webkit-${name}`);
  if (lacks(feature, floor) && (!prefixed || lacks(feature, floor, "-webkit-"))) yield property;
  else if (needsAnotherDisplay(name, words, block))
    yield `${name}, unless its rule says "display: grid"`;
  else if (!prefix && !prefixed && !ALIGNS.test(name)) {
    for (const word of words) if (lacks(own(feature, word), floor)) yield `${name}: ${word}`;
  }
}

function styleFaults(text, floor) {
  const faults = [];
  const { selectors, "at-rules": atRules } = css;
  const tree = parseStyles(text, { positions: true, parseCustomProperty: true });
  walk(tree, function (node) {
    const { type, name, unit } = node;
    const say = (what) => faults.push([node.loc.start.line, what]);
    const check = (feature, what) => lacks(feature, floor) && say(what);
    if (COSMETIC.has(node.property?.replace("-webkit-", "") ?? name)) return walk.skip;
    if (type === "AtrulePrelude" && this.atrule.name === "supports") return walk.skip;
    if (type === "Declaration" && this.rule)
      [...declarationFaults(node, this.block, floor)].forEach(say);
    if (type === "Function") {
      const found = functions(name);
      if (found.length > 0 && found.every((each) => lacks(each, floor))) say(`${name}()`);
    }
    if (type === "Dimension")
      check(own(css.types.length, UNITS.find(([start]) => start.test(unit))?.[1] ?? unit), unit);
    if (type.startsWith("Pseudo")) check(own(selectors, name), `:${name}`);
    if (type === "PseudoClassSelector" && name === "not") {
      const list = node.children.first.children;
      if (list.size > 1 || list.first.children.size > 1)
        check(selectors.not.selector_list, ":not() of more than one thing");
    }
    if (type === "Atrule") check(own(atRules, name), `@${name}`);
    if (type === "Feature") check(own(atRules.media, name.replace(/^m(in|ax)-/, "")), name);
    if (type === "FeatureRange") check(atRules.media.range_syntax, "a range in @media");
    // The parser leaves a nested rule with no "&" unread.
    if (["Rule", "Atrule", "Raw"].includes(type) && this.rule) check(selectors.nesting, "nesting");
  });
  return faults;
}

function faultsOf(path) {
  const text = Deno.readTextFileSync(path);
  const floor = /static[\\/]console[\\/]/.test(path) ? CONSOLE : PUBLIC;
  let faults;
  try {
    // The console's layout needs more than its scripts, and is plainer without.
    if (path.endsWith(".css")) faults = floor === PUBLIC ? styleFaults(text, floor) : [];
    else faults = [...scriptFaults(text, floor, path.endsWith("too-old.js"))];
  } catch (error) {
    if (!error.loc) throw error;
    return [`${path}:${error.loc.line}: too new a syntax: ${error.message}`];
  }
  const lines = ["", ...text.split("\n")];
  const { chrome, safari_ios: ios } = floor.browsers;
  return faults
    .filter(([line]) => !/(\/\/|\/\*) optional: \w/.test(lines[line - 1] + lines[line]))
    .map(
      ([line, what]) => `${path}:${line}: too new for Chromium ${chrome} or iOS ${ios}: ${what}`,
    );
}

const faults = new Set(Deno.args.flatMap(faultsOf));
faults.forEach((fault) => console.log(fault));
Deno.exit(faults.size > 0 ? 1 : 0);
