'use strict';
// The `@font-face` rules of the page's style sheets.

const { parseHref } = require('#web/url.native');
const sheets = require('../style/sheets.native');
const { baseUrl, resolveUrl } = require('../tree/page.js');
const tree = require('../tree/tree.native');
const { PAGE } = require('../tree/wrappers.js');

const DESCRIPTORS = {
  family: 'font-family',
  style: 'font-style',
  weight: 'font-weight',
  stretch: 'font-stretch',
  unicodeRange: 'unicode-range',
  display: 'font-display',
};

/** @typedef {{ rule: number, source: string, descriptors: Record<string, string> }} FontFaceRule */

/** @param {number | undefined} rule Or a sheet. @param {string} base @returns {FontFaceRule[]} */
function rulesIn(rule, base) {
  if (rule === undefined) return [];
  const [kind] = sheets.describeRule(rule);
  if (kind === 'import') return rulesIn(sheets.importedBy(rule), parseHref(sheets.importUrl(rule), base) ?? base);
  if (kind !== 'font-face')
    return kind === 'style' ? [] : sheets.childRules(rule).flatMap((each) => rulesIn(each, base));
  const written = new Map(sheets.descriptors(rule));
  const given = Object.entries(DESCRIPTORS).map(([key, name]) => [key, written.get(name)]);
  const descriptors = Object.fromEntries(given.filter(([, value]) => value));
  const source = (written.get('src') ?? '').replace(
    /url\(\s*(["']?)(.*?)\1\s*\)/gi,
    (_url, _quote, url) => `url("${parseHref(url, base) ?? ''}")`,
  );
  if (!descriptors.family || !source) return [];
  return [
    { rule, source, descriptors: { ...descriptors, family: descriptors.family.replace(/^(["'])(.*)\1$/, '$2') } },
  ];
}

function fontFaceRules() {
  return tree.queryAll(PAGE, 'style, link').flatMap((owner) => {
    const href = tree.getAttribute(owner, 'href');
    return rulesIn(sheets.sheetOf(owner), (href && resolveUrl(href)) || baseUrl());
  });
}

module.exports = { fontFaceRules };
