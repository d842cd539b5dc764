'use strict';
// Audio and video, which never play: https://html.spec.whatwg.org/#media-elements

const { unsupported } = require('#web/runtime.native');
const { defineInterface } = require('#web/webidl.js');
const { reflect } = require('../nodes/reflect.js');
const { HTMLElement } = require('./html-element.js');

const reject = () =>
  unsupported('Playing audio or video', 'give HTMLMediaElement.prototype stand-ins for play and load');

class HTMLMediaElement extends HTMLElement {
  play() {
    reject();
  }

  load() {
    reject();
  }

  pause() {}
}
class HTMLAudioElement extends HTMLMediaElement {}
class HTMLVideoElement extends HTMLMediaElement {}

// Writable, so that a stand-in for `play` can set it.
Object.assign(HTMLMediaElement.prototype, { paused: true });
reflect(HTMLMediaElement, 'src:url autoplay:flag loop:flag controls:flag');
reflect(HTMLVideoElement, 'poster:url width:integer height:integer');
for (const Class of [HTMLMediaElement, HTMLAudioElement, HTMLVideoElement]) defineInterface(Class);

module.exports = { HTMLAudioElement, HTMLMediaElement, HTMLVideoElement };
