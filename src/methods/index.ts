/**
 * What `ubm`, `weighted` and `bic` are assembled with: their front end, and the function that joins it to a scanner.
 * It holds no trained model.
 * @module speaker-change/methods
 */
export * from './front-end.js';
export * from './scanning.js';
export {
  createUbmCepstrum,
  createUbmFeatures,
  UBM_FRONT_END,
  UBM_VARIANCE_FLOORS,
  type UbmFeature,
} from './ubm-front-end.js';
