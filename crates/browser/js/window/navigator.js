'use strict';
// https://html.spec.whatwg.org/#the-navigator-object
// The answers are fixed or follow the run's locale, so that a run is the same on every machine.

const { defaultLocale } = require('#web/intl/locales.native');
const { defineInterface, internal, requireArguments, requireInternal } = require('#web/webidl.js');

const APP_VERSION = '5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 Safari/537.36';

const FIXED_VALUES = {
  appCodeName: 'Mozilla',
  appName: 'Netscape',
  appVersion: APP_VERSION,
  userAgent: `Mozilla/${APP_VERSION}`,
  platform: 'Linux x86_64',
  product: 'Gecko',
  vendor: 'Google Inc.',
  onLine: true,
  cookieEnabled: true,
  hardwareConcurrency: 4,
  maxTouchPoints: 0,
  webdriver: false,
};

/** @type {readonly string[] | undefined} */
let languages;

class Navigator {
  /** @param {symbol} key */
  constructor(key) {
    requireInternal(key, 'Navigator');
  }

  get language() {
    return defaultLocale();
  }

  get languages() {
    return (languages ??= Object.freeze([...new Set([defaultLocale(), defaultLocale().split('-')[0]])]));
  }

  get permissions() {
    return require('../storage/permissions.js').permissions;
  }

  get storage() {
    return require('../storage/manager.js').storage;
  }

  get locks() {
    return require('../storage/locks.js').locks;
  }

  /**
   * @param {string} url
   * @param {unknown} [data]
   */
  sendBeacon(url, data = null) {
    requireArguments(arguments.length, 1, 'Navigator.sendBeacon');
    return require('../network/beacon.js').sendBeacon(url, data);
  }
}

for (const [name, value] of Object.entries(FIXED_VALUES)) {
  Object.defineProperty(Navigator.prototype, name, { get: () => value, configurable: true });
}
if (require('#web/host.js').hasDocument) {
  const get = () => require('../events/user-activation.js').userActivation;
  Object.defineProperty(Navigator.prototype, 'userActivation', { get, configurable: true });
  const clipboard = () => require('../storage/clipboard.js').clipboard;
  Object.defineProperty(Navigator.prototype, 'clipboard', { get: clipboard, configurable: true });
}
defineInterface(Navigator);

module.exports = { Navigator, navigator: new Navigator(internal) };
