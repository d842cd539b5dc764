'use strict';
// The names that the built-in modules of Node 26.10.0 export. Written by conformance/tools/record-builtin-members.mjs.

/** @type {Record<string, { functions?: string, data?: string }>} */
const members = {
  _http_agent: {
    functions: `Agent`,
    data: `globalAgent`,
  },
  _http_client: {
    functions: `ClientRequest`,
  },
  _http_common: {
    functions: `HTTPParser _checkInvalidHeaderChar _checkIsHttpToken calculateLenientFlags freeParser isLenient
      prepareError`,
    data: `CRLF chunkExpression continueExpression kIncomingMessage kSkipPendingData methods parsers`,
  },
  _http_incoming: {
    functions: `IncomingMessage readStart readStop`,
    data: `kDetachAbortSignal`,
  },
  _http_outgoing: {
    functions: `OutgoingMessage parseUniqueHeadersOption validateHeaderName validateHeaderValue`,
    data: `kHighWaterMark kUniqueHeaders`,
  },
  _http_server: {
    functions: `Server ServerResponse _connectionListener httpServerPreClose setupConnectionsTracking
      storeHTTPOptions`,
    data: `STATUS_CODES kConnectionsCheckingInterval kServerResponse`,
  },
  _tls_common: {
    functions: `SecureContext createSecureContext translatePeerCertificate`,
  },
  _tls_wrap: {
    functions: `Server TLSSocket connect createServer`,
  },
  assert: {
    functions: `Assert AssertionError deepEqual deepStrictEqual doesNotMatch doesNotReject doesNotThrow equal fail
      ifError match notDeepEqual notDeepStrictEqual notEqual notStrictEqual ok partialDeepStrictEqual rejects strict
      strictEqual throws`,
  },
  'assert/strict': {
    functions: `Assert AssertionError deepEqual deepStrictEqual doesNotMatch doesNotReject doesNotThrow equal fail
      ifError match notDeepEqual notDeepStrictEqual notEqual notStrictEqual ok partialDeepStrictEqual rejects strict
      strictEqual throws`,
  },
  async_hooks: {
    functions: `AsyncLocalStorage AsyncResource createHook executionAsyncId executionAsyncResource triggerAsyncId`,
    data: `asyncWrapProviders`,
  },
  buffer: {
    functions: `Blob Buffer File atob btoa isAscii isUtf8 resolveObjectURL transcode`,
    data: `INSPECT_MAX_BYTES constants kMaxLength kStringMaxLength`,
  },
  child_process: {
    functions: `ChildProcess _forkChild exec execFile execFileSync execSync fork spawn spawnSync`,
  },
  cluster: {
    functions: `Worker disconnect fork setupMaster setupPrimary`,
    data: `SCHED_NONE SCHED_RR _events _eventsCount _maxListeners isMaster isPrimary isWorker schedulingPolicy
      settings workers`,
  },
  console: {
    functions: `Console assert clear context count countReset createTask debug dir dirxml error group groupCollapsed
      groupEnd info log profile profileEnd table time timeEnd timeLog timeStamp trace warn`,
  },
  constants: {
    data: `COPYFILE_EXCL COPYFILE_FICLONE COPYFILE_FICLONE_FORCE DH_CHECK_P_NOT_PRIME DH_CHECK_P_NOT_SAFE_PRIME
      DH_NOT_SUITABLE_GENERATOR DH_UNABLE_TO_CHECK_GENERATOR E2BIG EACCES EADDRINUSE EADDRNOTAVAIL EAFNOSUPPORT EAGAIN
      EALREADY EBADF EBADMSG EBUSY ECANCELED ECHILD ECONNABORTED ECONNREFUSED ECONNRESET EDEADLK EDESTADDRREQ EDOM
      EDQUOT EEXIST EFAULT EFBIG EHOSTUNREACH EIDRM EILSEQ EINPROGRESS EINTR EINVAL EIO EISCONN EISDIR ELOOP EMFILE
      EMLINK EMSGSIZE EMULTIHOP ENAMETOOLONG ENETDOWN ENETRESET ENETUNREACH ENFILE ENGINE_METHOD_ALL
      ENGINE_METHOD_CIPHERS ENGINE_METHOD_DH ENGINE_METHOD_DIGESTS ENGINE_METHOD_DSA ENGINE_METHOD_EC ENGINE_METHOD_NONE
      ENGINE_METHOD_PKEY_ASN1_METHS ENGINE_METHOD_PKEY_METHS ENGINE_METHOD_RAND ENGINE_METHOD_RSA ENOBUFS ENODATA ENODEV
      ENOENT ENOEXEC ENOLCK ENOLINK ENOMEM ENOMSG ENOPROTOOPT ENOSPC ENOSR ENOSTR ENOSYS ENOTCONN ENOTDIR ENOTEMPTY
      ENOTSOCK ENOTSUP ENOTTY ENXIO EOPNOTSUPP EOVERFLOW EPERM EPIPE EPROTO EPROTONOSUPPORT EPROTOTYPE ERANGE EROFS
      ESPIPE ESRCH ESTALE ETIME ETIMEDOUT ETXTBSY EWOULDBLOCK EXDEV F_OK OPENSSL_VERSION_NUMBER O_APPEND O_CREAT
      O_DIRECT O_DIRECTORY O_DSYNC O_EXCL O_NOATIME O_NOCTTY O_NOFOLLOW O_NONBLOCK O_RDONLY O_RDWR O_SYNC O_TRUNC
      O_WRONLY POINT_CONVERSION_COMPRESSED POINT_CONVERSION_HYBRID POINT_CONVERSION_UNCOMPRESSED PRIORITY_ABOVE_NORMAL
      PRIORITY_BELOW_NORMAL PRIORITY_HIGH PRIORITY_HIGHEST PRIORITY_LOW PRIORITY_NORMAL RSA_NO_PADDING
      RSA_PKCS1_OAEP_PADDING RSA_PKCS1_PADDING RSA_PKCS1_PSS_PADDING RSA_PSS_SALTLEN_AUTO RSA_PSS_SALTLEN_DIGEST
      RSA_PSS_SALTLEN_MAX_SIGN RSA_SSLV23_PADDING RSA_X931_PADDING RTLD_DEEPBIND RTLD_GLOBAL RTLD_LAZY RTLD_LOCAL
      RTLD_NOW R_OK SIGABRT SIGALRM SIGBUS SIGCHLD SIGCONT SIGFPE SIGHUP SIGILL SIGINT SIGIO SIGIOT SIGKILL SIGPIPE
      SIGPOLL SIGPROF SIGPWR SIGQUIT SIGSEGV SIGSTKFLT SIGSTOP SIGSYS SIGTERM SIGTRAP SIGTSTP SIGTTIN SIGTTOU SIGURG
      SIGUSR1 SIGUSR2 SIGVTALRM SIGWINCH SIGXCPU SIGXFSZ SSL_OP_ALL SSL_OP_ALLOW_NO_DHE_KEX
      SSL_OP_ALLOW_UNSAFE_LEGACY_RENEGOTIATION SSL_OP_CIPHER_SERVER_PREFERENCE SSL_OP_CISCO_ANYCONNECT
      SSL_OP_COOKIE_EXCHANGE SSL_OP_CRYPTOPRO_TLSEXT_BUG SSL_OP_DONT_INSERT_EMPTY_FRAGMENTS SSL_OP_LEGACY_SERVER_CONNECT
      SSL_OP_NO_COMPRESSION SSL_OP_NO_ENCRYPT_THEN_MAC SSL_OP_NO_QUERY_MTU SSL_OP_NO_RENEGOTIATION
      SSL_OP_NO_SESSION_RESUMPTION_ON_RENEGOTIATION SSL_OP_NO_SSLv2 SSL_OP_NO_SSLv3 SSL_OP_NO_TICKET SSL_OP_NO_TLSv1
      SSL_OP_NO_TLSv1_1 SSL_OP_NO_TLSv1_2 SSL_OP_NO_TLSv1_3 SSL_OP_PRIORITIZE_CHACHA SSL_OP_TLS_ROLLBACK_BUG S_IFBLK
      S_IFCHR S_IFDIR S_IFIFO S_IFLNK S_IFMT S_IFREG S_IFSOCK S_IRGRP S_IROTH S_IRUSR S_IRWXG S_IRWXO S_IRWXU S_IWGRP
      S_IWOTH S_IWUSR S_IXGRP S_IXOTH S_IXUSR TLS1_1_VERSION TLS1_2_VERSION TLS1_3_VERSION TLS1_VERSION UV_DIRENT_BLOCK
      UV_DIRENT_CHAR UV_DIRENT_DIR UV_DIRENT_FIFO UV_DIRENT_FILE UV_DIRENT_LINK UV_DIRENT_SOCKET UV_DIRENT_UNKNOWN
      UV_FS_COPYFILE_EXCL UV_FS_COPYFILE_FICLONE UV_FS_COPYFILE_FICLONE_FORCE UV_FS_O_FILEMAP UV_FS_O_RANDOM
      UV_FS_O_SEQUENTIAL UV_FS_O_SHORT_LIVED UV_FS_O_TEMPORARY UV_FS_SYMLINK_DIR UV_FS_SYMLINK_JUNCTION W_OK X_OK
      defaultCipherList defaultCoreCipherList`,
  },
  crypto: {
    functions: `Certificate Cipheriv Decipheriv DiffieHellman DiffieHellmanGroup ECDH Hash Hmac KeyObject Sign Verify
      X509Certificate argon2 argon2Sync checkPrime checkPrimeSync createCipheriv createDecipheriv createDiffieHellman
      createDiffieHellmanGroup createECDH createHash createHmac createMac createPrivateKey createPublicKey
      createSecretKey createSign createVerify decapsulate diffieHellman encapsulate generateKey generateKeyPair
      generateKeyPairSync generateKeySync generatePrime generatePrimeSync getCipherInfo getCiphers getCurves
      getDiffieHellman getFips getHashes getMacs getRandomValues hash hkdf hkdfSync parsePKCS12 pbkdf2 pbkdf2Sync
      privateDecrypt privateEncrypt publicDecrypt publicEncrypt randomBytes randomFill randomFillSync randomInt
      randomUUID randomUUIDv7 scrypt scryptSync secureHeapUsed setEngine setFips sign timingSafeEqual verify`,
    data: `constants subtle webcrypto`,
  },
  dgram: {
    functions: `Socket createSocket`,
  },
  diagnostics_channel: {
    functions: `BoundedChannel Channel boundedChannel channel hasSubscribers subscribe tracingChannel unsubscribe`,
  },
  dns: {
    functions: `Resolver getDefaultResultOrder getServers lookup lookupService resolve resolve4 resolve6 resolveAny
      resolveCaa resolveCname resolveMx resolveNaptr resolveNs resolvePtr resolveSoa resolveSrv resolveTlsa resolveTxt
      reverse setDefaultResultOrder setServers`,
    data: `ADDRCONFIG ADDRGETNETWORKPARAMS ALL BADFAMILY BADFLAGS BADHINTS BADNAME BADQUERY BADRESP BADSTR CANCELLED
      CONNREFUSED DESTRUCTION EOF FILE FORMERR LOADIPHLPAPI NODATA NOMEM NONAME NOTFOUND NOTIMP NOTINITIALIZED REFUSED
      SERVFAIL TIMEOUT V4MAPPED promises`,
  },
  'dns/promises': {
    functions: `Resolver getDefaultResultOrder getServers lookup lookupService resolve resolve4 resolve6 resolveAny
      resolveCaa resolveCname resolveMx resolveNaptr resolveNs resolvePtr resolveSoa resolveSrv resolveTlsa resolveTxt
      reverse setDefaultResultOrder setServers`,
    data: `ADDRGETNETWORKPARAMS BADFAMILY BADFLAGS BADHINTS BADNAME BADQUERY BADRESP BADSTR CANCELLED CONNREFUSED
      DESTRUCTION EOF FILE FORMERR LOADIPHLPAPI NODATA NOMEM NONAME NOTFOUND NOTIMP NOTINITIALIZED REFUSED SERVFAIL
      TIMEOUT`,
  },
  domain: {
    functions: `Domain create createDomain`,
    data: `_stack active`,
  },
  events: {
    functions: `EventEmitter EventEmitterAsyncResource addAbortListener getEventListeners getMaxListeners init
      listenerCount on once setMaxListeners`,
    data: `captureRejectionSymbol captureRejections defaultMaxListeners errorMonitor usingDomains`,
  },
  fs: {
    functions: `Dir Dirent FileReadStream FileWriteStream ReadStream Stats Utf8Stream WriteStream _toUnixTimestamp
      access accessSync appendFile appendFileSync chmod chmodSync chown chownSync close closeSync copyFile copyFileSync
      cp cpSync createReadStream createWriteStream exists existsSync fchmod fchmodSync fchown fchownSync fdatasync
      fdatasyncSync fstat fstatSync fsync fsyncSync ftruncate ftruncateSync futimes futimesSync glob globSync lchown
      lchownSync link linkSync lstat lstatSync lutimes lutimesSync mkdir mkdirSync mkdtemp mkdtempDisposableSync
      mkdtempSync open openAsBlob openAsBlobSync openSync opendir opendirSync read readFile readFileSync readSync
      readdir readdirSync readlink readlinkSync readv readvSync realpath realpathSync rename renameSync rm rmSync rmdir
      rmdirSync stat statSync statfs statfsSync symlink symlinkSync truncate truncateSync unlink unlinkSync unwatchFile
      utimes utimesSync watch watchFile write writeFile writeFileSync writeSync writev writevSync`,
    data: `constants lchmod lchmodSync promises`,
  },
  'fs/promises': {
    functions: `access appendFile chmod chown copyFile cp glob lchmod lchown link lstat lutimes mkdir mkdtemp
      mkdtempDisposable open opendir readFile readdir readlink realpath rename rm rmdir stat statfs symlink truncate
      unlink utimes watch writeFile`,
    data: `constants`,
  },
  http: {
    functions: `Agent ClientRequest CloseEvent IncomingMessage MessageEvent OutgoingMessage Server ServerResponse
      WebSocket _connectionListener createServer get request setGlobalProxyFromEnv setMaxIdleHTTPParsers
      validateHeaderName validateHeaderValue`,
    data: `METHODS STATUS_CODES globalAgent maxHeaderSize`,
  },
  http2: {
    functions: `Http2ServerRequest Http2ServerResponse connect createSecureServer createServer getDefaultSettings
      getPackedSettings getUnpackedSettings performServerHandshake`,
    data: `constants sensitiveHeaders`,
  },
  https: {
    functions: `Agent Server createServer get request`,
    data: `globalAgent`,
  },
  inspector: {
    functions: `Session close open url waitForDebugger`,
    data: `DOMStorage Network NetworkResources console`,
  },
  'inspector/promises': {
    functions: `Session close open url waitForDebugger`,
    data: `DOMStorage Network NetworkResources console`,
  },
  module: {
    functions: `Module SourceMap _findPath _initPaths _load _nodeModulePaths _preloadModules _resolveFilename
      _resolveLookupPaths createRequire enableCompileCache findPackageJSON findSourceMap flushCompileCache
      getCompileCacheDir getSourceMapsSupport isBuiltin register registerHooks runMain setSourceMapsSupport
      stripTypeScriptTypes syncBuiltinESMExports`,
    data: `_cache _extensions _pathCache builtinModules constants globalPaths`,
  },
  net: {
    functions: `BlockList BoundSocket Server Socket SocketAddress Stream _TransferredBoundSocket _createServerHandle
      _normalizeArgs connect createConnection createServer getDefaultAutoSelectFamily
      getDefaultAutoSelectFamilyAttemptTimeout isIP isIPv4 isIPv6 setDefaultAutoSelectFamily
      setDefaultAutoSelectFamilyAttemptTimeout`,
  },
  os: {
    functions: `arch availableParallelism cpus endianness freemem getPriority homedir hostname loadavg machine
      networkInterfaces platform release setPriority tmpdir totalmem type uptime userInfo version`,
    data: `EOL constants devNull`,
  },
  path: {
    functions: `_makeLong basename dirname extname format isAbsolute join matchesGlob normalize parse relative resolve
      toNamespacedPath`,
    data: `delimiter posix sep win32`,
  },
  'path/posix': {
    functions: `_makeLong basename dirname extname format isAbsolute join matchesGlob normalize parse relative resolve
      toNamespacedPath`,
    data: `delimiter posix sep win32`,
  },
  'path/win32': {
    functions: `_makeLong basename dirname extname format isAbsolute join matchesGlob normalize parse relative resolve
      toNamespacedPath`,
    data: `delimiter posix sep win32`,
  },
  perf_hooks: {
    functions: `Performance PerformanceEntry PerformanceMark PerformanceMeasure PerformanceObserver
      PerformanceObserverEntryList PerformanceResourceTiming createHistogram createSlidingWindowHistogram
      eventLoopUtilization importHistogram monitorEventLoopDelay timerify`,
    data: `constants performance`,
  },
  process: {
    functions: `_debugEnd _debugProcess _fatalException _getActiveHandles _getActiveRequests _kill _linkedBinding
      _rawDebug _startProfilerIdleNotifier _stopProfilerIdleNotifier _tickCallback abort
      addUncaughtExceptionCaptureCallback availableMemory binding chdir constrainedMemory cpuUsage cwd dlopen
      emitWarning execve exit getActiveResourcesInfo getBuiltinModule getegid geteuid getgid getgroups getuid
      hasUncaughtExceptionCaptureCallback hrtime initgroups kill loadEnvFile memoryUsage nextTick openStdin reallyExit
      ref resourceUsage setSourceMapsEnabled setUncaughtExceptionCaptureCallback setegid seteuid setgid setgroups setuid
      threadCpuUsage umask unref uptime`,
    data: `_events _eventsCount _exiting _maxListeners _preload_modules allowedNodeEnvironmentFlags arch argv argv0
      config debugPort domain env execArgv execPath exitCode features finalization moduleLoadList pid platform ppid
      release report sourceMapsEnabled stderr stdin stdout title version versions`,
  },
  punycode: {
    functions: `decode encode toASCII toUnicode`,
    data: `ucs2 version`,
  },
  querystring: {
    functions: `decode encode escape parse stringify unescape unescapeBuffer`,
  },
  readline: {
    functions: `Interface clearLine clearScreenDown createInterface cursorTo emitKeypressEvents moveCursor`,
    data: `promises`,
  },
  'readline/promises': {
    functions: `Interface Readline createInterface`,
  },
  repl: {
    functions: `REPLServer Recoverable isValidSyntax start writer`,
    data: `REPL_MODE_SLOPPY REPL_MODE_STRICT`,
  },
  stream: {
    functions: `Duplex PassThrough Readable Stream Transform Writable _isArrayBufferView _isUint8Array
      _uint8ArrayToBuffer addAbortSignal compose destroy duplexPair finished getDefaultHighWaterMark isDestroyed
      isDisturbed isErrored isReadable isWritable pipeline setDefaultHighWaterMark`,
    data: `promises`,
  },
  'stream/consumers': {
    functions: `arrayBuffer blob buffer bytes json text`,
  },
  'stream/promises': {
    functions: `finished pipeline`,
  },
  'stream/web': {
    functions: `ByteLengthQueuingStrategy CompressionStream CountQueuingStrategy DecompressionStream
      ReadableByteStreamController ReadableStream ReadableStreamBYOBReader ReadableStreamBYOBRequest
      ReadableStreamDefaultController ReadableStreamDefaultReader ReadableStreamTee TextDecoderStream TextEncoderStream
      TransformStream TransformStreamDefaultController WritableStream WritableStreamDefaultController
      WritableStreamDefaultWriter`,
  },
  string_decoder: {
    functions: `StringDecoder`,
  },
  sys: {
    functions: `MIMEParams MIMEType TextDecoder TextEncoder _errnoException _exceptionWithHostPort _extend aborted
      callbackify convertProcessSignalToExitCode debounce debug debuglog deprecate diff format formatWithOptions
      getCallSites getSystemErrorMap getSystemErrorMessage getSystemErrorName inherits inspect isArray isDeepStrictEqual
      markPromiseAsHandled parseArgs parseEnv promisify setTraceSigInt stripVTControlCharacters styleText throttle
      toUSVString transferableAbortController transferableAbortSignal`,
    data: `types`,
  },
  timers: {
    functions: `clearImmediate clearInterval clearTimeout setImmediate setInterval setTimeout`,
    data: `promises`,
  },
  'timers/promises': {
    functions: `setImmediate setInterval setTimeout`,
    data: `scheduler`,
  },
  tls: {
    functions: `SecureContext Server TLSSocket checkServerIdentity connect convertALPNProtocols createSecureContext
      createServer getCACertificates getCertificateCompressionAlgorithms getCiphers setDefaultCACertificates`,
    data: `CLIENT_RENEG_LIMIT CLIENT_RENEG_WINDOW DEFAULT_CIPHERS DEFAULT_ECDH_CURVE DEFAULT_MAX_VERSION
      DEFAULT_MIN_VERSION rootCertificates`,
  },
  trace_events: {
    functions: `createTracing getEnabledCategories`,
  },
  tty: {
    functions: `ReadStream WriteStream isatty`,
  },
  url: {
    functions: `URL URLPattern URLSearchParams Url domainToASCII domainToUnicode fileURLToPath fileURLToPathBuffer
      format parse pathToFileURL resolve resolveObject urlToHttpOptions`,
  },
  util: {
    functions: `MIMEParams MIMEType TextDecoder TextEncoder _errnoException _exceptionWithHostPort _extend aborted
      callbackify convertProcessSignalToExitCode debounce debug debuglog deprecate diff format formatWithOptions
      getCallSites getSystemErrorMap getSystemErrorMessage getSystemErrorName inherits inspect isArray isDeepStrictEqual
      markPromiseAsHandled parseArgs parseEnv promisify setTraceSigInt stripVTControlCharacters styleText throttle
      toUSVString transferableAbortController transferableAbortSignal`,
    data: `types`,
  },
  'util/types': {
    functions: `isAnyArrayBuffer isArgumentsObject isArrayBuffer isArrayBufferView isAsyncFunction isBigInt64Array
      isBigIntObject isBigUint64Array isBooleanObject isBoxedPrimitive isCryptoKey isDataView isDate isExternal
      isFloat16Array isFloat32Array isFloat64Array isGeneratorFunction isGeneratorObject isInt16Array isInt32Array
      isInt8Array isKeyObject isMap isMapIterator isModuleNamespaceObject isNativeError isNumberObject isPromise isProxy
      isRegExp isSet isSetIterator isSharedArrayBuffer isStringObject isSymbolObject isTypedArray isUint16Array
      isUint32Array isUint8Array isUint8ClampedArray isWeakMap isWeakSet`,
  },
  v8: {
    functions: `DefaultDeserializer DefaultSerializer Deserializer GCProfiler Serializer cachedDataVersionTag
      deserialize getCppHeapStatistics getHeapCodeStatistics getHeapSnapshot getHeapSpaceStatistics getHeapStatistics
      isStringOneByteRepresentation queryObjects serialize setFlagsFromString setHeapProfileNearHeapLimit
      setHeapSnapshotNearHeapLimit startCpuProfile startHeapProfile stopCoverage takeCoverage writeHeapSnapshot`,
    data: `promiseHooks startupSnapshot`,
  },
  vm: {
    functions: `Script compileFunction createContext createScript isContext measureMemory runInContext runInNewContext
      runInThisContext`,
    data: `constants`,
  },
  wasi: {
    functions: `WASI`,
  },
  worker_threads: {
    functions: `BroadcastChannel MessageChannel MessagePort Worker getEnvironmentData isMarkedAsUntransferable
      markAsUncloneable markAsUntransferable moveMessagePortToContext postMessageToThread receiveMessageOnPort
      setEnvironmentData`,
    data: `SHARE_ENV isInternalThread isMainThread locks parentPort resourceLimits threadId threadName workerData`,
  },
  zlib: {
    functions: `BrotliCompress BrotliDecompress Deflate DeflateRaw Gunzip Gzip Inflate InflateRaw Unzip ZipBuffer
      ZipEntry ZipFile ZstdCompress ZstdDecompress brotliCompress brotliCompressSync brotliDecompress
      brotliDecompressSync crc32 createBrotliCompress createBrotliDecompress createDeflate createDeflateRaw createGunzip
      createGzip createInflate createInflateRaw createUnzip createZipArchive createZipArchiveSync createZstdCompress
      createZstdDecompress deflate deflateRaw deflateRawSync deflateSync getMaxZipContentSize gunzip gunzipSync gzip
      gzipSync inflate inflateRaw inflateRawSync inflateSync setMaxZipContentSize unzip unzipSync zipFiles zstdCompress
      zstdCompressSync zstdDecompress zstdDecompressSync`,
    data: `codes constants`,
  },
  ffi: {
    functions: `DynamicLibrary dlclose dlopen dlsym exportArrayBuffer exportArrayBufferView exportBuffer exportString
      getCurrentEventLoop getFloat32 getFloat64 getInt16 getInt32 getInt64 getInt8 getRawPointer getUint16 getUint32
      getUint64 getUint8 setFloat32 setFloat64 setInt16 setInt32 setInt64 setInt8 setUint16 setUint32 setUint64 setUint8
      toArrayBuffer toBuffer toString`,
    data: `suffix types`,
  },
  sea: {
    functions: `getAsset getAssetAsBlob getAssetKeys getRawAsset isSea`,
  },
  sqlite: {
    functions: `DatabaseSync Session StatementSync backup`,
    data: `constants`,
  },
  test: {
    functions: `after afterEach before beforeEach describe expectFailure getTestContext it only run skip suite test
      todo`,
    data: `assert mock snapshot`,
  },
  'test/reporters': {
    functions: `dot junit lcov spec tap`,
  },
};

module.exports = { members };
