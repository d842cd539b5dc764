import * as os from 'node:os';

export const platform = os.platform();
