'use strict';
// Makes the global object a dedicated worker's scope.

const { installWorkerScope, passErrorToParent, workerUrl } = require('./worker/scope.js');

installWorkerScope();
require('./scope.js').installScope('worker', workerUrl, passErrorToParent);
