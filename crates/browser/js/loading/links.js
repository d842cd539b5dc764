'use strict';
// `link` and `style` elements: https://html.spec.whatwg.org/#link-type-stylesheet

const { decodeUtf8 } = require('#web/encoding.native');
const { parseHref } = require('#web/url.native');
const { splitTokens } = require('../base/idl.js');
const { evaluateMedia } = require('../style/cascade.native');
const sheets = require('../style/sheets.native');
const { queueTask } = require('../tasks.native');
const { hasAttribute } = require('../tree/attributes.js');
const { noteSource } = require('../tree/feature-use.js');
const { edits } = require('../tree/mutations.js');
const { baseUrl, fireAt, resolveUrl } = require('../tree/page.js');
const tree = require('../tree/tree.native');
const { blockScripts, delayLoad } = require('./delays.js');
const { fetchResource } = require('./resource.js');

/** @type {Map<number, () => void>} For each element that is loading: how to stop waiting for it. */
const loading = new Map();

/**
 * @param {number} element
 * @param {boolean} blocks
 * @returns {{ isCurrent: () => boolean, finish: (succeeded: boolean) => void }}
 */
function begin(element, blocks) {
  const media = tree.getAttribute(element, 'media');
  const ends = [delayLoad(), ...(blocks && (!media || evaluateMedia(media)[1]) ? [blockScripts()] : [])];
  const stop = () => {
    loading.delete(element);
    for (const end of ends) end();
  };
  loading.set(element, stop);
  const isCurrent = () => loading.get(element) === stop;
  const finish = (/** @type {boolean} */ succeeded) => {
    if (!isCurrent()) return;
    edits.markDirty();
    stop();
    fireAt(element, succeeded ? 'load' : 'error');
  };
  return { isCurrent, finish };
}

/**
 * @param {number} sheet
 * @param {string[]} urls The URLs of this sheet and of the sheets that import it.
 * @param {(succeeded: boolean) => void} callback Called at once if the sheet imports nothing.
 */
function loadImports(sheet, urls, callback) {
  let [missing, succeeded] = [1, true];
  const done = (/** @type {boolean} */ isGood) => {
    succeeded &&= isGood;
    if (--missing === 0) callback(succeeded);
  };
  for (const rule of sheets.childRules(sheet).filter((each) => sheets.describeRule(each)[0] === 'import')) {
    const url = parseHref(sheets.importUrl(rule), urls[0]);
    if (!url || urls.includes(url)) continue;
    missing++;
    fetchResource(url, 'sheet', ({ bytes, isFound }) => {
      if (!isFound) return done(false);
      const text = decodeUtf8(bytes);
      noteSource(text);
      loadImports(sheets.setImported(rule, text), [url, ...urls], done);
    });
  }
  done(true);
}

/** @param {number} link @param {boolean} byParser */
function updateLink(link, byParser) {
  const kinds = splitTokens(tree.getAttribute(link, 'rel')?.toLowerCase() ?? '');
  const href = tree.getAttribute(link, 'href');
  const url = href && tree.isInPage(link) && !hasAttribute(link, 'disabled') && resolveUrl(href);
  const isSheet = kinds.includes('stylesheet') && !kinds.includes('alternate');
  if (!url || !isSheet) sheets.setSheetText(link, undefined);
  if (!url || !(isSheet || kinds.includes('preload') || kinds.includes('modulepreload'))) return;
  const { isCurrent, finish } = begin(link, byParser && isSheet);
  fetchResource(url, 'sheet', ({ bytes, type, isFound }) => {
    if (!isSheet || !isCurrent()) return finish(isFound);
    const text = isFound && type.startsWith('text/css') ? decodeUtf8(bytes) : undefined;
    noteSource(text ?? '');
    sheets.setSheetText(link, text);
    const sheet = sheets.sheetOf(link);
    if (sheet !== undefined && text?.includes('@import')) loadImports(sheet, [url], finish);
    else finish(isFound);
  });
}

/** @param {number} style @param {boolean} byParser */
function updateStyleElement(style, byParser) {
  if (!tree.isInPage(style)) return sheets.setSheetText(style, undefined);
  const text = tree.text(style);
  noteSource(text);
  const sheet = text.includes('@import') ? sheets.sheetOf(style) : undefined;
  if (sheet !== undefined) {
    const { finish } = begin(style, byParser);
    loadImports(sheet, [baseUrl()], (succeeded) => queueTask('dom-manipulation', () => finish(succeeded)));
  } else if (!byParser || hasAttribute(style, 'onload')) {
    queueTask('dom-manipulation', () => fireAt(style, 'load'));
  }
}

/** @param {number} element It has been inserted or removed, or its source has changed. */
function update(element, byParser = false) {
  loading.get(element)?.();
  (tree.kindOf(element) === 'link' ? updateLink : updateStyleElement)(element, byParser);
}

/** @type {import('../tree/element-steps.js').ElementSteps} */
const steps = {
  inserted: update,
  removed: update,
  childrenChanged: (element) => tree.kindOf(element) === 'style' && update(element),
  attributeChanged: (link) => update(link),
};

module.exports = { steps };
