'use strict';
// Makes the global object a window, and connects the layers: a lower one never imports one above it.

const { defineGlobals } = require('#web/globals.js');
const { requireIn } = require('#web/realms.native');
const hooks = require('./base/hooks.js');
const { registerElementSteps } = require('./tree/element-steps.js');

hooks.interfaceFor = require('./window/interfaces.js').interfaceFor;
hooks.handlerAttributeChanged = require('./events/handlers.js').handlerAttributeChanged;
hooks.blur = () => require('./controls/focus.js').moveFocus(0);
hooks.focusedAttributeChanged = (...given) => require('./controls/focus.js').focusedAttributeChanged(...given);
hooks.editing = (node) => require('./tree/page.js').requireFor(node, 'browser/editing/document.js');
hooks.enableValiditySelectors = () => require('./controls/validity.js').publishBeforeStyle();
hooks.enableCssAnimations = () => require('./animation/css.js').watchStyle();
hooks.bootWindow = (realm) => requireIn(realm, 'browser/boot-page.js');

// The tree tells of insertion and removal only for the names that `src/dom/mod.rs` has it watch.
registerElementSteps('audio', 'browser/media/loader.js', 'src', 'preload');
registerElementSteps('body', 'browser/events/handlers.js');
registerElementSteps('canvas', 'browser/elements/canvas.js', 'width', 'height');
registerElementSteps('details', 'browser/elements/details.js', 'open');
registerElementSteps('iframe', 'browser/navigation/iframes.js', 'src', 'srcdoc');
registerElementSteps('img', 'browser/loading/images.js', 'src', 'srcset');
registerElementSteps('link', 'browser/loading/links.js', 'href', 'rel', 'disabled');
registerElementSteps('script', 'browser/loading/scripts.js', 'src');
registerElementSteps('*|script', 'browser/loading/scripts.js');
registerElementSteps('source', 'browser/media/loader.js');
registerElementSteps('style', 'browser/loading/links.js');
registerElementSteps('video', 'browser/media/loader.js', 'src', 'preload');

require('./window/window.js').installDom();
require('./scope.js').installScope('page', require('./tree/page.js').baseUrl);
defineGlobals(require, {
  './scheduling/idle.js': 'requestIdleCallback cancelIdleCallback IdleDeadline',
  './storage/clipboard.js': 'Clipboard',
  './messaging/window.js': 'postMessage',
});
const host = require('#web/host.js');
host.noteSource = (text) => require('./tree/feature-use.js').noteSource(text);
host.fillFormData = (...given) => require('./controls/form-data.js').fillFormData(...given);
