'use strict';
exports.fail = function fail(reason) { const é = '→'; throw new Error(é + reason); };
//# sourceMappingURL=maps/linked.js.map
