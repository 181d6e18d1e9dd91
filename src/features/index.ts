/**
 * Energy, zero crossings, spectra, mel bands, MFCC, LPC and LSP.
 * @module speaker-change/features
 */
export * from './dct.js';
export * from './energy.js';
export * from './lpc.js';
export * from './lsp.js';
export * from './mel.js';
export * from './mel-powers.js';
export * from './mfcc.js';
export * from './spectrum.js';
export * from './zero-crossings.js';
