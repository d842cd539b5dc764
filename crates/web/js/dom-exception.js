'use strict';
// https://webidl.spec.whatwg.org/#idl-DOMException

const { defineInterface, isObject } = require('./webidl.js');

/** Each legacy constant and the error name that it stands for. Codes count from 1. */
const LEGACY_CODES = [
  ['INDEX_SIZE_ERR', 'IndexSizeError'],
  ['DOMSTRING_SIZE_ERR'],
  ['HIERARCHY_REQUEST_ERR', 'HierarchyRequestError'],
  ['WRONG_DOCUMENT_ERR', 'WrongDocumentError'],
  ['INVALID_CHARACTER_ERR', 'InvalidCharacterError'],
  ['NO_DATA_ALLOWED_ERR'],
  ['NO_MODIFICATION_ALLOWED_ERR', 'NoModificationAllowedError'],
  ['NOT_FOUND_ERR', 'NotFoundError'],
  ['NOT_SUPPORTED_ERR', 'NotSupportedError'],
  ['INUSE_ATTRIBUTE_ERR', 'InUseAttributeError'],
  ['INVALID_STATE_ERR', 'InvalidStateError'],
  ['SYNTAX_ERR', 'SyntaxError'],
  ['INVALID_MODIFICATION_ERR', 'InvalidModificationError'],
  ['NAMESPACE_ERR', 'NamespaceError'],
  ['INVALID_ACCESS_ERR', 'InvalidAccessError'],
  ['VALIDATION_ERR'],
  ['TYPE_MISMATCH_ERR', 'TypeMismatchError'],
  ['SECURITY_ERR', 'SecurityError'],
  ['NETWORK_ERR', 'NetworkError'],
  ['ABORT_ERR', 'AbortError'],
  ['URL_MISMATCH_ERR', 'URLMismatchError'],
  ['QUOTA_EXCEEDED_ERR', 'QuotaExceededError'],
  ['TIMEOUT_ERR', 'TimeoutError'],
  ['INVALID_NODE_TYPE_ERR', 'InvalidNodeTypeError'],
  ['DATA_CLONE_ERR', 'DataCloneError'],
];

const { captureStackTrace } = /** @type {{ captureStackTrace(error: object, above: Function): void }} */ (
  /** @type {unknown} */ (Error)
);

/** @type {WeakMap<object, { name: string, message: string }>} */
const details = new WeakMap();

/** @param {object} exception */
function detailsOf(exception) {
  const found = details.get(exception);
  if (!found) throw new TypeError('Illegal invocation');
  return found;
}

class DOMException {
  /**
   * @param {string} [message]
   * @param {string | { name?: string, cause?: unknown }} [name] Node also takes options here.
   */
  constructor(message = '', name = 'Error') {
    const options = isObject(name) ? name : { name };
    // A real error object, so that `Error.isError` and the console know it for one.
    const exception = Object.setPrototypeOf(new Error(undefined, options), new.target.prototype);
    details.set(exception, { message: `${message}`, name: 'name' in options ? `${options.name}` : 'Error' });
    captureStackTrace(exception, new.target);
    return exception;
  }

  get name() {
    return detailsOf(this).name;
  }

  get message() {
    return detailsOf(this).message;
  }

  get code() {
    const { name } = detailsOf(this);
    return LEGACY_CODES.findIndex((entry) => entry[1] === name) + 1;
  }
}

Object.setPrototypeOf(DOMException.prototype, Error.prototype);
defineInterface(DOMException, {
  constants: Object.fromEntries(LEGACY_CODES.map(([constant], index) => [constant, index + 1])),
});

module.exports = { DOMException };
