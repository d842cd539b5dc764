'use strict';
// What the layers below ask of editing, through `hooks.editing`. Each part loads when it is first needed.

const { setDesignMode } = require('../tree/state.native');
const { PAGE } = require('../tree/wrappers.js');

/** @param {number} host It is getting the focus by a script or by Tab. */
function selectOnFocus(host) {
  const { selectIn, selectedHost } = require('./selection-state.js');
  if (selectedHost() !== host)
    selectIn(require('./rendered-text.js').renderedText(host), { anchor: 0, focus: 0 }, false);
}

/** @param {boolean} isOn */
function switchDesignMode(isOn) {
  setDesignMode(PAGE, isOn);
  require('../tree/mutations.js').edits.markDirty();
}

module.exports = {
  commands: () => require('./commands.js'),
  pointing: () => require('./pointing.js'),
  selection: () => require('./selection.js').selection,
  selectOnFocus,
  switchDesignMode,
};
