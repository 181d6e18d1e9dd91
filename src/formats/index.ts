export { FormatError, MAX_TEXT_LENGTH } from './reading.js';
export { formatRttm, parseRttm, type RttmOptions } from './rttm.js';
