'use strict';
exports.fail = function fail(reason) { const é = '→'; throw new Error(é + reason); };
//# sourceMappingURL=data:application/json;charset=utf-8;base64,eyJ2ZXJzaW9uIjozLCJuYW1lcyI6W10sInNvdXJjZXMiOlsiaW5saW5lLnRzIl0sInNvdXJjZXNDb250ZW50IjpbImludGVyZmFjZSBVbnVzZWQge1xuICBsaW5lOiBudW1iZXI7XG59XG5cbmV4cG9ydCBmdW5jdGlvbiBmYWlsKHJlYXNvbjogc3RyaW5nKTogbmV2ZXIge1xuICBjb25zdCDDqSA9ICfihpInOyB0aHJvdyBuZXcgRXJyb3Iow6kgKyByZWFzb24pO1xufVxuIl0sIm1hcHBpbmdzIjoiO2VBSU8sd0JBQ0wsZUFBZSxNQUFNLElBQUkifQ==
