import { stat } from 'node:fs/promises';

export enum Wait {
  Short = 5,
}
export const sleep = (ms: number) => new Promise((wake) => setTimeout(wake, ms));
export const isReadInTime = () => Promise.race([stat('.').then(() => true), sleep(Wait.Short)]);
