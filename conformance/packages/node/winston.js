// about: Winston formats and filters through its object streams.
// order: fixed
const { Writable } = require('node:stream');
const { createLogger, format, transports } = require('winston');
const stream = new Writable({ write: (line, _, done) => done(console.log(`${line}`.trim())) });
const logger = createLogger({ level: 'info', format: format.combine(format.splat(), format.json()), transports: [new transports.Stream({ stream })] });
logger.info('hello %s', 'world');
logger.debug('hidden');
logger.child({ id: 7 }).warn('careful');
logger.on('finish', () => console.log('finished')).end();
console.log('sync');
