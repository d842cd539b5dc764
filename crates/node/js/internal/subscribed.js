'use strict';
// Whether any diagnostics channel has had a subscriber. Until then the loaders and the console need not load that module.

module.exports = { subscribed: { any: false } };
